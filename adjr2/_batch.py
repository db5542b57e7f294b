"""Many partly decided models, and the two decisions about their next column: out, or in.

Method. In each model some columns have been put in, some left out, and u are undecided. The model
is held as a *lower* triangle of the undecided columns, with the response beside it, after the
columns that are in have been projected out of them all. For u = 3:

    | a  0  0  y |    The next column to be decided is the first.
    | a  b  0  y |    Only that column reaches the first row.
    | a  b  c  y |

To leave the first column out, drop it and the first row. Nothing can explain the response's entry
in that row any more, so its square joins the least SSE that the model can reach. To put the column
in, rotate each row into the next until the column lies in a single row, and drop that row. Either
way a lower triangle remains, smaller by one.

Every column is scaled to a spread of 1, so that a sum of squares here is a share of SST.
"""

from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import LEAST_DIVISOR, Design
from adjr2._qr import lower_ones, triangulate
from adjr2._table import Names

TINY = 1e-140  # Stands in for zero where zero would not do. Its square is still a float.
_LEAST_TOLERANCE = 1e-100  # Even with no tolerance of its own, a column of TINY is redundant.


class Batch(NamedTuple):
    """A number m of models that have the same u columns undecided.

    The models lie along the last axis of every array, where numpy's loops are fastest.

    Attributes:
        triangles: Shape (u, u + 1, m). The undecided columns and, last, the response.
        tolerances: Shape (u + 1, m). How much of each of those may be dismissed as rounding.
        least_sse: Shape (m,). The SSE if every undecided column were put in.
        df: Shape (m,). The residual degrees of freedom with the columns put in so far.
        subsets: Shape (m,). The candidates put in so far, as integers with one bit for each.
    """

    triangles: Array
    tolerances: Array
    least_sse: Array
    df: Array
    subsets: Array

    @property
    def model_count(self) -> int:
        return len(self.df)

    def sse(self) -> Array:
        """The SSE of each model as it stands, with every undecided column left out."""
        response = self.triangles[:, -1]
        sse: Array = self.least_sse + np.einsum("rm,rm->m", response, response)
        return sse

    def undecided_slopes(self) -> Array:
        """Shape (u, m). The slopes of the undecided columns if all were put in.

        They come by forward substitution, so no column may be redundant.
        """
        slopes = self.triangles[:, -1].copy()
        for row in range(len(slopes)):
            slopes[row] /= self.triangles[row, row]
            slopes[row + 1 :] -= self.triangles[row + 1 :, row] * slopes[row]
        return slopes

    def only(self, wanted: Array) -> "Batch":
        """The models that a mask picks."""
        picked = wanted.nonzero()[0]
        return Batch(
            triangles=self.triangles.take(picked, axis=2),
            tolerances=self.tolerances.take(picked, axis=1),
            least_sse=self.least_sse[picked],
            df=self.df[picked],
            subsets=self.subsets[picked],
        )

    def followed_by(self, other: "Batch") -> "Batch":
        """These models and then the other batch's."""
        return Batch(
            triangles=np.concatenate([self.triangles, other.triangles], axis=2),
            tolerances=np.concatenate([self.tolerances, other.tolerances], axis=1),
            least_sse=np.concatenate([self.least_sse, other.least_sse]),
            df=np.concatenate([self.df, other.df]),
            subsets=np.concatenate([self.subsets, other.subsets]),
        )

    def split(self, most: int) -> list["Batch"]:
        """The same models, in batches of at most so many."""
        if self.model_count <= most:
            return [self]
        spans = [slice(start, start + most) for start in range(0, self.model_count, most)]
        return [Batch._make(array[..., span] for array in self) for span in spans]


def first_batch(design: Design, keep: Names, undecided: Names) -> Batch:
    """The one model of `keep` alone, with these candidates to be decided in this order."""
    scale = np.where(design.constant, 0, 1 / np.maximum(design.spread, LEAST_DIVISOR))
    columns = design.columns(keep + undecided)

    # Factorising the columns in reverse, and turning the result round, gives a lower triangle.
    upper = triangulate((design.triangle * scale)[:, [*reversed(columns), -1]])
    lower = np.flip(upper[:-1, :-1])
    response = np.flip(upper[:-1, -1])
    triangle = np.column_stack([lower, response])
    tolerance = (design.tolerance * scale)[[*columns, -1]]

    batch = Batch(
        triangles=triangle[:, :, None],
        tolerances=tolerance[:, None],
        least_sse=np.array([upper[-1, -1] ** 2]),
        df=np.array([design.n - 1.0]),
        subsets=np.array([0]),
    )
    for _ in design.columns(keep):
        batch = _put_in_column(batch)
    return batch


def leave_out(batch: Batch, width: int) -> Batch:
    """The models without their next candidate, which has `width` columns."""
    unexplained = (batch.triangles[:width, -1] ** 2).sum(axis=0)
    return Batch(
        triangles=batch.triangles[width:, width:],
        tolerances=batch.tolerances[width:],
        least_sse=batch.least_sse + unexplained,
        df=batch.df,
        subsets=batch.subsets,
    )


def put_in(batch: Batch, width: int, bit: int) -> Batch:
    """The models with their next candidate, which has `width` columns and this bit in a subset."""
    for _ in range(width):
        batch = _put_in_column(batch)
    return Batch(batch.triangles, batch.tolerances, batch.least_sse, batch.df, batch.subsets + bit)


def _put_in_column(batch: Batch) -> Batch:
    """Projects the first column out of the others.

    The product of the Givens rotations has a closed form. Let c be the column and x any other.
    Over rows 0 to i, let L[i] be the length of c, and P[i] the sum of the products c·x. Then each
    row of x after the first becomes

        x[i] L[i − 1] / L[i]  −  P[i − 1] c[i] / (L[i] L[i − 1]).
    """
    column = batch.triangles[:, 0] + TINY  # So that no length is zero.
    others = batch.triangles[:, 1:]
    tolerance = batch.tolerances[0]
    least_sse = batch.least_sse
    df = batch.df - 1

    running_sum = lower_ones(len(column))  # Multiplying by this is quicker than `cumsum`.
    lengths = np.sqrt(running_sum @ column**2)

    # Where the column is redundant, it is left out instead. The formula does just that to the
    # triangle if c is (1, 0, 0, …).
    redundant = (lengths[-1] <= tolerance + _LEAST_TOLERANCE).nonzero()[0]
    if len(redundant):
        column[:, redundant] = 0
        column[0, redundant] = 1
        lengths[:, redundant] = 1
        df[redundant] += 1
        least_sse = least_sse.copy()
        least_sse[redundant] += others[0, -1, redundant] ** 2
        tolerance = tolerance.copy()
        tolerance[redundant] = 0

    by_row = (others * column[:, None]).reshape(len(column), -1)
    products = (running_sum @ by_row).reshape(others.shape)
    rotated = others[1:] * (lengths[:-1] / lengths[1:])[:, None]
    rotated -= products[:-1] * (column[1:] / lengths[1:] / lengths[:-1])[:, None]

    # As in `_rank`, each other column takes on this one's tolerance, times its slope on this one.
    inherited = abs(products[-1]) * (tolerance / lengths[-1] ** 2)
    return Batch(rotated, batch.tolerances[1:] + inherited, least_sse, df, batch.subsets)
