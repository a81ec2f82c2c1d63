"""Times the graph's commands as whole processes, and prints the medians as Markdown."""

import argparse
import random
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmark import Bench, row, table

CONF = 'extensions = ["sphinx_needs"]\nneeds_links = {"requires": {}}\n'
NEEDS_PER_DOCUMENT = 50

# For a need's number, the numbers that each of its link options holds.
Links = Callable[[int], dict[str, list[int]]]


def need_id(number: int) -> str:
    return f"REQ_{number:06}"


def write_project(root: Path, needs: int, links: Links) -> Path:
    root.mkdir()
    (root / "creqlint.toml").write_text("")
    (root / "conf.py").write_text(CONF)
    (root / "index.rst").write_text("Index\n=====\n\n.. toctree::\n   :glob:\n\n   part_*\n")
    for first in range(0, needs, NEEDS_PER_DOCUMENT):
        with (root / f"part_{first}.rst").open("w") as file:
            file.write("Part\n====\n")
            for number in range(first, min(first + NEEDS_PER_DOCUMENT, needs)):
                file.write(f"\n.. req:: Valve {number}\n   :id: {need_id(number)}\n")
                for option, targets in links(number).items():
                    file.write(f"   :{option}: {', '.join(map(need_id, targets))}\n")
                file.write("\n   The valve shall close when the pump stops.\n")
    return root


def web(number: int) -> dict[str, list[int]]:
    """Four links from each of 500 needs. `requires` leads only to lower numbers, so it forms no cycle."""
    chance = random.Random(number)
    requires = chance.sample(range(number), min(number, 2))
    return {"requires": requires, "links": chance.sample(range(500), 4 - len(requires))}


def costs(bench: Bench, root: Path, last: int) -> dict[str, float]:
    """The seconds that each command takes. `last` is the need that rests on the most others."""
    with (root / "graph.yaml").open("w") as saved:
        subprocess.run([bench.creqlint, "graph"], cwd=root, stdout=saved, check=True)
    commands = {
        "`graph`": ["graph"],
        "`graph --check`": ["graph", "--check", "graph.yaml"],
        "`context --depth 2`": ["context", need_id(last), "--depth", "2"],
        "`check`": ["check"],
    }
    measured = bench.measure(*(([bench.creqlint, *args], root) for args in commands.values()))
    return {name: cost.wall for name, cost in zip(commands, measured, strict=True)}


def chain(bench: Bench, needs: int, *, closed: bool) -> dict[str, float]:
    def links(number: int) -> dict[str, list[int]]:
        return {"requires": [(number - 1) % needs] if number or closed else []}

    return costs(bench, write_project(bench.scratch / f"chain-{needs}-{closed}", needs, links), needs - 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("creqlint", type=Path, help="the release binary")
    parser.add_argument("--runs", type=int, default=5, help="timed runs, after one that warms up")
    parser.add_argument("--chain", type=int, default=100_000, help="the needs in the longer chain")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(str(args.creqlint.resolve()), args.runs, Path(scratch))
        small = costs(bench, write_project(bench.scratch / "web", 500, web), 499)
        short, long = (chain(bench, needs, closed=False) for needs in (args.chain // 10, args.chain))
        ring = chain(bench, args.chain, closed=True)
    table(
        "Command", "500 needs, 2,000 links", f"Chain of {args.chain // 10:,}", f"{args.chain:,}", "Ratio", "As a ring"
    )
    for name in small:
        ratio = f"{long[name] / short[name]:.1f}"
        row(name, f"{small[name]:.3f} s", f"{short[name]:.3f} s", f"{long[name]:.3f} s", ratio, f"{ring[name]:.3f} s")


if __name__ == "__main__":
    main()
