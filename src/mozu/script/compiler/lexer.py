"""Lua's tokens. The text has passed Lua's own parser, so nothing here looks for mistakes."""

import re
from typing import Literal, NamedTuple

_KEYWORDS = frozenset(
    "and break do else elseif end for function goto if in local not or repeat return then until while".split()  # noqa: SIM905
)
_TOKEN = re.compile(
    r"""(?P<blank>\s+|--\[(?P<level>=*)\[.*?\](?P=level)\]|--[^\r\n]*)
    |(?P<name>[A-Za-z_]\w*)
    |(?P<number>0[xX](?:[pP][-+]|[\w.])*|\.?\d(?:[eE][-+]|[\w.])*)
    |(?P<string>"(?:\\z\s*|\\.|[^"\\]|(?!))*+"|'(?:\\z\s*|\\.|[^'\\]|(?!))*+')
    |(?P<long>\[(?P<equals>=*)\[(?P<content>.*?)\](?P=equals)\])
    |(?P<symbol>\.\.\.?|[<>=~]=|<<|>>|//|::|.)""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_LINE_END = re.compile(r"\r\n?|\n\r?")
_ESCAPE = re.compile(r"\\(z\s*|\r\n?|\n\r?|.)", re.DOTALL | re.ASCII)
_QUOTED = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n"})


class Token(NamedTuple):
    kind: Literal["name", "number", "string", "constant", "symbol"]  # a keyword is a symbol
    text: str  # on one line
    line: int


def tokens_of(text: str) -> list[Token]:
    """Ends with the symbol `<eof>`."""
    tokens, line = [], 1
    for match in _TOKEN.finditer(text):
        word = match[0]
        match match.lastgroup:
            case "name" if word in ("nil", "true", "false"):
                tokens.append(Token("constant", word, line))
            case "name" if word not in _KEYWORDS:
                tokens.append(Token("name", word, line))
            case "name" | "symbol":
                tokens.append(Token("symbol", word, line))
            case "number":
                tokens.append(Token("number", word, line))
            case "string":
                tokens.append(Token("string", _ESCAPE.sub(_on_one_line, word), line))
            case "long":
                content = _LINE_END.sub("\n", match["content"]).removeprefix("\n")
                tokens.append(Token("string", f'"{content.translate(_QUOTED)}"', line))
        if "\n" in word or "\r" in word:
            line += len(_LINE_END.findall(word))
    return [*tokens, *[Token("symbol", "<eof>", line)] * 2]


def _on_one_line(escape: re.Match[str]) -> str:
    return {"z": "\\z", "\r": "\\n", "\n": "\\n"}.get(escape[1][0], escape[0])
