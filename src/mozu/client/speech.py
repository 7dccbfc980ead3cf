"""Who is heard: one line at a time, the most important first. Both the ears and the subtitles follow it."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from mozu.client.takes import recording_of
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.content.files import File
from mozu.core.content.phrases import text_of
from mozu.sim.ai.callouts import CALLOUTS, PLANS, URGENT
from mozu.sim.clock import ticks
from mozu.sim.events import Callout, Event
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.story import SQUELCH

ANSWER = "answer"  # the topic of all that a squadmate says to his leader
WARNING = "grenade"  # the one call that is heard over the radio

_ORDER = (WARNING, ANSWER, *CALLOUTS)
_AT_EASE = ("suspicious", "search", "lamp", "door", "roll_call", "all_well", "all_clear")  # false in a fight
_SHOUT_CARRIES, _CALL_CARRIES = 60.0, 40.0  # metres
_IN_PERSON = 25.0  # metres beyond which somebody in a scene is heard by radio
_PLAN_KEEPS, _CALL_KEEPS = ticks(2.5), ticks(1.2)  # how long each may wait for its turn
_UNRECORDED, _BREATH = ticks(1.2), ticks(0.1)


@dataclass(frozen=True, slots=True)
class Line:
    kind: Literal["scene", "radio", "call"]
    text: str  # an identifier
    file: File | None
    since: int  # the tick of the recording's start
    until: int
    is_radio: bool = False
    speaker: Creature | None = None  # of a call
    place: Vec | None = None  # where he called from

    @property
    def topic(self) -> str:
        return _topic_of(self.text) if self.kind == "call" else ""

    @property
    def is_urgent(self) -> bool:
        return self.topic in URGENT


class SpeechChannel:
    def __init__(self) -> None:
        self.line: Line | None = None
        self._waiting: list[Line] = []

    def follow(self, viewer: Viewer, events: list[Event], language: str) -> None:
        """After every tick. The story is read from the state, so that a loaded game goes on in mid-line."""
        sim, now = viewer.sim, viewer.sim.state.tick
        self._waiting += [
            line
            for each in events
            if isinstance(each, Callout) and (line := _call(viewer, each, language)) is not None
        ]
        self._waiting = [each for each in self._waiting if _is_true(each) and not _is_late(each, now)]
        story, call = self._story(viewer, language), self.line
        if call and not (call.kind == "call" and now < call.until and _is_true(call)):
            call = None
        if sim.state.story.scene:
            self.line = story
            return
        if story and call and call.topic != WARNING:
            call = None
        best = min(self._waiting, key=lambda each: _ORDER.index(each.topic), default=None)
        if best and _may_begin(best, call, story):
            self._waiting = [each for each in self._waiting if each is not best]
            call = replace(best, since=now, until=now + _length(sim, best.file))
        self.line = call or story

    def _story(self, viewer: Viewer, language: str) -> Line | None:
        sim, now = viewer.sim, viewer.sim.state.tick
        radio, scene = sim.state.story.radio, sim.state.story.scene
        if scene and (said := scene.line) and now < said.until:
            if self._is_still("scene", text := text_of(said.text), said.since):
                return self.line
            speaker = sim.state.creatures[said.speaker]
            file = recording_of(sim, text, speaker, language)
            is_far = math.dist(sim.eye(speaker), viewer.eye) > _IN_PERSON
            return Line("scene", text, file, said.since, said.until, is_far)
        if radio and now < radio.until:
            if self._is_still("radio", text := text_of(radio.text), radio.since + SQUELCH):
                return self.line
            file = sim.recordings.find(text, language, [radio.title.removeprefix("cast.")])
            return Line("radio", text, file, radio.since + SQUELCH, radio.until, is_radio=True)
        return None

    def _is_still(self, kind: str, text: str, since: int) -> bool:
        line = self.line
        return line is not None and (line.kind, line.text, line.since) == (kind, text, since)


def is_answer_to(viewer: Viewer, event: Callout) -> bool:
    mate = viewer.sim.state.creatures[event.number].mate
    return _topic_of(event.text) == ANSWER and mate is not None and viewer.is_me(mate.leader)


def _topic_of(text: str) -> str:
    return text.split(".")[1] if text.startswith("callout.") else ANSWER


def _call(viewer: Viewer, event: Callout, language: str) -> Line | None:
    """None if it is out of earshot."""
    sim, now = viewer.sim, viewer.sim.state.tick
    speaker = sim.state.creatures[event.number]
    file = recording_of(sim, event.text, speaker, language)
    is_radio = speaker.mate is not None and math.dist(event.pos, sim.eye(speaker)) > _IN_PERSON / 2
    line = Line("call", event.text, file, now, now, is_radio, speaker, event.pos)
    carries = _SHOUT_CARRIES if line.is_urgent else _CALL_CARRIES
    return line if math.dist(event.pos, viewer.eye) < carries else None


def _is_true(call: Line) -> bool:
    assert call.speaker
    mind = call.speaker.mind
    return call.speaker.is_alive and not (
        call.topic in _AT_EASE and mind and mind.sees and mind.mood == "excited"
    )


def _is_late(call: Line, now: int) -> bool:
    keeps = call.topic != WARNING and call.topic in (ANSWER, *PLANS)
    return now - call.since > (_PLAN_KEEPS if keeps else _CALL_KEEPS)


def _may_begin(call: Line, spoken: Line | None, story: Line | None) -> bool:
    """A warning cuts into anything, and a shout into idle talk."""
    if call.topic == WARNING:
        return spoken is None or spoken.topic != WARNING
    return story is None and (spoken is None or (call.is_urgent and spoken.topic in _AT_EASE))


def _length(sim: Simulation, file: File | None) -> int:
    return ticks(sim.recordings.seconds_of(file)) + _BREATH if file else _UNRECORDED
