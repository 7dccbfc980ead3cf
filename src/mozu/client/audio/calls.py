"""Birds, drips and gusts: the takes of NAME_call, which are strewn at random over the loop NAME."""

import math
import random
from collections.abc import Iterable, Iterator
from functools import cache

from mozu.client.audio.beds import BEDS, Bed
from mozu.client.audio.cues import SoundCue
from mozu.client.audio.loops import Loop
from mozu.client.audio.samples import sound_file, takes_of
from mozu.core.arrays import Vec
from mozu.core.content.mounts import is_from_mod
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import TICK

_FAINTEST_CALL = 0.3  # of the loop's volume


class Calls:
    def __init__(self) -> None:
        self._random, self._has_calls = random.Random(0), cache(_has_calls)

    def cues(self, loops: Iterable[Loop], listener: Vec) -> Iterator[SoundCue]:
        chance = self._random
        for loop in loops:
            cue = loop.cue
            if chance.random() * BEDS.get(cue.name, Bed()).gap < TICK and self._has_calls(cue.name):
                place = loop.place(listener)
                if math.dist(place, listener) < cue.carries and loop.is_wide:
                    way = direction(chance.uniform(0.0, 360.0), chance.uniform(0.0, 35.0))
                    place = ahead(listener, way, cue.carries)
                volume = loop.volume * _FAINTEST_CALL ** chance.random()
                pitch = chance.uniform(0.94, 1.06)
                yield SoundCue(
                    f"{cue.name}_call", place, cue.carries, volume, 1.0, pitch, dullness=loop.dullness
                )


def _has_calls(name: str) -> bool:
    """Ours do not go with a loop that a mod has replaced."""
    call = takes_of(f"{name}_call")[0]
    return call.exists and (is_from_mod(call) or not is_from_mod(sound_file(name)))
