"""Starts headless Chromium, for the scripts that try or draw the HTML report."""

import os
import shutil
import sys

from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.chrome.webdriver import WebDriver

# The report loads nothing, so the browser has no reason to use the network.
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--hide-scrollbars",
    "--disable-lcd-text",
]


def find_program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    sys.exit(f"There is no {names[0]} on PATH. On Debian, install chromium and chromium-driver.")


def start_browser() -> WebDriver:
    options = Options()
    options.binary_location = find_program("chromium", "chromium-browser", "google-chrome")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in FLAGS:
        options.add_argument(flag)
    # Chromium does not start as root with its sandbox.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    return WebDriver(options=options, service=Service(find_program("chromedriver")))


def resize(browser: WebDriver, width: int, height: int) -> None:
    """Sets the size of the page. A window cannot be made as narrow as a phone."""
    size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
