"""Draws the drones: banking, with their rotors spinning and their lamps following their gaze."""

import math

import numpy as np

from mozu.anim.skeleton import Skeleton, rigid_matrix
from mozu.client.frame import Frame, Interpolator, Layer
from mozu.client.render.instances import Instance
from mozu.client.render.models import Models
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64
from mozu.core.content.mounts import content
from mozu.geometry.quaternions import from_angles
from mozu.sim.angles import wrapped
from mozu.sim.clock import TICK
from mozu.sim.events import Event
from mozu.sim.precache import precache_list
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import numbers_where
from mozu.sim.state.drone import MIDDLE
from mozu.sim.state.game import Creature

_ROTOR_SPEED = 2900.0  # degrees a second, which no usual frame rate freezes
_RUNS_DOWN = 0.7  # seconds
_BOB = 0.025  # metres
_GLASS = "bulb"


class _Drawn:
    def __init__(self, instance: Instance, is_alive: bool) -> None:
        self.instance, self.is_alive, self.is_settled = instance, is_alive, False
        self.skeleton = Skeleton(instance.model.joints) if instance.model.joints else None


class DroneLayer(Layer):
    def __init__(self, models: Models, sim: Simulation) -> None:
        self._models, self._places = models, Interpolator()
        self._drawn: dict[int, _Drawn | None] = {}  # by id; None if its model cannot be used
        self._angles: list[dict[int, tuple[float, ...]]] = [{}, {}]  # on the last two ticks, by id
        for name in precache_list(sim).drones:
            models.shape(content(name))

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        if drones := _drones(viewer.sim):
            self._places.note(viewer.sim.state.bodies["position"])
            self._angles = [self._angles[1], {each.id: _angles_of(each) for each in drones}]

    def update(self, frame: Frame) -> None:
        drones = {each.id: each for each in _drones(frame.sim)}
        for key, drawn in list(self._drawn.items()):
            if key not in drones or (drawn and drawn.is_alive != drones[key].is_alive):
                del self._drawn[key]
                if drawn:
                    self._models.remove(drawn.instance)
        for key, drone in drones.items():
            if key not in self._drawn:
                self._drawn[key] = self._add(frame.sim, drone)
            if (drawn := self._drawn[key]) and not drawn.is_settled:
                self._place(frame, drone, drawn)

    def _add(self, sim: Simulation, drone: Creature) -> _Drawn | None:
        names = sim.catalog.enemies[drone.classname].models
        file, unlit = content(names[drone.salt % len(names)]), () if drone.is_alive else (_GLASS,)
        instance = self._models.add(file, is_posed=True, without=unlit)
        return _Drawn(instance, drone.is_alive) if instance else None

    def _place(self, frame: Frame, drone: Creature, drawn: _Drawn) -> None:
        x, y, z = self._places.at(frame.sim.state.bodies["position"], frame)[drone.number].tolist()
        now = _angles_of(drone)
        heading, pitch, roll, gaze = (
            new - wrapped(new - old) * (1.0 - frame.between_ticks)
            for old, new in zip(self._angles[0].get(drone.id, now), now, strict=True)
        )
        seconds, is_wrecked = frame.time, bool(drone.flight and drone.flight.is_wrecked)
        if drone.died_at is None:
            z += _BOB * math.sin(2.1 * frame.time + drone.id)
        else:
            dying = (frame.tick - drone.died_at) * TICK
            seconds = drone.died_at * TICK + _RUNS_DOWN * (1.0 - math.exp(-dying / _RUNS_DOWN))
            drawn.is_settled = is_wrecked and dying > 10 * _RUNS_DOWN
        drawn.instance.place(rigid_matrix((x, y, z + MIDDLE), from_angles(heading, pitch, roll)))
        if drawn.skeleton:
            drawn.instance.pose(
                _skin(drawn.skeleton, seconds * _ROTOR_SPEED, gaze - pitch * drone.is_alive, is_wrecked)
            )


def _drones(sim: Simulation) -> list[Creature]:
    fliers = (sim.state.creatures[number] for number in numbers_where(sim.state.bodies["is_flying"]))
    return [each for each in fliers if each.flight]


def _angles_of(drone: Creature) -> tuple[float, ...]:
    return drone.command.heading, *(drone.flight.tilt if drone.flight else (0.0, 0.0)), drone.command.pitch


def _skin(skeleton: Skeleton, spin: float, gaze: float, is_wrecked: bool) -> F64:
    """Joints named `rotor_N` spin, the odd and the even against each other, and `lamp` pitches.

    A wreck's have been knocked off.
    """
    pose = np.array(skeleton.rest)
    for name, joint in skeleton.index.items():
        if is_wrecked and (name == "lamp" or name.startswith("rotor")):
            x, y, _ = pose[joint, :3, 3]
            flung = x * (1.0 + joint % 3) + 0.1, y * (2.6 - joint % 2), 0.11 if name != "lamp" else 0.06
            pose[joint] = rigid_matrix(flung, from_angles(70.0 * joint, 0.0, 9.0))
        elif name == "lamp":
            pose[joint] = pose[joint] @ rigid_matrix((0.0, 0.0, 0.0), from_angles(0.0, gaze, 0.0))
        elif name.startswith("rotor"):
            turn = from_angles((spin if ord(name[-1]) % 2 else -spin) + 40.0 * joint, 0.0, 0.0)
            pose[joint] = pose[joint] @ rigid_matrix((0.0, 0.0, 0.0), turn)
    return skeleton.skin_matrices(pose)
