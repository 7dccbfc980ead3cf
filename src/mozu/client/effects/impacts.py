"""What a bullet, a blow or a blast throws up, and the mark that it leaves."""

import numpy as np

from mozu.client.effects import particle_kinds
from mozu.client.effects.atlas import CELLS
from mozu.client.effects.decals import Decals
from mozu.client.effects.particles import Particles
from mozu.client.effects.shading import light_in_air
from mozu.client.effects.wounds import Wounds
from mozu.client.render.scene import Scene
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.settings import options
from mozu.formats.transforms import unit
from mozu.geometry.vectors import UP, ZERO
from mozu.level.collision import CollisionMask, Trace
from mozu.sim.angles import ahead, towards
from mozu.sim.events import (
    Bang,
    Death,
    Event,
    Exit,
    Explosion,
    Hit,
    Impact,
    LampChange,
    Shatter,
    Splash,
    Thud,
)
from mozu.sim.simulation import Simulation

# By a material's `mark`: the cell of marks.png, the radius in metres, and the most that it turns.
_HOLES = {
    "stone": (0, 0.085, 0.6),
    "earth": (0, 0.08, 0.6),
    "metal": (1, 0.055, 0.6),
    "wood": (2, 0.1, 0.12),
    "glass": (3, 0.13, np.pi),
}
_USUAL_BLAST = 6.0  # metres of radius
_SPATTER_REACH = 2.2  # metres
_RUBBLE_SPACING = 0.35  # metres
_FULL_RUBBLE = 0.7  # metres across; a smaller thing breaks into smaller pieces
_SCORCH, _BANG_SCORCH = 2.2, 0.4  # metres of radius
_FOAM: Vec = (0.86, 0.9, 0.92)


