"""What the evidence means for the reader's purpose. It follows the decision lesson's guide."""

from enum import StrEnum

from _tooling.apps.your_data.decision import Decision, Prediction, is_significant, prediction
from _tooling.common.numbers import show

# For prediction the threshold is an F of about 2. Between these two values, F is near it.
_WELL_BELOW_TWO = 1
_WELL_ABOVE_TWO = 3
_IN_TIME = "Use only what you will know before you must predict."


class Purpose(StrEnum):
    PREDICT = "predict"
    EVIDENCE = "evidence"
    EFFECT = "effect"


def advice(purpose: Purpose, decision: Decision) -> str:
    if purpose == Purpose.EFFECT:
        return _to_estimate_an_effect(decision)
    f = decision.evidence.comparison.f
    if f is None:
        return "With no F, these figures cannot guide you. Mend the model first."
    if purpose == Purpose.PREDICT:
        return _to_predict(decision, f)
    return _to_give_evidence(decision)


def _to_predict(decision: Decision, f: float) -> str:
    name = decision.name
    errors = decision.evidence.cross_validation
    if errors and prediction(errors) == Prediction.FALLS:
        return f"Keep {name}: the model then predicts left-out rows better. {_IN_TIME}"
    if errors and prediction(errors) == Prediction.RISES:
        return f"Leave out {name}: the model then predicts left-out rows better."

    # The error is too close to call, or cannot be found. F says which way to lean.
    error_is_lower = errors is not None and errors.mse_full < errors.mse_reduced
    error_is_higher = errors is not None and errors.mse_full > errors.mse_reduced
    its_f = f"F is {show(f, 2, f=True)}"
    if f >= _WELL_ABOVE_TWO and not error_is_higher:
        return (
            f"The best guess is to keep {name}. The gain is not certain, but {its_f}, well above "
            f"the two that prediction needs. {_IN_TIME}"
        )
    if f <= _WELL_BELOW_TWO and not error_is_lower:
        return (
            f"The best guess is to leave out {name}, since {its_f}, well below the two that "
            "prediction needs."
        )
    if _WELL_BELOW_TWO < f < _WELL_ABOVE_TWO:
        return (
            f"The data have no clear preference. Prediction needs an F of about two, and {its_f}, "
            f"which is neither well above that nor well below. Let the cost of measuring {name} "
            "decide."
        )
    return (
        "F and the leave-one-out error point opposite ways, so the data do not settle it. "
        f"Look for a few rows that rule the fit, and then let the cost of measuring {name} decide."
    )


def _to_give_evidence(decision: Decision) -> str:
    name = decision.name
    in_advance = "This is a fair test only if you chose it, and the model, before seeing the data."
    if is_significant(decision.evidence.comparison):
        return (
            f"The data show a relation with {name}, which need not be large, or a cause. "
            f"Keep it, and report the confidence interval. {in_advance}"
        )
    return (
        f"An effect of {name} is possible, but it is not shown. Keep it, and report the confidence "
        f"interval, which says how large it could be. {in_advance}"
    )


def _to_estimate_an_effect(decision: Decision) -> str:
    if not decision.reduced:
        return "No score decides. First tick the variable whose effect you want to estimate."
    response = decision.model.response.said_without_log
    if all(term.is_product for term in decision.added):
        return (
            "No score decides. Ask whether you expect the effect to bend, or to differ between "
            f"groups. With {decision.name} in the model, its parts no longer have one slope each."
        )
    subject = decision.name if len(decision.added) == 1 else f"each of {decision.name}"
    return (
        f"No score decides. Ask what role {subject} plays. Keep a common cause of your "
        f"variable and {response}. Leave out a consequence of {response}. Leave out a step on the "
        "path between them, if you want the whole effect. If you cannot tell, report both models."
    )
