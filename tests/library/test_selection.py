from functools import partial
from itertools import combinations, pairwise, permutations

import numpy as np
import pytest
import statsmodels.formula.api as smf
from scipy.linalg import hadamard

import adjr2

SEARCHES = [adjr2.best_subset, adjr2.forward, adjr2.backward]
CANDIDATES = ["a", "b", "c", "region", "flag"]


def choice(search, data, candidates):
    found = search(data, response="y", candidates=candidates)
    return found[-1] if isinstance(found, list) else found


def by_lstsq(data, names):
    """Adjusted R², with an indicator for every level of a factor."""
    blocks = []
    for name in names:
        column = data[name]
        if column.dtype.kind == "U":
            blocks.append(column[:, None] == np.unique(column))
        else:
            blocks.append(column)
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


@pytest.mark.parametrize("count", [9, 10, 11])
@pytest.mark.parametrize("seed", range(2))
def test_best_of_each_size_matches_brute_force_where_pruning_begins(count, seed):
    random = np.random.default_rng(seed)
    columns = random.normal(size=(count, 30)) + random.normal(size=30)
    data = {f"x{i}": column for i, column in enumerate(columns)}
    names = list(data)
    data["y"] = random.normal(size=count) @ columns / 3 + random.normal(size=30)
    for size, fit in enumerate(adjr2.best_of_each_size(data, response="y", candidates=names)):
        best = max(by_lstsq(data, subset) for subset in combinations(names, size))
        assert fit.adj_r2 == pytest.approx(best)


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


def awkward(seed):
    """Correlated numbers, their sum, a constant, and factors that nest or share a level."""
    random = np.random.default_rng(seed)
    columns = random.normal(size=(3, 3)) @ random.normal(size=(3, 30))
    data = dict(zip("abc", columns, strict=True)) | {"flat": np.full(30, 0.1 * (seed % 2))}
    data["sum"] = data["a"] + data["b"]
    data["town"] = random.choice(list("pqrs"), 30)
    data["county"] = np.where(data["town"] < "r", "north", "south")
    data["plan"] = np.where(data["town"] == "s", "z", random.choice(list("uv"), 30))
    names = [str(name) for name in random.permutation(list(data))]
    y = random.normal(size=3) @ columns / 4 + (data["town"] == "q") + random.normal(size=30)
    return data | {"y": y}, names


def fitted(data, names):
    return adjr2.fit(data, response="y", predictors=names)


def preferred(fits, start):
    """Of the fits one move away: a name that has no slope is the last to come and first to go."""
    if len(fits[0].predictors) > len(start.predictors):
        first = [fit for fit in fits if fit.k != start.k]
    else:
        first = [fit for fit in fits if fit.k == start.k]
    if first:
        return first
    return fits


@pytest.mark.parametrize("seed", range(12))
def test_each_size_and_keep_match_brute_force(seed):
    data, names = awkward(seed)
    keep = tuple(names[: seed % 3])
    names = names[seed % 3 :]
    job = {"response": "y", "candidates": names, "keep": keep}
    found = adjr2.best_of_each_size(data, **job)
    scores = []
    assert len(found) == len(names) + 1
    for size, best in enumerate(found):
        fits = [fitted(data, keep + subset) for subset in combinations(names, size)]
        least = min(fit.sse for fit in fits)
        earliest = next(fit for fit in fits if fit.sse < least * (1 + 1e-11))
        assert best.predictors == earliest.predictors
        assert best.coefficients == pytest.approx(earliest.coefficients)
        scores += [fit.adj_r2 for fit in fits]
    best = adjr2.best_subset(data, **job)
    assert best.adj_r2 == pytest.approx(max(scores))
    assert best.predictors[: len(keep)] == keep


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("search", [adjr2.forward, adjr2.backward])
def test_a_full_path_takes_the_best_move_to_the_end(search, seed):
    data, (control, *names) = awkward(seed)
    path = search(data, response="y", candidates=names, keep=[control], full_path=True)
    assert sorted(len(fit.predictors) for fit in path) == list(range(1, len(names) + 2))
    for old, new in pairwise(path):
        now = set(old.predictors)
        if search is adjr2.forward:
            moves = [now | {name} for name in names if name not in now]
        else:
            moves = [now - {name} for name in names if name in now]
        fits = [fitted(data, sorted(move)) for move in moves]
        assert set(new.predictors) in moves
        assert new.adj_r2 == pytest.approx(max(fit.adj_r2 for fit in preferred(fits, old)))
        assert new.se == pytest.approx(fitted(data, new.predictors).se)
    short = search(data, response="y", candidates=names, keep=[control])
    assert [fit.predictors for fit in short] == [fit.predictors for fit in path[: len(short)]]


