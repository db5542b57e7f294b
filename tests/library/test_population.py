from bisect import bisect_left

import numpy as np
import pytest
from scipy import integrate, special, stats

import adjr2


def sample_r2(random, n, k, rho2, repeats):
    """R² in samples of independent normal predictors, of which the first explains the share ρ²."""
    x = random.normal(size=(repeats, n, k))
    y = np.sqrt(rho2) * x[:, :, 0] + np.sqrt(1 - rho2) * random.normal(size=(repeats, n))
    columns = np.dstack([x, y])
    parts = np.linalg.qr(columns - columns.mean(axis=1, keepdims=True), mode="r")[:, :, -1] ** 2
    return 1 - parts[:, -1] / parts.sum(axis=1)


@pytest.mark.parametrize(("n", "k", "rho2"), [(12, 2, 0.5), (30, 5, 0.3), (8, 1, 0.9)])
def test_the_interval_misses_each_side_as_often_as_it_says(n, k, rho2):
    repeats = 40_000
    ordered = np.sort(sample_r2(np.random.default_rng(n), n, k, rho2, repeats))

    # Both ends grow with R², so the samples that miss are at the two ends of this list.
    def first_where(holds):
        return bisect_left(
            ordered, True, key=lambda r2: holds(adjr2.population_r2(n=n, k=k, r2=r2))
        )

    too_low = first_where(lambda found: found.high >= rho2)
    too_high = repeats - first_where(lambda found: found.low > rho2)
    three_standard_errors = 3 * np.sqrt(0.025 * 0.975 / repeats)
    assert too_low / repeats == pytest.approx(0.025, abs=three_standard_errors)
    assert too_high / repeats == pytest.approx(0.025, abs=three_standard_errors)


def test_both_ends_grow_with_r2():
    found = [adjr2.population_r2(n=12, k=2, r2=r2) for r2 in np.linspace(0, 1, 41)]
    for ends in ([each.low for each in found], [each.high for each in found]):
        assert ends == sorted(ends)
        assert (ends[0], ends[-1]) == (0, 1)


@pytest.mark.parametrize(("n", "k"), [(5, 1), (12, 2), (13, 2), (60, 5)])
@pytest.mark.parametrize("rho2", [0, 0.5])
def test_the_estimate_is_unbiased(n, k, rho2, monkeypatch):
    monkeypatch.setattr("adjr2.population._rho2_where", lambda *_: 0)  # Only to save time.
    j = np.arange(200)
    weights = stats.nbinom.pmf(j, (n - 1) / 2, 1 - rho2)

    def weighted_estimate(root):
        r2 = root**2  # This change of variable removes the density's pole at zero.
        density = weights @ stats.beta.pdf(r2, k / 2 + j, (n - k - 1) / 2)
        return adjr2.population_r2(n=n, k=k, r2=r2).estimate * density * 2 * root

    mean, _error = integrate.quad(weighted_estimate, 0, 1, epsabs=1e-7)
    assert mean == pytest.approx(rho2, abs=1e-6)


@pytest.mark.parametrize("n", [5, 6, 7, 40, 41, 42, 43, 200])
def test_the_estimate_matches_scipy(n):
    for r2 in (1e-9, 0.01, 0.49, 0.5, 0.999):
        series = special.hyp2f1(1, 1, (n - 2) / 2, 1 - r2)
        expected = 1 - (1 - r2) * (n - 3) / (n - 4) * series
        assert adjr2.population_r2(n=n, k=3, r2=r2).estimate == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(
    ("n", "k", "r2"),
    [(4, 1, 0.9999), (5, 3, 0.9999), (40, 2, 0.999), (200, 150, 0.9), (10**5, 3, 0.3)],
)
def test_each_end_leaves_its_chance_when_every_term_is_added(n, k, r2):
    found = adjr2.population_r2(n=n, k=k, r2=r2, confidence=0.8)
    j = np.arange(400_000)
    betas = stats.beta.cdf(r2, k / 2 + j, (n - k - 1) / 2)
    for rho2, chance in [(found.low, 0.9), (found.high, 0.1)]:
        assert stats.nbinom.pmf(j, (n - 1) / 2, 1 - rho2) @ betas == pytest.approx(chance, abs=1e-7)


def test_a_huge_sample_gives_the_normal_interval():
    n = 10**7
    found = adjr2.population_r2(n=n, k=2, r2=0.5)
    margin = stats.norm.ppf(0.975) * np.sqrt(4 * 0.5 * 0.5**2 / n)
    assert (found.low, found.high) == pytest.approx((0.5 - margin, 0.5 + margin), abs=1e-6)


def test_an_r2_that_is_low_even_for_noise_is_explained():
    found = adjr2.population_r2(n=30, k=10, r2=0.02)
    assert found.estimate < 0
    assert (found.low, found.high) == (0, 0)
    assert "unusually low" in str(found)


@pytest.mark.parametrize(
    ("given", "argument"),
    [
        ({"n": 3, "k": 1}, "n"),
        ({"n": 10**7 + 1}, "n"),
        ({"n": 6, "k": 5}, "n"),
        ({"k": 0, "r2": 0}, "k"),
        ({"r2": 81.4}, "r2"),
        ({"r2": -0.1}, "r2"),
        ({"n": 5, "r2": 0}, "r2"),
        ({"confidence": 95}, "confidence"),
    ],
)
def test_what_cannot_be_estimated_is_refused(given, argument):
    with pytest.raises(ValueError, match=f"^{argument}="):
        adjr2.population_r2(**{"n": 12, "k": 2, "r2": 0.5} | given)
