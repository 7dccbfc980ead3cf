"""Calls about the mission: what the player is told, what he hears, his checkpoints, and how it ends."""

from typing import Any, Literal

from mozu.core.content.mounts import CONTENT, content
from mozu.core.errors import CommandError, did_you_mean
from mozu.formats.scores import SCORE_SUFFIX
from mozu.formats.sounds import SOUND_SUFFIXES
from mozu.script.api.call import DEAR, Place, call
from mozu.script.api.names import (
    Music,
    Name,
    Sound,
    Text,
    TextOrEvent,
)
from mozu.script.api.texts import Values, place_and_values, worded
from mozu.sim.clock import TICK
from mozu.sim.entities.objectives import set_objective
from mozu.sim.events import Chime, Message
from mozu.sim.simulation import Simulation
from mozu.sim.story.lookup import point_of, the_player

_SOUND_CARRIES = 6.0  # metres at full strength


@call()
def message(sim: Simulation, text: Text, values: Values | None = None, player: Name | None = None) -> None:
    """Shows a notice, with these values in its text's blanks, to all players or to one."""
    sim.emit(
        Message(
            worded(sim, text, values),
            None if player is None else sim.creature_of(the_player(sim, player)).name,
        )
    )


@call()
def objective(
    sim: Simulation, text: Text = "", place: Place | Values | None = None, values: Values | None = None
) -> None:
    """Sets the objective, or with no text clears it. It follows a creature that `place` names."""
    place, values = place_and_values(place, values)
    subject = place if isinstance(place, str) else ""
    set_objective(
        sim, worded(sim, text, values), None if place is None else point_of(sim, place), subject=subject
    )


@call()
def win(sim: Simulation, reason: TextOrEvent = None, values: Values | None = None) -> None:
    """Wins the mission, and shows the reason if it is a text. It can itself be a handler."""
    _end(sim, "won", reason, values)


@call()
def lose(sim: Simulation, reason: TextOrEvent = None, values: Values | None = None) -> None:
    """Loses the mission, and shows the reason if it is a text. It can itself be a handler."""
    _end(sim, "lost", reason, values)


def _end(sim: Simulation, status: Literal["won", "lost"], reason: Any, values: Values | None) -> None:
    if sim.state.status == "playing":
        sim.state.status = status
        sim.state.story.reason = worded(sim, reason, values) if isinstance(reason, str) else ""


@call(only_asks=True)
def time(sim: Simulation) -> float:
    """Seconds since the level began."""
    return sim.state.tick * TICK


@call(DEAR)
def music(sim: Simulation, name: Music = "") -> None:
    """Plays a piece from `sounds/` as music, or with no name stops it."""
    sim.state.story.music = name and _sound_named(name)


@call(DEAR)
def sound(sim: Simulation, name: Sound, place: Place = "player") -> None:
    """Plays a sound from `sounds/` once."""
    sim.emit(Chime(point_of(sim, place), _sound_named(name, or_takes=True), 1.0, _SOUND_CARRIES))


def _sound_named(name: str, or_takes: bool = False) -> str:
    folder, _, stem = name.rpartition("/")
    if not folder and stem.islower() and content(f"sounds/{name}.ogg").exists:  # spares listing them all
        return name
    files = [] if ".." in folder else CONTENT.files_in(f"sounds/{folder}")
    known = [file.stem for file in files if file.suffix in (*SOUND_SUFFIXES, SCORE_SUFFIX)]
    if stem not in known and not (or_takes and f"{stem}_1" in known):
        raise CommandError(f"there is no sound '{name}'{did_you_mean(stem, known)}")
    return name


@call()
def checkpoint(sim: Simulation) -> None:
    """Saves a checkpoint as soon as the player is not under fire. It does not wait."""
    sim.state.checkpoint_due = ""  # even in a mode, which heeds none of the level's own
