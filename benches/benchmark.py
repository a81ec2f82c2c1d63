"""Times creqlint and its peers side by side, as whole processes, and prints the medians as Markdown.

The peers, sphinx-lint and sphinx-build with Sphinx-Needs, are taken from PATH, and so is GNU time.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from growth import GROWTHS
from projects import Shape, copy_plain_tree, write_cpp_repository

SMALL_RUN_SECONDS = 0.5
SMALL_RUN_FACTOR = 4
HOOK = ("--tracked-only", "--evidence-since", "HEAD")

# A command, and the folder in which it runs.
Job = tuple[Sequence[str], Path]


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    mib: float

    def __str__(self) -> str:
        return f"{self.wall:.3f} s, {self.cpu:.3f} CPU s, {self.mib:.0f} MiB"


def median(costs: Sequence[Cost]) -> Cost:
    return Cost(*(statistics.median(getattr(cost, name) for cost in costs) for name in ("wall", "cpu", "mib")))


def run_once(command: Sequence[str], folder: Path) -> Cost:
    """Without the memory."""
    with tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        # 1 means findings. Anything else would time a run that did not do the work.
        if process.returncode not in (0, 1):
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read().decode()[-2000:]}")
    return Cost(wall, usage.ru_utime + usage.ru_stime, 0)


def warm_up(command: Sequence[str], folder: Path) -> Cost:
    """GNU time tells the memory. Linux would never report less for a child of ours than this script takes itself."""
    with tempfile.NamedTemporaryFile("r") as report:
        cost = run_once(["time", "--quiet", "--format=%M", f"--output={report.name}", *command], folder)
        return replace(cost, mib=int(report.read()) / 1024)


@dataclass(frozen=True)
class Bench:
    creqlint: str
    runs: int
    scratch: Path

    def measure(self, *jobs: Job) -> list[Cost]:
        """The median cost of each job. They take turns, so that a slow spell of the machine hits them all."""
        firsts = [warm_up(*job) for job in jobs]
        samples: list[list[Cost]] = [[] for _ in jobs]
        for _ in range(self.runs):
            for job, first, costs in zip(jobs, firsts, samples, strict=True):
                costs.extend(run_once(*job) for _ in range(SMALL_RUN_FACTOR if first.wall < SMALL_RUN_SECONDS else 1))
        return [replace(median(costs), mib=first.mib) for first, costs in zip(firsts, samples, strict=True)]

    def check(self, folder: Path, *flags: str) -> Job:
        return [self.creqlint, "check", *flags], folder

    def generated(self, shape: Shape) -> Path:
        root = self.scratch / f"generated-{shape.needs}"
        shutil.rmtree(root, ignore_errors=True)
        shape.write(root)
        return root


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    print("|" + "---|" * len(headings))


def git(root: Path, *arguments: str) -> None:
    subprocess.run(
        ["git", "-c", "user.name=bench", "-c", "user.email=bench@example.com", *arguments], cwd=root, check=True
    )


def commit_all(root: Path) -> None:
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-q", "-m", "Start"]):
        git(root, *step)


def peers(bench: Bench, plain_tree: Path | None, needs_tree: Path | None, small_trees: Sequence[Path]) -> None:
    table("Work", "creqlint", "Peer", "Ratio")
    if plain_tree:
        root = bench.scratch / "plain"
        copy_plain_tree(plain_tree, root)
        ours, theirs = bench.measure(bench.check(root), (["sphinx-lint", "."], root))
        row("A large plain tree", ours, f"sphinx-lint: {theirs}", f"{theirs.cpu / ours.cpu:.1f} times less CPU")
    if needs_tree:
        root = Path(shutil.copytree(needs_tree, bench.scratch / "needs"))
        build = ["sphinx-build", "-E", "-Q", "-b", "needs", ".", str(bench.scratch / "built")]
        ours, theirs = bench.measure(bench.check(root), (build, root))
        row("A Sphinx-Needs tree", ours, f"sphinx-build: {theirs}", f"{theirs.wall / ours.wall:.0f} times faster")
    for tree in small_trees:
        root = Path(shutil.copytree(tree, bench.scratch / f"small-{tree.name}"))
        ours, theirs = bench.measure(bench.check(root), (["sphinx-lint", "."], root))
        row(
            f"{tree.name}, with its code",
            ours,
            f"sphinx-lint: {theirs}",
            f"{theirs.wall / ours.wall:.1f} times as fast",
        )


def hook(bench: Bench) -> None:
    table("The hook on a one-line commit", "Cost", "CPU against sphinx-lint")
    root = bench.scratch / "cpp"
    write_cpp_repository(root)
    commit_all(root)
    source = root / "src" / "valve_10.cpp"
    source.write_text(source.read_text().replace("push_back(rate)", "push_back(rate + 1)", 1))
    # Git reads a file again at each look for as long as it is not older than the index.
    time.sleep(1)
    git(root, "add", "-A")
    cached, uncached, theirs = bench.measure(
        bench.check(root, *HOOK), bench.check(root, *HOOK, "--no-cache"), (["sphinx-lint", "docs"], root)
    )
    row("As shipped", cached, f"{cached.cpu / theirs.cpu:.1f}")
    row("With `--no-cache`, or the first time", uncached, f"{uncached.cpu / theirs.cpu:.1f}")
    row("sphinx-lint on the documents", theirs, "")


def earlier(bench: Bench, binary: Path | None) -> None:
    if not binary:
        return
    table("Work", "creqlint", "The earlier binary", "Ratio of the CPU")
    for name, text in {"An empty project": "Title\n=====\n", "A million list items": "* item\n" * 1_000_000}.items():
        root = bench.scratch / name
        root.mkdir()
        (root / "index.rst").write_text(text)
        ours, theirs = bench.measure(bench.check(root), ([str(binary.resolve()), "check"], root))
        row(name, ours, theirs, f"{ours.cpu / theirs.cpu:.2f}")


def scale(bench: Bench) -> None:
    table("Requirements", "Cost", "Ratio")
    tenth, root = (bench.generated(Shape(needs=needs)) for needs in (10_000, 100_000))
    small, one, large, serial, as_json = bench.measure(
        bench.check(tenth),
        bench.check(tenth, "docs/part_7.rst"),
        bench.check(root),
        bench.check(root, "--jobs", "1"),
        bench.check(root, "--format", "json"),
    )
    row("10,000", small, "")
    row("One document of those", one, f"{one.wall / small.wall:.2f} of the time")
    row("100,000", large, f"{large.wall / small.wall:.1f} times the time of 10,000")
    row("100,000, `--jobs 1`", serial, f"all cores are {serial.wall / large.wall:.2f} times faster")
    row("100,000, `--format json`", as_json, "")


def markups(bench: Bench) -> None:
    table("20,000 requirements in", "Cost", "Ratio")
    rst, myst = bench.scratch / "rst", bench.scratch / "myst"
    Shape(needs=20_000).write(rst)
    Shape(needs=20_000, markdown=True).write(myst)
    in_rst, in_myst = bench.measure(bench.check(rst), bench.check(myst))
    row("reStructuredText", in_rst, "")
    row("MyST Markdown", in_myst, f"{in_myst.cpu / in_rst.cpu:.2f} times the CPU")


def shapes(bench: Bench) -> None:
    everything = sys.maxsize
    # At ten times this, the one source file is just under the largest that is parsed.
    base = Shape(needs=2_000)
    table("Shape", "2,000 requirements", "20,000", "Ratio")
    for name, shape in {
        "All in one document": replace(base, per_document=everything),
        "All citing one source file": replace(base, per_source=everything),
        "All failing, human report": replace(base, failing_every=1),
        "Every link dead, with a suggestion": replace(base, dead_links=True),
        "Every literal in another file": replace(base, stray_literals=True),
        "A `needextend` filter in every file": replace(base, extend_in_every_file=True),
    }.items():
        roots = (bench.generated(replace(shape, needs=shape.needs * factor)) for factor in (1, 10))
        small, large = bench.measure(*map(bench.check, roots))
        row(name, f"{small.wall:.3f} s", f"{large.wall:.3f} s", f"{large.wall / small.wall:.1f}")


def reviews(bench: Bench) -> None:
    table("10,000 requirements", "Cost", "Ratio to `check`")
    plain = bench.generated(Shape(needs=10_000))
    commit_all(plain)
    reviewed = Path(shutil.copytree(plain, bench.scratch / "reviewed"))
    subprocess.run([bench.creqlint, "review", "--all"], cwd=reviewed, check=True, stdout=subprocess.DEVNULL)
    source = plain / "src" / "unit_0.py"
    source.write_text(source.read_text().replace("valve.close(", "valve.shut(", 1))
    check, with_reviews, impact = bench.measure(
        bench.check(plain), bench.check(reviewed), ([bench.creqlint, "impact", "HEAD"], plain)
    )
    row("`check`", check, "")
    row("`check`, each with a review", with_reviews, f"{with_reviews.wall / check.wall:.2f}")
    row("`impact HEAD`, after a change to one function", impact, f"{impact.wall / check.wall:.2f}")


def growth(bench: Bench) -> None:
    table("Shape", "Sizes", "CPU seconds", "Ratio")
    for number, shape in enumerate(GROWTHS):
        roots = (shape.write(bench.scratch / f"growth-{number}-{size}", size) for size in shape.sizes)
        small, large = bench.measure(*map(bench.check, roots))
        sizes = ", ".join(f"{size:,}" for size in shape.sizes)
        row(shape.name, sizes, f"{small.cpu:.2f}, {large.cpu:.2f}", f"{large.cpu / small.cpu:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("creqlint", type=Path, help="the release binary")
    parser.add_argument("--plain-tree", type=Path, help="a large tree of RST files, such as the CPython docs")
    parser.add_argument("--needs-tree", type=Path, help="a Sphinx-Needs project with its conf.py")
    parser.add_argument("--small-tree", type=Path, action="append", default=[], help="a small project with its code")
    parser.add_argument("--earlier", type=Path, help="the binary of an earlier release")
    parser.add_argument("--runs", type=int, default=5, help="timed runs, after one that warms up")
    parts: dict[str, Callable[[Bench], None]] = {
        "peers": lambda bench: peers(bench, args.plain_tree, args.needs_tree, args.small_tree),
        "hook": hook,
        "earlier": lambda bench: earlier(bench, args.earlier),
        "scale": scale,
        "markups": markups,
        "shapes": shapes,
        "reviews": reviews,
        "growth": growth,
    }
    parser.add_argument("--only", choices=parts)
    args: argparse.Namespace = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name, part in parts.items():
            if args.only in (None, name):
                part(Bench(str(args.creqlint.resolve()), args.runs, Path(scratch)))


if __name__ == "__main__":
    main()
