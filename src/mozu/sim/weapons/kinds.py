"""A kind of weapon, as config/weapons/NAME.toml gives it, and one such weapon in somebody's hands."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from mozu.core.tables import Record

Mode = Literal["semi", "auto"]
Seconds = Annotated[float, Meta(ge=0, le=60)]
Degrees = Annotated[float, Meta(ge=0, le=45)]


class WeaponKind(Record, frozen=True):
    title: str
    model: str
    clips: str
    sounds: str
    group: Annotated[int, Meta(ge=1, le=6)]
    magazine: Annotated[int, Meta(ge=1, le=100_000)]
    spare_magazines: Annotated[int, Meta(ge=0, le=1000)]
    modes: Annotated[list[Mode], Meta(min_length=1)]
    rounds_per_minute: Annotated[float, Meta(ge=1, le=3600)]
    damage: Annotated[float, Meta(ge=0, le=1e6)]
    range: Annotated[float, Meta(gt=0, le=10_000)]
    spread: Degrees
    spread_aimed: Degrees
    spread_per_shot: Degrees
    spread_recovery: Degrees
    draw: Seconds
    reload_tactical: Seconds
    reload_empty: Seconds
    hold: Literal["rifle", "pistol", "launcher", "hand"] = "rifle"
    part_clips: str = "models/clips/rifle_parts.glb"  # what its parts do in other people's hands


@dataclass(slots=True)
class Gun:
    kind: str
    ammo: int  # the chambered round included
    reserve: int
    mode: Mode
    state: str = "drawing"
    since: int = 0  # the tick on which it entered that state
    next_shot: float = 0.0  # the tick from which it can fire again
    last_shot: int = -1000
    bloom: float = 0.0  # degrees of spread that firing has added

    @classmethod
    def fresh(cls, name: str, kind: WeaponKind, tick: int) -> "Gun":
        mode: Mode = "auto" if "auto" in kind.modes else "semi"
        return cls(name, kind.magazine, kind.magazine * kind.spare_magazines, mode, since=tick)
