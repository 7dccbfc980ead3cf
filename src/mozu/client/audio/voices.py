"""Plays cues, a limited number at once."""

import math
import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from panda3d.core import AudioManager, AudioSound

from mozu.client.audio.cues import VITAL, SoundCue, strength_of
from mozu.client.audio.performance import load_sound
from mozu.client.audio.samples import Reel, takes_of
from mozu.client.audio.treatments import TAIL_HEADROOM, Treatment, Treatments
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import Lease, ResourceCache
from mozu.core.content.files import File
from mozu.sim.clock import ticks

MAX_VOICES, MAX_TAILS = 32, 16
UNDER_SPEECH = 0.25  # of their strength that other sounds keep under a loud voice
_OWN_UNDER_SPEECH = 0.45  # and the player's own, which he would miss
_LOUD_VOICE = 0.6  # of full strength; a fainter one ducks less, so that a murmur hides no footstep
_ATTACK, _RELEASE = ticks(0.05), ticks(0.4)
FAINTEST = 0.03  # of full strength; anything quieter is not played
PITCH_SPREAD = 0.03  # either way, so that a burst is not one sample over and over
_UNFILTERED = 0.55  # for each step of dullness
_TOGETHER = ticks(0.06)  # sounds that start within this pile their peaks on one another
_PILE, _LEAST_ROOM = 1.5, 0.2  # the strength that those may sum to, and what is always left for one more


class _Fader(NamedTuple):
    sound: AudioSound
    volume: float
    floor: float  # its share of that when it is fully ducked

    def duck(self, depth: float) -> None:
        self.sound.set_volume(self.volume * self.floor**depth)


@dataclass(frozen=True, slots=True)
class Voice:
    file: File
    sound: AudioSound
    lease: Lease
    strength: float  # at the listener, when it began
    weight: float
    start: int  # ticks
    end: int
    cue: SoundCue
    tail: AudioSound | None
    fader: _Fader

    def importance_at(self, tick: int) -> float:
        """Roughly: all our sounds are blows that die away."""
        return self.weight * self.strength * ((self.end - tick) / (self.end - self.start)) ** 2


@dataclass(frozen=True, slots=True, eq=False)
class _Ringing:
    sound: AudioSound
    strength: float
    fades_from: int  # ticks
    end: int
    decay: int
    fader: _Fader

    def strength_at(self, tick: int) -> float:
        return float(self.strength * 1000 ** (-max(tick - self.fades_from, 0) / self.decay))


