"""Rules that a script, a level or a mode has switched on."""

from dataclasses import dataclass

from mozu.core.content.phrases import Words
from mozu.sim.state.briefing import Briefing

MOST_PLAYERS = 16  # that a mode may have room for
MOST_POINTS = 10**9  # that a player is awarded


@dataclass(frozen=True, slots=True)
class Scoring:
    """Points for each."""

    kill: int = 100
    headshot: int = 50  # beside the kill's
    civilian: int = -500


@dataclass(frozen=True, slots=True)
class Operation:
    """With the mode and the level, all that makes one operation the same for everybody."""

    seed: int
    threat: int  # from 1: how strong the enemy is
    rung: str = ""  # its name in the ladder, if it is on it


@dataclass(slots=True)
class Contest:
    """Teams of players against one another. No death ends it, and only its script brings anybody in."""

    teams: dict[str, int]  # their scores
    models: dict[str, str]  # that their men wear
    winner: str = ""  # once the game is over, unless it is a draw


@dataclass(slots=True)
class ModeRules:
    scoring: Scoring | None = None  # with it, the result shows points
    limits_guns: bool = False  # a player has room for no more than a loadout holds
    corpses: int | None = None  # beyond so many, new men take their places
    most_players: int = 4  # who may be there at once
    helps_up: bool = True  # a player with a comrade on his feet goes down before he dies
    revives: bool = True  # a dead player comes back beside a comrade in a lull
    friendly_fire: float = 0.25  # the share of his damage that a player does to a comrade
    contest: Contest | None = None
    progress: Words = ""  # how far the players have come
    briefing: Briefing | None = None
    refusal: Words = ""  # why the mode cannot be played on this level
