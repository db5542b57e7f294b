from itertools import combinations

import numpy as np
import pytest
import statsmodels.formula.api as smf

import adjr2

SEARCHES = [adjr2.best_subset, adjr2.forward, adjr2.backward]
CANDIDATES = ["a", "b", "c", "region", "flag"]


def choice(search, data, candidates):
    found = search(data, response="y", candidates=candidates)
    return found[-1] if isinstance(found, list) else found


def by_lstsq(data, names):
    blocks = [
        data[name][:, None] == np.unique(data[name]) if data[name].dtype.kind == "U" else data[name]
        for name in names
    ]
    y = data["y"]
    design = np.column_stack([np.ones(len(y)), *blocks])
    slopes, _, rank, _ = np.linalg.lstsq(design, y, rcond=1e-10)
    return 1 - np.sum((y - design @ slopes) ** 2) / (len(y) - rank) / y.var(ddof=1)


@pytest.mark.parametrize("seed", range(25))
def test_best_subset_matches_brute_force_with_factors_and_collinear_columns(seed):
    random = np.random.default_rng(seed)
    columns = random.normal(size=(4, 4)) @ random.normal(size=(4, 25))
    data = dict(zip("abcd", columns, strict=True))
    data["sum"] = data["a"] + data["b"]
    data["town"] = random.choice(list("pqrs"), 25)
    data["county"] = np.where(data["town"] < "r", "north", "south")
    names = list(data)
    data["y"] = random.normal(size=4) @ columns / 4 + (data["town"] == "q") + random.normal(size=25)
    subsets = [subset for size in range(8) for subset in combinations(names, size)]
    best = choice(adjr2.best_subset, data, names)
    assert best.adj_r2 == pytest.approx(max(by_lstsq(data, subset) for subset in subsets))
    assert None not in best.coefficients.values()


def test_each_greedy_step_is_the_best_available(table):
    def score(names):
        return smf.ols("y ~ " + "+".join(["1", *names]), table).fit().rsquared_adj

    moves = {
        adjr2.forward: lambda now: [{*now, name} for name in CANDIDATES if name not in now],
        adjr2.backward: lambda now: [set(now) - {name} for name in now],
    }
    for search, neighbours in moves.items():
        steps = search(table, response="y", candidates=CANDIDATES)
        assert len(steps) > 1
        best_next = [max(map(score, neighbours(step.predictors))) for step in steps]
        assert [step.adj_r2 for step in steps[1:]] == pytest.approx(best_next[:-1])
        assert best_next[-1] < steps[-1].adj_r2


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_uses_one_set_of_rows(search, table):
    table["useless"] = np.where(table.index < 5, np.nan, 1.0)
    found = choice(search, table, [*CANDIDATES, "useless"])
    assert (found.n, found.rows_dropped) == (55, 5)
    assert found.adj_r2 == pytest.approx(choice(search, table[5:], CANDIDATES).adj_r2)


@pytest.mark.parametrize("search", SEARCHES)
def test_a_perfect_fit_takes_no_passengers(search, table):
    table["y"] = table.a / 3 - table.c / 7 + 1000
    assert set(choice(search, table, CANDIDATES).predictors) == {"a", "c"}


@pytest.mark.parametrize("search", SEARCHES)
def test_a_tie_is_left_out(search):
    data = {"x": [0.1, 0.2, 0.3, 0.4, 0.5]}
    data["y"] = np.array([-2, -1, 0, 1, 2]) + np.sqrt(3) * np.array([1, -2, 0, 2, -1]) + 0.1
    assert adjr2.compare_data(data, response="y", reduced=[], added=["x"]).verdict == "unchanged"
    assert choice(search, data, ["x"]).predictors == ()


@pytest.mark.parametrize("search", SEARCHES)
def test_too_many_candidates_are_refused_before_any_data_are_read(search):
    with pytest.raises(ValueError, match="takes at most"):
        search({}, response="y", candidates=[f"x{i}" for i in range(121)])
