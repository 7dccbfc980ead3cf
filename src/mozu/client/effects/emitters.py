"""What pours out particles for as long as it lasts: rockets, flares and fountains."""

import math

import numpy as np

from mozu.client.effects import particle_kinds
from mozu.client.effects.outlets import Outlets
from mozu.client.effects.particles import Particles
from mozu.client.effects.shading import light_in_air
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.sim.angles import ahead
from mozu.sim.clock import TICK
from mozu.sim.physics.objects import burning_flares, places_of
from mozu.sim.simulation import Simulation

_UP = (0.0, 0.0, 1.0)
_TRAIL_SPACING = 0.3  # metres between puffs
_TRAIL_NEAREST = 3.5  # metres; any nearer, and the player would not see what he fired at
_FOUNTAIN_SEEN = 60.0  # metres
_EMBER_TICKS = 4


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
                    emit(particle_kinds.ROCKET, place, _UP)
        for place, _ in burning_flares(sim):
            emit(
                particle_kinds.FLARE + (() if sim.state.tick % _EMBER_TICKS else particle_kinds.FLARE_EMBERS),
                place,
                _UP,
            )
        for fountain in self._fountains.running(sim):
            if sim.state.story.scene or math.dist(fountain.place, viewer.eye) < _FOUNTAIN_SEEN:
                fountain.light = fountain.light or light_in_air(self._scene, ahead(fountain.place, _UP, 0.1))
                emit(particle_kinds.fountain(fountain.height), fountain.place, _UP, light=fountain.light)

    def shine(self, sim: Simulation) -> None:
        seconds = sim.state.tick * TICK
        flicker = 1 + 0.12 * math.sin(31 * seconds) + 0.08 * math.sin(83 * seconds)
        for (x, y, z), reach in burning_flares(sim):
            self._scene.flashes.shine((x, y, z + 0.3), (2.0 * flicker, 0.3 * flicker, 0.2 * flicker), reach)
        for place in self._rockets.values():
            self._scene.flashes.shine(place, (1.5 * flicker, 0.9 * flicker, 0.4 * flicker), 9.0)
