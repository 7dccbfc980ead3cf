"""Calls for a game of teams against each other: who is in it, bringing them in, bots, and the result."""

from typing import Annotated, TypedDict

import msgspec
import numpy as np
from msgspec import Meta

from mozu.core.arrays import Vec
from mozu.core.content.mounts import content
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.script.api.call import DEAR, VERY_DEAR, Degrees, Place, Point, call
from mozu.script.api.names import FileName, Name, NewName, Text, Weapon, about
from mozu.script.api.navigation import SURVEY, Walk
from mozu.script.api.texts import Values, worded
from mozu.sim.ai.spawn_points import eyes_at, eyes_of
from mozu.sim.autoplay.contests import send
from mozu.sim.clock import TICK
from mozu.sim.command import Control
from mozu.sim.contest import respawning, supplies, teams
from mozu.sim.joining import LONGEST_NAME, PLAYER_MODEL, RIVAL_MODEL
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import NEUTRAL_TEAM
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.mode import MOST_POINTS, Contest
from mozu.sim.state.pilot import Errand, ErrandTask
from mozu.sim.state.player import Player
from mozu.sim.story.lookup import creature_named, point_of, the_player
from mozu.sim.story.sides import change_side

Team = Annotated[str, Meta(min_length=1, max_length=LONGEST_NAME)]
_UNIFORMS = (PLAYER_MODEL, RIVAL_MODEL)


class Terms(Record, frozen=True):
    """What kind of contest it is."""

    teams: Annotated[list[Team], Meta(min_length=2, max_length=16), about("Their names.")]
    models: Annotated[list[FileName], about("What each team's men look like.")] = msgspec.field(
        default_factory=list
    )
    people: Annotated[int, Meta(ge=1, le=16), about("The most who may join. Bots do not count.")] = 16
    friendly_fire: Annotated[float, Meta(ge=0, le=1), about("The share of a hit that a comrade takes.")] = 0.0


class Assignment(Record, frozen=True):
    """What a bot is to do."""

    place: Place
    task: Annotated[ErrandTask, about("`visit` the place, `guard` it, or hold `use` there.")] = "visit"
    heading: Annotated[Degrees | None, about("The way that a guard watches.")] = None


class Contestant(TypedDict):
    name: str
    team: str
    wish: str
    bot: bool
    piloted: bool
    errand: ErrandTask | None
    alive: bool
    dead_for: float | None
    pos: Vec
    using: bool


@call(VERY_DEAR)
def contest(sim: Simulation, terms: Terms) -> None:
    """Makes the game one of teams, which no death ends. All players wait on the bench to be respawned."""
    if len(set(terms.teams)) < len(terms.teams) or NEUTRAL_TEAM in terms.teams:
        raise CommandError(f"each team needs a name of its own, other than '{NEUTRAL_TEAM}'")
    if missing := next((each for each in terms.models if not content(each).exists), None):
        raise CommandError(f"there is no model '{missing}'")
    worn = terms.models or _UNIFORMS
    models = {team: worn[index % len(worn)] for index, team in enumerate(terms.teams)}
    teams.begin_contest(sim, Contest(dict.fromkeys(terms.teams, 0), models))
    sim.state.rules.most_players, sim.state.rules.friendly_fire = terms.people, terms.friendly_fire


@call(DEAR, only_asks=True)
def roster(sim: Simulation) -> list[Contestant]:
    """Gives all who are in the game, people and bots, with their teams and how they stand."""
    return [_told(sim, each) for each in sim.present_players()]


@call(DEAR)
def bench(sim: Simulation, player: Name, team: Team | None = None) -> None:
    """Takes a player out of the world until he is respawned, with no death; and puts him on this team."""
    teams.contest_of(sim, team)
    respawning.bench(sim, found := the_player(sim, player))
    if team is not None:
        change_side(sim, sim.creature_of(found), team)


@call(VERY_DEAR)
def respawn(sim: Simulation, player: Name, place: Place, heading: Degrees = 0.0) -> None:
    """Puts a player there, living or dead, with full health and his loadout."""
    if not (found := the_player(sim, player)).is_away:
        respawning.respawn(sim, found, point_of(sim, place), heading)


