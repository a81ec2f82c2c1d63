"""The judge for C and C++, by libclang. Compiler flags come from CLANG_FLAGS.

Clang sees only the code that the preprocessor leaves, so every name that it did not place in a
statement or declaration of its own counts as doubtful.
"""

import json
import os
import re
import shlex
import sys
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from typing import Any

clang = import_module("clang.cindex")
Cursor = Any  # libclang's bindings have no type hints

ERROR_CONSTANT = re.compile(r"E[A-Z]{3,}|\w*(ERR|FAIL|INVALID)\w*|CURL[A-Z]*E_(?!OK)\w+|GIT_E[A-Z]+")
FUNCTIONS = {"FUNCTION_DECL", "CXX_METHOD", "FUNCTION_TEMPLATE"}
TYPES = {"STRUCT_DECL", "CLASS_DECL", "ENUM_DECL", "CLASS_TEMPLATE"}
OPERAND = r"(?:\w+ (?:\.|->) )*(?P<field>[A-Za-z_]\w*)"
STRING = r'"(?P<value>[^"]*)"'
COMPARISONS = [
    re.compile(rf"{OPERAND} (?P<op>[=!]=) {STRING}"),
    re.compile(rf"(?P<negated>!) (?:std :: )?strcmp \( {OPERAND} , {STRING} \)"),
    re.compile(rf"(?P<negated>!) (?:std :: )?strcmp \( {STRING} , {OPERAND} \)"),
    re.compile(rf"(?:std :: )?strcmp \( {OPERAND} , {STRING} \) (?P<op>[=!]=) 0"),
]


def kind_of(cursor: Cursor) -> str:
    try:
        return str(cursor.kind.name)
    except ValueError:
        return ""


def own_cursors(unit: Cursor) -> Iterator[Cursor]:
    is_own = clang.conf.lib.clang_Location_isFromMainFile
    is_own.argtypes = [clang.SourceLocation]
    pending = list(unit.cursor.get_children())
    while pending:
        cursor = pending.pop()
        if is_own(cursor.location):
            yield cursor
            pending += cursor.get_children()


def judge(unit: Cursor, path: str) -> dict[str, list[object]]:
    truth: dict[str, list[object]] = defaultdict(list)
    extent = unit.get_extent(path, (0, os.path.getsize(path)))
    tokens = [token for token in unit.get_tokens(extent=extent) if token.kind.name != "COMMENT"]
    offsets, spellings = [token.location.offset for token in tokens], [token.spelling for token in tokens]
    words = {offset: word for offset, word in zip(offsets, spellings) if word.isidentifier()}
    truth["words"] += words.values()
    harmless: set[int] = set()
    for cursor in own_cursors(unit):
        kind, name = kind_of(cursor), cursor.spelling
        # What a macro expands to is not written in the file.
        is_written = words.get(cursor.location.offset) == name
        if kind in FUNCTIONS and is_written:
            truth["functions"].append((name, cursor.extent.start.line))
        elif kind in TYPES and is_written and cursor.is_definition():
            truth["types"].append(name)
        elif kind == "CALL_EXPR" and is_written:
            truth["calls"].append(name)
        elif kind in ("RETURN_STMT", "CXX_THROW_EXPR", "BINARY_OPERATOR", "UNARY_OPERATOR", "CALL_EXPR"):
            written = slice(*(bisect_left(offsets, at.offset) for at in (cursor.extent.start, cursor.extent.end)))
            code = " ".join(spellings[written])
            if thrown := re.match(r"throw (?:\w+ :: )*(\w+) [({]", code):
                truth["raises"].append(thrown[1])
            elif (returned := re.fullmatch(r"return (?:- )?(\w+)", code)) and ERROR_CONSTANT.fullmatch(returned[1]):
                truth["raises"].append(returned[1])
            elif re.fullmatch(r"\w+ [=!]= (- )?\w+", code):
                harmless.update(offsets[written])
            for found in filter(None, (pattern.fullmatch(code) for pattern in COMPARISONS)):
                truth["compares"].append((found["field"], found.groupdict().get("op", "=="), found["value"]))
        if kind in TYPES or kind == "ENUM_CONSTANT_DECL":
            harmless.add(cursor.location.offset)
    truth["doubtful"] += [word for offset, word in words.items() if offset not in harmless]
    return truth


def main() -> None:
    index, flags = clang.Index.create(), shlex.split(os.environ.get("CLANG_FLAGS", ""))
    for path in sys.argv[1:]:
        language = ["-xc"] if path.endswith(".c") else ["-xc++", "-std=c++17"]
        unit = index.parse(path, [*language, *flags, "-ferror-limit=0"])
        print(json.dumps({"path": path, **judge(unit, path)}))


if __name__ == "__main__":
    main()
