"""The explorers in which a reader drags points or shuffles a column."""

import numpy as np
import pytest
from playwright.sync_api import expect

import adjr2
from _tooling.apps.explorers import shuffle
from _tooling.common.numbers import show
from tests.site.built import assert_accessible
from tests.site.test_explorers import explorer, shown

POINTS, ADDED = "lessons/r2-never-falls/", "lessons/what-a-predictor-adds/"
SHUFFLE = "lessons/why-the-bar-is-1/"


def compared(added, **columns):
    data = adjr2.flats() | columns
    return adjr2.compare_data(data, response="rent", reduced=["area"], added=[added])


def heights(widget):
    return [float(p.get_attribute("aria-valuenow")) for p in widget.get_by_role("slider").all()]


def centre(widget, flat):
    box = widget.get_by_role("slider", name=f"flat {flat}").locator(".knob").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def swipe(page, x, y, down):
    """With a real touch, which the browser would otherwise take for scrolling."""
    session = page.context.new_cdp_session(page)
    steps = [("touchStart", 0), *(("touchMove", down * i / 5) for i in range(1, 6))]
    for kind, moved in steps:
        touch = {"type": kind, "touchPoints": [{"x": x, "y": y + moved}]}
        session.send("Input.dispatchTouchEvent", touch)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("address", [POINTS, ADDED])
def test_a_point_follows_the_mouse_a_finger_and_the_keys(visit, server, address):
    widget = explorer(visit, address, has_touch=True)
    page, start = widget.page, shown(widget)
    x, y = centre(widget, "F")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 30, steps=3)
    page.mouse.up()
    page.mouse.move(x, y)
    assert centre(widget, "F") == pytest.approx((x, y + 30), abs=1.5)

    (x, y), scrolled = centre(widget, "J"), page.evaluate("scrollY")
    swipe(page, x, y, -40)
    assert centre(widget, "J") == pytest.approx((x, y - 40), abs=1.5)

    point, before = widget.get_by_role("slider", name="flat C"), heights(widget)[2]
    point.press("ArrowDown")
    assert heights(widget)[2] == pytest.approx(before - 0.5)
    for key in ("End", "ArrowUp"):
        point.press(key)
        assert point.get_attribute("aria-valuenow") == point.get_attribute("aria-valuemax")
    assert page.evaluate("scrollY") == scrolled and shown(widget) != start
    assert_accessible(page)

    widget.get_by_text("Reset").click()
    assert shown(widget) == start
    assert not any("runtime/" in path for path in server.asked)
    box = widget.locator(".plot").bounding_box()
    swipe(page, box["x"] + box["width"] - 9, box["y"] + box["height"] - 9, -60)
    page.wait_for_function("before => scrollY > before", arg=scrolled)


def test_the_scores_follow_the_rents_and_r2_never_falls(visit):
    widget = explorer(visit, POINTS)
    expect(widget.locator("[data-text=r2_full]")).to_be_hidden()
    squares = widget.locator(".squares").get_attribute("d")
    widget.get_by_label("Add the door number").check()
    assert widget.locator(".squares").get_attribute("d") != squares
    for flat, key in zip("ACILK", ["End", "Home", "PageDown", "Home", "PageUp"], strict=True):
        widget.get_by_role("slider", name=f"flat {flat}").press(key)
        state, c = shown(widget), compared("door", rent=heights(widget))
        assert (state["sse_reduced"], state["r2_full"]) == (show(c.sse_reduced, 2), show(c.r2_full))
        assert state["gain"] == f"R² rises by {show(c.r2_change)}"
    for point in widget.get_by_role("slider").all():
        point.press("Home")
    assert (shown(widget)["r2_full"], shown(widget)["gain"]) == (
        "undefined",
        "Equal rents have no R²",
    )


def test_t_f_and_adjusted_r2_cross_together(visit):
    widget, seen = explorer(visit, ADDED), set()
    assert (shown(widget)["f"], shown(widget)["t"]) == ("3.000", "−1.732")
    for _ in range(10):
        widget.get_by_role("slider", name="flat C").press("ArrowDown")
        state = shown(widget)
        rises = float(state["adj_r2_full"]) > float(state["adj_r2_reduced"])
        beyond = float(state["t"].lstrip("−")) > 1
        assert rises == beyond == (float(state["f"]) > 1) == ("rises" in state["sentence"])
        # The leftovers differ from the rents by a line in area, which changes no F.
        assert float(state["f"]) == pytest.approx(
            compared("walk", rent=heights(widget)).f, abs=0.02
        )
        seen.add(rises)
    assert seen == {True, False}
    widget.get_by_text("Tilt to the tie").click()
    state = shown(widget)
    assert (state["f"], state["t"].lstrip("−"), state["sentence"]) == (
        "1.000",
        "1.000",
        "is unchanged",
    )
    assert state["adj_r2_full"] == state["adj_r2_reduced"]


@pytest.mark.parametrize("address", [POINTS, ADDED, SHUFFLE])
def test_it_has_answered_by_the_time_that_the_event_is_over(visit, address):
    changed = """(widget) => {
        const before = widget.innerText;
        const press = new KeyboardEvent("keydown", { key: "ArrowUp", bubbles: true });
        widget.querySelector(".handle")?.dispatchEvent(press);
        widget.querySelector("[data-more='1000']")?.click();
        return widget.innerText !== before;
    }"""
    assert explorer(visit, address).evaluate(changed)


def test_shuffles_pile_up_as_the_f_distribution_says(visit):
    widget = explorer(visit, SHUFFLE, has_touch=True)
    assert shown(widget)["f"] == "3.000"
    once, thousand = (widget.get_by_role("button", name=name) for name in ("once", "1,000"))
    for act in (once.click, once.tap, lambda: once.press("Enter"), thousand.click):
        act()
        walks = list(map(int, widget.locator(".dealt b").all_text_contents()))
        assert sorted(walks) == sorted(adjr2.flats()["walk"]) != walks
        assert shown(widget)["f"] == show(compared("walk", walk=walks).f, 3)
    found = [shuffle.dealt(order) for order in shuffle.deals()["orders"][:1003]]
    f, removed = np.transpose([(c.f, c.sse_reduced - c.sse_full) for c in found])
    shares = np.mean(f > 1), np.mean(f > adjr2.thresholds(n=12, k=1)["f_test"])
    state = shown(widget)
    assert (state["which"], state["average"]) == ("Shuffle 1,003", show(removed.mean(), 1))
    assert [state["rises"], state["significant"]] == [f"{show(100 * s, 1)}%" for s in shares]
    assert shares == pytest.approx((adjr2.chance_of_rise(n=12, k=1), 0.05), rel=0.15)
    tallest = widget.locator(".pile.below").evaluate("pile => pile.getBBox().height")
    assert tallest == pytest.approx(np.mean(f < shuffle.BIN) / shuffle.BIN, abs=0.01)
    thousand.click()
    expect(once).to_have_attribute("aria-disabled", "true")
    widget.get_by_text("Reset").click()
    assert (shown(widget)["f"], shown(widget)["rises"]) == ("3.000", "–")
