"""What a reader is told after a wrong answer that no known slip explains."""

F_FROM_T = "For one predictor, F is the square of its estimate over its standard error."
F_FROM_R2 = "Divide the gain in R² for each added slope by (1 − R²)/ν, of the full model."

_GENERAL = "Go back over what the question gives, and what it asks for."
_BY_KIND = {
    "f": "Divide the improvement for each added slope by the full model’s mean square.",
    "adj_r2": "Multiply the unexplained fraction by (n − 1) and divide by the residual degrees of "
    "freedom. Take the result from 1.",
    "r2": "Divide SSE by SST, and take the result from 1.",
    "df": "Start from the number of observations, and subtract one for each slope and one for the "
    "intercept.",
    "q": "Count slopes, not variables: a factor has one fewer than it has levels.",
    "verdict": "Compare the two residual mean squares. If F exists, compare it with 1.",
    "f_defined": "Look at the denominator of F.",
    "significant": "Significance needs F past the test’s critical value, not just past 1.",
    "kept": "Find F, and then the threshold that each criterion sets for it.",
    "kept_by": "Find F, and then the threshold that each criterion sets for it.",
    "true": "Find F first. Each statement compares the two SSEs, or compares F with a threshold.",
    "bic": "BIC’s threshold is on the formula sheet. It needs only n, q and ν.",
    "chance_of_any": "Find the chance that every try fails.",
    "expected_r2": "If all are useless, each explains 1/(n − 1) of SST, on average.",
    "removed": "Square each t statistic, and compare the smallest with 1.",
    "winner": "Work out adjusted R² for each model.",
    "higher": "Can the full model draw any line that the reduced one could not?",
    "sse_break_even": "At a tie the two residual mean squares are equal.",
}


def usual(kind: str) -> str:
    """The hint for a kind of quantity, such as "adj_r2", whichever model it is of."""
    return _BY_KIND.get(kind, _GENERAL)
