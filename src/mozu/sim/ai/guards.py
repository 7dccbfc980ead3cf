"""The questions that more than one behaviour asks. A guard changes nothing."""

from mozu.sim.ai.soldier import Soldier
from mozu.sim.clock import ticks
from mozu.sim.routes import requests
from mozu.sim.weapons.bot_use import needs_reload

FLINCH = ticks(2.0)  # for which a bullet is still a reason to move


def sees_foe(soldier: Soldier) -> bool:
    return soldier.mind.sees


def has_lead(soldier: Soldier) -> bool:
    return soldier.mind.lead.source != "none"


def has_no_lead(soldier: Soldier) -> bool:
    return soldier.mind.lead.source == "none"


def has_news(soldier: Soldier) -> bool:
    """Since he began what he is doing."""
    return soldier.mind.lead.at > soldier.mind.since


def has_waited(soldier: Soldier) -> bool:
    return soldier.now >= soldier.mind.waits_until


def has_arrived(soldier: Soldier) -> bool:
    """Or has come as near as he can."""
    return soldier.me.route.status in ("arrived", "partial", "failed")


def is_thinking(soldier: Soldier) -> bool:
    return soldier.mind.question is not None


def found_nowhere(soldier: Soldier) -> bool:
    return soldier.mind.question is None and soldier.mind.place is None


def is_crossing(soldier: Soldier) -> bool:
    """A ladder, a lift, a drop or a flight, which must be seen through."""
    return soldier.me.route.status == "walking" and requests.is_committed(soldier.sim, soldier.me)


def is_under_orders(soldier: Soldier) -> bool:
    return soldier.me.route.is_order and requests.is_under_orders(soldier.me)


def is_empty(soldier: Soldier) -> bool:
    return needs_reload(soldier.sim, soldier.me)


def is_under_fire(soldier: Soldier) -> bool:
    return soldier.now - soldier.mind.shot_at < FLINCH
