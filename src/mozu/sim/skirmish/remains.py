"""Keeping a long skirmish small: a new man takes the number of an old corpse, and old litter goes."""

import numpy as np

from mozu.sim.characters.animation import init_animation
from mozu.sim.simulation import Simulation
from mozu.sim.skirmish.spawn_points import are_hidden
from mozu.sim.state.game import Creature

CORPSES = 12  # beyond these, one that is out of sight goes
MOST_CORPSES = 24  # and beyond these, one goes wherever it lies
MOST_LITTER = 24  # dropped weapons and supplies


def replace_corpse(sim: Simulation) -> Creature:
    """Moves the newest creature into the place of a corpse of his class, if there are enough. Gives him."""
    state, newcomer = sim.state, sim.state.creatures[-1]
    dead = [each for each in state.creatures if not each.is_alive and not each.is_player]
    alike = sorted(
        (each for each in dead if each.classname == newcomer.classname), key=lambda c: c.died_at or 0
    )
    if len(dead) < CORPSES or not alike:
        return newcomer
    is_hidden = are_hidden(sim, state.bodies["position"][[each.number for each in alike]])
    if len(dead) < MOST_CORPSES and not is_hidden.any():
        return newcomer
    corpse = alike[int(np.argmax(is_hidden))]
    newcomer.number, newcomer.model = corpse.number, corpse.model  # the view keeps one model for each number
    state.creatures[corpse.number], state.bodies[corpse.number] = newcomer, state.bodies[-1]
    state.creatures.pop()
    state.bodies = state.bodies[:-1].copy()
    init_animation(sim, newcomer)
    return newcomer


def clear_litter(sim: Simulation) -> None:
    """The oldest. What the level itself put down stays."""
    objects = sim.state.physics_objects
    litter = [row for row, obj in enumerate(objects) if obj.state == "lying" and obj.since > 0]
    for row in litter[:-MOST_LITTER]:
        objects[row].state, sim.state.spheres["is_inert"][row] = "lost", True