@call(VERY_DEAR, only_asks=True)
def unseen(
    sim: Simulation, places: list[Point], watchers: list[Place], most: Annotated[int, Meta(ge=1)] = 1
) -> list[int]:
    """Gives the indices of the first places that are free, and where none of the watchers would see a man."""
    points = np.array(places, np.float64).reshape(-1, 3)
    return [row + 1 for row in respawning.unseen_places(sim, points, _eyes(sim, watchers), most)]


@call(SURVEY, only_asks=True)
def hideouts(
    sim: Simulation,
    start: Place,
    furthest: Walk,
    watchers: list[Place],
    most: Annotated[int, Meta(ge=1)] = 1,
) -> list[Vec]:
    """Searches all the floor within a walk of the start for places that `game.unseen` would pass."""
    return respawning.hideouts(sim, point_of(sim, start), furthest, _eyes(sim, watchers), most)


@call()
def freeze(sim: Simulation, player: Name, is_frozen: bool = True) -> None:
    """Holds a player where he is: he can look round, but not move or fight. With false, lets him go."""
    the_player(sim, player).is_frozen = is_frozen


@call(VERY_DEAR)
def add_bot(sim: Simulation, name: NewName, team: Team, weapons: list[Weapon] | None = None) -> str:
    """Adds a player whom the game plays, on the bench, with these weapons of the armoury; gives his name."""
    for each in weapons or ():
        sim.catalog.weapon(each)
    return teams.add_bot(sim, name, team, Loadout(weapons or [])).script_name


@call(DEAR)
def remove_bot(sim: Simulation, name: Name) -> None:
    """Takes a bot out of the game."""
    teams.remove_bot(sim, the_player(sim, name))


@call()
def errand(sim: Simulation, player: Name, assignment: Assignment | None = None) -> None:
    """Tells a bot in a contest where to go and what to do there, until he dies. With no table, he hunts."""
    new = Errand(assignment.task, point_of(sim, assignment.place), assignment.heading) if assignment else None
    send(sim, the_player(sim, player), new)


@call()
def team_score(
    sim: Simulation, team: Team, change: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] = 0
) -> int:
    """Adds to a team's score, and gives what it now is."""
    scores = teams.contest_of(sim, team).teams
    scores[team] = min(max(scores[team] + change, -MOST_POINTS), MOST_POINTS)
    return scores[team]


@call()
def finish(sim: Simulation, reason: Text = "", values: Values | None = None) -> None:
    """Ends a contest. The team with the highest score has won; if several have it, it is a draw."""
    found, state = teams.contest_of(sim), sim.state
    if state.status == "playing":
        best = [team for team, score in found.teams.items() if score == max(found.teams.values())]
        found.winner = best[0] if len(best) == 1 else ""
        state.status, state.story.reason = "won", worded(sim, reason, values)


@call(VERY_DEAR)
def restock(sim: Simulation) -> None:
    """Puts the level's own pick-ups back as they were at the start."""
    supplies.restock(sim)


def _eyes(sim: Simulation, watchers: list[Place]) -> list[Vec]:
    eyes: list[Vec] = []
    for each in watchers:
        creature = creature_named(sim, each) if isinstance(each, str) else None
        eyes += eyes_of(sim, creature) if creature else eyes_at(point_of(sim, each))
    return eyes


def _told(sim: Simulation, player: Player) -> Contestant:
    creature, pilot, now = sim.creature_of(player), player.pilot, sim.state.tick
    errand = pilot.errand if pilot else player.errand
    has_died = creature.died_at is not None and not creature.is_removed
    return {
        "name": creature.name,
        "team": creature.team,
        "wish": player.first_team or creature.team,
        "bot": player.is_bot,
        "piloted": now < pilot.until if pilot else player.is_on_autoplay,
        "errand": errand.task if errand else None,
        "alive": creature.is_alive,
        "dead_for": (now - (creature.died_at or 0)) * TICK if has_died else None,
        "pos": sim.position(creature),
        "using": bool(creature.command.held & Control.USE),
    }
