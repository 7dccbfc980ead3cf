"""What leaves a gun: its flash and the light of that, smoke, tracers and cases."""

import math
from dataclasses import dataclass

import numpy as np
from panda3d.core import LVector3d

from mozu.client.characters.layer import CharacterLayer
from mozu.client.effects import particle_kinds
from mozu.client.effects.atlas import CELLS, CORNERS, UVS
from mozu.client.effects.particles import Particles
from mozu.client.effects.quads import Quads
from mozu.client.effects.shading import glowing, light_in_air
from mozu.client.effects.shell_cases import ShellCases
from mozu.client.effects.vertex_layout import CLEARANCE, COLOR, PARTICLE_WIDTH, PLACE, UV
from mozu.client.frame import Frame
from mozu.client.render.scene import Scene
from mozu.client.viewmodel.layer import Viewmodel
from mozu.core.arrays import F64, Vec
from mozu.core.settings import options
from mozu.geometry.vectors import ZERO
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import TICK
from mozu.sim.events import Event, Flight, Shot
from mozu.sim.simulation import Simulation

FLASH_SECONDS = 2.5 * TICK
_FLASH_RADIUS, _FLASH_LENGTH = 0.13, 0.42  # metres, at a `flash` of 1
_LEAST_FLASH = 0.024  # radians: a far shooter must still give himself away
_FLASH_LIGHT = 1.0, 0.66, 0.32
_CORNERS = np.insert(CORNERS, 0, 1.0, axis=1)  # from a quad's middle, right and up
_CASES_SEEN = 20.0  # metres


@dataclass(frozen=True, slots=True)
class _Flash:
    size: float
    roll: float
    variant: int
    ends: float


