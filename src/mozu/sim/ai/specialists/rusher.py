"""The rusher: he shouts, sprints in by covered ways, weaves where there are none, and fires from close."""

from mozu.sim.ai import combat, cover, pursuit
from mozu.sim.ai.guards import has_arrived, is_empty
from mozu.sim.ai.reflexes import IN_ACTION, Behaviour
from mozu.sim.ai.shooting import shoot_at_foe
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.ai.specialists.takeover import FIGHTING, has_quarry, in_place_of
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state.route import Hazard
from mozu.sim.state_machine import State, otherwise, when

FIRES_WITHIN, CLOSES_TO = 7.0, 2.5  # metres
_EXPOSED_WITHIN = 60.0
_ZIG, _STEERING = ticks(0.6), ticks(0.3)
_SWERVE, _STRIDE = 32.0, 4.0  # degrees, and metres to the point that he makes for
_BAFFLED = ticks(5.0)  # for which he fights from where he is, if he can get no nearer


def would_rush(soldier: Soldier) -> bool:
    is_upon_him = soldier.mind.sees and soldier.distance < CLOSES_TO + 1.0
    is_able = soldier.now >= soldier.mind.covers_from and not is_empty(soldier)
    return has_quarry(soldier) and is_able and not is_upon_him


def is_there(soldier: Soldier) -> bool:
    """Or as near as he can get."""
    return soldier.mind.sees and (soldier.distance < CLOSES_TO or has_arrived(soldier))


def set_off(soldier: Soldier) -> None:
    soldier.enter("rush")
    if soldier.distance > FIRES_WITHIN:
        soldier.say("rush")


def stand_and_fight(soldier: Soldier) -> None:
    if soldier.distance > CLOSES_TO + 1.0:
        soldier.mind.covers_from = soldier.now + _BAFFLED
    combat.engage(soldier)


def rush(soldier: Soldier) -> None:
    foe = soldier.lead.place
    if soldier.mind.sees and soldier.distance < FIRES_WITHIN:
        shoot_at_foe(soldier)
        soldier.go(foe, within=CLOSES_TO / 2)
        return
    soldier.hold(Control.SPRINT)
    if not _is_in_the_open(soldier):
        soldier.go(foe, within=CLOSES_TO / 2, avoid=(Hazard(above(foe, EYES), _EXPOSED_WITHIN, True),))
    elif soldier.is_turn(_STEERING):
        swerve = _SWERVE if soldier.own_clock // _ZIG % 2 else -_SWERVE
        point = ahead(soldier.here, direction(angles_towards(soldier.here, foe)[0] + swerve), _STRIDE)
        is_safe = soldier.sim.nav.is_straight(soldier.here, point) and not soldier.sim.nav.is_risky(point)
        soldier.go(point if is_safe else foe)


def _is_in_the_open(soldier: Soldier) -> bool:
    """Face to face with his foe, and past the last of whatever cover his route had."""
    route = soldier.me.route
    if not soldier.mind.sees or route.status != "walking":
        return False
    is_going_round = route.avoid and (route.request or route.next < len(route.points) - 1)
    return not is_going_round and soldier.sim.nav.is_straight(soldier.here, soldier.lead.place)


RUSHER = Behaviour(
    rules=in_place_of((*FIGHTING, "press"), when(would_rush, set_off)),
    states=(
        State(
            "rush",
            *IN_ACTION,
            when(is_empty, cover.break_off_to_reload),
            when(is_there, stand_and_fight),
            when(has_arrived, pursuit.start_search),
            otherwise(rush),
        ),
    ),
)
