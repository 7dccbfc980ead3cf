"""With the behaviour `radio` a man reports, and answers the roll; with `reinforce` he calls for men.

A call takes seconds, with a hand at his shoulder, and tells nobody anything until it is over.
"""

import math

from mozu.sim.ai import combat, cover, idle, pursuit
from mozu.sim.ai.alarm import entrances
from mozu.sim.ai.alertness import SHAKEN
from mozu.sim.ai.clues import look_into
from mozu.sim.ai.guards import has_arrived, has_lead, has_waited, is_thinking, is_under_fire
from mozu.sim.ai.news import broadcast, has_radio, radio_listeners
from mozu.sim.ai.reflexes import ALWAYS, IN_ACTION, Behaviour
from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.events import Alarm
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import NOBODY, Relief
from mozu.sim.state_machine import State, otherwise, when

REPORTING, CALLING, CALLING_THE_ROLL = ticks(2.5), ticks(4.0), ticks(3.0)
BETWEEN_ROLL_CALLS = ticks(60.0)
BETWEEN_CALLS = ticks(30.0)  # for more men
ON_THEIR_WAY = ticks(8.0)
MEN_TO_A_CALL = 3
MISSED_WITHIN = 80.0  # metres from whoever calls the roll


def has_report_to_make(soldier: Soldier) -> bool:
    mind = soldier.mind
    if not mind.news or mind.has_reported or mind.shouts_at is not None or mind.sees or mind.duty:
        return False
    return soldier.now >= soldier.squad.calls_from and not is_under_fire(soldier)


def is_cut_short(soldier: Soldier) -> bool:
    return soldier.mind.shot_at > soldier.mind.since or combat.is_at_close_quarters(soldier)


def begin_report(soldier: Soldier) -> None:
    """One speaks at a time, and nobody reports what all who could hear know already."""
    is_news = any(each.mind and each.mind.wariness < SHAKEN for each in radio_listeners(soldier))
    if not (is_news or _has_comrade_at_ease(soldier) or entrances(soldier.sim, "ready")):
        soldier.mind.has_reported = True
    elif soldier.now >= soldier.squad.calls_from:
        soldier.enter("report")
        _begin_speaking(soldier, "report", REPORTING)


def speak(soldier: Soldier) -> None:
    soldier.me.gesture = "radio"


def end_report(soldier: Soldier) -> None:
    broadcast(soldier)
    pursuit.peek(soldier)


def is_roll_call_due(soldier: Soldier) -> bool:
    due = soldier.squad.tried_at.get("roll_call", 0) + BETWEEN_ROLL_CALLS
    return soldier.now >= max(due, soldier.squad.calls_from, soldier.mind.since + idle.SETTLING_IN)


def begin_roll_call(soldier: Soldier) -> None:
    if is_roll_call_due(soldier):
        soldier.squad.tried_at["roll_call"] = soldier.now
        if radio_listeners(soldier) or _missing(soldier):
            soldier.enter("roll_call")
            _begin_speaking(soldier, "roll_call", CALLING_THE_ROLL)


def end_roll_call(soldier: Soldier) -> None:
    """The nearest who is free goes to the post of one who is silent. Nobody knows where he really lies."""
    idle.stand_down(soldier)
    free = [each for each in (soldier.me, *radio_listeners(soldier)) if _is_free(soldier, each)]
    silent = next((each.mind for each in _missing(soldier)), None)
    if silent and free:
        silent.is_missed = True
        nearest = min(free, key=lambda each: math.dist(soldier.places[each.number], silent.post))
        look_into(soldier.sim, nearest, silent.post, "no_answer")
    elif not silent and (answer := next((each.mind for each in free if each is not soldier.me), None)):
        answer.says = "all_well"


def wants_more_men(soldier: Soldier) -> bool:
    mind, called_at = soldier.mind, soldier.squad.tried_at.get("reinforce", -BETWEEN_CALLS)
    is_serious = mind.news or (mind.mood == "excited" and mind.lead.foe != NOBODY)
    return (
        bool(is_serious)
        and mind.reinforcements < soldier.kind.reinforcements
        and soldier.now >= called_at + BETWEEN_CALLS
        and not combat.is_at_close_quarters(soldier)
    )


