"""Runs `check` on a folder of pinned real projects, and compares the findings, by rule, with a committed record.

Each folder in FOLDER with an .rst file below it is a project. One that holds only folders is a group of projects. The
record has counts and digests, and no text of the projects, which are other people's work.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from trial import GIT_ENVIRONMENT, REPOSITORY

RECORD = REPOSITORY / "fixtures/real_trees/record.json"
# Only these keys go into a digest, so that a key that the report gains changes no record.
FINDING_KEYS = ("severity", "file", "line", "column", "end_line", "end_column", "need_id", "message", "help", "fixable")
RELATED_KEYS = ("file", "line", "column", "message")
# They show a project that was read less fully even where no finding changes.
TOTALS = ("files", "needs", "grounded", "confirmed", "contradicted", "unchecked")


@dataclass
class Tree:
    """What is recorded of one project."""

    # A digest of its files, which tells a changed project from a changed creqlint.
    input: str
    totals: dict[str, int | None]
    # For each rule, the counts by severity and a digest, as in "3 error, 1 warning; 0123456789abcdef".
    rules: dict[str, str]


def projects_in(folder: Path) -> Iterator[Path]:
    for child in sorted(path for path in folder.iterdir() if path.is_dir() and not path.name.startswith(".")):
        if not any(path.is_file() for path in child.iterdir()):
            yield from projects_in(child)
        elif any(child.rglob("*.rst")):
            yield child


def digest(values: Iterable[object]) -> str:
    """Returns a short hash that does not depend on the order of the values."""
    return hashlib.sha256("\n".join(sorted(map(json.dumps, values))).encode()).hexdigest()[:16]


def files_of(project: Path) -> list[Path]:
    paths = (path.relative_to(project) for path in project.rglob("*") if path.is_file())
    return [path for path in paths if ".git" not in path.parts]


def check(binary: Path, project: Path) -> Any:
    """Returns the JSON report on a copy of the project, whose own repository makes it the project root."""
    # When a hook runs this script, git's variables point at the real repository.
    env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")} | GIT_ENVIRONMENT
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, project.name)
        for path in files_of(project):
            (root / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(project / path, root / path)
        subprocess.run(["git", "init", "--quiet"], cwd=root, env=env, check=True)
        command = [str(binary), "check", "--format", "json"]
        done = subprocess.run(command, cwd=root, env=env, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{project}: check exited with {done.returncode}:\n{done.stderr}")
    return json.loads(done.stdout)


def summarise(findings: list[Any]) -> str:
    counts = Counter(finding["severity"] for finding in findings)
    contents = (
        [[finding[key] for key in FINDING_KEYS], [[place[key] for key in RELATED_KEYS] for place in finding["related"]]]
        for finding in findings
    )
    return ", ".join(f"{count} {severity}" for severity, count in sorted(counts.items())) + f"; {digest(contents)}"


def measure(binary: Path, project: Path) -> Tree:
    report = check(binary, project)
    by_rule: dict[str, list[Any]] = defaultdict(list)
    for finding in report["diagnostics"]:
        by_rule[finding["rule"]].append(finding)
    hashes = (
        (path.as_posix(), hashlib.sha256((project / path).read_bytes()).hexdigest()) for path in files_of(project)
    )
    return Tree(
        input=digest(hashes),
        totals={name: report["summary"].get(name) for name in TOTALS},
        rules={rule: summarise(findings) for rule, findings in sorted(by_rule.items())},
    )


def differences(recorded: Tree | None, found: Tree | None) -> Iterator[str]:
    if recorded is None or found is None:
        yield "is not in the record" if found else "is in the record, but not in the folder"
        return
    if recorded.input != found.input:
        yield "its files are not those that were recorded"
    for name in TOTALS:
        if recorded.totals.get(name) != found.totals[name]:
            yield f"summary.{name}: {recorded.totals.get(name)} -> {found.totals[name]}"
    for rule in sorted(recorded.rules.keys() | found.rules.keys()):
        before, after = (tree.rules.get(rule, "none").partition(";") for tree in (recorded, found))
        if before[0] != after[0]:
            yield f"{rule}: {before[0]} -> {after[0]}"
        elif before != after:
            yield f"{rule}: still {after[0]}, but a place or a message differs"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the creqlint program")
    parser.add_argument("folder", type=Path, help="the folder of projects")
    parser.add_argument("--record", action="store_true", help="accept the findings, and write them to the record")
    arguments = parser.parse_args()
    binary, folder = arguments.binary.resolve(), arguments.folder
    if not binary.is_file():
        parser.error(f"{arguments.binary} is no file")
    projects = list(projects_in(folder)) if folder.is_dir() else []
    if not projects:
        parser.error(f"there is no project in {folder}")

    stored = json.loads(RECORD.read_text(encoding="utf-8")) if RECORD.exists() else {}
    recorded = {name: Tree(**tree) for name, tree in stored.items()}
    found = {project.relative_to(folder).as_posix(): measure(binary, project) for project in projects}
    differing = 0
    for name in sorted(recorded.keys() | found.keys()):
        if lines := list(differences(recorded.get(name), found.get(name))):
            differing += 1
            print(name, *lines, sep="\n  ")
    print(f"{len(found)} projects checked: {differing} differ from the record")

    if arguments.record:
        RECORD.parent.mkdir(exist_ok=True)
        text = json.dumps({name: asdict(tree) for name, tree in found.items()}, indent=2)
        RECORD.write_text(text + "\n", encoding="utf-8", newline="\n")
        print(f"Wrote {RECORD.relative_to(REPOSITORY)}.")
    elif differing:
        print("If these changes are meant, run this again with --record, and say why in the commit.")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
