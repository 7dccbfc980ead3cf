"""The civilian: he runs from fighting and cowers until it is over, and a player must not kill him."""

import math

from mozu.sim.ai import cover, idle
from mozu.sim.ai.alertness import raise_mood
from mozu.sim.ai.guards import found_nowhere, has_arrived
from mozu.sim.ai.reflexes import FINISH_CROSSING, FOLLOW, OBEY, TAKE_DIRECTION, Behaviour
from mozu.sim.ai.soldier import Soldier
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state.mind import Threat
from mozu.sim.state_machine import State, otherwise, when

FRIGHT_LASTS = ticks(12.0)
_FRIGHTENING = ("shot", "explosion", "impact", "strike")
_SEEMS_WITHIN, _BERTH = 7.0, 14.0  # metres: so he runs some way, however far off it is
_TOO_CLOSE = 5.0  # metres, at which he leaves one refuge for another
_FROZEN = ticks(4.0)  # before he dares to


def take_fright(soldier: Soldier) -> None:
    mind, now, here = soldier.mind, soldier.now, soldier.here
    heard = [
        (distance, noise.position)
        for noise in soldier.sim.state.noises
        if noise.kind in _FRIGHTENING
        and (distance := math.dist(here, noise.position)) < noise.reach * soldier.kind.hearing
    ]
    if heard and not (mind.threat and mind.threat.is_grenade):
        distance, source = min(heard)
        place = ahead(here, towards(here, source), min(distance, _SEEMS_WITHIN))
        startled = now + ticks(soldier.kind.reaction * soldier.random("startle", 0.6, 1.6))
        dawns_at = mind.threat.dawns_at if mind.threat else startled
        mind.threat = Threat(place, _BERTH, dawns_at, now + FRIGHT_LASTS, is_grenade=False)
        raise_mood(mind, now, "alert")


def has_nowhere_further(soldier: Soldier) -> bool:
    return has_arrived(soldier) or found_nowhere(soldier)


def is_flushed_out(soldier: Soldier) -> bool:
    threat = soldier.mind.threat
    is_close = threat is not None and math.dist(soldier.here, threat.place) < _TOO_CLOSE
    return is_close and soldier.now - soldier.mind.since > _FROZEN


def run(soldier: Soldier) -> None:
    soldier.me.gesture = "cower" if soldier.mind.place else ""
    cover.run_for_refuge(soldier)


def drop(soldier: Soldier) -> None:
    soldier.enter("cower")
    soldier.say("plead")
    cower(soldier)


def cower(soldier: Soldier) -> None:
    soldier.me.gesture = "cower"
    soldier.hold(Control.CROUCH)


def go_back(soldier: Soldier) -> None:
    soldier.enter("idle" if idle.has_patrol(soldier) else "return", pace=idle.STROLL)


CIVILIAN = Behaviour(
    states=(
        State(
            "flee",
            TAKE_DIRECTION,
            OBEY,
            FINISH_CROSSING,
            FOLLOW,
            when(cover.is_out_of_danger, go_back),
            when(has_nowhere_further, drop),
            otherwise(run),
        ),
        State(
            "cower",
            TAKE_DIRECTION,
            OBEY,
            FOLLOW,
            when(cover.is_out_of_danger, go_back),
            when(is_flushed_out, cover.flee),
            otherwise(cower),
        ),
    ),
    before=take_fright,
)
