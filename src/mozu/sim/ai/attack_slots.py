"""Only a few soldiers fire at one foe at a time, and they take turns."""

from collections import defaultdict

from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks

SLOT_LASTS = ticks(2.5)  # then it goes to whoever has waited longest, once the burst is over
_HANDOVER = ticks(0.12)  # for which a slot stays empty
POINT_BLANK = 5.0  # metres within which a soldier goes to the head of the queue


def share_slots(soldiers: list[Soldier]) -> None:
    queues: dict[int, list[Soldier]] = defaultdict(list)
    taken: dict[int, int] = defaultdict(int)  # or only just left
    lately = soldiers[0].now - _HANDOVER if soldiers else 0
    for soldier in soldiers:
        mind = soldier.mind
        if mind.has_slot:
            is_spent = soldier.now - mind.slot_since >= SLOT_LASTS and soldier.now >= mind.burst.ends - 1
            mind.has_slot = mind.wants_slot and not is_spent
            mind.slot_left_at = soldier.now
        if mind.slot_left_at > lately:
            taken[mind.lead.foe] += 1
        if mind.wants_slot and not mind.has_slot:
            queues[mind.lead.foe].append(soldier)
    for foe, queue in queues.items():
        if (free := queue[0].difficulty.attack_slots - taken[foe]) > 0:
            for soldier in sorted(queue, key=_rank)[:free]:
                soldier.mind.has_slot, soldier.mind.slot_since = True, soldier.now


def _rank(soldier: Soldier) -> tuple[bool, bool, int, float]:
    return soldier.mind.is_masked, soldier.distance > POINT_BLANK, soldier.mind.slot_since, soldier.distance
