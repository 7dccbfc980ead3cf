"""The sounds of the mission: the radio, and a change of objective."""

import zlib
from collections.abc import Iterator

from mozu.client.audio.cue import VITAL, SoundCue
from mozu.sim.clock import ticks
from mozu.sim.events import Event, ObjectiveChange
from mozu.sim.simulation import Simulation

_SQUELCH, _PHRASE = ticks(0.2), ticks(1.25)  # the second is as long as each take of radio_chatter


def cues_of_story(sim: Simulation, happened: list[Event]) -> Iterator[SoundCue]:
    if any(isinstance(event, ObjectiveChange) for event in happened):
        yield SoundCue("objective", None)
    if not (line := sim.state.story.radio):
        return
    # Read from the state, so that a game loaded in the middle of a line goes on with it.
    phrases = max((line.until - line.since - 2 * _SQUELCH) // _PHRASE, 1)
    phrase, offset = divmod(sim.state.tick - line.since - _SQUELCH, _PHRASE)
    if sim.state.tick == line.since + 1:
        yield SoundCue("radio_open", None, weight=VITAL)
    elif offset == 0 and phrase < phrases:
        voice = 0.97 + 0.02 * (zlib.crc32(line.title.encode()) % 6)
        yield SoundCue("radio_chatter", None, weight=VITAL, pitch=voice)
    elif offset == 0 and phrase == phrases:
        yield SoundCue("radio_close", None, weight=VITAL)


def is_anyone_speaking(sim: Simulation) -> bool:
    story = sim.state.story
    return any(
        line and sim.state.tick < line.until for line in (story.radio, story.scene and story.scene.line)
    )
