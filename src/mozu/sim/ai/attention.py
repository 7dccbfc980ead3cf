"""Whose turn it is to think. In a crowd, one whom nothing presses decides for two turns at once."""

from mozu.sim.ai.soldier import THINKING, UNHURRIED, Soldier

CROWD = 24  # minds, beyond which turns are skipped
NEAR = 8.0  # metres from his foe, within which a man's every move is watched
_STEADY = frozenset(("idle", "patrol", "return", "watch", "advance", "chase", "search", "cover", "attack"))


def take_turns(soldiers: list[Soldier]) -> list[Soldier]:
    """Those who think on this tick, each knowing for how long he decides."""
    due = [each for each in soldiers if each.own_clock % THINKING == 0 or each.mind.state == "run"]
    thinkers, is_crowd = [], len(soldiers) > CROWD
    for soldier in due:
        mind, can_wait = soldier.mind, is_crowd and _can_wait(soldier)
        has_decided, mind.skips_turn = mind.skips_turn, can_wait and soldier.own_clock % UNHURRIED == 0
        if mind.skips_turn:
            soldier.thinking = UNHURRIED
        elif has_decided and can_wait:
            continue
        thinkers.append(soldier)
    return thinkers


def _can_wait(soldier: Soldier) -> bool:
    """He may not fire, nothing has just happened to him, and nobody is directing him."""
    me, mind = soldier.me, soldier.mind
    if mind.has_slot or mind.threat or mind.state not in _STEADY or soldier.now - mind.shot_at <= THINKING:
        return False
    if me.role or me.mate or me.beast or me.flight:
        return False
    return mind.lead.source == "none" or soldier.distance > NEAR
