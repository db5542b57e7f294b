"""One F against the bars of four criteria, as the sample and the block grow."""

import adjr2
from _tooling.apps.explorers.states import States, position
from _tooling.common.notation import CRITERIA, choice
from _tooling.common.numbers import show

ROWS, SLOPES, END = [12, 15, 20, 30, 50, 100, 300, 1000], 3, 8
SHOWN = {name: CRITERIA[name] for name in ("adjusted_r2", "aic", "bic", "f_test")}

START = "25,3,1"
SETTINGS = {"k": SLOPES, "criteria": SHOWN, "last_f": 10 * END, "last_size": len(ROWS) - 1}
STAND_IN = "criteria_bars", f"import adjr2; adjr2.compare_t(n={ROWS[3]}, k={SLOPES}, t=2.5**0.5)"


def states() -> States:
    for step, n in enumerate(ROWS):
        for q in range(1, 6):
            bars = adjr2.thresholds(n=n, k=SLOPES, q=q)
            for tenths in range(10 * END + 1):
                f = tenths / 10
                state = {"f": show(f, 1), "at_f": position(f, 0, END), "n": str(n), "q": str(q)}
                for name in SHOWN:
                    bar = bars[name] or 0
                    state[name], state[f"at_{name}"] = show(bar, 2), position(bar, 0, END)
                    state[f"says_{name}"] = choice(f, bar)
                yield f"{tenths},{step},{q}", state
