"""The sections of the page. Each module fills in the template of its own name, in ../templates/.

To add a section that the reader opens:

1. Write a module here with a function `section(decision, choices)`, and its template. The function
   gets its results from adjr2, and writes the numbers as text.
2. Give it a name in `_FOLDED_SECTIONS`, in page.py.
3. Give it a `fold` of that name in your-data.html.

The page is drawn again after every choice, so cache any slow result. A control from
templates/controls.html makes a choice, which arrives in `choices` with no further JavaScript.
"""
