"""A soldier's part in his squad's plan: suppressing, flanking, or throwing a grenade or smoke."""

import math

from mozu.core.strictmath import sin
from mozu.sim.ai.combat import is_at_close_quarters, rest_throwing_arm
from mozu.sim.ai.guards import found_nowhere, has_waited
from mozu.sim.ai.pursuit import give_chase
from mozu.sim.ai.shooting import BLAST_MARGIN, fire_bursts, has_comrade_near, reload, restock
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.ai.tactical_queries import CHEST, EYES, throwable_of
from mozu.sim.angles import ahead, angles_towards, direction, towards
from mozu.sim.clock import TICK, ticks
from mozu.sim.state.route import Hazard
from mozu.sim.weapons.bot_use import lob, needs_reload

LONG_BURSTS, SHORT_PAUSES = (0.5, 0.9), (0.25, 0.5)  # seconds
RAKE = 1.2  # metres to either side of the mark
WARNING = ticks(0.7)  # between the call-out and the throw
GRENADE_HOLD = ticks(4.5)
_RAKING = 2.3  # radians a second
_WATCHED = 25.0  # metres from the mark within which a flanker keeps out of its sight


def has_duty(soldier: Soldier) -> bool:
    return soldier.mind.duty is not None


def can_leave_for_duty(soldier: Soldier) -> bool:
    """One who is fighting fires a burst first, unless they are all to fall back."""
    mind = soldier.mind
    has_fired = mind.seen_since < mind.burst.ends <= soldier.now or not mind.has_slot
    return (
        mind.duty is not None and (has_fired or mind.duty == "retreat") and not is_at_close_quarters(soldier)
    )


def has_ceased_fire(soldier: Soldier) -> bool:
    return soldier.now >= soldier.squad.holds_until


def is_throwing(soldier: Soldier) -> bool:
    gun = soldier.me.gun
    return gun is not None and gun.state == "lobbing"


def cannot_throw(soldier: Soldier) -> bool:
    """It cannot be landed, the foe is upon him, a comrade has got there first, or it has been thrown."""
    place, grenade = soldier.mind.place, throwable_of(soldier)
    if grenade is None or found_nowhere(soldier) or is_at_close_quarters(soldier):
        return True
    radius = soldier.sim.catalog.weapons[grenade].safe_range * BLAST_MARGIN
    return place is not None and has_comrade_near(soldier, place, radius)


def take_up_duty(soldier: Soldier) -> None:
    match soldier.mind.duty:
        case "suppress":
            soldier.enter("suppress")
            soldier.say("suppress")
        case "flank" | "bound" as duty:
            soldier.enter(duty, duty)
        case "retreat" | "detour" as duty:
            soldier.enter(duty, "rally")
        case "smoke":
            soldier.enter("smoke", "throw")
            is_covering_retreat = soldier.squad.tried_at.get("retreat") == soldier.squad.tried_at.get("plan")
            soldier.mind.duty = "retreat" if is_covering_retreat else None
        case "storm":
            give_chase(soldier)
            soldier.say("storm")
            soldier.mind.is_storming = True
        case _:
            ready_grenade(soldier)


def suppress(soldier: Soldier) -> None:
    mark = soldier.squad.mark
    across = direction(angles_towards(soldier.here, mark)[0] + 90.0)
    point = ahead(above(mark, CHEST), across, RAKE * sin(soldier.now * TICK * _RAKING + soldier.me.salt))
    if needs_reload(soldier.sim, soldier.me):
        reload(soldier)
    fire_bursts(soldier, point, LONG_BURSTS, SHORT_PAUSES)


def go_round(soldier: Soldier) -> None:
    """Out of the foe's sight, and out of the lane that his comrades are firing down."""
    if place := soldier.mind.place:
        mark, base = soldier.squad.mark, soldier.squad.base
        length = math.dist(base, mark)
        lane = Hazard(ahead(base, towards(base, mark), length * 0.6), min(length * 0.3, 5.0))
        if soldier.me.route.status == "none":
            soldier.say("flank")
        if math.dist(soldier.here, place) < 3.0:
            soldier.aim(above(mark, CHEST))
        soldier.hurry()
        soldier.go(place, avoid=(lane, Hazard(above(mark, EYES), _WATCHED, by_sight=True)))


def ready_grenade(soldier: Soldier) -> None:
    restock(soldier)
    soldier.enter("grenade", "throw")
    rest_throwing_arm(soldier)


def wind_up(soldier: Soldier) -> None:
    mind = soldier.mind
    if mind.throw and mind.waits_until == mind.since:
        soldier.say("smoke" if mind.state == "smoke" else "throwing")
        mind.waits_until = soldier.now + WARNING
        soldier.squad.holds_until = max(soldier.squad.holds_until, mind.waits_until + GRENADE_HOLD)
    if mind.throw and soldier.turn(*mind.throw) and has_waited(soldier):
        lob(soldier.me, throwable_of(soldier) or "")


def follow_through(soldier: Soldier) -> None:
    mind = soldier.mind
    if mind.throw:
        soldier.turn(*mind.throw)
    mind.place = None
