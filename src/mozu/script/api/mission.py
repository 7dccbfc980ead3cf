"""Calls about the mission: what the player is told, what he hears, his checkpoints, and how it ends."""

from typing import Any

from mozu.core.content.mounts import CONTENT
from mozu.core.errors import CommandError, did_you_mean
from mozu.formats.scores import SCORE_SUFFIX
from mozu.formats.sounds import SOUND_SUFFIXES
from mozu.script.api.call import DEAR, Place, call
from mozu.script.api.names import (
    Music,
    Sound,
    Text,
)
from mozu.sim.clock import TICK
from mozu.sim.entities.objectives import set_objective
from mozu.sim.events import Chime, Message
from mozu.sim.simulation import Simulation
from mozu.sim.story.lookup import point_of

_SOUND_CARRIES = 6.0  # metres at full strength


@call()
def message(sim: Simulation, text: Text) -> None:
    """Shows a notice."""
    sim.emit(Message(text))


@call()
def objective(sim: Simulation, text: Text = "", place: Place | None = None) -> None:
    """Sets the objective, or with no text clears it. It follows a creature that `place` names."""
    subject = place if isinstance(place, str) else ""
    set_objective(sim, text, None if place is None else point_of(sim, place), subject=subject)


@call()
def win(sim: Simulation, event: Any = None) -> None:
    """Wins the mission. It takes an event so that it can itself be a handler."""
    if sim.state.status == "playing":
        sim.state.status = "won"


@call()
def lose(sim: Simulation, event: Any = None) -> None:
    """Loses the mission. It takes an event so that it can itself be a handler."""
    if sim.state.status == "playing":
        sim.state.status = "lost"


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
    files = [] if ".." in folder else CONTENT.files_in(f"sounds/{folder}")
    known = [file.stem for file in files if file.suffix in (*SOUND_SUFFIXES, SCORE_SUFFIX)]
    if stem not in known and not (or_takes and f"{stem}_1" in known):
        raise CommandError(f"there is no sound '{name}'{did_you_mean(stem, known)}")
    return name


@call()
def checkpoint(sim: Simulation) -> None:
    """Saves a checkpoint as soon as the player is not under fire. It does not wait."""
    sim.state.checkpoint_due = ""  # even in a mode, which heeds none of the level's own
