"""Writing music down, as the scores that the game plays.

A melody is words of `DEGREE:BEATS`. Degree 0 is the D above middle C and 5 its octave, so one tune can be
played in any pentatonic mode; `r` is a rest, a `+` joins a chord, and `|` is only for the eye. A rhythm has a
letter for each sixteenth: `X` strong, `x` plain, `o` light and `.` silent.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from scipy.signal import butter, sosfilt

from forge.music.band import SLUR, TONIC, Drum, Instrument, Sample, flute_sample
from forge.sounds.mastering import Recipe, write_effect
from mozu.client.audio.performance import RATE, STRIDE, perform
from mozu.client.audio.samples import Reel
from mozu.core.arrays import F32
from mozu.core.content.files import File
from mozu.formats.scores import Note, Part, Phrase, Score

Mode = tuple[int, int, int, int, int]  # semitones above the tonic
Melodies = Sequence[Sequence[str]]  # for each section, those that the player chooses from

MIYAKO_BUSHI: Mode = (0, 1, 5, 7, 8)
YO: Mode = (0, 2, 5, 7, 9)
HIRAJOSHI: Mode = (0, 2, 3, 7, 8)
MINYO: Mode = (0, 3, 5, 7, 10)

_STROKES = {"X": 0, "x": -5, "o": -12}
_STRUM = 0.035  # seconds between the strings of a chord
_GRID = 450  # a beat is a whole number of these in a second, and so of samples: stems never drift apart
_SAMPLE_PEAK, _TRIAL = -2, -24  # decibels; the second is low enough for nothing to be rounded off

_reels: dict[tuple[Path, str], Reel] = {}


class Written(NamedTuple):
    beat: float
    beats: float
    degrees: tuple[int, ...]  # none for a rest


def notes_of(melody: str, octave: int) -> Iterator[Written]:
    beat = 0.0
    for word in melody.replace("|", " ").split():
        chord, _, length = word.partition(":")
        degrees = () if chord == "r" else tuple(int(each) + 5 * octave for each in chord.split("+"))
        yield Written(beat, float(length), degrees)
        beat += float(length)


@dataclass
class Stem:
    """Sections of some bars of 4/4. Levels are in decibels, as heard where a part is at its fullest."""

    mode: Mode
    tempo: float
    level: float
    sections: int
    bars: int = 8
    samples: dict[str, Sample] = field(default_factory=dict)
    _parts: list[tuple[Part, float]] = field(default_factory=list)

    @property
    def _beat(self) -> float:
        return round(60 / self.tempo * _GRID) / _GRID

    def play(
        self,
        instrument: Instrument,
        melodies: Melodies,
        level: float,
        octave: int = 0,
        pan: float = 0.0,
        room: float = 0.5,
    ) -> None:
        def notes(melody: str) -> Iterator[Note]:
            for note in self._fitted(melody, octave):
                stress = -3 * (note.beat % 1 > 0) - 2 * (note.beat % 2 > 0)
                for string, degree in enumerate(note.degrees):
                    sample, bend = instrument.sample(self._key(degree))
                    yield self._note(note.beat, string * _STRUM, sample, bend, stress, note.beats)

        phrases = [Phrase(list(notes(each)), n) for n, choice in enumerate(melodies) for each in choice]
        self._parts.append((Part(phrases, pan, room, instrument.release), level))

    def blow(self, melodies: Melodies, level: float) -> None:
        """The flute takes a breath at each rest."""

        def notes(melody: str) -> Iterator[Note]:
            for is_sounded, group in groupby(self._fitted(melody, 0), lambda note: bool(note.degrees)):
                breath = list(group)
                for note in breath if is_sounded else ():
                    is_first, is_last = note is breath[0], note is breath[-1]
                    key, seconds = self._key(note.degrees[0]), note.beats * self._beat
                    sample, bend = flute_sample(key, seconds, is_first, is_last)
                    stress = -2 * (seconds < 0.8)
                    yield self._note(note.beat, -0.03, sample, bend, stress, 0 if is_last else note.beats)

        phrases = [Phrase(list(notes(each)), n) for n, choice in enumerate(melodies) for each in choice]
        self._parts.append((Part(phrases, -0.15, 0.8, SLUR), level))

    def beat(
        self, drum: Drum, rhythms: Sequence[str], level: float, pan: float = 0.0, room: float = 0.35
    ) -> None:
        """A rhythm repeats to fill its section."""

        def notes(rhythm: str) -> Iterator[Note]:
            assert 16 * self.bars % len(rhythm) == 0, rhythm
            for step, letter in enumerate(rhythm * (16 * self.bars // len(rhythm))):
                if letter != ".":
                    yield self._note(step / 4, 0.0, drum.sample(step), 0, _STROKES[letter], 0)

        self._parts.append((Part([Phrase(list(notes(each))) for each in rhythms], pan, room), level))

    def scored(self, root: Path) -> Score:
        """Writes its samples, and plays each part from them to find how loud it is."""
        for name, sample in self.samples.items():
            if (root, name) not in _reels:
                write_effect(name, Recipe(sample.synthesise, _SAMPLE_PEAK), root)
                _reels[root, name] = Reel(File.on_disk(root / f"sounds/{name}.ogg"))
        parts = []
        for part, level in self._parts:
            fullest = max(part.phrases, key=lambda phrase: len(phrase.notes))
            alone = _louder(Part([Phrase(fullest.notes)], 0.0, 0.0, part.release), _TRIAL)
            parts.append(
                _louder(part, 2 * _TRIAL + level - _loudness(self.played(self._score([alone]), root)))
            )
        more = self.level - _loudness(self.played(self._score(parts), root, self.sections))
        return self._score([_louder(part, more) for part in parts])

    def played(self, score: Score, root: Path, sections: int = 1) -> F32:
        """(samples, 2)"""
        count = round(sections * score.seconds * RATE)
        blocks = perform(score, lambda number: _reels[root, score.sounds[number]], 0)
        return np.hstack(list(islice(blocks, count // STRIDE + 1))).T[:count]

    def _score(self, parts: list[Part]) -> Score:
        return Score(4 * self.bars * self._beat, self.sections, list(self.samples), parts)

    def _note(self, beat: float, late: float, sample: Sample, bend: int, decibels: int, beats: float) -> Note:
        """A little behind the bar line, so that the flute can come early."""
        self.samples.setdefault(sample.name, sample)
        at, number = round(1000 * (0.06 + beat * self._beat + late)), list(self.samples).index(sample.name)
        return Note(at, number, bend, decibels, round(1000 * beats * self._beat))

    def _fitted(self, melody: str, octave: int) -> list[Written]:
        notes = list(notes_of(melody, octave))
        assert abs(notes[-1].beat + notes[-1].beats - 4 * self.bars) < 1e-6, f"not {self.bars} bars: {melody}"
        return notes

    def _key(self, degree: int) -> int:
        octave, step = divmod(degree, 5)
        return TONIC + 12 * octave + self.mode[step]


def varied(random: Generator, bars: Sequence[str], fills: Sequence[str], count: int = 6) -> list[str]:
    """Rhythms of eight bars: two bars in turn and a fill, and then that again with one changed."""
    rhythms = []
    for turn in range(count):
        first, (second, third) = bars[turn % len(bars)], random.choice(list(bars), 2)
        half, whole = random.choice([*fills, *bars]), fills[turn % len(fills)]
        rhythms.append("".join((first, second, first, half, first, third, first, whole)))
    return rhythms


def _louder(part: Part, decibels: float) -> Part:
    phrases = [
        Phrase([note._replace(decibels=note.decibels + round(decibels)) for note in each.notes], each.section)
        for each in part.phrases
    ]
    return Part(phrases, part.pan, part.hall, part.release)


def _loudness(music: F32) -> float:
    """In decibels, of its fuller moments, to an ear, which makes little of the bass."""
    heard = sosfilt(butter(1, 200, "highpass", fs=RATE, output="sos"), music.mean(axis=1))
    window = RATE // 3
    moments = heard[: len(heard) // window * window].reshape(-1, window).std(axis=1)
    return float(20 * np.log10(np.percentile(moments[moments > 0.05 * moments.max()], 85)))
