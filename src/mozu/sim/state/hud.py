"""What scripts have put on the players' screens. It says nothing of pixels, and nothing is translated yet."""

from dataclasses import dataclass, field
from typing import Literal

from mozu.core.arrays import Vec
from mozu.sim.clock import TICK

MAX_PANELS = 32  # on one player's screen

Anchor = Literal[
    "top left", "top", "top right", "left", "right", "bottom left", "bottom", "bottom right", "above", "below"
]  # fmt: skip
Tint = Literal["white", "grey", "amber", "red", "green", "blue"]
Sign = Literal["clock", "cross", "diamond", "dot", "flag", "key", "person", "star", "tick", "warning"]
Counting = Literal["down", "up", "paused"]
Size = Literal["small", "normal", "large"]


@dataclass(frozen=True, slots=True)
class Clock:
    """Its reading follows from the tick, so nothing has to wind it."""

    ticks: int  # that it read
    since: int  # on this tick
    counts: Counting = "down"

    def reading(self, tick: int) -> int:
        passed = max(tick - self.since, 0)
        return max(self.ticks + {"down": -passed, "up": passed, "paused": 0}[self.counts], 0)


@dataclass(frozen=True, slots=True)
class ScriptPanel:
    id: str
    player: int | None = None  # the number of the one who sees it, unless all do
    text: str = ""
    detail: str | None = None  # in place of its figures
    values: dict[str, str] = field(default_factory=dict)  # for the blanks of both
    value: float | None = None
    max: float | None = None
    clock: Clock | None = None
    bar: bool = True  # if it has a `max`
    icon: str = ""  # a Sign, or a picture's file
    color: Tint | None = None
    size: Size = "normal"
    anchor: Anchor = "top right"
    place: str | Vec | None = None  # with one it is a marker in the world
    in_scenes: bool = False
    script: str = ""  # the name of the one that showed it


@dataclass(frozen=True, slots=True)
class Fade:
    """Of the picture, towards a colour."""

    start: float  # opacities
    end: float
    since: int
    ticks: int
    color: Vec
    script: str = ""

    def opacity(self, tick: float) -> float:
        share = min(max((tick - self.since) / self.ticks, 0.0), 1.0) if self.ticks else 1.0
        return self.start + (self.end - self.start) * share


@dataclass(slots=True)
class ScriptHud:
    panels: list[ScriptPanel] = field(default_factory=list)  # the oldest first
    fade: Fade | None = None
    fades: dict[int, Fade] = field(default_factory=dict)  # of single players, by their numbers

    def seen_by(self, player: int | None) -> list[ScriptPanel]:
        """A player's own panel hides everybody's of the same id."""
        own = {each.id for each in self.panels if each.player == player}
        return [each for each in self.panels if each.player == (player if each.id in own else None)]

    def fade_of(self, player: int | None) -> Fade | None:
        return self.fade if player is None else self.fades.get(player, self.fade)


def seconds_on(clock: Clock, tick: int, ended_at: int | None) -> float:
    """Clocks stand still once the game is won or lost."""
    return clock.reading(tick if ended_at is None else ended_at) * TICK
