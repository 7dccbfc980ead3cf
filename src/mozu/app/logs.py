"""Messages go to standard error, and to mozu.log in the user's folder."""

import logging
import sys
from contextlib import suppress
from pathlib import Path


class PlainFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        level = f"{record.levelname.lower()}: " if record.levelno >= logging.WARNING else ""
        return level + super().format(record)


def start_logging(user_folder: Path) -> None:
    logging.raiseExceptions = False  # a full disk must not turn every message into a traceback
    handlers: list[logging.Handler] = [logging.StreamHandler(sys.stderr)]
    with suppress(OSError):
        user_folder.mkdir(parents=True, exist_ok=True)
        handlers.append(
            logging.FileHandler(user_folder / "mozu.log", "w", "utf-8", errors="backslashreplace")
        )
    logger = logging.getLogger("mozu")
    logger.setLevel(logging.INFO)
    for handler in handlers:
        handler.setFormatter(PlainFormatter())
    logger.handlers = handlers
