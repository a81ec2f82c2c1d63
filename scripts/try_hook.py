"""Lets the real pre-commit install the hooks from a local git URL, and makes commits through them.

Needs git, cargo and pre-commit. pre-commit makes a release build without the lock file. It uses CARGO_TARGET_DIR, and
CARGO_PROFILE_RELEASE_OPT_LEVEL=0 with CARGO_PROFILE_RELEASE_LTO=off makes it much quicker.
"""

import argparse
import os
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from trial import (
    BROKEN_PUMP,
    COMPLAINT,
    PROJECT,
    PUMP,
    REPOSITORY,
    commit_all,
    expect,
    run,
    share_target_folder,
    snapshot,
    write,
)

CONFIGURATION = "repos:\n  - repo: {url}\n    rev: {revision}\n    hooks:\n      - id: {hook}\n"
DEAD_LINK = ".. req:: Draft\n   :id: REQ_DRAFT\n   :links: REQ_NOWHERE\n"


def accepted(project: Path) -> None:
    expect("Passed", run("git", "commit", "--message", "Change", cwd=project))


def stopped(project: Path, words: str) -> None:
    expect(words, run("git", "commit", "--message", "Change", cwd=project, status=1))
    expect("Start", run("git", "log", "--max-count=1", "--format=%s", cwd=project))


def stage(project: Path, files: dict[str, str]) -> None:
    write(project, files)
    run("git", "add", *files, cwd=project)


def a_harmless_change_passes(project: Path) -> None:
    stage(project, {"src/pump.py": PUMP + "\n\nLIMIT = 6\n"})
    accepted(project)


def a_change_to_code_alone_is_stopped(project: Path) -> None:
    stage(project, {"src/pump.py": BROKEN_PUMP})
    stopped(project, COMPLAINT)


def renaming_cited_code_is_stopped(project: Path) -> None:
    run("git", "mv", "src/pump.py", "src/motor.py", cwd=project)
    stopped(project, "source_doc unresolved: src/pump.py")


def deleting_cited_code_is_stopped(project: Path) -> None:
    run("git", "rm", "src/pump.py", cwd=project)
    stopped(project, "source_doc unresolved: src/pump.py")


def removing_a_need_that_another_file_links_to_is_stopped(project: Path) -> None:
    stage(project, {"docs/goals.rst": "Goals\n=====\n\nNone yet.\n"})
    stopped(project, "REQ_SAFE")


def an_untracked_file_fails_no_commit(project: Path) -> None:
    write(project, {"docs/draft.rst": DEAD_LINK})
    a_harmless_change_passes(project)


def an_untracked_file_passes_no_commit(project: Path) -> None:
    run("git", "rm", "--cached", "src/pump.py", cwd=project)
    stopped(project, "source_doc unresolved: src/pump.py")


def an_unstaged_repair_passes_no_commit(project: Path) -> None:
    stage(project, {"src/pump.py": BROKEN_PUMP})
    write(project, {"src/pump.py": PUMP})
    stopped(project, COMPLAINT)


def the_fixing_hook_mends_a_file(project: Path) -> None:
    stage(project, {"docs/goals.rst": PROJECT["docs/goals.rst"].replace("=====", "====")})
    stopped(project, "files were modified by this hook")
    expect("Goals\n=====\n", (project / "docs/goals.rst").read_text(encoding="utf-8"))


CASES: dict[str, list[Callable[[Path], None]]] = {
    "creqlint": [
        a_harmless_change_passes,
        a_change_to_code_alone_is_stopped,
        renaming_cited_code_is_stopped,
        deleting_cited_code_is_stopped,
        removing_a_need_that_another_file_links_to_is_stopped,
        an_untracked_file_fails_no_commit,
        an_untracked_file_passes_no_commit,
        an_unstaged_repair_passes_no_commit,
    ],
    "creqlint-fix": [the_fixing_hook_mends_a_file, a_change_to_code_alone_is_stopped],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repository", type=Path, default=REPOSITORY, help="the working tree to install")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        share_target_folder(scratch)
        os.environ["PRE_COMMIT_HOME"] = str(scratch / "pre-commit")
        source, project = scratch / "creqlint", scratch / "project"
        revision = snapshot(args.repository, source)
        run("pre-commit", "validate-manifest", ".pre-commit-hooks.yaml", cwd=source)
        for hook, cases in CASES.items():
            configuration = CONFIGURATION.format(url=source.as_uri(), revision=revision, hook=hook)
            for case in cases:
                write(project, {**PROJECT, ".pre-commit-config.yaml": configuration})
                commit_all(project)
                run("pre-commit", "install", "--install-hooks", cwd=project)
                case(project)
                print(f"ok  {hook}: {case.__name__.replace('_', ' ')}", flush=True)
                shutil.rmtree(project)


if __name__ == "__main__":
    main()
