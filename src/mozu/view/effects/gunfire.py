"""What leaves a gun: its flash and the light of that, smoke, tracers and cases."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mozu.core.arrays import F64
from mozu.core.settings import options
from mozu.formats.transforms import unit
from mozu.sim.clock import TICK
from mozu.sim.events import Event, Flight, Shot
from mozu.sim.simulation import Simulation
from mozu.sim.state import PLAYER
from mozu.view.effects import sprays
from mozu.view.effects.atlas import CELLS, CORNERS
from mozu.view.effects.cases import Cases
from mozu.view.effects.particles import Particles
from mozu.view.effects.quads import Quads
from mozu.view.effects.shading import glowing
from mozu.view.figures import Figures
from mozu.view.frame import Frame
from mozu.view.render.scene import Scene
from mozu.view.viewmodel import Viewmodel

FLASH_SECONDS = 2.5 * TICK
_FLASH_RADIUS, _FLASH_LENGTH = 0.13, 0.42  # metres, at a `flash` of 1
_LEAST_FLASH = 0.024  # radians: a far shooter must still give himself away
_FLASH_LIGHT = np.array([1.0, 0.66, 0.32])
_CASES_SEEN = 20.0  # metres


@dataclass(frozen=True, slots=True)
class _Flash:
    size: float
    roll: float
    variant: int
    ends: float


class Gunfire:
    def __init__(
        self, scene: Scene, sim: Simulation, particles: Particles, figures: Figures, viewmodel: Viewmodel
    ) -> None:
        self._scene, self._particles, self._figures, self._viewmodel = scene, particles, figures, viewmodel
        self._cases = Cases(scene, {kind.case for kind in sim.catalog.weapons.values() if kind.case})
        self._world_quads = Quads(scene, scene.root, "ADDED")
        self._held_quads = Quads(scene, scene.held_camera, "ADDED")
        self._flashes: dict[int, _Flash] = {}  # by shooter
        self._ejections: list[tuple[float, int, str]] = []  # when, whose, and of what kind

    def show(self, frame: Frame, event: Event, time: float) -> None:
        if isinstance(event, Shot):
            self._fire(frame, event, time)
        elif isinstance(event, Flight) and event.is_tracer:
            muzzle = self._marker(frame, event.number, "muzzle")
            start = np.array(event.start) if muzzle is None else muzzle[:3, 3]
            seconds = max(math.dist(start, event.end) / sprays.TRACER.speed[0], 1e-3)
            tracer = replace(sprays.TRACER, life=(seconds, seconds))
            self._particles.emit((tracer,), start, unit(event.end - start))

    def draw(self, frame: Frame) -> None:
        for time, number, kind in [due for due in self._ejections if due[0] <= frame.time]:
            self._eject(frame, time, number, kind)
        self._ejections = [due for due in self._ejections if due[0] > frame.time]
        self._cases.draw(frame.time)

        self._flashes = {number: flash for number, flash in self._flashes.items() if flash.ends > frame.time}
        in_world, in_hand, hands = [], [], self._viewmodel.performance
        for number, flash in self._flashes.items():
            if (muzzle := self._marker(frame, number, "muzzle")) is None:
                continue
            place, bore = muzzle[:3, 3], muzzle[:3, 1]
            light, reach = _FLASH_LIGHT * flash.size, 6.0 + 3.0 * flash.size
            self._scene.flashes.shine(tuple(place + 0.15 * bore), tuple(light), reach)
            if not _is_first_person(frame, number):
                in_world.append((flash, place - self._scene.eye, bore))
            elif hands and self._scene.settings[options.VIEWMODEL]:
                in_hand.append((flash, hands.markers["muzzle"][:3, 3], hands.markers["muzzle"][:3, 1]))
        self._draw_flashes(self._world_quads, self._scene.eye, in_world)
        self._draw_flashes(self._held_quads, np.zeros(3), in_hand)

    def _fire(self, frame: Frame, shot: Shot, time: float) -> None:
        kind, random = frame.sim.catalog.weapons[shot.weapon], self._particles.random
        if kind.case:
            self._ejections.append((time + kind.eject_after, shot.number, kind.case))
        if kind.flash:
            is_in_sights = shot.number == PLAYER and frame.sim.player.is_aiming
            size = kind.flash * random.uniform(0.8, 1.15) * (0.6 if is_in_sights else 1.0)
            # However slow the frames are, one of them shows it.
            ends = max(time + FLASH_SECONDS, frame.time + 1e-6)
            self._flashes[shot.number] = _Flash(
                size, random.uniform(0, math.tau), int(random.integers(4)), ends
            )
            if (muzzle := self._marker(frame, shot.number, "muzzle")) is not None:
                self._particles.emit((sprays.GUN_SMOKE,), muzzle[:3, 3], shot.dir, scale=kind.flash)

    def _eject(self, frame: Frame, time: float, number: int, kind: str) -> None:
        port = self._marker(frame, number, "eject")
        if port is not None and math.dist(port[:3, 3], self._scene.eye) < _CASES_SEEN:
            random = np.random.default_rng([abs(round(time / TICK)), number])
            self._cases.throw(kind, port, frame.sim.state.bodies["velocity"][number], time, random)

    def _marker(self, frame: Frame, number: int, name: str) -> F64 | None:
        if _is_first_person(frame, number):
            return self._viewmodel.world_marker(name)
        return self._figures.weapon_marker(number, name)

    def _draw_flashes(self, quads: Quads, eye: F64, flashes: list[tuple[_Flash, F64, F64]]) -> None:
        if not flashes:
            quads.clear()
            return
        corners = np.concatenate([_flash_corners(*each) for each in flashes])
        cells = np.array(
            [CELLS[name][f.variant] for f, _, _ in flashes for name in ("flash_front", "flash_side")]
        )
        colors = np.tile([*glowing(self._scene, sprays.WHITE, 4.0), 0.9], (len(cells), 1))
        quads.draw(eye, corners, cells, colors, clearance=np.ones((4 * len(cells), 1)))


def _is_first_person(frame: Frame, number: int) -> bool:
    return number == PLAYER and not frame.is_third_person


def _flash_corners(flash: _Flash, muzzle: F64, bore: F64) -> F64:
    """(2, 4, 3): a star across the bore, and a tongue along it that turns its side to the eye."""
    side, radius, length = (
        unit(np.cross(bore, muzzle)),
        flash.size * _FLASH_RADIUS,
        flash.size * _FLASH_LENGTH,
    )
    right = side * math.cos(flash.roll) + np.cross(bore, side) * math.sin(flash.roll)
    radius = max(radius, flash.size * _LEAST_FLASH * math.hypot(*muzzle))
    star = muzzle + 0.2 * length * bore + CORNERS @ np.array([right, np.cross(bore, right)]) * radius
    tongue = muzzle + 0.48 * length * bore + CORNERS @ np.array([bore * length / 2, side * radius])
    return np.array([star, tongue])
