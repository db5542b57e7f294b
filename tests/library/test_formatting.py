from decimal import Decimal
from fractions import Fraction

import pytest

import adjr2


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [(2.675, 2, "2.68"), (-0.5, 0, "-1"), (-0.00001, 4, "0.0000"), (Fraction(1, 8), 2, "0.13")],
)
def test_halves_round_away_from_zero(value, places, text):
    assert adjr2.format_number(value, places) == text


@pytest.mark.parametrize(
    ("value", "places", "text"),
    [
        (0.15624999999999997, 4, "0.1563"),
        (-0.15624999999999997, 4, "-0.1563"),
        (0.0000499999999999, 4, "0.0001"),
        (1234.4999999999998, 0, "1235"),
        (0.1562499999, 4, "0.1562"),
        (123456789.12344, 4, "123456789.1234"),
        (Decimal("0.15624999999999997"), 4, "0.1562"),
        (1.0000000000000002, 16, "1.0000000000000002"),
    ],
)
def test_only_the_last_bits_of_a_float_are_forgiven(value, places, text):
    assert adjr2.format_number(value, places) == text


@pytest.mark.parametrize(
    ("value", "figures", "text"),
    [
        (0.125, 2, "0.13"),
        (-0.12499999999999999, 2, "-0.13"),
        (1250, 2, "1.3e+03"),
        (2.5, 4, "2.5"),
        (-0.0, 3, "0"),
        (Fraction(1, 3), 3, "0.333"),
        (Decimal("1e-999999999"), 3, "0"),
    ],
)
def test_significant_figures_round_in_the_same_way(value, figures, text):
    assert adjr2.format_number(value, figures=figures) == text


@pytest.mark.parametrize(
    ("f", "places", "text"),
    [
        (1, 2, "1.00"),
        (1.2, 2, "1.20"),
        (1.2, 0, "1.2000"),
        (0.999, 2, "0.9990"),
        (1.000002, 4, "1.000002"),
        (0.9999999999999999, 4, "0.9999999999999999"),
    ],
)
def test_an_f_looks_like_a_tie_only_if_it_is_one(f, places, text):
    assert adjr2.format_number(f, places, is_f=True) == text
