"""Questions with their keys and slips, and the bank of practice problems."""
