"""The behaviour `squadmate`. Whatever the order, a man fights his way to his spot, and guards it."""

import math

from mozu.core.arrays import Vec
from mozu.sim.ai.guards import has_arrived
from mozu.sim.ai.reflexes import ALWAYS, ANY_STATE, Behaviour
from mozu.sim.ai.shooting import believed_point, fire_at_will, reload
from mozu.sim.ai.soldier import Soldier
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.squadmates import lookout
from mozu.sim.squadmates.breaching import FLASHBANG
from mozu.sim.squadmates.posts import line_of_fire
from mozu.sim.squadmates.roster import (
    AT_HIS_SPOT,
    UNDER_ORDERS,
    enlist,
    footing,
    is_shooting,
    leader_for,
    may_fire,
)
from mozu.sim.squadmates.wounded import HELPING_REACH, can_help
from mozu.sim.state.mind import NOBODY
from mozu.sim.state.squads import Mate, PlayerSquad
from mozu.sim.state_machine import State, otherwise, when
from mozu.sim.weapons.bot_use import lob

SPRINTS_BEYOND = 6.0  # metres from his spot
LEFT_BEHIND = 15.0  # metres at which a quiet follower gets up and walks, if he knows of no enemy
_WATCHES = ticks(6.0)  # the place where a foe last was
_GLANCES = (
    0.0,
    70.0,
    0.0,
    180.0,
    0.0,
    -70.0,
)  # degrees from the way that he watches; each man starts elsewhere
_GLANCE, _LEISURE = ticks(2.0), 0.6  # how long each lasts, and the share of his turning speed
_TOPS_UP = ticks(3.0)  # after he last saw one


def _mate(soldier: Soldier) -> Mate:
    assert soldier.me.mate
    return soldier.me.mate


def _squad(soldier: Soldier) -> PlayerSquad:
    return soldier.sim.state.player_squads[_mate(soldier).leader]


def _task(soldier: Soldier) -> str:
    """The state that he should be in."""
    if soldier.me.mate is None:
        return "reserve"
    squad = _squad(soldier)
    if soldier.me.mate.patient is not None:
        return "help"
    if squad.breach:
        return "stack" if squad.breach.phase in ("stack", "open") else "breach"
    return "assault" if squad.order.verb == "attack" else squad.order.verb


def has_other_task(soldier: Soldier) -> bool:
    return soldier.mind.state != _task(soldier)


def is_wanted(soldier: Soldier) -> bool:
    return soldier.is_turn(ticks(0.5)) and leader_for(soldier.sim, soldier.me) is not None


def is_thrower(soldier: Soldier) -> bool:
    breach = _squad(soldier).breach
    return bool(breach and breach.throw and breach.thrower == soldier.me.number)


def is_at_patient(soldier: Soldier) -> bool:
    patient = _mate(soldier).patient
    return patient is not None and can_help(soldier.sim, soldier.me, soldier.sim.state.creatures[patient])


def is_up_again(soldier: Soldier) -> bool:
    return soldier.me.number not in soldier.sim.state.wounded


def take_up_task(soldier: Soldier) -> None:
    soldier.enter(_task(soldier))


def sign_on(soldier: Soldier) -> None:
    if leader_for(soldier.sim, soldier.me):  # another may just have taken the place
        enlist(soldier.sim, soldier.me)


def stand_by(soldier: Soldier) -> None:
    if soldier.me.gun:
        fire_at_will(soldier)
    if not soldier.mind.sees and soldier.lead.source != "none":
        soldier.aim(believed_point(soldier))


def man_his_spot(soldier: Soldier) -> None:
    mate, squad, route = _mate(soldier), _squad(soldier), soldier.me.route
    left = math.dist(footing(soldier.sim, soldier.me), mate.spot)
    is_there = left < AT_HIS_SPOT and not route.is_under_way
    is_far_behind = squad.order.verb == "follow" and left > LEFT_BEHIND and not squad.contacts
    is_reloading = bool(soldier.me.gun and soldier.me.gun.is_reloading)
    if (squad.is_quiet and not is_far_behind) or (
        is_there and (is_reloading or soldier.now < mate.ducks_until)
    ):
        soldier.hold(Control.CROUCH)
    elif left > SPRINTS_BEYOND and not squad.is_quiet:
        soldier.hurry()
    _use_weapon(soldier, is_there)
    if soldier.now >= mate.sets_out_at:
        _walk(soldier, mate.spot)


