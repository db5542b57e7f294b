"""Time adjr2 beside its peers, in one run. `make bench` prints the table for the reference."""

import os
import platform
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import polars as pl
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from statsmodels.formula.api import ols

import adjr2

# Times R's search on a table whose 21st column is the response. It prints the seconds that one
# search takes, and then the adjusted R² of the best model of each size.
LEAPS_SCRIPT = """
d <- as.matrix(read.table(commandArgs(TRUE)[1]))
go <- function() summary(leaps::regsubsets(
    d[, -21], d[, 21], nvmax = 20, method = "{method}"))$adjr2
cat(min(replicate(5, system.time(for (i in 1:30) go())[3] / 30)), go())
"""
BYTES_PER_NUMBER = 8


class Seconds(NamedTuple):
    """How long adjr2 and its peer each take over one task."""

    ours: float
    peer: float


def fastest(task, repeats=5):
    return min(timeit.repeat(task, number=1, repeat=repeats))


def invent(rows, width, real=None, correlation=0):
    """A table and the names of its predictors, which are normal and equally correlated.

    The first `real` of them, by default half, affect the response y.
    """
    if real is None:
        real = width // 2
    random = np.random.default_rng(0)
    columns = random.standard_normal((width, rows))
    if correlation:
        shared = random.standard_normal(rows)
        columns += (correlation / (1 - correlation)) ** 0.5 * shared
    names = [f"x{number}" for number in range(width)]
    data = dict(zip(names, columns, strict=True))
    data["y"] = 0.2 * columns[:real].sum(axis=0) + random.standard_normal(rows)
    return data, names


def lists(data):
    return {name: column.tolist() for name, column in data.items()}


def design_matrix(data, names):
    intercept = np.ones(len(data["y"]))
    return np.column_stack([intercept, *(data[name] for name in names)])


def f_of_the_last(data, names):
    return adjr2.compare_data(data, response="y", reduced=names[:-1], added=names[-1:]).f


def race(ours, peer, quick):
    """Time two functions, which must agree. A `quick` task is repeated more, to steady its time."""
    assert np.allclose(ours(), peer())
    repeats = 500 if quick else 3
    return Seconds(ours=fastest(ours, repeats), peer=fastest(peer, repeats))


def one_comparison(rows, width, form=dict):
    data, names = invent(rows, width)
    data = form(data)

    def peer():
        y = np.asarray(data["y"])
        design = design_matrix(data, names)
        full = sm.OLS(y, design).fit()
        reduced = sm.OLS(y, design[:, :-1]).fit()
        f, _p_value, _df = full.compare_f_test(reduced)
        return f

    return race(lambda: f_of_the_last(data, names), peer, quick=rows < 1000)


def drop_each(rows, form):
    data, numeric = invent(rows, 5)
    zones = [f"zone {letter}" for letter in "abcdef"]
    data["region"] = np.random.default_rng(1).choice(zones, rows)
    data = form(lists(data))
    names = ["region", *numeric]

    def ours():
        comparisons = adjr2.drop_each(data, response="y", predictors=names)
        return [comparison.f for comparison in comparisons.values()]

    def peer():
        fit = ols("y ~ " + "+".join(names), data).fit()
        return sm.stats.anova_lm(fit, typ=2).F[:-1]  # The last row is the residual's.

    return race(ours, peer, quick=False)


def press(rows):
    data, names = invent(rows, 5)

    def ours():
        return adjr2.press(data, response="y", predictors=names)

    def peer():
        return sm.OLS(data["y"], design_matrix(data, names)).fit().get_influence().ess_press

    return race(ours, peer, quick=rows < 1000)


def stacked_by_hand(data, names):
    return np.asarray(data["y"]), design_matrix(data, names)


def with_add_constant(data, names):
    """The response and the design, made in the way that statsmodels provides."""
    if isinstance(data, pd.DataFrame):
        return data["y"], sm.add_constant(data[names])
    return np.asarray(data["y"]), sm.add_constant(np.column_stack([data[name] for name in names]))


def cooks_distances(data, names):
    found = adjr2.influence(data, response="y", predictors=names)
    return found.leverage, found.cooks_distance


def influence(rows, width, form=dict, prepare=with_add_constant):
    data, names = invent(rows, width)
    data = form(data)

    def peer():
        found = sm.OLS(*prepare(data, names)).fit().get_influence()
        distances, _p_values = found.cooks_distance
        return found.hat_matrix_diag, distances

    return race(lambda: cooks_distances(data, names), peer, quick=rows < 1000)


