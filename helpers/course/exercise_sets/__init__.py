"""Reads an exercise set's solution notebook, and makes the student's copy from it."""
