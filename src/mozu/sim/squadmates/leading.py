"""A squad's part of a tick: keeping each man's post up to date, and saying when an order is over."""

import math
from collections.abc import Callable

from mozu.core.arrays import Vec
from mozu.sim.ai.alertness import learn
from mozu.sim.ai.soldier import above
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.angles import ahead, angles_towards, towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control, Order
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates import lookout, posts
from mozu.sim.squadmates.breaching import clear_room
from mozu.sim.squadmates.orders import adopt, obstacle, refuse, report_done, take_orders, target_of
from mozu.sim.squadmates.posts import Lane
from mozu.sim.squadmates.progress import MOST_FAILURES, check_progress
from mozu.sim.squadmates.roster import AT_HIS_SPOT, Man, Team, is_shooting, team_of
from mozu.sim.squadmates.wounded import send_help
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import NOBODY, Lead

REVIEW = ticks(0.1)
WAITS_UNSEEN = ticks(8.0)  # for a sentry to turn, before they say that they would be seen
CLOSES_TO = 0.6  # of his weapon's useful range
_REGROUPING, _STRAYED = ticks(0.5), 2.0  # at most so often, and once the leader has gone so many metres
_OUT_OF_SIGHT = ticks(3.0)  # before they go after the man whom they are attacking
_STARED_AT, _FIRING = ticks(1.5), ticks(1.0)
_SHIFTING, _STAYS_ASIDE = ticks(0.4), ticks(4.0)
_DUCKS, _BRAVERY = ticks(1.8), ticks(2.5)


def lead_squads(sim: Simulation) -> None:
    if not sim.state.player_squads:
        return
    take_orders(sim)
    for number in sim.state.player_squads if sim.state.tick % REVIEW == 0 else ():
        if (team := team_of(sim, sim.state.creatures[number])).men:
            _review(team)


def _review(team: Team) -> None:
    squad = team.squad
    shot_at = [man.me.mind.shot_at for man in team.men if man.me.mind]
    squad.fired_on_at = max([squad.fired_on_at, *(each for each in shot_at if team.now - each <= REVIEW)])
    if squad.is_quiet:
        lookout.keep_watch(team)
    elif squad.contacts:
        lookout.stand_down(team)
    send_help(team)
    _ORDERS[squad.order.verb](team)
    squad.has_new_man = False
    for man in team.men:
        check_progress(team, man)
        if not squad.breach and man.mate.patient is None:
            _mind_his_place(team, man)


def _follow(team: Team) -> None:
    sim, squad, leader = team.sim, team.squad, team.leader
    here, body = sim.position(leader), sim.state.bodies[leader.number]
    is_new = squad.has_new_man or squad.anchored_at < squad.since
    has_strayed = math.dist(here, squad.anchor) > _STRAYED or abs(here[2] - squad.anchor[2]) > 1.0
    is_due = has_strayed and team.now - squad.anchored_at >= _REGROUPING and not _is_in_transit(sim, leader)
    if (is_new or is_due) and not body["is_flying"] and (centre := sim.nav.nearest(here)):
        squad.anchor, squad.anchored_at = here, team.now
        posts.form_up(team, centre)
    if all(man.is_within(AT_HIS_SPOT) for man in team.men):
        if not squad.told:
            report_done(team)
        squad.told, squad.is_insisted = "done", False
    elif (why := _hindrance(team)) and why != squad.told:
        squad.told = why
        refuse(team, squad.order, why)


def _hold(team: Team) -> None:
    """A new man holds where he is, which is his post already."""


def _move(team: Team) -> None:
    if team.squad.has_new_man:
        posts.spread_round(team, team.squad.anchor)
    if all(man.is_within(AT_HIS_SPOT) and not man.me.route.is_under_way for man in team.men):
        report_done(team)
        adopt(team, Order("hold"))
    elif why := _hindrance(team):
        _abandon(team, why)


def _clear(team: Team) -> None:
    """Those who can get there do it without the rest."""
    why = _hindrance(team)
    if why == "seen" or (why and all(man.mate.failures >= MOST_FAILURES for man in team.men)):
        _abandon(team, why)
    elif team.squad.breach:
        clear_room(team, team.squad.breach)


def _attack(team: Team) -> None:
    """The leader has marked the man, so they know where he is. Each stops once he has a shot."""
    sim, squad = team.sim, team.squad
    target = target_of(sim, squad.order)
    if not (target and target.is_alive and target.is_foe_of(team.leader)):
        report_done(team)
        adopt(team, Order("follow" if squad.follows_after else "hold"))
        posts.stand_fast(team)
        return
    place = sim.position(target)
    for man in team.men:
        _close_in(team, man, target)
    squad.anchor, squad.anchored_at = place, team.now
    if all(man.mate.failures >= MOST_FAILURES for man in team.men):
        _abandon(team, obstacle(team, sim.nav.path(team.men[0].here, place)))


