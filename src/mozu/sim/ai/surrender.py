"""The behaviour `surrender`: a man with no hope left, and a gun on him, gives up."""

import math

from mozu.sim.ai.guards import is_empty
from mozu.sim.ai.losses import recent_losses
from mozu.sim.ai.reflexes import ANY_STATE, Behaviour
from mozu.sim.ai.soldier import Soldier
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.events import Surrender
from mozu.sim.physics.pickups import lay_down
from mozu.sim.state.game import NEUTRAL_TEAM
from mozu.sim.state.mind import Lead, Squad
from mozu.sim.state_machine import State, otherwise, when

HELD_UP_WITHIN = 10.0  # metres
COVERED = 20.0  # degrees by which the foe's gun may point past him
BADLY_HURT = 0.6  # of his health
HELP_WITHIN = 15.0  # metres
DAZED = ticks(4.0)  # after being blinded
_STUBBORN = 3  # one man in so many needs one more reason


def loses_nerve(soldier: Soldier) -> bool:
    if not (soldier.mind.sees and soldier.sim.state.tactics.allows_surrender):
        return False
    if soldier.distance > HELD_UP_WITHIN or not _is_covered(soldier):
        return False
    me = soldier.me
    others = (soldier.places[each.number] for each in soldier.comrades if each is not me)
    is_alone = all(math.dist(place, soldier.here) > HELP_WITHIN for place in others)
    reasons = (
        me.health < soldier.kind.health * BADLY_HURT,
        is_alone and recent_losses(soldier) > 0,
        me.blinded_until > 0 and soldier.now - me.blinded_until < DAZED,
        is_empty(soldier),
    )
    return reasons.count(True) >= 2 + (me.salt % _STUBBORN == 0)


def give_up(soldier: Soldier) -> None:
    sim, me, mind = soldier.sim, soldier.me, soldier.mind
    soldier.enter("surrendered")
    soldier.say("surrender")
    lay_down(sim, me)
    sim.state.tactics.squads.setdefault(NEUTRAL_TEAM, Squad())
    me.team, mind.lead, mind.sees, mind.noticing, mind.shouts_at = NEUTRAL_TEAM, Lead(), False, 0.0, None
    sim.emit(Surrender(me.name, me.id))
    keep_hands_up(soldier)


def keep_hands_up(soldier: Soldier) -> None:
    soldier.me.gesture = "hands_up"


def _is_covered(soldier: Soldier) -> bool:
    foe = soldier.sim.state.creatures[soldier.lead.foe]
    bearing = angles_towards(soldier.lead.place, soldier.here)[0]
    return abs(wrapped(bearing - foe.command.heading)) < COVERED


SURRENDER = Behaviour(
    {ANY_STATE: (when(loses_nerve, give_up),)}, (State("surrendered", otherwise(keep_hands_up)),)
)
