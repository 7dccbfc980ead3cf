"""Errors and warnings that a player can meet. Each has English for the console, and words for the screen."""

import errno
import logging
from collections import deque

from mozu.core.content.phrases import Phrase, Words
from mozu.core.errors import CommandError, ContentError, MozuError

_DISK_FAULTS: dict[int | None, str] = {
    **dict.fromkeys((errno.ENOSPC, errno.EDQUOT), "error.disk.full"),
    **dict.fromkeys((errno.EROFS, errno.EACCES, errno.EPERM), "error.disk.read_only"),
}
_MOST_WARNINGS = 8


class PlayerError(MozuError):
    """Its message is for the console and the command line. A menu translates its `words`."""

    def __init__(self, message: str, words: Words) -> None:
        super().__init__(message)
        self.words = words


class Refusal(PlayerError, CommandError):
    """Of a command that a menu or a key runs."""


class UserFileError(PlayerError, ContentError):
    """A save, a demo or a config.txt that cannot be used."""

    def __init__(self, file: object, cause: str, words: Words) -> None:
        ContentError.__init__(self, file, None, cause)
        self.words = words


def words_for(text: str, **values: object) -> Phrase:
    return Phrase(text, {name: str(value) for name, value in values.items()})


def words_of(error: MozuError) -> Words:
    """What only its author can mend, in a file or a typed line, is quoted under a translated sentence."""
    if isinstance(error, PlayerError):
        return error.words
    return words_for("error.command" if isinstance(error, CommandError) else "error.file", detail=error)


def disk_fault(text: str, file: object, error: Exception) -> Phrase:
    """For a text with the blanks `file` and `reason`. The system's own reason is in English."""
    reason = _DISK_FAULTS.get(getattr(error, "errno", None), "error.disk.other")
    return words_for(text, file=file, reason=reason)


def shown_as(words: Words) -> dict[str, Words]:
    """The `extra` of a logged warning that a window is to show too."""
    return {"words": words}


class PlayerWarnings(logging.Handler):
    """Keeps their words until a window has room for them. Some come before there is one."""

    def __init__(self) -> None:
        super().__init__()
        self.waiting: deque[Words] = deque(maxlen=_MOST_WARNINGS)

    def add(self, words: Words) -> None:
        if words not in self.waiting:
            self.waiting.append(words)

    def emit(self, record: logging.LogRecord) -> None:
        if words := getattr(record, "words", ""):
            self.add(words)


WARNINGS = PlayerWarnings()
