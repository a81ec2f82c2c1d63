"""Prints how long the HTML report of a generated project takes in headless Chromium.

The times are processor time of the page's main thread, which other work on the machine hardly changes.

Usage: html_report.py CREQLINT [--requirements N]
"""

import argparse
import statistics
import subprocess
import tempfile
from pathlib import Path

from browser import resize, start_browser
from report_project import write_project
from selenium.webdriver.chrome.webdriver import WebDriver

ROUNDS = 3

# Each ends when the browser has drawn the next frame.
TIMED = """
const done = arguments[arguments.length - 1];
const enter = (id, value, event) =>
  Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event(event, { bubbles: true }));
ACTION;
requestAnimationFrame(() => setTimeout(done));
"""
ACTIONS = {
    "open the matrix": "location.hash = 'requirements'",
    "show 500 more rows": "document.querySelector('.more').click()",
    "filter": "enter('filter-tests', 'passed', 'change')",
    "search": "enter('search', 'run_17 function', 'input')",
    "open a need": "location.hash = 'need=CREQ_10'",
    "open the findings": "location.hash = 'findings'",
    "open the coverage": "location.hash = 'coverage'",
}


def busy_milliseconds(browser: WebDriver, action: str) -> float:
    """Does something, and gives the time that the main thread has been busy since the page was opened."""
    browser.execute_async_script(TIMED.replace("ACTION", action))
    metrics = browser.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
    return float(next(1000 * metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("creqlint", type=Path)
    parser.add_argument("--requirements", type=int, default=10_000, help="at least 200")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder, start_browser() as browser:
        page = Path(folder, "report.html")
        write_project(page.parent, arguments.requirements)
        command = [arguments.creqlint, "check", folder, "--format", "html", "--output", page]
        subprocess.run(command, check=False, capture_output=True)
        print(f"{arguments.requirements:,} requirements: {page.stat().st_size / 1e6:.1f} MB")

        resize(browser, 1280, 900)
        times: dict[str, list[float]] = {name: [] for name in ["load", *ACTIONS]}
        for _ in range(ROUNDS):
            browser.get("about:blank")
            browser.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
            browser.get(page.as_uri())
            before = 0.0
            for name, action in {"load": "", **ACTIONS}.items():
                after = busy_milliseconds(browser, action)
                times[name].append(after - before)
                before = after
            browser.execute_cdp_cmd("Performance.disable", {})
    for name, measured in times.items():
        print(f"{statistics.median(measured):6.0f} ms to {name}")


if __name__ == "__main__":
    main()
