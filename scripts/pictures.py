"""Draws the manual's pictures of the terminal report and the HTML report, with headless Chromium.

Usage: pictures.py CREQLINT PROJECT OUTPUT_FOLDER
"""

import argparse
import contextlib
import html
import os
import pty
import re
import subprocess
import tempfile
import termios
from pathlib import Path

from browser import resize, start_browser

COLUMNS = 80
LINE_HEIGHT = 17
MARGIN = 16
SGR = r"\x1b\[([\d;]+)m"
SGR_STYLES = {
    "1": "font-weight:bold",
    "2": "opacity:.55",
    "4": "text-decoration:underline",
    "31": "color:#ff8a8f",
    "33": "color:#f0bd5c",
    "36": "color:#6cc7e6",
}


def run_in_terminal(command: list[str], folder: Path) -> str:
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (50, COLUMNS))
    output = b""
    with subprocess.Popen(command, cwd=folder, stdin=theirs, stdout=theirs, stderr=subprocess.DEVNULL):
        os.close(theirs)
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while chunk := os.read(ours, 65536):
                output += chunk
    return output.decode().replace("\r\n", "\n")


def terminal_page(text: str) -> str:
    def span(match: re.Match[str]) -> str:
        styles = ";".join(SGR_STYLES.get(code, "") for code in match[1].split(";"))
        return f'</span><span style="{styles}">'

    body = "<span>" + re.sub(SGR, span, html.escape(text)) + "</span>"
    style = f"margin:{MARGIN}px;color:#e2e7ee;font:15px/{LINE_HEIGHT}px 'DejaVu Sans Mono',monospace"
    return f'<meta charset="utf-8"><body style="margin:0;background:#171c23"><pre style="{style}">{body}</pre>'


def screenshot(page: str, size: tuple[int, int], picture: Path, address: str = "") -> None:
    with tempfile.TemporaryDirectory() as folder, start_browser() as browser:
        path = Path(folder, "page.html")
        path.write_text(page)
        resize(browser, *size)
        browser.get(path.as_uri() + address)
        picture.write_bytes(browser.get_screenshot_as_png())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("creqlint", type=Path)
    parser.add_argument("project", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    check = [str(arguments.creqlint.resolve()), "check"]
    arguments.output.mkdir(parents=True, exist_ok=True)

    text = "$ creqlint check\n" + run_in_terminal([*check, "--color", "always"], arguments.project)
    widest = max(len(line) for line in re.sub(SGR, "", text).splitlines())
    size = (widest * 9 + 2 * MARGIN, text.count("\n") * LINE_HEIGHT + 2 * MARGIN)
    screenshot(terminal_page(text), size, arguments.output / "terminal.png")

    check += ["--format", "html", "--test-results", "results.xml"]
    report = subprocess.run(check, cwd=arguments.project, capture_output=True, check=False)
    screenshot(report.stdout.decode(), (1240, 720), arguments.output / "report.png", "#requirements")
    screenshot(report.stdout.decode(), (1240, 732), arguments.output / "need.png", "#need=CREQ_stop")


if __name__ == "__main__":
    main()
