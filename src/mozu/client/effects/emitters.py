"""Emitters that last: rockets, flares, smoke grenades, and the level's fountains, vents and fires."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mozu.client.effects import particle_kinds
from mozu.client.effects.particle_kinds import WHITE, ParticleKind
from mozu.client.effects.particles import Particles
from mozu.client.effects.shading import light_in_air
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.sim.angles import ahead
from mozu.sim.clock import TICK
from mozu.sim.physics.objects import burning_flares, places_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import numbers_where

_TRAIL_SPACING = 0.3  # metres between puffs
_TRAIL_NEAREST = 3.5  # metres; any nearer, and the player would not see what he fired at
_FOUNTAIN_SEEN = 60.0  # metres
_EMBER_TICKS = 4
_BURIED = 0.5  # metres between a vent and what covers it
_SMOULDERING = 480  # ticks


@dataclass
class Outlet:
    number: int  # into Level.entities
    entity: Entity
    light: Vec | None = None  # on what it pours, once that has been asked
    is_buried: bool = False  # as a fire is among its logs, which must not stop it

    @cached_property
    def place(self) -> Vec:
        return self.entity.position

    @cached_property
    def width(self) -> float:
        """Of a vent, in metres."""
        return self.entity.number("width", 32.0) / UNITS_PER_METRE

    @cached_property
    def height(self) -> float:
        """Of a fountain's jet, in metres."""
        return self.entity.number("height", 40.0) / UNITS_PER_METRE


class Outlets:
    def __init__(self, classnames: Collection[str]) -> None:
        self._classnames, self._known = classnames, 0
        self._all: list[Outlet] = []

    def running(self, sim: Simulation) -> list[Outlet]:
        entities, entity_states = sim.level.entities, sim.state.entity_states
        for number in range(self._known, len(entities)):  # a script may spawn more
            if entities[number].classname in self._classnames and number in entity_states:
                self._all.append(Outlet(number, entities[number]))
        self._known = len(entities)
        for index, outlet in enumerate(self._all) if sim.state.entity_poses else ():
            if outlet.entity is not entities[outlet.number]:  # it has been moved
                self._all[index] = Outlet(outlet.number, entities[outlet.number])
        return [outlet for outlet in self._all if entity_states[outlet.number].state == "on"]


class Emitters:
    def __init__(self, scene: Scene, particles: Particles) -> None:
        self._scene, self._particles = scene, particles
        self._rockets: dict[int, Vec] = {}  # where each was a tick ago, by its number
        self._fountains = Outlets(["env_fountain"])

    def pour(self, viewer: Viewer) -> None:
        """One tick's worth."""
        sim = viewer.sim
        emit, before = self._particles.emit, self._rockets
        self._rockets = {obj.id: place for obj, place in places_of(sim, "flying")}
        for number in self._rockets.keys() & before.keys():
            start, end = before[number], self._rockets[number]
            puffs = min(math.ceil(math.dist(start, end) / _TRAIL_SPACING), 8)
            for place in np.linspace(start, end, puffs, endpoint=False):
                if math.dist(place, viewer.eye) > _TRAIL_NEAREST:
                    emit(particle_kinds.ROCKET, place, UP)
        for place, _ in burning_flares(sim):
            emit(
                particle_kinds.FLARE + (() if sim.state.tick % _EMBER_TICKS else particle_kinds.FLARE_EMBERS),
                place,
                UP,
            )
        for can, place in places_of(sim, "smoking") if sim.state.tick % _EMBER_TICKS == 0 else ():
            if smoke := sim.catalog.weapons[can.weapon].smoke:
                emit(particle_kinds.SMOKE_JET, place, UP, smoke.color)
        for number in numbers_where(sim.state.bodies["is_flying"]):
            drone, now = sim.state.creatures[number], sim.state.tick
            is_hot = drone.died_at is not None and now - drone.died_at < _SMOULDERING
            if is_hot and drone.flight and now % (8 if drone.flight.is_wrecked else 2) == 0:
                emit(particle_kinds.WRECK, sim.eye(drone), UP)
        for fountain in self._fountains.running(sim):
            if sim.state.story.scene or math.dist(fountain.place, viewer.eye) < _FOUNTAIN_SEEN:
                fountain.light = fountain.light or light_in_air(self._scene, ahead(fountain.place, UP, 0.1))
                emit(particle_kinds.fountain(fountain.height), fountain.place, UP, light=fountain.light)

    def shine(self, sim: Simulation) -> None:
        seconds = sim.state.tick * TICK
        flicker = 1 + 0.12 * math.sin(31 * seconds) + 0.08 * math.sin(83 * seconds)
        for (x, y, z), reach in burning_flares(sim):
            self._scene.flashes.shine((x, y, z + 0.3), (2.0 * flicker, 0.3 * flicker, 0.2 * flicker), reach)
        for place in self._rockets.values():
            self._scene.flashes.shine(place, (1.5 * flicker, 0.9 * flicker, 0.4 * flicker), 9.0)


