"""From a reader's file to the columns of a table, in three steps.

Each step obeys the reader's `Choices` and says what it did in a `Note`. Where two readings are
plausible it raises `Unclear`, whose remedies become buttons, and the reader is asked. What a single
text looks like (a number, a date, a label) is decided by `adjr2.labels`. Nothing here builds HTML.

A few words are used throughout:
    row number          counts from 1, as in the file; a *position* counts a column's cells from 0
    gap                 a missing value; in rectangle.py alone, one or more empty rows
    mark                a text that stands for something else, such as NA; or a decimal mark
    shape               a cell's text with every digit made 0, such as $0,000
    stray               a cell in a column of numbers that is no number, or has another unit
    summary             a row of totals, averages or the like, which is no observation

Shared by all steps
    grid.py             the grid of cells, and a cell as text
    messages.py         notes, questions and remedies
    choices.py          what the reader has decided, as the browser stores it
    carry.py            carries choices over an edit, and from an older format
    cells.py            the numbers in a column's cells, however they are written

1. From a file to a `Grid`
    text.py             a CSV file or pasted cells: the encoding, the separator and quotes
    workbook.py         a sheet of an .xlsx, .xls or .ods file
    surveys/            a sheet's size, hidden rows and formulas, looked up before it is opened

2. From the grid to a `Layout`: names, and rows of one width
    layout.py           runs this step; drops remarks and evens out the rows
    rectangle.py        the table's edges within the grid
    header.py           the row that names the columns

3. From the layout to a `Table` of typed columns
    table.py            runs this step
    marks.py            what NA, a dash or a ditto mark stands for
    totals.py           rows that sum up other rows, found by the next two
    total_labels.py     rows that are called a total, a mean or the like
    total_sums.py       rows that equal the sum or the mean of others
    first_row.py        a first row that holds units or years
    columns.py          a column before and after it is typed
    roles.py            whether a column is numbers, a factor or left out
    as_numbers.py       reads a column as numbers, with the next four
    decimals.py         whether 1,200 is twelve hundred or a little over one
    codes.py            numbers such as −999 that may stand for a missing value
    dates.py            dates that were saved as numbers
    identifiers.py      columns that only number the rows
    as_factor.py        reads a column as a factor
    questions.py        the wording of every question about one column
"""
