"""Worlds whose true error is known, and repeated experiments in them."""
