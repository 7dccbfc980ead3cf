"""What a walking clip promises, so that feet can be placed for it at any speed and on any ground."""

from dataclasses import dataclass

from mozu.anim.mixer import smoothstep
from mozu.core.jit.kernel import jitable
from mozu.core.strictmath import power
from mozu.formats.model import Clip

Home = tuple[float, float, float]  # x and y in the model's space, and heading


@jitable
def swing_covered(swing: float) -> float:
    """The share of its step that a foot has covered, this far through its swing. It trails, then whips."""
    return smoothstep(power(swing, 1.2))


@dataclass(frozen=True, slots=True)
class Stride:
    """Read from a clip's notes. The left foot lands as a cycle begins, and the right half way through."""

    seconds: float
    speed: float  # metres a second
    stance: float  # the share of a cycle that a foot is down
    homes: tuple[Home, Home]  # where the left and the right foot are in the middle of their stances

    @classmethod
    def of(cls, clip: Clip) -> "Stride":
        note = clip.notes.get
        left, right = (
            (note(f"{foot}_x", x), note(f"{foot}_y", 0.0), note(f"{foot}_heading", 0.0))
            for foot, x in (("left", -0.12), ("right", 0.12))
        )
        stance = min(max(note("stance", 0.6), 0.1), 0.9)
        return cls(max(clip.duration, 0.1), note("speed", 0.0), stance, (left, right))
