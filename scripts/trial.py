"""What the trials of the installation and of the hook share: a snapshot of creqlint, and a project to check."""

import os
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parent.parent

PUMP = "class PumpStalled(Exception):\n    pass\n\n\ndef stop_pump():\n    raise PumpStalled()\n"
PROJECT = {
    "docs/conf.py": 'extensions = ["sphinx_needs"]\nneeds_extra_options = ["source_doc"]\n',
    "docs/index.rst": (
        "Pump\n====\n\n.. toctree::\n\n   goals\n\n"
        ".. req:: Stop\n   :id: CREQ_STOP\n   :source_doc: src/pump.py\n   :links: REQ_SAFE\n\n"
        "   The ``stop_pump`` function shall raise ``PumpStalled``.\n"
    ),
    "docs/goals.rst": "Goals\n=====\n\n.. req:: Safe\n   :id: REQ_SAFE\n\n   The pump shall not run dry.\n",
    "src/pump.py": PUMP,
}
# The requirement is no longer true of this code, and `COMPLAINT` is what creqlint then says.
BROKEN_PUMP = PUMP.replace("raise PumpStalled()", "raise RuntimeError()")
COMPLAINT = "PumpStalled is never raised"

# The user's own git configuration may sign commits or move the hooks.
GIT_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_NAME": "trial" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "trial@example.invalid" for role in ("AUTHOR", "COMMITTER")},
}


def run(*command: str | Path, cwd: Path, status: int = 0) -> str:
    """Returns both outputs of a command as one text, and ends the trial unless it exits with `status`."""
    env = {**os.environ, **GIT_ENVIRONMENT}
    done = subprocess.run(
        command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False
    )
    if done.returncode != status:
        sys.exit(f"{' '.join(map(str, command))} exited with {done.returncode}, not {status}:\n{done.stdout}")
    return done.stdout


def expect(words: str, output: str) -> None:
    if words not in output:
        sys.exit(f"expected {words!r} in:\n{output}")


def write(root: Path, files: Mapping[str, str]) -> None:
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")


def commit_all(root: Path) -> str:
    """Makes `root` a git repository with one commit, and returns its hash."""
    run("git", "init", "--quiet", cwd=root)
    run("git", "add", "--all", cwd=root)
    run("git", "commit", "--quiet", "--message", "Start", cwd=root)
    return run("git", "rev-parse", "HEAD", cwd=root).strip()


def snapshot(repository: Path, copy: Path) -> str:
    """Commits a working tree as it is now to a new repository, and returns the hash."""
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=repository)
    for path in listed.split("\0"):
        if (repository / path).is_file():
            (copy / path).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(repository / path, copy / path)
    return commit_all(copy)


def share_target_folder(scratch: Path) -> Path:
    """Makes every build use one target folder: the caller's `CARGO_TARGET_DIR`, or else one in `scratch`."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", scratch / "target")).resolve()
    os.environ["CARGO_TARGET_DIR"] = str(target)
    return target
