"""A kind of enemy, as config/enemies/NAME.toml gives it, and what one such enemy has in mind."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from mozu.core.arrays import Vec
from mozu.core.tables import Record

Mood = Literal["idle", "alert", "excited"]
Factor = Annotated[float, Meta(ge=0, le=100)]


class EnemyKind(Record, frozen=True):
    description: str
    behaviour: Literal["soldier", "runner"]
    models: Annotated[list[str], Meta(min_length=1)]
    weapon: str
    health: Annotated[float, Meta(gt=0, le=1e6)]
    pace: Annotated[float, Meta(gt=0, le=5)] = 1.0
    sight: Annotated[float, Meta(ge=0, le=10_000)] = 80.0
    field_of_view: Annotated[float, Meta(ge=0, le=360)] = 150.0
    turn_speed: Annotated[float, Meta(gt=0, le=10_000)] = 260.0
    reaction: Factor = 0.55
    aim_error: Annotated[float, Meta(ge=0, le=45)] = 2.2


class Difficulty(Record, frozen=True):
    damage: Factor
    reaction: Factor
    aim_error: Factor


class Difficulties(Record, frozen=True):
    easy: Difficulty
    normal: Difficulty
    hard: Difficulty


@dataclass(slots=True)
class Mind:
    state: str
    since: int = 0  # the tick on which it entered that state
    mood: Mood = "idle"
    seen: Vec | None = None  # the point of the player that is in sight now
    known: Vec | None = None  # where he was last seen or heard
    known_at: int = 0
    burst_from: int = 0  # ticks
    burst_until: int = 0
    aim_offset: tuple[float, float] = (0.0, 0.0)  # degrees, for this burst
    sidestep: float = 0.0
