"""With a foe in sight: using whatever weapon is in hand, and shifting to where it can be used."""

import math
from collections.abc import Callable

from mozu.sim.ai.alertness import raise_mood
from mozu.sim.ai.guards import has_arrived, has_waited, is_crossing
from mozu.sim.ai.shooting import believed_point, has_reacted, reaction, restock, shoot_at_foe
from mozu.sim.ai.soldier import Soldier
from mozu.sim.ai.tactical_queries import PERSONAL_SPACE, grenade_of
from mozu.sim.angles import towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state.mind import NOBODY
from mozu.sim.weapons.bot_use import attack_control

BLINK = ticks(0.4)  # for which a foe may be out of sight without being lost
RESTLESSNESS = (4.0, 8.0)  # seconds in one place
CLOSES_TO = 0.8  # of his weapon's useful range
CLOSE_QUARTERS = 6.0  # metres
_SWING = 1.0  # about so many radians to either side must be clear of comrades
_STEP = 0.1  # metres beyond his reach from which he steps in
_BETWEEN_BLOWS = (1.4, 2.0)  # seconds
_PRESSING = ("retreat", "smoke", "flank")  # the duties that the sight of a foe does not undo
_NEWS = ticks(8.0)  # since a foe was last fought, after which he is announced again
_RETHINKING = ticks(1.0)
_BETWEEN_THROWS = (3.0, 5.0)  # seconds
_BETWEEN_TRAPS = (20.0, 30.0)


def has_lost_sight(soldier: Soldier) -> bool:
    return soldier.now - soldier.mind.seen_at > BLINK


def is_out_of_reach(soldier: Soldier) -> bool:
    weapon = soldier.weapon
    return (
        weapon.action != "place"
        and soldier.kind.pursues
        and soldier.distance > weapon.useful_range * CLOSES_TO
    )


def is_badly_placed(soldier: Soldier) -> bool:
    """A comrade is in the way or at his elbow, his own blast would reach him, or he is restless."""
    mind = soldier.mind
    if mind.question or mind.place or soldier.now - mind.asked_at < _RETHINKING:
        return False
    weapon = soldier.weapon
    if weapon.action in ("strike", "place", "look"):
        return False
    is_restless = has_waited(soldier) and soldier.kind.pursues
    return mind.is_masked or is_restless or _is_crowded(soldier) or soldier.distance < weapon.safe_range


def is_ready_to_lob(soldier: Soldier) -> bool:
    """For one who has nothing but grenades."""
    weapon = soldier.weapon
    if weapon.action != "throw" or soldier.now < soldier.mind.burst.ends or not has_reacted(soldier):
        return False
    return (
        grenade_of(soldier) is not None
        and weapon.safe_range * CLOSES_TO < soldier.distance < weapon.useful_range
    )


def is_at_close_quarters(soldier: Soldier) -> bool:
    return soldier.mind.sees and soldier.distance < CLOSE_QUARTERS


def is_caught(soldier: Soldier) -> bool:
    """For one who is running somewhere, and would not else stop to fight."""
    return is_at_close_quarters(soldier) or (soldier.mind.sees and soldier.mind.hurt_at > soldier.mind.since)


def can_strike(soldier: Soldier) -> bool:
    mind = soldier.mind
    if soldier.now - mind.lead.at > BLINK or mind.lead.foe == NOBODY or mind.mood != "excited":
        return False
    is_sensed = mind.lead.source in ("sight", "touch") and soldier.now >= mind.strikes_from
    if not (is_sensed and soldier.me.guns and soldier.distance < soldier.weapon.strike.reach + _STEP):
        return False
    return not _would_strike_comrade(soldier)


def turn_and_strike(soldier: Soldier) -> None:
    """He drops whatever he was about, and fires between blows if he has a gun."""
    mind, gun = soldier.mind, soldier.me.guns[soldier.me.drawn]
    if mind.state != "attack":
        engage(soldier)
    is_ready = soldier.face(believed_point(soldier)) and gun.state != "striking"
    if soldier.distance > soldier.weapon.strike.reach:
        soldier.go(soldier.lead.place, within=soldier.weapon.strike.reach / 2)
    if is_ready and soldier.now - mind.since >= ticks(reaction(soldier) / 2):
        soldier.press(Control.STRIKE)
        mind.strikes_from = soldier.after(*_BETWEEN_BLOWS)
        mind.burst.ends = max(mind.burst.ends, soldier.now + ticks(soldier.weapon.strike.duration))


