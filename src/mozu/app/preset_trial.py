"""Picks `r_preset` from the times of frames: the best that is smooth, tried from the top down."""

from statistics import quantiles
from typing import Any

from mozu.core.settings import options
from mozu.core.settings.store import Settings

SMOOTH = 1 / 60  # seconds. Our work and the card's are timed end to end, which leaves room for a fight.
_WORTH_IT = 1.15  # how many times as fast a worse picture must be
_UNTIMED_FRAMES = 4  # in which the scene is made, shaders compile and textures go to the card
_FEWEST_FRAMES, _MOST_FRAMES, _ENOUGH_SECONDS = 6, 60, 1.5
_ORIGIN = "the timing of the first start"


class PresetTrial:
    """It changes no setting that the user has chosen. Software drawing has its own, and is only timed."""

    def __init__(self, settings: Settings, chosen: set[str], is_software: bool) -> None:
        self.timed: dict[str, float] = {}  # a frame's seconds, by preset
        self.picked = ""
        self._settings, self._is_software = settings, is_software
        self._before = {each: settings[each] for each in options.PRESETS["high"] if each.name not in chosen}
        self._untried = ["low"] if is_software else ["high", "medium", "low"]
        self._frames: list[float] = []

    def add_frame(self, seconds: float) -> None:
        self._frames.append(seconds)
        frames = self._frames[_UNTIMED_FRAMES:]
        if len(frames) < (_FEWEST_FRAMES if sum(frames) > _ENOUGH_SECONDS else _MOST_FRAMES):
            return
        # The lower quartile: other programs and late compiling can only ever make a frame longer.
        self.timed[self._untried.pop(0)] = typical = quantiles(frames)[0]
        self._frames = []
        if typical <= SMOOTH or not self._untried:
            enough = SMOOTH if typical <= SMOOTH else _WORTH_IT * min(self.timed.values())
            self.picked = next(preset for preset, each in self.timed.items() if each <= enough)
        if not self._is_software:
            self._apply(options.PRESETS[self.picked or self._untried[0]])

    def give_up(self) -> None:
        if self.timed:
            self._apply(self._before)

    def _apply(self, values: dict[options.Setting[Any], Any]) -> None:
        for setting in self._before:
            self._settings.set(setting, values[setting], _ORIGIN)
