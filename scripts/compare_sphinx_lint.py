"""Drops or doubles one markup character in real paragraphs, and counts who notices: sphinx-lint or creqlint.

creqlint reads each mutation twice: as a document of its own, and as the body of a need.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

MARKUP_CHARACTER = re.compile(r"[`:_<>*|]|(?<=`) | (?=[`:<])")
PLAIN_PARAGRAPH = re.compile(r"[A-Z].*(?:\n[^\s=~^*#+-].*)*")
SPHINX_LINT_LINE = re.compile(r"^(?:\./)?(\d+)\.rst:\d+: .* \(([a-z-]+)\)$", re.MULTILINE)

Findings = dict[int, list[str]]


def paragraphs_of(folder: Path) -> list[str]:
    paths = sorted(path for pattern in ("*.rst", "*.rst.txt") for path in folder.rglob(pattern))
    blocks = (textwrap.dedent(block).strip() for path in paths for block in path.read_text("utf-8").split("\n\n"))
    return [block for block in blocks if "`" in block and PLAIN_PARAGRAPH.fullmatch(block) and not block.endswith("::")]


def mutated(paragraph: str, generator: random.Random) -> str:
    at = generator.choice([found.start() for found in MARKUP_CHARACTER.finditer(paragraph)])
    doubles = paragraph[at] != " " and generator.random() < 0.5
    return paragraph[:at] + paragraph[at] * 2 * doubles + paragraph[at + 1 :]


def in_need(number: int, paragraph: str) -> str:
    return f".. req:: Sample\n   :id: REQ_{number:05}\n\n{textwrap.indent(paragraph, '   ')}"


def run_on(texts: list[str], command: list[str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        for number, text in enumerate(texts):
            Path(folder, f"{number}.rst").write_text(text + "\n", encoding="utf-8")
        return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def sphinx_lint(texts: list[str]) -> Findings:
    result = run_on(texts, [sys.executable, "-m", "sphinxlint", "--jobs", "1", "."])
    findings: Findings = defaultdict(list)
    for number, checker in SPHINX_LINT_LINE.findall(result.stdout + result.stderr):
        findings[int(number)].append(checker)
    return findings


def creqlint(binary: Path, texts: list[str]) -> Findings:
    result = run_on(texts, [str(binary.resolve()), "check", "--select", "rst", "--format", "json"])
    findings: Findings = defaultdict(list)
    for found in json.loads(result.stdout)["diagnostics"]:
        findings[int(Path(found["file"]).stem)].append(found["rule"])
    return findings


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the creqlint program")
    parser.add_argument("folder", type=Path, help="real documents to take the paragraphs from")
    parser.add_argument("--count", type=int, default=5000, help="how many paragraphs to try")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--verbose",
        action="store_true",
        help="also show each mutation that got several findings",
    )
    arguments = parser.parse_args()

    generator = random.Random(arguments.seed)
    originals = generator.choices(paragraphs_of(arguments.folder), k=arguments.count)
    faulty = {*sphinx_lint(originals), *creqlint(arguments.binary, originals)}
    texts = [mutated(text, generator) for number, text in enumerate(originals) if number not in faulty]
    needs = [in_need(number, text) for number, text in enumerate(texts)]
    theirs, ours, ours_in_needs = (
        sphinx_lint(texts),
        creqlint(arguments.binary, texts),
        creqlint(arguments.binary, needs),
    )

    missed = [number for number in theirs if number not in ours or number not in ours_in_needs]
    repeated = [number for number, rules in ours.items() if len(rules) > 1]
    for number in sorted(missed + (repeated if arguments.verbose else [])):
        print(f"--- sphinx-lint: {theirs.get(number)}; creqlint: {ours.get(number)}\n{texts[number]}")
    print("| sphinx-lint checker | Mutations that it catches | creqlint | creqlint, in a need |\n|---|--:|--:|--:|")
    for checker, total in sorted(Counter(name for names in theirs.values() for name in set(names)).items()):
        caught = [number for number, names in theirs.items() if checker in names]
        print(f"| `{checker}` | {total} | {len(ours.keys() & caught)} | {len(ours_in_needs.keys() & caught)} |")
    print(f"\n{len(texts)} mutations of paragraphs that were clean for both.")
    for name, findings in (("sphinx-lint", theirs), ("creqlint", ours)):
        several = sum(len(found) > 1 for found in findings.values())
        print(f"{name} catches {len(findings)}, {several} of them with more than one finding.")
    print(f"In needs, sphinx-lint catches {len(sphinx_lint(needs))} and creqlint {len(ours_in_needs)}.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
