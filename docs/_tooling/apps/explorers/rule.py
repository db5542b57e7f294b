"""The full model's SSE moves, and F, the mean squares and adjusted R² cross together."""

import adjr2
from _tooling.apps.explorers.states import States, position
from _tooling.common.notation import HEADLINES
from _tooling.common.numbers import show

# Each reduced model's degrees of freedom divide its SSE, so every tie is a whole number.
GIVEN = {"k": 2, "sse_reduced": 120, "sst": 200}
ROWS = [7, 8, 9, 11, 13, 15, 18, 23, 33, 43, 63]
SCORES = -0.25, 1

START = "100,5"
SETTINGS = {**GIVEN, "last_size": len(ROWS) - 1, "zero": position(0, *SCORES)}
STAND_IN = "tie_to_perfect", f"import adjr2; adjr2.compare(n={ROWS[5]}, sse_full=100, **{GIVEN})"


def states() -> States:
    for step, n in enumerate(ROWS):
        for sse in range(GIVEN["sse_reduced"] + 1):
            c = adjr2.compare(n=n, sse_full=sse, **GIVEN)
            relation = {"rises": "> 1", "unchanged": "exactly", "falls": "< 1"}[c.verdict]
            state = {"n": str(n), "sse": str(sse), "df": str(c.df_full)}
            state |= {"tie": show(c.sse_break_even, 0), "relation": "" if c.f is None else relation}
            state |= {"f": show(c.f, 3), "at_f": position(c.f or 0, 0, 4)}
            state |= {"verdict": str(c.verdict), "sentence": HEADLINES[c.verdict]}
            for model in ("reduced", "full"):
                mse, score = getattr(c, f"mse_{model}"), getattr(c, f"adj_r2_{model}")
                state[f"mse_{model}"], state[f"adj_{model}"] = show(mse, 2), show(score)
                state[f"at_mse_{model}"] = position(mse, 0, 1.4 * (c.mse_reduced or 0))
                state[f"at_adj_{model}"] = position(score, *SCORES)
            yield f"{sse},{step}", state