@dataclass(frozen=True)
class Plume:
    """As it is when it comes out of something a metre wide."""

    particle_kinds: tuple[ParticleKind, ...]
    interval: float  # seconds between puffs
    seen_within: float  # metres
    way: Vec = (0.0, 0.0, 1.0)

    @cached_property
    def life(self) -> float:
        return max(kind.life[1] for kind in self.particle_kinds)

    @cached_property
    def piercing(self) -> tuple[ParticleKind, ...]:
        return tuple(replace(kind, pierces=True) for kind in self.particle_kinds)


# fmt: off
_SMOKE = ParticleKind(picture="billow", count=1, life=(15, 20), radius=(0.42, 0.6), growth=6.5,
               speed=(0.75, 1.05), spread=0.09, drag=0.02, spin=0.04, scatter=0.05,
               color=(0.56, 0.54, 0.52), opacity=0.8, fade=0.95, onset=0.015)
_STEAM = ParticleKind(picture="smoke", count=1, life=(2.4, 3.6), radius=(0.25, 0.4), growth=4,
               speed=(1, 1.8), spread=0.16, drag=0.35, spin=0.4, scatter=0.1,
               color=WHITE, opacity=0.33, fade=0.9, onset=0.08)
_SPARKS = ParticleKind(picture="tracer", count=4, life=(0.4, 1.1), radius=(0.008, 0.018),
                speed=(1.5, 5.5), spread=0.55, drag=0.8, fall=9.8, streak=0.03, scatter=0.1,
                color=(1.0, 0.72, 0.4), fade=0.6, glow=14, is_added=True)
_FLAMES = ParticleKind(picture="fireball", count=1, life=(0.6, 0.95), radius=(0.26, 0.4), growth=1.5,
                speed=(0.8, 1.6), spread=0.12, spin=0.8, scatter=0.12,
                color=WHITE, fade=0.55, onset=0.15, glow=4, is_film=True)
# fmt: on

PLUMES = {
    "env_smoke": Plume((_SMOKE,), 0.28, 400.0, way=(-0.62, 0.2, 0.75)),
    "env_steam": Plume((_STEAM,), 0.2, 90.0, way=(-0.2, 0.06, 1.0)),
    "env_sparks": Plume((_SPARKS,), 0.1, 55.0),
    "env_fire": Plume((_FLAMES,), 0.07, 90.0),
}


class Plumes:
    """Puffs fall due at fixed times, so a plume that comes into view is already whole."""

    def __init__(self, scene: Scene, particles: Particles) -> None:
        self._scene, self._particles = scene, particles
        self._poured_until: dict[int, float] = {}
        self._vents = Outlets(PLUMES)

    def pour(self, sim: Simulation, time: float) -> None:
        eye = self._scene.viewpoint.eye.tolist()
        for vent in self._vents.running(sim):
            plume = PLUMES[vent.entity.classname]
            if math.dist(vent.place, eye) > plume.seen_within * vent.width:
                continue
            switched = sim.state.entity_states[vent.number].since * TICK
            start = max(self._poured_until.get(vent.number, -math.inf), switched, time - plume.life)
            self._poured_until[vent.number] = max(start, time)
            for puff in range(math.floor(start / plume.interval) + 1, math.floor(time / plume.interval) + 1):
                self._particles.at_moment(puff * plume.interval, sim.state.seed, vent.number, puff)
                self._puff(sim, vent, plume)

    def _puff(self, sim: Simulation, vent: Outlet, plume: Plume) -> None:
        if vent.light is None:
            cover = sim.level.collision.trace(
                vent.place, ahead(vent.place, plume.way, _BURIED), CollisionMask.BULLETS
            )
            vent.light, vent.is_buried = light_in_air(self._scene, vent.place), cover is not None
        thrown = plume.piercing if vent.is_buried else plume.particle_kinds
        self._particles.emit(thrown, vent.place, plume.way, scale=vent.width, light=vent.light)
