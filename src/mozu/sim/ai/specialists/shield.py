"""The shield-bearer: he walks at his foe without turning from him, and a comrade follows in his lee."""

import math

from mozu.sim.ai import pursuit
from mozu.sim.ai.guards import has_arrived, is_empty, is_under_fire
from mozu.sim.ai.idle import STROLL
from mozu.sim.ai.reflexes import ANY_STATE, IN_ACTION, TAKE_DIRECTION, Behaviour
from mozu.sim.ai.shooting import believed_point, fire_at_will, reload, shoot_at_foe
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.ai.specialists.takeover import FIGHTING, has_quarry, in_place_of
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import NOBODY
from mozu.sim.state_machine import State, otherwise, when

CLOSES_TO = 3.0  # metres
CALLS_WITHIN, LEE = 7.0, 1.1
STEPS_OUT_WITHIN = 9.0  # metres from the foe
_MARCHES_BEYOND = 20.0  # metres of way, at which he does not yet creep
_EXPECTS_HIM = ticks(4.0)  # where he was last known to be
_CALLING = ticks(1.0)


def is_reeling(soldier: Soldier) -> bool:
    return soldier.now < soldier.me.reels_until


def has_recovered(soldier: Soldier) -> bool:
    return not is_reeling(soldier)


def has_found_nobody(soldier: Soldier) -> bool:
    return has_arrived(soldier) and soldier.now - soldier.lead.at > _EXPECTS_HIM


def start_reeling(soldier: Soldier) -> None:
    soldier.enter("reel")
    reel(soldier)


def reel(soldier: Soldier) -> None:
    soldier.me.gesture = "stunned"


def set_off(soldier: Soldier) -> None:
    soldier.enter("press")
    soldier.say("contact" if soldier.mind.sees else "")


def press(soldier: Soldier) -> None:
    mind, route, gun = soldier.mind, soldier.me.route, soldier.me.guns[soldier.me.drawn]
    soldier.me.pace = soldier.kind.pace * (1.0 if gun.state == "ready" else STROLL)  # as slow as he aims
    if is_empty(soldier) or gun.is_reloading:
        reload(soldier)
        soldier.aim(believed_point(soldier))
    elif mind.sees:
        shoot_at_foe(soldier)
    elif is_under_fire(soldier) or soldier.now - mind.seen_at < _EXPECTS_HIM or route.status != "walking":
        soldier.aim(believed_point(soldier))
    elif route.left < _MARCHES_BEYOND:
        is_last_leg = route.next == len(route.points) - 1
        soldier.aim(believed_point(soldier) if is_last_leg else above(route.points[route.next + 1], EYES))
    soldier.go(soldier.lead.place, within=CLOSES_TO if mind.sees else 1.0)


def call_a_comrade(soldier: Soldier) -> None:
    """The nearest plain rifleman who is not ahead of him, unless one is behind him already."""
    is_due = soldier.mind.state == "press" and soldier.is_turn(_CALLING) and soldier.me.route.is_under_way
    if not is_due or not soldier.mind.sees or soldier.distance < 1.5 * STEPS_OUT_WITHIN:
        return
    near = _comrades_near(soldier)
    if any(each.mind and each.mind.state == "shelter" for each in near):
        return
    if mind := next((each.mind for each in near if _would_follow(soldier, each)), None):
        mind.state, mind.since, mind.question, mind.place = "shelter", soldier.now, None, None
        soldier.say("shield")


def _would_follow(bearer: Soldier, man: Creature) -> bool:
    if man.mind is None or man.mind.state not in FIGHTING or man.mind.duty or man.mind.lead.foe == NOBODY:
        return False
    kind = bearer.sim.catalog.enemies[man.classname]
    is_behind = math.dist(bearer.places[man.number], bearer.lead.place) > bearer.distance - 1.0
    return is_behind and kind.pursues and kind.takes_cover and "marksman" not in kind.behaviours


def must_step_out(soldier: Soldier) -> bool:
    return soldier.distance < STEPS_OUT_WITHIN or _bearer_of(soldier) is None


def keep_in_his_lee(soldier: Soldier) -> None:
    if bearer := _bearer_of(soldier):
        place = soldier.places[bearer.number]
        lee = ahead(place, towards((*soldier.lead.place[:2], place[2]), place), LEE)
        if math.dist(soldier.here, lee) < 1.0:
            soldier.hold(Control.AIM)
            fire_at_will(soldier)
        soldier.go(lee, within=0.1)


def _bearer_of(soldier: Soldier) -> Creature | None:
    return next((each for each in _comrades_near(soldier) if each.mind and each.mind.state == "press"), None)


def _comrades_near(soldier: Soldier) -> list[Creature]:
    """The nearest first."""
    others = [(math.dist(soldier.places[each.number], soldier.here), each) for each in soldier.comrades]
    near = [pair for pair in others if pair[0] < CALLS_WITHIN and pair[1] is not soldier.me]
    return [each for _, each in sorted(near, key=lambda pair: pair[0])]


# Any soldier may be called into it.
SHELTER = State("shelter", *IN_ACTION, when(must_step_out, pursuit.move_up), otherwise(keep_in_his_lee))

SHIELD = Behaviour(
    rules=in_place_of(FIGHTING, when(lambda each: has_quarry(each) and not is_reeling(each), set_off))
    | {ANY_STATE: (when(is_reeling, start_reeling),)},
    states=(
        State("press", *IN_ACTION, when(has_found_nobody, pursuit.start_search), otherwise(press)),
        State("reel", TAKE_DIRECTION, when(has_recovered, pursuit.peek), otherwise(reel)),
    ),
    after=call_a_comrade,
)
