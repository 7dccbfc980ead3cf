"""The alarm, and the places from which it brings reinforcements."""

from mozu.core.arrays import Vec
from mozu.sim.clock import ticks
from mozu.sim.entities.targets import fire_targets
from mozu.sim.events import Alarm
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import ENEMY_TEAM, Creature
from mozu.sim.state.mind import Relief

ENTRANCE = "info_reinforcements"


def entrances(sim: Simulation, *states: str) -> list[int]:
    """Their places in the level."""
    return [
        number
        for number, each in sorted(sim.state.entity_states.items())
        if each.state in states and sim.level.entities[number].classname == ENTRANCE
    ]


def raise_alarm(sim: Simulation, place: Vec, by: Creature | None = None) -> None:
    """Every entrance sends its men, once, to that place. On a level with none left, nothing happens."""
    if (by is None or by.team == ENEMY_TEAM) and (ready := entrances(sim, "ready")):
        sim.emit(Alarm(by.name if by else None, place, by.id if by else None))
        for number in ready:
            send_men(sim, number, by, place)


def send_men(sim: Simulation, number: int, by: Creature | None, goal: Vec | None = None) -> None:
    """One that is fired sends them to where whoever fired it stands."""
    entity, entity_state = sim.level.entities[number], sim.state.entity_states[number]
    if entity_state.state != "ready":
        return
    entity_state.state = "sent"
    fire_targets(sim, number, by)
    sim.state.tactics.reliefs.append(
        Relief(
            sim.state.tick + ticks(entity.number("wait", 8.0)),
            round(entity.number("count", 3.0)),
            goal or (sim.position(by) if by else entity.position),
            entity.keys.get("class", "").strip().lower() or "npc_soldier",
            entity.keys.get("weapon", ""),
            entity.position,
        )
    )
