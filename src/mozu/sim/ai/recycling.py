"""To keep an endless game small, a new man takes the number of an old corpse."""

import numpy as np

from mozu.sim.ai.spawn_points import are_hidden
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature


def corpse_to_replace(sim: Simulation, classname: str) -> Creature | None:
    """Or a prisoner. One that is out of sight, or beyond twice as many as are enough, any."""
    state, enough = sim.state, sim.state.rules.corpses
    if enough is None:
        return None
    dead = [
        each
        for each in state.creatures
        if each.mind
        and not (each.maneuver or each.is_benched)
        and (not each.is_alive or each.mind.state == "surrendered")
    ]
    alike = [each for each in dead if each.classname == classname and each.died_at != state.tick]
    if len(dead) < enough or not alike:
        return None
    alike.sort(key=lambda each: each.died_at or 0)
    is_hidden = are_hidden(sim, state.bodies["position"][[each.number for each in alike]])
    return alike[int(np.argmax(is_hidden))] if len(dead) >= 2 * enough or is_hidden.any() else None


def replace_corpse(sim: Simulation, corpse: Creature) -> None:
    """Moves the newest creature into its place."""
    state = sim.state
    newcomer = state.creatures.pop()
    newcomer.number, newcomer.model = corpse.number, corpse.model  # the client has one model to a number
    state.creatures[corpse.number], state.bodies[corpse.number] = newcomer, state.bodies[-1]
    state.bodies = state.bodies[:-1].copy()
    for squad in state.tactics.squads.values():
        squad.clues.pop(corpse.id, None)
