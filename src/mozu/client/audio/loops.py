"""Plays sounds that go round and round: the loudest few of those that are wanted."""

import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from panda3d.core import AudioManager, AudioSound

from mozu.client.audio.cues import THROUGH_A_WALL, Listener, SoundCue, strength_of
from mozu.client.audio.samples import load_sample, sound_file
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import Lease, ResourceCache
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import TICK

Source = tuple[str, int]  # the sound's name, and a number that tells its sources apart

MAX_LOOPS = 12
WIDE = 12.0  # metres; a loop that carries so far surrounds whoever is within that
_HEARD_BEYOND, _MOST_HEARD_BEYOND = 11.0, 70.0  # its radius: in radii, and in metres
_FADE, _WIDE_FADE = 0.12, 1.5  # seconds
_WALL_TICKS = 15  # between two looks for a wall in its way


@dataclass(slots=True)
class Loop:
    cue: SoundCue
    sounds: list[AudioSound]  # two for a wide one, and none if its file is missing or damaged
    lease: Lease
    volume: float = 0.0
    is_muffled: bool = False
    age: int = 0  # ticks


class LoopPlayer:
    def __init__(self, device: AudioManager, resources: ResourceCache) -> None:
        self.playing: dict[Source, Loop] = {}
        self._device, self._resources = device, resources
        self._random = random.Random(0)

    def keep_up(
        self, wanted: dict[Source, SoundCue], listener: Listener, is_hidden: Callable[[Vec], bool]
    ) -> None:
        """Once a tick. Each fades in and out."""
        here = listener.position
        volumes = {key: volume for key, cue in wanted.items() if (volume := _volume(cue, here)) > 0.0}
        loudest = sorted(volumes, key=lambda key: -volumes[key] * strength_of(wanted[key], here))[:MAX_LOOPS]
        for key in loudest:
            if key not in self.playing:
                self.playing[key] = self._start(wanted[key])
            self.playing[key].cue = wanted[key]
        for key, loop in list(self.playing.items()):
            if loop.cue.position and loop.cue.carries < WIDE and loop.age % _WALL_TICKS == 0:
                loop.is_muffled = is_hidden(loop.cue.position)
            _follow(loop, volumes[key] if key in loudest else 0.0, listener)
            if not loop.volume and key not in loudest:
                self._stop(key)

    def silence(self) -> None:
        for key in list(self.playing):
            self._stop(key)

    def _start(self, cue: SoundCue) -> Loop:
        """From anywhere in the loop, so that two of a kind do not beat; a wide one's halves play apart."""
        loop, share = Loop(cue, [], self._resources.lease()), self._random.random()
        file, is_wide = sound_file(cue.name), cue.carries >= WIDE
        for half in range(1 + is_wide):
            if sample := load_sample(self._device, loop.lease, file, is_wide or cue.position is not None):
                sample.sound.set_3d_min_distance(cue.carries)
                sample.sound.set_volume(0.0)
                sample.sound.set_loop(True)
                sample.sound.set_time((share + half) / 2 * sample.seconds)
                sample.sound.play()
                loop.sounds.append(sample.sound)
        return loop

    def _stop(self, key: Source) -> None:
        loop = self.playing.pop(key)
        for sound in loop.sounds:
            sound.stop()
        loop.lease.release()


def _volume(cue: SoundCue, listener: Vec) -> float:
    """Left to the inverse law alone, a fountain would be heard all over the level."""
    beyond = math.dist(cue.position or listener, listener) - cue.carries
    return cue.volume * min(2 - 2 * beyond / min(_HEARD_BEYOND * cue.carries, _MOST_HEARD_BEYOND), 1.0)


def _follow(loop: Loop, volume: float, listener: Listener) -> None:
    cue, step = loop.cue, TICK / (_WIDE_FADE if loop.cue.carries >= WIDE else _FADE)
    volume *= THROUGH_A_WALL if loop.is_muffled else 1.0
    loop.volume = min(max(volume, loop.volume - step), loop.volume + step)
    loop.age += 1
    source = cue.position or listener.position
    inside = max(1 - math.dist(source, listener.position) / cue.carries, 0.0) if len(loop.sounds) > 1 else 0.0
    for side, sound in zip((90.0, -90.0), loop.sounds, strict=False):
        sound.set_3d_attributes(
            *ahead(source, direction(listener.heading + side), inside * cue.carries), 0, 0, 0
        )
        sound.set_volume(loop.volume / math.sqrt(len(loop.sounds)))
