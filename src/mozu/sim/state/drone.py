"""A drone's flight, as plain data."""

from dataclasses import dataclass, field

from mozu.core.arrays import Vec

HEIGHT = 0.5  # metres: that of its row in `bodies`
MIDDLE = 0.35  # metres above that row's position, which is where soldiers aim


@dataclass(slots=True)
class DroneFlight:
    """Places are those of its middle."""

    velocity: Vec = (0.0, 0.0, 0.0)
    goal: Vec | None = None
    course: list[Vec] = field(default_factory=list)  # the points that it has yet to pass
    planned_at: int = 0  # a tick
    nearest: float = 0.0  # metres: the closest that it has come to the next point
    gained_at: int = 0  # the tick on which it did
    tilt: tuple[float, float] = (0.0, 0.0)  # degrees of pitch and roll
    is_wrecked: bool = False  # it has hit the ground
