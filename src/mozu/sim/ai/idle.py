"""When there is no foe: standing guard, patrolling, obeying an order and going back to one's post."""

import math

from mozu.sim.ai.guards import has_arrived, has_waited
from mozu.sim.ai.orders import corner_named, wait_at
from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks
from mozu.sim.movement.walking import AIMING_SPEED, WALKING_SPEED
from mozu.sim.state_machine import Rule, State, otherwise, when

AT_EASE = ("idle", "patrol", "return")  # the states in which all is quiet
STROLL = AIMING_SPEED / WALKING_SPEED
SETTLING_IN = ticks(7.0)  # before a guard first looks round
SWEEP = 40.0  # degrees to either side of the way that he was put
_LEISURE = 0.2  # of his turning speed
_AT_POST = 1.0  # metres
_BAFFLED = 1.0  # seconds at a corner that cannot be reached


def quiet_states(*first: Rule[Soldier]) -> tuple[State[Soldier], ...]:
    """Those of `AT_EASE`, in each of which these rules come first."""
    return (
        State("idle", *first, when(has_patrol, start_patrol), when(is_bored, look_round), otherwise(stand)),
        State(
            "patrol",
            *first,
            when(has_no_patrol, stay_here),
            when(has_arrived, turn_corner),
            otherwise(walk_to_corner),
        ),
        State("return", *first, when(has_arrived, stand_guard), otherwise(walk_to_post)),
    )


def has_patrol(soldier: Soldier) -> bool:
    return soldier.mind.corner is not None


def has_no_patrol(soldier: Soldier) -> bool:
    return soldier.mind.corner is None


def is_bored(soldier: Soldier) -> bool:
    return has_waited(soldier) and soldier.now - soldier.mind.since >= SETTLING_IN


def has_obeyed(soldier: Soldier) -> bool:
    return not soldier.me.route.is_under_way


def is_directed(soldier: Soldier) -> bool:
    """By a script, which writes his whole Command."""
    return soldier.me.role is not None


def is_left_alone(soldier: Soldier) -> bool:
    return soldier.me.role is None


def take_direction(soldier: Soldier) -> None:
    soldier.enter("scripted")


def stand(soldier: Soldier) -> None:
    has_looked_round = soldier.mind.waits_until > soldier.mind.since
    if (has_looked_round or soldier.me.command.pitch) and not soldier.me.route.is_under_way:
        soldier.turn(soldier.mind.gaze, haste=_LEISURE)


def look_round(soldier: Soldier) -> None:
    """To one side, then to the front again. A wary man looks further round, and more often."""
    mind = soldier.mind
    aside = math.copysign(
        soldier.random("sweep", SWEEP / 2, SWEEP) * mind.wariness, soldier.random("side") - 0.5
    )
    mind.gaze = mind.post_heading + (aside if mind.gaze == mind.post_heading else 0.0)
    mind.waits_until = soldier.after(2.0 / mind.wariness, 5.0 / mind.wariness)


def stand_guard(soldier: Soldier) -> None:
    soldier.enter("idle")
    soldier.mind.gaze, soldier.mind.waits_until = soldier.mind.post_heading, soldier.after(2.0, 5.0)


def stay_here(soldier: Soldier) -> None:
    """His route is left as it ended, so that he comes back if he has to make room for someone."""
    mind = soldier.mind
    mind.post, mind.post_heading = soldier.here, soldier.me.command.heading
    mind.state, mind.since, mind.waits_until, mind.gaze = "idle", soldier.now, soldier.now, mind.post_heading
    soldier.me.pace = soldier.kind.pace


def start_patrol(soldier: Soldier) -> None:
    soldier.enter("patrol", pace=STROLL)


def walk_to_corner(soldier: Soldier) -> None:
    if soldier.mind.corner is not None and has_waited(soldier):
        soldier.go(soldier.sim.level.entities[soldier.mind.corner].position, within=0.25)


def turn_corner(soldier: Soldier) -> None:
    level, mind = soldier.sim.level, soldier.mind
    if mind.corner is not None:
        corner, has_failed = level.entities[mind.corner], soldier.me.route.status != "arrived"
        mind.corner = corner_named(level, corner.keys.get("target", ""))
        soldier.ask(None)
        mind.waits_until = soldier.now + ticks(max(wait_at(corner), _BAFFLED * has_failed))


def obey(soldier: Soldier) -> None:
    soldier.enter("goto")
    soldier.mind.corner = None


def stand_down(soldier: Soldier) -> None:
    if soldier.mind.state == "search" and soldier.mind.mood == "idle":
        soldier.say("all_clear")
    if has_patrol(soldier) or math.dist(soldier.here, soldier.mind.post) < _AT_POST:
        stand_guard(soldier)
    else:
        soldier.enter("return", pace=STROLL)


def walk_to_post(soldier: Soldier) -> None:
    soldier.go(soldier.mind.post)


def run(soldier: Soldier) -> None:
    soldier.me.command.forward = 1.0
