"""Does adding a predictor raise adjusted R²? Exactly when its partial F exceeds 1.

Everywhere, `n` counts rows, `k` the slopes of the reduced model (not the
intercept, which every model has) and `q` the slopes added.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from adjr2._numbers import format_number
from adjr2.criteria import chance_of_rise, f_density, thresholds
from adjr2.example import flats
from adjr2.results import Comparison, Fit, Verdict
from adjr2.rounded import compare_adjusted, compare_s, f_range
from adjr2.summary import adjusted_r2, compare, compare_f, compare_r2, compare_t

__all__ = ["Comparison", "Fit", "Simulation", "Verdict", "flats", "format_number"]
__all__ += ["adjusted_r2", "compare", "compare_f", "compare_r2", "compare_t"]
__all__ += ["compare_adjusted", "compare_s", "f_range"]
__all__ += ["add_each", "compare_data", "compare_steps", "drop_each", "fit", "press", "residuals"]
__all__ += ["backward", "best_of_each_size", "best_subset", "forward"]
__all__ += ["chance_of_rise", "f_density", "simulate_noise", "thresholds"]

# These load on first use, so that a browser can work a summary example without downloading numpy.
if TYPE_CHECKING:
    from adjr2.noise import Simulation, simulate_noise
    from adjr2.prediction import press, residuals
    from adjr2.regression import add_each, compare_data, compare_steps, drop_each, fit
    from adjr2.selection import backward, best_of_each_size, best_subset, forward
else:

    def __getattr__(name: str) -> object:
        for module in ("regression", "prediction", "selection", "noise") * (name in __all__):
            if found := vars(import_module(f"adjr2.{module}")).get(name):
                return globals().setdefault(name, found)
        raise AttributeError(f"module 'adjr2' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
