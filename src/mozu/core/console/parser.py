"""The little language that the console, `-c`, `exec` and config.txt share."""

import re

from mozu.core.errors import CommandError

# A backslash is never an escape: it is in every Windows path.
_PIECE = re.compile(
    r"""\s*(?:(?P<end>;)|(?P<comment>\#.*)|"(?P<double>[^"]*)"|'(?P<single>[^']*)'(?![^\s;])|(?P<bare>[^\s;"#][^\s;]*))"""
)
_ASSIGNMENT = re.compile(r"^(\s*\w+)\s*=")
# What follows `lua` is Lua's own, up to a semicolon outside its strings and brackets, unless it is quoted.
_LUA = re.compile(r"""lua\s+(?![\s;]|"[^"]*"\s*(?:;|$)|'[^']*'\s*(?:;|$))""", re.IGNORECASE)
_LUA_PIECE = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[;(){}\[\]]""")
_QUOTE_OR_HASH = re.compile(r"""(?<![^\s;=])(?:"[^"]*"|'[^']*'(?![^\s;#]))|#""")
_INSIDE_A_WORD = re.compile(r"""(?<=[^\s;"'])#[^\s#]""")
_TYPESET_QUOTES = str.maketrans("“”", '""')


def statements(line: str) -> list[list[str]]:
    """The words of each statement on a line. `name = value` is `name value`. Raises CommandError."""
    typed = line.strip()
    line, at = typed.translate(_TYPESET_QUOTES), 0
    found: list[list[str]] = [[]]
    while at < len(line):
        if not found[-1]:
            line, at = _ASSIGNMENT.sub(r"\1 ", line[at:]).strip(), 0
            if start := _LUA.match(line):
                code = _lua_at_start_of(typed[len(typed) - len(line) + start.end() :])
                found[-1], at = ["lua", code.strip()], start.end() + len(code)
                continue
        piece = _PIECE.match(line, at)
        if piece is None:
            raise CommandError("a quotation mark is never closed")
        at = piece.end()
        if piece.lastgroup == "end":
            found.append([])
        elif piece.lastgroup and piece.lastgroup != "comment":
            found[-1].append(piece[piece.lastgroup])
    return [words for words in found if words]


def split_comment(line: str) -> tuple[str, str]:
    """A line of config.txt, and its comment with the spaces before that. Raises CommandError.

    Here a comment needs no space before it, but a bound command keeps a word such as `take#2` whole.
    """
    plain, end = line.translate(_TYPESET_QUOTES), len(line)
    for mark in (each.start() for each in _QUOTE_OR_HASH.finditer(plain) if each[0] == "#"):
        if not (_INSIDE_A_WORD.match(plain, mark) and _ends_in_bound_argument(line[:mark])):
            end = mark
            break
    code = line[:end].rstrip()
    return code, line[len(code) :]


def _ends_in_bound_argument(text: str) -> bool:
    return any(words[0].lower() == "bind" and len(words) > 3 for words in statements(text)[-1:])


def _lua_at_start_of(text: str) -> str:
    depth = 0
    for piece in _LUA_PIECE.finditer(text):
        depth += (piece[0] in "({[") - (piece[0] in ")}]")
        if piece[0] == ";" and depth <= 0:
            return text[: piece.start()]
    return text if depth <= 0 else text.partition(";")[0]


def joined(words: list[str]) -> str:
    """A line that has these words. One word alone is taken to be a whole line already."""
    if len(words) == 1:
        return words[0]
    if words[:1] == ["lua"]:
        return " ".join(words)
    return " ".join(f'"{word}"' if re.search(r"[\s;#]|^$", word) else word for word in words)
