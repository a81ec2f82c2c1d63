"""Builds Sphinx projects with the real Sphinx, and lists where creqlint sees them differently.

For each folder that holds a conf.py it compares the needs (`sphinx-build -b needs`, then `creqlint needs --compare`)
and the references: each `refs.*` finding must be a warning of Sphinx too. Exits with 1 on a difference.

This runs each conf.py and its extensions, which have to be installed beside Sphinx.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

# What Sphinx says for each of our rules.
WARNINGS = {
    "refs.unknown_label": "undefined label",
    "refs.unknown_document": "unknown document",
    "refs.missing_toctree_entry": "toctree contains reference to (nonexisting|excluded|non-included)|toctree glob",
    "refs.duplicate_label": "duplicate label|Duplicate explicit target name",
    "refs.undefined_substitution": "Undefined substitution",
    "refs.undefined_hyperlink_target": "Unknown target name|Indirect hyperlink target",
    "refs.undefined_footnote": "Unknown target name|Too many .* footnote references|citation not found",
    "refs.missing_include": 'Problems with "include" directive path',
    "refs.missing_file": "Include file .* not found|download file not readable|Problems with .* directive path",
    "refs.missing_image": "image file not readable",
    "refs.unknown_term": "term not in glossary",
    "refs.duplicate_term": "duplicate term description",
    "refs.unknown_equation": "equation not found",
    "refs.unknown_any_target": "'any' reference target not found",
    "refs.untitled_label": "A title or caption not found",
    "refs.toctree_cycle": "circular toctree references",
    "refs.repeated_toctree_entry": "duplicated entry found in toctree",
    "refs.stale_listing": "pattern not found|Object named .* not found|line number spec|no lines pulled",
    "refs.unknown_autodoc_target": "[Ff]ailed to import|missing attribute",
    "refs.orphan_document": "isn't included in any toctree",
}


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


def build(conf: Path, source: Path, out: Path, defines: list[str]) -> subprocess.CompletedProcess[str]:
    """Uses the needs builder where the project has one."""
    options = ["-q", "--no-color", "-D", "language=en", *(f"-D{it}" for it in defines), "-c", str(conf)]
    for builder in ("needs", "dummy"):
        built = run(sys.executable, "-B", "-m", "sphinx", "-b", builder, *options, source, out)
        if "Builder name needs not registered" not in built.stderr:
            break
    return built


def need_differences(creqlint: Path, conf: Path, needs_json: Path, accept: Path | None) -> list[str]:
    if not needs_json.exists():
        return []
    compared = run(creqlint, "needs", conf, "--compare", needs_json, *(["--accept", str(accept)] if accept else []))
    print(f"  {compared.stderr.strip().splitlines()[-1]}")
    return compared.stdout.splitlines() or ([compared.stderr] if compared.returncode else [])


def reference_differences(creqlint: Path, conf: Path, warnings: str, totals: Counter[str]) -> list[str]:
    """Our findings beyond Sphinx's, by rule. Those that only Sphinx has are counted: we leave much unverified."""
    checked = run(creqlint, "check", conf, "--select", "refs", "--format", "json")
    findings = json.loads(checked.stdout)["diagnostics"] if checked.stdout else []
    differences = []
    for rule, pattern in WARNINGS.items():
        ours = [it for it in findings if it["rule"] == rule]
        theirs = len(re.findall(pattern, warnings))
        totals[f"{rule} creqlint"] += len(ours)
        totals[f"{rule} sphinx"] += theirs
        if len(ours) > theirs:
            differences += [f"{it['file']}:{it['line']}: {it['message']} (Sphinx has {theirs} such)" for it in ours]
    return differences


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("creqlint", type=Path, help="the binary")
    parser.add_argument("folders", type=Path, nargs="+", help="folders that hold a conf.py")
    parser.add_argument("--source", default=".", help="the source folder, from that of conf.py")
    parser.add_argument("--accept", type=Path, help="accepted differences, for `creqlint needs --accept`")
    parser.add_argument("-D", dest="defines", action="append", default=[], help="passed on to sphinx-build")
    args = parser.parse_args()
    creqlint = args.creqlint.resolve()

    totals: Counter[str] = Counter()
    for conf in args.folders:
        print(conf, flush=True)
        with tempfile.TemporaryDirectory() as out:
            built = build(conf, conf / args.source, Path(out), args.defines)
            if built.returncode:
                reasons = re.findall(r"^\s*([\w.]*(?:Error|Exception)\b.*)", built.stderr, re.MULTILINE)
                print(f"  Sphinx cannot build it: {reasons[-1] if reasons else built.stderr.strip()}")
                totals["not built"] += 1
                continue
            differences = need_differences(creqlint, conf, Path(out, "needs.json"), args.accept)
        differences += reference_differences(creqlint, conf, built.stderr, totals)
        totals.update({"built": 1, "differences": len(differences)})
        print("".join(f"  {it}\n" for it in differences), end="")

    for rule in WARNINGS:
        print(f"{rule:35} creqlint {totals[f'{rule} creqlint']:5}   Sphinx {totals[f'{rule} sphinx']:5}")
    print(f"{totals['built']} built, {totals['not built']} not built, {totals['differences']} differences")
    return 1 if totals["differences"] else 2 if totals["not built"] else 0


if __name__ == "__main__":
    sys.exit(main())
