"""Tries the HTML report in headless Chromium, on a generated project, and prints how long the page takes.

Usage: html_report.py CREQLINT [--requirements N] [--chromium PATH]
"""

import argparse
import html
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

NEEDS_PER_FILE = 50
FAILING_EVERY = 10
MARKUP = "</script><img src=x onerror=\"document.title='ran'\">"

# Runs after the page's own script, acts as a reader would, and leaves what it saw in the page.
READER = """
const seen = { load_ms: Math.round(performance.now()) };
const all = (selector) => [...document.querySelectorAll(selector)];
const names = () => all("#requirements .name").map((name) => name.textContent);
const enter = (id, value, event) => {
  Object.assign(document.getElementById(id), { value }).dispatchEvent(new Event(event));
  document.body.getBoundingClientRect();
};

seen.first = names().slice(0, 2);
all(".name")[0].click();
seen.marked = all(".detail .excerpt mark.fail").map((mark) => mark.textContent).slice(0, 1);
seen.shows_code = all(".detail figcaption").some((caption) => caption.textContent.startsWith("src/m0.py:"));
seen.linked = all(".detail svg a").map((link) => link.getAttribute("href"));
seen.markup_is_text = all(".need")[0].textContent.includes("<img") && all("img").length === 0;

location.hash = `#need=CREQ_${COUNT - 1}`;
dispatchEvent(new Event("hashchange"));
seen.focused = document.activeElement.textContent;
document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "/", bubbles: true }));
seen.slash_focuses = document.activeElement.id;

const start = performance.now();
enter("search", "RUN_17 function", "input");
seen.search_ms = Math.round(performance.now() - start);
seen.found = names()[0];
enter("search", "", "input");
enter("status", "contradicted", "change");
seen.failing = all("#requirements .count")[0].textContent;

const background = () => getComputedStyle(document.body).backgroundColor;
const before = background();
document.getElementById("theme").click();
seen.theme_changes = background() !== before;

dispatchEvent(new Event("beforeprint"));
seen.printed = all(".detail").length;
document.body.replaceChildren(Object.assign(document.createElement("output"), { textContent: JSON.stringify(seen) }));
"""


def write_project(root: Path, count: int) -> None:
    (root / "src").mkdir()
    (root / "creqlint.toml").touch()
    for first in range(0, count, NEEDS_PER_FILE):
        numbers = range(first, min(first + NEEDS_PER_FILE, count))
        code = [f"def run_{n}():\n    raise Stalled()\n" for n in numbers]
        (root / f"src/m{first}.py").write_text("\n\n".join(["class Late(Exception):\n    pass\n", *code]))
        needs = [
            f".. comp_req:: Run {n} {MARKUP if n == 0 else ''}".rstrip()
            + f"\n   :id: CREQ_{n}\n   :source_doc: src/m{first}.py\n"
            + (f"   :links: CREQ_{n + 1}\n" if n + 1 < count else "")
            + f"\n   The run_{n} function shall raise ``{'Stalled' if n % FAILING_EVERY else 'Late'}``.\n"
            for n in numbers
        ]
        (root / f"d{first:06}.rst").write_text("\n".join(needs))


def read_in_browser(chromium: str, page: Path, count: int) -> dict[str, object]:
    reader = f"<script>{{ const COUNT = {count}; {READER} }}</script>"
    page.write_text(page.read_text().replace("</body>", f"{reader}</body>"))
    command = [chromium, "--headless", "--no-sandbox", f"--user-data-dir={page.parent / 'profile'}", "--dump-dom"]
    dom = subprocess.run([*command, page.as_uri()], capture_output=True, text=True, check=True).stdout
    output = re.search(r"<output>(.*?)</output>", dom)
    if output is None:
        sys.exit("The page's script failed.")
    return dict(json.loads(html.unescape(output[1])))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("creqlint", type=Path)
    parser.add_argument("--requirements", type=int, default=10_000, help="at least 20")
    parser.add_argument("--chromium", default="chromium")
    arguments = parser.parse_args()
    count: int = arguments.requirements

    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        write_project(root, count)
        page = root / "report.html"
        subprocess.run([arguments.creqlint, "check", root, "--format", "html", "--output", page], check=False)
        megabytes = page.stat().st_size / 1e6
        seen = read_in_browser(arguments.chromium, page, count)

    failing = len(range(0, count, FAILING_EVERY))
    expected = {
        "first": ["CREQ_0", f"CREQ_{FAILING_EVERY}"],
        "marked": ["Late"],
        "shows_code": True,
        "linked": ["#need=CREQ_1"],
        "markup_is_text": True,
        "focused": f"CREQ_{count - 1}",
        "slash_focuses": "search",
        "found": "CREQ_170" if count > 170 else "CREQ_17",
        "failing": f"{failing:,} of {count:,}",
        "theme_changes": True,
        "printed": failing,
    }
    wrong = [f"{key}: {seen[key]!r}, not {value!r}" for key, value in expected.items() if seen[key] != value]
    print(f"{count:,} requirements: {megabytes:.1f} MB, {seen['load_ms']} ms to load, {seen['search_ms']} ms to search")
    print("\n".join(wrong) or f"All {len(expected)} checks pass.")
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main())
