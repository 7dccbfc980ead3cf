"""The faults that are the user's to mend. Each says where, what and, if it can, what to do."""

import difflib
import re
from collections.abc import Collection, Iterable

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LONGEST_MESSAGE = 4000  # characters


def legible(message: str) -> str:
    """What a message quotes from a file can neither fill a terminal nor give it orders."""
    if len(message) > _LONGEST_MESSAGE:
        message = f"{message[:200]}...{message[-200:]}"
    return _CONTROLS.sub(lambda control: f"\\x{ord(control[0]):02x}", message)


def located(file: object, line: int | None, cause: str) -> str:
    """`maps/yard.map:212: cause`, the form that editors can jump to."""
    return legible(f"{file}: {cause}" if line is None else f"{file}:{line}: {cause}")


def did_you_mean(word: str, known: Iterable[str], closeness: float = 0.55) -> str:
    """The tail of a message that offers the nearest right word, or nothing if none is near."""
    nearest = difflib.get_close_matches(word.lower()[:64], list(known), n=1, cutoff=closeness)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""


def nearest_or_all(word: str, known: Collection[str]) -> str:
    """The same for a short list, which is given whole if none is near."""
    return did_you_mean(word, known) or f"; there are {', '.join(known)}"


class MozuError(Exception):
    """A fault that is shown as a message, never as a traceback."""


class ContentError(MozuError):
    """A file that cannot be used."""

    def __init__(self, file: object, line: int | None, cause: str) -> None:
        super().__init__(located(file, line, cause))
        self.cause = cause


class CommandError(MozuError):
    """A console line that cannot be carried out."""
