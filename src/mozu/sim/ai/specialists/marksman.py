"""The marksman: far off and high up, betrayed by his scope before every shot, and never long in one place."""

import math

import numpy as np

from mozu.core.arrays import Vec
from mozu.sim.ai import combat, cover, pursuit
from mozu.sim.ai.guards import found_nowhere, has_arrived, is_empty, sees_foe
from mozu.sim.ai.reflexes import IN_ACTION, Behaviour
from mozu.sim.ai.shooting import believed_point, shoot_at_foe
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.ai.specialists.takeover import FIGHTING, has_quarry, in_place_of
from mozu.sim.ai.tactical_queries import EYES, free_places, shows, whims
from mozu.sim.angles import direction, towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state_machine import State, otherwise, when

GLINT, SHORTEST_GLINT = 1.3, 1.0  # seconds: times the difficulty's reaction, and at the least
DRAWS_WITHIN, HOLSTERS_BEYOND = 9.0, 15.0  # metres
TOO_NEAR, FAR_ENOUGH = 18.0, 60.0
HIGH_GROUND = 2.0  # metres above his foe, which he does not give up to look for him
_IN_THE_SCOPE = math.radians(5.0)
_FOLLOW_THROUGH = ticks(0.5)  # after a shot
_WORKING_THE_BOLT = ticks(1.2)
_PATIENCE = ticks(6.0)  # with nothing in his scope
_BETWEEN_MOVES = ticks(2.0)
_MOVES_WITHIN, _AT_LEAST = 14.0, 3.0  # metres
_STEP_DOWN, _WAIST = 1.0, 0.8


def has_rifle_out(soldier: Soldier) -> bool:
    gun = soldier.me.gun
    return gun is not None and gun.kind != soldier.kind.sidearm


def would_snipe(soldier: Soldier) -> bool:
    return has_quarry(soldier) and has_rifle_out(soldier)


def has_put_it_away(soldier: Soldier) -> bool:
    return not has_rifle_out(soldier)


def must_move(soldier: Soldier) -> bool:
    """He has given his place away, been found in it, or can see nothing from it."""
    mind, gun, now = soldier.mind, soldier.me.guns[soldier.me.drawn], soldier.now
    if mind.shot_at > mind.since:
        return True
    if now - mind.since < _BETWEEN_MOVES or now - gun.last_shot < _FOLLOW_THROUGH or mind.glints_since:
        return False
    is_hard_pressed = soldier.distance < TOO_NEAR and gun.last_shot > mind.since
    return gun.shots >= mind.moves_after or is_hard_pressed or now - max(mind.seen_at, mind.since) > _PATIENCE


def is_pinned(soldier: Soldier) -> bool:
    """Shot at, with no other place to shoot from."""
    is_fresh = soldier.mind.shot_at >= soldier.mind.since - _FOLLOW_THROUGH
    return found_nowhere(soldier) and is_fresh and soldier.kind.takes_cover


def must_stalk(soldier: Soldier) -> bool:
    is_low = soldier.here[2] - soldier.lead.place[2] < HIGH_GROUND
    return found_nowhere(soldier) and not soldier.mind.sees and soldier.kind.pursues and is_low


def settle(soldier: Soldier) -> None:
    soldier.enter("snipe")
    soldier.mind.moves_after = soldier.me.guns[soldier.me.drawn].shots + 1 + (soldier.random("shots") < 0.5)


def relocate(soldier: Soldier) -> None:
    soldier.enter("relocate", "perch")


def run_to_perch(soldier: Soldier) -> None:
    if place := soldier.mind.place:
        if soldier.me.route.status == "none" and len(soldier.comrades) > 1:
            soldier.say("relocate")
        soldier.hurry()
        soldier.go(place, within=0.15)


def start_stalking(soldier: Soldier) -> None:
    soldier.enter("stalk")


def stalk(soldier: Soldier) -> None:
    soldier.go(soldier.lead.place, within=1.0)


