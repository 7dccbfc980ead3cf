"""What hangs from what, and the clips that props play."""

from dataclasses import dataclass

from mozu.geometry.rigid import Transform
from mozu.sim.clock import TICK

MAX_DEPTH = 32  # parents above one child
FASTEST_CLIP = 100.0  # times its own speed


@dataclass(slots=True)
class ParentLink:
    parent: int  # an id
    bone: str
    offset: Transform  # of the child, from the parent or the bone
    at: Transform  # where that last put it in the world
    since: int = 0  # the tick on which it was attached


@dataclass(frozen=True, slots=True)
class PropClip:
    clip: str
    duration: float  # seconds, at its own speed
    since: int  # the tick on which it was at `start` seconds
    start: float = 0.0
    speed: float = 1.0  # below 0 it runs backwards
    loops: bool = True
    is_paused: bool = False
    solid_at: float | None = None  # the seconds of the pose that is collided with, if not its rest pose

    def seconds_at(self, tick: float) -> float:
        seconds = self.start + (0.0 if self.is_paused else max(tick - self.since, 0.0) * TICK * self.speed)
        return (
            seconds % self.duration if self.loops and self.duration else min(max(seconds, 0.0), self.duration)
        )

    def is_running(self, tick: float) -> bool:
        end = self.duration if self.speed > 0.0 else 0.0
        return not self.is_paused and bool(self.speed) and (self.loops or self.seconds_at(tick) != end)
