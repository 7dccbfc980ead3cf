"""Messages go to standard error, and to mozu.log in the user's folder."""

import faulthandler
import logging
import sys
from contextlib import suppress
from pathlib import Path

from mozu import __version__
from mozu.core.errors import legible
from mozu.core.player_errors import WARNINGS, disk_fault

LOG, PREVIOUS_LOG = "mozu.log", "mozu-previous.log"


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        level = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        return level + legible(super().format(record))


def start_logging(user_folder: Path) -> None:
    logging.raiseExceptions = False  # a full disk must not turn every message into a traceback
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.stderr)]
    WARNINGS.waiting.clear()  # an earlier game's, in this process
    try:
        handlers.append(_log_file(user_folder))
    except OSError as error:
        WARNINGS.add(disk_fault("error.user_folder", user_folder, error))
    logger = logging.getLogger("mozu")
    logger.setLevel(logging.INFO)
    for handler in handlers:
        handler.setFormatter(PlainFormatter())
    logger.handlers = [*handlers, WARNINGS]


def _log_file(user_folder: Path) -> logging.Handler:
    """Raises OSError."""
    user_folder.mkdir(parents=True, exist_ok=True)
    with suppress(OSError):  # there is none yet, or on Windows another copy is writing it
        (user_folder / LOG).replace(user_folder / PREVIOUS_LOG)
    handler = logging.FileHandler(user_folder / LOG, "a", "utf-8", errors="backslashreplace")
    print(f"mozu {__version__}, started with {sys.argv[1:]}", file=handler.stream, flush=True)
    if handler.stream and not faulthandler.is_enabled():
        faulthandler.enable(handler.stream)  # a crash in a driver or a kernel leaves Python no last word
    return handler
