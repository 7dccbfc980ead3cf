"""The rules of a skirmish, as config/skirmish.toml gives them."""

from typing import Annotated

import msgspec
from msgspec import Meta

from mozu.core.content.tables import Record

Wave = Annotated[int, Meta(ge=1)]


class Troop(Record, frozen=True):
    classname: str = msgspec.field(name="class")
    weapon: str = ""
    share: Annotated[float, Meta(gt=0, le=1e6)] = 1.0
    first_wave: Wave = 1
    last_wave: Wave | None = None


class SkirmishRules(Record, frozen=True):
    first_wave: Annotated[int, Meta(ge=1, le=1000)]
    growth: Annotated[float, Meta(ge=0, le=1000)]
    most_at_once: Annotated[int, Meta(ge=1, le=256)]
    breather: Annotated[float, Meta(ge=1, le=600)]
    troops: Annotated[list[Troop], Meta(min_length=1)]
    supplies: list[str]
    prizes: list[str]
    squad: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    kit: tuple[str, ...] = ()

    def size_of(self, wave: int) -> int:
        return self.first_wave + int(self.growth * (wave - 1))
