"""Moving under fire: bounding forward, falling back to regroup, and laying siege to a deadly place."""

import math

from mozu.sim.ai import pursuit
from mozu.sim.ai.guards import has_arrived
from mozu.sim.ai.losses import deadly_place_ahead
from mozu.sim.ai.shooting import believed_point
from mozu.sim.ai.soldier import Soldier, above, deadly_ground
from mozu.sim.ai.tactical_queries import CHEST

REGROUPING = (7.0, 11.0)  # seconds
_NEARLY_THERE = 3.0  # metres


def run_to_place(soldier: Soldier) -> None:
    if place := soldier.mind.place:
        if soldier.me.route.status == "none":
            soldier.say("flank" if soldier.mind.state == "detour" else soldier.mind.state)
        soldier.hurry()
        soldier.go(place)


def regroup(soldier: Soldier) -> None:
    soldier.enter("regroup")
    soldier.mind.waits_until = soldier.after(*REGROUPING)


def is_walking_into_death(soldier: Soldier) -> bool:
    return deadly_place_ahead(soldier) is not None


def is_siege_over(soldier: Soldier) -> bool:
    """The foe has moved on, or the place is forgotten."""
    return not deadly_ground(soldier.squad, soldier.mind)


def lay_siege(soldier: Soldier) -> None:
    hazard = deadly_place_ahead(soldier)
    soldier.enter("siege", "ambush")
    soldier.mind.vantage = hazard.centre if hazard else soldier.here
    soldier.say("hold")


def besiege(soldier: Soldier) -> None:
    """He backs off to where he can watch the place, and waits with his weapon on it."""
    mind = soldier.mind
    if mind.place and not has_arrived(soldier):
        soldier.go(mind.place)
        if math.dist(soldier.here, mind.place) > _NEARLY_THERE:
            return
    is_in_the_open = math.dist(mind.vantage, soldier.lead.place) > pursuit.FAR
    soldier.aim(believed_point(soldier) if is_in_the_open else above(mind.vantage, CHEST))
