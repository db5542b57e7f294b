"""On two real tables, each figure of the answer is the one that R gives, by code of its own."""

import re

import numpy as np
import pandas as pd
import pytest

import adjr2
from tests.programs import output_of_r
from tests.tooling.apps.your_data.answers import is_rounded_from
from tests.tooling.apps.your_data.tables import Visit

# Rows are really left out and the models refitted, so that no formula is shared with the page.
IN_R = """
d <- read.csv("table.csv")
{prepare}
d <- na.omit(d[all.vars({full})])
reduced <- lm({reduced}, d)
full <- lm({full}, d)
y <- model.response(model.frame(full))
without <- function(model, i) update(model, data = d[-i, ])
rows <- seq_len(nrow(d))
errors <- function(model) sapply(rows, function(i) y[i] - predict(without(model, i), d[i, ]))^2
before <- errors(reduced)
after <- errors(full)
test <- anova(reduced, full)
a <- summary(reduced)
b <- summary(full)
write.csv(data.frame(
  r2_a = a$r.squared, r2_b = b$r.squared, adj_a = a$adj.r.squared, adj_b = b$adj.r.squared,
  f = test$F[2], q = test$Df[2], df = test$Res.Df[2], p = test$"Pr(>F)"[2],
  loo_a = mean(before), loo_b = mean(after), se = sd(after - before) / sqrt(nrow(d))
), "test.csv")
write.csv(cbind(coef(b), confint(full)), "full.csv")
write.csv(coef(a), "reduced.csv")
write.csv(data.frame(
  cook = cooks.distance(full), hat = hatvalues(full), t = rstudent(full),
  f = sapply(rows, function(i) anova(without(reduced, i), without(full, i))$F[2])
), "rows.csv")
"""
NUMBER = re.compile(r"(?:< )?−?\d+(?:\.\d+)?")
MONTH = {"role 4": "factor", "in 1": "true", "in 2": "true", "in 3": "true", "focus": "4"}
CASES = {
    "a factor": ("airquality", MONTH, "Ozone ~ Solar.R + Wind + Temp", "Month"),
    "a log of the response": (
        "airquality",
        MONTH | {"form 0": "log"},
        "log(Ozone) ~ Solar.R + Wind + Temp",
        "Month",
    ),
    "a square, without a row": (
        "airquality",
        {"form 2": "log", "in 2": "true", "in 3 3": "true", "without 118": "true"},
        "Ozone ~ log(Wind) + Temp",
        "I(Temp^2)",
    ),
    "a product": (
        "penguins",
        {"in 0 4": "true", "in 6": "true"},
        "body_mass_g ~ species + flipper_length_mm + sex",
        "species:flipper_length_mm",
    ),
}


def airquality(folder):
    return output_of_r("write.csv(airquality, row.names = FALSE)", folder).encode()


def assert_rounded(texts, values):
    pairs = list(zip(texts, values, strict=True))
    assert [pair for pair in pairs if not is_rounded_from(*pair)] == []


@pytest.mark.parametrize("case", CASES)
def test_every_table_equals_rs(tmp_path, case):
    table, choices, reduced, added = CASES[case]
    if table == "airquality":
        content = airquality(tmp_path)
        page = Visit(tmp_path, content).explain("Ozone")
    else:
        content = pd.DataFrame(adjr2.penguins()).to_csv(index=False).encode()
        page = Visit(tmp_path, b"", "penguins").explain("body_mass_g")
    page.choose(choices)
    (tmp_path / "table.csv").write_bytes(content)
    prepare = "d$Month <- factor(d$Month)" if added == "Month" else ""
    if "without 118" in choices:
        prepare = "d <- d[-117, ]"
    code = IN_R.format(prepare=prepare, reduced=reduced, full=f"{reduced} + {added}")
    output_of_r(code, tmp_path)
    test, full, smaller, rows = [
        pd.read_csv(tmp_path / f"{name}.csv", index_col=0)
        for name in ("test", "full", "reduced", "rows")
    ]
    test = test.iloc[0]
    full.columns = ["b", "se", "t", "p", "low", "high"]

    assert_the_coefficients(page, full, smaller)
    assert_the_answers(page, test)
    influential = page.figures("trust")
    most = rows.nlargest(5, "cook")
    assert list(influential) == [f"Row {observation + 1}" for observation in most.index]
    assert_rounded(np.ravel(list(influential.values())), most.to_numpy().ravel())

    page.choose({f"step {key}": "2" for key in ("3 3", "0 4")})
    *_, last_step = page.figures("steps").values()
    assert last_step.pop(4) == f"{test.q:.0f}, {test.df:.0f}"
    change = test.r2_b - test.r2_a
    f2 = change / (1 - test.r2_b)
    assert_rounded(last_step, [test.r2_b, test.adj_b, change, test.f, test.p, f2])


def assert_the_coefficients(page, full, reduced):
    """The report has the terms in R's order."""
    report = page.figures("report")
    coefficients = page.figures("coefficients")
    shifts = page.figures("answer", "How far")
    assert shifts
    for place, (name, row) in enumerate(zip(report, full.itertuples(), strict=False)):
        assert_rounded(coefficients[name], [row.b, row.se, row.low, row.high, row.t, row.p])
        b, se, interval, p = report[name][2:]
        low, high = interval.strip("[]").split(", ")
        assert_rounded([b, se, low, high, p], [row.b, row.se, row.low, row.high, row.p])
        if place < len(reduced):
            assert_rounded(report[name][:2], reduced.iloc[place, :2])
        if name in shifts:
            before = reduced.iloc[place, 0]
            assert_rounded(shifts[name], [before, row.b, (row.b - before) / row.se])


def assert_the_answers(page, test):
    lines = [line.text for line in page.part("answer").select(".card p:not(.caution)")]
    scores, f, errors, change, f_test = [NUMBER.findall(line) for line in lines[:5]]
    assert_rounded(scores + f[:1], [test.adj_a, test.adj_b, test.f])
    assert_rounded(errors + change, [test.loo_a, test.loo_b, test.loo_b - test.loo_a, test.se])
    assert_rounded(f_test[:3], [test.q, test.df, test.f])
    assert is_rounded_from(f_test[3].replace(" ", ""), test.p)


def test_a_log_decides_the_answer_for_month(tmp_path):
    page = Visit(tmp_path, airquality(tmp_path)).explain("Ozone").tick("Solar.R", "Wind", "Temp")
    page.select("predictors", "form 4", "factor").ask_about("Month")
    assert page.words("answer", ".card").startswith("Adjusted R² rises")
    assert "F = 2.20" in page.words("answer", ".card")
    page.select("response", "form 0", "its log")
    assert page.words("answer", ".card").startswith("Adjusted R² falls")
    assert "F = 0.59" in page.words("answer", ".card")
    assert "Do not compare its R²" in page.words("response")
