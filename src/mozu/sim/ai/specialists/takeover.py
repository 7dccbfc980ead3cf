"""Where a specialist leaves the plain soldier's tables for his own."""

from mozu.sim.ai.combat import can_strike
from mozu.sim.ai.soldier import Soldier
from mozu.sim.state.mind import NOBODY
from mozu.sim.state_machine import Rule

FIGHTING = ("attack", "watch", "advance", "chase", "siege", "regroup")


def in_place_of(states: tuple[str, ...], rule: Rule[Soldier]) -> dict[str, tuple[Rule[Soldier], ...]]:
    return dict.fromkeys(states, (rule,))


def has_quarry(soldier: Soldier) -> bool:
    """He knows that there is a foe, and has a gun in his hands for him. A blow comes first."""
    is_roused = soldier.mind.mood == "excited" and soldier.lead.foe != NOBODY
    is_armed = bool(soldier.me.guns) and soldier.weapon.action == "shoot"
    return is_roused and is_armed and not can_strike(soldier)
