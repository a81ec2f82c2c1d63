"""Measures how many verdicts on generated claims about real code are right.

A judge in `judges/` reads the code with the language's own parser. True claims are what it found. False
claims name what the file only catches, mentions or compares the other way, and what is planted in its
comments and strings. A verdict of `n/a` counts as not right.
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
from dataclasses import dataclass
from pathlib import Path
from typing import Any

JUDGES = Path(__file__).resolve().parent / "judges"
RAISE, TRIGGER, SYMBOL = "exception_raise_sites_exist", "trigger_condition_literal_match", "named_symbol_exists"
ERROR_LIKE = re.compile(r"[A-Z]\w*(Error|Exception|ERR\w*)|Err[A-Z]\w*|E[A-Z]{4,}|\w+_E\w+")
IDENTIFIER_LIKE = re.compile(r"[A-Za-z][a-z0-9]+(_[a-z0-9]+|[A-Z][a-z0-9]+)+")
TYPE_LIKE = re.compile(r"([A-Z][a-z0-9]+){2,}")
CLAIMS_OF_A_SORT = 3


@dataclass(frozen=True)
class Language:
    suffixes: tuple[str, ...]
    judge: str
    # Code that raises {error}, calls {function} and compares {field}, to be planted in a comment and in a string.
    decoy: str
    string: str
    comment: str = "//"
    verb: str = "throw"


SCRIPT = ("node judge.cjs", "if ({field} === 'on') throw new {error}({function}());", 'const planted = "{}";')
CLANG_STRING = 'static const char *planted = "{}";'
RETURN = "return the error"
LANGUAGES = {
    "python": Language(
        (".py",), "python judge_python.py", "if {field} == 'on': raise {error}({function}())", '"{}"', "#", "raise"
    ),
    "rust": Language(
        (".rs",),
        "cargo",
        'if {field} == "on" {{ return Err({error}({function}())); }}',
        'const PLANTED: &str = r#"{}"#;',
        verb=RETURN,
    ),
    "c": Language(
        (".c",),
        "clang judge_clang.py",
        'if (!strcmp({field}, \\"on\\")) {{ {function}(); return {error}; }}',
        CLANG_STRING,
        verb=RETURN,
    ),
    "cpp": Language(
        (".cpp", ".cc", ".hpp", ".h"),
        "clang judge_clang.py",
        'if ({field} == \\"on\\") throw {error}({function}());',
        CLANG_STRING,
    ),
    "go": Language(
        (".go",), "go", 'if {field} == "on" {{ return {function}(), {error} }}', "const planted = `{}`", verb=RETURN
    ),
    "java": Language(
        (".java",),
        "java Judge.java",
        'if ({field}.equals(\\"on\\")) throw new {error}({function}());',
        'class Planted {{ String planted = "{}"; }}',
    ),
    "typescript": Language((".ts", ".tsx"), *SCRIPT),
    "javascript": Language((".js", ".jsx", ".mjs", ".cjs"), *SCRIPT),
}


@dataclass(frozen=True)
class Claim:
    axis: str
    body: str
    holds: bool


def judge_command(language: Language, work: Path, clang_python: str) -> list[str]:
    match language.judge.split():
        case ["cargo"]:
            return ["cargo", "run", "--quiet", "--manifest-path", str(JUDGES / "rust/Cargo.toml"), "--"]
        case ["go"]:
            subprocess.run(["go", "build", "-o", work / "judge", JUDGES / "judge.go"], check=True)
            return [str(work / "judge")]
        case [program, script]:
            return [{"python": sys.executable, "clang": clang_python}.get(program, program), str(JUDGES / script)]
    raise ValueError(language.judge)


def read(path: Path) -> str:
    """Empty for a file that is not UTF-8."""
    try:
        return path.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        return ""


def claims_about(text: str, truth: dict[str, Any], verb: str, rng: random.Random) -> Iterator[Claim]:
    def names(key: str) -> set[str]:
        return set(truth.get(key, []))

    def some(population: set[Any]) -> list[Any]:
        return rng.sample(sorted(population), min(CLAIMS_OF_A_SORT, len(population)))

    functions = {name for name, _ in truth.get("functions", [])}
    only_mentioned = set(re.findall(r"\w+", text)) - names("words")
    raised = {name for name in names("raises") if re.fullmatch(r"[A-Z]\w+", name)}
    not_raised = set(filter(ERROR_LIKE.fullmatch, (names("words") - names("doubtful")) | only_mentioned))
    for holds, errors in ((True, raised), (False, {name for name in not_raised if name[0].isupper()})):
        yield from (Claim(RAISE, f"It shall {verb} ``{name}``.", holds) for name in some(errors))
    for holds, symbols in ((True, functions), (True, names("calls")), (False, only_mentioned)):
        for name in some(set(filter(IDENTIFIER_LIKE.fullmatch, symbols))):
            yield Claim(SYMBOL, f"The ``{name}`` function shall run.", holds)
    for name in some(set(filter(TYPE_LIKE.fullmatch, names("types")))):
        yield Claim(SYMBOL, f"The ``{name}`` class shall exist.", True)
    compares = {tuple(found) for found in truth.get("compares", [])}
    plain = {it for it in compares if re.fullmatch(r"[A-Za-z_]\w*", it[0]) and re.fullmatch(r"[\w./-]+", it[2])}
    for field, operator, value in some(plain):
        yield Claim(TRIGGER, f'It shall stop when ``{field} {operator} "{value}"``.', True)
        if len(re.findall(rf"[\"'`]{re.escape(value)}[\"'`]", text)) == 1:
            inverse = "!=" if operator == "==" else "=="
            yield Claim(TRIGGER, f'It shall stop when ``{field} {inverse} "{value}"``.', False)


def planted(text: str, truth: dict[str, Any], language: Language, rng: random.Random) -> tuple[str, list[Claim]]:
    """The text with decoys in a comment above a function and in a string at the end, and claims about them."""
    decoys, claims = [], []
    for place in ("comment", "string"):
        error, function, field = f"Planted{place.title()}Error", f"planted_{place}_call", f"planted_{place}_mode"
        decoys.append(language.decoy.format(error=error, function=function, field=field))
        choices = [
            Claim(RAISE, f"It shall {language.verb} ``{error}``.", False),
            Claim(SYMBOL, f"The ``{function}`` function shall run.", False),
            Claim(TRIGGER, f'It shall stop when ``{field} == "on"``.', False),
        ]
        claims.append(rng.choice(choices))
    lines = text.split("\n")
    _, line = rng.choice(truth.get("functions") or [("", len(lines) + 1)])
    lines.insert(line - 1, f"{language.comment} {decoys[0]}")
    return "\n".join([*lines, language.string.format(decoys[1]), ""]), claims


def write_project(project: Path, truths: list[dict[str, Any]], language: Language) -> dict[str, tuple[Claim, str]]:
    """Returns each claim and the file that it is about, by its need's ID."""
    claims: dict[str, tuple[Claim, str]] = {}
    project.mkdir()
    (project / "creqlint.toml").touch()
    for number, truth in enumerate(truths):
        original = Path(truth["path"])
        rng, text = random.Random(original.name), read(original)
        code, decoys = planted(text, truth, language, rng)
        source, needs = f"f{number}{original.suffix}", []
        (project / source).write_text(code, encoding="utf-8")
        for claim in [*claims_about(text, truth, language.verb, rng), *decoys]:
            need = f"CREQ_{len(claims)}"
            claims[need] = (claim, str(original))
            needs.append(f".. req:: Claim\n   :id: {need}\n   :source_doc: {source}\n\n   {claim.body}\n")
        (project / f"f{number}.rst").write_text("\n".join(needs), encoding="utf-8")
    return claims


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("creqlint", type=Path, help="the binary")
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("folders", type=Path, nargs="+", help="real code")
    parser.add_argument("--files", type=int, default=300, help="how many files to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--clang-python", default=sys.executable, help="a Python that has libclang's bindings")
    parser.add_argument("--verbose", action="store_true", help="list the verdicts that are not right")
    args = parser.parse_args()
    language = LANGUAGES[args.language]

    paths = sorted(path for folder in args.folders for path in folder.rglob("*") if path.suffix in language.suffixes)
    paths = [path for path in paths if path.is_file() and 2_000 < path.stat().st_size < 200_000]
    paths = list(filter(read, random.Random(args.seed).sample(paths, min(args.files, len(paths)))))
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        judged = subprocess.check_output([*judge_command(language, work, args.clang_python), *paths])
        truths = [json.loads(line) for line in judged.splitlines()]
        claims = write_project(work / "project", truths, language)
        check = [args.creqlint, "check", "--select", "grounding", "--format", "json", work / "project"]
        report = json.loads(subprocess.run(check, stdout=subprocess.PIPE, check=False).stdout)

    axes = {findings["need_id"]: findings["axes"] for findings in report["findings"]}
    tally: Counter[str] = Counter()
    for need, (claim, path) in claims.items():
        result = axes[need][claim.axis]
        wrong = "false alarms" if claim.holds else "missed"
        outcome = "right" if result["passed"] == claim.holds else "n/a" if result["passed"] == "n/a" else wrong
        tally.update([outcome, "true" if claim.holds else "false"])
        if args.verbose and outcome != "right":
            print(f"{outcome}: {path}: {claim.body} -> {result.get('evidence') or result.get('reason')}")
    counts = ", ".join(f"{tally[key]} {key}" for key in ("true", "false", "false alarms", "missed", "n/a"))
    print(
        f"{args.language}: {len(truths)} files, {len(claims)} claims, {counts}: {tally['right'] / len(claims):.2%} right"
    )


if __name__ == "__main__":
    main()
