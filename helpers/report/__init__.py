"""A file of predictions in, a verdict out."""
