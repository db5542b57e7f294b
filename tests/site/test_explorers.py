"""The explorers whose states are looked up in a table."""

import pytest
from playwright.sync_api import expect

import adjr2
from _tooling.apps import explorers
from _tooling.common.numbers import show
from adjr2 import format_number
from tests.site.exploring import explorer_on, shown

SSE_ONE_FRAME_AFTER_A_MOVE = """async (widget) => {
    const slider = widget.querySelector("input");
    slider.value = 33;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise(requestAnimationFrame);
    return widget.querySelector("[data-text=sse]").textContent;
}"""

CLASSES_OF_THE_VISIBLE = """nodes => nodes
    .filter(node => getComputedStyle(node).visibility === "visible")
    .map(node => node.getAttribute("class"))"""


def move(widget, *positions):
    """What is shown once each slider is at its position."""
    for slider, position in zip(widget.get_by_role("slider").all(), positions, strict=True):
        slider.fill(str(position))
    return shown(widget)


@pytest.mark.parametrize("address", ["lessons/the-rule/", ""])
def test_the_rule_shows_what_the_library_says(revisit, address):
    widget = explorer_on(revisit(address))
    for sse, step in [(1, 0), (64, 3), (119, 7), (120, 10)]:
        state = move(widget, sse, step)
        expected = adjr2.compare(n=int(state["n"]), k=2, sse_reduced=120, sse_full=sse, sst=200)
        assert state["sse"] == str(sse)
        assert state["df"] == str(expected.df_full)
        assert state["f"] == format_number(expected.f, 3)
        assert state["mse_full"] == format_number(expected.mse_full, 2)
        assert state["adj_full"].replace("−", "-") == format_number(expected.adj_r2_full)
        assert expected.verdict in widget.get_by_role("status").text_content()


def test_the_tie_and_the_perfect_fit_can_be_hit_at_every_size(revisit):
    widget = explorer_on(revisit(""))
    for step in range(len(explorers.rule.ROWS)):
        move(widget, 7, step)
        widget.get_by_text("Go to the tie").click()
        tie = shown(widget)
        assert tie["f"] == "1.000"
        assert tie["adj_full"] == tie["adj_reduced"]
        assert "unchanged" in tie["sentence"]
        widget.get_by_text("Perfect fit").click()
        perfect = shown(widget)
        assert perfect["f"] == "undefined"
        assert perfect["adj_full"] == "1.0000"


def test_it_answers_before_the_next_frame(revisit):
    assert explorer_on(revisit("")).evaluate(SSE_ONE_FRAME_AFTER_A_MOVE) == "33"


def test_a_negative_score_is_drawn_left_of_zero(revisit):
    widget = explorer_on(revisit(""))
    assert move(widget, 120, 0)["adj_full"].startswith("−")
    bar = widget.locator(".signed").last.bounding_box()
    zero = widget.locator(".zero").last.bounding_box()
    assert bar["width"] > 10
    assert bar["x"] + bar["width"] == pytest.approx(zero["x"], abs=1)


def test_keyboard_mouse_and_touch_all_move_it(visit):
    widget = explorer_on(visit("", has_touch=True))
    slider = widget.get_by_role("slider").first
    slider.press("ArrowRight")
    assert shown(widget)["sse"] == "101"
    assert slider.get_attribute("aria-valuetext") == "101"
    slider.tap(position={"x": 20, "y": 15})
    assert int(shown(widget)["sse"]) < 20
    slider.drag_to(slider, source_position={"x": 20, "y": 15}, target_position={"x": 170, "y": 15})
    assert 50 < int(shown(widget)["sse"]) < 75


def assert_it_shows_the_fit(widget, fit):
    state = shown(widget)
    assert state["r2"] == show(fit.r2, 3)
    assert state["adj_r2"] == show(fit.adj_r2, 3)
    assert state["df"] == str(fit.df)
    assert state["training_error"] == show(fit.sse / fit.n, 1)


