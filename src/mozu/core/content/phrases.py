"""A text with the values for its blanks. The rules hand it on as it is, and each client translates it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str  # an identifier, or the words themselves
    values: dict[str, str]  # by the names of its blanks; each may be an identifier too


Words = str | Phrase


def phrase(text: str, values: dict[str, str] | None) -> Words:
    return Phrase(text, values) if text and values else text


def text_of(words: Words) -> str:
    return words if isinstance(words, str) else words.text


def values_of(words: Words) -> dict[str, str]:
    return {} if isinstance(words, str) else words.values


def figure(number: float) -> str:
    """As Lua prints it, but a whole number has no point."""
    return f"{number + 0.0:.14g}"
