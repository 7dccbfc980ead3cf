"""The sounds of the level: machinery, water, ambience and birds."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mozu.client.audio.cues import TRIFLING, VITAL, SoundCue, loudness_at
from mozu.client.audio.loops import WIDE
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.level.entities import Entity
from mozu.sim import events
from mozu.sim.entities.ambient import sound_of
from mozu.sim.entities.collision_parts import place_of
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.birds import Birds
from mozu.sim.state.game import PLAYER_HEALTH
from mozu.sim.weather import rain_heard

_RUNNING = {"door": "rollers", "hinged_door": "hinges", "lift": "motor", "train": "motor"}
_MOVING = {"opening", "closing", "moving"}
_TRAVELS = {
    **{(mover, "locked"): "rattle" for mover in ("door", "hinged_door", "button")},
    **{(mover, "closed"): "slam" for mover in ("door", "hinged_door", "lift")},
    **{(mover, "opening"): "latch" for mover in ("door", "hinged_door", "lift")},
    ("lift", "open"): "slam",
    ("lift", "closing"): "latch",
    ("button", "opening"): "button",
}

_DAY, _NIGHT = (("wind", 0.35), ("forest", 0.2)), (("wind", 0.2), ("night", 0.45))
_WET = (("wind", 0.25),)  # birds and crickets keep quiet
_RAIN_INDOORS = 0.4
_HEARD_INDOORS = 0.25  # of the weather
_FAINTING = 0.3 * PLAYER_HEALTH

_HEARD = 24  # birds


def cue_of_machinery(event: Event) -> SoundCue | None:
    match event:
        case events.Travel(silent=False) if name := _TRAVELS.get((event.mover, event.state)):
            return SoundCue(name, event.pos, carries=3.0)
        case events.Ring():
            return SoundCue("toll", event.pos, carries=40.0, weight=VITAL)
        case events.Chime() if event.sound:
            return SoundCue(event.sound, event.pos, event.carries, event.volume, VITAL)
        case events.Splash() if event.is_body:
            return SoundCue("splash", event.pos, 4.0, loudness_at(event.speed))
        case events.Splash():
            return SoundCue("plop", event.pos, carries=3.0, weight=TRIFLING)
        case events.Launch():
            return SoundCue("whoosh", event.pos, carries=5.0)
        case events.Teleport():
            return SoundCue("whoosh", event.end, carries=5.0)
    return None


class MachineryLoops:
    """What sounds for as long as its state lasts, by the entity that it comes from."""

    def __init__(self) -> None:
        self._hums: dict[int, tuple[Entity, SoundCue | None]] = {}  # each with the entity as it was then

    def cues(self, sim: Simulation) -> Iterator[tuple[int, SoundCue]]:
        for number, entity_state in sim.state.entity_states.items():
            if entity_state.state == "on":
                if cue := self._hum(sim, number):
                    yield number, cue
            elif entity_state.state in _MOVING and (name := _RUNNING.get(sim.layout.tracks[number].mover)):
                yield number, SoundCue(name, place_of(sim, number), 3.0)

    def _hum(self, sim: Simulation, number: int) -> SoundCue | None:
        """One that is moved or given other keys is another Entity."""
        entity, known = sim.level.entities[number], self._hums.get(number)
        if not (known and known[0] is entity):
            name, volume, carries = sound_of(entity)
            cue = SoundCue(name, place_of(sim, number), carries, volume) if name else None
            known = self._hums[number] = entity, cue
        if known[1] and (number in sim.layout.tracks or number in sim.loose.rows):
            return replace(known[1], position=place_of(sim, number))
        return known[1]


def ambient_loops(viewer: Viewer, is_indoors: bool, is_submerged: bool) -> Iterator[SoundCue]:
    sim, player = viewer.sim, viewer.me
    if player.is_alive and player.health < _FAINTING:
        yield SoundCue("heartbeat", None, volume=1.0 - 0.6 * player.health / _FAINTING, is_dry=True)
    if is_submerged:
        yield SoundCue("underwater", None, WIDE, is_dry=True)
        return
    share = _HEARD_INDOORS if is_indoors else 1.0
    sky = sim.level.sky
    for name, volume in _WET if sky.rain else _NIGHT if sky.is_night else _DAY:
        yield SoundCue(name, None, WIDE, share * volume, dullness=int(is_indoors))
    if heard := rain_heard(sim, viewer.eye):
        is_sheltered = heard < sky.rain
        outside = _RAIN_INDOORS if is_indoors and is_sheltered else 1.0
        yield SoundCue("rain", None, WIDE, outside * math.sqrt(heard), dullness=int(outside < 1.0))
        if is_sheltered:
            yield SoundCue("rain_roof", None, WIDE, math.sqrt(heard))
    if is_indoors:
        yield SoundCue("room", None, WIDE, 0.5)


def bird_loop(birds: Birds, listener: Vec) -> Iterator[SoundCue]:
    if len(birds):
        some = birds["position"][:: max(len(birds) // (8 * _HEARD), 1)]
        nearest = some[np.argsort(np.linalg.norm(some - listener, axis=1))[:_HEARD]]
        x, y, z = nearest.mean(axis=0).tolist()
        yield SoundCue("crows", (x, y, z), carries=12.0, volume=min(0.3 + len(birds) / 80, 1.0))
