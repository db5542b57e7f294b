"""Opens an explorer, and reads what it shows."""

from playwright.sync_api import expect

_TEXTS = "nodes => Object.fromEntries(nodes.map(node => [node.dataset.text, node.textContent]))"


def explorer_on(page):
    widget = page.locator(".explorer").first
    widget.scroll_into_view_if_needed()
    expect(widget).to_have_attribute("data-loaded", "")
    return widget


def shown(widget):
    """The text of each of its readouts, by name."""
    return widget.locator("[data-text]").evaluate_all(_TEXTS)
