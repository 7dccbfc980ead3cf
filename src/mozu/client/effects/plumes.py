"""Smoke, steam, sparks and flames that a level's entities give off."""

import math
from dataclasses import dataclass
from functools import cached_property

from mozu.client.effects.outlets import Outlet, Outlets
from mozu.client.effects.particle_kinds import WHITE, ParticleKind
from mozu.client.effects.particles import Particles
from mozu.client.effects.shading import light_in_air
from mozu.client.render.scene import Scene
from mozu.core.arrays import Vec
from mozu.sim.clock import TICK
from mozu.sim.simulation import Simulation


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
                self._puff(vent, plume)

    def _puff(self, vent: Outlet, plume: Plume) -> None:
        vent.light = vent.light or light_in_air(self._scene, vent.place)
        self._particles.emit(plume.particle_kinds, vent.place, plume.way, scale=vent.width, light=vent.light)
