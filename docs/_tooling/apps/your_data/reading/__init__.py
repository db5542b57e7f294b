"""From a reader's file to the columns of a table."""
