"""The kinds of value that a setting or a command's argument can have, and how they are spelled."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from mozu.core.errors import did_you_mean

T = TypeVar("T")

_SWITCH_WORDS = {
    **dict.fromkeys(("on", "true", "yes", "1", "#t"), True),
    **dict.fromkeys(("off", "false", "no", "0", "#f"), False),
}


@dataclass(frozen=True)
class ValueType(Generic[T]):
    expects: str  # completes "this takes ..."
    convert: Callable[[str], T]  # raises ValueError or KeyError
    words: tuple[str, ...] = ()  # for Tab and for suggestions

    def parse(self, text: str) -> T:
        """Raises ValueError with words that can follow a setting's name."""
        try:
            return self.convert(text.strip())
        except (ValueError, KeyError):
            raise ValueError(f"takes {self.expects}, not '{text}'{did_you_mean(text, self.words)}") from None


def format_value(value: object) -> str:
    """A value as config.txt would hold it."""
    match value:
        case None:
            return "auto"
        case bool():
            return "on" if value else "off"
        case float():
            return f"{value:g}"
        case (width, height):
            return f"{width}x{height}"
    return str(value)


def with_decimal_point(number: str) -> str:
    """A decimal comma is welcome, but 1,024 could mean either thing, and is left to be refused."""
    return number if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", number) else number.replace(",", ".")


def _plain(word: str) -> str:
    """A Japanese keyboard types wide letters, digits and signs."""
    return unicodedata.normalize("NFKC", word).lower().replace("\u2212", "-")


def between(least: float, most: float) -> ValueType[float]:
    def convert(text: str) -> float:
        number = float(with_decimal_point(_plain(text)))
        if not (math.isfinite(number) and least <= number <= most):
            raise ValueError
        return number

    return ValueType(f"a number from {least:.10g} to {most:.10g}", convert)


def whole(least: int, most: int) -> ValueType[int]:
    def convert(text: str) -> int:
        number = between(least, most).convert(text)
        if not number.is_integer():
            raise ValueError
        return int(number)

    return ValueType(f"a whole number from {least} to {most}", convert)


def one_of(*choices: T) -> ValueType[T]:
    by_word = {str(choice).lower(): choice for choice in choices}
    expects = f"{', '.join(map(str, choices[:-1]))} or {choices[-1]}"
    return ValueType(expects, lambda text: by_word[_plain(text)], tuple(by_word))


def or_auto(kind: ValueType[T]) -> ValueType[T | None]:
    def convert(text: str) -> T | None:
        return None if _plain(text) == "auto" else kind.convert(text)

    return ValueType(f"{kind.expects}, or auto", convert, (*kind.words, "auto"))


def or_zero(kind: ValueType[int]) -> ValueType[int]:
    def convert(text: str) -> int:
        return kind.convert(text) if whole(0, 10**9).convert(text) else 0

    return ValueType(f"{kind.expects}, or 0", convert)


def _size(text: str) -> tuple[int, int]:
    width, height = map(whole(64, 16384).convert, re.split(r"\s*[x×*]\s*|\s+", _plain(text)))
    return width, height


SWITCH = ValueType("on or off", lambda text: _SWITCH_WORDS[_plain(text)], ("on", "off"))
SIZE = ValueType("a size such as 1280x720", _size)
TEXT = ValueType("a word", str)
