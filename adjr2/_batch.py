"""Many partly decided models, and the two decisions about their next column: out, or in.

Method. In each model some columns have been put in, some left out, and u are undecided. Take the
residuals of the undecided columns and of the response, after regression on the columns that are in.
Rotate those, as QR does, but so that the undecided columns make a *lower* triangle. For u = 3, with
undecided columns a, b and c:

    | a₀  0   0   y₀ |    The next column to be decided is a.
    | a₁  b₁  0   y₁ |    No other undecided column has an entry in the first row.
    | a₂  b₂  c₂  y₂ |

The rest of the response lies outside these rows, where no undecided column can explain it. Its sum
of squares is `least_sse`.

- To leave a out, drop it and the first row. Nothing can then explain y₀, so y₀² joins `least_sse`.
- To put a in, rotate each row into the next until a lies wholly in one row. Its slope fits that
  row exactly, so drop a and that row.

Either way a lower triangle remains, smaller by one.

Every column starts scaled to a centred length of 1, so a sum of squares here is a share of SST.
"""

from typing import NamedTuple

import numpy as np

from adjr2._columns import Array
from adjr2._design import Design
from adjr2._qr import lower_ones, triangulate
from adjr2._rounding import LEAST_DIVISOR
from adjr2._table import Names

# Added to a zero that will be divided, or divided by. Even its square does not underflow.
TINY = 1e-140
# Added to every tolerance, so that a column of zeros is still redundant once TINY is added to it.
_LEAST_TOLERANCE = 1e-100


class Batch(NamedTuple):
    """A number m of models that have the same u columns undecided.

    The models lie along the last axis of every array, where numpy's loops are fastest.

    Attributes:
        triangles: Shape (u, u + 1, m). The undecided columns and, last, the response.
        tolerances: Shape (u + 1, m). The length up to which each of those is only rounding error.
        least_sse: Shape (m,). No choice among the undecided columns gives a lower SSE. Unless some
            of them are redundant, it is the SSE with all of them put in.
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
        sum_of_squares = np.einsum("rm,rm->m", response, response)  # Over rows r, for each model m.
        sse: Array = self.least_sse + sum_of_squares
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
        """The same models, in batches of no more than `most` models."""
        if self.model_count <= most:
            return [self]
        spans = [slice(start, start + most) for start in range(0, self.model_count, most)]
        return [Batch._make(array[..., span] for array in self) for span in spans]


def first_batch(design: Design, keep: Names, undecided: Names) -> Batch:
    """A batch of one model, which has `keep` put in and these candidates to decide, in order."""
    # A constant column becomes zeros. Scaling it up would make its rounding error look like data.
    scale = np.where(design.constant, 0, 1 / np.maximum(design.spread, LEAST_DIVISOR))
    columns = design.columns(keep + undecided)

    # Factorise the columns in reverse order, with the response still last. Reversing both the rows
    # and the columns of that upper triangle restores their order, and makes it a lower triangle.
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
    """The models with their next column put in, or left out of any in which it is redundant.

    The Givens rotations need no loop. Let c be the column, and x any other or the response. Over
    rows 0 to i, let L[i] be the length of c, and P[i] the inner product of c and x. Once the rows
    before i have been rotated into one, that row holds L[i − 1] for c and P[i − 1] / L[i − 1] for
    x. Rotating it into row i leaves behind a row that holds 0 for c, and for x

        x[i] L[i − 1] / L[i]  −  P[i − 1] c[i] / (L[i] L[i − 1]).

    Those rows, for i from 1 to u − 1, are the new triangle.
    """
    column = batch.triangles[:, 0] + TINY  # c, of shape (u, m). TINY keeps every L above zero.
    others = batch.triangles[:, 1:]  # Every x, in shape (u, u, m).
    tolerance = batch.tolerances[0]
    least_sse = batch.least_sse
    df = batch.df - 1

    running_sum = lower_ones(len(column))  # Multiplying by this is quicker than `cumsum`.
    lengths = np.sqrt(running_sum @ column**2)  # L, of shape (u, m).

    # Where the column is redundant, it is left out instead. With c set to (1, 0, 0, …), the formula
    # drops the first row and changes no other, just as `leave_out` does.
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

    # Flattening the last two axes lets one matrix product find P for every x of every model.
    terms = (others * column[:, None]).reshape(len(column), -1)
    products = (running_sum @ terms).reshape(others.shape)
    rotated = others[1:] * (lengths[:-1] / lengths[1:])[:, None]
    rotated -= products[:-1] * (column[1:] / lengths[1:] / lengths[:-1])[:, None]

    # Each x has become its residual x − bc, where the slope b is P / L² over all the rows. So it
    # carries |b| times the tolerance of c, as well as its own.
    inherited = abs(products[-1]) * (tolerance / lengths[-1] ** 2)
    return Batch(rotated, batch.tolerances[1:] + inherited, least_sse, df, batch.subsets)
