"""Calls for a player's squad."""

from mozu.core.errors import CommandError
from mozu.script.api.call import DEAR, VERY_DEAR, Place, call
from mozu.script.api.names import Name
from mozu.sim.command import Order, Verb
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.orders import attack_order, give_order
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.story.lookup import point_of, the_creature, the_player


@call(DEAR, only_asks=True)
def squad(sim: Simulation, player: Name = FIRST_PLAYER) -> list[str]:
    """The names of the living men in a player's squad."""
    return [each.name for each in mates_of(sim, sim.creature_of(the_player(sim, player)))]


@call(VERY_DEAR)
def order_squad(
    sim: Simulation, order: Verb, place: Place | None = None, player: Name = FIRST_PLAYER
) -> None:
    """Gives a player's squad an order, if he has one. For `attack`, the place is the enemy's name."""
    leader, given = sim.creature_of(the_player(sim, player)), Order(order)
    if order == "attack":
        if not isinstance(place, str):
            raise CommandError('write it as game.order_squad("attack", name)')
        given = attack_order(leader, the_creature(sim, place))
    elif order in ("move", "clear"):
        if place is None:
            raise CommandError(f'write it as game.order_squad("{order}", place)')
        given = Order(order, point_of(sim, place))
    elif place is not None:
        sim.script.warn(f"the order '{order}' takes no place")
    if leader.is_alive and mates_of(sim, leader):
        give_order(sim, leader, given)