class VoicePool:
    def __init__(self, device: AudioManager, resources: ResourceCache, treatments: Treatments) -> None:
        self.playing: list[Voice] = []
        self._device, self._resources, self._treatments = device, resources, treatments
        self._tails: list[_Ringing] = []
        self._listener: Vec = (0.0, 0.0, 0.0)
        self._on_their_way: list[tuple[int, SoundCue]] = []  # each with the tick on which it arrives
        self._takes: dict[str, list[File]] = {}
        self._random = random.Random(0)
        self._speech: Voice | None = None
        self.ducking = 0.0  # from 0 to 1: how far the rest have made way for speech
        self._ducked_at = 0

    def play(self, cues: Iterable[SoundCue], listener: Vec, tick: int) -> None:
        """Those that are due start, the most important first."""
        self._listener = listener
        # The finished are not stopped: after a stall, ticks run ahead of the sound card.
        for voice in [voice for voice in self.playing if voice.end <= tick]:
            self._forget(voice)
        self._duck(tick)
        waiting = self._on_their_way + [(tick + ticks(cue.delay), cue) for cue in cues]
        self._on_their_way = [(arrival, cue) for arrival, cue in waiting if arrival > tick]
        due = [(strength_of(cue, listener), cue) for arrival, cue in waiting if arrival <= tick]
        for strength, cue in sorted(due, key=lambda each: -each[0] * each[1].weight):
            if strength >= FAINTEST and self._make_room(strength * cue.weight, tick):
                self._start(cue, strength, tick)

    def speak(self, cue: SoundCue, listener: Vec, tick: int) -> None:
        """In place of whoever is speaking. It keeps its voice until it is over or hushed."""
        self.hush()
        self._listener = listener
        if self._make_room(math.inf, tick):
            self._speech = self._start(cue, max(strength_of(cue, listener), FAINTEST), tick, True)

    def move_speaker(self, position: Vec) -> None:
        if self._speech:
            self._speech.sound.set_3d_attributes(*position, 0, 0, 0)

    def hush(self) -> None:
        if self._speech:
            if self._speech.tail:
                self._speech.tail.stop()
            self._cut_off(self._speech)

    def silence(self) -> None:
        self._on_their_way.clear()
        self._takes.clear()
        while self._tails:
            self._tails.pop().sound.stop()
        while self.playing:
            self._cut_off(self.playing[-1])

    def _duck(self, tick: int) -> None:
        wanted = min(self._speech.strength / _LOUD_VOICE, 1.0) if self._speech else 0.0
        past, self._ducked_at = abs(tick - self._ducked_at), tick
        ducking = min(max(wanted, self.ducking - past / _RELEASE), self.ducking + past / _ATTACK)
        if ducking != self.ducking:
            self.ducking = ducking
            for fader in [each.fader for each in self.playing] + [each.fader for each in self._tails]:
                fader.duck(ducking)

    def _make_room(self, importance: float, tick: int) -> bool:
        """When all voices are busy, the least important gives way to anything more so."""
        if len(self.playing) >= MAX_VOICES:
            others = (voice for voice in self.playing if voice is not self._speech)
            least = min(others, key=lambda voice: voice.importance_at(tick))
            if least.importance_at(tick) < importance:
                self._cut_off(least)
        return len(self.playing) < MAX_VOICES

    def _start(self, cue: SoundCue, strength: float, tick: int, is_speech: bool = False) -> Voice | None:
        file, lease = cue.file or self._next_take(cue.name), self._resources.lease()
        if not (reel := load_sound(lease, file)):
            return None
        allowed, rate = strength if is_speech else min(strength, self._room(cue, tick)), cue.pitch
        if cue.file is None:
            rate *= 1 + self._random.uniform(-PITCH_SPREAD, PITCH_SPREAD)
        cue = replace(cue, volume=cue.volume * allowed / strength, pitch=rate)
        sound, share = self._sound_of(reel, cue, is_speech or cue.weight >= VITAL)
        fader = _Fader(sound, share * cue.volume, _floor(cue, is_speech))
        self._play(fader, cue, cue.position)
        end = tick + math.ceil(ticks(max(reel.seconds - cue.skip, 0.0)) / rate) + 1
        tail = self._ring(reel, cue, tick, end, is_speech) if cue.tail else None
        self.playing.append(Voice(file, sound, lease, allowed, cue.weight, tick, end, cue, tail, fader))
        return self.playing[-1]

    def _sound_of(self, reel: Reel, cue: SoundCue, is_vital: bool) -> tuple[AudioSound, float]:
        """And the share of its volume that stands in for a filter which there is no time for."""
        how, is_placed = Treatment(cue.dullness, cue.is_radio), cue.position is not None
        is_mono = reel.channels == 1 or (cue.file and is_placed)  # the device cannot place a stereo voice
        is_treated = (cue.dullness or cue.is_radio or is_mono) and self._treatments.can_treat(reel)
        if is_treated and (
            sound := self._treatments.sound(reel, how, is_placed, cue.skip, is_vital or not cue.dullness)
        ):
            return sound, 1.0
        sound = reel.sound(self._device, is_placed)
        sound.set_time(cue.skip)
        return sound, _UNFILTERED**cue.dullness

    def _ring(self, reel: Reel, cue: SoundCue, tick: int, end: int, is_speech: bool) -> AudioSound | None:
        """Starts its tail. Under a louder one a faint tail would not be heard, so it gives way."""
        assert cue.tail
        room, share, is_placed = cue.tail
        volume = cue.volume * share
        strength = strength_of(replace(cue, volume=volume), self._listener) if is_placed else volume
        self._tails = [each for each in self._tails if each.end > tick]
        is_full = len(self._tails) >= MAX_TAILS
        least = min(self._tails, key=lambda each: each.strength_at(tick)) if is_full else None
        if strength < max(FAINTEST, least.strength_at(tick) if least else 0.0):
            return None
        # One corner takes too little treble to be worth a tail of its own.
        how = Treatment(cue.dullness * (cue.dullness > 1), room=room, channels=1 if is_placed else 2)
        if not self._treatments.can_treat(reel) or not (
            sound := self._treatments.sound(reel, how, is_placed, cue.skip, is_speech)
        ):
            return None
        if least:
            least.sound.stop()
            self._tails.remove(least)
        fader = _Fader(sound, min(volume * TAIL_HEADROOM, 1.0), 1.0 if is_speech else UNDER_SPEECH)
        self._play(fader, cue, cue.position if is_placed else None)
        fades = end if is_speech else tick
        self._tails.append(
            _Ringing(sound, strength, fades, end + ticks(room.decay), ticks(room.decay), fader)
        )
        return sound

    def _play(self, fader: _Fader, cue: SoundCue, position: Vec | None) -> None:
        if position is not None:
            fader.sound.set_3d_attributes(*position, 0, 0, 0)
            fader.sound.set_3d_min_distance(cue.carries)
        fader.duck(self.ducking)
        fader.sound.set_play_rate(cue.pitch)
        fader.sound.play()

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


def _floor(cue: SoundCue, is_speech: bool) -> float:
    if is_speech or cue.is_dry:
        return 1.0
    return UNDER_SPEECH if cue.position else _OWN_UNDER_SPEECH
