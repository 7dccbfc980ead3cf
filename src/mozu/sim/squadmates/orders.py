"""Giving an order, and the squad's answer. Keys, the console and scripts all end in `give_order`."""

import math
from contextlib import suppress

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.level.brushes import WORLD_LIMIT
from mozu.level.collision import CollisionMask
from mozu.nav.query import Path
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.angles import ahead
from mozu.sim.command import Order
from mozu.sim.entities.movers import is_locked
from mozu.sim.entities.triggers import open_teleporters
from mozu.sim.events import SquadOrder
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates import posts
from mozu.sim.squadmates.rooms import doorway_at, find_room
from mozu.sim.squadmates.roster import Team, mates_of, speak, team_of
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import LONG_AGO
from mozu.sim.state.squads import Breach

NEAR_ENOUGH = 2.5  # metres from a place that nobody can stand on, such as a crate's top
_THE_SAME_PLACE = 4.0
_INSIDE = 1.5  # metres beyond a threshold


def give_order(sim: Simulation, leader: Creature, order: Order) -> None:
    """One that cannot be carried out is refused, and the last one stands. Raises CommandError."""
    if not leader.is_alive:
        raise CommandError("the dead give no orders")
    if not mates_of(sim, leader):
        raise CommandError(f"{leader.name} has no squad; `spawn npc_squadmate X Y Z` gives him a man")
    if order.verb in ("move", "clear") and not all(abs(x) <= WORLD_LIMIT for x in order.place or [math.inf]):
        raise CommandError(f"`{order.verb}` needs a place within {WORLD_LIMIT:g} m of the origin")
    team = team_of(sim, leader)
    _emit(team, order, "given")
    if why := (_begin(team, order) if team.men else "all_down"):
        refuse(team, order, why)
        return
    _emit(team, order, "acknowledged")
    _answer(team, order.verb)
    if order.verb in ("hold", "quiet", "assault"):
        _emit(team, order, "done")


def take_orders(sim: Simulation) -> None:
    """Those that came in this tick's commands. One that makes no sense is dropped, like any such control."""
    for player in sim.state.players:
        leader = sim.creature_of(player)
        bots = leader.command if player.pilot and player.pilot.has_controls else None
        for command in (sim.commands.get(player.name), bots):
            if command and command.order:
                with suppress(CommandError):
                    give_order(sim, leader, command.order)


def attack_order(leader: Creature, target: Creature) -> Order:
    """Raises CommandError."""
    if not target.is_foe_of(leader):
        raise CommandError(f"'{target.name}' is not an enemy")
    return Order("attack", target=target.id)


def target_of(sim: Simulation, order: Order) -> Creature | None:
    if order.verb != "attack":
        return None
    return next((each for each in sim.state.creatures if each.id == order.target), None)


def refuse(team: Team, order: Order, why: str) -> None:
    _emit(team, order, "refused", why)
    _answer(team, why)


def report_done(team: Team) -> None:
    order = team.squad.order
    _emit(team, order, "done")
    if order.verb != "follow":
        _answer(team, f"{order.verb}_done")


def adopt(team: Team, order: Order) -> None:
    """Each keeps the post that he has, until he is given another."""
    squad = team.squad
    squad.order, squad.since, squad.anchored_at = order, team.now, LONG_AGO
    squad.breach, squad.told, squad.is_insisted = None, "", False
    for man in team.men:
        man.mate.failures, man.mate.hiding_since, man.mate.gained_at = 0, None, team.now


def obstacle(team: Team, path: Path) -> str:
    """Why a path stops short."""
    sim = team.sim
    movers = sim.layout.movers_near(above(path.points[-1], 1.0), 4.0) if path.points else []
    return "locked" if any(sim.layout.tracks[n].is_door and is_locked(sim, n) for n in movers) else "no_way"


