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


def timed(task, *arguments, **options):
    start = time.perf_counter()
    task(*arguments, **options)
    return time.perf_counter() - start


def wait_for(address, text):
    for _ in range(6000):
        with suppress(OSError), urllib.request.urlopen(address) as page:
            if text in page.read().decode():
                return
        time.sleep(0.05)
    raise TimeoutError(address)


@contextmanager
def served_copy():
    """The site under `mkdocs serve`, from a copy of the pages that may be edited."""
    with tempfile.TemporaryDirectory() as folder, socket.socket() as probe:
        docs, config = Path(folder, "docs"), Path(folder, "mkdocs.yml")
        shutil.copytree(ROOT / "docs", docs, ignore=shutil.ignore_patterns("_tooling"))
        config.write_text(
            f"INHERIT: {ROOT / 'mkdocs.yml'}\nhooks: [{TOOLING / 'publish/hooks.py'}]\n"
            f"theme:\n  custom_dir: {TOOLING / 'publish/overrides'}\n"
        )
        probe.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{probe.getsockname()[1]}"
        probe.close()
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


def answer_for(page, path):
    page.get_by_role("button", name="Close it").click()
    page.set_input_files("#table-file", path)
    page.get_by_label("Response").select_option("0")
    page.click("#tick-all")
    page.wait_for_selector(".predictors input:checked")


def report(label, seconds):
    print(f"{label:24}{median(seconds):7.3f}{max(seconds):7.3f}", flush=True)


def main():
    print(f"{'seconds':24}{'median':>7}{'worst':>7}")
    lessons = sorted((ROOT / "docs/lessons").glob("*.md"))
    commands = ([sys.executable, "-m", "pytest", lesson] for lesson in lessons)
    report("check one lesson", [timed(subprocess.check_output, c) for c in commands])
    with served_copy() as (docs, address), sync_playwright() as playwright:
        reloads = []
        for word in ("alpha", "beta", "gamma"):
            time.sleep(1)
            with (docs / "lessons/the-rule.md").open("a") as page:
                page.write(f"\nEdit {word}.\n")
            reloads.append(timed(wait_for, f"{address}lessons/the-rule/", f"Edit {word}."))
        report("see a saved edit", reloads)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for label, lesson in [("summary", "common-mistakes"), ("with numpy", "r2-never-falls")]:
            visits = []
            for _ in range(3):
                with browser.new_context() as fresh:
                    page = fresh.new_page()
                    page.goto(f"{address}lessons/{lesson}/")
                    page.wait_for_timeout(1500)
                    visits.append(
                        [page.locator(".runnable").first.evaluate(TIME_A_RUN) for _ in range(4)]
                    )
            report(f"first Run, {label}", [runs[0] for runs in visits])
            report(f"later Run, {label}", [seconds for runs in visits for seconds in runs[1:]])
        page = browser.new_page()
        page.goto(f"{address}your-data/")
        page.get_by_role("button", name="course’s data").click()
        page.wait_for_selector(".predictors")
        for path in large_tables(docs.parent):
            report(f"large, {path.name}", [timed(answer_for, page, path) for _ in range(3)])


if __name__ == "__main__":
    main()
