"""Runs creqlint's commands on hostile inputs, under a cap on memory and time.

Each input lies beside a file that includes itself. `check` passes when it ends by itself, within the
caps, and still reports that file. Another command passes when it ends so with a result. Unix only.
"""

import argparse
import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

Files = dict[str, str]
CONF = "extensions = ['sphinx_needs']\nneeds_fields = {'source_doc': {}}\n"
BULLETS = "* a\n" * 100_000
HEX_VALUES = ("0x1f, " * 12 + "\n") * 42_000
# By their names. `impact` compares with a commit that lacks the code.
COMMANDS = {
    "check": ["check"],
    "claims": ["claims"],
    "review": ["review", "--all"],
    "impact": ["impact", "HEAD"],
    "matrix": ["matrix"],
}
WITNESS = ":orphan:\n\n.. include:: witness.rst\n"


def need(source_doc: str, body: str = "It shall call ``start_pump``.") -> str:
    return f".. req:: Hostile\n   :id: REQ_HOSTILE\n   :source_doc: {source_doc}\n\n   {body}\n"


def markdown(text: str) -> Files:
    conf = "extensions = ['myst_parser', 'sphinx_needs']\nmyst_enable_extensions = ['colon_fence', 'substitution']\n"
    return {"conf.py": conf, "page.md": text}


def doubling_includes(leaf: str) -> Files:
    files = {f"{step}.inc": f".. include:: {step + 1}.inc\n\n" * 2 for step in range(30)}
    return files | {"30.inc": leaf, "index.rst": ".. include:: 0.inc\n"}


def spreading_includes() -> Files:
    """Each document stays within its own limits."""
    documents = {f"page_{n}.rst": ".. include:: outer.inc\n" for n in range(30)}
    return documents | {"outer.inc": ".. include:: inner.inc\n\n" * 50, "inner.inc": "* a\n" * 20_000}


def ignored_files(count: int) -> Files:
    entry = '[[per_file_ignores]]\nfiles = ["part_{}.rst"]\nrules = ["rst", "refs"]\n'
    documents = {f"part_{n}.rst": "Text. \n" for n in range(count)}
    return documents | {"creqlint.toml": "".join(map(entry.format, range(count)))}


def imports_by_id(count: int) -> Files:
    needs = {f"REQ_{n:05}": {"id": f"REQ_{n:05}", "type": "req", "title": "Far", "content": ""} for n in range(count)}
    return {
        "far.json": json.dumps({"current_version": "1", "versions": {"1": {"needs": needs}}}),
        "index.rst": "".join(f".. needimport:: far.json\n   :ids: REQ_{n:05}\n\n" for n in range(0, count, 10)),
    }


def stale_entries(count: int) -> Files:
    entry = {"file": "index.rst", "need_id": None, "rule": "refs.unknown_label", "message": "no label is named"}
    baseline = {"schema_version": "1.0", "entries": [entry | {"text": f"label_{n}"} for n in range(count)]}
    return {"known.json": json.dumps(baseline), "creqlint.toml": 'baseline = "known.json"\n'}


def searching(regex: str, text: str) -> Files:
    rule = f"id: house.open\nsummary: Open.\nfor: documents\neach: {{match: '{regex}', in: saved_files}}\n"
    settings = 'rule_dirs = ["house"]\n'
    return {"creqlint.toml": settings, "house/open.yaml": rule + "steps: [{fail: open}]\n", "index.rst": text}


def doubling_links(root: Path) -> None:
    for step in range(30):
        (root / f"d{step}").mkdir()
        for name in "ab":
            (root / f"d{step}" / name).symlink_to(f"../d{step + 1}")
    (root / "d30").mkdir()
    (root / "d30" / "back").symlink_to("..")


