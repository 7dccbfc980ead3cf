"""Exp-Golomb codes. That of order k has k + 1 bits for the smallest numbers, and two more as they double.

All the codes' lengths come first and their other bits after, so that NumPy can read many at once.
"""

from itertools import pairwise

import numpy as np

from mozu.core.arrays import I64

_WIDEST = 40  # bits
_MOST_BYTES = 1 << 20  # of lengths


def magnitudes(numbers: I64) -> I64:
    """The place of each one's highest bit."""
    return np.frexp(numbers)[1].astype(np.int64) - 1


class Writer:
    def __init__(self) -> None:
        self._numbers: list[int] = []
        self._orders: list[int] = []

    def put(self, numbers: list[int], orders: list[int] | int = 0) -> None:
        """None is negative."""
        self._numbers += numbers
        self._orders += [orders] * len(numbers) if isinstance(orders, int) else orders

    def put_rising(self, numbers: list[int]) -> None:
        self.put([len(numbers)])
        if gaps := [later - earlier - 1 for earlier, later in pairwise([-1, *numbers])]:
            self.put([order := max(sorted(gaps)[len(gaps) // 2].bit_length() - 1, 0)])
            self.put(gaps, order)

    def written(self) -> tuple[bytes, bytes]:
        """The lengths, and the rest."""
        orders = np.array(self._orders, np.int64)
        shifted = np.array(self._numbers, np.int64) + (1 << orders)
        widths = magnitudes(shifted)
        stops, ends = (widths - orders + 1).cumsum(), widths.cumsum()
        lengths = np.zeros(stops[-1], np.bool_)
        lengths[stops - 1] = True
        rest = shifted.repeat(widths) >> (np.arange(ends[-1]) - (ends - widths).repeat(widths)) & 1
        return np.packbits(lengths).tobytes(), np.packbits(rest, bitorder="little").tobytes()


class Reader:
    """Raises ValueError."""

    def __init__(self, lengths: bytes, rest: bytes) -> None:
        if len(lengths) > _MOST_BYTES:
            raise ValueError("there are too many numbers")
        self._lengths = stops = np.flatnonzero(np.unpackbits(np.frombuffer(lengths, np.uint8)))
        stops[1:] -= stops[:-1] + 1
        self._words = np.ndarray(len(rest) + 1, "<i8", rest + bytes(8), strides=(1,))  # from each byte on
        self._taken = self._bit = 0

    def take(self, count: int, orders: I64 | int = 0) -> I64:
        if self._taken + count > len(self._lengths):
            raise ValueError("its numbers are cut off")
        widths = self._lengths[self._taken : self._taken + count] + orders
        if not count:
            return widths
        starts = np.cumsum(widths) - widths + self._bit
        self._taken, self._bit = self._taken + count, int(starts[-1] + widths[-1])
        if widths.max() > _WIDEST or self._bit > 8 * (len(self._words) - 1):
            raise ValueError("its numbers are cut off, or too large")
        highest = 1 << widths
        return (self._words[starts >> 3] >> (starts & 7) & (highest - 1)) + highest - (1 << orders)

    def take_rising(self, most: int) -> I64:
        if (count := int(self.take(1)[0])) > most:
            raise ValueError("a list is too long")
        return np.cumsum(self.take(count, int(self.take(1)[0]) if count else 0) + 1) - 1
