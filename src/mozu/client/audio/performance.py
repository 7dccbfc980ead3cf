"""Plays a score: chooses its sections and phrases as it goes, and mixes their notes in a hall."""

import hashlib
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count, islice
from typing import TypeVar

import numpy as np
from panda3d.core import Filename, VirtualFileSystem

from mozu.client.audio.filters import Convolver
from mozu.client.audio.rooms import Room, reverberation
from mozu.client.audio.samples import Reel, as_bytes, load_reel, sound_file, write_wav
from mozu.core.arrays import F32
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.files import File
from mozu.formats.scores import SCORE_SUFFIX, Part, Phrase, Score, read_score
from mozu.formats.sounds import SOUND_SUFFIXES, Playable, ramdisk

T = TypeVar("T")

RATE, STRIDE = 44100, 8192  # samples in a second, and in a block
HALL = Room("closed", 2.5, 16.0)
_LOOSENESS, _TOUCH = 0.004, 0.9  # of a player's timing in seconds, and of his strength in decibels
_CEILING = 0.8
_MOST_NOTES = 96  # that sound at once
_LAST_FADE = 2048  # samples at the end of a section that is played by itself


def in_turn(choices: Sequence[T], chance: random.Random) -> Iterator[T]:
    """The first, and then at random; but none again until over half of the others have had a turn."""
    waiting = list(choices)
    while waiting:
        waiting.append(waiting.pop(0))
        yield waiting[-1]
        waiting.insert(0, waiting.pop(chance.randrange((len(waiting) + 1) // 2)))


def arrangement(score: Score, seed: int) -> Iterator[list[tuple[Part, Phrase]]]:
    """What is played in each section. With one seed, a piece's stems go through the same harmonies."""
    chance = random.Random(f"{seed} {score.sounds}")
    turns = [
        {
            section: in_turn([each for each in part.phrases if each.section in (None, section)], chance)
            for section in {None, *(each.section for each in part.phrases)}
        }
        for part in score.parts
    ]
    for section in in_turn(range(score.sections), random.Random(seed)):
        chosen = (next(turn.get(section, turn[None]), None) for turn in turns)
        yield [(part, phrase) for part, phrase in zip(score.parts, chosen, strict=True) if phrase]


@dataclass(slots=True)
class _Stroke:
    start: int  # samples into the performance
    sound: int
    pitch: float
    gain: float
    held: int  # samples, or 0
    part: int


def perform(score: Score, reel_of: Callable[[int], Reel | None], seed: int) -> Iterator[F32]:
    """Blocks of (2, STRIDE), for ever."""
    chance, sections, hall = random.Random(seed), arrangement(score, seed), None
    sends = np.array([[(1 - part.pan) ** 0.5, (1 + part.pan) ** 0.5, part.hall] for part in score.parts])
    sends = sends.reshape(-1, 3).T.astype(np.float32)
    numbers = {id(part): number for number, part in enumerate(score.parts)}
    length, written = round(score.seconds * RATE), 0
    coming: list[_Stroke] = []  # the last is the next
    sounding: list[_Stroke] = []
    for now in count(0, STRIDE):
        if written < now + STRIDE:
            coming += [
                _Stroke(
                    written + max(round((at / 1000 + chance.gauss(0.0, _LOOSENESS)) * RATE), 0),
                    sound,
                    2 ** (semitones / 12),
                    10 ** ((decibels + chance.gauss(0.0, _TOUCH)) / 20),
                    held * RATE // 1000,
                    numbers[id(part)],
                )
                for part, phrase in next(sections)
                for at, sound, semitones, decibels, held in phrase.notes
            ]
            coming.sort(key=lambda stroke: -stroke.start)
            written += length
        while coming and coming[-1].start < now + STRIDE:
            sounding.append(coming.pop())
        tracks = np.zeros((len(score.parts), STRIDE), np.float32)
        sounding = [
            stroke
            for stroke in sounding[-_MOST_NOTES:]
            if (reel := reel_of(stroke.sound))
            and _add(tracks[stroke.part], now, stroke, reel, score.parts[stroke.part].release)
        ]
        hall = hall or Convolver(reverberation(HALL, RATE, 0, 2, STRIDE))
        mixed = np.einsum("cp,ps->cs", sends, tracks)
        yield _CEILING * np.tanh((mixed[:2] + hall(mixed[2])) / _CEILING)  # rounds off the tops of the drums


def band_of(lease: Lease, score: Score) -> Callable[[int], Reel | None]:
    """Its samples by their numbers, each loaded when it is first played."""
    return cache(lambda number: load_reel(lease, sound_file(score.sounds[number], SOUND_SUFFIXES)))


def load_sound(lease: Lease, file: File) -> Reel | None:
    """As `load_reel`, but a score will do too: it gives one section, in mono."""
    if file.suffix != SCORE_SUFFIX:
        return load_reel(lease, file)
    return lease.take("sounds", (file, "section"), partial(_one_section, file))


def _one_section(file: File, needs: Lease) -> Reel:
    score = read_score(file)
    length = round(score.seconds * RATE)
    blocks = islice(perform(score, band_of(needs, score), 0), length // STRIDE + 1)
    samples = np.concatenate([block.mean(axis=0) for block in blocks])[:length]
    samples[-_LAST_FADE:] *= np.linspace(1.0, 0.0, _LAST_FADE)
    data = as_bytes(samples[None])
    filename = Filename(f"{ramdisk()}/{hashlib.sha256(data).hexdigest()[:32]}.wav")
    if not VirtualFileSystem.get_global_ptr().exists(filename):  # it may be streaming
        write_wav(filename, data, 1, RATE)
    return Reel(Playable(filename, length / RATE, RATE, 1))


def _add(track: F32, now: int, stroke: _Stroke, reel: Reel, release: float) -> bool:
    """Whether the note goes on after this block."""
    step, age = stroke.pitch * reel.rate / RATE, now - stroke.start
    end = int(reel.frames / step)
    if stroke.held:
        end = min(end, stroke.held + round(release * RATE))
    first, last = max(age, 0), min(age + STRIDE, end)
    if first < last:
        samples = reel.read(first * step, last - first, step) * stroke.gain
        if stroke.held and last > stroke.held:
            damped = np.arange(first - stroke.held, last - stroke.held, dtype=np.float32) / (release * RATE)
            samples *= np.square(np.clip(1.0 - damped, 0.0, 1.0))
        track[first - age : last - age] += samples
    return last < end
