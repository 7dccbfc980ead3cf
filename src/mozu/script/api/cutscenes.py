"""Calls that stage dialogues, cutscenes and radio lines. The prelude does their waiting."""

import math
import unicodedata
from typing import Annotated

import msgspec

from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.localization import texts_of
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError, nearest_or_all
from mozu.core.settings import options
from mozu.script.api.call import DEAR, Place, Seconds, call
from mozu.script.api.names import (
    Clip,
    Expression,
    Name,
    Text,
    about,
)
from mozu.script.api.texts import Values, worded
from mozu.sim.clock import ticks
from mozu.sim.events import Radio
from mozu.sim.simulation import Simulation
from mozu.sim.state.story import EXPRESSIONS, CameraShot, DialogueLine, Transmission
from mozu.sim.story import cutscenes
from mozu.sim.story.lookup import point_of, the_creature
from mozu.sim.story.lull import is_lull

_PAUSE, _PER_LETTER, _PER_IDEOGRAPH = 1.3, 0.055, 0.15  # seconds that a line takes
_ROUND_A_RECORDING = 0.45  # seconds, for the radio's squelch and a breath


class Manner(Record, frozen=True):
    """How a line is spoken."""

    gesture: Clip = "talk"
    expression: Expression = "neutral"
    seconds: Annotated[Seconds | None, about("By default they follow from the English text.")] = None
    name: Annotated[Text | None, about("The speaker's name, as it is shown.")] = None
    values: Annotated[Values | None, about("For the blanks of its text.")] = None


class Framing(Record, frozen=True):
    """A shot: the camera glides along a curve through the places in `path`."""

    path: Annotated[list[Place], msgspec.Meta(min_length=1)]
    look: Place
    look_to: Annotated[Place | None, about("What it turns towards meanwhile.")] = None
    seconds: Seconds = 3.0
    fov: Annotated[float, msgspec.Meta(ge=5, le=120), about("In vertical degrees.")] = 45.0


@call(is_private=True)
def begin_scene(sim: Simulation) -> bool | None:
    """True if it is to wait for another script's."""
    if _is_anothers_scene(sim):
        return True
    cutscenes.begin_scene(sim)
    return None


@call(is_private=True)
def end_scene(sim: Simulation) -> None:
    cutscenes.end_scene(sim)


@call(DEAR, is_private=True)
def begin_line(sim: Simulation, who: Name, text: Text, manner: Manner | None = None) -> float:
    """The seconds that it takes. The dead say nothing."""
    speaker, manner = the_creature(sim, who), manner or Manner()
    seconds = manner.seconds or _speaking_time(sim, text)
    expression = next((each for each in EXPRESSIONS if each == manner.expression), None)
    if expression is None:
        raise CommandError(
            f"there is no expression '{manner.expression}'{nearest_or_all(manner.expression, EXPRESSIONS)}"
        )
    if not speaker.is_alive:
        return 0.0
    title = "story.player" if speaker.is_player else speaker.name.replace("_", " ").title()
    now = sim.state.tick
    words = worded(sim, text, manner.values)
    line = DialogueLine(speaker.number, manner.name or title, words, now, now + ticks(seconds), expression)
    cutscenes.begin_line(sim, line, manner.gesture)
    return seconds


@call(DEAR, is_private=True)
def begin_transmission(
    sim: Simulation, name: Text, text: Text, may_wait: bool = False, values: Values | None = None
) -> float | None:
    """The seconds that it takes, or None if it is to wait for a lull, or for another script."""
    radio, now, script = sim.state.story.radio, sim.state.tick, sim.script.current
    is_taken = _is_anothers_scene(sim) or (radio and radio.script != script and now <= radio.until)
    if is_taken or (may_wait and not is_lull(sim)):
        return None
    seconds = _speaking_time(sim, text)
    sim.state.story.radio = Transmission(
        name, words := worded(sim, text, values), now, now + ticks(seconds), script
    )
    sim.emit(Radio(name, words))
    return seconds


@call(is_private=True)
def end_transmission(sim: Simulation) -> None:
    if radio := sim.state.story.radio:
        radio.until = min(radio.until, sim.state.tick)


@call()
def camera(sim: Simulation, shot: Framing | None = None) -> None:
    """Inside a cutscene, cuts to a shot, or back to the player's eyes. It does not wait."""
    if (scene := sim.state.story.scene) is None or _is_anothers_scene(sim):
        raise CommandError("game.camera works only inside game.cutscene")
    scene.shot = None
    if shot:
        looks = [shot.look, shot.look if shot.look_to is None else shot.look_to]
        for each in looks:
            point_of(sim, each)
        path = [point_of(sim, each) for each in shot.path]
        scene.shot = CameraShot(path, looks, shot.fov, sim.state.tick, max(ticks(shot.seconds), 1))


def _is_anothers_scene(sim: Simulation) -> bool:
    return sim.state.story.scene is not None and sim.state.story.scene.script != sim.script.current


def _speaking_time(sim: Simulation, text: str) -> float:
    """The same in every language, and long enough for all."""
    return max(_reading_time(text), sim.recordings.longest(text) + _ROUND_A_RECORDING)


def _reading_time(text: str) -> float:
    """By the English text, so that the player's language cannot change the game."""
    english = cached_in_memory(texts_of, options.LANGUAGE.default)
    widths = map(unicodedata.east_asian_width, english.get(text, text))
    return _PAUSE + math.fsum(_PER_IDEOGRAPH if width == "W" else _PER_LETTER for width in widths)
