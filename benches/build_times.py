"""Times a release build and the README's two commands, each from scratch in a fresh clone of one revision."""

import argparse
import subprocess
import tempfile
from pathlib import Path

from benchmark import row, run_once, table

REPOSITORY = Path(__file__).resolve().parent.parent

# The commands of one group follow each other in one clone.
GROUPS = {
    "release": [["cargo", "build", "--release"]],
    "readme": [["cargo", "run", "--", "check", "examples/pump"], ["cargo", "test"]],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("revision", nargs="?", default="HEAD")
    parser.add_argument("--only", choices=GROUPS)
    args = parser.parse_args()
    table("Command", "Seconds", "CPU seconds")
    for commands in [GROUPS[args.only]] if args.only else GROUPS.values():
        with tempfile.TemporaryDirectory() as clone:
            subprocess.run(["git", "clone", "--quiet", "--no-checkout", REPOSITORY, clone], check=True)
            subprocess.run(["git", "checkout", "--quiet", args.revision], cwd=clone, check=True)
            subprocess.run(["cargo", "fetch", "--quiet", "--locked"], cwd=clone, check=True)
            for command in commands:
                cost = run_once(command, Path(clone))
                row(f"`{' '.join(command)}`", f"{cost.wall:.0f}", f"{cost.cpu:.0f}")


if __name__ == "__main__":
    main()
