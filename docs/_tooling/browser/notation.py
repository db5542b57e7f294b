"""Each quantity, listed once: what it is called, how books write it and how it is shown."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from adjr2 import format_number
from adjr2._numbers import to_figures
from adjr2._printing import show_f

NUMBER = r"(?:\d{1,3}(?:[,\u202f]\d{3})+(?!\d)|\d+|(?=\.\d))(?:\.\d+)?(?:e[-+]?\d+)?"


@dataclass(frozen=True)
class Quantity:
    """A spelling that several quantities list is ambiguous, and may mean any of them."""

    label: str
    symbols: str = ""  # In TeX, without braces. The first is this site's.
    words: str = "(?!)"  # A pattern for its name in a sentence.
    nouns: str = "(?!)"  # A pattern for what it counts, as in "24 rows".
    share: bool = False  # It may be written as a percentage.

    @property
    def whole(self) -> bool:
        return self.nouns != "(?!)"


_R2 = r"(R²|R2|R[- ]squared?)"
_DF, _SS, _MS = r"degrees? of freedom|d\.?f", "sums? of squares|SS", "mean squares?|MS"
_SLOPES = r"(predictor|slope|covariate|regressor|feature|(explanatory|independent) variable)s?"
_LEFT, _F = "(residual |error )", "(?-i:F)([- ](statistic|ratio|value))?"
_SSE = f"sums? of squared (residual|error)s|{_LEFT}?({_SS})"
_MSE = f"mean squared? error|{_LEFT}?({_MS})"
_S = "residual standard (error|deviation)s?|standard error of the (regression|estimate)"
_ADJUSTED = rf"adj(usted\)?|\.)?[- ]?({_R2}|version|measure|estimate|one)|{_R2}[- (]+adj(usted)?\)?"

QUANTITIES = {
    "n": Quantity("n", "n N T", "sample size|n", "rows|observations|data points"),
    "df": Quantity("df", r"df \nu", f"{_LEFT}?({_DF})", f"{_LEFT}?({_DF})"),
    "k": Quantity("k", "k K p d df", f"predictors|regressors|{_DF}|k", f"{_SLOPES}|{_DF}"),
    "q": Quantity("q", "q J df", f"{_DF}|q", f"{_SLOPES}|{_DF}"),
    "df_total": Quantity("n − 1", "df_t df_total", f"(total )?({_DF})", f"(total )?({_DF})"),
    "parameters": Quantity("the count of coefficients", "K p", "parameters", "parameters"),
    "levels": Quantity("the count of levels", nouns="levels"),
    "sse_break_even": Quantity("the break-even SSE", words=f"break-even (SSE|RSS|{_SSE})"),
    "mse": Quantity("MSE", r"MSE MS_e MS_res MS_error s^2 \hat\sigma^2", f"{_MSE}|MSE"),
    "sse": Quantity("SSE", "SSE RSS SSR ESS SS_e SS_res SS_error", f"{_SSE}|SSE|RSS|SSR|ESS"),
    "ssr": Quantity("SST − SSE", "SSR ESS SS_reg", f"(regression )?({_SS})|SSR|ESS"),
    "sst": Quantity("SST", "SST TSS SSTO T SS_t SS_tot SS_total", f"(total )?({_SS})|SSTO?|TSS"),
    "sse_change": Quantity("the drop in SSE", "SSR", f"(extra )?({_SS})"),
    "gain_per_slope": Quantity("the drop in SSE for each slope", "MSR", _MS),
    "msr": Quantity("the regression mean square", "MSR MS_reg", f"(regression )?({_MS})"),
    "mst": Quantity("the variance of the response", "MST MS_total s^2_y", f"(total )?({_MS})"),
    "s": Quantity("s", r"s RSE \hat\sigma", f"{_S}|RSE"),
    "s_y": Quantity("the standard deviation of the response", "s_y"),
    "adj_r2": Quantity("adjusted R²", r"\barR^2 R^2_adj R^2_a R^2_adjusted", _ADJUSTED, share=True),
    "partial_r2": Quantity("partial r²", "r^2 R^2_partial", f"partial {_R2}", share=True),
    "r2": Quantity("R²", "R^2 r^2", f"{_R2}|coefficient of determination", share=True),
    "r2_change": Quantity("the change in R²", words=f"Δ ?{_R2}|{_R2} change", share=True),
    "f": Quantity("F", r"F \DeltaF F_partial F_change F_obs F_*", f"(partial )?{_F}"),
    "f_overall": Quantity("the overall F", "F", f"(overall )?{_F}"),
    "t": Quantity("t", "t", "t([- ](statistic|ratio|value)s?)?"),
    "coefficient": Quantity("the coefficient", "b"),
    "se": Quantity("its standard error", "se"),
    "leftover_ss": Quantity("the leftover’s sum of squares", r"\Sigmaz^2"),
    "likelihood": Quantity("the likelihood", "L"),
    "p_value": Quantity("p-value", "p P", "p([- ]values?)?", share=True),
    "level": Quantity("the level of the test", r"\alpha", share=True),
    "chance": Quantity("the chance of a rise", share=True),
    # The F that each criterion demands, by its name in adjr2.thresholds.
    "adjusted_r2": Quantity("Adjusted R²"),
    "aic": Quantity("AIC", "F_aic"),
    "cp": Quantity("Cp", "F_cp"),
    "aicc": Quantity("AICc", "F_aicc"),
    "bic": Quantity("BIC", "F_bic"),
    "f_test": Quantity("5% test", "F_test F_crit F_*"),
}
CRITERIA = {name: QUANTITIES[name].label for name in list(QUANTITIES)[-6:]}
MODELS = {
    "reduced": "r|0|red|reduced|restricted|small|smaller|simpler",
    "full": "f|u|ur|full|unrestricted|large|larger|big|bigger",
}
# Which is which depends on the book, and on whether a predictor is being added or dropped.
_EITHER_MODEL = "[1-3]|i{1,3}|old|new|original|expanded|base|baseline|before|after"
# Variances, sums of squares and the like, in TeX.
ONLY_SQUARED = r"\\sigma|\\Sigma *(\w|\([^()]*\))|\bR"
HEADLINES = {"rises": "rises ▲", "unchanged": "is unchanged", "falls": "falls ▼"}


@cache
def words_pattern() -> re.Pattern[str]:
    either = "|".join(quantity.words for quantity in QUANTITIES.values())
    return re.compile(rf"(?<![\w'’])(?:{either})(?![\w-])", re.IGNORECASE)


@cache
def called(words: str, field: str = "words") -> tuple[str, ...]:
    """The quantities that these words may mean."""
    return tuple(n for n, q in QUANTITIES.items() if re.fullmatch(getattr(q, field), words, re.I))


def keys_for(names: tuple[str, ...], model: str = "") -> tuple[str, ...]:
    """The names that values of these quantities have, in one model or in either."""
    ends = [f"_{model}"] if model else [f"_{model}" for model in MODELS]
    return tuple(name + end for name in names for end in (*ends, ""))


def meaning(base: str, marks: str) -> tuple[tuple[str, ...], bool, tuple[int, ...]]:
    """What a symbol may mean, whether it is then squared, and any degrees of freedom on it."""
    base, squared, model, label = base.replace(" ", ""), "^2" in marks, "", []
    if squared and _spelled(base.removeprefix(r"\Delta") + "^2"):
        base, squared = f"{base}^2", False
    tags = re.findall(r"[a-z]+|[\d.]+|\*", marks.replace("^2", "").lower())
    dfs = tuple(int(tag) for tag in tags if tag.isdigit() and base[-1] == "F")
    stem = base if _spelled(base) else base.removeprefix(r"\Delta")
    names = _spelled(stem) + ("f_test",) * (len(dfs) == 2)
    for tag in tags:
        if _spelled(f"{stem}_{tag}") or stem[-1] in "FtpnNd":
            names = _spelled(f"{stem}_{tag}") or names * (len(dfs) == 2 and tag.isdigit())
        elif model := next((name for name in MODELS if re.fullmatch(MODELS[name], tag)), ""):
            names = ("df",) if "df" in names else names
        else:  # A label names no value, but it keeps SSE_1 and SSE_2 apart.
            names, label = names * bool(re.fullmatch(_EITHER_MODEL, tag)), [f"#{tag}"]
    keys = keys_for(names, model or "full" * (base == r"\nu" and not tags))
    changes = tuple(f"{name}_change" for name in names if not squared)
    return changes if stem != base else keys and (*keys, *label), squared, dfs


def _spelled(symbol: str) -> tuple[str, ...]:
    return tuple(name for name, listed in QUANTITIES.items() if symbol in listed.symbols.split())


def describe(name: str) -> str:
    """From a name such as sse_full to "the full model’s SSE"."""
    base, _, model = name.rpartition("_")
    if name in QUANTITIES or base not in QUANTITIES:
        return QUANTITIES[name].label if name in QUANTITIES else name
    owner = "the change in" if model == "change" else f"the {model} model’s"
    return f"{owner} {QUANTITIES[base].label.removeprefix('the ')}"


@cache
def read_number(text: str) -> Decimal:
    """A Decimal, since it remembers how many digits were written."""
    number = Decimal(re.sub(r"[^-\d.e]", "", re.sub("[−–]", "-", text)))
    return number.scaleb(-2) if text.endswith("%") else number


def show(value: float | None, places: int = 4, *, trim: bool = False, f: bool = False) -> str:
    """A number for a reader. `trim` drops final zeros; an `f` never just looks like a tie."""
    if value is None:
        return "undefined"
    text = format_number(value, places) if abs(value) < 1e12 else f"{to_figures(value, 5):.4e}"
    if f and float(text) == 1 != value:
        text = show_f(value)
    return (re.sub(r"\.0*$|(\.\d*?)0+$", r"\1", text) if trim else text).replace("-", "−")


def show_figures(value: float, figures: int) -> str:
    """To so many significant figures, for a number in the reader's own units."""
    return f"{to_figures(value, figures):.{figures}g}".replace("-", "−")


def show_statistic(f: float | None) -> str:
    """An F that has to fit in a narrow column."""
    return show(f, 4 if (f or 0) < 1000 else 1, f=True)


def show_p(p: float | None) -> str:
    return "below 0.0001" if p is not None and p < 1e-4 else show(p)


def choice(f: float, bar: float) -> str:
    """What a criterion does with the added predictors."""
    return "keeps" if f > bar else "drops" if f < bar else "ties"
