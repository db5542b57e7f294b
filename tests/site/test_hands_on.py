"""The explorers in which a reader drags points or shuffles a column."""

import numpy as np
import pytest
from playwright.sync_api import expect

import adjr2
from _tooling.apps.explorers import shuffle
from _tooling.common.numbers import show
from tests.site.built import assert_accessible
from tests.site.exploring import explorer_on, shown

POINTS = "lessons/r2-never-falls/"
ADDED = "lessons/what-a-predictor-adds/"
SHUFFLE = "lessons/why-the-bar-is-1/"

CHANGES_DURING_THE_EVENT = """(widget) => {
    const before = widget.innerText;
    const press = new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true });
    widget.querySelector(".handle")?.dispatchEvent(press);
    widget.querySelector("[data-more='1000']")?.click();
    return widget.innerText !== before;
}"""


def compared(added, **columns):
    """The comparison that adds a predictor to area, with some of the flats' columns replaced."""
    data = adjr2.flats() | columns
    return adjr2.compare_data(data, response="rent", reduced=["area"], added=[added])


def point(widget, flat):
    return widget.get_by_role("slider", name=f"flat {flat}")


def heights(widget):
    script = "points => points.map(point => Number(point.getAttribute('aria-valuenow')))"
    return widget.get_by_role("slider").evaluate_all(script)


def centre(widget, flat):
    box = point(widget, flat).locator(".knob").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, x, y, down):
    """With a real touch, which the browser would otherwise take for scrolling."""
    session = page.context.new_cdp_session(page)

    def touch(kind, points):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    touch("touchStart", [{"x": x, "y": y}])
    for share in (0.2, 0.4, 0.6, 0.8, 1):
        touch("touchMove", [{"x": x, "y": y + down * share}])
    touch("touchEnd", [])


def assert_it_has_answered_by_the_time_that_the_event_is_over(widget):
    assert widget.evaluate(CHANGES_DURING_THE_EVENT)


@pytest.mark.parametrize("address", [POINTS, ADDED])
def test_a_point_follows_the_mouse_a_finger_and_the_keys(visit, server, address):
    page = visit(address, has_touch=True)
    widget = explorer_on(page)
    start = shown(widget)
    x, y = centre(widget, "F")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 30, steps=3)
    page.mouse.up()
    page.mouse.move(x, y)
    assert centre(widget, "F") == pytest.approx((x, y + 30), abs=1.5)

    scrolled = page.evaluate("scrollY")
    x, y = centre(widget, "J")
    swipe(page, x, y, -40)
    assert centre(widget, "J") == pytest.approx((x, y - 40), abs=1.5)

    third = point(widget, "C")
    before = heights(widget)[2]
    third.press("ArrowDown")
    assert heights(widget)[2] == pytest.approx(before - 0.5)
    for key in ("End", "ArrowUp"):
        third.press(key)
        assert third.get_attribute("aria-valuenow") == third.get_attribute("aria-valuemax")
    assert page.evaluate("scrollY") == scrolled
    assert shown(widget) != start
    assert_accessible(page)

    widget.get_by_text("Reset").click()
    assert shown(widget) == start
    assert not server.was_asked_for("runtime/")
    assert_it_has_answered_by_the_time_that_the_event_is_over(widget)

    # Away from the points, a swipe scrolls the page as usual.
    box = widget.locator(".plot").bounding_box()
    swipe(page, box["x"] + box["width"] - 9, box["y"] + box["height"] - 9, -60)
    page.wait_for_function("before => scrollY > before", arg=scrolled)


def test_the_scores_follow_the_rents_and_r2_never_falls(visit):
    widget = explorer_on(visit(POINTS))
    expect(widget.locator("[data-text=r2_full]")).to_be_hidden()
    squares = widget.locator(".squares").get_attribute("d")
    widget.get_by_label("Add the door number").check()
    assert widget.locator(".squares").get_attribute("d") != squares
    presses = {"A": "End", "C": "Home", "I": "PageDown", "L": "Home", "K": "PageUp"}
    for flat, key in presses.items():
        point(widget, flat).press(key)
        state = shown(widget)
        expected = compared("door", rent=heights(widget))
        assert state["sse_reduced"] == show(expected.sse_reduced, 2)
        assert state["r2_full"] == show(expected.r2_full)
        assert state["gain"] == f"R² rises by {show(expected.r2_change)}"
    for each in widget.get_by_role("slider").all():
        each.press("Home")
    state = shown(widget)
    assert state["r2_full"] == "undefined"
    assert state["gain"] == "Equal rents have no R²"


