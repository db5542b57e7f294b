"""How books and authors write each quantity, so that a page's symbols and words can be read.

Books disagree, so one spelling may be listed under several quantities: SSR is the residual sum of
squares in some, and the regression sum of squares in others. Each look-up returns all that fit.
To teach the check a new symbol or phrase, add it to `QUANTITIES`.
"""

import re
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True)
class Quantity:
    """The spellings of a quantity. With none, only a note or a printed label can name it."""

    symbols: tuple[str, ...] = ()  # In TeX, without braces or spaces. The first is this site's.
    words: tuple[str, ...] = ()  # Patterns for its name in a sentence.
    nouns: tuple[str, ...] = ()  # Patterns for what it counts, as in "24 rows".
    is_share: bool = False  # Whether it may be written as a percentage.

    @property
    def is_count(self) -> bool:
        return bool(self.nouns)


_R2 = r"(R²|R2|R[- ]squared?)"  # "R-squared"
_DF = r"(degrees? of freedom|d\.?f)"  # "d.f"
_RESIDUAL_DF = rf"(residual |error )?{_DF}"  # "error degrees of freedom"
_TOTAL_DF = rf"(total )?{_DF}"  # "total df"
_SUM_OF_SQUARES = r"(sums? of squares|SS)"
_MEAN_SQUARE = r"(mean squares?|MS)"
_F = r"(?-i:F)([- ](statistic|ratio|value))?"  # "F-ratio", but not a small f

_SLOPES = (
    "predictors?",
    "slopes?",
    "covariates?",
    "regressors?",
    "features?",
    "(explanatory|independent) variables?",
)
_SSE = (
    "sums? of squared (residual|error)s",
    f"(residual |error )?{_SUM_OF_SQUARES}",
    "SSE",
    "RSS",
)
_ADJUSTED_R2 = (
    rf"adj(usted\)?|\.)?[- ]?({_R2}|version|measure|estimate|one)",  # "adj. R²", "adjusted one"
    rf"{_R2}[- (]+adj(usted)?\)?",  # "R² (adjusted)"
)

