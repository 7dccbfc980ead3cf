"""Which sounds a tick of the game makes."""

import math
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from mozu.core.arrays import Vec
from mozu.core.errors import ContentError
from mozu.core.mounts import content
from mozu.formats.model import Clip
from mozu.formats.models import load_model
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import DryFire, Event, Hit, Impact, Landing, Shot
from mozu.sim.simulation import Simulation
from mozu.sim.state import PLAYER, Creature

FAR_SHOT_METRES = 45.0
LOUDEST_LANDING_SPEED = 7.0  # m/s
LOUDEST_STEP_SPEED = 6.0  # m/s


@dataclass(frozen=True, slots=True)
class Cue:
    name: str  # sounds/NAME.ogg, or one of its takes: NAME_1.ogg, NAME_2.ogg and so on
    position: Vec | None  # None for the player's own sounds, which come from no direction
    carries: float = 2.0  # metres within which it is at full strength
    volume: float = 1.0


class Cues:
    """Follows one game, tick by tick."""

    def __init__(self) -> None:
        self._strides: defaultdict[int, float] = defaultdict(float)  # by creature; a foot falls at 1
        self._clips: dict[str, dict[str, Clip]] = {}  # by file, then by name

    def of_tick(self, sim: Simulation, events: list[Event]) -> Iterator[Cue]:
        for event in events:
            if cue := _cue_of(sim, event):
                yield cue
        for creature in sim.living():
            yield from self._footsteps(sim, creature)
            yield from self._reloading(sim, creature)

    def _footsteps(self, sim: Simulation, creature: Creature) -> Iterator[Cue]:
        body = sim.state.bodies[creature.number]
        speed = math.hypot(*body["velocity"][:2]) if body["on_ground"] else 0.0
        step_metres = 0.55 + 0.2 * speed
        stride = self._strides[creature.number] + speed * TICK / step_metres
        self._strides[creature.number] = stride % 1
        if stride >= 1:
            yield Cue("step", _place(sim, creature), 3.0, min(speed / LOUDEST_STEP_SPEED, 1.0))

    def _reloading(self, sim: Simulation, creature: Creature) -> Iterator[Cue]:
        """Each event of the weapon's reload clip is a sound: `bolt` is sounds/ak47_bolt.ogg."""
        gun = creature.gun
        if gun is None or gun.state != "reloading":
            return
        kind = sim.catalog.weapons[gun.kind]
        seconds, clip = (gun.until - gun.since) * TICK, self._clips_in(kind.clips).get(gun.clip)
        if clip and clip.duration:
            for time, event in clip.events:
                if ticks(time / clip.duration * seconds) == sim.state.tick - gun.since:
                    yield Cue(f"{kind.sounds}_{event}", _place(sim, creature))

    def _clips_in(self, path: str) -> dict[str, Clip]:
        if path not in self._clips:
            self._clips[path] = {}
            with suppress(ContentError):  # whatever draws the weapon reports that
                self._clips[path] = {clip.name: clip for clip in load_model(content(path)).clips}
        return self._clips[path]


def _place(sim: Simulation, creature: Creature) -> Vec | None:
    return None if creature.number == PLAYER else sim.eye(creature)


def _cue_of(sim: Simulation, event: Event) -> Cue | None:
    creatures = sim.state.creatures
    match event:
        case Shot():
            sounds = sim.catalog.weapons[event.weapon].sounds
            if math.dist(event.origin, sim.eye(sim.player)) > FAR_SHOT_METRES:
                return Cue(f"{sounds}_shot_far", event.origin, carries=20.0)
            return Cue(f"{sounds}_shot", _place(sim, creatures[event.number]), carries=12.0, volume=0.8)
        case Impact():
            return Cue(sim.catalog.materials[event.material].sound, event.pos, carries=3.0)
        case Hit() if event.zone:
            return Cue("impact_flesh", _place(sim, creatures[event.number]), carries=8.0)
        case DryFire() if gun := creatures[event.number].gun:
            return Cue(f"{sim.catalog.weapons[gun.kind].sounds}_dry", _place(sim, creatures[event.number]))
        case Landing():
            volume = min(event.speed / LOUDEST_LANDING_SPEED, 1.0)
            return Cue("land", _place(sim, creatures[event.number]), 3.0, volume)
    return None
