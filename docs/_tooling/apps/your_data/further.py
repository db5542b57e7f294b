"""Two more questions of the model: a block against controls, and the best subsets."""

from _tooling.apps.your_data.answer import f_test
from _tooling.apps.your_data.controls import button, checkbox, headed_table
from _tooling.apps.your_data.model import Model
from _tooling.apps.your_data.reading.choices import Choices
from _tooling.apps.your_data.reading.grid import Remedy, listed
from _tooling.common.markup import Html, figures, joined, tag
from _tooling.common.notation import HEADLINES
from _tooling.common.numbers import show
from adjr2.selection import MAX_SEARCH_COLUMNS, MAX_SUBSET_CANDIDATES

_QUICK = 14  # So few slopes are searched without being asked for.


def in_block(model: Model, choices: Choices) -> list[str]:
    return [c.name for c in model.ticked if choices.get(f"block {c.index}") == "true"]


def block(model: Model, choices: Choices) -> Html:
    added = in_block(model, choices)
    boxes = [checkbox(f"block {c.index}", c.name, c.name in added) for c in model.ticked]
    picker = tag("fieldset", tag("legend", "In the block"), boxes)
    if not added:
        return picker
    c, controls = model.block(tuple(added)), listed(x for x in model.names if x not in added)
    results = {
        "Adjusted R², controls": show(c.adj_r2_reduced),
        "With the block": show(c.adj_r2_full),
    }
    results |= {"Change in R²": show(c.r2_change), "Partial F": show(c.f, f=True)}
    words = (
        f"Adding {listed(added)} to {controls or 'the intercept alone'} changed R² by "
        f"{show(c.r2_change, 3)}, {f_test(c.f, c.q, c.df_full, c.p_value)}."
    )
    verdict = tag("p.verdict", f"Adjusted R² {HEADLINES[c.verdict]}", data_value=c.verdict)
    return joined(picker, verdict, figures(results), tag("p", words))


def best(model: Model, choices: Choices) -> Html:
    limits = f"{MAX_SUBSET_CANDIDATES} predictors, with {MAX_SEARCH_COLUMNS} slopes"
    too_many = tag(
        "p", f"There are too many subsets: the search takes at most {limits}. Untick some."
    )
    if len(model.names) > MAX_SUBSET_CANDIDATES:
        return too_many
    ask = {"search": "\t".join(model.names)}
    if model.fit.k > _QUICK and choices.get("search") != ask["search"]:
        search = Remedy("Find the best model of each size", ask)
        return tag("p", button(search, id="choose-search"))
    try:
        fits = model.best
    except ValueError:
        return too_many
    winner = max(fits, key=lambda fit: round(fit.adj_r2, 12))
    places = 4 if model.fit.n < 5000 else 6
    rows = [
        tag(
            "tr.winner" if fit is winner else "tr",
            tag("th", len(fit.predictors), scope="row"),
            tag("td", ", ".join(fit.predictors) or "the intercept alone"),
            tag("td", show(fit.r2, places)),
            tag("td", show(fit.adj_r2, places), fit is winner and tag("small", " highest")),
        )
        for fit in fits
    ]
    return headed_table("subsets", ["Size", "Predictors", "R²", "Adj. R²"], rows)
