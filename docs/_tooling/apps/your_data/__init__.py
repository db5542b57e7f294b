"""The page for a reader's own table.

The browser sends a file and the reader's choices to page.py, and gets back each part of the page.

    source.py        keeps the open file, and the work that has been done on it
    reading/         turns the file's cells into a table of columns
    terms.py         makes logs, squares and products of those columns
    model.py         the model that the reader has ticked, and what each term adds to it
    decision.py      the terms that the reader is asking about, and the evidence on them
    single_rows.py   finds a row that reverses an answer, or rules the fit
    left_out.py      lists the rows that were not used, and why
    coefficients.py  names a fit's coefficients, and rounds each to suit its standard error
    words/           puts the results into sentences
    phrases.py       words a list, a count or a range of rows, for any message
    sections/        one module for each section of the page, with its HTML in templates/
    export/          what a reader takes away: the copied report, the scripts and their CSV file

Each step shows what it did and obeys the reader's `Choices`. Where two readings are plausible it
raises `Unclear`, and the reader is asked.
"""
