"""The faults that are the user's to mend. Each says where, what and, if it can, what to do."""

import difflib
from collections.abc import Iterable


def located(file: object, line: int | None, cause: str) -> str:
    """`maps/yard.map:212: cause`, the form that editors can jump to."""
    return f"{file}: {cause}" if line is None else f"{file}:{line}: {cause}"


def did_you_mean(word: str, known: Iterable[str], closeness: float = 0.55) -> str:
    """The tail of a message that offers the nearest right word, or nothing if none is near."""
    nearest = difflib.get_close_matches(word.lower()[:64], list(known), n=1, cutoff=closeness)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


class MozuError(Exception):
    """A fault that is shown as a message, never as a traceback."""


class ContentError(MozuError):
    """A file that cannot be used."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(located(file, line, cause))
        self.cause = cause


class CommandError(MozuError):
    """A console line that cannot be carried out."""
