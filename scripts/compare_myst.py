"""Builds generated MyST documents with the real Sphinx, and lists where creqlint sees them differently.

It compares the needs with their fields, and the number of broken references of each kind in each document. Half of the
documents have slips. One that loses a need or a link must have a `myst.*` finding, and one without slips must have none.
Exits with 1 on a difference.

Sphinx, Sphinx-Needs and myst-parser have to be installed.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from random_myst import Document

Json = dict[str, Any]

CONF = """\
extensions = ["myst_parser", "sphinx_needs"]
exclude_patterns = ["parts"]
myst_heading_anchors = 1
needs_build_json = True
"""
INDEX = "(root-label)=\n# Root\n\n```{req} Root\n:id: REQ_ROOT\n```\n\n```{req} Base\n:id: REQ_BASE\n```\n"
FIELDS = ["docname", "title", "status", "links", "parent_need", "content"]
# What Sphinx says for each of our rules.
WARNINGS = {
    "refs.unknown_label": "undefined label",
    "refs.broken_link": "myst.xref_missing",
    "refs.undefined_substitution": "UndefinedError",
    "needs.unknown_id": "linked need REQ_GONE not found",
}


def run(*command: str | Path, folder: Path) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode > 1:
        sys.exit(f"{command[0]} failed:\n{done.stderr[-3000:]}")
    return done


def write_project(root: Path, count: int, seed: int) -> list[Document]:
    (root / "parts").mkdir(parents=True)
    documents = [Document(f"D{n}", random.Random(f"{seed} {n}"), has_slips=n % 2 == 1) for n in range(count)]
    files = {"conf.py": CONF, "creqlint.toml": "", "index.md": INDEX}
    for document in documents:
        files[f"{document.name}.md"] = document.text()
        files |= document.includes
    for path, text in files.items():
        (root / path).write_bytes(text.encode())
    return documents


def records(export: str) -> dict[str, Json]:
    parsed = json.loads(export)
    needs: dict[str, Json] = parsed["versions"][parsed["current_version"]]["needs"]
    return needs


def comparable(record: Json, name: str) -> object:
    value = record.get(name) or None
    return value.strip("\n") or None if name == "content" and value else value


def need_differences(ours: dict[str, Json], theirs: dict[str, Json]) -> Iterator[str]:
    for need_id in sorted(ours.keys() ^ theirs.keys()):
        record = ours.get(need_id) or theirs[need_id]
        yield f"{record['docname']}:{record['lineno']}: only {'creqlint' if need_id in ours else 'Sphinx'} has {need_id}"
    for need_id in sorted(ours.keys() & theirs.keys()):
        # Sphinx miscounts the lines of some nested needs.
        for name in FIELDS + ([] if theirs[need_id].get("parent_need") else ["lineno"]):
            mine, other = comparable(ours[need_id], name), comparable(theirs[need_id], name)
            if mine != other:
                yield f"{need_id}: {name} is {mine!r}, and {other!r} for Sphinx"


def document_of(path: str) -> str:
    """A file in `parts` has the name of the document that includes it in its own."""
    return "".join(re.findall(r"D\d+", Path(path).name))


def finding_differences(
    documents: list[Document], findings: list[Json], warnings: str, theirs: dict[str, Json]
) -> Iterator[str]:
    found = Counter((document_of(it["file"]), it["rule"]) for it in findings)
    warned = Counter(
        (document_of(line.split(":")[0]), rule)
        for line in warnings.splitlines()
        for rule, words in WARNINGS.items()
        if words in line
    )
    with_slips = {document_of(it["file"]) for it in findings if it["rule"].startswith("myst.")}
    for document in documents:
        name = document.name
        lost = [it for it, links in document.meant.items() if it not in theirs or {*links} - {*theirs[it]["links"]}]
        if lost and name not in with_slips:
            yield f"{name}: no finding, although {lost[0]} or one of its links is lost"
        if name in with_slips and not document.has_slips:
            yield f"{name}: a finding, although it has no slip"
        # Sphinx does not read the body of a need that it drops, and a slip can make it drop one.
        for rule in WARNINGS if not document.has_slips else []:
            if found[name, rule] != warned[name, rule]:
                yield f"{name}: {found[name, rule]} of {rule}, and {warned[name, rule]} for Sphinx"
    print(f"{len(with_slips)} documents with a myst finding, {warned.total()} broken references")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("creqlint", type=Path, help="the binary")
    parser.add_argument("--count", type=int, default=1000, help="how many documents")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the project")
    args = parser.parse_args()
    creqlint = args.creqlint.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        root, out = args.keep or Path(scratch, "project"), Path(scratch, "out")
        documents = write_project(root, args.count, args.seed)
        build = run(sys.executable, "-B", "-m", "sphinx", "-b", "dummy", "-q", "--no-color", ".", out, folder=root)
        theirs = records((out / "needs.json").read_text(encoding="utf-8"))
        ours = records(run(creqlint, "needs", folder=root).stdout)
        findings = json.loads(run(creqlint, "check", "--format", "json", folder=root).stdout)["diagnostics"]
    differences = [*need_differences(ours, theirs), *finding_differences(documents, findings, build.stderr, theirs)]
    print("".join(f"{it}\n" for it in differences), end="")
    print(f"{len(documents)} documents, {len(theirs)} needs, {len(differences)} differences")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
