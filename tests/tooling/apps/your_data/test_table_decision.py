"""Terms, the three answers, what single rows do to them, and the words that report them."""

import json
import re

import numpy as np
import pandas as pd
import pytest

import adjr2
from tests.tooling.apps.your_data.answers import invented, of_a_frame, opened, predictors
from tests.tooling.apps.your_data.tables import Visit


@pytest.fixture
def flats(tmp_path):
    return Visit(tmp_path, b"", "course").explain("rent").tick("area", "walk")


def cards(page):
    return [" ".join(card.text.split()) for card in page.part("answer").select(".card")]


def paragraph(page):
    return page.words("report", "blockquote")


def advice(page, purpose):
    return page.choose({"purpose": purpose}).words("answer", ".advice")


# What is asked about


def test_the_answer_follows_the_latest_tick_until_the_reader_asks(flats):
    assert "Should walk be" in flats.words("answer")
    assert "Should area be" in flats.tick("area").words("answer")
    flats.ask_about("door").tick("rooms")
    assert "Should door be" in flats.words("answer")
    assert "Model 1 had area, walk and rooms, and model 2 added door." in paragraph(flats)
    assert list(flats.figures("steps")) == ["Step 1: area, walk and rooms", "Step 2: door"]


def test_a_product_holds_its_parts_which_can_leave_only_with_it(flats):
    flats.choose({"in 2 5": "true", "in 2": "false"})
    held = flats.part("predictors").select("input[checked][disabled]")
    assert [box.parent.text for box in held] == ["area", "rooms"]
    assert predictors(flats)["area"].effect == "stays in with its product"
    flats.ask_about("area and area × rooms")
    assert "Model 1 had walk and rooms, and" in paragraph(flats)
    flats.choose({"step 5": "2"})
    assert list(flats.figures("steps"))[1] == "Step 2: rooms and area × rooms"
    flats.choose({"in 2 5": "false"})
    assert predictors(flats)["area × rooms"].effect == "would bring its parts in with it"
    assert "area × rooms" not in flats.press("Remove").table


def test_a_factor_has_no_square(flats):
    assert flats.choose({"in 6 6": "true"}).question == "district is a factor, so it has no square."
    assert not flats.press("Remove the square").question


@pytest.mark.parametrize(("column", "name"), [("0", "y"), ("1", "a")])
def test_a_value_with_no_log_stops_the_answer_until_the_reader_decides(tmp_path, column, name):
    frame = invented(30)[["y", "a"]] + 9
    frame.loc[[3, 20], name] = [0, -2]
    page = of_a_frame(tmp_path, frame).tick("a").choose({f"form {column}": "log"})
    assert page.question.startswith(f"{name} is zero or negative in rows 5 and 22")
    assert "answer" not in page.reply["parts"]
    assert "on 30 rows" in page.press("Do not take the log").words("answer")
    page.choose({f"form {column}": "log"}).press("leave out 2 rows")
    said = f"2 rows were left out because {name} is zero or negative, and so has no log: rows 5 and"
    for part in ("answer", "report", "trust"):
        assert said in page.words(part)
    assert "28 observations" in paragraph(page)


def test_a_log_does_not_take_the_name_of_a_column(tmp_path):
    frame = (invented(30)[["y", "a"]] + 9).assign(**{"log(a)": np.arange(30) % 7})
    page = of_a_frame(tmp_path, frame).press("Tick all").choose({"form 1": "log"})
    assert list(page.table) == ["log(a) (computed)", "log(a)"]
    assert "undefined" not in page.words("each")


def test_long_names_stay_whole_and_distinct(tmp_path):
    start = "How satisfied are you, on the whole, with the support that you have had this year in"
    names = {"a": f"{start} your work?", "b": f"{start} your career?"}
    page = opened(tmp_path, invented(40).rename(columns=names))
    for part in ("excerpt", "preview", "predictors", "answer", "report", "each", "steps"):
        assert all(name in page.words(part) for name in names.values()), part
    assert f"had “{names['a']}”, “{names['b']}” and kind" in paragraph(page)


# Single rows


def test_the_row_that_reverses_a_verdict_is_named_beside_it_and_can_be_left_out(flats):
    assert "Without row 4 (flat: C), adjusted R² would fall (F = 0.59)." in cards(flats)[0]
    assert "Without" not in cards(flats)[2]
    flats.press("without row 4")
    assert cards(flats)[0].startswith("Adjusted R² falls")
    assert "1 row was left out by choice: row 4." in paragraph(flats)
    assert cards(flats.press("Put row 4 back"))[0].startswith("Adjusted R² rises")


