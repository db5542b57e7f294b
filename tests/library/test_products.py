import copy
import json
import pickle
from dataclasses import asdict

import numpy as np
import pytest
import statsmodels.formula.api as smf

import adjr2
from adjr2 import product

SQUARE = product("a", "a")
BY_REGION = product("a", "region")


def fitted(data, *predictors):
    return adjr2.fit(data, response="y", predictors=predictors)


def ols(table, terms):
    return smf.ols(f"y ~ {terms}", table).fit()


def test_a_product_is_its_name_and_survives_copying(table):
    assert BY_REGION == "a:region"
    fit = fitted(table, "a", "region", BY_REGION)
    assert list(fit.coefficients)[-2:] == ["a:region[north]", "a:region[west]"]
    assert json.loads(json.dumps(asdict(fit)))["predictors"] == ["a", "region", "a:region"]
    for again in (copy.deepcopy(fit), pickle.loads(pickle.dumps(fit))):
        assert fitted(table, *again.predictors) == fit
        assert np.array_equal(again.predict(table), fit.predict(table))


@pytest.mark.parametrize(
    ("terms", "formula"),
    [
        ([product(SQUARE, "a"), SQUARE, "a"], "a + I(a**2) + I(a**3)"),
        (["region", "a", product("region", "a")], "region * a"),
        (["flag", "b", product("flag", "b")], "flag * b"),
        (
            [
                *["a", "b", "region", product("a", "b"), BY_REGION, product("region", "b")],
                product(product("b", "a"), "region"),
            ],
            "a * b * region",
        ),
    ],
)
def test_fits_match_statsmodels(table, terms, formula, monkeypatch):
    monkeypatch.setattr("adjr2._rows.BLOCK_ROWS", 7)
    table["a"] += 5
    table.loc[3, "b"] = table.loc[9, "a"] = np.nan
    ours = fitted(table, *terms)
    theirs = ols(table, formula)
    assert ours.predictors == tuple(terms)
    assert sorted(ours.coefficients.values()) == pytest.approx(sorted(theirs.params))
    assert sorted(ours.se.values()) == pytest.approx(sorted(theirs.bse))
    np.testing.assert_allclose(ours.predict(table), theirs.predict(table))


def calls(terms, before):
    """Every function that takes predictors, with `terms` added to the model on `before`."""
    whole = {"predictors": before + terms}
    yield from [(name, whole) for name in ("fit", "residuals", "press", "influence", "drop_each")]
    pair = {"reduced": before, "added": terms}
    yield from [(name, pair) for name in ("compare_data", "cross_validate", "f_without_each_row")]
    yield "add_each", {"reduced": before, "candidates": terms}
    yield "compare_steps", {"steps": [before, terms]}
    yield "simulate_noise", {"reduced": before + terms, "q": 1, "repeats": 3, "seed": 0}
    search = {"keep": before, "candidates": terms}
    for name in ("best_subset", "best_of_each_size", "forward", "backward"):
        yield name, search


@pytest.mark.parametrize(("function", "arguments"), list(calls([product("a", "b")], ["a", "b"])))
def test_every_function_gives_what_a_column_made_by_hand_gives(table, function, arguments):
    table["y"] += table.a * table.b
    ours = getattr(adjr2, function)(table, response="y", **arguments)
    # JSON turns the product into a plain name, which is then looked up in the table.
    plain = json.loads(json.dumps(arguments))
    by_hand = getattr(adjr2, function)(
        table.assign(**{"a:b": table.a * table.b}), response="y", **plain
    )
    if function == "drop_each":
        assert list(ours) == ["a:b"]
        assert "not tested, as parts of a product: a, b" in str(ours)
        assert str(ours["a:b"]) == str(by_hand["a:b"])
    elif isinstance(ours, float | np.ndarray):
        np.testing.assert_allclose(ours, by_hand)
    else:
        # Only a fit that knows its products can end with a note about their parts.
        assert str(ours).startswith(str(by_hand))
        assert ("Beside a product" in str(ours)) == isinstance(ours, adjr2.Fit)


