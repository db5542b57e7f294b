"""The page for a reader's own table.

A file becomes a `Grid` of cells (text.py, workbook.py), the grid becomes named columns
(reading.py lists the steps), and adjr2 judges them (model.py). page.py puts the answer together.
"""
