"""Every state of each explorer, as finished strings. The script only looks them up."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

import adjr2
from _tooling import figures
from _tooling.browser.calculator import CRITERIA, HEADLINES, choice_of
from _tooling.store import cached
from _tooling.widgets import widget
from adjr2 import format_number

States = Iterator[tuple[str, dict[str, str]]]

# Each reduced model's degrees of freedom divide its SSE, so every tie is a whole number.
RULE = {"k": 2, "sse_reduced": 120, "sst": 200}
RULE_ROWS = [7, 8, 9, 11, 13, 15, 18, 23, 33, 43, 63]
NOISE_ROWS, NOISE_COLUMNS, NOISE_DRAWS = 30, 10, 500
NOISE_RANGE = 0.5, 0.95
SCALE_ROWS, SCALE_SLOPES, SCALE_END = [12, 15, 20, 30, 50, 100, 300, 1000], 3, 8
SCALE_CRITERIA = {name: CRITERIA[name] for name in ("adjusted_r2", "aic", "bic", "f_test")}


def _position(value: float, low: float, high: float) -> str:
    return format_number(100 * min(max((value - low) / (high - low), 0), 1), 1)


def _signed(value: float | None, places: int) -> str:
    return "undefined" if value is None else format_number(value, places).replace("-", "−")


def _rule() -> States:
    for step, n in enumerate(RULE_ROWS):
        for sse in range(RULE["sse_reduced"] + 1):
            c = adjr2.compare(n=n, sse_full=sse, **RULE)
            assert c.mse_reduced and c.mse_full is not None
            assert c.adj_r2_reduced is not None and c.adj_r2_full is not None
            relation = {"rises": "> 1", "unchanged": "exactly", "falls": "< 1"}[c.verdict]
            yield (
                f"{sse},{step}",
                {
                    "n": str(n),
                    "sse": str(sse),
                    "df": str(c.df_full),
                    "tie": format_number(c.mse_reduced * c.df_full, 0),
                    "mse_reduced": format_number(c.mse_reduced, 2),
                    "mse_full": format_number(c.mse_full, 2),
                    "adj_reduced": _signed(c.adj_r2_reduced, 4),
                    "adj_full": _signed(c.adj_r2_full, 4),
                    "f": _signed(c.f, 3),
                    "relation": "" if c.f is None else relation,
                    "verdict": str(c.verdict),
                    "sentence": HEADLINES[c.verdict],
                    "at_mse_reduced": _position(c.mse_reduced, 0, 1.4 * c.mse_reduced),
                    "at_mse_full": _position(c.mse_full, 0, 1.4 * c.mse_reduced),
                    "at_f": _position(c.f or 0, 0, 4),
                    "at_zero": _position(0, -0.25, 1),
                    "at_adj_reduced": _position(c.adj_r2_reduced, -0.25, 1),
                    "at_adj_full": _position(c.adj_r2_full, -0.25, 1),
                },
            )


def noise_table(draw: int) -> dict[str, Any]:
    """Invented rows, the same in every draw, beside that draw's columns of noise."""
    x, error = np.random.default_rng(0).standard_normal((2, NOISE_ROWS))
    noise = np.random.default_rng(draw).standard_normal((NOISE_COLUMNS, NOISE_ROWS))
    return {"x": x, "y": 2 * x + error} | {f"z{j}": column for j, column in enumerate(noise)}


def _against_start(now: float, start: float) -> str:
    """Not "rises" or "falls", which would be read as against the column before."""
    just = "just " * (format_number(now, 3) == format_number(start, 3))
    return f"is {just}{'above' if now > start else 'below'} its start"


