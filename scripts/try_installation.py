"""Installs creqlint from a wheel, from a git URL and from the crate's archive, and checks a project with each.

Needs git, cargo and maturin. Each way is a release build. They share CARGO_TARGET_DIR, and
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 with CARGO_PROFILE_RELEASE_LTO=off makes them much quicker.
"""

import argparse
import os
import shutil
import sys
import tarfile
import tempfile
import venv
from collections.abc import Callable
from pathlib import Path

from trial import BROKEN_PUMP, COMPLAINT, PROJECT, REPOSITORY, expect, run, share_target_folder, snapshot, write


def from_wheel(source: Path, prefix: Path) -> Path:
    wheels = source.parent / "wheels"
    run("maturin", "build", "--release", "--out", wheels, cwd=source)
    venv.create(prefix, with_pip=True)
    programs = prefix / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "pip", "install", "--no-index", "--find-links", wheels, "creqlint", cwd=prefix)
    return programs / "creqlint"


def from_git(source: Path, prefix: Path) -> Path:
    run("cargo", "install", "--locked", "--git", source.as_uri(), "--root", prefix, "creqlint", cwd=source.parent)
    return prefix / "bin" / "creqlint"


def from_archive(source: Path, prefix: Path) -> Path:
    # Installing the archive is the build that `cargo package` would verify it with.
    run("cargo", "package", "--locked", "--no-verify", cwd=source)
    version = run("cargo", "pkgid", cwd=source).strip().replace("#", "@").rpartition("@")[2]
    with tarfile.open(Path(os.environ["CARGO_TARGET_DIR"], "package", f"creqlint-{version}.crate")) as archive:
        archive.extractall(source.parent)
    unpacked = source.parent / f"creqlint-{version}"
    run("cargo", "install", "--locked", "--path", unpacked, "--root", prefix, cwd=source.parent)
    return prefix / "bin" / "creqlint"


WAYS: dict[str, Callable[[Path, Path], Path]] = {"wheel": from_wheel, "git": from_git, "archive": from_archive}


def do_main_job(creqlint: Path, project: Path) -> None:
    """A true requirement passes and a false one fails, with nothing but what the binary holds."""
    write(project, PROJECT)
    expect("1 confirmed", run(creqlint, "check", "--strict", cwd=project))
    write(project, {"src/pump.py": BROKEN_PUMP})
    expect(COMPLAINT, run(creqlint, "check", cwd=project, status=1))
    expect("CREQ_STOP", run(creqlint, "check", "--format", "html", cwd=project, status=1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repository", type=Path, default=REPOSITORY, help="the working tree to install")
    parser.add_argument("--only", choices=WAYS, action="append", help="try only this way")
    parser.add_argument("--installed", metavar="COMMAND", help="try this creqlint, and install none")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if args.installed:
            command = shutil.which(args.installed) or sys.exit(f"{args.installed} is not found")
            do_main_job(Path(command).resolve(), scratch)
            print(f"ok  {command}")
            return
        share_target_folder(scratch)
        for way in args.only or WAYS:
            # The sources are gone before the binary runs, so that it cannot lean on them.
            with tempfile.TemporaryDirectory() as sources:
                snapshot(args.repository, Path(sources, "creqlint"))
                creqlint = WAYS[way](Path(sources, "creqlint"), scratch / way)
            do_main_job(creqlint, scratch / f"{way}-project")
            print(f"ok  {way}", flush=True)


if __name__ == "__main__":
    main()