def is_on_his_way_to_cover(soldier: Soldier) -> bool:
    is_running = soldier.mind.place is not None and not has_arrived(soldier)
    return is_thinking(soldier) or (is_running and soldier.now - soldier.mind.since < cover.LONGEST_DASH)


def is_yet_to_speak(soldier: Soldier) -> bool:
    return soldier.mind.waits_until == soldier.mind.since


def get_ready_to_call(soldier: Soldier) -> None:
    soldier.enter("call", "cover" if soldier.mind.sees and soldier.kind.takes_cover else None)


def run_for_cover(soldier: Soldier) -> None:
    if soldier.mind.place:
        soldier.hurry()
        soldier.go(soldier.mind.place, within=0.15)


def begin_call(soldier: Soldier) -> None:
    soldier.ask(None)
    _begin_speaking(soldier, "reinforce", CALLING)


def call(soldier: Soldier) -> None:
    speak(soldier)
    soldier.hold(Control.CROUCH)


def end_call(soldier: Soldier) -> None:
    """If the level has entrances, their men come first, and those that he calls later come by them too."""
    sim, mind, goal = soldier.sim, soldier.mind, soldier.lead.place
    count = min(MEN_TO_A_CALL, soldier.kind.reinforcements - mind.reinforcements)
    mind.reinforcements, soldier.squad.tried_at["reinforce"] = mind.reinforcements + count, soldier.now
    if not entrances(sim, "ready"):
        ways_in = [sim.level.entities[number].position for number in entrances(sim, "sent")]
        nearest = min(ways_in, key=lambda each: math.dist(each, goal), default=None)
        relief = Relief(soldier.now + ON_THEIR_WAY, count, goal, soldier.kind.reinforcement, entrance=nearest)
        sim.state.tactics.reliefs.append(relief)
        sim.emit(Alarm(soldier.me.name, goal, soldier.me.id))
    end_report(soldier)


def _begin_speaking(soldier: Soldier, callout: str, length: int) -> None:
    soldier.say(callout)
    soldier.squad.calls_from = soldier.mind.waits_until = soldier.now + length


def _has_comrade_at_ease(soldier: Soldier) -> bool:
    return soldier.mind.news == "contact" and any(
        each.mind and each.mind.mood != "excited" for each in radio_listeners(soldier)
    )


def _is_free(caller: Soldier, man: Creature) -> bool:
    kind = caller.sim.catalog.enemies[man.classname]
    return bool(man.mind and man.mind.state in idle.AT_EASE and man.guns and kind.pursues)


def _missing(caller: Soldier) -> list[Creature]:
    return [
        each
        for each in caller.sim.state.creatures
        if each.died_at is not None
        and each.team == caller.me.team
        and each.mind
        and not each.mind.is_missed
        and each.id not in caller.squad.clues
        and has_radio(caller.sim, each)
        and math.dist(each.mind.post, caller.here) < MISSED_WITHIN
    ]


RADIO = Behaviour(
    {
        **dict.fromkeys(
            ("watch", "chase", "search", "regroup", "snipe", "press"),
            (when(has_report_to_make, begin_report),),
        ),
        **dict.fromkeys(("idle", "patrol"), (when(is_roll_call_due, begin_roll_call),)),
    },
    (
        State(
            "report",
            *IN_ACTION,
            when(is_cut_short, pursuit.peek),
            when(has_waited, end_report),
            otherwise(speak),
        ),
        State(
            "roll_call",
            *ALWAYS,
            when(has_lead, pursuit.take_notice),
            when(has_waited, end_roll_call),
            otherwise(speak),
        ),
    ),
)
REINFORCE = Behaviour(
    dict.fromkeys(
        ("attack", "watch", "advance", "chase", "search", "siege", "regroup", "snipe", "press"),
        (when(wants_more_men, get_ready_to_call),),
    ),
    (
        State(
            "call",
            *IN_ACTION,
            when(combat.is_at_close_quarters, combat.engage),
            when(is_on_his_way_to_cover, run_for_cover),
            when(is_yet_to_speak, begin_call),
            when(has_waited, end_call),
            otherwise(call),
        ),
    ),
)
