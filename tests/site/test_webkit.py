"""The main paths in WebKit, which is Safari's engine."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.expected_conditions import (
    text_to_be_present_in_element,
    url_contains,
)
from selenium.webdriver.support.ui import Select, WebDriverWait

import adjr2
from tests.programs import lacking
from tests.site.answering import questions_of_problem
from tests.tooling.apps.your_data.tables import DATA, HEADER, as_csv, as_xlsx

PATIENCE_SECONDS = 90
# Imitating a graphics card, and optimising Python's engine, would more than double the work.
LESS_WORK = {
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_DISABLE_DMABUF_RENDERER": "1",
    "JSC_useOMGJIT": "false",
}


@pytest.fixture(scope="module")
def webkit():
    driver = shutil.which("WebKitWebDriver")
    browsers = sorted(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))
    if not (driver and browsers and shutil.which("Xvfb")):
        lacking("install WebKit's driver (on Debian: apt-get install webkit2gtk-driver xvfb)")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browsers[-1])
    options.add_argument("--automation")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x1000x24"]
    with ExitStack() as cleanup:
        screen = cleanup.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        cleanup.callback(screen.terminate)
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(driver, env=os.environ | display | LESS_WORK)
        service.start()
        cleanup.callback(service.stop)
        link = RemoteConnection(client_config=ClientConfig(service.service_url))
        browser = cleanup.enter_context(webdriver.Remote(link, options=options))
        browser.file_detector = UselessFileDetector()  # Files are on this machine: send paths.
        browser.implicitly_wait(PATIENCE_SECONDS)
        yield browser


def find(browser, selector):
    element = browser.find_element(By.CSS_SELECTOR, selector)
    browser.execute_script("arguments[0].scrollIntoView({ block: 'center' })", element)
    return element


def go(browser, address):
    browser.get(address)
    find(browser, "html[data-ready]")


def wait_for(browser, selector, text):
    appears = text_to_be_present_in_element((By.CSS_SELECTOR, selector), text)
    waiting = WebDriverWait(browser, PATIENCE_SECONDS, poll_frequency=0.1)
    waiting.until(appears, f"{selector} lacks {text}")


def test_the_calculator_follows_typing(webkit, server):
    go(webkit, f"{server.address}calculator/")
    field = find(webkit, "[name=sse_full]")
    field.clear()
    field.send_keys("399")
    wait_for(webkit, ".report", "0.0627")
    assert webkit.execute_script("return document.querySelector('.curve').getBBox().width") > 200


def test_a_file_and_a_workbook_get_their_answer(webkit, server, tmp_path):
    go(webkit, f"{server.address}your-data/")
    alone = adjr2.compare_data(DATA, response="price", reduced=["town"], added=["área"])
    for name, content in [("a.csv", as_csv(delimiter=";")), ("b.xlsx", as_xlsx())]:
        (tmp_path / name).write_bytes(content)
        find(webkit, "#table-file").send_keys(str(tmp_path / name))
        wait_for(webkit, ".opened", name)
        Select(find(webkit, "#choose-response")).select_by_visible_text("price")
        find(webkit, f"#choose-in-{HEADER.index('town')}").click()
        wait_for(webkit, ".predictors", adjr2.format_number(alone.f))
        find(webkit, "[data-do=another]").click()
    for fold, words in [("trust", "Point at a dot"), ("report", "We fitted")]:
        find(webkit, f"[data-fold={fold}] summary").click()
        wait_for(webkit, f"[data-part={fold}]", words)
    find(webkit, "[data-copy=report]").click()
    wait_for(webkit, "[data-fold=report]", "Copied.")
    find(webkit, "#plot-of-residuals").send_keys(Keys.ARROW_UP)
    wait_for(webkit, ".readout", "This is row")


def test_practice_marks_an_answer_and_a_mock_exam(webkit, server):
    go(webkit, f"{server.address}practice/?problem=sums-1")
    question, _ = questions_of_problem("sums-1")
    find(webkit, ".current .question input[type=text]").send_keys(f"{question.key:.4f}", Keys.ENTER)
    wait_for(webkit, ".current .question output", "✓")

    go(webkit, f"{server.address}practice/?problem=decide-1")
    (question,) = questions_of_problem("decide-1")
    find(webkit, f".current input[value='{question.key}']").click()
    find(webkit, ".current .question button").click()
    wait_for(webkit, ".current .question output", "✓")
    wait_for(webkit, ".tally", "Keep or drop?")

    Select(find(webkit, ".mock-setup [name=size]")).select_by_visible_text("5")
    find(webkit, "[data-do=start]").click()
    find(webkit, ".questions input")
    for place in range(5):
        box = webkit.find_elements(By.CSS_SELECTOR, ".questions .box")[place]
        choice = box.find_element(By.CSS_SELECTOR, "input")
        webkit.execute_script("arguments[0].scrollIntoView({ block: 'center' })", choice)
        choice.click()
    webkit.refresh()
    wait_for(webkit, ".answered", "5 of 5")
    find(webkit, "[data-do=hand-in]").click()
    wait_for(webkit, ".review > .verdict", "of 5 right")


def test_an_explorer_keeps_its_state_through_a_reload(webkit, server):
    go(webkit, f"{server.address}explorers/rule/?sse=90")
    find(webkit, "[data-loaded] [data-to=tie]").click()
    WebDriverWait(webkit, PATIENCE_SECONDS).until(url_contains("sse=110"))
    webkit.refresh()
    wait_for(webkit, ".verdict", "unchanged")


def test_a_term_shows_its_meaning_and_search_finds_its_index(webkit, server):
    go(webkit, f"{server.address}lessons/why-the-bar-is-1/")
    find(webkit, ".term[href$='#predictor']").click()
    wait_for(webkit, ".term-tip", "A variable that a model uses")
    find(webkit, "input[aria-label=Search]").send_keys("mediator")
    wait_for(webkit, ".md-search-result__list", "Should this variable")


def test_an_edited_block_runs(webkit, server):
    go(webkit, server.address)
    find(webkit, "[data-action=edit]").click()
    editor = find(webkit, "textarea")
    webkit.execute_script("arguments[0].select()", editor)
    editor.send_keys("if 1:\nprint(6 * 7)")
    find(webkit, "[data-action=run]").click()
    wait_for(webkit, ".runnable output", "42")
