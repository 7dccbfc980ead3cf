"""The last word on a squad-mate's command. He thinks on every third tick, and a player may move on any."""

import math

from mozu.sim.angles import direction
from mozu.sim.command import Control
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.posts import Lane
from mozu.sim.squadmates.progress import squeeze_past
from mozu.sim.squadmates.roster import may_fire
from mozu.sim.state.game import Creature
from mozu.sim.weapons.firing import spread

_MARGIN = 0.1  # metres


def restrain_mates(sim: Simulation) -> None:
    if not sim.state.player_squads:
        return
    for me in sim.state.creatures:
        if (mate := me.mate) is None or not me.is_alive or me.role:
            continue
        command, squad = me.command, sim.state.player_squads[mate.leader]
        if command.held & Control.ATTACK and (not may_fire(squad, sim.state.tick) or _is_masked(sim, me)):
            command.held &= ~Control.ATTACK
        if mate.squeezes_until is not None:
            squeeze_past(sim, me, mate)
        elif mate.is_waiting and not me.route.is_crossing:
            command.forward = command.right = 0.0
            me.route.reviewed_at = sim.state.tick


def _is_masked(sim: Simulation, me: Creature) -> bool:
    """By a player, however far off and behind whatever wall."""
    eye, way = sim.eye(me), direction(me.command.heading, me.command.pitch)
    reach = sim.catalog.weapons[me.gun.kind].range if me.gun else 0.0
    lane, stray = Lane(eye, way, reach), math.radians(spread(sim, me))
    places = (sim.position(each) for each in sim.living_players() if each.team == me.team)
    return any(lane.has(each, _MARGIN + stray * math.dist(each, eye)) for each in places)
