"""Events as JSON, to the millimetre at most. Their names and words repeat, so they deflate well."""

import math
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from mozu.sim.events import Bounce, Cue, Event, Flight, Footstep, Knock, Shot

_LARGEST = 1e9
_DIGITS: dict[type, int] = {
    Footstep: 1,
    Cue: 1,
    Knock: 1,
    Bounce: 1,
    Shot: 2,
    Flight: 2,
}  # these leave no mark
_AnyEvent: Any = reduce(or_, Event.__subclasses__())
_DECODER = msgspec.json.Decoder(list[_AnyEvent])


def encode_event(event: Event) -> bytes:
    return msgspec.json.encode(_rounded(msgspec.to_builtins(event), _DIGITS.get(type(event), 3)))


def joined(events: list[bytes]) -> bytes:
    return b"[%s]" % b",".join(events)


def encode_events(events: list[Event]) -> bytes:
    return joined(list(map(encode_event, events)))


def decode_events(data: bytes) -> list[Event]:
    """Raises ValueError."""
    try:
        return _DECODER.decode(data)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"an event is damaged: {error}") from None


def _rounded(value: Any, digits: int) -> Any:
    kind = type(value)
    if kind is float:
        return round(value, digits) if abs(value) < _LARGEST else math.copysign(_LARGEST, value)
    if kind is dict:
        return {name: _rounded(each, digits) for name, each in value.items()}
    return [_rounded(each, digits) for each in value] if kind is tuple or kind is list else value
