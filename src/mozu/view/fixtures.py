"""Draws the fixtures that are models: barrels for as long as they last, and bells as they swing."""

import math

from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import from_angles
from mozu.level.entities import Entity
from mozu.sim.clock import TICK
from mozu.sim.fixtures.parts import GONE
from mozu.sim.simulation import Simulation
from mozu.view.frame import Frame, Layer
from mozu.view.render.instances import Instance
from mozu.view.render.scene import Scene

MODELS = {"misc_barrel": "models/props/barrel_rusty.bam", "misc_bell": "models/props/bell.bam"}
SWING_DEGREES, SWING_SECONDS, SWING_HALF_LIFE = 38.0, 1.5, 1.1
_AT_REST = 10.0  # seconds after a bell was rung


class Fixtures(Layer):
    def __init__(self, scene: Scene, sim: Simulation) -> None:
        self._scene, self._known = scene, 0
        self._drawn: dict[int, Instance] = {}  # by their places in the level
        self._add_new(sim)

    def update(self, frame: Frame) -> None:
        self._add_new(frame.sim)
        for number, instance in list(self._drawn.items()):
            entity, fixture = frame.sim.level.entities[number], frame.sim.state.fixtures[number]
            seconds = max((frame.tick - fixture.since) * TICK, 0.0)
            if fixture.state in GONE:
                self._scene.models.remove(self._drawn.pop(number))
            elif entity.classname == "misc_bell" and seconds < _AT_REST:
                swing = math.sin(math.tau * seconds / SWING_SECONDS) * 0.5 ** (seconds / SWING_HALF_LIFE)
                _place(instance, entity, entity.number("swing", SWING_DEGREES) * swing)

    def _add_new(self, sim: Simulation) -> None:
        for number, entity in enumerate(sim.level.entities[self._known :], self._known):
            is_drawn = entity.classname in MODELS and number in sim.state.fixtures
            if is_drawn and (instance := self._scene.models.add(_model_of(entity))):
                self._drawn[number] = instance
                _place(instance, entity, 0.0)
        self._known = len(sim.level.entities)


def _model_of(entity: Entity) -> File:
    own = entity.keys.get("model") if entity.classname == "misc_bell" else None
    return content(own or MODELS[entity.classname])


def _place(instance: Instance, entity: Entity, pitch: float) -> None:
    instance.place(compose(entity.position, from_angles(entity.heading, pitch, 0.0)))
