"""Plants one slip in many references of real Sphinx projects, and counts how many of them creqlint reports.

Each project is copied, so the folders are not changed. A run has at most one slip on a line, and a slip is caught
if a `refs` rule has a new error or warning at its place. The references are chosen without asking creqlint.

Those that point into another project are counted apart, since their targets are not in the repository: a label that
no file defines, a document with a prefix, and a Python name that is built in or whose first part the project lacks.
"""

import argparse
import builtins
import json
import random
import re
import shutil
import string
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROLE = re.compile(
    r"(?<![`\w:]):(?:py:)?(?P<role>ref|doc|func|class|meth|attr|exc|data|mod|obj):"
    r"`(?:[^`<]*<)?[~.]*(?P<target>[^`<>!\n]+?)(?:\(\))?>?`"
)
LITERAL_OPENING = re.compile(r"\.\. (code-block|code|sourcecode|raw)::|(?!\.\. ).*::$|\.\. (?!.*::)(?![\[_|])")
DEFINITION = re.compile(r"(?:def|class) (\w+)|^\s*(?:self\.)?(\w+)(?::| =)", re.MULTILINE)
DESCRIPTION = re.compile(r"\.\. (?:py:)?(?:class|function|method|attribute|data|exception):: (\w+)")
LABEL = re.compile(r"\.\. _`?([^`\n]+?)`?:|^\((.+)\)=$|:name: (.+)|^(.+)\n[-=~^*#\"+]{3,}$", re.MULTILINE)

Place = tuple[str, int]


@dataclass(frozen=True)
class Reference:
    path: Path
    offset: int
    line: int
    target: str
    kind: str


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def literal_lines(text: str) -> Iterator[int]:
    """The lines of code blocks and comments, where a role is only text."""
    margin = None
    for number, line in enumerate(text.split("\n"), start=1):
        indent = len(line) - len(line.lstrip())
        if margin is not None and (indent > margin or not line.strip()):
            yield number
        else:
            margin = indent if LITERAL_OPENING.match(line.strip()) else None


class Project:
    def __init__(self, root: Path) -> None:
        confs = [it for it in root.glob("doc*/**/conf.py") if any(it.parent.rglob("*.rst"))]
        self.documents = sorted(min(confs, key=lambda it: len(it.parts)).parent.rglob("*.rst"))
        aside = {"test", "tests", "testing", "examples", "doc", "docs"}
        code = [it for it in root.rglob("*.py") if not aside & set(it.relative_to(root).parts)]
        code_text = "\n".join(map(read, code))
        text = "\n".join(map(read, [*root.rglob("*.rst"), *root.rglob("*.md")]))
        self.labels = {"".join(it).strip().lower() for it in LABEL.findall(text + code_text)}
        self.packages = {it.parent.name for it in code if not (it.parent.parent / "__init__.py").exists()}
        self.names = {"".join(it) for it in DEFINITION.findall(code_text)} | set(DESCRIPTION.findall(text))
        self.modules = {it.stem for it in code} | {it.parent.name for it in code}

    def kind(self, role: str, target: str, is_searched: bool) -> str:
        first, _, rest = target.partition(".")
        if role == "ref":
            return "ref" if target.lower() in self.labels else "elsewhere"
        if role == "doc":
            return "elsewhere" if ":" in target else "doc"
        may_be_a_package = (bool(rest) or role == "mod") and first.islower() and not is_searched
        is_own = first in self.names | self.modules and not hasattr(builtins, first) and not may_be_a_package
        return "python" if first in self.packages or is_own else "elsewhere"

    def references(self) -> Iterator[Reference]:
        for path in self.documents:
            text = read(path)
            skipped = set(literal_lines(text))
            for match in ROLE.finditer(text):
                offset, target = match.start("target"), match["target"]
                line = text.count("\n", 0, offset) + 1
                if line not in skipped and re.search(r"[^\W\d]{2}", target):
                    yield Reference(
                        path, offset, line, target, self.kind(match["role"], target, text[offset - 1] == ".")
                    )


def slip(name: str, chance: random.Random) -> str:
    """Drops, doubles or replaces a letter, or swaps it with the character after it."""
    while True:
        at = chance.choice([at for at, character in enumerate(name) if character.isalpha()])
        start, letter, rest = name[:at], name[at], name[at + 1 :]
        slips = [rest, letter * 2 + rest, chance.choice(string.ascii_lowercase) + rest, rest[:1] + letter + rest[1:]]
        slipped = start + chance.choice(slips)
        if slipped.lower() != name.lower():
            return slipped


def findings(creqlint: Path, root: Path) -> list[dict[str, str]]:
    command = [str(creqlint), "check", "--project-root", ".", "--select", "refs", "--format", "json"]
    report = json.loads(subprocess.run(command, cwd=root, capture_output=True, check=False).stdout)
    return [it for it in report["diagnostics"] if it["severity"] != "info"]


def places(found: list[dict[str, str]]) -> Counter[Place]:
    return Counter((it["file"], int(it["line"])) for it in found)


def measure(creqlint: Path, root: Path, count: int, seed: int, verbose: bool) -> Counter[tuple[str, bool]]:
    untouched = findings(creqlint, root)
    print(f"  untouched: {dict(Counter(it['severity'] for it in untouched))}")
    if verbose:
        print("".join(f"    {it['file']}:{it['line']} {it['severity']}: {it['message']}\n" for it in untouched), end="")
    chance, before = random.Random(seed), places(untouched)
    references = list(Project(root).references())
    chance.shuffle(references)
    one_a_line = list({(it.path, it.line): it for it in references}.values())
    kinds = sorted({it.kind for it in one_a_line})
    chosen = [it for kind in kinds for it in [it for it in one_a_line if it.kind == kind][:count]]
    slips = {it: slip(it.target, chance) for it in chosen}
    for it in sorted(chosen, key=lambda it: -it.offset):
        text = read(it.path)
        it.path.write_text(text[: it.offset] + slips[it] + text[it.offset + len(it.target) :], encoding="utf-8")
    new = places(findings(creqlint, root)) - before
    tally: Counter[tuple[str, bool]] = Counter()
    for it in chosen:
        place = (it.path.relative_to(root).as_posix(), it.line)
        tally[it.kind, place in new] += 1
        if verbose and place not in new and it.kind != "elsewhere":
            print(f"    missed {place[0]}:{it.line} {it.target} -> {slips[it]}")
    return tally


def summary(tally: Counter[tuple[str, bool]]) -> str:
    def share(kinds: list[str]) -> str:
        caught, missed = (sum(tally[kind, outcome] for kind in kinds) for outcome in (True, False))
        return f"{caught} of {caught + missed} ({caught / max(1, caught + missed):.0%})"

    own = ["ref", "doc", "python"]
    return ", ".join(
        [*(f"{it} {share([it])}" for it in own), f"together {share(own)}", f"elsewhere {share(['elsewhere'])}"]
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("creqlint", type=Path, help="the binary")
    parser.add_argument("folders", type=Path, nargs="+", help="unpacked sdists, with their documents in doc or docs")
    parser.add_argument("--count", type=int, default=200, help="the most slips of one kind in one project")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--verbose", action="store_true", help="list the untouched trees' findings, and the misses")
    args = parser.parse_args()

    total: Counter[tuple[str, bool]] = Counter()
    for folder in args.folders:
        print(folder.name, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            root = Path(shutil.copytree(folder, Path(scratch, "project"), symlinks=False))
            tally = measure(args.creqlint.resolve(), root, args.count, args.seed, args.verbose)
        print(f"  caught: {summary(tally)}")
        total += tally
    print(f"In all: {summary(total)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