@pytest.mark.parametrize(("function", "arguments"), list(calls([product("a", "b")], ["a"])))
def test_every_function_refuses_a_product_without_its_part(table, function, arguments):
    with pytest.raises(ValueError, match="has the product 'a:b' without its part 'b'") as caught:
        getattr(adjr2, function)(table, response="y", **arguments)
    assert caught.value.argument in arguments


@pytest.mark.parametrize(
    ("function", "arguments", "place"),
    [
        (adjr2.compare_data, {"reduced": [SQUARE], "added": ["a"]}, "reduced"),
        (adjr2.add_each, {"reduced": [], "candidates": ["a", SQUARE]}, "reduced"),
        (adjr2.compare_steps, {"steps": [[SQUARE], ["a"]]}, "the same step or an earlier one"),
        (adjr2.forward, {"candidates": ["a", SQUARE]}, "keep"),
        (adjr2.best_subset, {"keep": [SQUARE], "candidates": ["a"]}, "keep"),
    ],
)
def test_a_part_must_be_in_every_model_that_may_hold_the_product(table, function, arguments, place):
    with pytest.raises(ValueError, match=f"list that part in {place}$"):
        function(table, response="y", **arguments)


def test_the_fits_of_a_search_are_those_of_their_own_models(table):
    table["a"] += 100
    keep = [SQUARE, "region", "a"]
    job = {"response": "y", "keep": keep, "candidates": [BY_REGION, "b", product(SQUARE, "a")]}
    for path in (
        adjr2.forward(table, **job, full_path=True),
        adjr2.best_of_each_size(table, **job),
    ):
        for found in path:
            alone = fitted(table, *found.predictors)
            assert found.coefficients == pytest.approx(alone.coefficients)
            assert found.se == pytest.approx(alone.se)
            np.testing.assert_allclose(found.predict(table), alone.predict(table))


@pytest.mark.parametrize(
    ("offset", "kind"),
    [(2000, np.int16), (1_700_000_000, np.int64), (1e12, float), (5e4, np.float32)],
)
def test_a_large_offset_changes_no_verdict_or_prediction(table, offset, kind):
    steps = np.arange(60) % 13
    near = table.assign(a=steps, y=table.y + 0.05 * (steps - 6) ** 2)
    far = near.assign(a=(steps + offset).astype(kind))
    terms = ["a", SQUARE, product(SQUARE, "a")]
    expected = fitted(near, *terms)
    found = fitted(far, *terms)
    assert found.k == 3
    assert (found.sse, found.t["a:a:a"]) == pytest.approx((expected.sse, expected.t["a:a:a"]))
    np.testing.assert_allclose(found.predict(far), expected.predict(near), rtol=1e-9)


def test_a_square_in_single_precision_is_not_taken_for_rounding(table):
    latitude = (52 + table.a / 100).astype(np.float32)
    found = fitted(table.assign(a=latitude), "a", SQUARE)
    assert found.sse == pytest.approx(
        fitted(table.assign(a=latitude.astype(float)), "a", SQUARE).sse
    )
    assert found.k == 2


def test_collinear_products_and_perfect_fits_are_recognised_beside_an_offset(table):
    table["a"] = (1000 + table.a).round(1)
    table["b"] = (2000.3 - table.a).round(1)
    collinear = fitted(table, "a", "b", SQUARE, product("a", "b"), product("b", "b"))
    assert collinear.redundant == ("b", "a:b", "b:b")
    assert fitted(table, "flag", product("flag", "flag")).redundant == ("flag:flag",)
    assert fitted(table.assign(y=(table.a - 1000.1) ** 2), "a", SQUARE).sse == 0


def test_two_values_have_no_square_in_a_long_table():
    random = np.random.default_rng(0)
    data = {"a": random.choice([0.1, 0.7], 3000), "y": random.normal(size=3000)}
    assert fitted(data, "a", SQUARE).redundant == ("a:a",)


