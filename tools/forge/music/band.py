"""The samples that scores are played from: sounds/band/. The game bends each by up to two semitones."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from forge.sounds import instruments
from mozu.core.arrays import F64

TONIC = 62  # the D above middle C, as MIDI counts
_APART = 4  # semitones between two samples of one instrument
_TAKES = 3
SLUR = 0.05  # seconds in which one note of the flute gives way to the next


class Sample(NamedTuple):
    name: str
    synthesise: Callable[[Generator], F64]


class Instrument(NamedTuple):
    note: Callable[[Generator, float, float], F64]  # of hertz, and the seconds that it is held
    longest: float  # seconds
    release: float

    def sample(self, key: int) -> tuple[Sample, int]:
        """And the semitones to bend it by."""
        root = _root(key)
        name = f"band/{self.note.__name__}_{root}"
        return Sample(name, lambda random: self.note(random, _hertz(root), self.longest)), key - root


class Drum(NamedTuple):
    name: str
    stroke: Callable[[Generator], F64]

    def sample(self, turn: int) -> Sample:
        return Sample(f"band/{self.name}_{turn % _TAKES + 1}", self.stroke)


KOTO, BIWA = Instrument(instruments.koto, 1.4, 1.5), Instrument(instruments.biwa, 1.1, 0.7)
DRONE, SHO = Instrument(instruments.drone, 7.0, 1.3), Instrument(instruments.sho, 4.8, 2.4)
RIN = Instrument(instruments.rin, 5.0, 4.0)
# Tuned to D, A and D.
GREAT_DRUM = Drum("great_drum", partial(instruments.taiko, 73.4, 1.7))
LONG_DRUM = Drum("long_drum", partial(instruments.taiko, 110.0, 0.7))
TIGHT_DRUM = Drum("tight_drum", partial(instruments.taiko, 293.7, 0.2))
RIM, IRON = Drum("rim", instruments.rim), Drum("iron", instruments.iron)
CYMBALS = Drum("cymbals", instruments.cymbals)


def flute_sample(key: int, seconds: float, is_first: bool, is_last: bool) -> tuple[Sample, int]:
    """The last note of a breath dies away by itself, so its length is the nearest; others are cut short."""
    root = _root(key)
    wanted = seconds * 2 ** ((key - root) / 12)
    step = round(2 * math.log2(wanted)) if is_last else 2 * math.ceil(math.log2(max(wanted + SLUR, 0.5)))
    start, end = "tongued" if is_first else "slurred", "dying" if is_last else "held"
    name = f"band/flute_{root}_{start}_{end}_{step + 4}"

    def blow(random: Generator) -> F64:
        note = instruments.flute(random, _hertz(root), 2 ** (step / 2), is_first, is_last)
        return note * np.minimum(np.arange(len(note))[::-1] / 400, 1)

    return Sample(name, blow), key - root


def _root(key: int) -> int:
    return TONIC + _APART * math.floor((key - TONIC + 1) / _APART)


def _hertz(key: int) -> float:
    return 440.0 * 2 ** ((key - 69) / 12)
