"""Generates the projects that the benchmark measures."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

CONF = """\
extensions = ["sphinx_needs"]
needs_types = [{"directive": "comp_req", "title": "Requirement", "prefix": "CREQ_"}]
needs_id_regex = "^CREQ_[0-9a-z_]+"
needs_fields = {"source_doc": {"nullable": True}}
needs_links = {"satisfies": {"incoming": "is satisfied by", "outgoing": "satisfies"}}
"""


@dataclass(frozen=True)
class Shape:
    """Grounded, linked requirements, each with a function of its own."""

    needs: int
    per_document: int = 50
    per_source: int = 50
    # Every so-many-th requirement promises an exception that is not raised.
    failing_every: int = 100
    dead_links: bool = False
    stray_literals: bool = False
    extend_in_every_file: bool = False
    markdown: bool = False

    def write(self, root: Path) -> None:
        docs, sources = root / "docs", root / "src"
        docs.mkdir(parents=True)
        sources.mkdir()
        (root / "creqlint.toml").write_text("")
        (docs / "conf.py").write_text(CONF + ('extensions += ["myst_parser"]\n' if self.markdown else ""))
        (docs / "index.rst").write_text("Index\n=====\n\n.. toctree::\n   :glob:\n\n   part_*\n")
        for number, group in self._groups(self.per_document):
            with (docs / f"part_{number}.{'md' if self.markdown else 'rst'}").open("w") as file:
                file.write(f"Part {number}\n===========\n")
                file.writelines(map(self._markdown_need if self.markdown else self._need, group))
                if self.extend_in_every_file:
                    file.write('\n.. needextend:: c.this_doc() and status == "open"\n   :+tags: reviewed\n')
        for number, group in self._groups(self.per_source):
            with (sources / f"unit_{number}.py").open("w") as file:
                file.writelines(map(_function, group))

    def _groups(self, size: int) -> Iterator[tuple[int, range]]:
        for number, first in enumerate(range(0, self.needs, size)):
            yield number, range(first, min(first + size, self.needs))

    def _need(self, n: int) -> str:
        error = f"Stalled{n}" if n % self.failing_every == self.failing_every - 1 else f"Blocked{n}"
        target = f"CREQ_valev_{n // 2}" if self.dead_links else f"CREQ_valve_{n // 2}"
        link = f"   :satisfies: {target}\n" if n else ""
        literal = f"rate_{(n + self.per_source if self.stray_literals else n) % self.needs}_max"
        return (
            f"\n.. comp_req:: Close valve {n}\n   :id: CREQ_valve_{n}\n   :status: open\n"
            f"   :source_doc: src/unit_{n // self.per_source}.py\n{link}\n"
            f"   The close_valve_{n} function shall hold the flow below ``{literal}``,\n"
            f'   and shall raise ``{error}`` when state == "blocked".\n'
        )

    def _markdown_need(self, n: int) -> str:
        lines = self._need(n).replace("``", "`").replace("\n   ", "\n")
        return lines.replace(".. comp_req::", "```{comp_req}") + "```\n"


def _function(n: int) -> str:
    return (
        f"class Blocked{n}(Exception):\n    pass\n\n\n"
        f"def close_valve_{n}(valve, state, rate_{n}_max):\n"
        f'    if state == "blocked":\n        raise Blocked{n}(valve)\n'
        f"    return valve.close(rate_{n}_max)\n\n\n"
    )


def copy_plain_tree(source: Path, root: Path) -> None:
    """Copies the RST files of a tree; Sphinx's `_sources` folders name them `*.rst.txt`."""
    for path in source.rglob("*"):
        if path.name.endswith((".rst", ".rst.txt")):
            copy = root / str(path.relative_to(source)).removesuffix(".txt")
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes())


def write_cpp_repository(root: Path, units: int = 1_000, needs: int = 500, per_document: int = 20) -> None:
    """Pairs of a header and its implementation, which call each other. Each need is marked in a unit of its own."""
    for folder in ("docs", "include", "src"):
        (root / folder).mkdir(parents=True)
    (root / "docs" / "conf.py").write_text(CONF)
    (root / "docs" / "index.rst").write_text("Index\n=====\n\n.. toctree::\n   :glob:\n\n   part_*\n")
    marked = range(0, units, units // needs)
    for number, first in enumerate(range(0, needs, per_document)):
        text = "".join(map(_cpp_need, marked[first : first + per_document]))
        (root / "docs" / f"part_{number}.rst").write_text(f"Part {number}\n===========\n{text}")
    for unit in range(units):
        (root / "include" / f"valve_{unit}.h").write_text(_cpp_header(unit))
        (root / "src" / f"valve_{unit}.cpp").write_text(_cpp_implementation(unit, is_marked=unit in marked))


CPP_METHODS = range(20)


def _cpp_need(unit: int) -> str:
    return (
        f"\n.. comp_req:: Limit valve {unit}\n   :id: CREQ_valve_{unit}\n   :status: open\n\n"
        f"   The valve shall reject a rate above {100 + unit} with ``Status::kTooFast``.\n"
    )


def _cpp_header(unit: int) -> str:
    methods = "".join(f"  /// Sets the rate of stage {n}.\n  Status SetStage{n}(int rate);\n" for n in CPP_METHODS)
    return (
        f"#pragma once\n#include <vector>\n\nconstexpr int kMaxRate{unit} = {100 + unit};\n\n"
        f"class Valve{unit} {{\n public:\n  enum class Status {{ kOk, kTooFast }};\n{methods}\n"
        f" private:\n  std::vector<int> rates_;\n}};\n\nvoid Report{unit}(int stage);\n"
    )


def _cpp_implementation(unit: int, is_marked: bool) -> str:
    other = unit // 2
    methods = (
        (f"// @implements CREQ_valve_{unit}\n" if is_marked and n == 0 else "// Keeps the rate for the next cycle.\n")
        + f"Valve{unit}::Status Valve{unit}::SetStage{n}(int rate) {{\n"
        f"  if (rate > kMaxRate{unit}) {{\n    return Status::kTooFast;\n  }}\n"
        f"  rates_.push_back(rate);\n  Report{other}({n});\n  return Status::kOk;\n}}\n\n"
        for n in CPP_METHODS
    )
    return f'#include "valve_{unit}.h"\n#include "valve_{other}.h"\n\n{"".join(methods)}void Report{unit}(int) {{}}\n'