def _noise() -> States:
    wins = [0] * (NOISE_COLUMNS + 1)
    chances = {q: adjr2.chance_of_rise(n=NOISE_ROWS, k=1, q=q) for q in range(1, NOISE_COLUMNS + 1)}
    start = adjr2.fit(noise_table(0), response="y", predictors=["x"]).adj_r2
    for draw in range(1, NOISE_DRAWS + 1):
        data = noise_table(draw)
        for q in range(NOISE_COLUMNS + 1):
            added = [f"z{j}" for j in range(q)]
            fit = adjr2.fit(data, response="y", predictors=["x", *added])
            state = {
                "q": str(q),
                "draw": str(draw),
                "r2": format_number(fit.r2, 3),
                "adj": format_number(fit.adj_r2, 3),
                "start": format_number(start, 3),
                "at_start": _position(start, *NOISE_RANGE),
                "at_r2": _position(fit.r2, *NOISE_RANGE),
                "at_adj": _position(fit.adj_r2, *NOISE_RANGE),
            }
            outcome = dict.fromkeys(("verdict", "share", "chance"), "–")
            outcome |= {"sentence": "is at its start", "at_share": "0", "at_chance": "0"}
            if q:
                verdict = adjr2.compare_data(data, response="y", reduced=["x"], added=added).verdict
                wins[q] += verdict == "rises"
                outcome = {
                    "verdict": str(verdict),
                    "share": format_number(100 * wins[q] / draw, 1) + "%",
                    "chance": format_number(100 * chances[q], 1) + "%",
                    "sentence": _against_start(fit.adj_r2, start),
                    "at_share": _position(wins[q] / draw, 0, 1),
                    "at_chance": _position(chances[q], 0, 1),
                }
            yield f"{q},{draw}", state | outcome


def _scale() -> States:
    for step, n in enumerate(SCALE_ROWS):
        for q in range(1, 6):
            bars = adjr2.thresholds(n=n, k=SCALE_SLOPES, q=q)
            for tenths in range(10 * SCALE_END + 1):
                f = tenths / 10
                state = {"f": format_number(f, 1), "n": str(n), "q": str(q)}
                state["at_f"] = _position(f, 0, SCALE_END)
                for name in SCALE_CRITERIA:
                    bar = bars[name]
                    assert bar is not None
                    state[name] = format_number(bar, 2)
                    state[f"at_{name}"] = _position(bar, 0, SCALE_END)
                    state[f"says_{name}"] = choice_of(f, bar)
                yield f"{tenths},{step},{q}", state


@dataclass(frozen=True)
class Explorer:
    """`start` is the state drawn at build time; `figure` and its `code` stand in without script."""

    states: Callable[[], States]
    start: str
    figure: str
    code: str


EXPLORERS = {
    "rule": Explorer(
        _rule,
        "100,5",
        "tie_to_perfect",
        f"import adjr2; adjr2.compare(n={RULE_ROWS[5]}, sse_full=100, **{RULE})",
    ),
    "noise": Explorer(
        _noise,
        "3,1",
        "noise_path",
        "import adjr2; from _tooling.explorers import noise_table; data = noise_table(1)\n"
        "names = [name for name in data if name != 'y']\n"
        "models = [names[: j + 1] for j in range(len(names))]\n"
        "fits = [adjr2.fit(data, response='y', predictors=model) for model in models]",
    ),
    "scale": Explorer(
        _scale,
        "25,3,1",
        "criteria_bars",
        f"import adjr2; adjr2.compare_t(n={SCALE_ROWS[3]}, k={SCALE_SLOPES}, t=2.5**0.5)",
    ),
}


@cache
def table(name: str) -> str:
    """JSON: the names of the fields, and each state's values in that order."""

    def compute() -> str:
        states = dict(EXPLORERS[name].states())
        fields = list(next(iter(states.values())))
        rows = {key: [state[field] for field in fields] for key, state in states.items()}
        return json.dumps({"fields": fields, "states": rows}, separators=(",", ":"))

    return cached(f"explorer-{name}", "", compute, tooling="explorers.py browser/*.py")


@cache
def html(name: str, alt: str) -> str:
    if name not in EXPLORERS:
        raise ValueError(f"there is no explorer {name!r}; there are: {', '.join(EXPLORERS)}")
    explorer, stored = EXPLORERS[name], json.loads(table(name))
    return widget(
        f"explorer-{name}",
        name=name,
        state=dict(zip(stored["fields"], stored["states"][explorer.start], strict=True)),
        start=explorer.start.split(","),
        stand_in=figures.inline(figures.draw(explorer.figure, explorer.code), alt),
        **{constant: value for constant, value in globals().items() if constant.isupper()},
    )
