"""Slips in hand-written TOML that can mean only one thing, and so are put right without a word."""

import re
import unicodedata
from functools import cache
from typing import Any

from msgspec import inspect

from mozu.core.errors import did_you_mean
from mozu.core.settings.values import with_decimal_point

_WINDOWS_PATH = re.compile(
    r'"[^"\n\\]*+(?:\\++[^"\n\\]++|(?!))++"(?<=\.(?:bam|glb|obj|egg|png|jpg|dds|tga|svg|ogg)")', re.IGNORECASE
)
_PIECE = re.compile(
    r'''(?P<kept>"""(?:[^\\]|\\.)*?(?:"""|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:[^"\\\n]|\\.|(?!))*+"?|'[^'\n]*+'?|\#[^\n]*)'''
    r"|[“”](?P<typeset>[^“”\"\n]*+)[“”]"
    r"|(?<==)[ \t]*+(?P<number>[-+]?\d++,\d++)(?=[ \t]*+(?:[#\n]|\Z))"
    r"|(?<==)[ \t]*+(?P<switch>(?i:true|false))\b"
    r"|(?P<space>[\u00a0\u3000])",
    re.DOTALL,
)
_type_info = cache(inspect.type_info)


def with_slashes(text: str) -> str:
    r"""In "models\new\rifle.glb", TOML would find a line feed and a carriage return."""
    return _WINDOWS_PATH.sub(lambda path: re.sub(r"\\+(?!u[0-9a-fA-F]{4})", "/", path[0]), text)


def repair_toml(text: str) -> str:
    """Mends typeset quotation marks, wide and no-break spaces, decimal commas and `True`."""

    def mended(piece: re.Match[str]) -> str:
        match piece.lastgroup:
            case "typeset":
                return f'"{piece["typeset"]}"'
            case "number":
                return with_decimal_point(piece["number"])
            case "switch":
                return piece["switch"].lower()
            case "space":
                return " "
        return piece[0]

    return _PIECE.sub(mended, text)


def normalize_case(table: dict[str, Any], kind: Any) -> Any:
    """With keys and keywords in the case that `kind` has them in. Raises ValueError, in msgspec's form."""
    return _respelled(table, _type_info(kind), "$")


def _respelled(value: Any, kind: inspect.Type | None, path: str) -> Any:
    match value, kind:
        case _, inspect.UnionType(types=options):
            given = [option for option in options if not isinstance(option, inspect.NoneType)]
            return _respelled(value, given[0], path) if len(given) == 1 else value
        case dict(), inspect.StructType(fields=fields):
            kinds = {field.encode_name: field.type for field in fields}
            return {
                key: _respelled(member, kinds.get(key), f"{path}.{key}")
                for key, member in _in_lower_case(value, path).items()
            }
        case dict(), inspect.DictType(value_type=inspect.StructType() as each):
            members = _in_lower_case(value, path).items()
            return {key: _respelled(member, each, f"{path}.{key}") for key, member in members}
        case list(), inspect.CollectionType(item_type=each):
            return [_respelled(member, each, path) for member in value]
        case str(), inspect.LiteralType(values=words):
            return _keyword(value, [str(word) for word in words], path)
        case str() | float(), inspect.IntType() | inspect.FloatType():
            return _number(value)
    return value


def _in_lower_case(table: dict[str, Any], path: str) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, member in table.items():
        if lowered.setdefault(key.lower(), member) is not member:
            raise ValueError(f"This is given twice - at `{path}.{key}`")
    return lowered


def _number(value: str | float) -> Any:
    """From "30" or 30.0. Anything else is left to be refused."""
    try:
        number = float(with_decimal_point(value) if isinstance(value, str) else value)
    except ValueError:
        return value
    return int(number) if number.is_integer() else number


def _keyword(text: str, words: list[str], path: str) -> str:
    if (word := unicodedata.normalize("NFKC", text).strip().lower()) not in words:
        choices = ", ".join(f'"{each}"' for each in words)
        raise ValueError(
            f'This takes one of {choices}, not "{text[:60]}"{did_you_mean(word, words)} - at `{path}`'
        )
    return word
