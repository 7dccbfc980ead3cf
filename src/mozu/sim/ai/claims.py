"""What soldiers contend for is settled here, after all have acted: the attack slots and the next call-out."""

from collections import defaultdict

from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks
from mozu.sim.events import Callout

SLOT_LASTS = ticks(2.5)  # then it goes to whoever has waited longest, once the burst is over
POINT_BLANK = 5.0  # metres within which a soldier goes to the head of the queue
SPEAKING = ticks(1.5)  # between two call-outs of one side
REPEATING = ticks(7.0)  # and between two of the same
WORDINGS = 2  # of each in languages/: callout.NAME.1 and so on

# The most pressing first. The urgent may interrupt, and a plan is announced however often it is made.
PLANS = ("grenade", "throwing", "suppress", "flank")
URGENT = (*PLANS, "man_down", "contact", "reload")
CALLOUTS = (
    *URGENT,
    "cover",
    "advance",
    "chase",
    "suspicious",
    "search",
    "all_clear",
)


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


def call_out(soldiers: list[Soldier]) -> None:
    speakers = [each for each in soldiers if each.mind.says]
    for soldier in sorted(speakers, key=lambda each: (CALLOUTS.index(each.mind.says), each.distance)):
        squad, callout, soldier.mind.says = soldier.squad, soldier.mind.says, ""
        is_heard = callout in URGENT or soldier.now - squad.spoke_at >= SPEAKING
        is_new = soldier.now - squad.said_at.get(callout, -REPEATING) >= (
            SPEAKING if callout in PLANS else REPEATING
        )
        if is_heard and is_new:
            squad.spoke_at = squad.said_at[callout] = soldier.now
            text = f"callout.{callout}.{1 + int(soldier.random('wording') * WORDINGS)}"
            soldier.sim.emit(
                Callout(soldier.me.name, soldier.me.number, text, soldier.eye, soldier.me.team, soldier.me.id)
            )


def _rank(soldier: Soldier) -> tuple[bool, bool, int, float]:
    return soldier.mind.is_masked, soldier.distance > POINT_BLANK, soldier.mind.slot_since, soldier.distance
