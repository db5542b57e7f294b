"""Does adding a predictor raise adjusted R²? Exactly when its partial F exceeds 1.

Everywhere, `n` counts rows, `k` the slopes of the reduced model (not the
intercept, which every model has) and `q` the slopes added.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from adjr2._numbers import format_number
from adjr2.criteria import chance_of_rise, thresholds
from adjr2.results import Comparison, Fit, Verdict
from adjr2.summary import adjusted_r2, compare, compare_r2, compare_t, f_range

__all__ = [
    "Comparison",
    "Fit",
    "Simulation",
    "Verdict",
    "adjusted_r2",
    "backward",
    "best_subset",
    "chance_of_rise",
    "compare",
    "compare_data",
    "compare_r2",
    "compare_t",
    "f_range",
    "fit",
    "format_number",
    "forward",
    "simulate_noise",
    "thresholds",
]

# These load on first use, so that a browser can work a summary example
# without downloading numpy.
_NEED_NUMPY = {
    "Simulation": "noise",
    "backward": "selection",
    "best_subset": "selection",
    "compare_data": "regression",
    "fit": "regression",
    "forward": "selection",
    "simulate_noise": "noise",
}

if TYPE_CHECKING:
    from adjr2.noise import Simulation, simulate_noise
    from adjr2.regression import compare_data, fit
    from adjr2.selection import backward, best_subset, forward
else:

    def __getattr__(name: str) -> object:
        if name not in _NEED_NUMPY:
            raise AttributeError(f"module 'adjr2' has no attribute {name!r}")
        return getattr(import_module(f"adjr2.{_NEED_NUMPY[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
