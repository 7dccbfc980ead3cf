"""Keeps the figures of the result screen."""

from mozu.sim.events import Death, Event, Hit, Shot
from mozu.sim.state import PLAYER, GameState


def keep_score(state: GameState, event: Event) -> None:
    score, player = state.score, state.creatures[PLAYER].name
    if isinstance(event, Shot) and event.number == PLAYER:
        score.shots, score.has_shot_hit = score.shots + 1, False
    elif isinstance(event, Hit) and event.number == PLAYER:
        score.damage_taken, score.hurt_at = score.damage_taken + event.damage, event.tick
    elif isinstance(event, Hit) and event.by == player:
        score.hits += not score.has_shot_hit
        score.has_shot_hit, score.was_last_hit_head = True, event.zone == "head"
    elif isinstance(event, Death) and event.by == player and event.number != PLAYER:
        score.kills += 1
        score.headshots += score.was_last_hit_head
