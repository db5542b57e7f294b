"""An invented table with a model, and ways to read the figures that the page gives for one."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pandas as pd

from tests.tooling.apps.your_data.tables import Visit

HOSTILE = [
    "=1+1",
    "<img src=x onerror=alert(1)>",
    'a"); stop("ran',
    "b'); raise SystemExit #\\",
    "`if`\n@SUM(A1)",
    "日本",
]


class Row(NamedTuple):
    """A row of the table of predictors, as the page words it."""

    f: str
    p_value: str
    r2_change: str
    adj_r2_without: str
    adj_r2_with: str
    effect: str

    @property
    def figures(self):
        texts = [self.f, self.p_value, self.r2_change, self.adj_r2_without, self.adj_r2_with]
        return [number(text) for text in texts]


def predictors(page):
    return {name: Row(*cells) for name, cells in page.table.items()}


def invented(n):
    """A response, three numbers of which two have gaps, a factor, and a factor written in codes."""
    draw = np.random.default_rng(n)
    frame = pd.DataFrame(draw.normal(size=(n, 4)).round(4), columns=["y", "a", "b", "c"])
    frame["kind"] = draw.choice(["None", "p", "q"], n)
    frame["code"] = draw.integers(1, 4, n)
    frame["y"] = (frame.y + frame.a / 2).round(4)
    frame.loc[:2, "b"] = np.nan
    frame.loc[2:6, "c"] = np.nan
    return frame


def opened(folder, frame, **saving):
    """The page for an invented table, with every predictor ticked but c."""
    page = Visit(folder, frame.to_csv(index=False, **saving).encode())
    page.choose({"response": "0", "role 5": "factor"})
    return page.press("Tick all").choose({"in 3": "false"})


def number(text):
    return float(text.replace("−", "-").lstrip("<"))


def is_rounded_from(text, value):
    """Whether a figure on the page is this value, to the places that it has or as a bound."""
    if text.startswith("<"):
        return value < number(text)
    half_a_unit = 10.0 ** Decimal(text.replace("−", "-")).as_tuple().exponent / 2
    return abs(number(text) - value) <= half_a_unit * 1.001


def of_a_frame(folder, frame, response="y"):
    return Visit(folder, frame.to_csv(index=False).encode()).explain(response)
