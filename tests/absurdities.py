"""Seeded values that fit a type, or nearly do, and that no honest program would send."""

import math
from functools import cache

from msgspec import inspect as types

SMALL = (0, 0, 1, 1, 2, 3, 5)
WHOLE = (-1, -2, 7, 99, 70_000, 2**31 - 1, -(2**31), 10**12, -(10**12), 2**63 - 1)
REAL = (0.0, -1.0, 1e-30, 0.5, 179.0, 1e4, -1e6, 1e9, 1e12, -1e12, 1e38, 1e308, math.inf, math.nan)
WORDS = (
    "",
    " ",
    "nonsense",
    "{0.__class__} %s {key:quit}",
    "; quit",
    "\0\1\2\5\x1b[2J\n",
    "@npc_soldier",
    "鍵" * 30,
)
WORDS += ("..", "/", "x" * 250, "word " * 4000)
info = cache(types.type_info)


class Absurdist:
    """Its values are lists and dictionaries, as msgspec encodes them. The game knows its `words`."""

    def __init__(self, dice, words, odd_words=()):
        self.dice, self.words, self.odd_words = dice, sorted(words), (*WORDS, *odd_words)

    def made(self, kind, oddness=0.12, depth=0):
        """A new one, of which about that share of the parts is absurd."""
        dice, kind = self.dice, _bare(kind)
        is_odd = dice.random() < oddness

        def part(of):
            return self.made(of, oddness, depth + 1)

        count = (
            dice.choice((0, 70, 3000 if depth < 2 else 9)) if is_odd else dice.randrange(4 - min(depth, 2))
        )
        match kind:
            case types.UnionType():
                return part(dice.choice(kind.types))
            case types.LiteralType():
                return dice.choice(kind.values)
            case types.BoolType():
                return dice.random() < 0.5
            case types.IntType():
                return _within(dice.choice(WHOLE if is_odd else SMALL), kind)
            case types.FloatType():
                return _within(dice.choice(REAL) if is_odd else round(dice.random(), 2), kind)
            case types.StrType():
                return dice.choice(self.odd_words if is_odd else self.words)[: kind.max_length]
            case types.BytesType():
                return dice.randbytes(kind.min_length or count)
            case types.TupleType():
                return list(map(part, kind.item_types))
            case types.CollectionType():
                some = [part(kind.item_type) for _ in range(min(count, 3))]
                return (some * count)[:count][: kind.max_length]
            case types.DictType():
                return {part(kind.key_type): part(kind.value_type) for _ in range(min(count, 70))}
            case types.StructType() | types.DataclassType() | types.NamedTupleType():
                tag = {kind.tag_field: kind.tag} if getattr(kind, "tag_field", None) else {}
                fields = tag | {each.encode_name: part(each.type) for each in kind.fields}
                return list(fields.values()) if _is_array(kind) else fields
        return None

    def changed(self, value, kind):
        """A copy that differs in one part."""
        dice, kind = self.dice, _bare(kind)
        if isinstance(kind, types.UnionType) and isinstance(value, list | dict) and dice.random() < 0.9:
            kind = next((each for each in map(_bare, kind.types) if _parts(value, each)), kind)
        if not (parts := _parts(value, kind)) or (not hasattr(kind, "fields") and dice.random() < 0.2):
            return self.made(kind, 0.1 if _is_composite(kind) else 0.75)
        (key, of), copy = dice.choice(parts), value.copy()
        copy[key] = self.changed(copy.get(key) if isinstance(copy, dict) else copy[key], of)
        return copy


def _bare(kind):
    return kind.type if isinstance(kind, types.Metadata) else kind


def _within(number, kind):
    number = number if kind.ge is None else max(kind.ge, number)
    number = number if kind.le is None else min(kind.le, number)
    return number if kind.lt is None else min(kind.lt - 1, number)


def _is_array(kind):
    return isinstance(kind, types.NamedTupleType) or getattr(kind, "array_like", False)


def _is_composite(kind):
    return hasattr(kind, "fields") or any(map(_is_composite, map(_bare, getattr(kind, "types", ()))))


def _parts(value, kind):
    """Each one's key and type, if the value is of this kind."""
    if hasattr(kind, "fields") and isinstance(value, dict) and not _is_array(kind):
        return [(each.encode_name, each.type) for each in kind.fields]
    if hasattr(kind, "fields") and isinstance(value, list) and _is_array(kind):
        first = bool(getattr(kind, "tag_field", None))
        return list(zip(range(first, len(value)), (each.type for each in kind.fields), strict=False))
    if isinstance(kind, types.TupleType) and isinstance(value, list):
        return list(enumerate(kind.item_types))[: len(value)]
    if isinstance(kind, types.CollectionType) and isinstance(value, list):
        return [(index, kind.item_type) for index in range(len(value))]
    if isinstance(kind, types.DictType) and isinstance(value, dict):
        return [(key, kind.value_type) for key in value]
    return []
