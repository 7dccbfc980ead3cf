"""A time of day and a weather, by name."""

from dataclasses import dataclass
from typing import Literal, get_args

Time = Literal["dawn", "day", "dusk", "night"]
Weather = Literal["clear", "mist", "rain"]
TIMES: tuple[Time, ...] = get_args(Time)
WEATHERS: tuple[Weather, ...] = get_args(Weather)


@dataclass(frozen=True, slots=True)
class Conditions:
    """None is as the level was made."""

    time: Time | None = None
    weather: Weather | None = None
