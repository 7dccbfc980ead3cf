"""The options of a dialogue, with the one that the player is on, and the time that is left."""

from functools import lru_cache

from mozu.client.frame import Frame
from mozu.client.ui.canvas import AMBER, GREY, INK, WHITE
from mozu.client.ui.hud import HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import PLATE, SMALL, Bar, Column, Part, Plate, Row, Text, fade
from mozu.sim.clock import ticks

CHOICES = Panel("choices", "right", 97, 400, covers_crosshair=True)
_FADING = ticks(0.2)
_BAR_STEPS = 200


class ChoiceList(HudLayer):
    def update(self, frame: Frame) -> None:
        """Even with the HUD off, as the game waits for it."""
        if (choice := frame.sim.state.story.open_choice) is None or not frame.me.is_alive:
            return
        texts, focus, heading, left = self._texts, frame.cursor.on(choice), "", None
        if choice.chooser is not None and not frame.viewer.is_me(choice.chooser):
            focus, heading = -1, texts("story.choosing", name=frame.sim.state.creatures[choice.chooser].name)
        if choice.until is not None:
            share = (choice.until - frame.tick) / max(choice.until - choice.since, 1)
            left = round(share * _BAR_STEPS) / _BAR_STEPS
        part = _options(tuple(map(texts, choice.options)), focus, heading, left)
        self._hud.show(CHOICES, part, opacity=fade(frame.tick + 2 - choice.since, _FADING))


@lru_cache(4)
def _options(options: tuple[str, ...], focus: int, heading: str, left: float | None) -> Part:
    rows: list[Part] = [Text(heading, SMALL, GREY, is_outlined=True)] if heading else []
    for index, option in enumerate(options):
        figure, words, ground = (INK, INK, AMBER) if index == focus else (AMBER, WHITE, PLATE)
        row = Row((Text(str(index + 1), 15, figure), Text(option, 18, words, 4)), 12, 1, "baseline")
        rows.append(Plate(row, 300, (14, 8), ground))
    if left is not None:
        rows.append(Plate(Bar(left, AMBER, 3), padding=(4, 3)))
    return Column(tuple(rows), 4)