def is_blinded(soldier: Soldier) -> bool:
    return soldier.me.blinded_until > soldier.now and not is_crossing(soldier)


def reel(soldier: Soldier) -> None:
    if soldier.mind.state not in ("stunned", "goto"):
        soldier.enter("stunned")
        soldier.say("blinded")
    soldier.me.gesture = "stunned"
    raise_mood(soldier.mind, soldier.now, "excited")


def engage(soldier: Soldier) -> None:
    mind = soldier.mind
    if mind.shouts_at is None and (mind.burst.ends == 0 or soldier.now - mind.burst.ends > _NEWS):
        soldier.say("contact")
    if soldier.me.route.is_under_way:
        mind.walked_at = soldier.now
    duty = mind.duty if mind.duty in _PRESSING else None
    soldier.enter("attack")
    mind.duty = duty
    soldier.mind.waits_until, soldier.mind.is_masked = soldier.after(*RESTLESSNESS), False


def look_for_better_place(soldier: Soldier) -> None:
    soldier.ask("firing_place")
    soldier.mind.waits_until = soldier.after(*RESTLESSNESS)
    _use_weapon(soldier)


def close_in(soldier: Soldier) -> None:
    soldier.mind.place = None
    if soldier.distance > soldier.weapon.useful_range + 1.0 and not has_arrived(soldier):
        soldier.hurry()
    else:
        _use_weapon(soldier)
    soldier.go(soldier.lead.place, within=soldier.weapon.useful_range * CLOSES_TO / 2)


def fight(soldier: Soldier) -> None:
    mind = soldier.mind
    _use_weapon(soldier)
    if soldier.me.lean:
        soldier.lean_to_see(believed_point(soldier))
    if mind.place and not has_arrived(soldier):
        soldier.go(mind.place)
    elif soldier.me.route.status != "none":
        soldier.ask(None)
        mind.is_masked = False


def rest_throwing_arm(soldier: Soldier) -> None:
    soldier.mind.burst.ends = soldier.after(*_BETWEEN_THROWS)


def _would_strike_comrade(soldier: Soldier) -> bool:
    here, way = soldier.here, towards(soldier.here, soldier.lead.place)
    places = (soldier.places[each.number] for each in soldier.comrades if each is not soldier.me)
    reach = soldier.weapon.strike.reach + 1.0
    return any(
        math.dist(here, each) < reach and math.dist(towards(here, each), way) < _SWING for each in places
    )


def _is_crowded(soldier: Soldier) -> bool:
    if not soldier.is_turn(_RETHINKING):
        return False
    here, places = soldier.here, soldier.places
    near = [each for each in soldier.comrades if math.dist(places[each.number], here) < PERSONAL_SPACE]
    return any(each is not soldier.me for each in near)


def _use_weapon(soldier: Soldier) -> None:
    weapon = soldier.weapon
    is_cornered = soldier.distance < weapon.strike.reach and (weapon.action != "shoot" or weapon.missile)
    (_strike if is_cornered else _WAYS_TO_FIGHT[weapon.action])(soldier)


def _strike(soldier: Soldier) -> None:
    strike, burst = soldier.weapon.strike, soldier.mind.burst
    is_ready = soldier.face(believed_point(soldier)) and has_reacted(soldier) and soldier.now >= burst.ends
    if is_ready and soldier.distance < strike.reach:
        soldier.press(Control.STRIKE)
        burst.ends = soldier.after(*soldier.kind.pause) + ticks(strike.duration)


def _toss_or_lay(soldier: Soldier) -> None:
    """A flare goes towards the foe and a trap on the floor. A grenade needs more thought."""
    restock(soldier)
    is_ready = soldier.face(believed_point(soldier)) and has_reacted(soldier)
    is_grenade = soldier.weapon.action == "throw" and soldier.weapon.blast
    if is_ready and not is_grenade and soldier.now >= soldier.mind.burst.ends:
        soldier.hold(attack_control(soldier.me))
        soldier.mind.burst.ends = soldier.after(*_BETWEEN_TRAPS)


_WAYS_TO_FIGHT: dict[str, Callable[[Soldier], None]] = {
    "shoot": shoot_at_foe,
    "strike": _strike,
    "look": _strike,
    "throw": _toss_or_lay,
    "place": _toss_or_lay,
}
