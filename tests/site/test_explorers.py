import pytest
from playwright.sync_api import expect

import adjr2
from _tooling.apps import explorers
from _tooling.common.numbers import show
from adjr2 import format_number


def explorer(visit, address, **options):
    widget = visit(address, **options).locator(".explorer")
    widget.scroll_into_view_if_needed()
    expect(widget).to_have_attribute("data-loaded", "")
    return widget


def shown(widget):
    pairs = "nodes => Object.fromEntries(nodes.map(node => [node.dataset.text, node.textContent]))"
    return widget.locator("[data-text]").evaluate_all(pairs)


def move(widget, *positions):
    for slider, position in zip(widget.get_by_role("slider").all(), positions, strict=True):
        slider.fill(str(position))
    return shown(widget)


@pytest.mark.parametrize("address", ["", "lessons/the-rule/"])
def test_the_rule_shows_what_the_library_says(visit, address):
    widget = explorer(visit, address)
    for sse, step in [(1, 0), (64, 3), (119, 7), (120, 10)]:
        state = move(widget, sse, step)
        c = adjr2.compare(n=int(state["n"]), k=2, sse_reduced=120, sse_full=sse, sst=200)
        assert (state["sse"], state["df"]) == (str(sse), str(c.df_full))
        assert (state["f"], state["mse_full"]) == (
            format_number(c.f, 3),
            format_number(c.mse_full, 2),
        )
        assert state["adj_full"].replace("−", "-") == format_number(c.adj_r2_full)
        assert c.verdict in widget.get_by_role("status").text_content()


def test_the_tie_and_the_perfect_fit_can_be_hit_at_every_size(visit):
    widget = explorer(visit, "")
    for step in range(len(explorers.rule.ROWS)):
        move(widget, 7, step)
        widget.get_by_text("Go to the tie").click()
        state = shown(widget)
        assert (state["f"], state["adj_full"]) == ("1.000", state["adj_reduced"])
        assert "unchanged" in state["sentence"]
        widget.get_by_text("Perfect fit").click()
        assert (shown(widget)["f"], shown(widget)["adj_full"]) == ("undefined", "1.0000")


def test_keyboard_mouse_and_touch_all_move_it(visit):
    widget = explorer(visit, "", has_touch=True)
    slider = widget.get_by_role("slider").first
    slider.press("ArrowRight")
    assert shown(widget)["sse"] == slider.get_attribute("aria-valuetext") == "101"
    slider.tap(position={"x": 20, "y": 15})
    assert int(shown(widget)["sse"]) < 20
    slider.drag_to(slider, source_position={"x": 20, "y": 15}, target_position={"x": 170, "y": 15})
    assert 50 < int(shown(widget)["sse"]) < 75


def test_it_answers_before_the_next_frame(visit):
    then = """async (widget) => {
        const slider = widget.querySelector("input");
        slider.value = 33;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        await new Promise(requestAnimationFrame);
        return widget.querySelector("[data-text=sse]").textContent;
    }"""
    assert explorer(visit, "").evaluate(then) == "33"


def test_noise_is_added_until_r2_is_1(visit):
    widget = explorer(visit, "lessons/what-adjusted-r2-charges/")
    widget.get_by_text("Other noise").click()
    for q in range(1, 10):
        widget.get_by_text("Add a column").click()
        names = ["area", *(f"noise{j}" for j in range(q))]
        fit = adjr2.fit(explorers.noise.table(2), response="rent", predictors=names)
        state = shown(widget)
        assert (state["r2"], state["adj_r2"]) == (show(fit.r2, 3), show(fit.adj_r2, 3))
        assert (state["df"], state["old_miss"]) == (str(fit.df), show(fit.sse / fit.n, 1))
    widget.get_by_text("Add a column").press("Enter")
    state = shown(widget)
    assert (state["r2"], state["adj_r2"], state["old_miss"]) == ("1.000", "undefined", "0.0")
    drawn = [line.get_attribute("points") for line in widget.locator("polyline").all()[:2]]
    assert [len(points.split()) for points in drawn] == [11, 10]


def test_every_set_of_noise_fits_perfectly_and_predicts_far_worse():
    for draw in range(1, explorers.noise.DRAWS + 1):
        first, *_, last = explorers.noise.steps(draw)
        assert first.new_miss == pytest.approx(6, rel=0.1)
        assert last.r2 == 1 and last.new_miss > 2 * first.new_miss


def test_the_scale_agrees_with_the_thresholds(visit):
    widget = explorer(visit, "lessons/other-criteria/")
    for tenths, step, q in [(10, 0, 1), (25, 3, 1), (31, 7, 5), (80, 0, 5)]:
        state = move(widget, tenths, step, q)
        bars = adjr2.thresholds(n=int(state["n"]), k=3, q=q)
        for name in ("adjusted_r2", "aic", "bic", "f_test"):
            assert state[name] == format_number(bars[name], 2)
            assert (state[f"says_{name}"] == "keeps") == (tenths / 10 > bars[name])


def test_data_load_when_needed_and_a_failure_can_be_retried(visit, server):
    page = visit("lessons/the-rule/")
    assert not any("explorers/" in path for path in server.asked)
    server.broken.append("explorers/")
    widget = page.locator(".explorer")
    widget.scroll_into_view_if_needed()
    expect(widget).to_contain_text("did not load")
    server.broken[:] = ["nothing more"]
    widget.get_by_role("slider").first.fill("60")
    expect(widget.locator("[data-text=f]").first).to_have_text("11.000")


def test_a_negative_score_is_drawn_left_of_zero(visit):
    widget = explorer(visit, "")
    assert move(widget, 120, 0)["adj_full"].startswith("−")
    bar, zero = (widget.locator(part).last.bounding_box() for part in (".signed", ".zero"))
    assert bar["width"] > 10 and bar["x"] + bar["width"] == pytest.approx(zero["x"], abs=1)
