"""With a foe out of sight: watching for him, moving up, chasing him to where he was, and searching there."""

import math

from mozu.core.arrays import Vec
from mozu.sim.ai.guards import has_arrived, has_waited
from mozu.sim.ai.shooting import believed_point, reload
from mozu.sim.ai.soldier import THINKING, Soldier, above
from mozu.sim.ai.tactical_queries import EYES
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.state.mind import Lead

PATIENCE = (2.0, 4.0)  # seconds of waiting for a foe to show himself again
HESITATION = (0.8, 1.6)  # before going to see about a noise
PEEK = (0.3, 0.6)  # before moving up, when he knows where to
LOOKING_ROUND = (1.2, 2.2)
PROWL = 0.65  # of his pace, to see about a noise
LOW_ON_ROUNDS = 0.25  # of a magazine
CAUTION = 5.0  # metres from the end of the way, where he raises his weapon
FAR = 14.0  # metres from which he sprints
_CURRENT = ticks(1.5)  # the age of word that a comrade still has the foe in sight
_REMEMBERED = 5  # places searched


def is_held_back(soldier: Soldier) -> bool:
    """His squad's fire, or its grenade, is about to fall where he would go."""
    squad = soldier.squad
    is_marked = soldier.now < squad.holds_until and math.dist(soldier.lead.place, squad.mark) < FAR
    return is_marked and not _has_word(soldier) and soldier.distance < 2 * FAR


def is_free_to_move(soldier: Soldier) -> bool:
    return has_waited(soldier) and soldier.kind.pursues and not is_held_back(soldier)


def can_move_up(soldier: Soldier) -> bool:
    """A comrade has the foe in sight, or he himself has only left off to take cover."""
    if not has_waited(soldier) or is_held_back(soldier) or soldier.weapon.action != "shoot":
        return False
    return (_has_word(soldier) and soldier.kind.pursues) or soldier.now < soldier.mind.covers_from


def holds_his_ground(soldier: Soldier) -> bool:
    return not soldier.kind.pursues


def is_hot_on_the_trail(soldier: Soldier) -> bool:
    return is_free_to_move(soldier) and soldier.mind.mood == "excited"


def has_looked_round(soldier: Soldier) -> bool:
    return has_waited(soldier) and soldier.mind.question is None and soldier.mind.place is None


def has_fresh_word(soldier: Soldier) -> bool:
    return (
        _has_word(soldier) and soldier.now - soldier.mind.since > 2 * _CURRENT and soldier.distance < 2 * FAR
    )


def take_notice(soldier: Soldier) -> None:
    is_excited = soldier.mind.mood == "excited"
    if not is_excited and soldier.lead.source == "sound":
        soldier.say("suspicious")
    _watch_for(soldier, PEEK if is_excited else HESITATION)


def follow_news(soldier: Soldier) -> None:
    """One who is already searching turns towards it without stopping."""
    if soldier.mind.mood == "excited":
        peek(soldier)
    else:
        soldier.mind.since, soldier.mind.place, soldier.mind.question = soldier.now, soldier.lead.place, None
        soldier.go(soldier.lead.place, within=0.6)


def come_to(soldier: Soldier) -> None:
    """From being blinded. If he knows nothing better, he looks for whoever did it close by."""
    if soldier.lead.source == "none":
        soldier.mind.lead = Lead(
            "sound", soldier.now, place=ahead(soldier.here, direction(soldier.me.command.heading), 3.0)
        )
    wait_for_him(soldier)


def wait_for_him(soldier: Soldier) -> None:
    _watch_for(soldier, PATIENCE)


def peek(soldier: Soldier) -> None:
    _watch_for(soldier, PEEK)


def watch(soldier: Soldier) -> None:
    _look_at(soldier, believed_point(soldier))
    if soldier.mind.mood == "excited":
        soldier.lean_to_see(believed_point(soldier))
    gun, weapon = soldier.me.gun, soldier.weapon
    is_low = gun and weapon.action == "shoot" and gun.ammo < weapon.magazine * LOW_ON_ROUNDS
    if is_low and soldier.lead.source != "glimpse":
        reload(soldier)


def move_up(soldier: Soldier) -> None:
    soldier.enter("advance", "firing_place")


def advance(soldier: Soldier) -> None:
    if place := soldier.mind.place:
        if soldier.me.route.status == "none" and len(soldier.comrades) > 1:
            soldier.say("advance")
        if math.dist(soldier.here, place) < CAUTION / 2:
            soldier.aim(believed_point(soldier))
        soldier.go(place)


def give_chase(soldier: Soldier) -> None:
    if soldier.mind.state == "watch":
        soldier.say("chase")
    soldier.enter("chase")
    soldier.mind.vantage = soldier.eye


def chase(soldier: Soldier) -> None:
    has_news = soldier.now - soldier.lead.at <= THINKING
    if soldier.me.route.status == "none" or has_news or soldier.is_turn(_CURRENT):
        onward = ahead(soldier.lead.place, soldier.lead.velocity, 0.5)
        is_open = onward != soldier.lead.place and soldier.sim.nav.is_straight(soldier.lead.place, onward)
        soldier.go(onward if is_open else soldier.lead.place, within=0.6)
    if soldier.me.route.left > FAR:
        soldier.hurry()
    _step_warily(soldier)


def investigate(soldier: Soldier) -> None:
    soldier.enter("search", pace=PROWL)
    soldier.mind.place, soldier.mind.searched, soldier.mind.vantage = soldier.lead.place, [], soldier.eye


def start_search(soldier: Soldier) -> None:
    soldier.enter("search", "hiding_place")
    soldier.say("search")
    soldier.mind.wants_partner = True
    soldier.mind.searched, soldier.mind.gaze = [], soldier.me.command.heading


def look_about(soldier: Soldier) -> None:
    mind = soldier.mind
    soldier.ask(None)
    mind.searched = [*mind.searched, soldier.here][-_REMEMBERED:]
    mind.gaze = soldier.me.command.heading + math.copysign(
        soldier.random("look", 70, 150), soldier.random("side") - 0.5
    )
    mind.waits_until = soldier.after(*LOOKING_ROUND)


def think_where_else(soldier: Soldier) -> None:
    soldier.ask("hiding_place")
    soldier.mind.waits_until = soldier.after(*LOOKING_ROUND)


def search(soldier: Soldier) -> None:
    if soldier.mind.place and not has_arrived(soldier):
        soldier.go(soldier.mind.place, within=0.6)
        _step_warily(soldier)
    else:
        soldier.turn(soldier.mind.gaze, haste=0.45)
        soldier.hold(Control.AIM if soldier.mind.mood == "excited" else 0)


def _has_word(soldier: Soldier) -> bool:
    return soldier.lead.source == "word" and soldier.now - soldier.lead.at < _CURRENT


def _look_at(soldier: Soldier, point: Vec) -> None:
    """His mood shows: only an excited man has his weapon at his shoulder."""
    (soldier.aim if soldier.mind.mood == "excited" else soldier.face)(point)


def _watch_for(soldier: Soldier, seconds: tuple[float, float]) -> None:
    duty = soldier.mind.duty
    soldier.enter("watch")
    soldier.mind.waits_until, soldier.mind.duty = soldier.after(*seconds), duty


def _step_warily(soldier: Soldier) -> None:
    route = soldier.me.route
    if route.status == "walking" and route.left < CAUTION:
        point = route.points[route.next]
        if math.dist(point, soldier.here) > 1.0:
            _look_at(soldier, above(point, EYES))
