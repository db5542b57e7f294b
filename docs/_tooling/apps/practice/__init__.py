"""Questions with their keys and slips, and the bank of practice problems.

A problem is drawn by `bank`, from a `topic` file whose Python has a `draw` to take figures from.
The result is an ordinary exercise in Markdown, which `exam` can restyle as an exam question.

An exercise's `ask:` note, in a problem or a lesson, is a `request`. `questions` turns it into an
answer box, from the `keys`, the `hints`, and the `methods` of work by hand: their `routes`, their
`slips` and the `rounding` of their steps. `exam_choices` offers a number as five choices.

`posed` gives each problem as a reader meets it, and `published` records what must not change.
"""
