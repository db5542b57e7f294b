"""Reads a column as a factor, and asks about any label that may be no level."""

from collections import Counter

import numpy as np

from _tooling.apps.your_data.reading import identifiers, marks, questions
from _tooling.apps.your_data.reading.cells import GAPS_THAT_SOFTWARE_READS, is_number
from _tooling.apps.your_data.reading.choices import Meaning
from _tooling.apps.your_data.reading.columns import IDENTIFIER, NAME_OR_ID, Column, UntypedColumn
from _tooling.apps.your_data.reading.grid import Cell, as_text
from adjr2.labels import (
    FEW_LEVELS,
    MAX_LEVELS,
    has_letter_or_digit,
    may_mean_missing,
    means_missing,
    objection,
    usual_spellings,
)

Labels = list[str | None]  # One for each row, with None where it is missing.

# Telling spellings apart is slow, and cannot save a column with more labels than this.
_MOST_SPELLINGS = 10 * MAX_LEVELS
_LEVELS_IN_ANY_TABLE = 3  # However short the table is, so many labels are not taken for names.


def labels_of(column: UntypedColumn) -> Labels:
    label_of: dict[Cell, str | None] = {}
    for cell in set(column.cells.raw):
        text = as_text(cell)
        is_gap = means_missing(text) and column.meanings.get(text) is not Meaning.VALUE
        label_of[cell] = None if is_gap else text
    return list(map(label_of.__getitem__, column.cells.raw))


def read_factor(column: UntypedColumn, labels: Labels) -> Column:
    counts = _count(labels)
    why = _too_many_levels(column, counts)
    if why:
        return column.left_out(why)

    labels = _with_one_spelling(column, labels, counts)
    counts = _count(labels)
    _ask_about_usual_marks(column, counts)
    if not column.chosen_role:
        _ask_about_odd_labels(column, labels, counts)
    if len(counts) < 2:
        return column.left_out("a constant")
    if not column.chosen_role and len(counts) == counts.total():
        return column.left_out(NAME_OR_ID)

    typed = column.with_role("factor", np.array(labels, object))
    typed.levels = sorted(counts)
    typed.software_agrees = set(column.cells.raw) - GAPS_THAT_SOFTWARE_READS == set(counts)
    if not column.chosen_role and _looks_like_an_identifier(column, typed.levels):
        typed.looks_like = IDENTIFIER
    return typed


def _count(labels: Labels) -> Counter[str]:
    return Counter(filter(None, labels))


def _too_many_levels(column: UntypedColumn, counts: Counter[str]) -> str | None:
    """Return the reason to leave the column out, if it has too many different labels."""
    different = len(counts)
    if different <= _MOST_SPELLINGS:
        different = len(set(usual_spellings(counts).values()))
    if column.chosen_role:
        if different > MAX_LEVELS:
            return f"{different:,} levels, where a factor may have {MAX_LEVELS}"
        return None
    seldom_repeat = different > _LEVELS_IN_ANY_TABLE and different > counts.total() / 2
    if seldom_repeat or different > MAX_LEVELS:
        return f"{NAME_OR_ID}, with {different:,} different values"
    return None


def _with_one_spelling(column: UntypedColumn, labels: Labels, counts: Counter[str]) -> Labels:
    usual = usual_spellings(counts)
    odd = [label for label in usual if usual[label] != label]
    chosen = column.choice("spellings")
    if not odd or chosen == "differ":
        return labels
    if chosen == "merge":
        return [None if label is None else usual[label] for label in labels]
    raise questions.two_spellings(column, labels.index(odd[0]), usual[odd[0]])


def _ask_about_usual_marks(column: UntypedColumn, counts: Counter[str]) -> None:
    """Ask about a mark such as NA, if it may be one of the labels."""
    gaps_are_blank = column.index in column.context.columns_with_blank_gaps
    for shape in column.cells.gaps:
        mark = shape.strip()
        if mark not in column.meanings and marks.could_be_a_label(mark, counts, gaps_are_blank):
            raise questions.label_or_missing(column, column.cells.where({shape})[0], mark)


def _ask_about_odd_labels(column: UntypedColumn, labels: Labels, counts: Counter[str]) -> None:
    if not any(map(has_letter_or_digit, counts)):
        return  # Signs alone, such as + and −, can only be labels.
    undecided = {label: times for label, times in counts.items() if label not in column.meanings}
    for label in undecided:
        if label in marks.DITTO_MARKS:
            raise questions.ditto_mark(column, labels.index(label), label)
        if may_mean_missing(label):
            raise questions.word_for_missing(column, labels.index(label), label)
    numbers = list(filter(is_number, undecided))
    if numbers and objection(undecided) is not None:
        raise questions.numbers_among_words(column, labels.index(numbers[0]), numbers)


def _looks_like_an_identifier(column: UntypedColumn, levels: list[str]) -> bool:
    """The name is not enough, since a "subject" may be S01 and S02, or maths and physics."""
    has_digits = any(map(str.isdigit, "".join(levels)))
    if not has_digits and len(levels) <= FEW_LEVELS:
        return False
    return identifiers.may_be_an_identifier(column.name, column.cells)