def _close_in(team: Team, man: Man, target: Creature) -> None:
    sim, mate, mind, gun = team.sim, man.mate, man.me.mind, man.me.gun
    if mind is None or gun is None:
        return
    place, is_new = sim.position(target), team.squad.anchored_at < team.squad.since or team.squad.has_new_man
    has_shot = mind.sees and mind.lead.foe == target.number
    if not has_shot and (is_new or not mind.sees):
        learn(mind, Lead("word", team.now, target.number, place), "excited")
    is_advancing = is_new or mate.post == team.squad.anchor
    is_in_range = math.dist(man.here, place) < sim.catalog.weapons[gun.kind].useful_range * CLOSES_TO
    mate.heading = angles_towards(man.here, place)[0]
    if has_shot and not mind.is_masked and (is_in_range or mate.failures):
        mate.failures, mate.gained_at = 0, team.now
        if is_advancing and not man.me.route.is_crossing:
            man.post_at(sim.nav.nearest(man.here) or man.here, team.now)
            return
    if is_advancing or team.now - mind.seen_at > _OUT_OF_SIGHT or (mind.sees and not is_in_range):
        mate.post = mate.spot = place


_ORDERS: dict[str, Callable[[Team], None]] = {
    "follow": _follow,
    "hold": _hold,
    "move": _move,
    "attack": _attack,
    "clear": _clear,
}


def _is_in_transit(sim: Simulation, leader: Creature) -> bool:
    """On a ladder, in the air or on a lift that is moving: they wait to see where he gets off."""
    body, states = sim.state.bodies[leader.number], sim.state.entity_states
    lifts = (
        n for n in sim.layout.movers_near(sim.position(leader), 0.1) if sim.layout.tracks[n].mover == "lift"
    )
    is_riding = any(states[each].state in ("opening", "closing") for each in lifts)
    return is_riding or not (body["on_ground"] or body["is_swimming"])


def _hindrance(team: Team) -> str:
    """Why they will not all get there, once those who can have."""
    if any(man.mate.hiding_since and team.now - man.mate.hiding_since > WAITS_UNSEEN for man in team.men):
        return "seen"
    late = [man for man in team.men if not man.is_within(AT_HIS_SPOT)]
    if not late or any(man.mate.failures < MOST_FAILURES for man in late):
        return ""
    path = team.sim.nav.path(late[0].here, late[0].mate.spot)
    return "stuck" if path.found else obstacle(team, path)


def _abandon(team: Team, why: str) -> None:
    order = team.squad.order
    refuse(team, order, why)
    adopt(team, Order("hold"))
    team.squad.too_exposed = order.place if why == "seen" else None
    posts.stand_fast(team)


def _mind_his_place(team: Team, man: Man) -> None:
    """He leaves his post for a few steps at most: to make way for a player, or for cover."""
    sim, mate, mind, now = team.sim, man.mate, man.me.mind, team.now
    if mind is None or not man.is_within(AT_HIS_SPOT) or now - mate.moved_at < _SHIFTING:
        return
    players = [each for each in sim.living_players() if each.team == man.me.team]
    ways = [way for each in players if (way := posts.footway(sim, each))]
    sights = [(each, posts.line_of_fire(sim, each)) for each in players]
    is_watched = any(lane.has(mate.spot) for _, lane in sights)
    mate.watched_since = (mate.watched_since or now) if is_watched else None
    lanes: list[Lane] = [lane for each, lane in sights if _means_to_shoot(team, man, each)]
    is_under_fire = now - mind.shot_at <= REVIEW and mind.lead.foe != NOBODY
    if any(way.has(mate.spot) for way in ways):
        _shift(
            team,
            man,
            posts.place_near_post(team, man, radius=math.dist(man.here, mate.post) + 2 * posts.SPREAD),
        )
    elif any(lane.has(mate.spot) for lane in lanes):
        _shift(team, man, posts.place_near_post(team, man))
    elif is_under_fire and now >= mate.ducks_until + _BRAVERY:
        _shift(team, man, posts.place_near_post(team, man, above(mind.lead.place, EYES), posts.SPREAD + 0.6))
        mate.ducks_until = now + _DUCKS + ticks(math.dist(man.here, mate.spot) / 3.0)
    elif mind.is_masked and mind.sees and now - mate.moved_at > _BRAVERY:
        across = towards(man.here, mind.lead.place)
        aside = ahead(
            mate.post, (across[1], -across[0], 0.0), 1.5 if sim.random(man.me, "side") < 0.5 else -1.5
        )
        _shift(team, man, aside if sim.nav.is_straight(mate.post, aside) else mate.spot)
        mind.is_masked = False
    elif mate.spot != mate.post and now >= mate.returns_at and not mind.sees:
        is_near = any(math.dist(sim.position(each), mate.post) < AT_HIS_SPOT for each in players)
        if not (is_near or any(lane.has(mate.post) for lane in (*ways, *(lane for _, lane in sights)))):
            mate.spot = mate.post


def _means_to_shoot(team: Team, man: Man, player: Creature) -> bool:
    """A follower also moves for one who merely keeps looking his way."""
    is_stared_at = team.now - (man.mate.watched_since or team.now) > _STARED_AT
    is_ready = player.command.held & (Control.AIM | Control.ATTACK) or is_shooting(team.sim, player, _FIRING)
    return bool(is_ready) or (is_stared_at and team.squad.order.verb == "follow")


def _shift(team: Team, man: Man, spot: Vec) -> None:
    man.mate.spot, man.mate.moved_at, man.mate.returns_at = spot, team.now, team.now + _STAYS_ASIDE