def answers_of(data):
    models = {"response": "y", "reduced": ["a"], "added": ["b"]}
    c = adjr2.compare_data(data, **models)
    return c.verdict, c.p_value < 0.05


@pytest.mark.parametrize("seed", range(12))
def test_a_reversal_is_reported_exactly_when_a_refit_finds_one(tmp_path, seed):
    draw = np.random.default_rng(seed)
    frame = pd.DataFrame(draw.standard_t(4, size=(20, 3)).round(2), columns=["y", "a", "b"])
    frame["y"] += frame.b / 3
    whole = answers_of(frame)
    without_each = [answers_of(frame.drop(row)) for row in frame.index]
    verdict, _, test = cards(of_a_frame(tmp_path, frame).tick("a", "b"))
    for place, card in enumerate([verdict, test]):
        rows = [row + 2 for row, each in enumerate(without_each) if each[place] != whole[place]]
        assert ("Without row" in card) == bool(rows)
        assert not rows or any(f"Without row {row}," in card for row in rows)


def test_a_wild_value_is_said_to_rule_the_fit_wherever_it_lies(tmp_path):
    frame = invented(200)[["y", "a"]]
    assert "influence" not in of_a_frame(tmp_path, frame).words("answer")
    central = frame.a.abs().idxmin()  # Its leverage is so low that Cook's distance stays under 1.
    frame.loc[central, "y"] = 87.3
    said = (
        f"Row {central + 2} has an unusually large influence on the fit: its Cook’s distance is 0."
    )
    assert said in of_a_frame(tmp_path, frame).words("answer")


def test_the_only_row_of_a_level_is_tried_too(tmp_path):
    frame = invented(40)[["y", "a"]].assign(group=["p", "q"] * 20)
    frame.loc[7, ["y", "group"]] = [9.5, "rare"]
    page = of_a_frame(tmp_path, frame).tick("a", "group")
    _, errors, test = cards(page)
    assert errors.startswith("The leave-one-out error cannot be found Row 9 alone decides")
    assert "Without row 9, the test would not be significant" in test
    assert "cannot be found" not in page.press("without row 9").words("answer")


def test_rows_that_were_never_read_are_listed_too(tmp_path):
    page = opened(tmp_path, invented(40)).choose({"row 9": "skip", "last row": "38"})
    assert "4 rows were left out as the table was read: rows 9 and 39 to 41." in paragraph(page)


@pytest.mark.parametrize("n", [40, 30_000])
def test_each_point_names_the_row_that_it_stands_for(tmp_path, n):
    frame = invented(n)
    frame.loc[25, "y"] = 50
    page = opened(tmp_path, frame).ask_about("a")
    for plot in page.part("trust").select(".scatter"):
        points = json.loads(plot["data-points"])
        assert points["names"][np.argmin(points["y"])] == "row 27"
        assert 2 not in points["rows"]  # It has a missing value.
        assert 37 <= len(points["rows"]) == plot.select_one(".points")["d"].count("M") < 10_000


# Words


def with_f(f, n=60):
    """A table in which adding b to a has this F."""
    frame = pd.DataFrame(np.random.default_rng(1).normal(size=(n, 3)), columns=["y", "a", "b"])
    frame["y"] = adjr2.residuals(frame, response="y", predictors=["a", "b"])
    se = adjr2.fit(frame, response="y", predictors=["a", "b"]).se["b"]
    frame["y"] += f**0.5 * se * frame.b
    return frame.round(6)


@pytest.mark.parametrize(
    ("f", "to_predict", "as_evidence"),
    [
        (0.001, "Leave out b", "An effect of b is possible, but it is not shown."),
        (0.9, "The best guess is to leave out b", "An effect of b is possible"),
        (2, "The data have no clear preference", "An effect of b is possible"),
        (3.5, "The best guess is to keep b", "An effect of b is possible"),
        (30, "Keep b", "The data show a relation with b"),
    ],
)
def test_each_purpose_gets_the_lessons_answer(tmp_path, f, to_predict, as_evidence):
    page = of_a_frame(tmp_path, with_f(f)).tick("a", "b")
    assert page.words("answer", ".advice").startswith("Choose one")
    assert advice(page, "predict").startswith(to_predict)
    assert advice(page, "evidence").startswith(as_evidence)
    assert advice(page, "effect").startswith("No score decides. Ask what role b plays.")


