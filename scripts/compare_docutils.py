"""Compares creqlint's tree with docutils', on generated documents or on a folder of .rst or .rst.txt files.

Both must agree on whether a document has a fault. If it has none, they must agree on the kind, depth and words of
every element. Directives that docutils lacks are read as containers, and roles are not looked up.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import directives, roles
from random_rst import random_document

# A rule that reports every node is how creqlint shows its tree.
DUMP_RULE = """
id: compare.node
summary: Lists the nodes.
for: documents
each:
  nodes: [KINDS, problem]
  where: {not: {any: [{is: {fault: loose_markup}}, {is: {ancestors.kind: [argument, option, literal_block]}}]}}
  set: {path: {from: ancestors, where: {is: {kind: [KINDS]}}}}
steps:
  - if: {has: {from: ancestors, where: {is: {kind: directive, name: [UNCOMPARED]}}}}
    skip: its body is not compared
  - fail: "${kind} ${path | count} ${text}"
"""
CONTAINERS = {
    "bullet_list": "bullet_list",
    "enumerated_list": "enumerated_list",
    "list_item": "list_item",
    "option_list_item": "list_item",
    "definition_list_item": "definition",
    "field": "field",
    "block_quote": "block_quote",
    "footnote": "footnote",
    "citation": "footnote",
    "entry": "cell",
    "need": "need",
}
TEXTS = {
    "paragraph": "paragraph",
    "line": "paragraph",
    "attribution": "paragraph",
    "title": "title",
    "term": "term",
    "literal_block": "literal_block",
    "doctest_block": "doctest",
    "comment": "comment",
    "literal": "literal",
    "emphasis": "emphasis",
    "strong": "strong",
    "inline": "role",
    "reference": "hyperlink",
    "footnote_reference": "footnote_reference",
    "citation_reference": "footnote_reference",
    "substitution_reference": "substitution_reference",
}
# Their bodies are not blocks, or become something else in docutils' tree.
UNCOMPARED = """code code-block sourcecode parsed-literal math raw toctree productionlist glossary index doctest testcode
testoutput testsetup testcleanup graphviz digraph graph autosummary list-table replace figure epigraph include
literalinclude meta contents role default-role rubric title unicode date image line-block""".split()  # noqa: SIM905
DIRECTIVE = re.compile(r"\.\. +([\w:.+-]+?) ?::")
CONTENT_ONLY = ["seealso", "todo", "hlist"]
# Duplicate names are a matter of references, not of parsing.
IGNORED_WARNINGS = "Duplicate "

Element = tuple[str, int, str]


@dataclass
class Reading:
    elements: list[Element] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


class AnyOption(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        return directives.unchanged

    def __bool__(self) -> bool:
        return True


class Uncompared(rst.Directive):
    has_content = True

    def run(self) -> list[Any]:
        return [nodes.Text("left out")]


class Container(rst.Directive):
    has_content = True
    optional_arguments = 1
    final_argument_whitespace = True
    option_spec = AnyOption()

    def run(self) -> list[Any]:
        node = nodes.container()
        if self.name == "req":
            node.tagname = "need"
        self.state.nested_parse(self.content, self.content_offset, node)
        return [node]


class ContentOnly(Container):
    optional_arguments = 0


def install_stand_ins() -> None:
    find_standard = directives.directive

    def find_directive(directive_name: str, language_module: Any, document: Any) -> tuple[Any, list[Any]]:
        if directive_name in UNCOMPARED:
            return Uncompared, []
        standard = None if directive_name == "class" else find_standard(directive_name, language_module, document)[0]
        return standard or (ContentOnly if directive_name in CONTENT_ONLY else Container), []

    def any_role(_name: str, _raw: str, text: str, *_: Any) -> tuple[list[Any], list[Any]]:
        return [nodes.inline(text, text)], []

    directives.directive = find_directive
    roles.role = lambda *_: (any_role, [])


def words(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def elements_of(node: Any, depth: int) -> Iterator[Element]:
    for child in node.children:
        tag = child.tagname
        is_caption = tag == "title" and node.tagname != "section"
        is_bare_address = tag == "reference" and not child.rawsource.endswith("_")
        if tag in ("#text", "system_message", "field_name") or is_caption or is_bare_address:
            continue
        # `|name|_` is one node for creqlint.
        kind = None if tag == "reference" and child.rawsource.startswith("|") else CONTAINERS.get(tag) or TEXTS.get(tag)
        text = words(child.rawsource) if tag in TEXTS else ""
        # creqlint has no node for an empty cell.
        if kind and (tag != "entry" or child.children):
            yield kind, depth, text
        yield from elements_of(child, depth + bool(kind or tag == "classifier"))


def read_with_docutils(text: str, settings: Any) -> Reading:
    reading, tree = Reading(), utils.new_document("document", settings)

    def record(message: Any) -> None:
        if message["level"] > 1 and not message[0].astext().startswith(IGNORED_WARNINGS):
            reading.faults.append(message[0].astext())

    tree.reporter.attach_observer(record)
    rst.Parser().parse(text, tree)
    reading.elements = list(elements_of(tree, 0))
    return reading


def read_with_creqlint(binary: Path, texts: list[str]) -> dict[int, Reading]:
    kinds = ", ".join(sorted({*CONTAINERS.values(), *TEXTS.values()}))
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "lint").mkdir()
        (root / "lint/node.yaml").write_text(
            DUMP_RULE.replace("KINDS", kinds).replace("UNCOMPARED", ", ".join(UNCOMPARED))
        )
        names = json.dumps(
            sorted({name for text in texts for name in DIRECTIVE.findall(text)}),
            ensure_ascii=False,
        )
        (root / "creqlint.toml").write_text(f'needs.types = ["req"]\nrst.containers = {names}\n', encoding="utf-8")
        for number, text in enumerate(texts):
            (root / f"{number}.rst").write_text(text, encoding="utf-8")
        command = [
            str(binary.resolve()),
            "check",
            "--rules",
            "lint",
            "--select",
            "compare",
            "--format",
            "json",
        ]
        report = json.loads(subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=False).stdout)
    readings: dict[int, Reading] = defaultdict(Reading)
    for found in report["diagnostics"]:
        kind, depth, text = (found["message"] + " ").split(" ", 2)
        reading = readings[int(Path(found["file"]).stem)]
        if kind == "problem":
            reading.faults.append(f"line {found['line']}: {text}")
        else:
            reading.elements.append((kind, int(depth), words(text) if kind in TEXTS.values() else ""))
    return readings


def difference(ours: Reading, theirs: Reading) -> str | None:
    if ours.faults or theirs.faults:
        return None if ours.faults and theirs.faults else f"faults: {ours.faults[:2]}; docutils: {theirs.faults[:2]}"
    # Findings come in the order of the file, which in a table is not that of the cells.
    extra, missing = (
        Counter(ours.elements) - Counter(theirs.elements),
        Counter(theirs.elements) - Counter(ours.elements),
    )
    return f"extra: {list(extra)[:3]}; missing: {list(missing)[:3]}" if extra or missing else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the creqlint program")
    parser.add_argument(
        "folder",
        type=Path,
        nargs="?",
        help="real documents to read in place of generated ones",
    )
    parser.add_argument("--count", type=int, default=5000, help="how many documents to generate")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.folder:
        paths = sorted(path for pattern in ("*.rst", "*.rst.txt") for path in arguments.folder.rglob(pattern))
        texts, labels = (
            [path.read_text(encoding="utf-8-sig") for path in paths],
            list(map(str, paths)),
        )
    else:
        generator = random.Random(arguments.seed)
        texts = [random_document(generator) for _ in range(arguments.count)]
        labels = [f"---\n{text}" for text in texts]

    install_stand_ins()
    settings = frontend.get_default_settings(rst.Parser)
    settings.report_level = settings.halt_level = 5
    ours = read_with_creqlint(arguments.binary, texts)
    sound = differing = elements = 0
    for number, text in enumerate(texts):
        theirs = read_with_docutils(text, settings)
        sound += not theirs.faults
        elements += 0 if theirs.faults else len(theirs.elements)
        if found := difference(ours[number], theirs):
            differing += 1
            print(labels[number], found)
    print(f"{len(texts)} documents, {sound} without a fault ({elements} elements): {differing} differ")
    return 1 if differing else 0


if __name__ == "__main__":
    sys.exit(main())
