"""Python that runs in the reader's browser. It may import only adjr2 and the standard library."""
