"""Time what people wait for: a page's checks, a live reload, and Python in the browser."""

import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd
from playwright.sync_api import sync_playwright

from _tooling.page.store import ROOT, TOOLING

TIME_A_RUN = """block => new Promise(done => {
    const start = performance.now();
    new MutationObserver(() => done((performance.now() - start) / 1000))
        .observe(block.querySelector("output"), { childList: true });
    block.querySelector("[data-action=run]").click();
})"""
CONFIG = f"""
INHERIT: {ROOT / "mkdocs.yml"}
hooks: [{TOOLING / "publish/hooks.py"}]
theme:
  custom_dir: {TOOLING / "publish/overrides"}
"""
PATIENCE_SECONDS = 300  # The first build runs the labs.


def timed(task, *arguments):
    """The seconds that one call takes."""
    start = time.perf_counter()
    task(*arguments)
    return time.perf_counter() - start


def wait_for(address, text):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(address) as page:
            if text in page.read().decode():
                return
        time.sleep(0.05)
    raise TimeoutError(address)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        _host, port = probe.getsockname()
        return port


@contextmanager
def served_copy():
    """A copy of the pages that may be edited, and the address where `mkdocs serve` shows it."""
    with tempfile.TemporaryDirectory() as folder:
        docs = Path(folder, "docs")
        shutil.copytree(ROOT / "docs", docs, ignore=shutil.ignore_patterns("_tooling"))
        config = Path(folder, "mkdocs.yml")
        config.write_text(CONFIG)
        host = f"127.0.0.1:{free_port()}"
        command = [sys.executable, "-m", "mkdocs", "serve", "-q", "-f", config, "-a", host]
        with subprocess.Popen(command) as server:
            try:
                wait_for(f"http://{host}/", "adjusted")
                yield docs, f"http://{host}/"
            finally:
                server.terminate()


def large_tables(folder):
    """100,000 invented rows by 20 columns, two of them factors, saved in three ways."""
    draw = np.random.default_rng(0)
    frame = pd.DataFrame(draw.normal(size=(100_000, 18)).round(5)).add_prefix("v")
    for name in ("town", "other"):
        frame[name] = draw.choice(["Bern", "Genève", "Zürich"], len(frame))
    frame.to_csv(folder / "points.csv", index=False)
    frame.to_csv(folder / "commas.csv", index=False, sep=";", decimal=",", encoding="cp1252")
    frame.to_excel(folder / "book.xlsx", index=False)
    return [folder / name for name in ("points.csv", "commas.csv", "book.xlsx")]


def wait_to_see(page, selector):
    """Looks at every frame. Playwright's own wait looks only twice a second, which adds time."""
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)


def answer_for(page, path):
    page.get_by_role("button", name="Close it").click()
    page.set_input_files("#table-file", path)
    wait_to_see(page, "#choose-response")
    page.select_option("#choose-response", "0")
    wait_to_see(page, "#tick-all")
    page.click("#tick-all")
    wait_to_see(page, ".predictors input:checked")


def tick(page, column):
    was = page.inner_text(".scores")
    page.click(f"#choose-in-{column}")
    page.wait_for_function("was => document.querySelector('.scores').innerText !== was", arg=was)


def report(label, seconds):
    print(f"{label:24}{median(seconds):7.3f}{max(seconds):7.3f}", flush=True)


def time_the_check():
    seconds = []
    for lesson in sorted((ROOT / "docs/lessons").glob("*.md")):
        seconds.append(timed(subprocess.check_output, [sys.executable, "-m", "pytest", lesson]))
    report("check one lesson", seconds)


def time_a_saved_edit(docs, address):
    seconds = []
    for word in ("alpha", "beta", "gamma"):
        time.sleep(1)  # So that the server has finished with the last edit.
        with (docs / "lessons/the-rule.md").open("a") as page:
            page.write(f"\nEdit {word}.\n")
        seconds.append(timed(wait_for, f"{address}lessons/the-rule/", f"Edit {word}."))
    report("see a saved edit", seconds)


def time_a_lessons_first_block(browser, address, label):
    """Three new readers each run it four times. The first run downloads and starts Python."""
    first_runs = []
    later_runs = []
    for _ in range(3):
        with browser.new_context() as context:
            page = context.new_page()
            page.goto(address)
            page.wait_for_timeout(1500)  # So that the page has finished loading.
            block = page.locator(".runnable").first
            first_runs.append(block.evaluate(TIME_A_RUN))
            later_runs += [block.evaluate(TIME_A_RUN) for _ in range(3)]
    report(f"first Run, {label}", first_runs)
    report(f"later Run, {label}", later_runs)


def time_large_tables(browser, address, folder):
    page = browser.new_page()
    page.goto(f"{address}your-data/")
    # This starts Python, which is no part of the times.
    page.get_by_role("button", name="course’s data").click()
    page.wait_for_selector(".predictors")
    for path in large_tables(folder):
        report(f"large, {path.name}", [timed(answer_for, page, path) for _ in range(3)])
    report("large, a tick", [timed(tick, page, column) for column in (1, 2, 18, 1, 2, 18)])


def main():
    print(f"{'seconds':24}{'median':>7}{'worst':>7}")
    time_the_check()
    with served_copy() as (docs, address), sync_playwright() as playwright:
        time_a_saved_edit(docs, address)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        time_a_lessons_first_block(browser, f"{address}lessons/common-mistakes/", "summary")
        time_a_lessons_first_block(browser, f"{address}lessons/r2-never-falls/", "with numpy")
        time_large_tables(browser, address, docs.parent)


if __name__ == "__main__":
    main()
