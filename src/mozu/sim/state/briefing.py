"""What a script tells the players before they set out. Nothing is translated yet."""

from dataclasses import dataclass, field

from mozu.core.arrays import Vec
from mozu.core.content.phrases import Words
from mozu.sim.state.hud import Sign, Tint


@dataclass(frozen=True, slots=True)
class MapMark:
    position: Vec
    text: Words = ""
    icon: Sign = "dot"
    color: Tint = "white"
    radius: float = 0.0  # metres of ground round it that are shaded


@dataclass(frozen=True, slots=True)
class MapRoute:
    points: list[Vec]
    color: Tint = "white"
    is_dashed: bool = False


@dataclass(frozen=True, slots=True)
class Briefing:
    title: Words
    paragraphs: list[Words] = field(default_factory=list)
    facts: list[tuple[Words, Words]] = field(default_factory=list)
    marks: list[MapMark] = field(default_factory=list)
    routes: list[MapRoute] = field(default_factory=list)
