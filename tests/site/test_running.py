import pytest
from playwright.sync_api import expect

from .built import LESSONS, assert_accessible, open_answers


def press(block, name):
    block.get_by_role("button", name=name).click()


def run(block, code=None):
    if code is not None:
        if not block.get_by_role("textbox").count():
            press(block, "Edit")
        block.get_by_role("textbox").fill(code)
    block.locator("output").evaluate("output => output.textContent = 'not yet run'")
    press(block, "Run")
    expect(block.get_by_role("button", name="Run")).to_be_visible()
    return block.locator("output").text_content()


@pytest.fixture
def block(visit):
    return visit("").locator(".runnable")


@pytest.mark.parametrize("address", LESSONS)
def test_every_block_prints_in_the_browser_what_the_page_shows(visit, address):
    page = visit(address)
    open_answers(page)
    blocks = page.locator(".runnable").all()
    assert blocks
    for block in blocks:
        shown = block.locator("output").text_content()
        assert run(block) == shown


def test_edits_errors_and_reset(block):
    shown = block.locator("output").text_content()
    assert run(block, "x = '<b>bold</b>'\nprint(x)") == "<b>bold</b>\n"
    assert block.locator("output b").count() == 0
    assert run(block, "print(x)") == "Line 1: print(x)\nNameError: name 'x' is not defined"
    assert run(block, "print(1)\nif").startswith("Line 2: if\nSyntaxError")
    assert run(block, "import adjr2\nadjr2.compare_t(n=3, k=1, t=2)").startswith(
        "Line 2: adjr2.compare_t(n=3, k=1, t=2)\nValueError: n=3 is too few rows"
    )
    assert "pandas is not here" in run(block, "import pandas")
    assert "SystemExit" in run(block, "raise SystemExit")
    assert_accessible(block.page)
    block.get_by_role("textbox").press("Tab")
    expect(block.get_by_role("button", name="Run")).to_be_focused()
    press(block, "Reset")
    assert block.locator("output").text_content() == shown == run(block)


def test_endless_code_is_stopped_and_the_next_run_works(block):
    flood = run(block, "while True:\n    try: print('x' * 99)\n    except Exception: pass")
    assert flood.endswith("cut at 20,000 characters.") and len(flood) < 20_100
    block.get_by_role("textbox").fill("while True: pass")
    press(block, "Run")
    expect(block.locator(".status")).to_have_text("Running…")
    press(block, "Stop")
    expect(block.locator(".status")).to_have_text("Stopped.")
    expect(block.get_by_role("textbox")).to_have_value("while True: pass")
    assert run(block, "print(2)") == "2\n"


@pytest.mark.parametrize("file", ["manifest.json", "pyodide.asm.wasm", "pyodide.asm.mjs", "numpy-"])
def test_a_failed_download_can_be_tried_again(block, server, file):
    server.broken.append(file)
    run(block, "import numpy\nprint(numpy.sum([1, 2]))")
    expect(block.locator(".status")).to_contain_text("download failed")
    server.broken[:] = ["nothing more"]
    assert run(block) == "3\n"


def test_the_download_shows_its_size_and_happens_once(block, server):
    block.locator(".status").evaluate(
        """status => new MutationObserver(() => window.said += status.innerHTML)
            .observe(status, { childList: true })"""
    )
    run(block)
    said = block.page.evaluate("window.said")
    assert " MB" in said and "<progress" in said
    assert not any("numpy-" in path for path in server.asked)
    block.page.reload()
    block.page.wait_for_selector("html[data-ready]", state="attached")
    assert "verdict" in run(block)
    assert sum(".wasm" in path or "stdlib-" in path for path in server.asked) == 2
