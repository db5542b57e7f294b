"""The paragraph of the report: the models, the rows, the test, the effect and any caution."""

from _tooling.apps.your_data import left_out
from _tooling.apps.your_data.decision import Decision, Prediction, is_significant, prediction
from _tooling.apps.your_data.phrases import counted, listed
from _tooling.apps.your_data.terms import names_of
from _tooling.apps.your_data.words import cautions
from _tooling.apps.your_data.words.effects import effects
from _tooling.apps.your_data.words.statistics import (
    f_test,
    from_and_to,
    leave_one_out,
    places_that_show_the_change,
)
from _tooling.common.numbers import show
from adjr2 import Verdict

_WENT = {Verdict.RISES: "rose", Verdict.UNCHANGED: "was unchanged,", Verdict.FALLS: "fell"}


def paragraph(decision: Decision) -> str:
    sentences = [_models(decision), *left_out.briefly(decision)]
    if decision.evidence.comparison.q == 0:
        sentences.append(f"On these rows, {decision.name} added nothing that model 1 did not have.")
    else:
        sentences += [_scores(decision), *effects(decision), *_prediction(decision)]
        sentences += _single_rows(decision)
    return " ".join(sentences)


def _models(decision: Decision) -> str:
    observations = counted(decision.evidence.comparison.n, "observation")
    reduced = listed(names_of(decision.reduced)) if decision.reduced else "only an intercept"
    return (
        f"We fitted two least-squares regressions of {decision.model.response.said} to the same "
        f"{observations}. Model 1 had {reduced}, and model 2 added {decision.name}."
    )


def _scores(decision: Decision) -> str:
    c = decision.evidence.comparison
    places = places_that_show_the_change(c, usual=3)
    scores = (
        f"R² went {from_and_to(c.r2_reduced, c.r2_full, places)}, and adjusted R² "
        f"{_WENT[c.verdict]} {from_and_to(c.adj_r2_reduced, c.adj_r2_full, places)}."
    )
    if c.f is None:
        return f"{scores} The fit was perfect, so there is no test."
    was = "was" if is_significant(c) else "was not"
    size = f"f² = {show(c.f2, places)}"
    return f"{scores} The change {was} significant at the 5% level, {f_test(c)}, {size}."


def _prediction(decision: Decision) -> list[str]:
    errors = decision.evidence.cross_validation
    if not errors:
        return ["The leave-one-out error could not be found."]
    shown = leave_one_out(errors)
    is_close = prediction(errors) == Prediction.TOO_CLOSE
    judged = "too close to call, being within" if is_close else "larger than"
    return [
        f"The leave-one-out mean squared error went from {shown.before} to {shown.after}, a change "
        f"that was {judged} its standard error of {shown.se}."
    ]


def _single_rows(decision: Decision) -> list[str]:
    notes = [
        cautions.on_prediction(decision),
        cautions.on_the_fit(decision),
        cautions.on_the_verdict(decision),
        cautions.on_the_test(decision),
    ]
    return [note.words for note in notes if note]
