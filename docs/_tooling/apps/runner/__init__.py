"""Runs a lesson's blocks, as written or as edited, in the reader's browser.

block.html is a block with its buttons, and blocks.js works them. editor.js is the editor, and
edits.js keeps a reader's edits between visits. runner.py runs the code, inside the Python worker.
"""
