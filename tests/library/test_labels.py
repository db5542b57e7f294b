"""Text as people have it: which is a factor, and which is refused with its cell named."""

import re
import subprocess
import sys
import unicodedata

import pandas as pd
import pytest

import adjr2
from adjr2 import labels


def add(z):
    data = {"y": [(row * row) % 17 for row in range(len(z))], "z": z}
    return adjr2.compare_data(data, response="y", reduced=[], added=["z"])


@pytest.mark.parametrize(
    "levels",
    [
        ["<18", "18-64", "65+"],
        ["Under 18", "18 to 64", "65 and over"],
        ["9th", "10th", "11th"],
        ["1st class", "2nd class"],
        ["3G", "4G", "5G"],
        ["3A", "4B"],
        ["2WD", "4WD"],
        ["720p", "1080p", "4K"],
        ["1980s", "1990s"],
        ["0", "1", "2", "3+"],
        ["1 year", "2-5 years", "5+ years"],
        ["<=50K", ">50K"],
        ["Under $25k", "$25k-$50k", "$50k+"],
        ["A+", "A", "A-", "AB-"],
        ["C", "C++", "C#"],
        ["+", "-"],
        ["$", "$$", "$$$"],
        ["None", "Some"],
        ["Market 1", "Decile 2", "Site 3"],
        ["Jan", "Feb", "May"],
        ["Q1", "Q2", "#3"],
        ["v1.0", "v10", "v2.0"],
        ["1-2", "12-13", "2019-20"],
        ["9:00-12:00", "12:00-15:00"],
        ["1. Klasse", "2. Klasse"],
        ["１", "２", "３＋"],
        ["1", "2", "3−5"],
        ["काम", "कम", "東京"],
    ],
)
def test_ordinary_labels_make_a_factor(levels):
    assert add(levels * 4).levels == {"z": tuple(sorted(levels))}


@pytest.mark.parametrize(
    "stray",
    [unicodedata.normalize("NFD", "São Paulo"), " São\u00a0 Paulo", "\ufeffSão Paulo\u200b"],
)
def test_text_that_looks_the_same_is_one_level(stray):
    column = ["São Paulo", "Lima"] * 5
    assert add([*column, stray]) == add([*column, "São Paulo"])


@pytest.mark.parametrize(
    "stray",
    [
        "yes",
        "YES",
        "Yes.",
        "Yés",
        "Yes*",
        "'Yes'",
        "not-sure",
        "notsure",
        "-",
        "—",
        "?",
        "...",
        "#VALUE!",
        "#DIV/0!",
        "#N/A",
        "n.a.",
        "NULL",
        "0",
    ],
)
def test_a_stray_cell_is_named_unless_it_is_declared(stray):
    column = [*["Yes", "No", "Not sure"] * 4, stray]
    with pytest.raises(ValueError, match=re.escape(f"{stray!r} at position 12")):
        add(column)
    assert add(pd.Categorical(column)).q == 3


@pytest.mark.parametrize(
    "form",
    [
        "₹{}",
        "USD {}",
        "{} EUR",
        "Rs. {}",
        "R$ {}",
        "{}K",
        "{}.5M",
        "{}kg",
        "{} miles",
        "{} m2",
        "{}．5",
        "{}°C",
        "({})",
        "Jan {}, 2020",
        "{} March 2021",
        "{}-Jan-20",
        "{}.01.2020",
        "{}:30",
    ],
)
@pytest.mark.parametrize("different", [3, 12])
def test_amounts_and_dates_are_refused_even_if_they_repeat(form, different):
    with pytest.raises(ValueError, match=r"at position 0, holds (numbers|dates)"):
        add([form.format(11 + row % different) for row in range(12)])


@pytest.mark.parametrize(
    "column", [[f"lot {row}" for row in range(12)], [f"{row}m" for row in range(30)] * 9]
)
def test_numbers_that_do_not_repeat_as_labels_do_are_refused(column):
    with pytest.raises(ValueError, match="holds numbers"):
        add(column)


def test_a_result_prints_the_levels_that_it_used():
    data = {"y": [1, 3, 2, 5, 4, 7, None], "z": [*["south", "north"] * 3, "west"]}
    for result in (add(data["z"][:6]), adjr2.fit(data, response="y", predictors=["z"])):
        assert "\nlevels of z: north, south\n" in f"{result}\n"


@pytest.mark.parametrize(
    ("text", "digits", "negative", "unit", "decimal_marks"),
    [
        ("12", "12", False, "", ""),
        ("−1.5e3", "1.5e3", True, "", "."),
        ("($1,200.50)", "1,200.50", True, "$", "."),
        ("1.200", "1.200", False, "", ".,"),
        ("1 200,5 m3", "1 200,5", False, "m3", ","),
        ("12,34,567", "12,34,567", False, "", "."),
        ("CHF 1'200", "1'200", False, "CHF", ""),
    ],
)
def test_how_a_number_is_written(text, digits, negative, unit, decimal_marks):
    written = labels.number_format(text)
    assert text[written.digits] == digits
    assert written.negative == negative
    assert written.unit == unit
    assert written.decimal_marks == decimal_marks


@pytest.mark.parametrize("text", ["", "<5", "≈5", "5+", "1.2.3", "Site 2", "5 Jan", "12,34,567,8"])
def test_what_is_not_one_exact_number_has_no_format(text):
    assert labels.number_format(text) is None


def test_the_module_does_not_load_numpy():
    code = "import sys, adjr2.labels; assert 'numpy' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