# The key is the quantity's name in a result of adjr2, or among the values derived from one.
# Where words may mean several quantities, a printed label stands for the first.
QUANTITIES = {
    # Counts. Other books write p or K for the slopes, with or without the intercept.
    "n": Quantity(
        symbols=("n", "N", "T"),
        words=("sample size", "n"),
        nouns=("rows", "observations", "data points"),
    ),
    "df": Quantity(symbols=("df", r"\nu"), words=(_RESIDUAL_DF,), nouns=(_RESIDUAL_DF,)),
    "k": Quantity(
        symbols=("k", "K", "p", "d", "df"),
        words=("predictors", "regressors", _DF, "k"),
        nouns=(*_SLOPES, _DF),
    ),
    "q": Quantity(symbols=("q", "J", "df"), words=(_DF, "q"), nouns=(*_SLOPES, _DF)),
    "df_total": Quantity(symbols=("df_t", "df_total"), words=(_TOTAL_DF,), nouns=(_TOTAL_DF,)),
    "parameters": Quantity(symbols=("K", "p"), words=("parameters",), nouns=("parameters",)),
    "levels": Quantity(nouns=("levels",)),
    # Sums of squares and mean squares.
    "sse_break_even": Quantity(words=tuple(f"break-even {name}" for name in _SSE)),
    "mse": Quantity(
        symbols=("MSE", "MS_e", "MS_res", "MS_error", "s^2", r"\hat\sigma^2"),
        words=("mean squared? error", f"(residual |error )?{_MEAN_SQUARE}", "MSE"),
    ),
    "sse": Quantity(
        symbols=("SSE", "RSS", "SSR", "ESS", "SS_e", "SS_res", "SS_error"),
        words=(*_SSE, "SSR", "ESS"),
    ),
    "ssr": Quantity(
        symbols=("SSR", "ESS", "SS_reg"),
        words=(f"(regression )?{_SUM_OF_SQUARES}", "SSR", "ESS"),
    ),
    "sst": Quantity(
        symbols=("SST", "TSS", "SSTO", "T", "SS_t", "SS_tot", "SS_total"),
        words=(f"(total )?{_SUM_OF_SQUARES}", "SSTO?", "TSS"),
    ),
    "sse_change": Quantity(symbols=("SSR",), words=(f"(extra )?{_SUM_OF_SQUARES}",)),
    # The drop in SSE divided by q, which is the numerator of the partial F.
    "gain_per_slope": Quantity(symbols=("MSR",), words=(_MEAN_SQUARE,)),
    "msr": Quantity(symbols=("MSR", "MS_reg"), words=(f"(regression )?{_MEAN_SQUARE}",)),
    "mst": Quantity(symbols=("MST", "MS_total", "s^2_y"), words=(f"(total )?{_MEAN_SQUARE}",)),
    # The standard deviations of the residuals and of the response.
    "s": Quantity(
        symbols=("s", "RSE", r"\hat\sigma"),
        words=(
            "residual standard (error|deviation)s?",
            "standard error of the (regression|estimate)",
            "RSE",
        ),
    ),
    "s_y": Quantity(symbols=("s_y",)),
    # Shares of the variation.
    "adj_r2": Quantity(
        symbols=(r"\barR^2", "R^2_adj", "R^2_a", "R^2_adjusted"),
        words=_ADJUSTED_R2,
        is_share=True,
    ),
    "partial_r2": Quantity(
        symbols=("r^2", "R^2_partial"), words=(f"partial {_R2}",), is_share=True
    ),
    "r2": Quantity(
        symbols=("R^2", "r^2"), words=(_R2, "coefficient of determination"), is_share=True
    ),
    "r2_change": Quantity(words=(f"Δ ?{_R2}", f"{_R2} change"), is_share=True),
    # Tests, and what goes into them.
    "f": Quantity(
        symbols=("F", r"\DeltaF", "F_partial", "F_change", "F_obs", "F_*"),
        words=(f"(partial )?{_F}",),
    ),
    "f_overall": Quantity(symbols=("F",), words=(f"(overall )?{_F}",)),
    "t": Quantity(symbols=("t",), words=("t([- ](statistic|ratio|value)s?)?",)),
    "coefficient": Quantity(symbols=("b",)),
    "se": Quantity(symbols=("se",)),
    # The sum of squares of the new predictor's residuals on the other predictors.
    "leftover_ss": Quantity(symbols=(r"\Sigmaz^2",)),
    # The sum of their products with the response's residuals.
    "cross_product": Quantity(symbols=(r"\Sigmaez",)),
    # The R² of the new predictor on the others, and its variance inflation factor.
    "r2_z": Quantity(symbols=("R^2_z",), is_share=True),
    "vif": Quantity(symbols=("VIF",)),
    "likelihood": Quantity(symbols=("L",)),
    "p_value": Quantity(symbols=("p", "P"), words=("p([- ]values?)?",), is_share=True),
    "level": Quantity(symbols=(r"\alpha",), is_share=True),
    "chance": Quantity(is_share=True),  # That adjusted R² rises for a predictor that is pure noise.
    # The F that each criterion demands, by its name in adjr2.thresholds.
    "adjusted_r2": Quantity(),  # This threshold is 1. Adjusted R² itself is adj_r2.
    "aic": Quantity(symbols=("F_aic",)),
    "cp": Quantity(symbols=("F_cp",)),
    "aicc": Quantity(symbols=("F_aicc",)),
    "bic": Quantity(symbols=("F_bic",)),
    "f_test": Quantity(symbols=("F_test", "F_crit", "F_*")),
}

# Patterns for any quantity's name, and for anything that is counted.
_ANY_WORDS = "|".join(words for quantity in QUANTITIES.values() for words in quantity.words)
ANY_NOUN = "|".join(noun for quantity in QUANTITIES.values() for noun in quantity.nouns)

# A name that stands as whole words: the "t" of "t is 2", but not of "isn't" or "t-shirt".
QUANTITY_NAME = re.compile(rf"(?<![\w'’])(?:{_ANY_WORDS})(?![\w-])", re.IGNORECASE)


@cache
def quantities_called(words: str) -> tuple[str, ...]:
    """The quantities that these words may name."""
    return tuple(name for name, quantity in QUANTITIES.items() if _is_one_of(words, quantity.words))


@cache
def quantities_counting(noun: str) -> tuple[str, ...]:
    """The quantities that may count this noun."""
    return tuple(name for name, quantity in QUANTITIES.items() if _is_one_of(noun, quantity.nouns))


@cache
def quantities_with_symbol(symbol: str) -> tuple[str, ...]:
    """The quantities that this symbol may stand for."""
    return tuple(name for name, quantity in QUANTITIES.items() if symbol in quantity.symbols)


def _is_one_of(text: str, patterns: tuple[str, ...]) -> bool:
    return any(re.fullmatch(pattern, text, re.IGNORECASE) for pattern in patterns)
