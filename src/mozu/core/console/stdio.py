"""Standard output, which carries only JSON, one object a line; and standard input, for `--exec -`."""

import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from io import TextIOWrapper
from queue import Queue
from threading import Thread
from typing import Any

from mozu.core.errors import MozuError
from mozu.core.plain_data import to_plain

MAX_LINE_LENGTH = 1 << 20


class OutputError(Exception):
    """Its disk is full, or whoever was reading has gone. Nothing is worth doing after that."""


def fill_missing_streams() -> None:
    """A program that Windows starts with no console has none, and nor has one whose shell closed them."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8", errors="replace"))  # noqa: SIM115


def print_json(fields: dict[str, Any]) -> None:
    try:
        print(json.dumps(to_plain(fields)), flush=True)
    except OSError as error:
        raise OutputError(error.strerror) from error


def stdin_lines() -> Iterator[str]:
    if isinstance(sys.stdin, TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    if sys.stdin:  # a program that is started with no console has none
        yield from map(_checked, iter(partial(sys.stdin.readline, MAX_LINE_LENGTH + 2), ""))


def poll_stdin_lines() -> Iterator[str | None]:
    """For a window, which must go on drawing: None whenever no line has come yet."""
    lines: Queue[str] = Queue(1)

    def read() -> None:
        # Unbuffered, or this thread would hold a lock that Python needs in order to exit.
        with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as stream:
            for line in iter(partial(stream.readline, 4 * MAX_LINE_LENGTH + 8), b""):  # in any letters
                lines.put(line.decode("utf-8-sig", "replace"))

    if sys.stdin:
        (reader := Thread(target=read, daemon=True)).start()
        while reader.is_alive() or not lines.empty():
            yield None if lines.empty() else _checked(lines.get())


def _checked(line: str) -> str:
    """Without its end. Raises MozuError."""
    if len(line := line.rstrip("\r\n")) > MAX_LINE_LENGTH:
        raise MozuError(f"a line of standard input is over the limit of {MAX_LINE_LENGTH:,} characters")
    return line