def assessment(rows, form=dict):
    data, names = invent(rows, 20)
    data = form(data)

    def ours():
        found = adjr2.assess(data, response="y", reduced=names[:-1], added=names[-1:])
        errors = found.cross_validation
        farthest = found.influence.cooks_distance.max()
        return found.comparison.f, errors.mse_reduced, errors.mse_full, farthest

    def peer():
        y, design = stacked_by_hand(data, names)
        full = sm.OLS(y, design).fit()
        reduced = sm.OLS(y, design[:, :-1]).fit()
        f, _p_value, _df = full.compare_f_test(reduced)
        in_full = full.get_influence()
        distances, _p_values = in_full.cooks_distance
        press_reduced = reduced.get_influence().ess_press
        return f, press_reduced / rows, in_full.ess_press / rows, distances.max()

    return race(ours, peer, quick=rows < 1000)


def ten_folds_of_the_last(data, names, folds=10):
    pair = {"reduced": names[:-1], "added": names[-1:]}
    result = adjr2.cross_validate(data, response="y", **pair, folds=folds)
    return result.mse_reduced, result.mse_full


def cross_validation(rows, form=dict):
    data, names = invent(rows, 20)
    data = form(data)
    # The same folds go to both. They are equal in size, so a mean over folds is one over rows.
    folds = np.random.default_rng(1).permutation(rows) % 10
    options = {"cv": PredefinedSplit(folds), "scoring": "neg_mean_squared_error"}

    def peer():
        y = np.asarray(data["y"])
        full = np.column_stack([data[name] for name in names])
        scores = [
            cross_val_score(LinearRegression(), x, y, **options) for x in (full[:, :-1], full)
        ]
        return -np.mean(scores, axis=1)

    return race(lambda: ten_folds_of_the_last(data, names, folds), peer, quick=False)


def subsets_by_statsmodels():
    data, names = invent(680, 15)
    design = design_matrix(data, names)
    scores = []

    def ours():
        return adjr2.best_subset(data, response="y", candidates=names).adj_r2

    def peer():
        for size in range(1, 16):
            for subset in combinations(range(1, 16), size):
                scores.append(sm.OLS(data["y"], design[:, [0, *subset]]).fit().rsquared_adj)

    peer_seconds = fastest(peer, 1)
    assert np.isclose(max(scores), ours())
    return Seconds(ours=fastest(ours, 20), peer=peer_seconds)


def by_leaps(search, method, rows=680, real=None, correlation=0):
    """Time one of adjr2's searches over 20 candidates, and that `method` of R's leaps."""
    data, names = invent(rows, 20, real, correlation)
    script = LEAPS_SCRIPT.format(method=method)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.txt")
        np.savetxt(path, np.column_stack(list(data.values())))
        printed = subprocess.check_output(["Rscript", "-e", script, path])
    peer_seconds, *scores = [float(number) for number in printed.split()]

    def ours():
        return search(data, response="y", candidates=names)

    found = ours()
    if isinstance(found, list):
        # adjr2 starts from the model with no predictor, and leaps does not.
        assert np.allclose([fit.adj_r2 for fit in found[1:]], scores)
    else:
        assert np.isclose(found.adj_r2, max(scores))
    return Seconds(ours=fastest(ours, 30), peer=peer_seconds)


def each_size(rows=680, real=None, correlation=0):
    return by_leaps(adjr2.best_of_each_size, "exhaustive", rows, real, correlation)


def noise(q):
    data, names = invent(680, 3)
    reduced = design_matrix(data, names)
    random = np.random.default_rng(1)

    def ours():
        return adjr2.simulate_noise(data, response="y", reduced=names, q=q, repeats=10_000, seed=1)

    def peer():
        scores = []
        for _ in range(10_000):
            full = np.hstack([reduced, random.standard_normal((680, q))])
            scores.append(sm.OLS(data["y"], full).fit().rsquared_adj)
        return scores

    return Seconds(ours=fastest(ours, 3), peer=fastest(peer, 2))


def start_and_import(statement):
    def seconds_to_run(code):
        return fastest(lambda: subprocess.run([sys.executable, "-c", code], check=True), 20)

    return Seconds(ours=seconds_to_run(statement), peer=seconds_to_run("import numpy"))


