"""Rules that a script has switched on."""

from dataclasses import dataclass

from mozu.core.content.phrases import Words

MOST_POINTS = 10**9  # that a player is awarded


@dataclass(frozen=True, slots=True)
class Scoring:
    """Points for each."""

    kill: int = 100
    headshot: int = 50  # beside the kill's
    civilian: int = -500


@dataclass(slots=True)
class ModeRules:
    scoring: Scoring | None = None  # with it, the result shows points
    corpses: int | None = None  # beyond so many, new men take their places
    progress: Words = ""  # how far the players have come
