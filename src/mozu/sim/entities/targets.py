"""An entity's `target`, `killtarget` and `message`, on their way."""

from mozu.sim.clock import ticks
from mozu.sim.events import Message
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.entities import Signal
from mozu.sim.state.game import Creature


def fire_targets(sim: Simulation, number: int, by: Creature | None) -> None:
    """After its `delay`, and never before the next tick, so that a ring of them cannot hang the game."""
    entity, signals = sim.level.entities[number], sim.state.signals
    due = sim.state.tick + max(ticks(entity.number("delay", 0.0)), 1)
    for key in ("killtarget", "target"):
        signal = Signal(entity.keys.get(key, ""), due, by.number if by else None, removes=key == "killtarget")
        if signal.name and (signal not in signals or signal.name in sim.layout.counters):
            signals.append(signal)


def fire_death_target(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain."""
    if hit.has_killed and hit.target.deathtarget:
        by = hit.by.number if hit.by else None
        sim.state.signals.append(Signal(hit.target.deathtarget, sim.state.tick + 1, by))


def show_message(sim: Simulation, number: int) -> None:
    if text := sim.level.entities[number].keys.get("message"):
        sim.emit(Message(text))


def creature_of(sim: Simulation, number: int | None) -> Creature | None:
    return None if number is None else sim.state.creatures[number]
