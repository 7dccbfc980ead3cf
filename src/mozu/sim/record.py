"""How a game began and how it has gone, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

Mode = Literal["mission", "skirmish", "backdrop"]


@dataclass(frozen=True, slots=True)
class Setup:
    """All that beginning the same game again takes."""

    mode: Mode = "mission"  # only a mission has its script and objectives; a backdrop is only looked at
    carried: dict[str, int] = field(default_factory=dict)  # rounds, by weapon, from the mission before


@dataclass(slots=True)
class Score:
    shots: int = 0
    hits: int = 0  # shots that hurt somebody
    kills: int = 0
    headshots: int = 0  # among the kills
    damage_taken: float = 0.0
    has_shot_hit: bool = True  # the last one, however many pellets it had
    was_last_hit_head: bool = False
    hurt_at: int = -1_000_000
    ended_at: int | None = None  # the tick on which it was won or lost
