"""Either model of a comparison, so that what holds for both is written once."""

from dataclasses import dataclass

from adjr2 import Comparison


@dataclass(frozen=True)
class Model:
    """A figure is None if it does not follow from what the comparison was given."""

    name: str  # "reduced" or "full".
    slopes: int
    df: int
    sse: float | None
    r2: float | None
    adj_r2: float | None


def reduced_model(c: Comparison) -> Model:
    return Model("reduced", c.k, c.df_reduced, c.sse_reduced, c.r2_reduced, c.adj_r2_reduced)


def full_model(c: Comparison) -> Model:
    return Model("full", c.k + c.q, c.df_full, c.sse_full, c.r2_full, c.adj_r2_full)