def find_perch(soldier: Soldier) -> Vec | None:
    """In view of the foe and no lower than he is now: the further, the higher and the better screened."""
    foe = soldier.lead.place
    survey = free_places(soldier, soldier.here, _MOVES_WITHIN, 2 * _MOVES_WITHIN)
    is_as_good = (survey.points[:, 2] > soldier.here[2] - _STEP_DOWN) & (
        survey.distances(foe) > min(soldier.distance - _AT_LEAST, FAR_ENOUGH)
    )
    survey = survey.only(is_as_good & (survey.distances(soldier.here) > _AT_LEAST))
    survey = survey.only(shows(soldier, survey, EYES, above(foe, soldier.lead.height)))
    merit = 0.6 * np.minimum(survey.distances(foe), FAR_ENOUGH) + 4.0 * survey.points[:, 2]
    merit += 6.0 * ~shows(soldier, survey, _WAIST, above(foe, EYES)) + 4.0 * whims(soldier, survey)
    # Straight back along the line of fire, he would still be where he is being looked for.
    x, y, _ = towards(foe, soldier.here)
    aside = np.abs((survey.points[:, 0] - soldier.here[0]) * y - (survey.points[:, 1] - soldier.here[1]) * x)
    return survey.cheapest(0.7 * survey.walks - merit - 1.5 * np.minimum(aside, 5.0))


def work_weapons(soldier: Soldier) -> None:
    if soldier.me.guns:
        _choose_weapon(soldier)
        _take_aim(soldier)


def _choose_weapon(soldier: Soldier) -> None:
    me, reach = soldier.me, DRAWS_WITHIN if has_rifle_out(soldier) else HOLSTERS_BEYOND
    slot = next((slot for slot, gun in enumerate(me.guns) if gun.kind == soldier.kind.sidearm), 0)
    is_close = soldier.lead.source != "none" and soldier.distance < reach
    if me.drawn in (0, slot) and me.drawn != (wanted := slot if is_close else 0):
        me.command.weapon = wanted


def _take_aim(soldier: Soldier) -> None:
    """Whatever state he is in, no round leaves his rifle until its scope has glinted for long enough."""
    mind, command, gun = soldier.mind, soldier.me.command, soldier.me.guns[soldier.me.drawn]
    if not has_rifle_out(soldier) or soldier.weapon.action != "shoot":
        mind.glints_since = None
        return
    is_ready = gun.state == "ready" and gun.ammo and soldier.now - gun.last_shot > _WORKING_THE_BOLT
    off = math.dist(direction(command.heading, command.pitch), towards(soldier.eye, believed_point(soldier)))
    is_on_him = mind.sees and command.held & Control.AIM and off < _IN_THE_SCOPE
    mind.glints_since = (mind.glints_since or soldier.now) if is_ready and is_on_him else None
    warning = ticks(max(GLINT * soldier.difficulty.reaction, SHORTEST_GLINT))
    if mind.glints_since is None or soldier.now - mind.glints_since < warning:
        command.held &= ~Control.ATTACK


_FIGHT_AS_ANY_MAN = when(has_put_it_away, combat.engage)

MARKSMAN = Behaviour(
    rules=in_place_of((*FIGHTING, "press"), when(would_snipe, settle)),
    states=(
        State(
            "snipe",
            *IN_ACTION,
            _FIGHT_AS_ANY_MAN,
            when(must_move, relocate),
            when(is_empty, cover.reload_here),
            when(sees_foe, shoot_at_foe),
            otherwise(pursuit.watch),
        ),
        State(
            "relocate",
            *IN_ACTION,
            _FIGHT_AS_ANY_MAN,
            when(is_pinned, cover.take_cover),
            when(must_stalk, start_stalking),
            when(found_nowhere, settle),
            when(has_arrived, settle),
            otherwise(run_to_perch),
        ),
        State(
            "stalk",
            *IN_ACTION,
            when(sees_foe, combat.engage),
            when(has_arrived, pursuit.start_search),
            otherwise(stalk),
        ),
    ),
    answers={"perch": find_perch},
    after=work_weapons,
)
