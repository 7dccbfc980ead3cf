"""What every step of the build does: run a program, say what it is at, and move files about."""

import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


class BuildError(Exception):
    pass


@contextmanager
def step(name: str) -> Iterator[None]:
    print(f"== {name}", end="", file=sys.stderr, flush=True)
    began = time.monotonic()
    try:
        yield
    finally:
        print(f": {time.monotonic() - began:.0f} s", file=sys.stderr)


def run(*command: str | Path, **options: Any) -> str:
    """Gives its output. The rest of what it says is shown only if it fails."""
    options |= {"stdin": subprocess.DEVNULL, "encoding": "utf-8", "errors": "replace"}
    done = subprocess.run(command, capture_output=True, **options)
    if done.returncode:
        said = f"{done.stdout[-3000:]}{done.stderr[-6000:]}"
        raise BuildError(f"{shlex.join(map(str, command))} ended with status {done.returncode}:\n{said}")
    return str(done.stdout)


def clean_environment() -> dict[str, str]:
    """Ours, without what would lead another Python astray."""
    return {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "NUMBA_"))}


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def remove(folder: Path, patterns: Iterable[str]) -> None:
    for path in [path for pattern in patterns for path in folder.glob(pattern)]:
        shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink(missing_ok=True)


def link_tree(source: Path, target: Path) -> None:
    """A copy that takes no room or time. Its files may be replaced, but not written to."""
    shutil.copytree(source, target, symlinks=True, copy_function=os.link, dirs_exist_ok=True)


def compile_bytecode(python: Path, folder: Path, is_checked: bool) -> None:
    """It goes by the source's hash, as unpacking changes file times, and serves on every system."""
    mode = "checked-hash" if is_checked else "unchecked-hash"
    options = "-q", "-f", "-j0", "--invalidation-mode", mode, "-s", folder
    run(python, "-I", "-B", "-m", "compileall", *options, folder)
