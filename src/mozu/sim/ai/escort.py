"""Following somebody, at a script's word. A follower keeps up under fire, and only a grenade stops him."""

import math

from mozu.sim.ai.idle import stay_here
from mozu.sim.ai.shooting import fire_at_will
from mozu.sim.ai.soldier import Soldier
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.command import Control
from mozu.sim.routes.requests import stop
from mozu.sim.squadmates.roster import footing
from mozu.sim.state.game import Creature

SLACK = 1.0  # metres that the leader may gain before he sets out again
_LEFT_BEHIND = 4.0  # metres beyond his distance, at which he runs


def leader_of(soldier: Soldier) -> Creature | None:
    following = soldier.me.following
    leader = soldier.sim.state.creatures[following.leader] if following else None
    return leader if leader and leader.is_alive else None


def is_following(soldier: Soldier) -> bool:
    if soldier.me.following is None:
        return False
    threat = soldier.mind.threat
    return leader_of(soldier) is not None and not (threat and threat.is_grenade)


def stop_following(soldier: Soldier) -> None:
    if leader_of(soldier) is None:
        soldier.me.following = None
    stop(soldier.sim, soldier.me)
    stay_here(soldier)


def keep_up(soldier: Soldier) -> None:
    sim, me, mind, leader = soldier.sim, soldier.me, soldier.mind, leader_of(soldier)
    assert leader and me.following
    if mind.state != "escort":
        soldier.enter("escort")
        mind.corner = None
    there = footing(sim, leader)
    gap = math.dist(footing(sim, me), there) - me.following.distance
    is_near = gap <= SLACK * (not me.route.is_under_way) and is_in_view(sim, soldier.eye, sim.eye(leader))
    if is_near:
        stop(sim, me)
    else:
        soldier.go(there, within=SLACK)
        me.route.one_way = True
    if gap > _LEFT_BEHIND:
        soldier.hurry()
    elif sim.stance(leader) != "stand" or (is_near and mind.threat and not me.guns):
        soldier.hold(Control.CROUCH)
        me.gesture = "cower" if is_near and mind.threat and not me.guns else ""
    fire_at_will(soldier)
    if is_near and not mind.sees:
        soldier.face((*there[:2], soldier.eye[2]))
