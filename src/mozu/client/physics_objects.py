"""Draws the physics objects. To the simulation each is a sphere, so how it tumbles is decided here."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from mozu.anim.skeleton import rigid_matrix
from mozu.client.characters.body import weapon_shape
from mozu.client.frame import Frame, Layer
from mozu.client.render.instance_table import InstanceRow
from mozu.client.render.model_geometry import ModelGeometry
from mozu.client.render.models import Models
from mozu.client.viewer import Viewer
from mozu.core.arrays import F64, Vec
from mozu.core.content.mounts import content
from mozu.geometry.quaternions import Quat, about, between, from_angles, multiply, normalized, rotate, slerp
from mozu.geometry.vectors import UP
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.physics import PhysicsObject

ITEM_MODELS = {f"item_{name}": f"models/items/{name}.bam" for name in ("health", "ammo", "armour")}
TUMBLE = 1.3  # radians for each metre flown
SETTLING_SECONDS = 0.07
OUT_OF_THE_EYE = 2.0  # ticks until what was thrown or launched is far enough from its owner's eye to be shown


@dataclass(slots=True)
class _Drawn:
    instance: InstanceRow
    pivot: Vec  # the point of the model that follows the sphere
    half_height: float  # of the model as it lies
    turn: Quat
    is_settled: bool = False


class PhysicsLayer(Layer):
    def __init__(self, models: Models, sim: Simulation) -> None:
        self._models = models
        self._drawn: dict[int, _Drawn | None] = {}  # by number; None if it has no model
        self._before: tuple[list[int], F64] = [], np.zeros((0, 3))  # ids and centres, a tick ago
        self._now = self._before
        for kind in sim.catalog.weapons.values():
            if kind.missile or kind.is_consumed:
                models.shape(content(kind.missile.model)) if kind.missile else weapon_shape(models, kind)

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        state = viewer.sim.state
        self._before, self._now = (
            self._now,
            ([obj.id for obj in state.physics_objects], state.spheres["position"].copy()),
        )

    def update(self, frame: Frame) -> None:
        state = frame.sim.state
        shown = _shown(frame)
        for number in self._drawn.keys() - shown.keys():
            if drawn := self._drawn.pop(number):
                self._models.remove(drawn.instance)
        are_asleep = state.spheres["is_asleep"].tolist()
        for number, row in shown.items():
            if number not in self._drawn:
                self._drawn[number] = self._add(frame.sim, state.physics_objects[row], state.spheres[row])
            drawn = self._drawn[number]
            if drawn and not (drawn.is_settled and are_asleep[row]):
                self._place(frame, drawn, state.physics_objects[row], state.spheres[row])

    def _add(self, sim: Simulation, obj: PhysicsObject, sphere: Any) -> _Drawn | None:
        shape = _shape_of(self._models, sim, obj)
        instance = self._models.add_batched(shape) if shape else None
        if instance is None:
            return None
        low, high = instance.model.bounds()
        markers = {marker.name: np.array(marker.position) for marker in instance.model.markers}
        pivot = (low + high) / 2
        if obj.state == "flying":
            pivot = np.zeros(3)
        elif obj.state == "burning" and sim.catalog.weapons[obj.weapon].flame:  # which is at the sphere
            pivot = markers.get("muzzle", pivot)
        half_height = float((high - low)[2 if _stands_upright(sim, obj) else 0]) / 2
        return _Drawn(instance, tuple(pivot.tolist()), half_height, _resting_turn(sim, obj, sphere))

    def _place(self, frame: Frame, drawn: _Drawn, obj: PhysicsObject, sphere: Any) -> None:
        now, velocity = sphere["position"].tolist(), sphere["velocity"].tolist()
        earlier, centres = self._before
        before = centres[earlier.index(obj.id)].tolist() if obj.id in earlier else now
        centre = ahead(before, ahead(now, before, -1.0), frame.between_ticks)
        drawn.is_settled = bool(sphere["is_asleep"])
        if obj.state == "flying":
            drawn.turn = from_angles(*angles_towards((0.0, 0.0, 0.0), velocity), 0.0)
        else:
            drawn.turn = _next_turn(frame, drawn, obj, sphere)
            centre = ahead(centre, sphere["normal"].tolist(), drawn.half_height - float(sphere["radius"]))
        drawn.instance.place(
            rigid_matrix(ahead(centre, rotate(drawn.turn, drawn.pivot), -1.0), normalized(drawn.turn))
        )


def _shown(frame: Frame) -> dict[int, int]:
    """Their rows, by their ids."""
    me, out_by = frame.me.id, frame.tick + 1 - OUT_OF_THE_EYE
    return {
        obj.id: row
        for row, obj in enumerate(frame.sim.state.physics_objects)
        if not (obj.is_gone or (obj.takers and me in obj.takers))
        and (obj.since <= out_by or obj.state not in ("ticking", "burning", "flying"))
    }


def _shape_of(models: Models, sim: Simulation, obj: PhysicsObject) -> ModelGeometry | None:
    if not obj.weapon:
        return models.shape(content(obj.key.model if obj.key else ITEM_MODELS[obj.classname]))
    kind = sim.catalog.weapons[obj.weapon]
    if kind.missile and obj.state == "flying":
        return models.shape(content(kind.missile.model))
    return weapon_shape(models, kind)


def _stands_upright(sim: Simulation, obj: PhysicsObject) -> bool:
    return not obj.weapon or sim.catalog.weapons[obj.weapon].action in ("place", "look")


def _resting_turn(sim: Simulation, obj: PhysicsObject, sphere: Any) -> Quat:
    lying = from_angles(obj.heading, 0.0, 0.0 if _stands_upright(sim, obj) else -90.0)
    return multiply(between(UP, tuple(sphere["normal"].tolist())), lying)


def _next_turn(frame: Frame, drawn: _Drawn, obj: PhysicsObject, sphere: Any) -> Quat:
    """End over end through the air, and down onto its side once it touches."""
    if sphere["is_touching"]:
        share = 1.0 if sphere["is_asleep"] else 1.0 - math.exp(-frame.seconds / SETTLING_SECONDS)
        return slerp(drawn.turn, _resting_turn(frame.sim, obj, sphere), share)
    x, y, _ = sphere["velocity"].tolist()
    axle = direction(angles_towards((0.0, 0.0, 0.0), (x, y, 0.0))[0] + 90.0)
    return multiply(about(axle, TUMBLE * math.hypot(x, y) * frame.seconds), drawn.turn)
