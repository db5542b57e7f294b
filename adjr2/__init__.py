"""Does adding a predictor raise adjusted R²? Exactly when its partial F exceeds 1.

Everywhere, `n` counts rows, `k` the slopes of the reduced model (not the
intercept, which every model has) and `q` the slopes added.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from adjr2.criteria import chance_of_rise, f_density, power, thresholds
from adjr2.errors import InputError
from adjr2.example import flats
from adjr2.formatting import format_number
from adjr2.results import Comparison, Fit, Verdict
from adjr2.rounded import compare_adjusted, compare_s, f_range
from adjr2.summary import adjusted_r2, compare, compare_f, compare_r2, compare_t

__all__ = [
    "Assessment",
    "Comparison",
    "CrossValidation",
    "Fit",
    "Influence",
    "InputError",
    "PopulationR2",
    "Simulation",
    "Verdict",
    "add_each",
    "adjusted_r2",
    "assess",
    "backward",
    "best_of_each_size",
    "best_subset",
    "chance_of_rise",
    "compare",
    "compare_adjusted",
    "compare_data",
    "compare_f",
    "compare_r2",
    "compare_s",
    "compare_steps",
    "compare_t",
    "cross_validate",
    "drop_each",
    "f_density",
    "f_range",
    "f_without_each_row",
    "fit",
    "flats",
    "format_number",
    "forward",
    "influence",
    "penguins",
    "population_r2",
    "power",
    "press",
    "product",
    "residuals",
    "simulate_noise",
    "thresholds",
]

# Public too, but not in __all__, where such common names would hide the variables of a program.
_PUBLIC_MODULES = ["formulas", "labels"]
# Those and these load on first use, so that a browser can work a summary example without numpy.
_MODULE_OF = {
    "Assessment": "assessment",
    "assess": "assessment",
    "Simulation": "noise",
    "simulate_noise": "noise",
    "penguins": "palmer",
    "PopulationR2": "population",
    "population_r2": "population",
    "Influence": "diagnostics",
    "f_without_each_row": "diagnostics",
    "influence": "diagnostics",
    "residuals": "diagnostics",
    "CrossValidation": "prediction",
    "cross_validate": "prediction",
    "press": "prediction",
    "add_each": "regression",
    "compare_data": "regression",
    "compare_steps": "regression",
    "drop_each": "regression",
    "fit": "regression",
    "backward": "selection",
    "best_of_each_size": "selection",
    "best_subset": "selection",
    "forward": "selection",
    "product": "terms",
}

if TYPE_CHECKING:
    from adjr2 import formulas as formulas
    from adjr2 import labels as labels
    from adjr2.assessment import Assessment, assess
    from adjr2.diagnostics import Influence, f_without_each_row, influence, residuals
    from adjr2.noise import Simulation, simulate_noise
    from adjr2.palmer import penguins
    from adjr2.population import PopulationR2, population_r2
    from adjr2.prediction import CrossValidation, cross_validate, press
    from adjr2.regression import add_each, compare_data, compare_steps, drop_each, fit
    from adjr2.selection import backward, best_of_each_size, best_subset, forward
    from adjr2.terms import product
else:

    def __getattr__(name: str) -> object:
        if name in _PUBLIC_MODULES:
            return import_module(f"adjr2.{name}")
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'adjr2' has no attribute {name!r}")
        value = getattr(import_module(f"adjr2.{_MODULE_OF[name]}"), name)
        globals()[name] = value  # So that the next use finds it at once.
        return value

    def __dir__() -> list[str]:
        return [*__all__, *_PUBLIC_MODULES]
