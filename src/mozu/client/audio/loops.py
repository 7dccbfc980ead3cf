"""Plays sounds that go round and round: the loudest few of those that are wanted."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass, field

from panda3d.core import AudioManager, AudioSound

from mozu.client.audio.beds import Bed, bed_of
from mozu.client.audio.cues import Listener, SoundCue, strength_of
from mozu.client.audio.paths import STRAIGHT, Way
from mozu.client.audio.performance import load_sound
from mozu.client.audio.samples import LONGEST_WHOLE, Reel, sound_file
from mozu.client.audio.treatments import Treatments
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import Lease, ResourceCache
from mozu.geometry.vectors import ZERO
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import TICK, ticks

Source = tuple[str, int]  # the sound's name, and a number that tells its sources apart

MAX_LOOPS = 12
WIDE = 12.0  # metres; a loop that carries so far surrounds whoever is within that
_HEARD_BEYOND, _MOST_HEARD_BEYOND = 11.0, 70.0  # its radius: in radii, and in metres
_FADE, _WIDE_FADE = 0.12, 1.5  # seconds
_DULLING, _WANDERING = 0.25, 1.5  # seconds of a cross-fade to another dullness, and to another stretch
_STRETCH = 2.0, 4.5  # seconds that a bed plays on before it goes elsewhere in its file
_WALL_TICKS = 20  # between two looks for a wall in its way
_SWING = 0.12  # of the way to a new apparent place, in a tick


@dataclass(slots=True)
class _Strand:
    """One playing of a loop's file. The newest fades in over the one before."""

    sounds: list[AudioSound]  # two for a wide loop
    dullness: int
    gain: float
    fade: float  # seconds
    power: float = 0.0


@dataclass(slots=True)
class Loop:
    cue: SoundCue
    reel: Reel | None  # None if its file is missing or damaged
    lease: Lease
    bed: Bed | None
    strands: list[_Strand] = field(default_factory=list)
    way: Way = STRAIGHT
    shift: Vec = ZERO  # from where it is to where it seems to be
    volume: float = 0.0
    age: int = 0  # ticks
    wanders_at: int = 0

    @property
    def is_wide(self) -> bool:
        return self.cue.carries >= WIDE

    @property
    def dullness(self) -> int:
        return max(self.cue.dullness, self.way.dullness)

    def place(self, listener: Vec) -> Vec:
        return ahead(self.cue.position or listener, self.shift, 1.0)


