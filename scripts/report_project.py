"""A generated project with needs in every state that the HTML report shows."""

from pathlib import Path

NAME = "Pump <station>"
NEEDS_PER_FILE = 50
MARKUP = "</script><img src=x onerror=\"document.title='ran'\">"
LONG_NEED_LINES = 150

CONF = f"""\
project = {NAME!r}
extensions = ["sphinx_needs"]
needs_types = [{{"directive": "comp_req", "title": "Requirement", "prefix": "CREQ_"}}]
needs_fields = {{"source_doc": {{"nullable": True}}}}
"""

SETTINGS = """\
sources = ["src/"]
ignore = ["trace.function_named"]
trace.test_results = ["results.xml"]
"""


def is_contradicted(number: int) -> bool:
    return number % 10 == 0


def need(number: int, count: int) -> str:
    """Each need links to the next, and every seventh also to one that does not exist."""
    links = [f"CREQ_{(number + 1) % count}"] if number + 1 < count else []
    links += ["CREQ_GONE"] if number % 7 == 6 else []
    lines = [
        f".. comp_req:: Run {number} after CREQ_17 {MARKUP if number == 0 else ''}".rstrip(),
        f"   :id: CREQ_{number}",
        f"   :source_doc: src/m{number - number % NEEDS_PER_FILE}.py",
        *([f"   :links: {', '.join(links)}"] if links else []),
        "",
        f"   The run_{number} function shall raise ``{'Late' if is_contradicted(number) else 'Stalled'}``.",
    ]
    if number == 2:
        lines += ["", *(f"   Remark {line}." for line in range(LONG_NEED_LINES))]
    return "\n".join(lines) + "\n"


def test_case(number: int) -> str:
    """Every third need has no test. Of the others, some failed, some were skipped and some did not run."""
    inner = {5: '<failure message="still turning"/>', 7: "<skipped/>"}.get(number % 11, "")
    is_missing = number % 3 == 0 or number % 11 == 8
    module = f"tests.test_m{number - number % NEEDS_PER_FILE}"
    return "" if is_missing else f'<testcase classname="{module}" name="test_{number}">{inner}</testcase>\n'


def write_project(root: Path, count: int) -> None:
    files = {
        "creqlint.toml": SETTINGS,
        "conf.py": CONF,
        "index.rst": "Pump\n====\n\n.. toctree::\n   :glob:\n\n   d*\n",
        "src/uncited.py": "def idle():\n    pass\n",
        "results.xml": f"<testsuite>\n{''.join(map(test_case, range(count)))}</testsuite>\n",
    }
    for first in range(0, count, NEEDS_PER_FILE):
        numbers = range(first, min(first + NEEDS_PER_FILE, count))
        code = [f"def run_{number}():\n    raise Stalled()\n" for number in numbers]
        tests = [f"# @verifies CREQ_{number}\ndef test_{number}(): ...\n" for number in numbers if number % 3]
        files[f"src/m{first}.py"] = "\n\n".join(["class Late(Exception):\n    pass\n", *code])
        files[f"tests/test_m{first}.py"] = "\n\n".join(tests)
        files[f"d{first:06}.rst"] = "Needs\n=====\n\n" + "\n".join(need(number, count) for number in numbers)
    for path, text in files.items():
        (root / path).parent.mkdir(exist_ok=True)
        (root / path).write_text(text)
