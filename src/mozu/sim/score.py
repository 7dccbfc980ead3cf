"""Keeps each player's figures for the result screen, and holds him to account for civilians."""

from mozu.sim.events import Message
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.debrief import Figures
from mozu.sim.state.game import NEUTRAL_TEAM, Creature, GameState
from mozu.sim.state.mode import Scoring
from mozu.sim.state.player import Score


def count_shot(sim: Simulation, shooter: Creature) -> None:
    if player := sim.player_of(shooter):
        player.score.shots, player.score.has_shot_hit = player.score.shots + 1, False


def count_hit(sim: Simulation, shooter: Creature) -> None:
    if player := sim.player_of(shooter):
        score = player.score
        score.hits, score.has_shot_hit = score.hits + (not score.has_shot_hit), True


def keep_score(sim: Simulation, hit: ActorDamage) -> None:
    """A handler of the hit chain."""
    if victim := sim.player_of(hit.target):
        victim.score.damage_taken += float(hit.damage)
        victim.score.deaths += hit.has_killed
        victim.score.hurt_at = sim.state.tick
    if hit.by and hit.by is not hit.target and (shooter := sim.player_of(hit.by)):
        score = shooter.score
        if _is_bystander(sim, hit.target, hit.by):
            if hit.has_killed and is_civilian(sim, hit.target):
                _answer_for_civilian(sim, score)
            return
        if (hit.armour and not hit.damage) or (
            (hit.target.mate or victim) and hit.target.team == hit.by.team
        ):
            return
        if sim.state.rules.contest and hit.target.team == hit.by.team:
            return
        count_hit(sim, hit.by)
        score.kills += hit.has_killed
        score.headshots += hit.has_killed and hit.zone == "head"


def points_of(state: GameState, score: Score) -> int:
    each = state.rules.scoring or Scoring()
    earned = each.kill * score.kills + each.headshot * score.headshots + each.civilian * score.civilians
    return earned + score.awarded


def figures_of(state: GameState, score: Score) -> Figures:
    tally = score.shots, score.hits, score.kills, score.headshots, score.civilians
    return Figures(points_of(state, score), *tally, score.damage_taken)


def _is_bystander(sim: Simulation, creature: Creature, shooter: Creature) -> bool:
    """A civilian who has not been turned against him, or any neutral who is not a beaten foe."""
    has_surrendered = creature.mind is not None and creature.mind.state == "surrendered"
    is_neutral = creature.team == NEUTRAL_TEAM and not has_surrendered
    return is_neutral or (is_civilian(sim, creature) and not creature.is_foe_of(shooter))


def is_civilian(sim: Simulation, creature: Creature) -> bool:
    kind = sim.catalog.enemies.get(creature.classname)
    return kind is not None and "civilian" in kind.behaviours


def _answer_for_civilian(sim: Simulation, score: Score) -> None:
    state, allowed = sim.state, sim.level.entities[0].number("civilian_deaths", 0.0)
    score.civilians += 1
    sim.emit(Message("score.civilian_killed"))
    killed = sum(each.score.civilians for each in state.players)  # integers
    if state.setup.mode == "mission" and state.status == "playing" and 0 <= allowed < killed:
        state.status, state.story.reason = "lost", "score.civilian_killed"
