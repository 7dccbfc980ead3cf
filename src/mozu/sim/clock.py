"""The simulation's only measure of time."""

TICKS_PER_SECOND = 60
TICK = 1.0 / TICKS_PER_SECOND  # seconds


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)
