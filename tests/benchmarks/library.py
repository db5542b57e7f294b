"""Time adjr2 beside its peers, in one run. `make bench` prints the table for the reference."""

import os
import platform
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from itertools import combinations
from pathlib import Path

import numpy as np
import statsmodels.api as sm

import adjr2


def fastest(task, repeats=5):
    return min(timeit.repeat(task, number=1, repeat=repeats))


def invent(rows, width, real=None):
    """Independent normal predictors, of which the first `real` (by default half) matter."""
    random = np.random.default_rng(0)
    columns = random.standard_normal((width, rows))
    y = 0.2 * columns[: width // 2 if real is None else real].sum(axis=0)
    y += random.standard_normal(rows)
    names = [f"x{i}" for i in range(width)]
    return dict(zip(names, columns, strict=True)) | {"y": y}, names


def matrix(data, names):
    return np.column_stack([np.ones(len(data["y"])), *(data[name] for name in names)])


def compare(data, names):
    return adjr2.compare_data(data, response="y", reduced=names[:-1], added=names[-1:]).f


def one_comparison(rows, width, repeats):
    data, names = invent(rows, width)
    reduced, full = matrix(data, names[:-1]), matrix(data, names)

    def peer():
        return sm.OLS(data["y"], full).fit().compare_f_test(sm.OLS(data["y"], reduced).fit())[0]

    assert np.isclose(peer(), compare(data, names))
    return fastest(lambda: compare(data, names), repeats), fastest(peer, repeats)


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


def subsets_by_leaps(real):
    data, names = invent(680, 20, real)
    script = """
        d <- as.matrix(read.table(commandArgs(TRUE)[1]))
        go <- function() max(summary(leaps::regsubsets(d[, -21], d[, 21], nvmax = 20))$adjr2)
        cat(go(), min(replicate(5, system.time(for (i in 1:50) go())[3] / 50)))
    """
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "rows.txt")
        np.savetxt(path, np.column_stack(list(data.values())))
        printed = subprocess.check_output(["Rscript", "-e", script, path])
    score, seconds = map(float, printed.split())
    assert np.isclose(score, best(data, names))
    return fastest(lambda: best(data, names), 20), seconds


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
        "680 rows by 4": lambda: one_comparison(680, 4, 500),
        "680 rows by 13": lambda: one_comparison(680, 13, 500),
        "1,000,000 by 20": lambda: one_comparison(10**6, 20, 3),
    },
    "Best subset, v. a statsmodels loop": {"15 candidates": subsets_by_statsmodels},
    "Best subset, v. R's leaps": {
        "20, half real": lambda: subsets_by_leaps(10),
        "20, all noise": lambda: subsets_by_leaps(0),
    },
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
