import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from scipy import stats

import adjr2
import adjr2.noise


def simulate(table, **changes):
    settings = {"reduced": ["a", "region"], "q": 3, "repeats": 4000, "seed": 1} | changes
    return adjr2.simulate_noise(table, response="y", **settings)


@pytest.mark.parametrize(("rows", "q"), [(60, 1), (60, 10), (9, 4)])
def test_simulated_f_has_the_f_distribution(table, rows, q):
    runs = simulate(table[:rows], q=q)
    assert stats.kstest(runs.f, stats.f(q, rows - q - 4).cdf).pvalue > 0.01


def test_each_repeat_is_a_consistent_comparison(table):
    runs = simulate(table, repeats=20)
    before = adjr2.fit(table, response="y", predictors=["a", "region"])
    for f, r2, adj_r2 in zip(runs.f, runs.r2, runs.adj_r2, strict=True):
        result = adjr2.compare_r2(n=60, k=3, q=3, r2_reduced=before.r2, r2_full=r2)
        assert (f, adj_r2) == pytest.approx((result.f, result.adj_r2_full))


def test_the_seed_decides_the_draws(table):
    assert np.array_equal(simulate(table).f, simulate(table).f)
    assert not np.array_equal(simulate(table).f, simulate(table, seed=2).f)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"q": 56}, "too few rows"),
        ({"repeats": 0}, "repeats=0"),
        ({"q": 50, "repeats": 10**6}, "over"),
    ],
)
def test_impossible_simulations_are_refused(table, change, message):
    with pytest.raises(ValueError, match=message):
        simulate(table, **change)


def test_a_long_table_is_simulated_in_blocks(table, monkeypatch):
    monkeypatch.setattr(adjr2.noise, "_BATCH_DRAWS", 30)
    monkeypatch.setattr(adjr2.noise, "_BLOCK_DRAWS", 30)
    assert stats.kstest(simulate(table).f, stats.f(3, 53).cdf).pvalue > 0.01


def test_memory_does_not_grow_with_the_noise():
    data = {"y": np.random.default_rng(0).normal(size=200_000)}
    tracemalloc.start()
    simulate(data, reduced=[], q=200, repeats=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000 * 200 * 8 / 3


def test_the_random_generators_are_not_loaded_until_they_are_used():
    code = "import sys, adjr2.noise; assert 'numpy.random' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
