"""How large a table the page for a reader's data takes. The page states these, and checks them."""

MAX_BYTES = 80_000_000  # Of the file, or of the text that was pasted.
MAX_UNPACKED = 200_000_000  # Bytes of a workbook once it is unzipped.
MAX_CELLS = 3_000_000
MAX_COLUMNS = 200
