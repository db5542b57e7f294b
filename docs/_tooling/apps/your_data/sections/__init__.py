"""The sections of the page. Each module fills in the template of its own name, in ../templates/.

To add a section to the answer:

1. Write a module here with a function `section(model)`, and its template. The function gets its
   results from adjr2, writes the numbers as text, and returns "" if there is nothing to show.
2. Give it a name in `_results`, in page.py.
3. Give it a place in your-data.html: `<div data-part="that name"></div>`.

The page is drawn again after every choice, so keep any slow result on the `Model`. A control from
templates/controls.html makes a choice, which arrives in `choices` with no further JavaScript.
"""
