"""A chunk's text to its functions."""

import hashlib
import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

from lupa.lua55 import LuaRuntime

from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.errors import CommandError
from mozu.script.compiler.codegen import Prototype
from mozu.script.compiler.lexer import tokens_of
from mozu.script.compiler.statements import Parser

_WORTH_CACHING = 2000  # bytes


@lru_cache(maxsize=128)
def compiled(text: bytes, source: bytes) -> list[Prototype]:
    """The last is the chunk itself, whose one cell is `_ENV`. Raises CommandError with Lua's own message."""
    key = File(f"/lua/{hashlib.sha256(text).hexdigest()}/{source.hex()}")
    if len(text) < _WORTH_CACHING:
        return _compile(key, text, source)
    return cached_on_disk(list[Prototype], key, _compile, text, source)


def _compile(_key: File, text: bytes, source: bytes) -> list[Prototype]:
    if fault := _luas_own_parser()(text, source):
        raise CommandError(_with_character(fault.decode(errors="replace"), text))
    tokens = tokens_of(text.decode("latin-1"))  # a string's bytes are its own affair
    try:
        survey = Parser(tokens, set(), {})  # learns which variables are captured, and where each jump leads
        survey.chunk()
        return Parser(tokens, survey.captured, survey.targets).chunk()
    except RecursionError:
        raise CommandError("this is nested too deeply") from None


def _with_character(fault: str, text: bytes) -> str:
    """Lua tells only the first byte of a curly quote or a no-break space, as pasted text often has."""
    if stray := re.match(r".*?:(\d+): .*('<\\(\d+)>')$", fault):
        line = b"".join(text.splitlines()[int(stray[1]) - 1 :][:1]).decode(errors="replace")
        found = {each for each in line if each.encode()[0] == int(stray[3]) > 0x7F}
        if names := sorted(unicodedata.name(each, ascii(each)).lower() for each in found):
            return fault.replace(stray[2], f"a {' or a '.join(names[:3])}")
    return fault


def literal(code: str) -> str | float | bool | None:
    """The value of a constant, as the parser gives it."""
    if code[0] in "'\"" and "\\" not in code:
        return code[1:-1].encode("latin-1").decode(errors="replace")
    value = _lua().eval(code.encode("latin-1"))
    return value.decode(errors="replace") if isinstance(value, bytes) else value


@cache
def _lua() -> LuaRuntime:
    return LuaRuntime(encoding=None)


@cache
def _luas_own_parser() -> Any:
    return _lua().eval("function(text, source) return (select(2, load(text, '=' .. source, 't')) or nil) end")
