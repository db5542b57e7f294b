"""The results as plain text, which the page, the clipboard and a screen reader share.

statistics.py  a test, a p-value or a score, as a report writes it
effects.py     the size and direction of a term's effect
cautions.py    what a single row does to an answer
advice.py      what the evidence means for the reader's purpose
paragraph.py   the paragraph of the report
"""
