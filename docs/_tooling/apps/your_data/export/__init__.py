"""What a reader takes away: the copied report, the Python, the R and the file that they read."""
