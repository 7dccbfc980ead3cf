"""Bells, fountains, vents and sounds. The client shows and plays them from their state."""

import re

from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.sim.entities.targets import fire_targets
from mozu.sim.events import Chime, Ring
from mozu.sim.simulation import Simulation
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import Creature, Noise, entity_id

BELL_REACH = 45.0  # metres within which soldiers hear it
_PLAIN_NAME = re.compile(r"[\w /-]+")  # it cannot lead out of sounds/
VENTS = {"env_smoke": "smoke", "env_steam": "steam", "env_sparks": "sparks", "env_fire": "flames"}


def init_switchable(sim: Simulation, number: int) -> EntityState:
    entity = sim.level.entities[number]
    return EntityState("off" if entity.number("off", 0.0) or entity.number("once", 0.0) else "on")


def switch(sim: Simulation, number: int, _by: Creature | None) -> None:
    entity, entity_state = sim.level.entities[number], sim.state.entity_states[number]
    entity_state.since = sim.state.tick
    if entity.number("once", 0.0):
        sim.emit(Chime(entity.position, *sound_of(entity)))
    else:
        entity_state.state = "off" if entity_state.state == "on" else "on"


def ring(sim: Simulation, number: int, by: Creature | None) -> None:
    entity = sim.level.entities[number]
    sim.state.entity_states[number].since = sim.state.tick
    sim.emit(Ring(entity.name or None, entity.position, entity_id(number)))
    if by:
        sim.state.noises.append(Noise(by.number, entity.position, BELL_REACH, "strike"))
    fire_targets(sim, number, by)


def sound_of(entity: Entity) -> tuple[str, float, float]:
    """Its name in sounds/, its volume, and the metres within which it is at full strength."""
    usual = "trickle" if entity.classname == "env_fountain" else ""
    name = entity.keys.get("sound", usual).removeprefix("sounds/").removesuffix(".ogg").removesuffix(".wav")
    volume, radius = entity.number("volume", 1.0), entity.number("radius", 96.0) / UNITS_PER_METRE
    return name if _PLAIN_NAME.fullmatch(name) else "", volume, max(radius, 0.1)
