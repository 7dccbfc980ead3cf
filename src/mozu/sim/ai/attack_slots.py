"""Only a few soldiers fire at one foe at a time, and they take turns."""

from collections import defaultdict

from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks

SLOT_LASTS = ticks(2.5)  # then it goes to whoever has waited longest, once the burst is over
_HANDOVER = ticks(0.12)  # for which a slot stays empty
POINT_BLANK = 5.0  # metres within which a soldier goes to the head of the queue


def share_slots(soldiers: list[Soldier]) -> None:
    queues: dict[int, list[Soldier]] = defaultdict(list)
    leaving: dict[int, int] = defaultdict(int)
    for soldier in soldiers:
        mind = soldier.mind
        if mind.has_slot:
            is_spent = soldier.now - mind.slot_since >= SLOT_LASTS and soldier.now >= mind.burst.ends - 1
            mind.has_slot = mind.wants_slot and not is_spent
            mind.slot_left_at = soldier.now
        if not mind.has_slot and soldier.now - mind.slot_left_at < _HANDOVER:
            leaving[mind.lead.foe] += 1
        if mind.wants_slot:
            queues[mind.lead.foe].append(soldier)
    for foe, queue in queues.items():
        taken = sum(each.mind.has_slot for each in queue) + leaving[foe]  # integers
        if (free := queue[0].difficulty.attack_slots - taken) > 0:
            for soldier in sorted((each for each in queue if not each.mind.has_slot), key=_rank)[:free]:
                soldier.mind.has_slot, soldier.mind.slot_since = True, soldier.now


def _rank(soldier: Soldier) -> tuple[bool, bool, int, float]:
    return soldier.mind.is_masked, soldier.distance > POINT_BLANK, soldier.mind.slot_since, soldier.distance
