"""Whose voice a creature has."""

from mozu.core.content.files import File
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature


def recording_of(sim: Simulation, text: str, speaker: Creature, language: str) -> File | None:
    """The take under his own name, else the one that goes with his model."""
    if speaker.mind is None:
        return sim.recordings.find(text, language, [speaker.name], speaker.id)
    kind = sim.catalog.enemies[speaker.classname]
    if not kind.speakers:
        return sim.recordings.find(text, language, [speaker.name], number=None)
    look = kind.models.index(speaker.model) if speaker.model in kind.models else speaker.id
    names = speaker.name, kind.speakers[look % len(kind.speakers)]
    return sim.recordings.find(text, language, names, speaker.id)