def test_a_redundant_part_leaves_the_other_coefficients_right(table):
    table = table.assign(a=table.a + 10, b=table.b - 3, total=table.a + table.b)
    ours = fitted(table, "total", "b", "a", product("a", "b"))
    theirs = ols(table, "total + b + a:b")
    assert ours.coefficients.pop("a") is ours.se.pop("a") is None
    assert list(ours.coefficients.values()) == pytest.approx(list(theirs.params))
    assert list(ours.se.values()) == pytest.approx(list(theirs.bse))


@pytest.mark.parametrize("region", ["east", "west"])
def test_a_combination_of_levels_that_no_row_has_is_not_predicted(table, region):
    table["plan"] = np.where(table.flag | (table.region == region), "gold", "basic")
    fit = fitted(table, "region", "plan", product("region", "plan"))
    assert fit.k == 4
    cell_means = table.groupby(["region", "plan"]).y.transform("mean")
    np.testing.assert_allclose(fit.predict(table), cell_means)
    with pytest.raises(ValueError, match=f"region = '{region}' with plan = 'basic'"):
        fit.predict({"region": ["north", region], "plan": ["basic", "basic"]})


def test_no_other_row_that_a_product_cannot_speak_for_is_predicted(table):
    table["flag"] |= table.region == "east"
    with pytest.raises(ValueError, match="position 1 has region = 'east' with flag = 0"):
        fitted(table, "region", "flag", product("region", "flag")).predict(
            {"region": ["west", "east"], "flag": [False, False]}
        )
    # One value of a number gives a level no slope of its own, and two give a square no bend.
    table["a"] = np.where(table.region == "east", 0.1, 0.7)
    table.loc[table.region == "west", "a"] = np.where(table.flag, 0.1, 0.7)[table.region == "west"]
    for fit in (fitted(table, "a", "region", BY_REGION), fitted(table, "a", SQUARE)):
        residuals = adjr2.residuals(table, response="y", predictors=fit.predictors)
        np.testing.assert_allclose(fit.predict(table), table.y - residuals)
        with pytest.raises(ValueError, match=r"a = 0\.3.*cannot be predicted"):
            fit.predict({"a": [0.3], "region": ["east"]})


def test_a_huge_value_in_a_dropped_row_does_no_harm(table):
    table.loc[0, ["a", "y"]] = [1e200, np.nan]
    assert fitted(table, "a", SQUARE).sse == pytest.approx(fitted(table[1:], "a", SQUARE).sse)


def test_long_products_print_within_a_phones_width(table):
    table = table.rename(columns={"a": "average_household_income", "region": "neighbourhood"})
    parts = ["average_household_income", "neighbourhood"]
    both = product(*parts)
    for result in (
        fitted(table, *parts, both),
        adjr2.drop_each(table, response="y", predictors=[*parts, both]),
        adjr2.forward(table, response="y", keep=parts, candidates=[both], full_path=True),
    ):
        assert max(map(len, str(result).splitlines())) <= 44, result


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        (["region", product("region", "region")], "'region' is a factor, so it has no square"),
        (["a", "b", product("a", "b"), product("b", "a")], "'b:a' is named twice"),
        (["a", "b", "a:b"], r"for a product, write product\('a', 'b'\)"),
        (["a", product("a", "a"), product(SQUARE, SQUARE)], "without its part 'a:a:a'"),
        (["huge", product("huge", "huge")], "'huge:huge' is too large"),
        (["id", "day", product("id", "day")], "make 899 columns; the limit is 500"),
    ],
)
def test_a_product_that_cannot_be_fitted_is_refused(table, terms, cause):
    labels = [f"id {number % 30}" for number in range(60)]
    table = table.assign(huge=table.a * 1e90, id=labels, day=sorted(labels))
    with pytest.raises(ValueError, match=cause):
        fitted(table, *terms)


def test_only_a_few_names_can_be_multiplied(table):
    with pytest.raises(ValueError, match="a must be the name of a column, not a Series"):
        product(table.a, "b")
    fourth = product(SQUARE, SQUARE)
    with pytest.raises(ValueError, match="12 columns; a product takes at most 10"):
        product(product(fourth, fourth), fourth)
    with pytest.raises(ValueError, match="response='a:a' must be a column"):
        adjr2.fit(table, response=SQUARE, predictors=["a"])
