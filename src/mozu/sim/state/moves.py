"""What a body does besides walking: lying down, the maneuvers that take both hands, and easing a door."""

from dataclasses import dataclass
from typing import Literal

from mozu.core.arrays import Vec

ManeuverKind = Literal["climb", "takedown", "seized", "drag", "dragged"]
Stance = Literal["stand", "crouch", "prone"]

PRONE_HEIGHT = 0.7  # metres, of the ball round the head and shoulders of one who lies
PRONE_SINKING = 0.14  # metres by which his eye is lower than that height alone would have it


@dataclass(frozen=True, slots=True)
class Maneuver:
    """The weapon is put aside for as long as it lasts. The dead are `seized` and `dragged`."""

    kind: ManeuverKind
    since: int
    until: int  # a drag goes on after it, which is when he has taken hold
    heading: float  # of the body, wherever the eyes look
    start: Vec  # of the feet
    end: Vec
    other: int | None = None  # the creature on the other end of it
    foot: Vec = (0.0, 0.0, 0.0)  # of a ledge: where the climber rises
    height: float = 1.75  # of the climber's body as he began

    def progress(self, tick: float) -> float:
        """From 0 to 1."""
        return min(max((tick - self.since) / max(self.until - self.since, 1), 0.0), 1.0)


@dataclass(slots=True)
class Prone:
    """The head and shoulders are over the body's position, and the rest lies behind them."""

    heading: float
    share: float = 0.0  # 0 on his knees, and 1 flat
    pitch: float = 0.0  # degrees, of the ground
    roll: float = 0.0
    ground: float = 0.0  # metres above the body's position, which on a slope is in the air
    is_rising: bool = False
    is_hemmed_in: bool = False  # he has no room to turn to where he looks


@dataclass(frozen=True, slots=True)
class Easing:
    """A hand on a door."""

    door: int  # into Level.entities
    opens: bool
    since: int
