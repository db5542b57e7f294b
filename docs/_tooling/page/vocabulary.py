"""How books and authors write each quantity, so that a page's symbols and words can be read."""

import re
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Quantity:
    """A spelling that several quantities list is ambiguous, and may mean any of them."""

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
    "n": Quantity("n N T", "sample size|n", "rows|observations|data points"),
    "df": Quantity(r"df \nu", f"{_LEFT}?({_DF})", f"{_LEFT}?({_DF})"),
    "k": Quantity("k K p d df", f"predictors|regressors|{_DF}|k", f"{_SLOPES}|{_DF}"),
    "q": Quantity("q J df", f"{_DF}|q", f"{_SLOPES}|{_DF}"),
    "df_total": Quantity("df_t df_total", f"(total )?({_DF})", f"(total )?({_DF})"),
    "parameters": Quantity("K p", "parameters", "parameters"),
    "levels": Quantity(nouns="levels"),
    "sse_break_even": Quantity(words=f"break-even (SSE|RSS|{_SSE})"),
    "mse": Quantity(r"MSE MS_e MS_res MS_error s^2 \hat\sigma^2", f"{_MSE}|MSE"),
    "sse": Quantity("SSE RSS SSR ESS SS_e SS_res SS_error", f"{_SSE}|SSE|RSS|SSR|ESS"),
    "ssr": Quantity("SSR ESS SS_reg", f"(regression )?({_SS})|SSR|ESS"),
    "sst": Quantity("SST TSS SSTO T SS_t SS_tot SS_total", f"(total )?({_SS})|SSTO?|TSS"),
    "sse_change": Quantity("SSR", f"(extra )?({_SS})"),
    "gain_per_slope": Quantity("MSR", _MS),
    "msr": Quantity("MSR MS_reg", f"(regression )?({_MS})"),
    "mst": Quantity("MST MS_total s^2_y", f"(total )?({_MS})"),
    "s": Quantity(r"s RSE \hat\sigma", f"{_S}|RSE"),
    "s_y": Quantity("s_y"),
    "adj_r2": Quantity(r"\barR^2 R^2_adj R^2_a R^2_adjusted", _ADJUSTED, share=True),
    "partial_r2": Quantity("r^2 R^2_partial", f"partial {_R2}", share=True),
    "r2": Quantity("R^2 r^2", f"{_R2}|coefficient of determination", share=True),
    "r2_change": Quantity(words=f"Δ ?{_R2}|{_R2} change", share=True),
    "f": Quantity(r"F \DeltaF F_partial F_change F_obs F_*", f"(partial )?{_F}"),
    "f_overall": Quantity("F", f"(overall )?{_F}"),
    "t": Quantity("t", "t([- ](statistic|ratio|value)s?)?"),
    "coefficient": Quantity("b"),
    "se": Quantity("se"),
    "leftover_ss": Quantity(r"\Sigmaz^2"),
    "likelihood": Quantity("L"),
    "p_value": Quantity("p P", "p([- ]values?)?", share=True),
    "level": Quantity(r"\alpha", share=True),
    "chance": Quantity(share=True),
    # The F that each criterion demands, by its name in adjr2.thresholds.
    "adjusted_r2": Quantity(),
    "aic": Quantity("F_aic"),
    "cp": Quantity("F_cp"),
    "aicc": Quantity("F_aicc"),
    "bic": Quantity("F_bic"),
    "f_test": Quantity("F_test F_crit F_*"),
}
MODELS = {
    "reduced": "r|0|red|reduced|restricted|small|smaller|simpler",
    "full": "f|u|ur|full|unrestricted|large|larger|big|bigger",
}
# Which is which depends on the book, and on whether a predictor is being added or dropped.
_EITHER_MODEL = "[1-3]|i{1,3}|old|new|original|expanded|base|baseline|before|after"
# Variances, sums of squares and the like, in TeX.
ONLY_SQUARED = r"\\sigma|\\Sigma *(\w|\([^()]*\))|\bR"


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
