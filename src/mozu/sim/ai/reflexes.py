"""The rules that most states begin with, and the form of a behaviour that a kind of soldier can name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from mozu.core.arrays import Vec
from mozu.sim.ai import combat, cover, escort, idle, pursuit, squad_roles
from mozu.sim.ai.guards import has_lead, has_no_lead, is_crossing, is_under_orders, sees_foe
from mozu.sim.ai.shooting import fire_at_will
from mozu.sim.ai.soldier import Soldier
from mozu.sim.state.mind import Question
from mozu.sim.state_machine import Rule, State, when

TAKE_DIRECTION = when(idle.is_directed, idle.take_direction)
OBEY = when(is_under_orders, idle.obey)
FINISH_CROSSING = when(is_crossing, fire_at_will)
FLEE = when(cover.is_threatened, cover.flee)
REEL = when(combat.is_blinded, combat.reel)
STRIKE = when(combat.can_strike, combat.turn_and_strike)
FOLLOW = when(escort.is_following, escort.keep_up)
ALWAYS = (TAKE_DIRECTION, OBEY, FINISH_CROSSING, REEL, FOLLOW, FLEE)

ENGAGE = when(sees_foe, combat.engage)
TAKE_COVER = when(cover.wants_cover, cover.take_cover)
DO_DUTY = when(squad_roles.has_duty, squad_roles.take_up_duty)
AT_EASE = (*ALWAYS, STRIKE, ENGAGE, when(has_lead, pursuit.take_notice))
IN_ACTION = (*ALWAYS, when(has_no_lead, idle.stand_down), STRIKE)

ANY_STATE = "*"


@dataclass(frozen=True)
class Behaviour:
    """What a name in a kind's `behaviours` adds to the plain soldier's tables."""

    # By state. They are read after the rules of ALWAYS, and before the state's own.
    # Those of ANY_STATE go into every state that begins with all of ALWAYS.
    rules: Mapping[str, tuple[Rule[Soldier], ...]] = field(default_factory=dict)
    states: tuple[State[Soldier], ...] = ()
    stands_alone: bool = False  # its states are all that there are, and nothing is added to them
    answers: Mapping[Question, Callable[[Soldier], Vec | None]] = field(default_factory=dict)
    before: Callable[[Soldier], None] | None = None  # on every tick, while its noises are still to be heard
    after: Callable[[Soldier], None] | None = None  # after whichever body has run
