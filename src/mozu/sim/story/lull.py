"""Whether the players have ears to spare for the story."""

import math

from mozu.sim.ai.callouts import SPEAKING
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

_NEAR = 60.0  # metres
_SETTLING = ticks(2.5)  # after a shot or a death


def is_lull(sim: Simulation) -> bool:
    """Nobody is calling out, and no player is in a fight. Shooting at a target is no fight."""
    now = sim.state.tick
    if any(now - squad.spoke_at < SPEAKING for squad in sim.state.tactics.squads.values()):
        return False
    return not any(
        _is_fighting(other, player, now) and math.dist(sim.position(other), sim.position(player)) < _NEAR
        for player in sim.living_players()
        for other in sim.state.creatures
        if other.is_foe_of(player)
    )


def _is_fighting(foe: Creature, player: Creature, now: int) -> bool:
    if foe.died_at is not None:
        return now - foe.died_at < _SETTLING
    if foe.mind is None or foe.mind.mood != "excited":
        return False
    return foe.mind.sees or any(each.gun and now - each.gun.last_shot < _SETTLING for each in (foe, player))
