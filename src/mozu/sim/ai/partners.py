"""Searching in pairs: one leads, and the other keeps behind him and watches the other way."""

import math

from mozu.sim.ai.alertness import UNEASY, grow_wary, learn
from mozu.sim.ai.idle import AT_EASE
from mozu.sim.ai.soldier import Soldier
from mozu.sim.angles import ahead, angles_towards, towards
from mozu.sim.clock import ticks
from mozu.sim.state.game import ENEMY_TEAM

PAIRING = ticks(0.5)
FETCHED_WITHIN = 35.0  # metres
BEHIND = 2.0  # metres
_LAGGING = 5.0  # metres behind, from which he runs


def pair_up(soldiers: list[Soldier]) -> None:
    """Whoever has cause to search takes the nearest man who is free, or is searching alone."""
    if not soldiers or soldiers[0].now % PAIRING:
        return
    enemies = [each for each in soldiers if each.me.team == ENEMY_TEAM]
    searchers = {each.me.number for each in enemies if each.mind.state == "search"}
    for each in enemies:
        if each.me.number not in searchers or each.mind.leader not in searchers:
            each.mind.leader = None
    paired = {number for each in enemies if each.mind.leader is not None for number in _pair(each)}
    for leader in enemies:
        if leader.mind.wants_partner and leader.me.number in searchers - paired:
            free = [each for each in enemies if each.me.number not in paired and _may_join(each, leader)]
            if partner := min(free, key=lambda each: math.dist(each.here, leader.here), default=None):
                _join(partner, leader)
                paired.update(_pair(partner))


def has_leader(soldier: Soldier) -> bool:
    return soldier.mind.leader is not None


def keep_with_leader(soldier: Soldier) -> None:
    mind, number = soldier.mind, soldier.mind.leader or 0
    leader, place = soldier.sim.state.creatures[number], soldier.places[number]
    gap = math.dist(soldier.here, place)
    if leader.mind:
        mind.alert_until = max(mind.alert_until, leader.mind.alert_until)
    soldier.me.pace = soldier.kind.pace if gap > _LAGGING else leader.pace
    if gap > BEHIND + (0.0 if soldier.me.route.is_under_way else 0.8):
        soldier.go(place, within=BEHIND)
    else:
        soldier.ask(None)
        away = angles_towards(place, ahead(soldier.here, towards(place, soldier.here), 1.0))[0]
        soldier.turn(away, haste=0.45)


def _pair(partner: Soldier) -> tuple[int, int | None]:
    return partner.me.number, partner.mind.leader


def _may_join(soldier: Soldier, leader: Soldier) -> bool:
    return (
        soldier is not leader
        and soldier.mind.state in (*AT_EASE, "search")
        and soldier.kind.pursues
        and bool(soldier.me.guns)
        and math.dist(soldier.here, leader.here) < FETCHED_WITHIN
    )


def _join(partner: Soldier, leader: Soldier) -> None:
    if partner.mind.state != "search":
        learn(partner.mind, leader.lead, "alert")
        partner.mind.alert_until = leader.mind.alert_until
        partner.say("partner")
    partner.enter("search")
    partner.mind.leader, partner.mind.vantage = leader.me.number, partner.eye
    grow_wary(partner.mind, UNEASY)
