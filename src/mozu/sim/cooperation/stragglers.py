"""A player whom a door, a lift or a teleport has cut off from those ahead may join them with `+use`."""

import math

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.absence import move_player
from mozu.sim.ai.soldier import above
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.events import Enter
from mozu.sim.regrouping import place_beside
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import STEP_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.player import Player, Straggling

PATIENCE = ticks(5.0)  # a door may open again, or a lift come back
HOLDING = ticks(1.5)
_LOOKING = ticks(1.0)
_TOGETHER = 12.0  # metres
_AHEAD_BY = 3.0  # metres nearer to the objective that a comrade can get


def gather_stragglers(sim: Simulation) -> None:
    state = sim.state
    if len(state.players) < 2 or not state.rules.revives or state.status != "playing":
        return
    for event in sim.events:
        if isinstance(event, Enter) and event.tick == state.tick:
            entered = (each.number for each in sim.living_players() if each.id == event.who_id)
            state.vanguard = next(entered, state.vanguard)
    for turn, player in enumerate(state.players):
        me = sim.creature_of(player)
        if not me.is_alive or me.number in state.wounded or state.story.scene:
            player.straggling = None
        elif (state.tick + 7 * turn) % _LOOKING == 0:
            _review(sim, player, me)
        if player.straggling and state.tick >= player.straggling.offered_at:
            _offer(sim, player, player.straggling)


def _review(sim: Simulation, player: Player, me: Creature) -> None:
    leader, before = _one_ahead(sim, me), player.straggling
    if leader is None or before is None or before.leader != leader.number:
        player.straggling = Straggling(leader.number, sim.state.tick + PATIENCE) if leader else None


def _one_ahead(sim: Simulation, me: Creature) -> Creature | None:
    """Whom he cannot walk to, and who can get nearer the objective; or as near, and moved on last."""
    here, is_climbing = sim.position(me), sim.state.bodies["on_ladder"]
    comrades = (each for each in sim.living_players() if each.team == me.team and each is not me)
    for other in (each for each in comrades if not (is_climbing[me.number] or is_climbing[each.number])):
        there = sim.position(other)
        if not (_are_together(sim, here, there) or sim.nav.path(here, there).found) and sim.nav.nearest(
            there
        ):
            lead = _shortfall(sim, me) - _shortfall(sim, other)
            if lead > _AHEAD_BY or (lead > -_AHEAD_BY and other.number == sim.state.vanguard):
                return other
    return None


def _are_together(sim: Simulation, here: Vec, there: Vec) -> bool:
    """This spares most searches."""
    is_near = math.dist(here, there) < _TOGETHER and abs(here[2] - there[2]) < STEP_HEIGHT
    return is_near and not sim.level.collision.trace(
        above(here, 1.0), above(there, 1.0), CollisionMask.CREATURES
    )


def _shortfall(sim: Simulation, creature: Creature) -> float:
    """Metres from the objective to the nearest place that he can walk to."""
    if (goal := sim.state.objective_place) is None:
        return 0.0
    here = sim.position(creature)
    return math.dist((sim.nav.path(here, goal).points or [here])[-1], goal)


def _offer(sim: Simulation, player: Player, straggling: Straggling) -> None:
    me, leader = sim.creature_of(player), sim.state.creatures[straggling.leader]
    if not me.command.held & Control.USE or not leader.is_alive:
        straggling.held_since = None
    elif straggling.held_since is None:
        straggling.held_since = sim.state.tick
    elif sim.state.tick - straggling.held_since >= HOLDING and sim.state.bodies["on_ground"][leader.number]:
        heading = leader.command.heading
        move_player(sim, player, place_beside(sim, sim.position(leader), heading, me.team), heading)
        player.straggling = None
