"""Plays cues, a limited number at once."""

import math
import random
from dataclasses import dataclass
from functools import partial
from itertools import count, takewhile

from panda3d.core import AudioManager, AudioSound, MovieAudio

from mozu.core.arrays import Vec
from mozu.core.bank import Bank, Lease
from mozu.core.errors import ContentError
from mozu.core.files import File
from mozu.core.mounts import content
from mozu.sim.clock import ticks
from mozu.view.audio.cues import Cue

MAX_VOICES = 32
FAINTEST = 0.02  # of full strength; anything quieter is not played
PITCH_SPREAD = 0.04  # either way, so that a burst is not one sample over and over


@dataclass(frozen=True, slots=True)
class Sample:
    seconds: float
    decoded: AudioSound  # never played: the device keeps a file decoded while any sound refers to it


@dataclass(frozen=True, slots=True)
class Voice:
    file: File
    sound: AudioSound
    lease: Lease
    strength: float  # at the listener, when it began
    start: int  # ticks
    end: int

    def strength_at(self, tick: int) -> float:
        """Roughly: all our sounds are blows that die away."""
        return self.strength * ((self.end - tick) / (self.end - self.start)) ** 2


class Voices:
    def __init__(self, device: AudioManager, bank: Bank) -> None:
        self.playing: list[Voice] = []
        self._device = device
        self._bank = bank
        self._takes: dict[str, list[File]] = {}
        self._random = random.Random(0)

    def play(self, cue: Cue, listener: Vec, tick: int) -> None:
        """When all voices are busy, the faintest gives way to anything louder."""
        strength = strength_of(cue, listener)
        if strength < FAINTEST or not self._make_room(strength, tick):
            return
        file, lease = self._next_take(cue.name), self._bank.lease()
        if sample := lease.take("sounds", file, partial(load_sample, self._device, file)):
            end = tick + ticks(sample.seconds) + 1
            self.playing.append(Voice(file, self._start(file, cue), lease, strength, tick, end))

    def retire_finished(self, tick: int) -> None:
        """They are not stopped: after a stall, ticks run ahead of the sound card."""
        for voice in [voice for voice in self.playing if voice.end <= tick]:
            self._forget(voice)

    def silence(self) -> None:
        while self.playing:
            self._cut_off(self.playing[-1])

    def _make_room(self, strength: float, tick: int) -> bool:
        if len(self.playing) >= MAX_VOICES:
            faintest = min(self.playing, key=lambda voice: voice.strength_at(tick))
            if faintest.strength_at(tick) < strength:
                self._cut_off(faintest)
        return len(self.playing) < MAX_VOICES

    def _cut_off(self, voice: Voice) -> None:
        voice.sound.stop()
        self._forget(voice)

    def _forget(self, voice: Voice) -> None:
        self.playing = [other for other in self.playing if other is not voice]
        voice.lease.release()

    def _next_take(self, name: str) -> File:
        """Any but the one played last, which is kept at the end of its list."""
        if name not in self._takes:
            numbered = (content(f"sounds/{name}_{take}.ogg") for take in count(1))
            self._takes[name] = list(takewhile(lambda file: file.exists, numbered)) or [
                content(f"sounds/{name}.ogg")
            ]
        takes = self._takes[name]
        takes.append(takes.pop(self._random.randrange(max(len(takes) - 1, 1))))
        return takes[-1]

    def _start(self, file: File, cue: Cue) -> AudioSound:
        sound = sound_for(self._device, file, cue)
        sound.set_play_rate(1 + self._random.uniform(-PITCH_SPREAD, PITCH_SPREAD))
        sound.play()
        return sound


def strength_of(cue: Cue, listener: Vec) -> float:
    return cue.volume * cue.carries / max(math.dist(cue.position or listener, listener), cue.carries)


def load_sample(device: AudioManager, file: File, _needs: Lease) -> Sample:
    if not file.exists:
        raise ContentError(file, None, "there is no such sound")
    cursor = MovieAudio.get(file.filename).open()
    if cursor is None:
        raise ContentError(file, None, "this is not an Ogg Vorbis file, or it is damaged")
    return Sample(cursor.length(), device.get_sound(file.filename, False, AudioManager.SM_sample))


def sound_for(device: AudioManager, file: File, cue: Cue) -> AudioSound:
    sound = device.get_sound(file.filename, cue.position is not None, AudioManager.SM_sample)
    if cue.position is not None:
        sound.set_3d_attributes(*cue.position, 0, 0, 0)
        sound.set_3d_min_distance(cue.carries)
    sound.set_volume(cue.volume)
    return sound