@pytest.mark.parametrize("seed", range(12))
def test_pruning_and_small_batches_change_nothing(seed, monkeypatch):
    data, names = awkward(seed)
    if seed % 3:  # Without redundant columns, the tighter bound applies.
        random = np.random.default_rng(seed)
        data = {f"x{i}": random.normal(size=200) for i in range(8)}
        data["y"] = sum(data.values()) / 3 + random.normal(size=200)
        data["g"] = random.choice(list("pqr"), 200)
        names = [name for name in data if name != "y"]

    def search():
        job = {"response": "y", "candidates": names[1:], "keep": names[:1]}
        return adjr2.best_of_each_size(data, **job), adjr2.best_subset(data, **job)

    monkeypatch.setattr("adjr2._subsets._FEW_CELLS", np.inf)
    monkeypatch.setattr("adjr2._leaders._MANY_MODELS", np.inf)
    without_pruning = search()

    monkeypatch.setattr("adjr2._leaders._MANY_MODELS", 0)
    assert search() == without_pruning

    monkeypatch.setattr("adjr2._subsets._FEW_CELLS", 0)
    assert search() == without_pruning

    monkeypatch.setattr("adjr2._subsets._BATCH_CELLS", 100)
    assert search() == without_pruning


@pytest.mark.parametrize("names", list(permutations(["metres", "feet", "marker"])))
@pytest.mark.parametrize("search", SEARCHES)
def test_of_interchangeable_candidates_the_earlier_is_chosen(search, names, table):
    table = table.assign(metres=table.a, feet=table.a / 0.3048, marker=1000 - 7 * table.a)
    assert choice(search, table, names).predictors == names[:1]


@pytest.mark.parametrize("names", ["abc", "cab", "bca"])
def test_equal_gains_go_to_the_earlier_candidate(names):
    columns = hadamard(8)[1:] * 0.1
    data = dict(zip("abc", columns, strict=False)) | {"y": columns[:3].sum(axis=0) + columns[5]}
    job = {"response": "y", "candidates": list(names)}
    nested = ["", names[0], names[:2], names]
    for path in (
        adjr2.best_of_each_size(data, **job),
        adjr2.forward(data, **job, full_path=True),
        adjr2.backward(data, **job, full_path=True)[::-1],
    ):
        assert ["".join(fit.predictors) for fit in path] == nested


def test_forward_stops_when_the_degrees_of_freedom_run_out(table):
    path = adjr2.forward(table[:4], response="y", candidates=["a", "b", "c"], full_path=True)
    assert [fit.df for fit in path] == [3, 2, 1]


@pytest.mark.parametrize("search", [*SEARCHES, adjr2.best_of_each_size])
def test_without_candidates_a_search_gives_the_controls(search, table):
    for keep in [(), ("a",)]:
        assert choice(partial(search, keep=keep), table, []).predictors == keep


def test_a_subset_search_that_could_run_on_is_refused():
    random = np.random.default_rng(0)
    data = {f"g{i}": random.choice(list("abcdef"), 600) for i in range(24)}
    with pytest.raises(ValueError, match="too many subsets"):
        choice(adjr2.best_of_each_size, data | {"y": random.normal(size=600)}, list(data))