def agreed_verdict(widget):
    """Whether adjusted R² rises, on which t, F, the sentence and the library must all agree."""
    state = shown(widget)
    f = float(state["f"])
    size_of_t = float(state["t"].lstrip("−"))
    rises = float(state["adj_r2_full"]) > float(state["adj_r2_reduced"])
    assert (size_of_t > 1) == rises
    assert (f > 1) == rises
    assert ("rises" in state["sentence"]) == rises
    # The residuals differ from the rents by a line in area, which changes no F.
    assert f == pytest.approx(compared("walk", rent=heights(widget)).f, abs=0.02)
    return rises


def test_t_f_and_adjusted_r2_cross_together(visit):
    widget = explorer_on(visit(ADDED))
    state = shown(widget)
    assert state["f"] == "3.000"
    assert state["t"] == "−1.732"
    seen = set()
    for _ in range(10):
        point(widget, "C").press("ArrowDown")
        seen.add(agreed_verdict(widget))
    assert seen == {True, False}
    widget.get_by_text("Tilt to the tie").click()
    state = shown(widget)
    assert state["f"] == "1.000"
    assert state["t"].lstrip("−") == "1.000"
    assert state["sentence"] == "is unchanged"
    assert state["adj_r2_full"] == state["adj_r2_reduced"]


def assert_the_walks_are_shuffled_and_fitted(widget):
    walks = [int(text) for text in widget.locator(".dealt b").all_text_contents()]
    assert sorted(walks) == sorted(adjr2.flats()["walk"])
    assert walks != sorted(walks)
    assert shown(widget)["f"] == show(compared("walk", walk=walks).f, 3)


def assert_the_pile_holds_the_first_shuffles(widget, count):
    comparisons = [shuffle.dealt(order) for order in shuffle.deals()["orders"][:count]]
    f = np.array([each.f for each in comparisons])
    removed = np.mean([each.sse_reduced - each.sse_full for each in comparisons])
    rises = np.mean(f > 1)
    significant = np.mean(f > adjr2.thresholds(n=12, k=1)["f_test"])
    state = shown(widget)
    assert state["which"] == f"Shuffle {count:,}"
    assert state["average"] == show(removed, 1)
    assert state["rises"] == f"{show(100 * rises, 1)}%"
    assert state["significant"] == f"{show(100 * significant, 1)}%"
    assert state["beyondReal"] == f"{show(100 * np.mean(f > compared('walk').f), 1)}%"
    in_theory = [adjr2.chance_of_rise(n=12, k=1), 0.05]
    assert [rises, significant] == pytest.approx(in_theory, rel=0.15)
    tallest = widget.locator(".pile.below").evaluate("pile => pile.getBBox().height")
    assert tallest == pytest.approx(np.mean(f < shuffle.BIN) / shuffle.BIN, abs=0.01)


def test_shuffles_pile_up_as_the_f_distribution_says(visit):
    widget = explorer_on(visit(SHUFFLE, has_touch=True))
    assert shown(widget)["f"] == "3.000"
    once = widget.get_by_role("button", name="once")
    thousand = widget.get_by_role("button", name="1,000")
    for act in (once.click, once.tap, lambda: once.press("Enter"), thousand.click):
        act()
        assert_the_walks_are_shuffled_and_fitted(widget)
    assert_the_pile_holds_the_first_shuffles(widget, 1003)

    thousand.click()
    expect(once).to_have_attribute("aria-disabled", "true")
    widget.get_by_text("Reset").click()
    state = shown(widget)
    assert state["f"] == "3.000"
    assert state["rises"] == "–"
    assert_it_has_answered_by_the_time_that_the_event_is_over(widget)
