"""No player can bar a doorway or a ladder: a comrade who keeps pushing squeezes past him."""

import math

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead
from mozu.sim.clock import ticks
from mozu.sim.simulation import FEET, Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.player import Player

_IN_A_NARROW_PLACE, _IN_THE_OPEN = ticks(0.6), ticks(6.0)  # of pushing
_SQUEEZING = ticks(0.4)  # at least
_TOUCHING = 2 * RADIUS + 0.12  # metres
_WAY_ROUND = 3 * RADIUS + 0.1
_HELD_UP = 0.6  # m/s


def jostle(sim: Simulation) -> None:
    """After all commands are in, and before anybody moves."""
    state = sim.state
    if len(state.players) < 2:
        return
    standing = [each for each in sim.living_players() if each.number not in state.wounded]
    feet = list(FEET.of_each(state.bodies))
    for player in state.players:
        me = sim.creature_of(player)
        if not me.is_alive or me.number in state.wounded:
            player.pushes, player.squeezes_until = 0, None
            continue
        here = feet[me.number]
        near = [
            each
            for each in standing
            if abs(feet[each.number][0] - here[0]) < _TOUCHING
            and each is not me
            and each.team == me.team
            and _touch(here, feet[each.number])
        ]
        if player.squeezes_until is None:
            _push(sim, player, me, near)
        elif state.tick >= player.squeezes_until and not (near and any(me.command.stick)):
            state.bodies["is_solid"][me.number], player.squeezes_until = True, None


def _push(sim: Simulation, player: Player, me: Creature, near: list[Creature]) -> None:
    if not near:
        player.pushes = max(player.pushes - 1, 0)
        return
    body = sim.state.bodies[me.number]
    if not (any(me.command.stick) and math.hypot(*body["velocity"].tolist()) < _HELD_UP):
        return
    player.pushes += 1
    if player.pushes >= _IN_THE_OPEN or (
        player.pushes >= _IN_A_NARROW_PLACE and _is_hemmed_in(sim, me, near)
    ):
        body["is_solid"], player.pushes, player.squeezes_until = False, 0, sim.state.tick + _SQUEEZING


def _touch(here: Vec, there: Vec) -> bool:
    return math.dist(here[:2], there[:2]) < _TOUCHING and abs(here[2] - there[2]) < STANDING_HEIGHT + 0.1


def _is_hemmed_in(sim: Simulation, me: Creature, near: list[Creature]) -> bool:
    if len(near) > 1 or sim.state.bodies["on_ladder"][[me.number, near[0].number]].any():
        return True
    (x, y), waist = me.command.stick, ahead(sim.position(near[0]), (0.0, 0.0, 1.0), 0.9)
    across = y / math.hypot(x, y), -x / math.hypot(x, y), 0.0
    starts = (ahead(waist, (-across[1], across[0], 0.0), along) for along in (-0.4, -0.2, 0.0, 0.2, 0.4))
    walls = [
        [
            sim.level.collision.trace(start, ahead(start, across, side), CollisionMask.CREATURES)
            for side in (-_WAY_ROUND, _WAY_ROUND)
        ]
        for start in starts
    ]
    return all(map(any, zip(*walls, strict=True)))
