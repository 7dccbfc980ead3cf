"""Draws the entities that are models, such as bells and machines, and lights spawned lamps."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.instances import Instance
from mozu.client.render.lights import DynamicLights
from mozu.client.render.models import Models
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import from_angles, multiply, rotate
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.lighting import Lamp, lamps_of
from mozu.level.props import scale_of
from mozu.sim.angles import ahead
from mozu.sim.clock import TICK
from mozu.sim.entities.collision_parts import GONE, model_of
from mozu.sim.simulation import Simulation

MODELS = {"misc_bell": "models/props/bell.bam"}
SWING_DEGREES, SWING_SECONDS, SWING_HALF_LIFE = 38.0, 1.5, 1.1
_DRAWN = (*MODELS, "misc_model", "misc_machine")
_AT_REST = 10.0  # seconds after a bell was rung
_UP = (0.0, 0.0, 1.0)


class EntityLayer(Layer):
    """A level's own lamps and misc_models are scenery. Only those that are spawned are drawn here."""

    def __init__(self, models: Models, flashes: DynamicLights, sim: Simulation) -> None:
        self._models, self._flashes = models, flashes
        self._known = 0
        self._drawn: dict[int, Instance] = {}  # by their places in the level
        self._lamps: list[tuple[int, Lamp]] = []
        self._add_new(sim)

    def update(self, frame: Frame) -> None:
        self._add_new(frame.sim)
        entity_states = frame.sim.state.entity_states
        for number, instance in list(self._drawn.items()):
            entity, entity_state = frame.sim.level.entities[number], entity_states[number]
            seconds = max((frame.tick - entity_state.since) * TICK, 0.0)
            if entity_state.state in GONE:
                self._models.remove(self._drawn.pop(number))
            elif entity.classname == "misc_bell" and seconds < _AT_REST:
                swing = math.sin(math.tau * seconds / SWING_SECONDS) * 0.5 ** (seconds / SWING_HALF_LIFE)
                _place(instance, entity, pitch=entity.number("swing", SWING_DEGREES) * swing)
            elif entity.classname == "misc_machine":
                sway = math.sin(math.tau * frame.time / max(entity.number("period", 4.0), TICK))
                turn, pitch = entity.number("spin", 0.0) * frame.time, entity.number("sway", 0.0) * sway
                _place(instance, entity, turn, pitch)
        for number, lamp in self._lamps:
            if entity_states[number].state == "on":
                self._flashes.shine(lamp.position, lamp.color, lamp.reach)

    def _add_new(self, sim: Simulation) -> None:
        for number, entity in enumerate(sim.level.entities[self._known :], self._known):
            if number in sim.state.entity_states:
                is_spawned = number >= len(sim.built_level.entities)
                self._lamps += [(number, lamp) for lamp in lamps_of([entity]) if is_spawned]
                if entity.classname in _DRAWN and (instance := self._models.add(_model_of(entity))):
                    self._drawn[number] = instance
                    _place(instance, entity)
        self._known = len(sim.level.entities)


def _model_of(entity: Entity) -> File:
    return model_of(entity) if model_of(entity).exists else content(MODELS.get(entity.classname, ""))


def _place(instance: Instance, entity: Entity, turn: float = 0.0, pitch: float = 0.0) -> None:
    """It turns about its own upright and swings from its pivot, however the level has tilted it."""
    at_rest, drop = from_angles(entity.heading, *entity.tilt), entity.number("pivot", 0.0) / UNITS_PER_METRE
    rotation = multiply(at_rest, from_angles(turn, pitch, 0.0))
    origin = ahead(ahead(entity.position, rotate(at_rest, _UP), drop), rotate(rotation, _UP), -drop)
    instance.place(compose(origin, rotation, (scale_of(entity),) * 3))
