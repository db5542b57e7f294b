"""The invented studies in which problems are set."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Setting:
    who: str
    response: str
    rows: str  # What is observed, in the plural.
    factor: str  # A predictor with levels.
    predictors: list[str]


# A problem's number picks its setting, so adding to this list would change published problems.
SETTINGS = [
    Setting(
        who="An actuary",
        response="claim cost",
        rows="policies",
        factor="region",
        predictors=["age", "mileage", "tenure", "power", "deductible"],
    ),
    Setting(
        who="An agronomist",
        response="yield",
        rows="plots",
        factor="variety",
        predictors=["rainfall", "nitrogen", "drainage", "acidity", "shade"],
    ),
    Setting(
        who="An estate agent",
        response="price",
        rows="houses",
        factor="district",
        predictors=["area", "age", "bedrooms", "frontage", "distance"],
    ),
    Setting(
        who="A hospital",
        response="length of stay",
        rows="patients",
        factor="ward",
        predictors=["age", "weight", "pulse", "dose", "severity"],
    ),
    Setting(
        who="A retailer",
        response="turnover",
        rows="shops",
        factor="format",
        predictors=["footfall", "area", "staff", "parking", "rent"],
    ),
    Setting(
        who="An airline",
        response="delay",
        rows="flights",
        factor="airport",
        predictors=["distance", "load", "wind", "traffic", "visibility"],
    ),
    Setting(
        who="A bank",
        response="loss",
        rows="loans",
        factor="sector",
        predictors=["term", "balance", "income", "collateral", "rate"],
    ),
    Setting(
        who="A utility",
        response="demand",
        rows="days",
        factor="tariff",
        predictors=["temperature", "wind", "daylight", "humidity", "price"],
    ),
    Setting(
        who="A school",
        response="exam score",
        rows="pupils",
        factor="class",
        predictors=["attendance", "homework", "sleep", "age", "travel"],
    ),
    Setting(
        who="A factory",
        response="strength",
        rows="batches",
        factor="supplier",
        predictors=["heat", "pressure", "time", "moisture", "speed"],
    ),
    Setting(
        who="An ecologist",
        response="growth",
        rows="trees",
        factor="species",
        predictors=["girth", "altitude", "light", "rainfall", "crowding"],
    ),
]
