"""The judge for Python, by `ast`."""

import ast
import json
import sys
from collections import defaultdict
from pathlib import Path


def name_of(node: ast.AST | None) -> str:
    """The last part of a name, or a string key."""
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.Subscript(slice=ast.Constant(value=str(name))):
            return name
    return ""


def strings_in(node: ast.AST) -> list[str]:
    match node:
        case ast.Constant(value=str(text)) | ast.MatchValue(value=ast.Constant(value=str(text))):
            return [text]
        case ast.MatchOr(patterns=patterns):
            return [text for pattern in patterns for text in strings_in(pattern)]
    return []


def comparisons(node: ast.Compare, negated: bool) -> list[tuple[str, str, str]]:
    found = []
    for left, operator, right in zip([node.left, *node.comparators], node.ops, node.comparators):
        sign = "!=" if isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn) != negated else "=="
        if isinstance(operator, ast.Eq | ast.NotEq | ast.Is | ast.IsNot):
            found += [(name_of(left), sign, text) for text in strings_in(right)]
            found += [(name_of(right), sign, text) for text in strings_in(left)]
        elif isinstance(operator, ast.In | ast.NotIn) and isinstance(right, ast.Tuple | ast.List | ast.Set):
            found += [(name_of(left), sign, text) for item in right.elts for text in strings_in(item)]
    return found


def judge(tree: ast.AST) -> dict[str, list[object]]:
    truth: dict[str, list[object]] = defaultdict(list)
    negated = {it.operand for it in ast.walk(tree) if isinstance(it, ast.UnaryOp) and isinstance(it.op, ast.Not)}
    for node in ast.walk(tree):
        if not isinstance(node, ast.Constant):
            names = [value for _, value in ast.iter_fields(node) if isinstance(value, str)]
            truth["words"] += [part for name in names for part in name.split(".")]
        if isinstance(node, ast.Raise | ast.Assign):
            truth["doubtful"] += map(name_of, ast.walk(node))
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                truth["functions"].append((node.name, node.lineno))
            case ast.ClassDef():
                truth["types"].append(node.name)
            case ast.Call(func=callee) if not isinstance(callee, ast.Subscript):
                truth["calls"].append(name_of(callee))
            case ast.Raise(exc=ast.Call(func=error)) | ast.Raise(exc=error):
                truth["raises"].append(name_of(error))
            case ast.Compare():
                truth["compares"] += comparisons(node, node in negated)
            case ast.Match():
                texts = [text for case in node.cases for text in strings_in(case.pattern)]
                truth["compares"] += [(name_of(node.subject), "==", text) for text in texts]
    return truth


def main() -> None:
    for path in sys.argv[1:]:
        try:
            tree = ast.parse(Path(path).read_bytes())
        except (SyntaxError, ValueError):
            continue
        print(json.dumps({"path": path, **judge(tree)}))


if __name__ == "__main__":
    main()
