"""What is said of a script."""

from typing import NamedTuple


class Remark(NamedTuple):
    line: int
    cause: str
    is_error: bool = False  # play would stop there, and not just go on without it