class Impacts:
    def __init__(self, scene: Scene, sim: Simulation, particles: Particles, marks: Decals) -> None:
        self._scene, self._sim, self._particles, self._marks = scene, sim, particles, marks
        self._wounds = Wounds(scene, particles)

    def show(self, viewer: Viewer, event: Event) -> None:
        sim = viewer.sim
        match event:
            case Impact(projectile=None) | Exit():
                self._throw_debris(sim, event, scale=1.0)
                self._make_hole(sim, event)
            case Thud() if event.material != "flesh":
                self._throw_debris(sim, event, scale=0.6)
            case Hit():
                if self._wounds.hit(viewer, event) and event.dir:
                    self._spatter(event.pos, event.dir)
            case Death():
                self._wounds.kill(viewer, event)
            case Explosion():
                self._explode(sim, event)
            case Bang():
                glare = () if self._scene.settings[options.GENTLE_FLASHES] else particle_kinds.BANG_GLARE
                self._particles.emit(particle_kinds.BANG + glare, ahead(event.pos, UP, 0.1), UP)
                self._scorch(event.pos, UP, _BANG_SCORCH)
            case Shatter():
                self._shatter(sim, event)
            case LampChange(state="broken"):
                thrown = particle_kinds.BROKEN_GLASS + particle_kinds.SHORT_CIRCUIT * event.was_lit
                self._particles.emit(thrown, event.pos, (0.0, 0.0, -1.0))
            case Splash():
                self._splash(event)

    def _throw_debris(self, sim: Simulation, event: Impact | Exit | Thud, scale: float) -> None:
        material = sim.catalog.materials[event.material]
        thrown = particle_kinds.IMPACTS[material.impact]
        self._particles.emit(thrown, event.pos, event.normal, material.color, scale, surface=event.normal)

    def _make_hole(self, sim: Simulation, event: Impact | Exit) -> None:
        material, random = sim.catalog.materials[event.material], self._particles.random
        if material.mark and event.part >= 0:  # a thing that tumbles would leave its hole behind
            cell, radius, roll = _HOLES[material.mark]
            radius *= random.uniform(0.85, 1.15) * (1.3 if isinstance(event, Exit) else 1.0)
            red, green, blue = (min(1.5 * each, 1.0) for each in material.color)
            tint = (red, green, blue) if material.mark in ("stone", "earth") else particle_kinds.WHITE
            roll = random.uniform(-roll, roll)
            self._marks.add(CELLS["marks"][cell], event.pos, event.normal, radius, roll, event.part, tint)

    def _spatter(self, place: Vec, way: Vec) -> None:
        back = ahead(ZERO, way, -1.0)
        sagging = towards(back, (0.0, 0.0, -self._particles.random.uniform(0.1, 1.5)))
        if behind := self._surface_along(place, sagging, _SPATTER_REACH):
            self._stain(behind, self._particles.random.uniform(0.2, 0.4))

    def _explode(self, sim: Simulation, blast: Explosion) -> None:
        scale = float(np.clip(blast.radius / _USUAL_BLAST, 0.3, 2.5)) ** 0.7
        away = blast.normal or UP
        x, y, z = away
        self._scorch(blast.pos, away, _SCORCH * scale)
        ground = self._surface_along(ahead(blast.pos, away, 0.1), (-x, -y, -z), 1.5 * scale)
        if ground is None:
            self._particles.emit(particle_kinds.BLAST, blast.pos, blast.dir or (0.0, 0.0, 0.2), scale=scale)
            return
        color, way = sim.catalog.materials[ground.material].color, blast.dir or ground.normal
        self._particles.emit(
            particle_kinds.BLAST + particle_kinds.BLAST_DEBRIS,
            ground.position,
            way,
            color,
            scale,
            ground.normal,
        )
        for outward in unit(np.cross(ground.normal, self._particles.random.normal(size=(12, 3)))):
            way_out = outward + 0.12 * np.array(ground.normal)
            self._particles.emit(
                (particle_kinds.GROUND_WAVE,), ground.position, way_out, color, scale, ground.normal
            )

    def _scorch(self, place: Vec, away: Vec, radius: float) -> None:
        """From a little way off the ground, as the fireball is, so that it reaches over a kerb."""
        cover = self._surface_along(ahead(place, away, 0.02), away, 0.3 * radius)
        centre = ahead(place, away, cover.distance / 2 if cover else 0.15 * radius)
        self._marks.scorch(centre, radius, self._particles.random.uniform(-np.pi, np.pi))

    def _shatter(self, sim: Simulation, event: Shatter) -> None:
        material, size = sim.catalog.materials[event.material], np.subtract(event.high, event.low)
        count = int(np.clip(np.maximum(size / _RUBBLE_SPACING, 1).prod(), 3, 32))
        rubble = particle_kinds.RUBBLE[:-1] if material.see_through else particle_kinds.RUBBLE
        scale = float(np.clip(size.max() / _FULL_RUBBLE, 0.3, 1.0))
        # The baked light still has the object standing, and it is dark inside that.
        outside = np.clip(self._scene.viewpoint.eye, np.subtract(event.low, 0.3), np.add(event.high, 0.3))
        light = light_in_air(self._scene, outside)
        for place in event.low + size * self._particles.random.random((count, 3)):
            self._particles.emit(rubble, place, UP, material.color, scale, light=light)

    def _splash(self, event: Splash) -> None:
        """A bullet raises one spout, and a body a ring of spray."""
        if not event.is_body:
            self._particles.emit(particle_kinds.IMPACTS["splash"], event.pos, UP, _FOAM)
            return
        scale = float(np.clip(event.speed / 7, 0.4, 1.4))
        for turn in np.linspace(0, 2 * np.pi, 9, endpoint=False):
            outward = np.array([np.cos(turn), np.sin(turn), 0]) * 0.4
            self._particles.emit(particle_kinds.PLUNGE, event.pos + outward, outward + UP, _FOAM, scale)

    def _surface_along(self, start: Vec, way: Vec, reach: float) -> Trace | None:
        return self._sim.level.collision.trace(start, ahead(start, way, reach), CollisionMask.BULLETS)

    def _stain(self, on: Trace, radius: float) -> None:
        if on.entity in self._sim.loose.rows:
            return
        random, part = self._particles.random, self._sim.level.entities[on.entity].part
        cell, roll = int(random.choice(CELLS["blood"])), random.uniform(-np.pi, np.pi)
        self._marks.add(cell, on.position, on.normal, radius, roll, part)
