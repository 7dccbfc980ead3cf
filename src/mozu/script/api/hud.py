"""Calls that put panels, markers and fades on the players' screens."""

from dataclasses import replace
from typing import Annotated, get_args

import msgspec

from mozu.core.content.mounts import content
from mozu.core.content.phrases import figure
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError, did_you_mean
from mozu.formats.images import image_size
from mozu.formats.model import TextureImage
from mozu.script.api.call import DEAR, Place, call
from mozu.script.api.names import Icon, Name, NewPanelId, PanelId, Text, about
from mozu.script.api.texts import Values, spelled
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.hud import Anchor, Clock, Counting, Fade, ScriptPanel, Sign, Size, Tint, seconds_on
from mozu.sim.story import panels
from mozu.sim.story.lookup import point_of, the_player

_Number = Annotated[float, msgspec.Meta(ge=-1e12, le=1e12)]
_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_Span = Annotated[float, msgspec.Meta(ge=0, le=1e6)]
_LONGEST_ID = 100


class Panel(Record, frozen=True):
    """What a panel shows. With a `text` it is the whole panel; without, only these keys change."""

    text: Text | float | None = None
    values: Annotated[Values | None, about("For the blanks of `text` and `detail`.")] = None
    value: Annotated[_Number | None, about("A figure to show beside the text.")] = None
    max: Annotated[_Number | None, about("What the value or the timer is out of. It adds a bar.")] = None
    timer: Annotated[_Span | None, about("Seconds on a clock that runs by itself.")] = None
    counts: Annotated[Counting | None, about("Which way the clock runs; by default down.")] = None
    detail: Annotated[Text | None, about("A second text, in place of the figures.")] = None
    bar: Annotated[bool | None, about("False leaves the bar out.")] = None
    icon: Annotated[Icon | None, about(f"One of {', '.join(get_args(Sign))}; or a picture's file.")] = None
    color: Tint | None = None
    size: Size | None = None
    anchor: Annotated[Anchor | None, about("Where it would like to be; by default top right.")] = None
    place: Annotated[Place | None, about("Makes it a marker in the world, which follows a name.")] = None
    in_scenes: Annotated[bool | None, about("True keeps it on show during dialogues and cutscenes.")] = None


class Fading(Record, frozen=True):
    """How the picture fades."""

    seconds: _Span = 1.0
    color: Annotated[tuple[_Share, _Share, _Share] | None, about("From 0 to 1; at first black.")] = None


@call(DEAR)
def hud(sim: Simulation, id_: NewPanelId, panel: Panel | None = None, player: Name | None = None) -> None:
    """Shows or changes a panel or a marker, for all players or for one. With no table, takes it away."""
    number = _number_of(sim, player)
    if not 0 < len(id_) <= _LONGEST_ID:
        raise CommandError(f"a panel's id has from 1 to {_LONGEST_ID} characters")
    if panel is None:
        return panels.hide_panel(sim, id_, number)
    old = panel.text is None and panels.panel_of(sim, id_, number)
    old = old or ScriptPanel(id_)
    if panel.icon and panel.icon != old.icon:
        require_icon(panel.icon)
    if panel.place is not None:
        point_of(sim, panel.place)
    given = {key: each for key, each in msgspec.structs.asdict(panel).items() if each is not None}
    given["values"] = old.values if panel.values is None else spelled(panel.values)
    if isinstance(panel.text, float):
        given["text"] = figure(panel.text)
    clock = _wound(sim, old.clock, given.pop("timer", None), given.pop("counts", None))
    return panels.show_panel(
        sim, replace(old, player=number, clock=clock, script=sim.script.current, **given)
    )


@call(only_asks=True)
def timer(sim: Simulation, id_: PanelId, player: Name | None = None) -> float | None:
    """The seconds on a panel's clock, or nil if it has none."""
    panel, state = panels.panel_of(sim, id_, _number_of(sim, player)), sim.state
    return seconds_on(panel.clock, state.tick, state.ended_at) if panel and panel.clock else None


@call()
def fade(sim: Simulation, opacity: _Share, how: Fading | None = None, player: Name | None = None) -> None:
    """Fades the picture out, to 1, or back in, to 0, for all players or for one. It does not wait."""
    screens, now, number = sim.state.story.hud, sim.state.tick, _number_of(sim, player)
    how, old = how or Fading(), screens.fade_of(number)
    start = old.opacity(now) if old else 0.0
    color = how.color or (old.color if old and start else (0.0, 0.0, 0.0))
    new = Fade(start, opacity, now, ticks(how.seconds), color, sim.script.current)
    if number is None:
        screens.fade, screens.fades = new, {}
    else:
        screens.fades[number] = new


def _number_of(sim: Simulation, player: str | None) -> int | None:
    return None if player is None else the_player(sim, player).number


def _wound(sim: Simulation, old: Clock | None, seconds: float | None, way: Counting | None) -> Clock | None:
    now = sim.state.tick
    if seconds is not None:
        return Clock(ticks(seconds), now, way or (old.counts if old else "down"))
    if way is None or (old and way == old.counts):
        return old
    if old is None and way != "up":
        raise CommandError("this panel has no clock; give it a `timer`")
    return Clock(old.reading(now) if old else 0, now, way)


def require_icon(name: str) -> None:
    """Raises MozuError."""
    if name in get_args(Sign):
        return
    if not (file := content(name)).exists:
        raise CommandError(f"there is no icon or picture '{name}'{did_you_mean(name, get_args(Sign))}")
    image_size(TextureImage(file))
