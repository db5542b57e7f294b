"""What a reader takes away: the copied table, the Python and the R, and the file that they read."""
