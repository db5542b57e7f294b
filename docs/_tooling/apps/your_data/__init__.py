"""The page for a reader's own table.

A file becomes a `Grid` of cells (text.py, workbook.py). The table is one rectangle of that grid
(layout.py), whose columns are read one by one (reading.py), and adjr2 judges them (model.py).
page.py puts the answer together.

Each step shows what it did and obeys the reader's `Choices`. Where two readings are plausible it
raises `Unclear`, and the reader is asked.
"""
