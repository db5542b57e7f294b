"""What a reader stored with version 1 of each format still opens, whole.

The file beside this one was copied from a browser that had used the site as it then was. The
figures here are those that it showed. Neither may be changed to suit the site.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

STORED = json.loads(Path(__file__).with_name("stored-in-version-1.json").read_bytes())
RESTORE = f"""
    for (const [area, items] of Object.entries({json.dumps(STORED)})) {{
        for (const [key, value] of Object.entries(items)) {{
            window[area].setItem(key, JSON.stringify(value));
        }}
    }}
"""


def test_an_edited_block_of_a_lesson_opens(visit):
    page = visit("lessons/the-rule/", before=RESTORE)
    editor = page.locator(".runnable").first.locator("textarea")
    expect(editor).to_have_value('print("my own edit")')


def test_progress_the_chosen_topic_and_an_edited_solution_open(visit):
    page = visit("practice/?problem=sums-7", before=RESTORE)
    expect(page.locator("select[name=topic]")).to_have_value("vif")
    scores = ["From sums of squares: 0 of 1", "From a coefficient table: 1 of 1"]
    expect(page.locator(".tally li")).to_have_text(scores)
    expect(page.locator(".current textarea")).to_have_value('print("my edit of a solution")')


def test_a_paper_opens_with_its_answers_and_gets_the_same_score(visit):
    page = visit("practice/?mock", before=RESTORE)
    expect(page.locator(".questions input:checked")).to_have_count(4)
    page.get_by_role("button", name="Hand in").click()
    page.get_by_role("button", name="Hand in anyway").click()
    expect(page.locator(".review > .verdict")).to_have_text("3 of 5 right")


@pytest.mark.starts_python
def test_a_table_opens_with_its_model(visit):
    page = visit("your-data/", before=RESTORE)
    rows = page.locator(".predictors tbody tr")
    expect(rows).to_contain_text(["30.0579", "30.2935", "0.5778"])
    expect(page.locator(".predictors").get_by_label("age", exact=True)).not_to_be_checked()
