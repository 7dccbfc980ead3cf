"""Whose voice a creature has."""

from mozu.core.content.files import File
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

_MATES = ("ando", "baba", "chiba")  # by their places in the squad


def recording_of(sim: Simulation, text: str, speaker: Creature, language: str) -> File | None:
    """The take under his own name, else his squad's name for him, else one of his kind's."""
    names = [speaker.name]
    if speaker.mate:
        names.append(_MATES[speaker.mate.slot])
    if speaker.mind:
        names.append(sim.catalog.enemies[speaker.classname].speaker)
    return sim.recordings.find(text, language, names, speaker.id)