def way_to(team: Team, place: Vec) -> Path:
    """The nearest man's who has one. It counts as found if it ends within sight and a few steps."""
    sim = team.sim
    ground = sim.level.collision.trace(above(place, 0.5), above(place, -50.0), CollisionMask.CREATURES)
    foot = sim.nav.nearest(place)
    if ground and (foot is None or math.dist(foot, place) > NEAR_ENOUGH):
        place = ground.position
        foot = sim.nav.nearest(place)
    gates = [end for _, end in open_teleporters(sim, team.men[0].me)]
    paths = []
    for start in [each.here for each in team.nearest_to(place)] + gates:
        paths.append(path := sim.nav.path(start, place))
        if path.points and not path.found and math.dist(end := path.points[-1], place) < NEAR_ENOUGH:
            is_nearest = foot is not None and math.dist(end, foot) < 0.5
            path.found = is_nearest or is_in_view(sim, above(end, 1.6), above(place, 0.3))
        if path.found:
            return path
    return paths[0]


def _begin(team: Team, order: Order) -> str:
    """Gives the reason, if it cannot be begun."""
    squad = team.squad
    if order.verb in ("quiet", "assault"):
        squad.is_quiet, squad.fired_on_at = order.verb == "quiet", LONG_AGO
    elif order.verb == "attack":
        return _begin_attack(team, order)
    elif order.place and order.verb in ("move", "clear"):
        return _begin_journey(team, order, order.place)
    else:
        is_repeated = squad.order.verb == order.verb and squad.told == "seen"
        adopt(team, Order(order.verb))
        squad.is_insisted = is_repeated
        if order.verb == "hold":
            posts.stand_fast(team)
    return ""


def _begin_attack(team: Team, order: Order) -> str:
    squad, target = team.squad, target_of(team.sim, order)
    if not (target and target.is_alive and target.is_foe_of(team.leader)):
        return "no_target"
    if squad.order.verb != "attack":
        squad.follows_after = squad.order.verb == "follow"
    adopt(team, Order("attack", target=target.id))
    squad.is_quiet = False
    return ""


def _begin_journey(team: Team, order: Order, place: Vec) -> str:
    squad = team.squad
    path = _way_into_room(team, place) if order.verb == "clear" else way_to(team, place)
    if not path.found:
        return obstacle(team, path)
    adopt(team, Order(order.verb, place))
    squad.anchor = path.points[-1]
    squad.is_insisted = bool(squad.too_exposed and math.dist(squad.too_exposed, place) < _THE_SAME_PLACE)
    squad.too_exposed = None
    if order.verb == "move":
        posts.spread_round(team, squad.anchor)
        return ""
    room = find_room(team.sim, path)
    reach = max((math.dist(each, room.middle) for each in room.places), default=0.0)
    squad.breach = Breach(room.doorway, room.middle, room.corners, room.places, reach, since=team.now)
    squad.breach.stack, squad.has_new_man = room.stack, True
    return ""


def _way_into_room(team: Team, place: Vec) -> Path:
    """A threshold stands for the room on its far side."""
    if (doorway := doorway_at(team.sim, place)) is None:
        return way_to(team, place)
    start = team.nearest_to(place)[0].here
    sides = [ahead(doorway.middle, doorway.inward, side * _INSIDE) for side in (-1.0, 1.0)]
    paths = [team.sim.nav.path(start, team.sim.nav.nearest(side) or side) for side in sides]
    return max(paths, key=lambda each: (not each.found, each.length))


def _answer(team: Team, line: str) -> None:
    nearest = team.nearest_to(team.sim.position(team.leader))
    speak(team.sim, nearest[0].me if nearest else mates_of(team.sim, team.leader)[0], line)


def _emit(team: Team, order: Order, state: str, why: str | None = None) -> None:
    target, leader = target_of(team.sim, order), team.leader
    place = order.place if order.verb in ("move", "clear") else None
    name = target.name if target else None
    team.sim.emit(SquadOrder(order.verb, state, leader.name, place, name, why, leader.id))
