"""What the console and scripts may do to fixtures, by name. A name that none has does nothing."""

from mozu.sim.entities.dispatch import named
from mozu.sim.entities.movers import send
from mozu.sim.simulation import Simulation


def open_named(sim: Simulation, name: str) -> None:
    """Locked or not. A lift goes up."""
    for number in _movers(sim, name):
        send(sim, number, True)


def close_named(sim: Simulation, name: str) -> None:
    for number in _movers(sim, name):
        send(sim, number, False)


def lock_named(sim: Simulation, name: str, is_locked: bool = True) -> None:
    """Doors and buttons."""
    for number in _movers(sim, name):
        for leaf in sim.layout.groups[number]:
            sim.state.entity_states[leaf].is_locked = is_locked and sim.layout.tracks[leaf].mover != "lift"
        sim.state.nav_revision += 1


def offer(sim: Simulation, name: str, prompt: str) -> None:
    """The text or identifier to show while `+use` would reach this entity or creature; empty for none."""
    sim.state.prompts.pop(name, None)
    if prompt:
        sim.state.prompts[name] = prompt


def _movers(sim: Simulation, name: str) -> list[int]:
    return [number for number in named(sim, name) if number in sim.layout.tracks]
