"""Plays the line that the speech channel has chosen, or wordless talk in place of a missing recording."""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import replace

from mozu.client.audio.cues import VITAL, SoundCue
from mozu.client.audio.voices import VoicePool
from mozu.client.speech import Line, SpeechChannel
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event
from mozu.sim.state.story import SQUELCH

_SHOUT, _TALK = 16.0, 8.0  # metres within which each is at full strength
_PHRASE = ticks(1.25)  # as long as each take of radio_chatter
_ON_TIME = 2  # ticks; a recording that begins later than this has its beginning left out
_FOLLOWING = 6  # ticks between two looks at where the speaker has got to


class Speech:
    def __init__(self, voices: VoicePool) -> None:
        self.channel, self._voices = SpeechChannel(), voices
        self._playing: Line | None = None

    def follow(
        self,
        viewer: Viewer,
        events: list[Event],
        language: str,
        ear: Vec,
        heard: Callable[[SoundCue], SoundCue],
    ) -> None:
        """`heard` gives a cue as it reaches the ear."""
        before, now = self.channel.line, viewer.sim.state.tick
        self.channel.follow(viewer, events, language)
        line = self.channel.line
        if line is not self._playing:
            self.hush()
            if line and now >= line.since:
                self._playing = line
                if cue := _voice(viewer, line):
                    self._voices.speak(heard(cue), ear, now)
        elif line and line.speaker and now % _FOLLOWING == 0:
            cue = _voice(viewer, line)
            if cue and (place := heard(cue).position):
                self._voices.move_speaker(place)
        self._voices.play(map(heard, _radio_noises(viewer, before, line)), ear, now)

    def hush(self) -> None:
        """For a pause too: the line goes on from where it was with the next tick."""
        self._playing = None
        self._voices.hush()


def _voice(viewer: Viewer, line: Line) -> SoundCue | None:
    sim, past = viewer.sim, viewer.sim.state.tick - line.since
    place = sim.eye(line.speaker) if line.speaker and not line.is_radio else None
    is_shout = line.kind == "call" and line.is_urgent
    carries = _SHOUT if is_shout else _TALK
    cue = SoundCue("speech", place, carries, weight=VITAL, is_radio=line.is_radio, is_shout=is_shout)
    if line.file:
        seconds = sim.recordings.seconds_of(line.file)
        skip = past * TICK if past > _ON_TIME else 0.0
        return None if skip >= seconds > 0 else replace(cue, file=line.file, skip=skip)
    if line.speaker and past <= _ON_TIME:
        return replace(cue, name="radio_shout" if is_shout else "radio_call", is_radio=False)
    return None


def _radio_noises(viewer: Viewer, before: Line | None, line: Line | None) -> Iterator[SoundCue]:
    sim, now = viewer.sim, viewer.sim.state.tick
    if not (radio := sim.state.story.radio):
        return
    if before and before.kind == "radio" and now == radio.until < before.until:  # it was cut short
        yield SoundCue("radio_close", None, weight=VITAL, is_dry=True)
    if not line or line.kind != "radio":
        return
    phrases = max((line.until - line.since - SQUELCH) // _PHRASE, 1)
    length = ticks(sim.recordings.seconds_of(line.file)) if line.file else phrases * _PHRASE
    past = now - line.since
    if line is not before and past < 0:
        yield SoundCue("radio_open", None, weight=VITAL, is_dry=True)
    elif past == length:
        yield SoundCue("radio_close", None, weight=VITAL, is_dry=True)
    elif not line.file and past % _PHRASE == 0 and past < length:
        pitch = 0.97 + 0.02 * (zlib.crc32(radio.title.encode()) % 6)
        yield SoundCue("radio_chatter", None, weight=VITAL, pitch=pitch, is_dry=True)
