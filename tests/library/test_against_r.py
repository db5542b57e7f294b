"""What serves a decision, held against R on the data sets that come with R."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest

import adjr2
from adjr2 import product
from tests.programs import output_of_r


class Case(NamedTuple):
    data: str
    response: str
    reduced: list[str]
    added: list[str]


CASES = {
    "missing values": Case("airquality", "Ozone", ["Wind", "Temp"], ["Solar.R"]),
    "one row decides": Case("stackloss", "stack.loss", ["Air.Flow", "Water.Temp"], ["Acid.Conc."]),
    "from the mean": Case("mtcars", "mpg", [], ["wt", "hp"]),
    "a square": Case("trees", "Volume", ["Girth", "Height"], [product("Girth", "Girth")]),
    "two numbers": Case("mtcars", "mpg", ["wt", "hp", "qsec"], [product("wt", "hp")]),
    "two factors": Case("warpbreaks", "breaks", ["wool", "tension"], [product("wool", "tension")]),
    "a number and a factor": Case("CO2", "uptake", ["conc"], ["Type", product("conc", "Type")]),
}
FOLDS = 5

# Each `say` prints a name and its numbers on one line. Whatever is held out is refitted by R.
SCRIPT = """
say <- function(name, values) cat(name, sprintf("%.17g", values), "\\n")
write.csv({data}, "table.csv", row.names = FALSE)
table <- read.csv("table.csv")  # As text, a factor has its levels sorted, as they are in adjr2.
small <- {reduced}
large <- {full}
used <- complete.cases(table[all.vars(large)])
rows <- table[used, ]
spread <- function(values) replace(rep(NaN, nrow(table)), used, values)
f_test <- function(rows) anova(lm(small, rows), lm(large, rows))$F[2]
held_out <- function(model, folds) unsplit(lapply(sort(unique(folds)), function(fold) {{
    held <- rows[folds == fold, ]
    (held${response} - predict(lm(model, rows[folds != fold, ]), held))^2
}}), folds)
crossed <- function(folds) {{
    reduced <- held_out(small, folds)
    full <- held_out(large, folds)
    c(mean(reduced), mean(full), sd(reduced - full) / sqrt(nrow(rows)), nrow(rows))
}}

model <- lm(large, rows)
say("coefficients", t(coef(summary(model))))
say("interval", t(confint(model)))
say("half_interval", t(confint(model, level = 0.5)))
say("predicted", replace(predict(model, table), !complete.cases(table[all.vars(large)[-1]]), NaN))
say("leverage", spread(hatvalues(model)))
say("studentised", spread(rstudent(model)))
say("cooks_distance", spread(cooks.distance(model)))
say("f_without", spread(sapply(seq_len(nrow(rows)), function(row) f_test(rows[-row, ]))))
say("leave_one_out", crossed(seq_len(nrow(rows))))
say("folds", crossed((which(used) - 1) %% {folds}))
say("drop1", drop1(model, test = "F")$F[-1])

f2 <- deviance(lm(small, rows)) / deviance(model) - 1
df <- df.residual(model)
q <- df.residual(lm(small, rows)) - df
say("f2", f2)
say("chances", pf(c(qf(0.95, q, df), 1), q, df, ncp = f2 * nrow(rows), lower.tail = FALSE))
"""


def formula(response, terms):
    return f"{response} ~ {' + '.join(['1', *map(in_r, terms)])}"


def in_r(term):
    first, _, second = term.partition(":")
    return f"I({first}^2)" if first == second else term


class Worked(NamedTuple):
    """A case, as the arguments of adjr2's functions, and R's numbers for it."""

    one_model: dict
    two_models: dict
    r: dict[str, np.ndarray]


@pytest.fixture(scope="module", params=CASES.values(), ids=CASES)
def worked(request, tmp_path_factory):
    case = request.param
    folder = tmp_path_factory.mktemp("r")
    code = SCRIPT.format(
        data=case.data,
        response=case.response,
        reduced=formula(case.response, case.reduced),
        full=formula(case.response, case.reduced + case.added),
        folds=FOLDS,
    )
    lines = [line.split() for line in output_of_r(code, folder).splitlines()]
    table = {"data": pd.read_csv(folder / "table.csv"), "response": case.response}
    return Worked(
        one_model=table | {"predictors": case.reduced + case.added},
        two_models=table | {"reduced": case.reduced, "added": case.added},
        r={name: np.array(numbers, float) for name, *numbers in lines},
    )


def assert_same(ours, theirs, tolerance=1e-8):
    np.testing.assert_allclose(np.ravel(ours), theirs, rtol=tolerance, atol=1e-12, strict=True)


def test_coefficients_and_their_intervals(worked):
    fit = adjr2.fit(**worked.one_model)
    columns = [fit.coefficients, fit.se, fit.t, fit.p_values]
    table = [[column[name] for column in columns] for name in fit.coefficients]
    assert_same(table, worked.r["coefficients"])
    assert_same([fit.interval(name) for name in fit.coefficients], worked.r["interval"])
    assert_same([fit.interval(name, 0.5) for name in fit.coefficients], worked.r["half_interval"])


def test_predictions(worked):
    new = worked.one_model["data"].drop(columns=worked.one_model["response"])
    assert_same(adjr2.fit(**worked.one_model).predict(new), worked.r["predicted"])


def test_influence(worked):
    found = adjr2.influence(**worked.one_model)
    assert_same(found.leverage, worked.r["leverage"])
    assert_same(found.studentised, worked.r["studentised"])
    assert_same(found.cooks_distance, worked.r["cooks_distance"])


def test_f_without_each_row(worked):
    assert_same(adjr2.f_without_each_row(**worked.two_models), worked.r["f_without"])


def test_cross_validation(worked):
    labels = np.arange(len(worked.two_models["data"])) % FOLDS
    for folds, name in [(None, "leave_one_out"), (labels, "folds")]:
        found = adjr2.cross_validate(**worked.two_models, folds=folds)
        assert_same([found.mse_reduced, found.mse_full, found.se, found.n], worked.r[name])


def test_drop_each_tests_what_drop1_does(worked):
    table = adjr2.drop_each(**worked.one_model)
    expected = worked.r["drop1"]
    if "Girth:Girth" in table:
        expected = expected[1:]  # R does not know that Girth is a part of I(Girth^2).
    assert_same([comparison.f for comparison in table.values()], expected)


def test_the_size_of_the_effect_and_its_chances(worked):
    result = adjr2.compare_data(**worked.two_models)
    assert_same(result.f2, worked.r["f2"])
    given = {"n": result.n, "k": result.k, "q": result.q, "f2": result.f2}
    assert_same([adjr2.power(**given), adjr2.chance_of_rise(**given)], worked.r["chances"], 1e-7)


@pytest.mark.parametrize(("n", "k", "r2"), [(12, 2, 0.814), (5, 1, 0.95), (680, 3, 0.5421)])
def test_the_interval_for_the_populations_r2(n, k, r2, tmp_path):
    code = f"""
    j <- 0:100000
    betas <- pbeta({r2}, {k} / 2 + j, ({n} - {k} - 1) / 2)
    below <- function(rho2) sum(dnbinom(j, ({n} - 1) / 2, 1 - rho2) * betas)
    end <- function(chance) uniroot(function(rho2) below(rho2) - chance, c(0, 0.999), tol = 1e-13)
    cat(sprintf("%.17g", c(end(0.975)$root, end(0.025)$root)))
    """
    found = adjr2.population_r2(n=n, k=k, r2=r2)
    assert_same([found.low, found.high], np.array(output_of_r(code, tmp_path).split(), float))
