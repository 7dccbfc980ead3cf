"""What a script's panel says just now. It needs no window, so a headless game can tell it too."""

import math
from functools import lru_cache
from typing import Any, NamedTuple

from mozu.core.content.localization import Texts
from mozu.core.content.phrases import Phrase
from mozu.sim.state.game import GameState
from mozu.sim.state.hud import ScriptPanel, Size, Tint, seconds_on

_LAST_SECONDS = 10.0  # in which a countdown is red
_BAR_STEPS = 200


class Look(NamedTuple):
    """A panel as it reads just now, in the player's language."""

    text: str
    figures: str
    share: float | None
    icon: str
    tint: Tint | None
    size: Size


def look_of(panel: ScriptPanel, state: GameState, texts: Texts) -> Look:
    clock = panel.clock
    amount, tint = panel.value, panel.color
    own = {name: _figure(each) for name in ("value", "max") if (each := getattr(panel, name)) is not None}
    figures = " / ".join(own.values()) if "value" in own else ""
    if clock:
        seconds = seconds_on(clock, state.tick, state.ended_at)
        whole = (math.floor if clock.counts == "up" else math.ceil)(round(seconds, 3))
        own |= {"time": _clock_time(whole), "seconds": str(whole)}
        amount = seconds if amount is None else amount
        is_short = clock.counts == "down" and seconds <= _LAST_SECONDS and panel.detail is None
        tint = tint or ("red" if is_short else None)
    blanks = texts.blanks_of(panel.text)
    shown = [figures] * ("value" not in blanks) + [own.get("time", "")] * (not blanks & {"time", "seconds"})
    values = own | panel.values
    detail = "   ".join(filter(None, shown)) if panel.detail is None else texts(Phrase(panel.detail, values))
    share = None
    if panel.bar and panel.max is not None:
        share = min(max((amount or 0.0) / panel.max, 0.0), 1.0) if panel.max > 0.0 else 0.0
        share = round(share * _BAR_STEPS) / _BAR_STEPS
    text = texts(Phrase(panel.text, values))
    return Look(text, detail, share, panel.icon, tint, panel.size)


def undrawn_panels(state: GameState, player: int, texts: Texts) -> dict[str, Any]:
    """For `dump hud` with no picture: those that this player would be shown."""
    items = []
    for panel in state.story.hud.seen_by(player):
        if panel.in_scenes or not state.story.scene:
            look = look_of(panel, state, texts)
            items.append(
                {"id": panel.id, "text": " ".join(filter(None, (look.text, look.figures))), "rect": None}
            )
    return {"items": items, "overlays": []}


@lru_cache(64)
def _figure(number: float) -> str:
    return f"{round(number, 2) + 0.0:.2f}".rstrip("0").removesuffix(".")


def _clock_time(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