def test_noise_is_added_until_r2_is_1(visit):
    widget = explorer_on(visit("lessons/what-adjusted-r2-charges/"))
    widget.get_by_text("Other noise").click()
    predictors = ["area"]
    for column in range(9):
        widget.get_by_text("Add a column").click()
        predictors.append(f"noise{column}")
        fit = adjr2.fit(explorers.noise.table(2), response="rent", predictors=predictors)
        assert_it_shows_the_fit(widget, fit)
    widget.get_by_text("Add a column").press("Enter")
    state = shown(widget)
    assert state["r2"] == "1.000"
    assert state["adj_r2"] == "undefined"
    assert state["training_error"] == "0.0"
    drawn = [line.get_attribute("points") for line in widget.locator("polyline").all()[:2]]
    assert [len(points.split()) for points in drawn] == [11, 10]


def test_every_set_of_noise_fits_perfectly_and_predicts_far_worse():
    for draw in range(1, explorers.noise.DRAWS + 1):
        first, *_, last = explorers.noise.steps(draw)
        assert first.test_error == pytest.approx(6, rel=0.1)
        assert last.r2 == 1
        assert last.test_error > 2 * first.test_error


def test_the_scale_agrees_with_the_thresholds(revisit):
    widget = explorer_on(revisit("lessons/other-criteria/"))
    for tenths, step, q in [(10, 0, 1), (25, 3, 1), (31, 7, 5), (80, 0, 5)]:
        state = move(widget, tenths, step, q)
        thresholds = adjr2.thresholds(n=int(state["n"]), k=3, q=q)
        for name in ("adjusted_r2", "aic", "bic", "f_test"):
            assert float(state[name]) == pytest.approx(thresholds[name], abs=0.005)
            keeps = state[f"says_{name}"] == "keeps"
            assert keeps == (tenths / 10 > thresholds[name])


def test_a_third_variable_raises_the_score_in_every_role_and_mends_the_effect_in_one(revisit):
    widget = explorer_on(revisit("lessons/should-it-be-in-my-model/"))
    arrows_of = {
        "common cause": {"walk-to-rent", "third-to-walk", "third-to-rent"},
        "mediator": {"walk-to-rent", "walk-to-third", "third-to-rent"},
        "consequence": {"walk-to-rent", "rent-to-third"},
    }
    for role, arrows in arrows_of.items():
        widget.get_by_label(role).check()
        assert set(widget.locator(".causes line").evaluate_all(CLASSES_OF_THE_VISIBLE)) == arrows
        right_model = "walk_full" if role == "common cause" else "walk_reduced"
        for strength in range(1, explorers.roles.STRONGEST + 1):
            state = move(widget, strength)
            assert state["verdict"] == "rises"
            assert state[right_model] == "−0.25"
            assert (state["direction"] == "towards") == (role == "common cause")
        assert state["walk_full"] != state["walk_reduced"]


def test_samples_pile_up_around_the_known_means(revisit):
    widget = explorer_on(revisit("lessons/what-it-estimates/"))
    pile = widget.locator(".histogram path").last
    width = "path => path.getBBox().width"
    assert pile.evaluate(width) == 1
    for _ in explorers.samples.COUNTS[1:]:
        widget.get_by_text("Draw more").click()
    assert pile.evaluate(width) > 15
    state = shown(widget)
    assert (state["count"], state["n"], state["truth"]) == ("2,000", "30", "0.3")
    assert float(state["mean_r2"]) == pytest.approx(0.409, abs=0.011)
    assert float(state["mean_adj_r2"]) == pytest.approx(0.286, abs=0.011)
    # With no real predictor, R² averages k / (n − 1).
    state = move(widget, len(explorers.samples.COUNTS) - 1, 0, 0)
    assert float(state["mean_r2"]) == pytest.approx(5 / 14, abs=0.011)


def test_data_load_when_needed_and_a_failure_can_be_retried(visit, server):
    page = visit("lessons/the-rule/")
    tables = "assets/explorers/"
    assert not server.was_asked_for(tables)
    server.broken.append(tables)
    widget = page.locator(".explorer").first
    widget.scroll_into_view_if_needed()
    expect(widget).to_contain_text("did not load")
    server.mend()
    widget.get_by_role("slider").first.fill("60")
    expect(widget.locator("[data-text=f]").first).to_have_text("11.000")
