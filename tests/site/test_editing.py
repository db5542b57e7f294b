import json

from playwright.sync_api import expect

from tests.site.built import PREFIX, assert_accessible, open_answers

LESSON = "lessons/the-rule/"


def edit(block, code):
    block.get_by_role("button", name="Edit").click()
    block.get_by_role("textbox").fill(code)
    return block.get_by_role("textbox")


def test_the_keys(visit, server):
    page = visit("", color_scheme="dark")
    assert not any("editor" in path for path in server.asked)
    block = page.locator(".runnable")
    editor = edit(block, "")
    editor.press_sequentially("for x in (1, 2):\ny = x\nprint(y)\n")
    editor.press("Tab")
    expect(editor).to_have_value("for x in (1, 2):\n    y = x\n    print(y)\n        ")
    editor.press("Shift+Tab")
    editor.press("Control+Enter")
    expect(block.locator("output")).to_have_text("1\n2\n")
    expect(editor).to_have_value("for x in (1, 2):\n    y = x\n    print(y)\n    ")
    assert_accessible(page)
    editor.press("Escape")
    editor.press("Tab")
    expect(block.get_by_role("button", name="Run")).to_be_focused()
    editor.press("Tab")
    expect(editor).to_be_focused()


def test_an_edit_lasts_until_it_is_reset(visit, server):
    page = visit(LESSON)
    block = page.locator(".runnable").nth(1)
    shown = block.locator("output").text_content()
    edit(block, "print('<mine>')")
    for address in ("", LESSON):
        page.goto(server.address + address)
        page.wait_for_selector("html[data-ready]", state="attached")
        assert page.locator(".editor").count() == (address == LESSON)
    expect(block.get_by_role("textbox")).to_have_value("print('<mine>')")
    expect(block.locator("output")).to_be_empty()
    block.get_by_role("button", name="Reset").click()
    assert block.locator("output").text_content() == shown
    page.reload()
    page.wait_for_selector("html[data-ready]", state="attached")
    assert page.locator(".editor").count() == 0


def test_version_1_edits_open_though_blocks_have_moved_or_changed(visit):
    page = visit(LESSON)
    open_answers(page)
    second = page.locator(".runnable .highlight").nth(1).text_content().rstrip()
    edits = [
        {"original": second, "index": 0, "code": "moved"},
        {"original": "since reworded", "index": 2, "code": "reworded"},
        "damaged",
    ]
    key = f"adjr2 {PREFIX} edits {LESSON} v1"
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(edits)])
    page.reload()
    for at, code in [(1, "moved"), (2, "reworded")]:
        expect(page.locator(".runnable").nth(at).locator("textarea")).to_have_value(code)
    assert page.locator(".editor").count() == 2


def test_without_storage_a_block_can_be_edited_and_says_that_it_is_not_kept(visit):
    block = visit("", before="Storage.prototype.setItem = () => { throw new Error('full'); }")
    block = block.locator(".runnable")
    edit(block, "print(1)")
    expect(block.locator(".status")).to_contain_text("will not keep")


def test_an_editor_that_does_not_load_says_so(visit, server):
    server.broken.append("vendor/editor/index.js")
    block = visit("").locator(".runnable")
    block.get_by_role("button", name="Edit").click()
    expect(block.locator(".status")).to_contain_text("editor did not load")
