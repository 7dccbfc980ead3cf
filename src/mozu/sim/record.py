"""How a game began and how it has gone, as plain data."""

from dataclasses import dataclass
from typing import Literal

Mode = Literal["mission", "skirmish", "backdrop"]


@dataclass(frozen=True, slots=True)
class Setup:
    """With its players, all that beginning the same game again takes."""

    mode: Mode = "mission"  # only a mission has its script and objectives; a backdrop is only looked at


@dataclass(slots=True)
class Score:
    shots: int = 0
    hits: int = 0  # shots that hurt somebody
    kills: int = 0
    headshots: int = 0  # among the kills
    deaths: int = 0
    damage_taken: float = 0.0
    has_shot_hit: bool = True  # the last one, however many pellets it had
    hurt_at: int = -1_000_000
