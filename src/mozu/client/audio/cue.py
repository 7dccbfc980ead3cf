"""A sound that the game asks for."""

from dataclasses import dataclass

from mozu.core.arrays import Vec

VITAL, TRIFLING = 4.0, 0.5  # weights, beside the usual 1
_LOUDEST_SPEED = 6.5  # m/s, of a step, a landing or a bounce


@dataclass(frozen=True, slots=True)
class SoundCue:
    name: str  # sounds/NAME.ogg, or one of its takes: NAME_1.ogg, NAME_2.ogg and so on
    position: Vec | None  # None for the player's own sounds, which come from no direction
    carries: float = 2.0  # metres within which it is at full strength
    volume: float = 1.0
    weight: float = 1.0  # its importance is this times its strength
    pitch: float = 1.0
    delay: float = 0.0  # seconds
    far_name: str = ""  # what it sounds like from afar, if that is another sound


def loudness_at(speed: float) -> float:
    return min(speed / _LOUDEST_SPEED, 1.0)
