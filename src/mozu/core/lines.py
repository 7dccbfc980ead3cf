"""The little language that the console, `-c`, `exec` and config.txt share."""

import re

from mozu.core.errors import CommandError

# A backslash is never an escape: it is in every Windows path.
_PIECE = re.compile(
    r"""\s*(?:(?P<end>;)|(?P<comment>\#.*)|"(?P<double>[^"]*)"|'(?P<single>[^']*)'(?![^\s;])|(?P<bare>[^\s;"#][^\s;]*))"""
)
_ASSIGNMENT = re.compile(r"^(\s*\w+)\s*=")
_TYPESET_QUOTES = str.maketrans("“”", '""')


def statements(line: str) -> list[list[str]]:
    """The words of each statement on a line. `name = value` is `name value`. Raises CommandError."""
    line, at = line.translate(_TYPESET_QUOTES).strip(), 0
    found: list[list[str]] = [[]]
    while at < len(line):
        if not found[-1]:
            line, at = _ASSIGNMENT.sub(r"\1 ", line[at:]).strip(), 0
        piece = _PIECE.match(line, at)
        if piece is None:
            raise CommandError("a quotation mark is never closed")
        at = piece.end()
        if piece.lastgroup == "end":
            found.append([])
        elif piece.lastgroup and piece.lastgroup != "comment":
            found[-1].append(piece[piece.lastgroup])
    return [words for words in found if words]


def joined(words: list[str]) -> str:
    """A line that has these words. One word alone is taken to be a whole line already."""
    if len(words) == 1:
        return words[0]
    return " ".join(f'"{word}"' if re.search(r"[\s;#]|^$", word) else word for word in words)
