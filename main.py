"""Starts Mozu from a checkout. The first run installs what the game needs into .venv.

This file uses only the standard library, in syntax that an old Python can read far enough to complain.
Standard output belongs to the game's JSON, so everything here goes to standard error.
"""

import sys

OLDEST_PYTHON = (3, 11)
if sys.version_info[:2] < OLDEST_PYTHON:
    sys.exit(
        f"Mozu needs Python 3.11 or later, and this is {sys.version_info[0]}.{sys.version_info[1]}. "
        "Get one from https://www.python.org/downloads/ and run main.py with it."
    )

import os
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

ROOT = Path(__file__).resolve().parent
REQUIREMENTS = ROOT / "requirements.txt"
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
RECEIPT = VENV / "mozu-receipt"  # written last, so an interrupted set-up leaves none
LOCK = VENV / "mozu-lock"


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def wanted_receipt() -> bytes:
    """Names the interpreter too: after an upgrade, the same link leads to one that sees no packages."""
    # On Windows .venv has no link, but a program that starts the Python which made it.
    interpreter = sys.base_prefix if sys.platform == "win32" else PYTHON.resolve()
    return os.fsencode(interpreter) + b"\n" + REQUIREMENTS.read_bytes()


def is_set_up() -> bool:
    return PYTHON.exists() and RECEIPT.exists() and RECEIPT.read_bytes() == wanted_receipt()


def try_lock(file: IO[bytes]) -> bool:
    """The system lets go of the lock when its holder ends, however that happens."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def sole_access() -> Iterator[IO[bytes]]:
    VENV.mkdir(exist_ok=True)
    with LOCK.open("ab") as lock:
        if not try_lock(lock):
            say("Another copy of Mozu is setting up. Waiting for it...")
            while not try_lock(lock):
                time.sleep(0.2)
        yield lock


def succeeds(lock: IO[bytes], *command: str | Path) -> bool:
    """The command shares the lock, in case it outlives this process."""
    shared = [] if sys.platform == "win32" else [lock.fileno()]
    return (
        subprocess.call(command, cwd=VENV, stdin=subprocess.DEVNULL, stdout=sys.stderr, pass_fds=shared) == 0
    )


def has_working_pip() -> bool:
    try:
        return subprocess.run([PYTHON, "-I", "-m", "pip", "--version"], capture_output=True).returncode == 0
    except OSError:
        return False


def make_environment(lock: IO[bytes]) -> None:
    for leftover in VENV.iterdir():
        if leftover.is_dir() and not leftover.is_symlink():
            shutil.rmtree(leftover)
        elif leftover != LOCK:
            leftover.unlink()
    base_python = getattr(sys, "_base_executable", sys.executable)  # ours may have been in .venv
    if not succeeds(lock, base_python, "-m", "venv", VENV):
        sys.exit(
            "Python could not make .venv. On Debian and Ubuntu, first run: sudo apt install python3-venv"
        )


def forget_half_installed_packages() -> None:
    """pip takes a package for installed once its metadata is there, but writes INSTALLER only at the end."""
    for pattern in ("lib/*/site-packages/*.dist-info", "Lib/site-packages/*.dist-info"):
        for metadata in VENV.glob(pattern):
            if not (metadata / "INSTALLER").exists():
                shutil.rmtree(metadata)


def set_up() -> None:
    """Does whatever is left to do, which is usually nothing."""
    if is_set_up():
        return
    with sole_access() as lock:
        if is_set_up():
            return
        RECEIPT.unlink(missing_ok=True)
        say(f"Setting up Mozu in {VENV}. This happens once.")
        say("[1/2] Preparing a private Python environment...")
        if not has_working_pip():
            make_environment(lock)
        say("[2/2] Installing the game's libraries...")
        forget_half_installed_packages()
        if not succeeds(
            lock, PYTHON, "-I", "-m", "pip", "--disable-pip-version-check", "install", "-r", REQUIREMENTS
        ):
            sys.exit("The libraries could not be installed; pip says why above. Run this again to resume.")
        RECEIPT.write_bytes(wanted_receipt())


def play(arguments: list[str]) -> int:
    # -P keeps the current folder, which may hold anything, off the module search path.
    command = [str(PYTHON), "-P", "-m", "mozu", *arguments]
    search_path = os.pathsep.join(filter(None, [str(ROOT / "src"), os.environ.get("PYTHONPATH")]))
    environment = {**os.environ, "PYTHONPATH": search_path}
    if sys.platform != "win32":
        os.execve(PYTHON, command, environment)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C reaches the game too, which decides
    return subprocess.call(command, env=environment)


def main() -> int:
    try:
        set_up()
        return play(sys.argv[1:])
    except KeyboardInterrupt:
        say("\nThe set-up was interrupted. Run this again to resume.")
        return 130
    except OSError as error:
        say(f"Mozu cannot be set up in {ROOT}: {error}")
        return 1


if __name__ == "__main__":
    sys.exit(main())
