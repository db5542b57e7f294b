"""A lesson's blocks, run by Python in the browser."""

import pytest
from playwright.sync_api import expect

from tests.site.browsing import record_changes, reload
from tests.site.built import LESSONS, assert_accessible

pytestmark = pytest.mark.starts_python

# Shows another page's blocks at the foot of this one, in place of any that it showed before.
BORROW_BLOCKS = """async (address) => {
    const html = await (await fetch(address)).text();
    const lesson = new DOMParser().parseFromString(html, "text/html");
    const holder = document.createElement("div");
    holder.className = "borrowed";
    holder.append(...lesson.querySelectorAll(".runnable"));
    document.querySelector(".borrowed")?.remove();
    document.querySelector("article").append(holder);
}"""
# Leaves in `window.printed` what each block printed. Run is hidden for as long as a block runs.
RUN_EACH = """(blocks) => {
    const runOne = (block) => new Promise((done) => {
        const button = block.querySelector("[data-action=run]");
        const output = block.querySelector("output");
        output.textContent = "not yet run";
        button.click();
        const observer = new MutationObserver(() => {
            if (!button.hidden) done(output.textContent);
        });
        observer.observe(button, { attributeFilter: ["hidden"] });
    });
    const runAll = async () => {
        const printed = [];
        for (const block of blocks) printed.push(await runOne(block));
        window.printed = printed;
    };
    window.printed = null;
    runAll();
}"""
FORGET_A_KEPT_FILE = """async (part) => {
    for (const name of await caches.keys()) {
        const kept = await caches.open(name);
        for (const request of await kept.keys()) {
            if (request.url.includes(part)) await kept.delete(request);
        }
    }
}"""
SPOIL_THE_KEPT_ENGINE = """async () => {
    const kept = await caches.open((await caches.keys())[0]);
    const engine = (await kept.keys()).find((request) => request.url.includes(".wasm"));
    const { size } = await (await kept.match(engine)).blob();
    await kept.put(engine, new Response(new Uint8Array(size)));
}"""
USES_THE_STANDARD_LIBRARY = """import statistics, xml.dom.minidom, importlib.metadata
try:
    from pprint import pprint
except ImportError:
    pprint = None
pprint(statistics.mean([1, 2]))
print("é".encode("cp850"))"""


def button(block, name):
    return block.get_by_role("button", name=name)


def run(block, code=None):
    """What the block prints, after any `code` has replaced its own."""
    if code is not None:
        if not block.get_by_role("textbox").count():
            button(block, "Edit").click()
        block.get_by_role("textbox").fill(code)
    block.locator("output").evaluate("output => output.textContent = 'not yet run'")
    button(block, "Run").click()
    button(block, "Run").wait_for()
    return block.locator("output").text_content()


@pytest.fixture
def block(visit):
    """The home page's block, in a browser that has never downloaded Python."""
    return visit("").locator(".runnable").first


@pytest.fixture
def used_block(revisit):
    """The home page's block with its own code, where Python may be running already."""
    block = revisit("").locator(".runnable").first
    if button(block, "Reset").is_visible():
        button(block, "Reset").click()
    return block


def test_a_double_click_runs(used_block):
    used_block.locator(".status").evaluate("status => status.textContent = 'not yet run'")
    button(used_block, "Run").dblclick()
    expect(used_block.locator(".status")).to_have_text("Done.")


def test_edits_errors_and_reset(used_block):
    block = used_block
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
    expect(button(block, "Run")).to_be_focused()
    button(block, "Reset").click()
    assert block.locator("output").text_content() == shown
    assert run(block) == shown


def test_endless_code_is_stopped_and_the_next_run_works(used_block):
    block = used_block
    flood = run(block, "while True:\n    try: print('x' * 99)\n    except Exception: pass")
    assert flood.endswith("cut at 20,000 characters.")
    assert len(flood) < 20_100
    block.get_by_role("textbox").fill("while True: pass")
    button(block, "Run").click()
    expect(block.locator(".status")).to_have_text("Running…")
    button(block, "Stop").click()
    expect(block.locator(".status")).to_have_text("Stopped.")
    expect(block.get_by_role("textbox")).to_have_value("while True: pass")
    assert run(block, "print(2)") == "2\n"


def test_a_failed_start_ends_and_the_next_try_downloads_again(used_block):
    block = used_block
    run(block)
    block.page.evaluate(SPOIL_THE_KEPT_ENGINE)
    reload(block.page)
    run(block)
    expect(block.locator(".status")).to_contain_text("failed to start")
    assert "verdict" in run(block)


@pytest.mark.parametrize("address", LESSONS)
def test_every_block_prints_in_the_browser_what_the_page_shows(revisit, address):
    """Each lesson's blocks are run on the home page, so that Python starts only once."""
    page = revisit("")
    page.evaluate(BORROW_BLOCKS, address)
    blocks = page.locator(".borrowed .runnable")
    shown = blocks.locator("output").all_text_contents()
    assert shown
    blocks.evaluate_all(RUN_EACH)
    assert page.wait_for_function("window.printed", polling=50).json_value() == shown


def test_a_failed_download_can_be_tried_again(block, server):
    """Each try gets past the file that failed before it, and the last one runs."""
    code = "import numpy\nprint(numpy.sum([1, 2]))"
    for file in ("manifest.json", "pyodide.asm.wasm", "pyodide.asm.mjs", "numpy-"):
        block.page.evaluate(FORGET_A_KEPT_FILE, file)
        server.broken[:] = [file]
        server.asked.clear()
        run(block, code)
        expect(block.locator(".status"), file).to_contain_text("download failed")
        assert server.was_asked_for(file)
    server.mend()
    assert run(block) == "3\n"


def test_python_is_downloaded_once_with_its_size_shown_and_the_rest_when_imported(block, server):
    said = record_changes(block.locator(".status"))
    run(block)
    assert " MB" in said()
    assert "<progress" in said()
    assert not server.was_asked_for("numpy-")
    reload(block.page)
    assert "verdict" in run(block)
    for file in (".wasm", "core-"):
        assert len([path for path in server.asked if file in path]) == 1, file
    assert not server.was_asked_for("stdlib-")
    assert run(block, USES_THE_STANDARD_LIBRARY) == "1.5\nb'\\x82'\n"


def test_output_never_stands_under_code_that_did_not_print_it(block, server):
    server.stalled.append("manifest.json")
    button(block, "Edit").click()
    block.get_by_role("textbox").fill("print(1)")
    expect(block.locator("output")).to_be_empty()
    button(block, "Run").click()
    block.get_by_role("textbox").fill("print(2)")
    server.released.set()
    expect(block.locator(".status")).to_contain_text("changed the code")
    expect(block.locator("output")).to_be_empty()
    assert run(block) == "2\n"


def test_a_stalled_download_ends_and_can_be_tried_again(block, server):
    block.page.clock.install()
    server.stalled.append(".wasm")
    button(block, "Run").click()
    status = block.locator(".status")
    expect(status).to_contain_text("Downloading")
    # The other files must arrive first, since each piece renews the page's patience.
    block.page.wait_for_timeout(1500)
    block.page.clock.fast_forward(31_000)
    expect(status).to_contain_text("has stalled")
    server.released.set()
    assert "verdict" in run(block)


def test_no_stray_key_leaves_the_page(visit):
    page = visit("lessons/the-rule/")
    address = page.url
    button(page.locator(".runnable").first, "Edit").focus()
    for key in ".,np":
        page.keyboard.press(key)
    page.wait_for_timeout(500)
    assert page.url == address
