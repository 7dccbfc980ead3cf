"""The rules of a skirmish, as config/skirmish.toml gives them, and how far one has got."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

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

    def size_of(self, wave: int) -> int:
        return self.first_wave + int(self.growth * (wave - 1))


@dataclass(slots=True)
class Skirmish:
    phase: Literal["opening", "breather", "wave"] = "opening"
    wave: int = 0  # the one that is on, or was last beaten
    due: int = 0  # the tick on which the breather ends, or more men may come
    to_come: list[int] = field(default_factory=list)  # into the rules' troops
    men_left: int = 0  # those too
