"""Generates reStructuredText documents: nested blocks of every kind, some with one slip."""

import unicodedata
from collections.abc import Callable
from random import Random

WORDS = "pump valve shall stop A. 1. i) größe 漢字 น้ำ x_y a:b - * | (see) \\* \\` e.g. 2*3".split()  # noqa: SIM905
MARKUP = ["*{}*", "**{}**", "``{}``", "`{}`", ":ref:`{}`", ":py:func:`{}`", "`{}`_", "`{}`__", "|{}|"]
MARKUP += ["(``{}``),", '"*{}*"', "«`{}`»", "``{}``\\ s"]
REFERENCES = [
    "name_",
    "two-part_",
    "[1]_",
    "[#note]_",
    "[CIT]_",
    "`text <https://example.org>`__",
    "``*`_``",
]
ENUMERATORS = [
    ("1.", "2."),
    ("a)", "b)"),
    ("(i)", "(ii)"),
    ("#.", "#."),
    ("9.", "10."),
    ("H.", "I."),
]
MAX_DEPTH = 3

Lines = list[str]


def random_document(random: Random) -> str:
    lines: Lines = []
    for _ in range(random.randint(1, 3)):
        lines += [*title(random), *blocks(random, 0), ""]
    if random.random() < 0.4:
        slip(random, lines)
    return "\n".join(lines)


def slip(random: Random, lines: Lines) -> None:
    """Drops, indents or dedents one line, or drops or doubles one character."""
    number = random.randrange(len(lines))
    line = lines[number]
    at = random.randint(0, len(line))
    changes = [
        [],
        [" " + line],
        [line.removeprefix(" ")],
        [line[:at] + line[at + 1 :]],
        [line[: at + 1] + line[at:]],
    ]
    lines[number : number + 1] = random.choice(changes)


def width(line: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(it) in "WF") - bool(unicodedata.combining(it)) for it in line)


def padded(line: str, columns: int) -> str:
    return line + " " * (columns - width(line))


def hang(marker: str, lines: Lines, indent: int) -> Lines:
    return [marker + lines[0], *indented(lines[1:], indent)]


def indented(lines: Lines, indent: int) -> Lines:
    return [" " * indent + line if line else "" for line in lines]


def text(random: Random) -> str:
    def piece() -> str:
        plain = random.choice(WORDS[:4])
        return random.choice(
            [
                plain,
                random.choice(WORDS),
                random.choice(MARKUP).format(plain),
                random.choice(REFERENCES),
            ]
        )

    return " ".join(["the", *(piece() for _ in range(random.randint(0, 3)))])


def title(random: Random) -> Lines:
    words = text(random)
    adornment = random.choice("==-~") * (width(words) + random.choice([0, 0, 2]))
    return random.choice(
        [
            [],
            [words, adornment],
            [words, adornment, ""],
            [adornment, words, adornment, ""],
        ]
    )


def blocks(random: Random, depth: int) -> Lines:
    lines: Lines = []
    for _ in range(random.randint(1, 2)):
        make = random.choice(LEAVES if depth >= MAX_DEPTH or random.random() < 0.45 else NESTS)
        lines += ["", *make(random, depth + 1)]
    return lines[1:]


def paragraph(random: Random, _depth: int) -> Lines:
    return [text(random) for _ in range(random.randint(1, 2))]


def verbatim(random: Random, _depth: int) -> Lines:
    decoy = [".. req:: Decoy", "   :id: DECOY", "", "*open"]
    return random.choice(
        [
            [text(random) + random.choice(["::", " ::"]), "", *indented(decoy, 2)],
            ["::", "", "> quoted", "> lines"],
            [">>> 1 + 1", "2"],
            [".. a comment", *indented(decoy, 3)],
            [".. code:: rst", "", *indented(decoy, 3)],
            ["| " + text(random), "|   " + text(random), "    continued"],
            [f".. _label{random.randrange(10**6)}:", ".. __: https://example.org"],
        ]
    )


def listing(random: Random, depth: int) -> Lines:
    bullet = random.choice("-*+•")
    lines: Lines = []
    for marker in random.choice(
        [
            (bullet, bullet),
            random.choice(ENUMERATORS),
            (":a field:", ":b:"),
            ("-a ", "-b, --all=N "),
        ]
    ):
        opening = marker + random.choice([" ", "  "])
        lines += [
            *hang(opening, blocks(random, depth), len(opening)),
            *random.choice([[], [""]]),
        ]
    return lines


def nested(random: Random, depth: int) -> Lines:
    body, indent = blocks(random, depth), random.choice([1, 3, 3, 4])
    return random.choice(
        [
            [text(random), *indented(body, indent)],
            ["..", "", *indented(body, indent)],
            hang(".. [#] ", body, indent),
            [".. note::", *random.choice([[], [""]]), *indented(body, indent)],
            [".. container:: box", "", *indented(body, indent)],
            [
                ".. req:: A title",
                *indented([":id: REQ_A", ":links: B,", "  C", "", *body], indent),
            ],
        ]
    )


def table(random: Random, depth: int) -> Lines:
    rows = [[paragraph(random, depth)[:1], blocks(random, depth + 1)] for _ in range(2)]
    left, right = (max(width(line) for row in rows for line in row[column]) + 2 for column in range(2))
    pairs = [[(row[0][0] if number == 0 else "", line) for number, line in enumerate(row[1])] for row in rows]
    border, rule = f"+{'-' * left}+{'-' * right}+", f"{'=' * left}  {'=' * right}"
    first, second = ([f"|{padded(' ' + a, left)}|{padded(' ' + b, right)}|" for a, b in row] for row in pairs)
    spanning = [f"|{padded(' both', left + right + 1)}|", border]
    csv = [",".join('"' + "\n".join(cell).replace('"', '""') + '"' for cell in row) for row in rows]
    return random.choice(
        [
            [
                border,
                *first,
                border.replace("-", random.choice("-=")),
                *second,
                border,
                *random.choice([[], spanning]),
            ],
            [
                rule,
                *(f"{padded(a, left)}  {b}".rstrip() for row in pairs for a, b in row),
                rule,
            ],
            [".. csv-table::", "", *indented("\n".join(csv).split("\n"), 3)],
        ]
    )


LEAVES: list[Callable[[Random, int], Lines]] = [paragraph, paragraph, verbatim]
NESTS: list[Callable[[Random, int], Lines]] = [listing, listing, nested, nested, table]
