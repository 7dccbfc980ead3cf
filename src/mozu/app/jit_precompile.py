"""The first compile: sharing it among the cores, saying how far it has come, and ending it before play."""

import logging
import os
import subprocess
import time
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from numba.core import event

from mozu.app import jit_warmup
from mozu.core.caching.serialization import pack, unpack
from mozu.core.folders import copies_of, write_atomically
from mozu.core.jit.kernel import KERNELS, load_kernels, ready_kernels
from mozu.core.jit.kernel_cache import drop_outdated, kernel_folder
from mozu.core.processes import start_module
from mozu.core.progress import advance, stage

_MOST_PROCESSES = 4  # more would only repeat each other
_GLANCE = 0.1  # seconds between two looks at the other processes
log = logging.getLogger(__name__)


@cache
def announce_compiling() -> None:
    watch = jit_warmup.CompileListener(
        lambda name: _announce(name, sum(bool(each.signatures) for each in KERNELS))
    )
    event.register("numba:compile", watch)


def warm_up() -> None:
    """Has every kernel of a fight ready, so that none is compiled or loaded in one.

    The first time, a few seconds are played where nobody sees them, and the kernels that it took are listed.
    """
    listing = kernel_folder(jit_warmup.__name__) / "kernels"
    with stage("loading.compiling", 0.0, 1.0):
        for copy in copies_of(listing):
            with suppress(OSError, ValueError):
                if load_kernels(unpack(copy.read_bytes(), dict[str, list[str]])):
                    return
        with suppress(OSError):  # with no cache to leave their work in, other processes are no help
            if not any(copy.exists() for copy in copies_of(listing)):
                drop_outdated(listing.parent)
                listing.parent.mkdir(parents=True, exist_ok=True)
                _compile_elsewhere(listing.parent)
        jit_warmup.fight()
        with suppress(OSError):
            write_atomically(listing, pack(ready_kernels()))


def _compile_elsewhere(folder: Path) -> None:
    """Numba holds the GIL, so on a thread it would have one core, and the window would stutter.

    Whatever these processes fail to compile is compiled here when it is needed.
    """
    with TemporaryDirectory(dir=folder) as board, ExitStack() as stack:
        processes = []
        for _ in range(min(os.cpu_count() or 1, _MOST_PROCESSES)):
            processes.append(stack.enter_context(_start(board)))
            stack.callback(processes[-1].kill)
        begun: set[str] = set()
        while processes:
            time.sleep(_GLANCE)
            processes = [process for process in processes if process.poll() is None]
            for name in sorted({file.name for file in Path(board).iterdir() if file.is_file()} - begun):
                _announce(name, len(begun))
                begun.add(name)
            advance(min(len(begun) / len(KERNELS), 1.0))


def _start(board: str) -> "subprocess.Popen[bytes]":
    return start_module(jit_warmup.__name__, board, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)


def _announce(name: str, done: int) -> None:
    log.info("Compiling, this once: [%d/%d] %s", min(done + 1, len(KERNELS)), len(KERNELS), name)
