import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.site.built import LESSONS, SITE, assert_accessible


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


def test_every_block_prints_in_the_browser_what_the_page_shows(visit):
    """The blocks of all the lessons are put on one page, so that Python starts only once."""
    page = visit("")
    for address in LESSONS:
        lesson = BeautifulSoup((SITE / address / "index.html").read_bytes(), "html.parser")
        html = "".join(map(str, lesson.select(".runnable")))
        page.locator("article").evaluate("(article, html) => article.innerHTML = html", html)
        assert html, address
        for block in page.locator(".runnable").all():
            shown = block.locator("output").text_content()
            assert run(block) == shown, address


def test_edits_errors_and_reset(block):
    shown = block.locator("output").text_content()
    assert run(block, "x = '<b>bold</b>'\nprint(x)") == "<b>bold</b>\n"
    assert block.locator("output b").count() == 0
    assert run(block, "print(x)") == "Line 1: print(x)\nNameError: name 'x' is not defined"
    assert run(block, "print(1)\nif").startswith("Line 2: if\nSyntaxError")
    assert run(block, "import adjr2\nadjr2.compare_t(n=3, k=1, t=2)").startswith(
        "Line 2: adjr2.compare_t(n=3, k=1, t=2)\nInputError: n=3 is too few rows"
    )
    assert "pandas is not here" in run(block, "import pandas")
    assert "SystemExit" in run(block, "raise SystemExit")
    assert_accessible(block.page)
    block.get_by_role("textbox").press("Escape")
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
    assert sum(".wasm" in path or "core-" in path for path in server.asked) == 2


def test_output_never_stands_under_code_that_did_not_print_it(block, server):
    server.stalled.append("manifest.json")
    press(block, "Edit")
    block.get_by_role("textbox").fill("print(1)")
    expect(block.locator("output")).to_be_empty()
    press(block, "Run")
    block.get_by_role("textbox").fill("print(2)")
    server.released.set()
    expect(block.locator(".status")).to_contain_text("changed the code")
    expect(block.locator("output")).to_be_empty()
    assert run(block) == "2\n"


def test_edited_code_can_import_the_standard_library(block, server):
    run(block)
    assert not any("stdlib-" in path for path in server.asked)
    code = """import statistics, xml.dom.minidom, importlib.metadata
try:
    from pprint import pprint
except ImportError:
    pprint = None
pprint(statistics.mean([1, 2]))
print("é".encode("cp850"))"""
    assert run(block, code) == "1.5\nb'\\x82'\n"


def test_a_double_click_runs(block):
    block.get_by_role("button", name="Run").dblclick()
    expect(block.locator(".status")).to_have_text("Done.")


def test_a_stalled_download_ends_and_can_be_tried_again(block, server):
    block.page.clock.install()
    server.stalled.append(".wasm")
    press(block, "Run")
    expect(block.locator(".status")).to_contain_text("Downloading")
    block.page.wait_for_timeout(1500)
    block.page.clock.fast_forward(31_000)
    expect(block.locator(".status")).to_contain_text("has stalled")
    server.released.set()
    assert "verdict" in run(block)


def test_a_failed_start_ends_and_the_next_try_downloads_again(block, server):
    run(block)
    block.page.evaluate(
        """async () => {
        const kept = await caches.open((await caches.keys())[0]);
        const engine = (await kept.keys()).find((request) => request.url.includes(".wasm"));
        const { size } = await (await kept.match(engine)).blob();
        await kept.put(engine, new Response(new Uint8Array(size)));
    }"""
    )
    block.page.reload()
    block.page.wait_for_selector("html[data-ready]", state="attached")
    run(block)
    expect(block.locator(".status")).to_contain_text("failed to start")
    assert "verdict" in run(block)


def test_no_stray_key_leaves_the_page(visit):
    page = visit("lessons/the-rule/")
    address = page.url
    page.get_by_role("button", name="Edit").first.focus()
    for key in ".,np":
        page.keyboard.press(key)
    page.wait_for_timeout(500)
    assert page.url == address
