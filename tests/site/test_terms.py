"""A term of the glossary shows its meaning where it stands."""

from playwright.sync_api import expect

from tests.site.browsing import DESKTOP, SMALL_PHONE
from tests.site.built import assert_accessible, assert_fits

LESSON = "lessons/why-the-bar-is-1/"
MEANING = "The squared residuals of a model, added up."


def sse_in(page):
    return page.locator(".term", has_text="SSE").first


def test_pointing_shows_it_until_the_pointer_leaves(visit):
    page = visit(LESSON, viewport=DESKTOP)
    tip = page.locator(".term-tip")
    sse_in(page).hover()
    expect(tip).to_contain_text(MEANING)
    assert_accessible(page)
    tip.hover()
    expect(tip).to_be_visible()
    page.locator("h1").hover()
    expect(tip).to_be_hidden()


def test_a_tap_shows_it_on_the_screen_and_stays_on_the_page(visit):
    page = visit(LESSON, has_touch=True, viewport=SMALL_PHONE)
    tip = page.locator(".term-tip")
    for term in page.locator(".term:visible").all()[:12]:
        term.tap()
        expect(tip).to_contain_text(term.get_attribute("aria-description"))
        expect(tip).to_be_in_viewport(ratio=1)
        assert_fits(page)
        page.locator("h1").tap()
        expect(tip).to_be_hidden()
    assert page.url.endswith(LESSON)
    sse_in(page).tap()
    tip.get_by_text("Glossary").tap()
    expect(page.locator("#residual-sum-of-squares-sse")).to_be_in_viewport()


def test_the_keyboard_shows_it_closes_it_and_follows_it(visit):
    page = visit(LESSON)
    tip = page.locator(".term-tip")
    sse_in(page).focus()
    expect(tip).to_contain_text(MEANING)
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    page.keyboard.press("Enter")
    page.wait_for_url("**/reference/glossary/#residual-sum-of-squares-sse")


def test_without_scripts_it_is_a_link_with_a_title(revisit):
    term = sse_in(revisit(LESSON, java_script_enabled=False))
    assert term.get_attribute("title").startswith(MEANING)
    assert "reference/glossary/#" in term.get_attribute("href")