class LoopPlayer:
    def __init__(self, device: AudioManager, resources: ResourceCache, treatments: Treatments) -> None:
        self.playing: dict[Source, Loop] = {}
        self.share = 1.0  # of their volumes
        self._device, self._resources, self._treatments = device, resources, treatments
        self._random = random.Random(0)

    def keep_up(self, wanted: dict[Source, SoundCue], listener: Listener, way: Callable[[Vec], Way]) -> None:
        """Once a tick. Each fades in and out."""
        here = listener.position
        volumes = {key: volume for key, cue in wanted.items() if (volume := _volume(cue, here)) > 0.0}
        loudest = sorted(volumes, key=lambda key: -volumes[key] * strength_of(wanted[key], here))[:MAX_LOOPS]
        for key in loudest:
            if key not in self.playing:
                lease, name = self._resources.lease(), wanted[key].name
                self.playing[key] = Loop(
                    wanted[key], load_sound(lease, sound_file(name)), lease, bed_of(name)
                )
            self.playing[key].cue = wanted[key]
        for turn, (key, loop) in enumerate(list(self.playing.items())):
            if (
                loop.cue.position
                and not loop.is_wide
                and (not loop.age or (loop.age + turn) % _WALL_TICKS == 0)
            ):
                loop.way = way(loop.cue.position)
            self._renew(loop)
            _follow(loop, self.share * volumes[key] if key in loudest else 0.0, listener)
            if not loop.volume and key not in loudest:
                self._stop(key)

    def silence(self) -> None:
        for key in list(self.playing):
            self._stop(key)

    def _renew(self, loop: Loop) -> None:
        """Begins another strand when the dullness has changed, or a bed has played long enough."""
        last, chance = loop.strands[-1] if loop.strands else None, self._random
        is_duller = not last or last.dullness != loop.dullness
        is_due = is_duller or (loop.bed and loop.age >= loop.wanders_at)
        if not (loop.reel and is_due and len(loop.strands) < 2 and (sounds := self._sounds(loop, loop.reel))):
            return
        gain, rate, seconds = 1.0, 1.0, chance.uniform(0.0, loop.reel.seconds)  # two of a kind must not beat
        if loop.bed:
            calm = chance.random()
            gain, rate = 10 ** (-loop.bed.gusts * calm / 20), 1.0 + loop.bed.rise * (1 - 2 * calm)
            loop.wanders_at = loop.age + ticks(chance.uniform(*_STRETCH))
        elif last:
            seconds = last.sounds[0].get_time()
        for half, sound in enumerate(sounds):
            apart = chance.uniform(0.25, 0.75) if loop.bed else 0.5
            sound.set_3d_min_distance(loop.cue.carries)
            sound.set_volume(0.0)
            sound.set_loop(True)
            sound.set_play_rate(rate)
            sound.set_time((seconds + half * apart * loop.reel.seconds) % loop.reel.seconds)
            sound.play()
        is_first = not loop.age
        loop.strands.append(
            _Strand(sounds, loop.dullness, gain, _DULLING if is_duller else _WANDERING, is_first)
        )

    def _sounds(self, loop: Loop, reel: Reel) -> list[AudioSound]:
        """None until they are made. A plain one is made too, so that it is not decoded all at once."""
        is_placed, halves = loop.is_wide or loop.cue.position is not None, range(1 + loop.is_wide)
        is_short = reel.channels == 1 and reel.seconds <= LONGEST_WHOLE
        if (loop.dullness or loop.bed or is_short) and self._treatments.can_treat(reel):
            return [sound for _ in halves if (sound := self._treatments.loop(reel, loop.dullness, is_placed))]
        return [reel.sound(self._device, is_placed) for _ in halves]

    def _stop(self, key: Source) -> None:
        loop = self.playing.pop(key)
        for sound in (sound for strand in loop.strands for sound in strand.sounds):
            sound.stop()
        loop.lease.release()


def _volume(cue: SoundCue, listener: Vec) -> float:
    """Left to the inverse law alone, a fountain would be heard all over the level."""
    beyond = math.dist(cue.position or listener, listener) - cue.carries
    return cue.volume * min(2 - 2 * beyond / min(_HEARD_BEYOND * cue.carries, _MOST_HEARD_BEYOND), 1.0)


def _follow(loop: Loop, volume: float, listener: Listener) -> None:
    cue, here, step = loop.cue, listener.position, TICK / (_WIDE_FADE if loop.is_wide else _FADE)
    loop.volume = min(max(volume * loop.way.volume, loop.volume - step), loop.volume + step)
    if cue.position and (loop.way.opening or loop.shift != ZERO):
        goal = ahead(loop.way.apparent(cue.position, here), cue.position, -1.0)
        loop.shift = ahead(loop.shift, ahead(goal, loop.shift, -1.0), _SWING if loop.age else 1.0)
    loop.age += 1
    if not loop.strands:
        return
    oldest, newest = loop.strands[0], loop.strands[-1]
    newest.power = min(newest.power + TICK / newest.fade, 1.0)
    if oldest is not newest:
        oldest.power = min(oldest.power, 1.0 - newest.power)
        for sound in loop.strands.pop(0).sounds if not oldest.power else ():
            sound.stop()
    source = loop.place(here)
    inside = max(cue.carries - math.dist(source, here), 0.0) * loop.is_wide
    left = direction(listener.heading + 90.0) if inside else ZERO
    for strand in loop.strands:
        for side, sound in zip((inside, -inside), strand.sounds, strict=False):
            sound.set_3d_attributes(*ahead(source, left, side), 0, 0, 0)
            sound.set_volume(loop.volume * strand.gain * math.sqrt(strand.power / len(strand.sounds)))
