"""`true-error grade`: finds the submissions, runs each under nbval, and writes the results."""
