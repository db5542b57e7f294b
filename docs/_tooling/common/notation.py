"""What this site calls each quantity, each criterion and each verdict."""

# By their names in adjr2.thresholds.
CRITERIA = {
    "adjusted_r2": "Adjusted R²",
    "aic": "AIC",
    "cp": "Cp",
    "aicc": "AICc",
    "bic": "BIC",
    "f_test": "5% test",
}
# By the names of the library's fields and formulas, without "_reduced" or "_full".
LABELS = {
    "n": "n",
    "df": "df",
    "k": "k",
    "q": "q",
    "df_total": "n − 1",
    "parameters": "the count of coefficients",
    "levels": "the count of levels",
    "sse_break_even": "the break-even SSE",
    "mse": "MSE",
    "sse": "SSE",
    "ssr": "SST − SSE",
    "sst": "SST",
    "sse_change": "the drop in SSE",
    "gain_per_slope": "the drop in SSE for each slope",
    "msr": "the regression mean square",
    "mst": "the variance of the response",
    "s": "s",
    "s_y": "the standard deviation of the response",
    "adj_r2": "adjusted R²",
    "partial_r2": "partial r²",
    "r2": "R²",
    "r2_change": "the change in R²",
    "f": "F",
    "f_overall": "the overall F",
    "t": "t",
    "coefficient": "the coefficient",
    "se": "its standard error",
    "leftover_ss": "the sum of squares of the new predictor’s residuals",
    "likelihood": "the likelihood",
    "p_value": "p-value",
    "level": "the level of the test",
    "chance": "the chance of a rise",
    **CRITERIA,
}
# These follow the words "Adjusted R²".
HEADLINES = {"rises": "rises ▲", "unchanged": "is unchanged", "falls": "falls ▼"}


def describe(name: str) -> str:
    """The words for a name: sse_full is "the full model’s SSE". An unknown name is kept."""
    if name in LABELS:
        return LABELS[name]
    quantity, _, suffix = name.rpartition("_")
    if quantity not in LABELS:
        return name
    label = LABELS[quantity].removeprefix("the ")
    if suffix == "change":
        return f"the change in {label}"
    return f"the {suffix} model’s {label}"


def choice(f: float, threshold: float) -> str:
    """What a criterion with this threshold does with the added predictors."""
    if f > threshold:
        return "keeps"
    if f < threshold:
        return "drops"
    return "ties"