class Gunfire:
    def __init__(
        self,
        scene: Scene,
        sim: Simulation,
        particles: Particles,
        characters: CharacterLayer,
        viewmodel: Viewmodel,
    ) -> None:
        self._scene, self._particles, self._characters, self._viewmodel = (
            scene,
            particles,
            characters,
            viewmodel,
        )
        self._cases = ShellCases(scene.models, sim)
        self._world_quads = Quads(scene, scene.root, "ADDED")
        self._held_quads = Quads(scene, scene.viewpoint.held_camera, "ADDED")
        self._flashes: dict[int, _Flash] = {}  # by shooter
        self._ejections: list[tuple[float, int, str]] = []  # when, whose, and of what kind

    def show(self, frame: Frame, event: Event, time: float) -> None:
        if isinstance(event, Shot):
            self._fire(frame, event, time)
        elif isinstance(event, Flight) and event.is_tracer:
            muzzle = self._marker(frame, event.number, "muzzle")
            start = event.start if muzzle is None else _column(muzzle, 3)
            seconds = max(math.dist(start, event.end) / particle_kinds.TRACER.speed[0], 1e-3)
            self._particles.emit((particle_kinds.TRACER,), start, towards(start, event.end), lasting=seconds)

    def draw(self, frame: Frame) -> None:
        for time, number, kind in [due for due in self._ejections if due[0] <= frame.time]:
            self._eject(frame, time, number, kind)
        self._ejections = [due for due in self._ejections if due[0] > frame.time]
        self._cases.draw(frame.time)

        self._flashes = {number: flash for number, flash in self._flashes.items() if flash.ends > frame.time}
        in_world, in_hand, hands = [], [], self._viewmodel.performance
        x, y, z = self._scene.viewpoint.eye.tolist()
        for number, flash in self._flashes.items():
            if (muzzle := self._marker(frame, number, "muzzle")) is None:
                continue
            place, bore = _column(muzzle, 3), _column(muzzle, 1)
            light, reach = ahead(ZERO, _FLASH_LIGHT, flash.size), 6.0 + 3.0 * flash.size
            self._scene.flashes.shine(ahead(place, bore, 0.15), light, reach)
            if not _is_first_person(frame, number):
                in_world.append((flash, ahead(place, (x, y, z), -1.0), bore))
            elif hands and self._scene.settings[options.VIEWMODEL]:
                held = hands.markers["muzzle"]
                in_hand.append((flash, _column(held, 3), _column(held, 1)))
        self._draw_flashes(self._world_quads, self._scene.viewpoint.eye, in_world)
        self._draw_flashes(self._held_quads, np.zeros(3), in_hand)

    def _fire(self, frame: Frame, shot: Shot, time: float) -> None:
        kind, random = frame.sim.catalog.weapons[shot.weapon], self._particles.random
        if kind.case:
            self._ejections.append((time + kind.eject_after, shot.number, kind.case))
        if kind.flash:
            is_in_sights = frame.viewer.is_me(shot.number) and frame.me.is_aiming
            size = kind.flash * random.uniform(0.8, 1.15) * (0.6 if is_in_sights else 1.0)
            # However slow the frames are, one of them shows it.
            ends = max(time + FLASH_SECONDS, frame.time + 1e-6)
            self._flashes[shot.number] = _Flash(
                size, random.uniform(0, math.tau), int(random.integers(4)), ends
            )
            if (muzzle := self._marker(frame, shot.number, "muzzle")) is not None:
                self._particles.emit(
                    (particle_kinds.GUN_SMOKE,),
                    _column(muzzle, 3),
                    shot.dir,
                    scale=kind.flash,
                    light=light_in_air(self._scene, shot.origin),  # the muzzle may be in a wall
                    origin=shot.origin,
                )

    def _eject(self, frame: Frame, time: float, number: int, kind: str) -> None:
        port = self._marker(frame, number, "eject")
        if port is not None and math.dist(_column(port, 3), self._scene.viewpoint.eye.tolist()) < _CASES_SEEN:
            random = np.random.default_rng([abs(round(time / TICK)), number])
            self._cases.throw(kind, port, frame.sim.state.bodies["velocity"][number], time, random)

    def _marker(self, frame: Frame, number: int, name: str) -> F64 | None:
        if _is_first_person(frame, number):
            return self._viewmodel.world_marker(name)
        return self._characters.weapon_marker(number, name)

    def _draw_flashes(self, quads: Quads, eye: F64, flashes: list[tuple[_Flash, Vec, Vec]]) -> None:
        if not (flashes or len(quads)):
            return
        vertices = np.empty((2 * len(flashes), 4, PARTICLE_WIDTH), np.float32)
        if flashes:
            spans = np.array([number for each in flashes for number in _flash_spans(*each)])
            cells = [
                CELLS[name][each.variant] for each, _, _ in flashes for name in ("flash_front", "flash_side")
            ]
            vertices[..., PLACE:UV], vertices[..., UV:COLOR] = _CORNERS @ spans.reshape(-1, 3, 3), UVS[cells]
            vertices[..., COLOR : CLEARANCE + 1] = *glowing(self._scene, particle_kinds.WHITE, 4.0), 0.9, 1.0
            if quads is self._world_quads:
                self._particles.smoke.dim(vertices)
        quads.draw(eye, vertices)


def _is_first_person(frame: Frame, number: int) -> bool:
    return frame.viewer.is_me(number) and not frame.is_third_person


def _column(marker: F64, index: int) -> Vec:
    x, y, z, _ = marker[:, index].tolist()
    return x, y, z


def _flash_spans(flash: _Flash, place: Vec, way: Vec) -> tuple[float, ...]:
    """The middle, right and up of a star across the bore, and of a tongue that turns its side to the eye."""
    muzzle, bore, length = LVector3d(*place), LVector3d(*way), flash.size * _FLASH_LENGTH
    side, radius = (
        bore.cross(muzzle).normalized(),
        flash.size * max(_FLASH_RADIUS, _LEAST_FLASH * muzzle.length()),
    )
    right = (side * math.cos(flash.roll) + bore.cross(side) * math.sin(flash.roll)) * radius
    star = *muzzle + bore * (0.2 * length), *right, *bore.cross(right)
    return *star, *muzzle + bore * (0.48 * length), *bore * (length / 2), *side * radius
