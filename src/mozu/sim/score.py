"""Keeps each player's figures for the result screen."""

from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import Creature


def count_shot(sim: Simulation, shooter: Creature) -> None:
    if player := sim.player_of(shooter):
        player.score.shots, player.score.has_shot_hit = player.score.shots + 1, False


def keep_score(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain."""
    if victim := sim.player_of(hit.target):
        victim.score.damage_taken += float(hit.damage)
        victim.score.deaths += hit.has_killed
        victim.score.hurt_at = sim.state.tick
    if hit.by and hit.by is not hit.target and (shooter := sim.player_of(hit.by)):
        score = shooter.score
        score.hits, score.has_shot_hit = score.hits + (not score.has_shot_hit), True
        score.kills += hit.has_killed
        score.headshots += hit.has_killed and hit.zone == "head"
