"""A beast: it keeps its post or its beat, runs down what it sees, bites, and noses about after noises."""

from mozu.sim.ai import combat, escort, idle
from mozu.sim.ai.guards import has_arrived, has_lead, has_news, has_no_lead, has_waited, is_crossing
from mozu.sim.ai.reflexes import OBEY, TAKE_DIRECTION
from mozu.sim.ai.soldier import Soldier
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.characters.beasts import JAWS
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state.mind import NOBODY
from mozu.sim.state_machine import State, by_name, otherwise, when

_WARM = ticks(1.0)  # the age of a trail that it still takes for the foe himself
_STEERING = ticks(0.2)
_PROWL = 0.45  # of its pace
_CASTS = (1.5, 4.0)  # metres from where it lost him, to each place that it tries


def has_scent(soldier: Soldier) -> bool:
    """Of a foe, and newer than whatever it is about."""
    is_roused = soldier.mind.mood == "excited" and soldier.lead.foe != NOBODY
    return is_roused and (soldier.mind.sees or has_news(soldier))


def has_lost_him(soldier: Soldier) -> bool:
    return has_arrived(soldier) and soldier.now - soldier.lead.at > _WARM


def give_chase(soldier: Soldier) -> None:
    soldier.enter("hunt")
    soldier.mind.waits_until = soldier.now + ticks(soldier.kind.reaction * soldier.difficulty.reaction)


def hunt(soldier: Soldier) -> None:
    foe, is_warm = soldier.lead.place, soldier.now - soldier.lead.at < _WARM
    if not has_waited(soldier) or soldier.distance < 2 * JAWS or has_arrived(soldier):
        soldier.turn(angles_towards(soldier.here, foe)[0], haste=2.0)
    if not has_waited(soldier):
        return
    if is_warm and soldier.distance < JAWS:
        soldier.press(Control.STRIKE)
    if is_warm and soldier.distance < 0.8 * JAWS:
        soldier.ask(None)
    elif soldier.kind.pursues or soldier.distance < 2 * JAWS:
        soldier.hurry()
        if soldier.me.route.status == "none" or (is_warm and soldier.is_turn(_STEERING)):
            soldier.go(foe, within=0.6 * JAWS)


def prick_ears(soldier: Soldier) -> None:
    soldier.enter("prowl", pace=_PROWL)
    soldier.mind.place, soldier.mind.waits_until = soldier.lead.place, soldier.after(0.5, 1.0)


def cast_about(soldier: Soldier) -> None:
    """It stops to sniff, and then tries another place near by."""
    place = ahead(
        soldier.lead.place, direction(soldier.random("way", 0, 360)), soldier.random("far", *_CASTS)
    )
    soldier.enter("prowl", pace=_PROWL)
    soldier.mind.place = soldier.sim.nav.nearest(place) or soldier.here
    soldier.mind.waits_until = soldier.after(1.0, 2.5)


def prowl(soldier: Soldier) -> None:
    if (place := soldier.mind.place) and has_waited(soldier) and soldier.kind.pursues:
        soldier.go(place, within=0.6)
    elif place:
        soldier.turn(angles_towards(soldier.here, place)[0], haste=0.5)


def cringe(soldier: Soldier) -> None:
    if soldier.mind.state != "stunned":
        soldier.enter("stunned")


def carry_on(_soldier: Soldier) -> None:
    """Its route takes it."""


_ALWAYS = (
    TAKE_DIRECTION,
    OBEY,
    when(is_crossing, carry_on),
    when(combat.is_blinded, cringe),
    when(lambda each: escort.is_following(each) and not each.mind.sees, escort.keep_up),
)
_HUNT, _FORGET = when(has_scent, give_chase), when(has_no_lead, idle.stand_down)
_AT_EASE = (*_ALWAYS, _HUNT, when(has_lead, prick_ears))

BEAST_STATES = by_name(
    *idle.quiet_states(*_AT_EASE),
    State("scripted", when(idle.is_left_alone, idle.stay_here)),
    State("goto", TAKE_DIRECTION, when(idle.has_obeyed, idle.stay_here)),
    State("escort", *_ALWAYS, _HUNT, when(lambda each: not each.mind.sees, escort.stop_following)),
    State("stunned", *_ALWAYS, otherwise(idle.stand_down)),
    State("hunt", *_ALWAYS, _FORGET, when(has_lost_him, cast_about), otherwise(hunt)),
    State(
        "prowl",
        *_ALWAYS,
        _FORGET,
        _HUNT,
        when(has_news, prick_ears),
        when(has_arrived, cast_about),
        otherwise(prowl),
    ),
    State("run", otherwise(idle.run)),
)
