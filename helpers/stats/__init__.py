"""The formulas, one file a topic. NumPy and SciPy only."""
