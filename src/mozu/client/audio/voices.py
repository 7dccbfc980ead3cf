"""Plays cues, a limited number at once."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass

from panda3d.core import AudioManager, AudioSound

from mozu.client.audio.cues import SoundCue, strength_of
from mozu.client.audio.samples import load_sample, takes_of
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import Lease, ResourceCache
from mozu.core.content.files import File
from mozu.sim.clock import ticks

MAX_VOICES = 32
FAINTEST = 0.03  # of full strength; anything quieter is not played
PITCH_SPREAD = 0.03  # either way, so that a burst is not one sample over and over
_TOGETHER = ticks(0.06)  # sounds that start within this pile their peaks on one another
_PILE, _LEAST_ROOM = 1.5, 0.2  # the strength that those may sum to, and what is always left for one more


@dataclass(frozen=True, slots=True)
class Voice:
    file: File
    sound: AudioSound
    lease: Lease
    strength: float  # at the listener, when it began
    weight: float
    start: int  # ticks
    end: int

    def importance_at(self, tick: int) -> float:
        """Roughly: all our sounds are blows that die away."""
        return self.weight * self.strength * ((self.end - tick) / (self.end - self.start)) ** 2


class VoicePool:
    def __init__(self, device: AudioManager, resources: ResourceCache) -> None:
        self.playing: list[Voice] = []
        self._device, self._resources = device, resources
        self._on_their_way: list[tuple[int, SoundCue]] = []  # each with the tick on which it arrives
        self._takes: dict[str, list[File]] = {}
        self._random = random.Random(0)
        self._speech: Voice | None = None

    def play(self, cues: Iterable[SoundCue], listener: Vec, tick: int) -> None:
        """Those that are due start, the most important first."""
        # The finished are not stopped: after a stall, ticks run ahead of the sound card.
        for voice in [voice for voice in self.playing if voice.end <= tick]:
            self._forget(voice)
        waiting = self._on_their_way + [(tick + ticks(cue.delay), cue) for cue in cues]
        self._on_their_way = [(arrival, cue) for arrival, cue in waiting if arrival > tick]
        due = [(strength_of(cue, listener), cue) for arrival, cue in waiting if arrival <= tick]
        for strength, cue in sorted(due, key=lambda each: -each[0] * each[1].weight):
            if strength >= FAINTEST and self._make_room(strength * cue.weight, tick):
                self._start(cue, strength, tick)

    def speak(self, cue: SoundCue, listener: Vec, tick: int) -> None:
        """In place of whoever is speaking. It keeps its voice until it is over or hushed."""
        self.hush()
        if self._make_room(math.inf, tick):
            self._speech = self._start(cue, max(strength_of(cue, listener), FAINTEST), tick)

    def move_speaker(self, position: Vec) -> None:
        if self._speech:
            self._speech.sound.set_3d_attributes(*position, 0, 0, 0)

    def hush(self) -> None:
        if self._speech:
            self._cut_off(self._speech)

    def silence(self) -> None:
        self._on_their_way.clear()
        while self.playing:
            self._cut_off(self.playing[-1])

    def _make_room(self, importance: float, tick: int) -> bool:
        """When all voices are busy, the least important gives way to anything more so."""
        if len(self.playing) >= MAX_VOICES:
            others = (voice for voice in self.playing if voice is not self._speech)
            least = min(others, key=lambda voice: voice.importance_at(tick))
            if least.importance_at(tick) < importance:
                self._cut_off(least)
        return len(self.playing) < MAX_VOICES

    def _start(self, cue: SoundCue, strength: float, tick: int) -> Voice | None:
        file, lease = cue.file or self._next_take(cue.name), self._resources.lease()
        if not (sample := load_sample(self._device, lease, file, cue.position is not None)):
            return None
        allowed, rate = min(strength, self._room(cue, tick)), cue.pitch
        if cue.file is None:
            rate *= 1 + self._random.uniform(-PITCH_SPREAD, PITCH_SPREAD)
        if cue.position is not None:
            sample.sound.set_3d_attributes(*cue.position, 0, 0, 0)
            sample.sound.set_3d_min_distance(cue.carries)
        sample.sound.set_volume(cue.volume * allowed / strength)
        sample.sound.set_play_rate(rate)
        sample.sound.set_time(cue.skip)
        sample.sound.play()
        end = tick + math.ceil(ticks(max(sample.seconds - cue.skip, 0.0)) / rate) + 1
        self.playing.append(Voice(file, sample.sound, lease, allowed, cue.weight, tick, end))
        return self.playing[-1]

    def _room(self, cue: SoundCue, tick: int) -> float:
        """A volley or a chain of barrels would clip, so each sound yields to its equals and betters."""
        pile = (v.strength for v in self.playing if tick - v.start < _TOGETHER and v.weight >= cue.weight)
        return max(_PILE - sum(pile), _LEAST_ROOM)

    def _cut_off(self, voice: Voice) -> None:
        voice.sound.stop()
        self._forget(voice)

    def _forget(self, voice: Voice) -> None:
        self.playing = [other for other in self.playing if other is not voice]
        if voice is self._speech:
            self._speech = None
        voice.lease.release()

    def _next_take(self, name: str) -> File:
        """Any but the one played last, which is kept at the end of its list."""
        if name not in self._takes:
            self._takes[name] = takes_of(name)
        takes = self._takes[name]
        takes.append(takes.pop(self._random.randrange(max(len(takes) - 1, 1))))
        return takes[-1]
