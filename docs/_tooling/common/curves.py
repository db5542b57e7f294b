"""Curves to draw, read off adjr2's results."""

import adjr2


def f_density(f: float, n: int, k: int, q: int = 1) -> float:
    """The height of the F distribution at `f`: how fast the p-value is falling there."""
    step = f * 1e-4
    before, after = (adjr2.compare_f(n=n, k=k, q=q, f=f + by).p_value for by in (-step, step))
    return ((before or 0) - (after or 0)) / (2 * step)
