"""What the enemy learns from his dead: where not to go, and when he is losing."""

import math
from itertools import pairwise

from mozu.sim.ai.alertness import raise_mood
from mozu.sim.ai.soldier import Soldier, above, deadly_ground
from mozu.sim.ai.visibility import distance_from_segment, is_in_view
from mozu.sim.clock import ticks
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import ENEMY_TEAM, Creature
from mozu.sim.state.mind import Loss
from mozu.sim.state.route import Hazard

REMEMBERED = ticks(60.0)
LATELY = ticks(20.0)
SAME_FIGHT = 40.0  # metres
HALTS_AT = 9.0  # metres short of deadly ground
_ONLY_JUST = ticks(2.5)  # for which one who has stopped to fire still counts as coming on
_MOST_KEPT = 12


def count_loss(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain. A death counts if a comrade who is fighting or watching knows of it."""
    victim, now = hit.target, sim.state.tick
    mind = victim.mind
    if not hit.has_killed or hit.is_silent or victim.team != ENEMY_TEAM or not mind or mind.mood == "idle":
        return
    witnesses = [each for each in sim.living() if _is_witness(sim, each, victim)]
    if not witnesses:
        return
    squad = sim.state.tactics.squads[ENEMY_TEAM]
    was_advancing = hit.cause != "blast" and (victim.route.is_under_way or now - mind.walked_at < _ONLY_JUST)
    loss = Loss(sim.position(victim), now, mind.lead.place, was_advancing and mind.lead.source != "none")
    squad.losses, squad.clues[victim.id] = [*squad.losses, loss][-_MOST_KEPT:], now
    for each in witnesses:
        if other := each.mind:
            raise_mood(other, now, "excited")
            other.says, other.is_storming = "man_down", False
            if loss.was_advancing and each.route.status == "walking" and not each.route.is_order:
                each.route.avoid = deadly_ground(squad, other)
                each.route.ask_again(now)


def forget_losses(sim: Simulation) -> None:
    squad = sim.state.tactics.squads[ENEMY_TEAM]
    if squad.losses and sim.state.tick - squad.losses[0].at > REMEMBERED:
        del squad.losses[0]


def recent_losses(soldier: Soldier) -> int:
    return sum(  # integers
        soldier.now - each.at < LATELY and math.dist(each.place, soldier.here) < SAME_FIGHT
        for each in soldier.squad.losses
    )


def deadly_place_ahead(soldier: Soldier) -> Hazard | None:
    """One that his route leads into, for want of a way round."""
    route = soldier.me.route
    if not soldier.squad.losses or route.status != "walking":
        return None
    way = [soldier.here, *route.points[route.next :]]
    for hazard in deadly_ground(soldier.squad, soldier.mind):
        reach = hazard.radius * 2 if route.request else HALTS_AT  # a way round may yet be found
        if math.dist(soldier.here, hazard.centre) < reach and passes(way, hazard):
            return hazard
    return None


def passes(way: list[tuple[float, float, float]], hazard: Hazard) -> bool:
    return any(distance_from_segment(hazard.centre, a, b) < hazard.radius * 0.8 for a, b in pairwise(way))


def _is_witness(sim: Simulation, other: Creature, victim: Creature) -> bool:
    mind, place = other.mind, sim.position(victim)
    if mind is None or other.team != victim.team or mind.mood == "idle":
        return False
    is_near = math.dist(sim.position(other), place) < SAME_FIGHT
    return is_near and (mind.mood == "excited" or is_in_view(sim, sim.eye(other), above(place, 1.0)))
