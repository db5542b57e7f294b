"""The calculator words the library's errors and formulas in its own terms."""

import json

import pytest

from _tooling.apps.calculator.calculator import answer
from _tooling.apps.calculator.typeset import Piece, pieces


def reply(**typed):
    return json.loads(answer(json.dumps(typed)))


@pytest.mark.parametrize(
    ("typed", "ending"),
    [
        ({"slopes": "1", "r2": "50"}, ": write a percentage with its % sign."),
        ({"slopes": "1", "adj_r2": "50"}, ": write a percentage with its % sign."),
        ({"k": "1", "r2_reduced": "0.4", "r2_full": "50"}, ": write a percentage with its % sign."),
        ({"slopes": "1", "r2": "-0.1"}, ": is it an adjusted R²?"),
    ],
)
def test_only_an_r2_above_one_is_taken_for_a_percentage(typed, ending):
    assert reply(n="9", **typed)["problem"].endswith(ending)


def test_a_standard_error_of_zero_is_reported_as_a_perfect_fit():
    html = reply(n="12", k="1", s_reduced="3", s_full="0")["html"]
    assert "The full model’s SSE is zero" in html
    assert "in its place" not in html


def test_a_formula_is_cut_into_symbols_fractions_and_text():
    shown = [piece for piece in pieces(r"F = \frac{1 - R^2}{2} \approx 3") if piece.text]
    assert shown == [
        Piece("symbol", "F"),
        Piece("text", " = "),
        Piece("fraction", "1 − R²", "2"),
        Piece("text", " ≈ 3"),
    ]
