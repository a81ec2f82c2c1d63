"""Generates MyST documents with needs in every kind of block, and with the slips that lose them."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

Lines = list[str]

EXTENSIONS = ["colon_fence", "deflist", "fieldlist", "substitution", "attrs_block"]
WORDS = ["the", "kiln", "shall", "hold", "heat", "über", "窯", "*slowly*", "**at once**", "`hold()`", "a_b", "5 < 6"]
DEEPEST = 3


@dataclass
class Document:
    """One document. Each choice comes from `dice`, so a seed gives the same text again."""

    name: str
    dice: random.Random
    has_slips: bool
    extensions: list[str] = field(default_factory=list)
    # The links of each need that the author means to have.
    meant: dict[str, list[str]] = field(default_factory=dict)
    includes: dict[str, str] = field(default_factory=dict)
    count: int = 0

    def text(self) -> str:
        self.extensions = [it for it in EXTENSIONS if self.dice.random() < 0.7]
        head = [
            "---",
            "orphan: true",
            "myst:",
            f"  enable_extensions: {self.extensions}",
            "  substitutions: {peak: hot}",
        ]
        lines = [*head, "---", f"# Page {self.name}", "", *self.blocks(0, 6)]
        return self.dice.choice(["\n", "\n", "\r\n"]).join([*lines, ""])

    def blocks(self, depth: int, most: int = 3) -> Lines:
        leaves: list[Callable[[int], Lines]] = [self.paragraph, self.paragraph, self.code, self.decoy, self.one_line]
        nesting: list[Callable[[int], Lines]] = [self.need] * 5
        nesting += [self.note, self.item, self.quote, self.definition, self.embedded_rst, self.include, self.table]
        lines: Lines = []
        for _ in range(self.dice.randint(1, most)):
            block = self.dice.choice(leaves + nesting if depth < DEEPEST else leaves)(depth + 1)
            # A fence needs no blank line around it, but HTML and tables end only at one.
            touches = lines and is_fence(lines[-1]) and is_fence(block[0]) and self.dice.random() < 0.3
            lines += [*([""] if lines and not touches else []), *block]
        return lines

    def new_id(self) -> str:
        self.count += 1
        return f"REQ_{self.name}_{self.count}"

    def slips(self) -> bool:
        return self.has_slips and self.dice.random() < 0.06

    def paragraph(self, _depth: int) -> Lines:
        markup = ["{need}`REQ_ROOT`", "{need}`the root <REQ_GONE>`", "{ref}`root-label`", "{ref}`gone`", "[](#gone)"]
        markup += ["[up](index.md)", "[up](gone.md)", "[x](#root-label)", "[x](index.md#root)", "[x](index.md#gone)"]
        markup += ["{{ peak }}", "{{ gone }}", "`` {need}`REQ_SHOWN` ``", "\\{need}`REQ_SHOWN`", "[x](https://a.b/c)"]
        lines = range(self.dice.randint(1, 2))
        return ["It " + " ".join(self.dice.choices(WORDS * 4 + markup, k=4)) + "." for _ in lines]

    def one_line(self, _depth: int) -> Lines:
        return self.dice.choice(
            [["% a comment"], ["+++"], [f"({self.new_id().lower()})=", "Labelled."], ["<br>", "text"]]
        )

    def code(self, _depth: int) -> Lines:
        return self.fenced("text", self.dice.choice([["ramp 100"], [":::"], ["~~~"], ["% x", "", "(y)="]]), "`~")

    def decoy(self, depth: int) -> Lines:
        need = self.fenced("{req} Decoy", [f":id: {self.new_id()}"])
        return self.dice.choice(
            [
                self.fenced("markdown", need, "`~"),
                self.fenced("{code-block} md", ["", *need], "`~"),
                ["<!--", *need, "-->"],
                [f"% {line}" for line in need],
                # Within another block, an indented need counts as a slip.
                ["+++", "", *indented("    ", "    ", need)] if depth == 1 or self.has_slips else ["+++"],
            ]
        )

    def fenced(self, info: str, content: Lines, characters: str = "`~:") -> Lines:
        usable = characters if "colon_fence" in self.extensions or self.slips() else characters.replace(":", "")
        character = self.dice.choice(usable)
        runs = [len(it) - len(it.lstrip(character)) for it in (line.lstrip(" ") for line in content)]
        fence = character * (3 if self.slips() else max([2, *runs]) + self.dice.choice([1, 1, 2]))
        return [f"{fence}{self.dice.choice(['', '', ' '])}{info}", *content, *([] if self.slips() else [fence])]

    def need(self, depth: int) -> Lines:
        need_id, links = self.new_id(), self.dice.sample(["REQ_ROOT", "REQ_BASE"], self.dice.randint(0, 2))
        self.meant[need_id] = links
        status = self.dice.choice([["open"], ['"in # review"'], ["'it''s'"], ["a: b"], [">-", "  two", "  lines"]])
        options = [f"id: {need_id}", f"status: {status[0]}", *status[1:]]
        options += ("links: " + self.dice.choice([", ", ",\n  "]).join(links)).split("\n") if links else []
        head = ["---", *options, "---"] if self.dice.random() < 0.3 else [f":{line}" for line in options]
        if self.has_slips and self.dice.random() < 0.2:
            head = self.spoilt(head)
        title = self.dice.choice(["Call `stop()`", ""]) if self.slips() else " Hold the heat"
        body = self.blocks(depth) if self.dice.random() < 0.7 else []
        gap = [] if not body or (body[0].startswith("It") and self.dice.random() < 0.3) else [""]
        return self.fenced("{req}" + (f" {title}" if "`" in title else title or "Glued"), [*head, *gap, *body])

    def spoilt(self, head: Lines) -> Lines:
        at = self.dice.randrange(len(head))
        return self.dice.choice(
            [
                [*head[:at], "", *head[at:]],
                ["of the kiln", *head],
                [line.replace(":  REQ", "  REQ") for line in head],
                [line.replace("id: ", "id:") for line in head],
                [line.replace("links: REQ_ROOT", "links: #1 REQ_ROOT") for line in head],
                [*head, ":links: REQ_BASE"],
            ]
        )

    def note(self, depth: int) -> Lines:
        info = self.dice.choice(["{note}", "{admonition} Mind", "{only} html or not html", "{container} wide"])
        if "colon_fence" in self.extensions and self.dice.random() < 0.3:
            return self.fenced("boxed", self.blocks(depth), ":")
        return self.fenced(info, ["", *self.blocks(depth)])

    def item(self, depth: int) -> Lines:
        marker = self.dice.choice(["- ", "* ", "1. ", "-   "])
        return [*indented(marker, " " * len(marker), ["An item.", "", *self.blocks(depth)]), "", "After the list."]

    def quote(self, depth: int) -> Lines:
        return indented("> ", "> ", self.blocks(depth))

    def definition(self, depth: int) -> Lines:
        if "fieldlist" in self.extensions and self.dice.random() < 0.5:
            lines = ["Fields follow.", "", *indented(":Input: ", "    ", ["A level.", "", *self.blocks(depth)])]
        elif "deflist" in self.extensions:
            lines = [
                "A term",
                *indented(self.dice.choice([": ", "~ "]), "  ", ["Its meaning.", "", *self.blocks(depth)]),
            ]
        else:
            lines = self.paragraph(depth)
        return [*lines, "", "After the list."]

    def table(self, depth: int) -> Lines:
        return ["| A | B |", "|---|---|", f"| {self.paragraph(depth)[0]} | b |"]

    def embedded_rst(self, _depth: int) -> Lines:
        need_id = self.new_id()
        self.meant[need_id] = ["REQ_ROOT"]
        return self.fenced("{eval-rst}", [".. req:: In RST", f"   :id: {need_id}", "   :links: REQ_ROOT"], "`~")

    def include(self, _depth: int) -> Lines:
        path = f"parts/{self.new_id()}.md"
        self.includes[path] = "\n".join(["---", "owner: none", "---", *self.need(DEEPEST), ""])
        return self.fenced(f"{{include}} {path}", [])


def is_fence(line: str) -> bool:
    return line.startswith(("```", "~~~", ":::"))


def indented(first: str, others: str, lines: Lines) -> Lines:
    return [((others if number else first) + line).rstrip() for number, line in enumerate(lines)]
