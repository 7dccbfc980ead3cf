"""Which of a dialogue's options the player is on. Only his answer reaches the world."""

from dataclasses import dataclass

from mozu.core.settings.keys import MOVES
from mozu.sim.clock import ticks
from mozu.sim.state.story import Choice

SETTLES = ticks(0.4)  # so that a key meant for the line before chooses nothing
_PIXELS = 60.0  # of the mouse's travel, from one option to the next
_STEPS = dict.fromkeys((*MOVES["up"], "+forward"), -1) | dict.fromkeys((*MOVES["down"], "+back"), 1)
_ACCEPTS = ("enter", "space", "pad_a", "mouse1", "+use", "+attack", "+jump")  # keys, and what keys run


@dataclass(slots=True)
class ChoiceCursor:
    _choice: Choice | None = None
    _moved: float = 0.0  # options from the default

    def on(self, choice: Choice) -> int:
        if choice is not self._choice:
            self._choice, self._moved = choice, 0.0
        return choice.default + round(self._moved)

    def slide(self, choice: Choice, pixels_down: float) -> None:
        self.on(choice)
        last = len(choice.options) - 1 - choice.default
        self._moved = min(max(self._moved + pixels_down / _PIXELS, -choice.default), last)

    def press(self, choice: Choice, key: str, command: str, now: int) -> tuple[bool, int | None]:
        """Whether the key is for the choice, and the option that it takes, if any."""
        if key in [str(number) for number in range(1, len(choice.options) + 1)]:
            return True, int(key) - 1
        if step := _STEPS.get(command) or _STEPS.get(key):
            wanted = (self.on(choice) + step) % len(choice.options)
            self._moved = wanted - choice.default
            return True, None
        if key in _ACCEPTS or command in _ACCEPTS:
            return True, self.on(choice) if now - choice.since >= SETTLES else None
        return False, None
