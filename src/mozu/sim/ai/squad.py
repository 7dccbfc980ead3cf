"""A squad's shared decisions: its plan against a foe who has hidden and its attack slots.

What soldiers contend for is settled here, after all have acted.
"""

import math
from collections import defaultdict

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.shooting import BLAST_MARGIN, has_comrade_near
from mozu.sim.ai.soldier import Soldier, above
from mozu.sim.ai.tactical_queries import CHEST, can_think, grenade_of, likely_place
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.mind import NOBODY

HIDDEN_FOR = ticks(1.0)  # before it counts as hiding
TRAIL_LASTS = ticks(14.0)  # after which nobody would waste a round on the place
SUPPRESSION = (5.0, 7.0)  # seconds
BETWEEN_PLANS = ticks(5.0)
_PLANNING = ticks(0.25)
_FREE = ("attack", "watch", "advance", "chase", "cover", "reload")  # the states from which one can be called
_COVER_DEPTH = 4.0  # metres before the mark within which a wall is the foe's cover, and not one's own
_LARGE_SQUAD = 5
_MOST_ASKED = 8

SLOT_LASTS = ticks(2.5)  # then it goes to whoever has waited longest, once the burst is over
POINT_BLANK = 5.0  # metres within which a soldier goes to the head of the queue


def make_plans(sim: Simulation, soldiers: list[Soldier]) -> None:
    if sim.state.tick % _PLANNING:
        return
    seen = {each.lead.foe for each in soldiers if each.now - each.mind.seen_at < HIDDEN_FOR}
    hunters = [each for each in soldiers if _is_hunting(each) and each.lead.foe not in seen]
    for caller in sorted(hunters, key=lambda each: (-each.mind.seen_at, each.distance)):
        if caller.now >= caller.squad.plans_from and can_think(sim):
            team = [each for each in hunters if _is_with(each, caller)]
            _plan(caller, sorted(team, key=lambda each: each.distance)[:_MOST_ASKED])


def _is_hunting(soldier: Soldier) -> bool:
    mind = soldier.mind
    is_warm = mind.mood == "excited" and soldier.now - mind.lead.at < TRAIL_LASTS
    return is_warm and mind.lead.foe != NOBODY and mind.state in _FREE


def _is_with(soldier: Soldier, caller: Soldier) -> bool:
    return soldier.lead.foe == caller.lead.foe and math.dist(soldier.here, caller.here) <= caller.kind.voice


def _plan(caller: Soldier, team: list[Soldier]) -> None:
    squad, odds = caller.squad, caller.difficulty
    squad.mark, squad.base = likely_place(caller), caller.here
    is_pinned = caller.now >= squad.suppresses_from and caller.random("suppress") < odds.suppression
    if not (is_pinned and _suppress(caller, team)) and caller.random("flush") < odds.grenades:
        _flush_out(caller, team)
    squad.plans_from = max(squad.holds_until, caller.now + BETWEEN_PLANS)


def _suppress(caller: Soldier, team: list[Soldier]) -> bool:
    """Those in the middle who have the rounds fire, and the outermost of the rest goes round."""
    squad = caller.squad
    gunners = [each for each in team if _can_suppress(each, squad.mark)]
    gunners.sort(key=lambda each: (each.kind.flanks, _is_short_of_rounds(each), _from_middle(each, team)))
    gunners = gunners[: min(2 + (len(team) >= _LARGE_SQUAD), max(caller.difficulty.attack_slots, 2))]
    if len(gunners) < 2:
        return False
    squad.base, squad.holds_until = gunners[0].here, caller.after(*SUPPRESSION)
    squad.suppresses_from = squad.holds_until + BETWEEN_PLANS
    for gunner in gunners:
        gunner.mind.duty = "suppress"
    runners = [
        each for each in team if each.mind.duty != "suppress" and each.kind.flanks and each.kind.pursues
    ]
    if runners:
        max(runners, key=lambda each: _from_middle(each, team)).mind.duty = "flank"
    return True


def _is_short_of_rounds(soldier: Soldier) -> bool:
    return soldier.me.guns[soldier.me.drawn].ammo < soldier.weapon.magazine / 3


def _from_middle(soldier: Soldier, team: list[Soldier]) -> float:
    """In degrees, as the foe sees the team spread before him."""
    mark = soldier.squad.mark
    own = angles_towards(mark, soldier.here)[0]
    return abs(math.fsum(wrapped(angles_towards(mark, each.here)[0] - own) for each in team)) / len(team)


def _can_suppress(soldier: Soldier, mark: Vec) -> bool:
    weapon, distance = soldier.weapon, math.dist(soldier.here, mark)
    if weapon.action != "shoot" or weapon.missile or not 3.0 < distance < weapon.useful_range:
        return False
    wall = soldier.sim.level.collision.trace(soldier.eye, above(mark, CHEST), CollisionMask.SIGHT)
    return wall is None or wall.distance > min(distance - _COVER_DEPTH, distance / 2)


def _flush_out(caller: Soldier, team: list[Soldier]) -> None:
    squad = caller.squad
    for soldier in team:
        if name := grenade_of(soldier):
            grenade = soldier.sim.catalog.weapons[name]
            is_safe = not has_comrade_near(soldier, squad.mark, grenade.safe_range * BLAST_MARGIN)
            if is_safe and math.dist(soldier.here, squad.mark) < grenade.useful_range:
                soldier.mind.duty = "grenade"
                return


def share_slots(soldiers: list[Soldier]) -> None:
    """Only a few fire at one foe at a time."""
    queues: dict[int, list[Soldier]] = defaultdict(list)
    for soldier in soldiers:
        mind = soldier.mind
        if mind.has_slot:
            is_spent = soldier.now - mind.slot_since >= SLOT_LASTS and soldier.now >= mind.burst.ends - 1
            mind.has_slot = mind.wants_slot and not is_spent
        if mind.wants_slot:
            queues[mind.lead.foe].append(soldier)
    for queue in queues.values():
        taken = sum(each.mind.has_slot for each in queue)  # integers
        if (free := queue[0].difficulty.attack_slots - taken) > 0:
            for soldier in sorted((each for each in queue if not each.mind.has_slot), key=_rank)[:free]:
                soldier.mind.has_slot, soldier.mind.slot_since = True, soldier.now


def _rank(soldier: Soldier) -> tuple[bool, bool, int, float]:
    return soldier.mind.is_masked, soldier.distance > POINT_BLANK, soldier.mind.slot_since, soldier.distance
