"""Which of two releases of the game is the later."""

import re

from mozu import __version__


def is_later_release(version: str) -> bool:
    """Than this one. A patch release adds nothing to any format, so its number does not count."""
    return _numbers(version) > _numbers(__version__)


def _numbers(version: str) -> tuple[int, ...]:
    found = re.match(r"(\d{1,9})\.(\d{1,9})", version)
    return tuple(map(int, found.groups())) if found else ()
