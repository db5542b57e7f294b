"""The page for a reader's own table.

The browser sends a file and the reader's choices to page.py, and gets back each part of the page.

    source.py    keeps the open file, and the work that has been done on it
    reading/     turns the file's cells into a table of columns
    model.py     asks adjr2 about the model that the reader has ticked
    wording.py   puts its results into figures and sentences
    phrases.py   words a list, a count or a range of rows, for any message
    sections/    one module for each section of the page, with its HTML in templates/
    export/      what a reader takes away: the copied table, the scripts and their CSV file

Each step shows what it did and obeys the reader's `Choices`. Where two readings are plausible it
raises `Unclear`, and the reader is asked.
"""
