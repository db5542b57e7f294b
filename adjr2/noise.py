"""What columns of pure noise do to a model.

Method. Normal noise looks the same in any rotation of the rows. So choose one in which the reduced
model's columns take up the first k + 1 axes, and its residual lies along the next. Only the last
n − k − 1 coordinates of the noise then affect the fit, and only those are drawn. No model is
refitted, and the data matter only through n, k and R².
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from adjr2._columns import Array
from adjr2._layout import MAX_COLUMNS
from adjr2._numbers import MAX_SEED, sizes, whole
from adjr2._printing import Printed, aligned, show
from adjr2._table import Columns
from adjr2.errors import InputError, Mention, impossible
from adjr2.regression import fit
from adjr2.terms import model_in

if TYPE_CHECKING:  # numpy.random is slow to load, so it waits for the first simulation.
    from numpy.random import Generator

MAX_REPEATS = 10**6
MAX_DRAWS = 10**9
_BATCH_DRAWS = 100_000  # Small repeats are drawn together, about this many numbers at a time.
_BLOCK_DRAWS = 4_000_000  # To save memory, a larger repeat is drawn a block of rows at a time.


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
        for label, values in {"F": self.f, "R²": self.r2, "adj R²": self.adj_r2}.items():
            rows.append([label, show(values.mean()), show(values.min()), show(values.max())])
        rises = np.count_nonzero(self.f > 1)
        return [f"F > 1 in {rises} of {len(self.f)} repeats", *aligned(rows)]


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
    q = whole("q", q, 1, MAX_COLUMNS)
    repeats = whole("repeats", repeats, 1, MAX_REPEATS)
    generator = np.random.default_rng(whole("seed", seed, 0, MAX_SEED))
    model = fit(data, response=response, predictors=model_in("reduced", reduced))
    n = model.n
    sizes(n, model.k, q)  # Refuses a q that would leave no degree of freedom.
    if model.sse == 0:
        raise InputError("reduced", "the reduced model fits perfectly, so noise has no F")
    if n * q * repeats > MAX_DRAWS:
        condition = f" columns on {n} rows is over {MAX_DRAWS:,} random numbers"
        raise impossible("repeats", repeats, "of ", Mention("q", q), condition)

    batch_size = max(1, _BATCH_DRAWS // (q * model.df))
    batches = []
    for done in range(0, repeats, batch_size):
        count = min(batch_size, repeats - done)
        batches.append(_draw_gain_over_sse(generator, count, q, model.df))
    gain_over_sse = np.concatenate(batches)

    df_full = model.df - q
    # The reduced SSE is the full SSE plus the gain, so this is the full model's 1 − R².
    unexplained = model.sse / model.sst / (1 + gain_over_sse)
    return Simulation(
        f=gain_over_sse * df_full / q,
        r2=1 - unexplained,
        adj_r2=1 - unexplained * (n - 1) / df_full,
        rows_dropped=model.rows_dropped,
    )


def _draw_gain_over_sse(generator: "Generator", repeats: int, q: int, df: int) -> Array:
    """For each repeat, the SSE that q noise columns remove, divided by the SSE that they leave.

    Each column has `df` coordinates. Let the vector a hold the columns' coordinates along the
    residual, and the matrix B their other df − 1 coordinates, across it. The ratio is then
    a'(B'B)⁻¹a, whatever the residual's length.
    """
    block_rows = _BLOCK_DRAWS // q
    noise = generator.standard_normal((repeats, q, min(block_rows, df)))
    along = noise[:, :, :1]  # Each repeat's a.
    across = noise[:, :, 1:]  # Each repeat's B', or its first block.
    cross_products = across @ across.mT  # B'B, in shape (repeats, q, q).

    # A repeat that needs further blocks is larger than a batch, so it is the only one here.
    for start in range(block_rows, df, block_rows):
        across = generator.standard_normal((q, min(block_rows, df - start)))
        cross_products += across @ across.T
    return np.ravel(along.mT @ np.linalg.solve(cross_products, along))
