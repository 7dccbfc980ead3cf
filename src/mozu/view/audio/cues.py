"""Which sounds a tick of the game makes."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.errors import ContentError
from mozu.core.mounts import content
from mozu.formats.model import Clip
from mozu.formats.models import load_model
from mozu.sim import events
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state import PLAYER, Creature

FAR_SHOT_METRES = 45.0
NEAR_MISS_METRES = 1.5
LOUDEST_SPEED = 6.5  # m/s, of a step, a landing or a bounce

_FALLS = {"body_falls": "land", "weapon_falls": "bounce"}  # a soldier's clip's cue, and its sound


@dataclass(frozen=True, slots=True)
class Cue:
    name: str  # sounds/NAME.ogg, or one of its takes: NAME_1.ogg, NAME_2.ogg and so on
    position: Vec | None  # None for the player's own sounds, which come from no direction
    carries: float = 2.0  # metres within which it is at full strength
    volume: float = 1.0


class Cues:
    def __init__(self) -> None:
        self._clips: dict[str, dict[str, Clip]] = {}  # by file, then by name

    def of_tick(self, sim: Simulation, happened: list[Event]) -> Iterator[Cue]:
        for event in happened:
            if cue := _of_weapon(sim, event) or _of_contact(sim, event):
                yield cue
        for creature in sim.living():
            yield from self._handling(sim, creature)

    def _handling(self, sim: Simulation, creature: Creature) -> Iterator[Cue]:
        """Each event of the weapon's clips is a sound: `bolt` is sounds/ak47_bolt.ogg."""
        if (gun := creature.gun) is None:
            return
        kind, is_ready = sim.catalog.weapons[gun.kind], gun.state == "ready"
        clip = self._clips_in(kind.clips).get("fire" if is_ready else gun.clip)
        if clip is None or not clip.duration:
            return
        began, stretch = gun.last_shot, 1.0
        if not is_ready:
            began, stretch = gun.since, (gun.until - gun.since) * TICK / clip.duration
        for seconds, name in clip.events:
            if began + ticks(seconds * stretch) == sim.state.tick:
                yield Cue(f"{kind.sounds}_{name}", _place(sim, creature.number))

    def _clips_in(self, path: str) -> dict[str, Clip]:
        if path not in self._clips:
            self._clips[path] = {}
            with suppress(ContentError):  # whatever draws the weapon reports that
                self._clips[path] = {clip.name: clip for clip in load_model(content(path)).clips}
        return self._clips[path]


def _place(sim: Simulation, number: int) -> Vec | None:
    return None if number == PLAYER else sim.eye(sim.state.creatures[number])


def _of_weapon(sim: Simulation, event: Event) -> Cue | None:
    match event:
        case events.Shot() if sim.catalog.weapons[event.weapon].action == "shoot":
            sounds = sim.catalog.weapons[event.weapon].sounds
            if math.dist(event.origin, sim.eye(sim.player)) > FAR_SHOT_METRES:
                return Cue(f"{sounds}_shot_far", event.origin, carries=20.0)
            return Cue(f"{sounds}_shot", _place(sim, event.number), carries=12.0, volume=0.8)
        case events.Shot() if sim.catalog.weapons[event.weapon].action == "throw":
            return Cue("swing", _place(sim, event.number), volume=0.6)
        case events.Flight() if event.number != PLAYER:
            return _near_miss(event, sim.eye(sim.player))
        case events.DryFire() if gun := sim.state.creatures[event.number].gun:
            return Cue(f"{sim.catalog.weapons[gun.kind].sounds}_dry", _place(sim, event.number))
        case events.Swing():
            return Cue("swing", _place(sim, event.number))
        case events.Draw():
            return Cue("draw", _place(sim, event.number))
        case events.Selector():
            return Cue("selector", _place(sim, event.number))
        case events.PickUp():
            return Cue("pickup", None)
        case events.Trap():
            return Cue(f"trap_{event.state}", event.pos, carries=4.0)
        case events.Explosion():
            return Cue("explosion", event.pos, carries=25.0)
    return None


def _of_contact(sim: Simulation, event: Event) -> Cue | None:
    match event:
        case events.Impact():
            return Cue(sim.catalog.materials[event.material].sound, event.pos, carries=3.0)
        case events.Thud() if event.material != "flesh":
            return Cue(sim.catalog.materials[event.material].sound, event.pos, volume=0.6)
        case events.Shatter():
            is_glass = sim.catalog.materials[event.material].impact == "shards"
            return Cue("shatter" if is_glass else "collapse", event.pos, carries=8.0)
        case events.Hit() if event.zone:
            return Cue("impact_flesh", _place(sim, event.number), carries=8.0)
        case events.Footstep():
            return Cue("step", _place(sim, event.number), 3.0, _loudness(event.speed))
        case events.Landing():
            return Cue("land", _place(sim, event.number), 3.0, _loudness(event.speed))
        case events.Bounce():
            return Cue("bounce", event.pos, 4.0, _loudness(event.speed))
        case events.Cue() if event.name in _FALLS:
            return Cue(_FALLS[event.name], event.pos, carries=3.0)
    return None


def _loudness(speed: float) -> float:
    return min(speed / LOUDEST_SPEED, 1.0)


def _near_miss(flight: events.Flight, ears: Vec) -> Cue | None:
    """The crack of a bullet that goes by, from where it is nearest."""
    path, to_ears = np.subtract(flight.end, flight.start), np.subtract(ears, flight.start)
    along = to_ears @ path / max(path @ path, 1e-9)
    x, y, z = (flight.start + along * path).tolist()
    return (
        Cue("flyby", (x, y, z)) if 0 < along < 1 and math.dist((x, y, z), ears) < NEAR_MISS_METRES else None
    )
