"""Random numbers that follow from seed, tick, creature and purpose, and so never from who asked first."""

import zlib
from functools import lru_cache

_BITS = (1 << 64) - 1


def _stirred(value: int) -> int:
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _BITS
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _BITS
    return value ^ value >> 31


@lru_cache(4)
def _moment(seed: int, tick: int) -> int:
    return _stirred(_stirred(seed + 0x9E3779B97F4A7C15 & _BITS) ^ tick)


def hashed_random(seed: int, tick: int, who: int, purpose: str) -> float:
    """From 0 up to 1."""
    value = _stirred(_moment(seed, tick) ^ (who << 32 | zlib.crc32(purpose.encode())) & _BITS)
    return (value >> 11) / (1 << 53)
