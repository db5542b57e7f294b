"""Questions with their keys and slips, and the bank of practice problems.

A question's *key* is its exact answer. A *route* is one way to work that out by hand, and a *slip*
is a known mistake, with the wrong answer that it gives. A *block* is an exercise's Python.

The bank of problems
    bank.py             draws each problem, as an ordinary exercise in Markdown
    topic.py            reads a topic's file in docs/_problems/
    draw.py             the random figures and stock sentences that a topic can use
    settings.py         the invented studies in which problems are set
    template_tools.py   what a topic's template calls to write its notes and its block
    exam.py             restyles a problem as an exam question
    posed.py            each problem as a reader meets it, for the tests
    published.py        the record of what must not change

From an `ask:` note, in a problem or a lesson, to an answer box
    request.py          reads the note
    questions.py        makes the box, which common/marking.js marks in the browser
    keys.py             finds the key among the block's values
    methods.py          picks the usual routes and slips for the quantity that is asked for
    routes.py           those routes
    slips.py            those slips
    model.py            either model of a comparison, for the slips and routes that suit both
    hints.py            the usual hint for each quantity
    rounding.py         the answers that a route gives when its steps are rounded
    exam_choices.py     offers a number as five choices
"""