TEXTS: dict[str, Callable[[], Files]] = {
    "100,000 nested bullets": lambda: {"index.rst": "* " * 100_000 + "x\n"},
    "3,000 nested quotes": lambda: {"index.rst": "".join(" " * depth + "x\n\n" for depth in range(3000))},
    "10,000 unmatched delimiters": lambda: {"index.rst": "*a `b ``c |d **e " * 2000 + "\n"},
    "10,000 unmatched delimiters in a need": lambda: {
        "index.rst": need("a.py", "*a `b " * 5000),
        "a.py": "start_pump()",
    },
    "a 200 KB line": lambda: {"index.rst": need("a.py", "word ``start_pump`` " * 10_000), "a.py": "start_pump()"},
    "a million list items": lambda: {"index.rst": "* item\n" * 1_000_000},
    "a million list items in a need": lambda: {
        "index.rst": need("a.py", "* item\n   " * 1_000_000),
        "a.py": "start_pump()",
    },
    "16 MB of the shortest list items": lambda: {"index.rst": "* a\n" * 4_000_000},
    "a 50 MB file": lambda: {"index.rst": "* item\n" * 7_200_000},
    "a 50 MB source file": lambda: {"index.rst": need("a.py"), "a.py": "x = 1\n" * 8_400_000},
    "100,000 broken references": lambda: {
        "index.rst": "".join(f":ref:`l{n}`\n\n.. _m{n}:\n\n" for n in range(100_000))
    },
    "a million findings": lambda: {"index.rst": "* item \n" * 1_000_000},
    "15 MB of dense Python": lambda: {"index.rst": need("a.py"), "a.py": "start_pump(a,b)\n" * 950_000},
    "15 MB of brackets in Python": lambda: {"index.rst": need("a.py"), "a.py": "(" * 15_000_000},
    "a 15 MB conf.py": lambda: {"conf.py": "html_x=[1,2]\n" * 1_150_000},
    "an include cycle": lambda: {"index.rst": ".. include:: a.inc\n", "a.inc": ".. include:: index.rst\n"},
    "includes that double": lambda: doubling_includes("Text.\n"),
    "includes that double a list": lambda: doubling_includes("* item\n" * 100_000),
    "includes that double a need": lambda: doubling_includes(need("a.py")),
    "deeply nested Python": lambda: {"index.rst": need("a.py"), "a.py": "start_pump" + "(" * 100_000 + ")" * 100_000},
    "deeply nested C++": lambda: {
        "index.rst": need("a.cpp"),
        "a.cpp": "void start_pump()" + "{" * 100_000 + "}" * 100_000,
    },
    "a conf.py that doubles": lambda: {"conf.py": "html_x = ['a']\n" + "html_x = html_x + html_x\n" * 1000},
    "a deeply nested conf.py": lambda: {"conf.py": "html_x = " + "[" * 100_000 + "]" * 100_000},
    "a folder as source_doc": lambda: {"index.rst": need("src"), "src/a.py": ""},
    "a device as source_doc": lambda: {"index.rst": need("/dev/zero")},
    "a source_doc outside the root": lambda: {"index.rst": need("../outside.py"), "../outside.py": "start_pump()"},
    "a pipe as source_doc": lambda: {"index.rst": need("pipe.py")},
    "includes spread over 30 documents": spreading_includes,
    "a large prolog in 1,000 documents": lambda: (
        {f"big/page_{n}.rst": "Text.\n" for n in range(1000)} | {"big/conf.py": f"rst_prolog = {BULLETS!r}\n"}
    ),
    "5,000 per-file ignores": lambda: ignored_files(5000),
    "3,000 imports from 30,000 needs": lambda: imports_by_id(30_000),
    "2,000 Sphinx projects": lambda: {
        f"part_{n}/{name}": text for n in range(2000) for name, text in [("conf.py", CONF), ("index.rst", "Home\n")]
    },
    "50,000 stale entries on one line": lambda: stale_entries(50_000),
    "20,000 functions on one line": lambda: {
        "index.rst": need("a.js"),
        "a.js": "".join(f"/* req-Id: REQ_HOSTILE */function f{n}(){{start_pump()}}" for n in range(20_000)),
    },
    "3 MB of hex values": lambda: {"index.rst": need("a.h"), "a.h": HEX_VALUES},
    "3 MB of hex values in an array": lambda: {"index.rst": need("a.h"), "a.h": f"char image[] = {{{HEX_VALUES}}};"},
    "a look-behind in 15 MB": lambda: searching("(?<!no )TBD", ("Plain words. " * 7 + "\n\n") * 160_000),
    "a regex that runs away": lambda: searching(
        r"(?:(?!TBD)\w+\s?)+TBD", "Plain words go on and on and on, TBD\n" * 9000
    ),
    "100,000 nested quotes in Markdown": lambda: markdown("> " * 100_000 + "x\n"),
    "3,000 nested fences": lambda: markdown("".join("`" * length + "{note}\n" for length in range(3002, 2, -1))),
    "100,000 fences left open": lambda: markdown(":::{note}\n~~~{note}\n" * 50_000),
    "fences that mislead": lambda: markdown("> ~~~\n\n:::{note}\n~~~\n~~~\n:::\n\n" * 20_000),
    "unmatched delimiters in Markdown": lambda: markdown("*a {{ [^b {c}`` [d]( <e \\{" * 30_000 + "\n"),
    "a million list items in Markdown": lambda: markdown("* item\n" * 1_000_000),
    "a 15 MB paragraph in Markdown": lambda: markdown("a *b* `c`\n" * 1_500_000),
    "100,000 options in Markdown": lambda: markdown("```{req} Many\n" + ":a: b\n" * 100_000 + "```\n"),
    "100,000 broken links in Markdown": lambda: markdown("".join(f"[](#l{n})\n\n(m{n})=\n\n" for n in range(100_000))),
    "front matter that doubles": lambda: markdown(
        "---\na0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)) + "---\n"
    ),
    "Markdown includes that double": lambda: (
        markdown("```{include} 0.inc\n```\n")
        | {f"{step}.inc": f"```{{include}} {step + 1}.inc\n```\n" * 2 for step in range(30)}
    ),
    "a large substitution, used often": lambda: markdown(
        "---\nmyst: {substitutions: {a: '```{note} " + "x" * 500_000 + "'}}\n---\n" + "{{ a }}\n\n" * 100_000
    ),
    "a pipe as document": dict,
    "folder links that double and loop": dict,
}
SPECIAL_FILES: dict[str, Callable[[Path], None]] = {
    "a pipe as source_doc": lambda root: os.mkfifo(root / "pipe.py"),
    "a pipe as document": lambda root: os.mkfifo(root / "pipe.rst"),
    "folder links that double and loop": doubling_links,
}


