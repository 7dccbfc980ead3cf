"""A game that is over, judged for one player: its score and medals. docs/records.md has the same rules."""

from dataclasses import dataclass
from typing import Literal, get_args

from mozu.sim.clock import TICK
from mozu.sim.score import figures_of
from mozu.sim.simulation import Simulation
from mozu.sim.state.debrief import Figures
from mozu.sim.state.game import GameState
from mozu.sim.state.player import Player

Aspect = Literal["time", "stealth", "accuracy", "squad", "civilians", "extras"]
ASPECTS: tuple[Aspect, ...] = get_args(Aspect)  # each has a medal of its name
GRADES = ("bronze", "silver", "gold")

FOR_WINNING, FOR_GOAL, FOR_FIND = 2000, 500, 150
WORTH: dict[Aspect, int] = {"time": 2000, "stealth": 2000, "accuracy": 1500, "squad": 1000, "civilians": 1500}
USUAL_PAR = 600.0
_GRADED_AT = 0.5, 0.75, 0.9  # of all that there was to earn
_IF_LOST = 0.25  # of the points
_GOOD_SHOT, _FEWEST_SHOTS = 0.6, 5


@dataclass(frozen=True, slots=True)
class Rating:
    share: float | None  # from 0 to 1; none if there was nothing to judge
    is_excellent: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    score: int
    seconds: float
    par: float
    figures: Figures
    ratings: dict[Aspect, Rating]
    points: dict[Aspect, int]  # empty in a game that keeps its own
    medals: list[str]  # among ASPECTS and GRADES
    counts: bool  # as a result: a win, or any end of a mode that is played for points


def judge(sim: Simulation, player: Player) -> Verdict:
    state, debrief = sim.state, sim.state.debrief
    figures = player.conduct.final or figures_of(state, player.score)
    seconds, is_won = (state.ended_at or state.tick) * TICK, state.status == "won"
    par = debrief.par or max(sim.level.entities[0].number("par", USUAL_PAR), 1.0)
    ratings: dict[Aspect, Rating] = {
        "time": Rating(_clamped(1.25 - 0.5 * seconds / par), seconds <= par) if is_won else Rating(None),
        "stealth": _stealth(state, player),
        "accuracy": _accuracy(figures),
        "squad": _squad(player),
        "civilians": _civilians(state, figures),
        "extras": _extras(state),
    }
    points: dict[Aspect, int]
    grades: tuple[int, ...]
    if state.rules.scoring:
        points, score, grades = {}, figures.points, debrief.grades or ()
    else:
        points, grades = _points(state, ratings), debrief.grades or _usual_grades(state)
        score = FOR_WINNING * is_won + sum(points.values())  # integers
    counts = is_won or bool(state.status == "lost" and state.rules.scoring and state.setup.is_mode)
    medals: list[str] = [name for name in within_reach(state) if ratings[name].is_excellent]
    medals += [name for name, least in zip(GRADES, grades, strict=False) if score >= least]
    is_earned = counts and debrief.is_whole and not state.standing.cheat
    return Verdict(score, seconds, par, figures, ratings, points, medals if is_earned else [], counts)


def within_reach(state: GameState) -> tuple[Aspect, ...]:
    """The other medals would go to whoever fell at once."""
    return ASPECTS if state.status == "won" else ("accuracy",)


def _usual_grades(state: GameState) -> tuple[int, ...]:
    extras = FOR_GOAL * len(state.debrief.goals) + FOR_FIND * state.secrets
    most = FOR_WINNING + sum(WORTH.values()) + extras  # integers
    return tuple(round(most * share) for share in _GRADED_AT)


def _points(state: GameState, ratings: dict[Aspect, Rating]) -> dict[Aspect, int]:
    """What could not go wrong, such as a squad that there was not, earns in full if the game is won."""
    unjudged = float(state.status == "won")
    shares = {name: unjudged if each.share is None else each.share for name, each in ratings.items()}
    points = {name: worth * shares[name] for name, worth in WORTH.items()}
    done = [each for each in state.debrief.goals.values() if each.state == "done"]
    points["extras"] = FOR_GOAL * len(done) + FOR_FIND * state.secrets_found
    if not state.debrief.is_whole:
        points["stealth"] = 0
    if state.status != "won":
        points = {name: each * _IF_LOST for name, each in points.items()}
    return {name: round(each) for name, each in points.items()}


def _stealth(state: GameState, player: Player) -> Rating:
    witnesses, debrief = len(player.conduct.witnesses), state.debrief
    if not (debrief.is_whole and (debrief.has_had_watchers or debrief.alarms)):
        return Rating(None)
    return Rating(1 / (1 + witnesses / 6 + debrief.alarms / 2), not (witnesses or debrief.alarms))


def _accuracy(figures: Figures) -> Rating:
    if not figures.shots:
        return Rating(None)
    share = figures.hits / figures.shots
    return Rating(_clamped(share / _GOOD_SHOT), share >= _GOOD_SHOT and figures.shots >= _FEWEST_SHOTS)


def _squad(player: Player) -> Rating:
    conduct = player.conduct
    if not (men := len(conduct.mates) + conduct.mates_lost):
        return Rating(None)
    got_up = max(conduct.mates_downed - conduct.mates_lost, 0)
    return Rating(_clamped(1 - (conduct.mates_lost + got_up / 4) / men), not conduct.mates_lost)


def _civilians(state: GameState, figures: Figures) -> Rating:
    if not (state.debrief.has_had_civilians or figures.civilians):
        return Rating(None)
    harm = figures.civilians / 2 + state.debrief.civilians_lost / 4
    return Rating(_clamped(1 - harm), not harm)


def _extras(state: GameState) -> Rating:
    goals = state.debrief.goals.values()
    if not (offered := len(goals) + state.secrets):
        return Rating(None)
    taken = len([each for each in goals if each.state == "done"]) + state.secrets_found
    return Rating(_clamped(taken / offered), taken >= offered)


def _clamped(share: float) -> float:
    return min(max(share, 0.0), 1.0)