@pytest.mark.parametrize(
    ("choices", "truth", "said"),
    [
        (
            {},
            lambda x, g: 90 - 2 * x,
            "y was 2.0 lower for each extra unit of x (95% CI 2.0 to 2.0 lower)",
        ),
        ({"form 0": "log"}, lambda x, g: 900 * 0.8**x, "y was 20.0% lower for each extra unit"),
        (
            {"form 1": "log"},
            lambda x, g: 100 * np.log(x),
            "y was 9.5 higher for each rise of 10%",
        ),
        (
            {"form 0": "log", "form 1": "log"},
            lambda x, g: 90 * x**2,
            "y was 21.0% higher for",
        ),
        (
            {"focus": "2"},
            lambda x, g: 7 * g,
            "7.0 higher for g = q (95% CI 7.0 to 7.0 higher), compared",
        ),
        ({"in 1 1": "true", "focus": "1"}, lambda x, g: x**2, "mean of x, y was 11.0 higher for"),
        ({"in 1 2": "true", "focus": "1 2"}, lambda x, g: x + x * g, "g = p, y was 1.0 higher for"),
        ({"in 1 2": "true", "focus": "2"}, lambda x, g: 2 * x * g, "of x, y was 11.0 higher for g"),
        ({"in 1 1": "true", "focus": "1 1"}, lambda x, g: -(x**2), "against x bent downwards"),
        (
            {"in 1 2": "true", "focus": "1 2"},
            lambda x, g: -3 * x * g,
            "on x was 3.0 lower for g = q",
        ),
    ],
)
def test_the_paragraph_gives_the_effect_that_was_built_in(tmp_path, choices, truth, said):
    x = np.repeat(np.arange(1.0, 11), 4)
    in_q = np.tile([0, 0, 1, 1], 10)
    errors = np.tile([0.01, -0.01], 20)  # These cancel in pairs, so the estimates are exact.
    y = truth(x, in_q)
    y = y * np.exp(errors) if "form 0" in choices else y + errors
    frame = pd.DataFrame({"y": y, "x": x, "g": np.where(in_q, "q", "p")})
    page = of_a_frame(tmp_path, frame).tick("g", "x").choose(choices)
    to_one_place = re.sub(r"\d+\.\d+", lambda found: f"{float(found[0]):.1f}", paragraph(page))
    assert said in to_one_place


@pytest.mark.parametrize(
    ("scale", "said"),
    [
        (lambda x: 3e6 * x, "for each extra 1000000 units of a"),
        (lambda x: 3e-4 * x, "for each extra 0.0001 units of a"),
        (lambda x: (x > 0).astype(int), "for a = 1 than for a = 0"),
    ],
)
def test_an_effect_is_given_for_a_change_that_suits_the_predictor(tmp_path, scale, said):
    frame = invented(40)[["y", "a"]]
    assert said in paragraph(of_a_frame(tmp_path, frame.assign(a=scale(frame.a))))


def test_a_factor_nested_in_another_has_a_test_but_no_effects(tmp_path):
    site = np.arange(40) % 4
    frame = invented(40)[["y"]].assign(region=np.where(site < 2, "p", "q"), site=site)
    page = of_a_frame(tmp_path, frame).choose({"role 2": "factor"}).tick("region", "site")
    for words in (paragraph(page), page.words("answer")):
        assert "F(2, 36)" in words and "cannot be read as effects" in words
        assert "compared with" not in words and "How far" not in words


def test_closed_folds_are_not_worked_out(flats):
    flats.request["openFolds"] = ["steps"]
    parts = flats.choose({}).reply["parts"].keys()
    assert {"answer", "steps"} <= parts
    assert not parts & {"report", "trust", "best", "python"}


@pytest.mark.parametrize("seed", range(40))
def test_any_choices_on_a_tiny_awkward_table_get_an_answer_or_a_question(tmp_path, seed):
    draw = np.random.default_rng(seed)
    n = int(draw.integers(4, 12))
    frame = pd.DataFrame(draw.integers(0, 4, size=(n, 4)) * 1.5, columns=["y", "a", "b", "c"])
    frame["g"] = draw.choice(["p", "q", "r"], n)
    frame.loc[0, "b"] = np.nan
    page = Visit(tmp_path, frame.to_csv(index=False).encode()).choose({"response": "0"})
    terms = ["1", "2", "3", "4", "1 1", "1 2", "3 4"]
    for _ in range(8):
        term, other = draw.choice(terms, 2).tolist()
        column = draw.integers(4)
        moves = [
            {f"in {term}": "true", "purpose": str(draw.choice(["predict", "evidence", "effect"]))},
            {f"in {term}": "false", "focus": other},
            {f"form {column}": "log", f"positive {column}": "true"},
            {f"step {term}": "2", "focus": "last step", "plot": other},
            {f"without {draw.integers(2, n + 2)}": "true"},
        ]
        page.choose(moves[draw.integers(len(moves))])
        assert bool(page.question) != ("answer" in page.reply["parts"])
        assert "nan" not in page.words("answer") + page.words("report")
