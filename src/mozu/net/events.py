"""Events as bytes, to the millimetre at most: JSON with their fields' names to keep, or packed to send."""

import math
from functools import reduce
from operator import or_
from typing import Any

import msgspec
from msgspec import msgpack
from msgspec.structs import astuple, fields

from mozu.core.arrays import Vec
from mozu.sim.events import Bounce, Cue, Event, Exit, Flight, Footstep, Hit, Impact, Knock, Shot

_LARGEST = 1e9
# These are most of a fight. Only those that leave a mark need millimetres.
_DIGITS: dict[type[Event], int] = {
    Footstep: 1, Cue: 1, Knock: 1, Bounce: 1, Shot: 2, Flight: 2, Hit: 2, Impact: 3, Exit: 3,
}  # fmt: skip
PACKED = list(_DIGITS)
_AnyEvent: Any = reduce(or_, Event.__subclasses__())
_DECODER = msgspec.json.Decoder(list[_AnyEvent])


class _Packing:
    """An array of its number and its fields, with measures as whole numbers."""

    def __init__(self, number: int, kind: type[Event]) -> None:
        self._number, self._kind, self._scale = number, kind, 10 ** _DIGITS[kind]  # integers
        self._measures = [
            (place, each.type is float)
            for place, each in enumerate(fields(kind))
            if each.type in (float, Vec, Vec | None)
        ]

    def packed(self, event: Event) -> list[Any]:
        values, scale = list(astuple(event)), self._scale
        for place, is_single in self._measures:
            if is_single:
                values[place] = round(_bounded(values[place]) * scale)
            elif values[place]:
                values[place] = [round(_bounded(each) * scale) for each in values[place]]
        return [self._number, *values]

    def unpacked(self, values: list[Any]) -> Event:
        for place, is_single in self._measures:
            if is_single:
                values[place] /= self._scale
            elif values[place]:
                values[place] = [each / self._scale for each in values[place]]
        return msgspec.convert(dict(zip(self._kind.__struct_fields__, values, strict=True)), self._kind)


_PACKINGS = {kind: _Packing(number, kind) for number, kind in enumerate(PACKED)}
_NUMBERED = dict(enumerate(_PACKINGS.values()))


def encode_events(events: list[Event]) -> bytes:
    return msgspec.json.encode(list(map(_named, events)))


def decode_events(data: bytes) -> list[Event]:
    """Raises ValueError."""
    try:
        return _DECODER.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"an event is damaged: {error}") from None


def pack_event(event: Event) -> bytes:
    """Only the same version of the game can read it."""
    packing = _PACKINGS.get(type(event))
    return msgpack.encode(packing.packed(event) if packing else encode_events([event]))


def joined(packed: list[bytes]) -> bytes:
    return msgpack.encode(list(map(msgspec.Raw, packed)))


def unpack_events(data: bytes) -> list[Event]:
    """Raises ValueError."""
    events: list[Event] = []
    try:
        for each in msgpack.decode(data, type=list[list[Any] | bytes]):
            events += (
                [_NUMBERED[each[0]].unpacked(each[1:])] if isinstance(each, list) else decode_events(each)
            )
    except (msgspec.DecodeError, LookupError, TypeError, RecursionError) as error:
        raise ValueError(f"an event is damaged: {error}") from None
    return events


def _named(event: Event) -> Any:
    return _rounded(msgspec.to_builtins(event), _DIGITS.get(type(event), 3))


def _bounded(value: float) -> float:
    return value if abs(value) < _LARGEST else math.copysign(_LARGEST, value)


def _rounded(value: Any, digits: int) -> Any:
    kind = type(value)
    if kind is float:
        return round(_bounded(value), digits)
    if kind is dict:
        return {name: _rounded(each, digits) for name, each in value.items()}
    return [_rounded(each, digits) for each in value] if kind is tuple or kind is list else value