def lob_flashbang(soldier: Soldier) -> None:
    breach, gun = _squad(soldier).breach, soldier.me.gun
    if breach and breach.throw and soldier.turn(*breach.throw) and gun and gun.state != "lobbing":
        lob(soldier.me, FLASHBANG)


def run_to_patient(soldier: Soldier) -> None:
    if (patient := _mate(soldier).patient) is not None:
        if has_arrived(soldier):  # and yet is not there
            soldier.ask(None)
        soldier.hurry()
        _use_weapon(soldier, False)
        soldier.go(soldier.places[patient], within=HELPING_REACH / 3)
        soldier.me.route.one_way = True


def help_up(soldier: Soldier) -> None:
    if (patient := _mate(soldier).patient) is not None:
        soldier.ask(None)
        soldier.face(soldier.places[patient])
        soldier.hold(Control.CROUCH | Control.USE)
        soldier.me.gesture = "help"


def _use_weapon(soldier: Soldier, is_there: bool) -> None:
    mind, gun, squad = soldier.mind, soldier.me.gun, _squad(soldier)
    is_free = gun is not None and may_fire(squad, soldier.now)
    if is_free:
        fire_at_will(soldier)
        if gun and gun.ammo < soldier.weapon.magazine / 2 and soldier.now - mind.seen_at > _TOPS_UP:
            reload(soldier)
    if is_there and not (is_free and mind.sees):
        is_near_bang = bool(squad.breach and squad.breach.phase == "wait")
        is_news = mind.lead.foe != NOBODY or (mind.lead.source != "none" and not squad.breach)
        if is_news and soldier.now - mind.lead.at < _WATCHES and not is_near_bang:
            soldier.aim(believed_point(soldier))
        elif squad.breach or squad.order.verb == "attack":
            soldier.turn(_mate(soldier).heading)
            if squad.breach:
                soldier.hold(Control.AIM)
        else:
            _look_round(soldier)


def _look_round(soldier: Soldier) -> None:
    mate, glances = _mate(soldier), (soldier.now - _squad(soldier).since) // _GLANCE
    aside = _GLANCES[(glances + 2 * mate.slot) % len(_GLANCES)] if glances else 0.0
    soldier.turn(mate.heading + aside, haste=_LEISURE if glances else 1.0)


def _walk(soldier: Soldier, spot: Vec) -> None:
    """He keeps his route while he waits for a sentry to turn, or for a player to cease fire."""
    squad, me = _squad(soldier), soldier.me
    avoid = lookout.hazards(soldier.sim, squad, soldier.here) if squad.is_quiet else ()
    soldier.go(spot, 0.2, avoid)
    me.route.one_way = True
    _mate(soldier).is_waiting = me.route.status == "walking" and (
        _mate(soldier).hiding_since is not None or _would_cross_fire(soldier)
    )


def _would_cross_fire(soldier: Soldier) -> bool:
    sim, route = soldier.sim, soldier.me.route
    step = ahead(soldier.here, towards(soldier.here, route.points[route.next]), min(route.left, 1.0))
    shooters = (each for each in sim.living_players() if each.team == soldier.me.team)
    lanes = (line_of_fire(sim, each) for each in shooters if is_shooting(sim, each, ticks(0.5)))
    return any(lane.has(step, 0.2) and not lane.has(soldier.here) for lane in lanes)


TAKE_UP_TASK = when(has_other_task, take_up_task)

SQUADMATE = Behaviour(
    {ANY_STATE: (TAKE_UP_TASK,)},
    (
        State("reserve", *ALWAYS, when(is_wanted, sign_on), otherwise(stand_by)),
        *(State(name, *ALWAYS, otherwise(man_his_spot)) for name in UNDER_ORDERS if name != "breach"),
        State("breach", *ALWAYS, when(is_thrower, lob_flashbang), otherwise(man_his_spot)),
        State("help", *ALWAYS, when(is_at_patient, help_up), otherwise(run_to_patient)),
        State("down", when(is_up_again, take_up_task)),
    ),
)
