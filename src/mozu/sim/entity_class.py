"""What the factory knows of one class of entity."""

from collections.abc import Callable
from dataclasses import dataclass, field

from mozu.level.entities import Entity
from mozu.sim.simulation import Simulation


@dataclass(frozen=True)
class EntityClass:
    help: str
    keys: dict[str, str] = field(default_factory=dict)  # each with its help
    make: Callable[[Simulation, Entity], None] | None = None  # None if it is built into the level
    has_brushes: bool = False
    add: Callable[[Simulation, Entity], None] | None = None  # makes a built-in one in play
