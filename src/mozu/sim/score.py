"""Keeps each player's figures for the result screen."""

from mozu.sim.simulation import Blow, Simulation
from mozu.sim.state.game import Creature


def count_shot(sim: Simulation, shooter: Creature) -> None:
    if player := sim.player_of(shooter):
        player.score.shots, player.score.has_shot_hit = player.score.shots + 1, False


def keep_score(sim: Simulation, blow: Blow) -> None:
    """A handler of the hit chain."""
    if victim := sim.player_of(blow.target):
        victim.score.damage_taken += float(blow.damage)
        victim.score.deaths += blow.has_killed
        victim.score.hurt_at = sim.state.tick
    if blow.by and blow.by is not blow.target and (shooter := sim.player_of(blow.by)):
        score = shooter.score
        score.hits, score.has_shot_hit = score.hits + (not score.has_shot_hit), True
        score.kills += blow.has_killed
        score.headshots += blow.has_killed and blow.zone == "head"
