"""What columns of pure noise do to a model."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from adjr2._design import MAX_COLUMNS
from adjr2._numbers import impossible, refusal, sizes, whole
from adjr2._printing import Printed, aligned, show
from adjr2._table import Columns, names_in
from adjr2.regression import fit

MAX_REPEATS = 10**6
MAX_DRAWS = 10**9
_BATCH_DRAWS = 100_000
_BLOCK_DRAWS = 4_000_000  # One repeat with more than this is drawn a block of rows at a time.


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Simulation(Printed):
    """The full model in each repeat of `simulate_noise`.

    Attributes:
        f: The partial F of the noise columns.
        r2: R² with them.
        adj_r2: Adjusted R² with them.
        rows_dropped: Rows left out for a missing value.
    """

    f: NDArray[np.float64]
    r2: NDArray[np.float64]
    adj_r2: NDArray[np.float64]
    rows_dropped: int

    def lines(self) -> list[str]:
        rows = [["", "mean", "least", "most"]]
        for label, drawn in {"F": self.f, "R²": self.r2, "adj R²": self.adj_r2}.items():
            rows.append([label, *map(show, (drawn.mean(), drawn.min(), drawn.max()))])
        return [f"F > 1 in {np.sum(self.f > 1)} of {len(self.f)} repeats", *aligned(rows)]


def simulate_noise(
    data: Any, *, response: str, reduced: Columns, q: int, repeats: int, seed: int
) -> Simulation:
    """Add `q` fresh columns of standard normal noise to a model, `repeats` times over.

    Examples:
        >>> data = {"x": [1, 2, 3, 4, 5, 6], "y": [2, 1, 4, 3, 6, 8]}
        >>> runs = simulate_noise(data, response="y", reduced=["x"], q=1, repeats=9999, seed=1)
        >>> print(f"{(runs.f > 1).mean():.1f}")
        0.4
    """
    q, repeats = whole("q", q, 1, MAX_COLUMNS), whole("repeats", repeats, 1, MAX_REPEATS)
    generator = np.random.default_rng(whole("seed", seed, 0, 2**128))
    model = fit(data, response=response, predictors=names_in("reduced", reduced))
    n, _, q = sizes(model.n, model.k, q)
    if not model.sse:
        raise refusal("reduced", "the reduced model fits perfectly, so noise has no F")
    if n * q * repeats > MAX_DRAWS:
        draws = f"over {MAX_DRAWS:,} random numbers"
        raise impossible("repeats", repeats, f"of q={q} columns on {n} rows is {draws}")

    # Normal noise looks the same in any rotation of the rows. So it is drawn in one where
    # the model's own columns are already projected out and its residual is the first axis.
    batch, block = max(1, _BATCH_DRAWS // (q * model.df)), _BLOCK_DRAWS // q
    shares = []
    for done in range(0, repeats, batch):
        noise = generator.standard_normal((min(batch, repeats - done), q, min(block, model.df)))
        along, across = noise[:, :, :1], noise[:, :, 1:]
        products = across @ across.mT
        for start in range(block, model.df, block):
            across = generator.standard_normal((q, min(block, model.df - start)))
            products += across @ across.T
        shares.append(along.mT @ np.linalg.solve(products, along))
    gain_over_sse = np.concatenate(shares).ravel()
    unexplained, df = model.sse / model.sst / (1 + gain_over_sse), model.df - q
    f, adj_r2 = gain_over_sse * df / q, 1 - unexplained * (n - 1) / df
    return Simulation(f=f, r2=1 - unexplained, adj_r2=adj_r2, rows_dropped=model.rows_dropped)
