"""The rules of the page check.

A claim goes down the list, through the rules for its kind, until one objects to it or settles it.
So a rule outranks those under it.
"""

from _tooling.check.rules import (
    algebra,
    arithmetic,
    copying,
    notes,
    numbers,
    paragraphs,
    tables,
    thresholds,
    verdicts,
)

RULES = [
    # Paragraphs
    paragraphs.pointer_names_something,
    paragraphs.can_be_shown,
    paragraphs.figure_exists,
    paragraphs.question_has_a_key,
    paragraphs.key_is_what_is_asked,
    # Any claim
    notes.exemption_has_a_reason,
    # Formulas
    algebra.only_squares,
    notes.noted_formula,
    thresholds.f_is_held_against_one,
    algebra.conditions_are_equivalent,
    algebra.identity_holds,
    arithmetic.degrees_of_freedom,
    arithmetic.steps_are_defined,
    arithmetic.steps_agree,
    arithmetic.steps_reach_the_value,
    arithmetic.result_follows,
    arithmetic.inequality_holds,
    # Numbers
    numbers.decimal_point,
    notes.noted_number,
    tables.named_cell,
    tables.column_of_the_block,
    thresholds.bar_is_one,
    thresholds.customary_level,
    thresholds.threshold_of_its_criterion,
    numbers.named_number,
    numbers.labelled_number,
    copying.copied_correctly,
    numbers.computed_number,
    # Verdicts
    notes.noted_verdict,
    verdicts.way_from_one_number_to_another,
    verdicts.direction_in_general,
    verdicts.direction_in_the_example,
    verdicts.significance,
    verdicts.choice_of_a_criterion,
    verdicts.zero_in_an_interval,
]
