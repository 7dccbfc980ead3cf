"""A shader's file and all that it includes, as one text in which nothing is left to include.

A mod's text is never handed on as it stands. Comments, continuations and odd characters are taken out, and
each directive is written anew from a list of those that name no file. So neither Panda3D nor a driver
can find an include where we saw none.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, content
from mozu.core.errors import ContentError

_DEEPEST = 32  # includes within includes
_COMMENT_OR_END = re.compile(r"//[^\n]*|/\*.*?(?:\*/|\Z)|\n", re.DOTALL)
_DIRECTIVE = re.compile(r"#\s*(\w*)(.*)")
_INCLUDED = re.compile(r'"([^"]+)"|<([^>]+)>')
_NOT_GLSL = re.compile(r"[^ -~]|\\")
_CONDITIONALS = {"if", "ifdef", "ifndef", "elif", "else", "endif"}
_HANDED_ON = {*_CONDITIONALS, "define", "undef", "error", "version", "extension"}
_STANDARD_PRAGMA = re.compile(r"(optimize|debug|STDGL invariant) ?\( ?\w+ ?\)")


@dataclass(slots=True)
class Source:
    """Its `#line`s count on from one file to the next, since Mesa forgets a file's number in most errors."""

    files: dict[File, range] = field(default_factory=dict)  # with the numbers of each one's lines
    lines: list[str] = field(default_factory=list)

    def locate(self, number: int) -> tuple[File, int] | None:
        """The file and line that a compiler means."""
        places = ((file, span.index(number) + 1) for file, span in self.files.items() if number in span)
        return next(places, None)

    def text(self, defines: list[str]) -> str:
        lines = self.lines.copy()
        if lines and lines[0].startswith("#version"):
            lines[1:1] = [f"#define {define}" for define in defines]
        return "\n".join([*lines, ""])


def read_source(name: str) -> Source:
    """shaders/NAME. Each file is included once, however many ask for it. Raises ContentError."""
    source = Source()
    _add_file(source, content(f"shaders/{name}"), depth=0)
    return source


def _add_file(source: Source, file: File, depth: int) -> None:
    lines, before = re.split(r"\r\n?|\n", file.text()), sum(map(len, source.files.values()))
    source.files[file] = range(before + 1, before + 1 + len(lines))
    counted = 0  # the line that the compiler takes the next one for; 0 if unsure
    for line, text in _logical_lines(file, lines):
        word, rest = directive.groups() if (directive := _DIRECTIVE.match(text)) else (None, "")
        if word == "pragma" and rest.lstrip().startswith("include"):
            word, rest = "include", rest.lstrip().removeprefix("include")
        if word == "include":
            if depth == _DEEPEST:
                raise ContentError(file, line, f"includes are nested more than {_DEEPEST} deep")
            if (included := _find_included(file, line, rest.strip())) not in source.files:
                _add_file(source, included, depth + 1)
                counted = 0
        elif text := text if word is None else _rewritten(word, rest):
            if line != counted and word != "version":
                source.lines.append(f"#line {before + line}")
            source.lines.append(_NOT_GLSL.sub("?", text))
            counted = 0 if word == "version" or word in _CONDITIONALS else line + 1  # a #line may be skipped


def _logical_lines(file: File, lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each with its number: continued lines joined, with no comments, and single spaces between words."""
    joined, numbers, is_continued = [], [], False
    for number, text in enumerate(lines, 1):
        if not is_continued:
            numbers.append(number)
        is_continued = text.endswith("\\")
        joined.append(text[:-1] if is_continued else f"{text}\n")
    whole, pieces = "".join([*joined, "\n"]), []
    start = first = row = 0
    for gap in _COMMENT_OR_END.finditer(whole):
        pieces.append(whole[start : gap.start()])
        if gap[0].startswith("/*") and gap.end() == len(whole):
            raise ContentError(file, numbers[row], "this comment has no end")
        start, row = gap.end(), row + gap[0].count("\n")
        if gap[0] == "\n":
            if words := " ".join(pieces).split():
                yield numbers[first], " ".join(words)
            pieces, first = [], row
        elif len(pieces) == 1 and not pieces[0].strip():
            pieces, first = [], row  # so far, the line holds only comments


def _rewritten(word: str, rest: str) -> str:
    """The directive as it is handed on, or nothing."""
    if word in _HANDED_ON:
        return "" if word == "extension" and "include" in rest else f"#{word}{rest}"
    if word == "pragma":  # a compiler ignores those that it does not know, and a vendor's could do anything
        return f"#pragma{rest}" if _STANDARD_PRAGMA.fullmatch(rest.strip()) else ""
    return "" if word == "line" or not word + rest else "#error unknown directive"


def _find_included(file: File, line: int, quoted: str) -> File:
    """In shaders/, or else beside the file that asks for it."""
    if not (match := _INCLUDED.match(quoted)):
        raise ContentError(file, line, 'an include is written: #pragma include "NAME"')
    name = match[1] or match[2]
    found = CONTENT.find(f"shaders/{name}") or CONTENT.find(f"{file.folder}/{name}")
    if not found:
        raise ContentError(file, line, f"there is no '{name}' in the game's or a mod's shaders/")
    return found
