"""The `true-error` command."""
