"""Writing music down, and playing what is written.

A melody is words of `DEGREE:BEATS`. Degree 0 is the D above middle C and 5 its octave, so one tune can be
played in any pentatonic mode; `r` is a rest, a `+` joins a chord, and `|` is only for the eye. A rhythm has a
letter for each sixteenth: `X` strong, `x` plain, `o` light and `.` silent.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.signal import butter, sosfilt

from forge.sounds.instruments import flute
from forge.sounds.loops import reverberant, scattered
from forge.sounds.synthesis import RATE, Layer, burst, gain
from mozu.core.arrays import F64

Mode = tuple[int, int, int, int, int]  # semitones above the tonic
Instrument = Callable[[Generator, float, float], F64]  # of hertz, and the seconds that it is held
Drum = Callable[[Generator], F64]

MIYAKO_BUSHI: Mode = (0, 1, 5, 7, 8)
YO: Mode = (0, 2, 5, 7, 9)
HIRAJOSHI: Mode = (0, 2, 3, 7, 8)
MINYO: Mode = (0, 3, 5, 7, 10)

_TONIC = 293.66  # hertz
_STROKES = {"X": 0.0, "x": -5.0, "o": -12.0}
_LOOSENESS, _STRUM = 0.005, 0.035  # seconds: of a player's timing, and between the strings of a chord
_TAKES = 3
_GRID = 450  # a beat is a whole number of these in a second, and so of samples: stems never drift apart


class Note(NamedTuple):
    beat: float
    beats: float
    degrees: tuple[int, ...]  # none for a rest


def notes_of(melody: str, octave: int) -> Iterator[Note]:
    beat = 0.0
    for word in melody.replace("|", " ").split():
        chord, _, length = word.partition(":")
        degrees = () if chord == "r" else tuple(int(each) + 5 * octave for each in chord.split("+"))
        yield Note(beat, float(length), degrees)
        beat += float(length)


@dataclass
class Stem:
    """Some bars of 4/4 in stereo. What rings past the last comes round to the first."""

    random: Generator
    mode: Mode
    tempo: float
    bars: int

    def __post_init__(self) -> None:
        self._beat = round(60 / self.tempo * _GRID) / _GRID
        self._seconds = 4 * self.bars * self._beat
        self._dry = np.zeros((round(self._seconds * RATE), 2))
        self._sent = np.zeros(len(self._dry))

    def play(
        self,
        instrument: Instrument,
        melody: str,
        level: float,
        octave: int = 0,
        pan: float = 0.0,
        room: float = 0.5,
    ) -> None:
        """`level` is in decibels, as heard where the part is at its fullest."""
        takes: dict[tuple[int, float, int], F64] = {}
        layers: list[Layer] = []
        for note in self._fitted(melody, octave):
            for string, degree in enumerate(note.degrees):
                take = degree, note.beats, int(self.random.integers(_TAKES))
                if take not in takes:
                    takes[take] = instrument(self.random, self._hertz(degree), note.beats * self._beat)
                stress = -3.5 * (note.beat % 1 > 0) - 1.5 * (note.beat % 2 > 0) + self.random.normal(0, 1)
                layers.append((self._moment(note.beat) + string * _STRUM, stress, takes[take]))
        self._add(layers, level, pan, room)

    def blow(self, melody: str, level: float, octave: int = 0) -> None:
        """The flute takes a breath at each rest."""
        layers: list[Layer] = []
        for is_sounded, notes in groupby(self._fitted(melody, octave), lambda note: bool(note.degrees)):
            if is_sounded:
                phrase = list(notes)
                slurred = [(self._hertz(note.degrees[0]), note.beats * self._beat) for note in phrase]
                layers.append((self._moment(phrase[0].beat) - 0.04, 0.0, flute(self.random, slurred)))
        self._add(layers, level, -0.15, 0.8)

    def beat(self, drum: Drum, rhythm: str, level: float, pan: float = 0.0, room: float = 0.35) -> None:
        """The rhythm repeats to fill the stem."""
        letters, takes = rhythm.replace(" ", ""), [drum(self.random) for _ in range(_TAKES)]
        assert 16 * self.bars % len(letters) == 0, rhythm
        layers = [
            (self._moment(step / 4), _STROKES[letter] + self.random.normal(0, 0.8), takes[step % _TAKES])
            for step, letter in enumerate(letters * (16 * self.bars // len(letters)))
            if letter != "."
        ]
        self._add(layers, level, pan, room)

    def mixed(self, level: float) -> F64:
        """(samples, 2), in a wooden hall, at this loudness. Only the tops of the drums are rounded off."""
        hall = [(100, -8, 2.2), (400, 0, 2.8), (2000, 4, 2.1), (7000, 1, 0.9)]
        responses = (np.pad(burst(self.random, hall, attack=0.03), (round(0.02 * RATE), 0)) for _ in range(2))
        both = self._dry + np.column_stack([reverberant(self._sent, each) for each in responses])
        return 0.8 * np.tanh(both * gain(level) / _loudness(both.mean(axis=1)) / 0.8)

    def _fitted(self, melody: str, octave: int) -> list[Note]:
        notes = list(notes_of(melody, octave))
        assert abs(notes[-1].beat + notes[-1].beats - 4 * self.bars) < 1e-6, f"not {self.bars} bars: {melody}"
        return notes

    def _hertz(self, degree: int) -> float:
        octave, step = divmod(degree, 5)
        return _TONIC * 2 ** (octave + self.mode[step] / 12)

    def _moment(self, beat: float) -> float:
        """A little behind the bar line, so that no attack is cut by the loop's start."""
        return 0.06 + beat * self._beat + float(np.clip(self.random.normal(0, _LOOSENESS), -0.015, 0.015))

    def _add(self, layers: list[Layer], level: float, pan: float, room: float) -> None:
        part = scattered(self._seconds, layers)
        part *= gain(level) / _loudness(part)
        self._dry += part[:, None] * np.sqrt([1 - pan, 1 + pan])
        self._sent += room * part


def _loudness(sound: F64) -> float:
    """Of its fuller moments, to an ear, which makes little of the bass."""
    heard = sosfilt(butter(1, 200, "highpass", fs=RATE, output="sos"), sound)
    window = RATE // 3
    moments = heard[: len(heard) // window * window].reshape(-1, window).std(axis=1)
    return float(np.percentile(moments[moments > 0.05 * moments.max()], 85))
