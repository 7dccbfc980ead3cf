"""The level's fountains and vents, which pour for as long as they are switched on."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from mozu.core.arrays import Vec
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.sim.simulation import Simulation


@dataclass
class Outlet:
    number: int  # into Level.entities
    entity: Entity
    light: Vec | None = None  # on what it pours, once that has been asked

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
        return [outlet for outlet in self._all if entity_states[outlet.number].state == "on"]
