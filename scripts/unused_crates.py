"""Fails if Cargo.toml has a dependency that neither the library nor the binary uses. Dev-dependencies are not checked.

The compiler's lint judges one target at a time, so it calls the binary's allocator unused in the library, and nearly
everything unused in the binary. Only a crate that both report is unused.
"""

import json
import subprocess
import sys

from trial import REPOSITORY

LINT = "unused_crate_dependencies"


def unused_in(*target: str) -> set[str]:
    # The profile `check` reuses what clippy has built, and leaves the binary of the tests alone.
    command = ["cargo", "rustc", "--locked", "--quiet", "--profile", "check", "--message-format", "json", *target]
    done = subprocess.run(
        [*command, "--", "--force-warn", LINT], cwd=REPOSITORY, stdout=subprocess.PIPE, encoding="utf-8", check=False
    )
    lines = map(json.loads, done.stdout.splitlines())
    messages = [line["message"] for line in lines if line["reason"] == "compiler-message"]
    if done.returncode:
        sys.exit("".join(message["rendered"] for message in messages) + "cargo failed")
    # The first name in backticks is that of the crate.
    return {message["message"].split("`")[1] for message in messages if (message["code"] or {}).get("code") == LINT}


def main() -> int:
    in_library, in_binary = unused_in("--lib"), unused_in("--bin", "creqlint")
    if not in_binary:
        sys.exit(f"The binary uses few crates itself, yet {LINT} named none: this check no longer works.")
    unused = sorted(in_library & in_binary)
    for name in unused:
        print(f"The crate {name} is not used. Drop it from Cargo.toml, or make it a dev-dependency if tests need it.")
    return 1 if unused else 0


if __name__ == "__main__":
    sys.exit(main())
