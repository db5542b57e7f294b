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

import numpy as np
import pandas as pd
import polars as pl
import statsmodels.api as sm
from statsmodels.formula.api import ols

import adjr2


def fastest(task, repeats=5):
    return min(timeit.repeat(task, number=1, repeat=repeats))


def invent(rows, width, real=None, correlation=0):
    """Equally correlated normal predictors, of which the first `real` (by default half) matter."""
    random = np.random.default_rng(0)
    columns = random.standard_normal((width, rows))
    if correlation:
        columns += (correlation / (1 - correlation)) ** 0.5 * random.standard_normal(rows)
    y = 0.2 * columns[: width // 2 if real is None else real].sum(axis=0)
    y += random.standard_normal(rows)
    names = [f"x{i}" for i in range(width)]
    return dict(zip(names, columns, strict=True)) | {"y": y}, names


def lists(data):
    return {name: column.tolist() for name, column in data.items()}


def matrix(data, names):
    return np.column_stack([np.ones(len(data["y"])), *(data[name] for name in names)])


def compare(data, names):
    return adjr2.compare_data(data, response="y", reduced=names[:-1], added=names[-1:]).f


def race(ours, peer, rows):
    assert np.allclose(ours(), peer())
    repeats = 500 if rows < 1000 else 3
    return fastest(ours, repeats), fastest(peer, repeats)


def one_comparison(rows, width, form=dict):
    data, names = invent(rows, width)
    data = form(data)

    def peer():
        y, full = np.asarray(data["y"]), matrix(data, names)
        return sm.OLS(y, full).fit().compare_f_test(sm.OLS(y, full[:, :-1]).fit())[0]

    return race(lambda: compare(data, names), peer, rows)


def drop_each(rows, form):
    data, names = invent(rows, 5)
    data["region"] = np.random.default_rng(1).choice([f"zone {z}" for z in "abcdef"], rows)
    data, names = form(lists(data)), ["region", *names]

    def ours():
        return [c.f for c in adjr2.drop_each(data, response="y", predictors=names).values()]

    def peer():
        return sm.stats.anova_lm(ols("y ~ " + "+".join(names), data).fit(), typ=2).F[:-1]

    return race(ours, peer, rows * 10)


def press(rows):
    data, names = invent(rows, 5)

    def peer():
        return sm.OLS(data["y"], matrix(data, names)).fit().get_influence().ess_press

    return race(lambda: adjr2.press(data, response="y", predictors=names), peer, rows)


def best(data, names):
    return adjr2.best_subset(data, response="y", candidates=names).adj_r2


def subsets_by_statsmodels():
    data, names = invent(680, 15)
    design, scores = matrix(data, names), []

    def peer():
        for size in range(1, 16):
            for subset in combinations(range(1, 16), size):
                scores.append(sm.OLS(data["y"], design[:, [0, *subset]]).fit().rsquared_adj)

    seconds = fastest(peer, 1)
    assert np.isclose(max(scores), best(data, names))
    return fastest(lambda: best(data, names), 20), seconds


def by_leaps(search, method, rows=680, **world):
    data, names = invent(rows, 20, **world)
    script = f"""
        d <- as.matrix(read.table(commandArgs(TRUE)[1]))
        go <- function() summary(leaps::regsubsets(
            d[, -21], d[, 21], nvmax = 20, method = "{method}"))$adjr2
        cat(min(replicate(5, system.time(for (i in 1:30) go())[3] / 30)), go())
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.txt")
        np.savetxt(path, np.column_stack(list(data.values())))
        printed = subprocess.check_output(["Rscript", "-e", script, path])
    seconds, *scores = map(float, printed.split())
    ours = partial(search, data, response="y", candidates=names)
    if isinstance(found := ours(), list):
        assert np.allclose([fit.adj_r2 for fit in found[1:]], scores)
    else:
        assert np.isclose(found.adj_r2, max(scores))
    return fastest(ours, 30), seconds


each_size = partial(by_leaps, adjr2.best_of_each_size, "exhaustive")


def noise(q):
    data, names = invent(680, 3)
    base, random = matrix(data, names), np.random.default_rng(1)

    def peer():
        designs = (np.hstack([base, random.standard_normal((680, q))]) for _ in range(10_000))
        return [sm.OLS(data["y"], design).fit().rsquared_adj for design in designs]

    def ours():
        return adjr2.simulate_noise(data, response="y", reduced=names, q=q, repeats=10_000, seed=1)

    return fastest(ours, 3), fastest(peer, 2)


def start(statement):
    return fastest(lambda: subprocess.run([sys.executable, "-c", statement], check=True), 20)


def scaling(rows):
    data, names = invent(rows, 20)
    seconds = fastest(lambda: compare(data, names), 3)
    tracemalloc.start()
    compare(data, names)
    share = tracemalloc.get_traced_memory()[1] / (rows * 21 * 8)
    tracemalloc.stop()
    return seconds / rows * 1e9, share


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
        "import adjr2": lambda: (start("import adjr2"), start("import numpy")),
        "every function": lambda: (start("from adjr2 import *"), start("import numpy")),
    },
}

if __name__ == "__main__":
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print(f"{'adjr2, ms':>28}{'speed-up':>10}")
    for title, tasks in TASKS.items():
        print(title)
        for task, measure in tasks.items():
            ours, theirs = measure()
            print(f"  {task:17}{ours * 1000:9,.2f}{theirs / ours:10,.2f}", flush=True)
    print(f"\n{'Rows by 20':18}{'ns a row':>10}{'memory':>10}")
    for rows in (10**6, 10**7):
        pace, share = scaling(rows)
        print(f"  {rows:<17,}{pace:9.0f}{share:10.1%}")