def lay_out(root: Path, name: str, with_history: bool) -> None:
    for path, text in ({"conf.py": CONF, "index.rst": "Home\n", "witness.rst": WITNESS} | TEXTS[name]()).items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)
    if with_history:
        git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
        for step in ("init -q", "add -- . :!a.py :!a.cpp :!a.js :!a.h", "commit -q -m start"):
            subprocess.run([*git, *step.split()], cwd=root, check=True)
    if name in SPECIAL_FILES:
        SPECIAL_FILES[name](root)


def run(command: list[str], root: Path, seconds: int, mib: int) -> tuple[str, float, int]:
    """The fault, if any, then CPU seconds and peak MiB."""
    capped = ["sh", "-c", f'ulimit -v {mib << 10} && exec timeout {seconds} "$@"', "sh"]
    with tempfile.TemporaryFile() as out:
        process = subprocess.Popen([*capped, *command, "--jobs", "2"], cwd=root, stdout=out, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        code = process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        has_witness = any(b"cannot include witness.rst" in line for line in out)
    if command[1] == "check":
        fault = f"exit status {code}" if code != 1 else "" if has_witness else "the other file was not checked"
    else:
        fault = "" if code in (0, 1) else f"exit status {code}"
    return fault, usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("creqlint", type=Path, help="an optimised binary")
    parser.add_argument("--seconds", type=int, default=20, help="the cap on time for each run")
    parser.add_argument("--mib", type=int, default=1024, help="the cap on address space, as `ulimit -v` sets it")
    parser.add_argument("--format", default="human", help="the format of the report of `check`")
    parser.add_argument("--only", default="", help="run the cases whose name holds this text")
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=list(COMMANDS), help="the commands to run")
    args = parser.parse_args()

    failures = 0
    for name in (it for it in TEXTS if args.only in it):
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder, "root")
            # In a process of its own, since a child's peak memory starts at its parent's.
            writer = multiprocessing.Process(target=lay_out, args=(root, name, "impact" in args.commands))
            writer.start()
            writer.join()
            for command in args.commands:
                flags = ["--format", args.format] if command == "check" else []
                arguments = [str(args.creqlint.resolve()), *COMMANDS[command], *flags]
                fault, cpu, peak = run(arguments, root, args.seconds, args.mib)
                print(f"{name:40} {command:7} {cpu:6.2f} s {peak:5} MiB  {fault or 'ok'}", flush=True)
                failures += bool(fault)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
