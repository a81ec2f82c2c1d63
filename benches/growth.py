"""Generates the projects in which one thing is repeated. A check must take time in proportion to their size."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

Files = dict[str, str]
CONF = 'extensions = ["sphinx_needs"]\nneeds_fields = {"source_doc": {"nullable": True}}\n'


def citing(source: str) -> Files:
    body = "The start_pump function shall hold ``LIMIT``."
    return {"conf.py": CONF, "index.rst": f".. req:: Start\n   :id: REQ_START\n   :source_doc: {source}\n\n   {body}\n"}


def per_file_ignores(count: int) -> Files:
    entry = '[[per_file_ignores]]\nfiles = ["docs/part_{}.rst"]\nrules = ["rst.trailing_whitespace"]\n'
    documents = {f"docs/part_{n}.rst": "Text. \n" for n in range(count)}
    return documents | {"creqlint.toml": "".join(entry.format(n) for n in range(count))}


def imports_by_id(count: int) -> Files:
    needs = {f"REQ_{n:05}": {"id": f"REQ_{n:05}", "type": "req", "title": "Far", "content": ""} for n in range(count)}
    imports = "".join(f".. needimport:: far.json\n   :ids: REQ_{n:05}\n\n" for n in range(0, count, 10))
    far = json.dumps({"current_version": "1", "versions": {"1": {"needs": needs}}})
    return {"conf.py": CONF, "index.rst": imports, "far.json": far}


def sphinx_projects(count: int) -> Files:
    one = {"conf.py": CONF, "index.rst": "Home\n====\n\n.. req:: Start\n   :id: REQ_START\n"}
    return {f"project_{n}/{path}": text for n in range(count) for path, text in one.items()}


def projects_with_code(count: int) -> Files:
    """Each cites a name that its file lacks, so that the code of all is searched, and traced too."""
    files = {"creqlint.toml": 'sources = ["*.py"]\n'}
    for n in range(count):
        one = citing(f"project_{n}/pump.py") | {"pump.py": "def start_pump():\n    pass\n"}
        files |= {f"project_{n}/{path}": text for path, text in one.items()}
    return files


def stale_entries(count: int) -> Files:
    entry = {"file": "index.rst", "need_id": None, "rule": "refs.unknown_label", "message": "no label is named"}
    baseline = {"schema_version": "1.0", "entries": [entry | {"text": f"label_{n}"} for n in range(count)]}
    return {"index.rst": "Text.\n", "known.json": json.dumps(baseline), "creqlint.toml": 'baseline = "known.json"\n'}


def functions_on_one_line(count: int) -> Files:
    """Each has a marker, uses a name that the requirement claims, and gets a finding."""
    function = "/* req-Id: REQ_START */function step_{0}(a){{return a+LIMIT}}export function open_{0}(){{}}"
    code = "".join(function.format(n) for n in range(count // 2))
    return citing("pump.js") | {"pump.js": code, "creqlint.toml": 'sources = ["*.js"]\n'}


def hex_values(count: int) -> Files:
    """Only the items of an array, as in a file that another includes between braces."""
    return citing("image.h") | {"image.h": ("0x1f, " * 12 + "\n") * (count // 12)}


@dataclass(frozen=True)
class Growth:
    name: str
    sizes: tuple[int, int]
    files: Callable[[int], Files]

    def write(self, root: Path, size: int) -> Path:
        for path, text in ({"creqlint.toml": ""} | self.files(size)).items():
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            (root / path).write_text(text)
        return root


GROWTHS = [
    Growth("`per_file_ignores` entries, with as many files", (300, 3_000), per_file_ignores),
    Growth("Needs in one needs.json, with a tenth as many `needimport :ids:`", (1_000, 10_000), imports_by_id),
    Growth("Sphinx projects in one root", (100, 1_000), sphinx_projects),
    Growth("Sphinx projects in one root, each with its code", (100, 1_000), projects_with_code),
    Growth("Stale entries in a baseline on one line", (2_000, 20_000), stale_entries),
    Growth("Functions on one line of JavaScript", (1_000, 10_000), functions_on_one_line),
    Growth("Hex values in a cited header", (50_000, 500_000), hex_values),
]
