"""The editor of a lesson's blocks, and the edits that it keeps."""

import pytest
from playwright.sync_api import expect

from tests.site.browsing import go_to, reload, store
from tests.site.built import assert_accessible, open_answers

LESSON = "lessons/the-rule/"
FULL_STORAGE = "Storage.prototype.setItem = () => { throw new Error('full'); }"


def edit(block, code):
    block.get_by_role("button", name="Edit").click()
    editor = block.get_by_role("textbox")
    editor.fill(code)
    return editor


@pytest.mark.starts_python
def test_the_keys(visit, server):
    page = visit("", color_scheme="dark")
    assert not server.was_asked_for("editor")
    block = page.locator(".runnable").first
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
    go_to(page, server.address)
    assert page.locator(".editor").count() == 0
    go_to(page, server.address + LESSON)
    assert page.locator(".editor").count() == 1
    expect(block.get_by_role("textbox")).to_have_value("print('<mine>')")
    expect(block.locator("output")).to_be_empty()
    block.get_by_role("button", name="Reset").click()
    assert block.locator("output").text_content() == shown
    reload(page)
    assert page.locator(".editor").count() == 0


def test_version_1_edits_open_though_blocks_have_moved_or_changed(visit):
    page = visit(LESSON)
    open_answers(page)
    blocks = page.locator(".runnable")
    second = blocks.nth(1).locator(".highlight").text_content().rstrip()
    edits = [
        {"original": second, "index": 0, "code": "moved"},
        {"original": "since reworded", "index": 2, "code": "reworded"},
        "damaged",
    ]
    store(page, f"edits {LESSON}", edits)
    reload(page)
    expect(blocks.nth(1).locator("textarea")).to_have_value("moved")
    expect(blocks.nth(2).locator("textarea")).to_have_value("reworded")
    assert page.locator(".editor").count() == 2


def test_edits_open_though_the_page_has_no_block_left_for_them(visit):
    page = visit(LESSON)
    blocks = page.locator(".runnable")
    published = blocks.count()
    second = blocks.nth(1).locator(".highlight").text_content().rstrip()
    edits = [
        {"original": "cut, and <its> place taken", "index": 1, "code": "displaced"},
        {"original": second, "index": 2, "code": "moved"},
        {"original": "cut from the end", "index": 98, "code": "last but one"},
        {"original": "cut as well", "index": 99, "code": "last"},
    ]
    store(page, f"edits {LESSON}", edits)
    reload(page)
    expect(blocks.nth(1).locator("textarea")).to_have_value("moved")
    blocks.last.locator("textarea").fill("changed again")
    reload(page)
    expect(blocks).to_have_count(published + 3)
    for place, code in enumerate(["displaced", "last but one", "changed again"], published):
        expect(blocks.nth(place).locator("textarea")).to_have_value(code)

    blocks.nth(published).get_by_role("button", name="Reset").click()
    expect(blocks.nth(published).locator(".highlight")).to_have_text("cut, and <its> place taken")
    reload(page)
    expect(blocks).to_have_count(published + 2)


def test_a_folded_block_is_shown_if_it_has_an_edit(visit):
    page = visit("lessons/why-the-bar-is-1/")
    fold = page.locator(".box-details").first
    fold.locator("summary").click()
    edit(fold, "print('mine')")
    reload(page)
    expect(fold.get_by_role("textbox")).to_be_visible()


def test_without_storage_a_block_can_be_edited_and_says_that_it_is_not_kept(visit):
    block = visit("", before=FULL_STORAGE).locator(".runnable").first
    edit(block, "print(1)")
    expect(block.locator(".status")).to_contain_text("will not keep")


def test_an_editor_that_does_not_load_says_so(visit, server):
    server.broken.append("vendor/editor/index.js")
    block = visit("").locator(".runnable").first
    block.get_by_role("button", name="Edit").click()
    expect(block.locator(".status")).to_contain_text("editor did not load")


def test_an_edited_blocks_long_line_is_printed_whole(visit):
    page = visit("")
    page.get_by_role("button", name="Edit").click()
    page.get_by_label("Python code").fill(f"numbers = {list(range(60))}\nprint({'9' * 200})")
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 680, "height": 900})
    editor = page.locator(".prism-code-editor")
    assert editor.evaluate("editor => editor.scrollWidth <= editor.clientWidth")
    assert editor.locator(".pce-line").first.bounding_box()["width"] <= 680
