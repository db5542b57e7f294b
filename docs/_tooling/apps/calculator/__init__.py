"""The calculator: from published figures to a verdict and its working.

In the page
    calculator.html   the form, with the report on an example
    guard.js          clears that report as soon as the numbers are not the example's
    calculator.js     decides when to calculate, complain and change the address
    form.js           reads and fills the form as a whole
    fields.js         reads one field, which may hold a figure pasted from other software
    labels.js         recognises such a figure's label, as in "Adj R-squared = 0.52"

In the browser's Python
    calculator.py     passes the numbers to adjr2, and words any error for the form
    report.py         writes the report, with the working from common/working.py
    typeset.py        cuts the working's formulas into pieces that HTML can show
    pictures.py       lays out the report's two pictures
"""