def print_scaling(task, rows):
    """Print a task's time for each row, and its peak memory as a share of the table's."""
    data, names = invent(rows, 20)
    nanoseconds = fastest(lambda: task(data, names), 3) * 1e9
    tracemalloc.start()
    task(data, names)
    _current, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    size_of_table = rows * len(data) * BYTES_PER_NUMBER
    print(f"  {rows:<19,}{nanoseconds / rows:9.0f}{peak / size_of_table:10.1%}")


def in_every_form(size, measure):
    forms = {"arrays": dict, "lists": lists, "pandas": pd.DataFrame, "polars": pl.DataFrame}
    return {f"{size}, {name}": partial(measure, form) for name, form in forms.items()}


SCALING = {
    "One comparison": f_of_the_last,
    "influence": cooks_distances,
    "cross_validate, ten folds": ten_folds_of_the_last,
}
TASKS = {
    "One comparison, v. statsmodels": {
        "680 by 4, arrays": lambda: one_comparison(680, 4),
        "680 by 13, arrays": lambda: one_comparison(680, 13),
        "680 by 4, lists": lambda: one_comparison(680, 4, lists),
        "680 by 4, pandas": lambda: one_comparison(680, 4, pd.DataFrame),
        "680 by 4, polars": lambda: one_comparison(680, 4, pl.DataFrame),
        "400k by 4, lists": lambda: one_comparison(400_000, 4, lists),
        "400k by 4, pandas": lambda: one_comparison(400_000, 4, pd.DataFrame),
        "400k by 4, polars": lambda: one_comparison(400_000, 4, pl.DataFrame),
        "1m by 20, arrays": lambda: one_comparison(10**6, 20),
    },
    "drop_each, v. formula and anova_lm": {
        "680, pandas": lambda: drop_each(680, pd.DataFrame),
        "200k, pandas": lambda: drop_each(200_000, pd.DataFrame),
        "200k, lists": lambda: drop_each(200_000, dict),
    },
    "press, v. statsmodels": {
        "680 by 5": lambda: press(680),
        "400k by 5": lambda: press(400_000),
    },
    "influence, v. statsmodels": (
        in_every_form("680 by 5", partial(influence, 680, 5))
        | in_every_form("680 by 20", partial(influence, 680, 20))
        | in_every_form("200k by 20", partial(influence, 200_000, 20))
    ),
    "The same, with no add_constant": (
        in_every_form("680 by 5", partial(influence, 680, 5, prepare=stacked_by_hand))
        | in_every_form("680 by 20", partial(influence, 680, 20, prepare=stacked_by_hand))
    ),
    "assess, v. statsmodels": (
        in_every_form("680 by 20", partial(assessment, 680))
        | in_every_form("200k by 20", partial(assessment, 200_000))
    ),
    "cross_validate, v. scikit-learn": (
        in_every_form("680 by 20", partial(cross_validation, 680))
        | in_every_form("200k by 20", partial(cross_validation, 200_000))
    ),
    "best_of_each_size, v. R's leaps": {
        "half real": each_size,
        "all noise": lambda: each_size(real=0),
        "all real": lambda: each_size(real=20),
        "correlated": lambda: each_size(correlation=0.7),
        "5k, all alike": lambda: each_size(rows=5000, real=20, correlation=0.5),
    },
    "Other searches, v. R's leaps": {
        "best_subset": lambda: by_leaps(adjr2.best_subset, "exhaustive"),
        "forward, in full": lambda: by_leaps(partial(adjr2.forward, full_path=True), "forward"),
    },
    "best_subset, v. a statsmodels loop": {"15 candidates": subsets_by_statsmodels},
    "10,000 simulations, v. statsmodels": {
        "1 noise column": lambda: noise(1),
        "10 noise columns": lambda: noise(10),
    },
    "Start and import, v. numpy": {
        "import adjr2": lambda: start_and_import("import adjr2"),
        "every function": lambda: start_and_import("from adjr2 import *"),
    },
}


def main():
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print(f"{'adjr2, ms':>30}{'speed-up':>10}")
    for title, tasks in TASKS.items():
        print(title)
        for task, measure in tasks.items():
            seconds = measure()
            speed_up = seconds.peer / seconds.ours
            print(f"  {task:19}{seconds.ours * 1000:9,.2f}{speed_up:10,.2f}", flush=True)
    print(f"\n{'Rows by 20':20}{'ns a row':>10}{'memory':>10}")
    for title, task in SCALING.items():
        print(title)
        for rows in (200_000, 2_000_000, 10_000_000):
            print_scaling(task, rows)


if __name__ == "__main__":
    main()
