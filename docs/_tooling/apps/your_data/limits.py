"""How large a table the page for a reader's data takes. The page states these, and checks them."""

MAX_BYTES = 80_000_000
MAX_UNPACKED = 200_000_000
MAX_CELLS = 3_000_000
MAX_COLUMNS = 200
