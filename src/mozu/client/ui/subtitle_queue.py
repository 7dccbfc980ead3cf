"""What is worth a subtitle: the calls and the sounds within earshot, each once however often it repeats."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mozu.client.audio.world_sounds import bird_loop
from mozu.client.speech import ANSWER, SpeechChannel, is_answer_to
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.sim import events
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.entities.ambient import sound_of
from mozu.sim.entities.collision_parts import place_of
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

Speaker = Literal["enemy", "player", "sound"]

SHOWN_FOR = ticks(2.6)
# The most pressing first, each with the metres within which it is written out.
SOUNDS = {
    "grenade": 18.0, "explosion": 600.0, "bang": 200.0, "gunfire": 400.0, "alarm": 150.0,
    "bell": 1500.0, "birds": 50.0, "smoke": 25.0, "door": 14.0, "footsteps": 12.0,
}  # fmt: skip
_ONE_WAY = 50.0  # degrees within which two sources are one
_MOST_SOURCES = 3
_LASTING_TICKS = 30  # between two looks for sounds that go on and on
_CREEPING = 1.0  # m/s


class Source(NamedTuple):
    place: Vec
    tick: int


@dataclass(slots=True)
class Subtitle:
    text: str  # an identifier
    speaker: Speaker
    sources: list[Source] = field(default_factory=list)  # the latest last

    @property
    def until(self) -> int:
        return self.sources[-1].tick + SHOWN_FOR

    @property
    def rank(self) -> int:
        """Speech comes before any sound."""
        return 1 + list(SOUNDS).index(self.text.removeprefix("heard.")) if self.speaker == "sound" else 0


class SubtitleQueue:
    def __init__(self) -> None:
        self.remarks: dict[str, Subtitle] = {}  # by their texts, the oldest first
        self._speech = SpeechChannel()

    def follow(self, viewer: Viewer, happened: list[Event], with_sounds: bool, language: str) -> None:
        listener, now = viewer.eye, viewer.sim.state.tick
        self.remarks = {text: remark for text, remark in self.remarks.items() if now < remark.until}
        self._follow_speech(viewer, happened, language)
        if not with_sounds:
            return
        sounds = [sound for event in happened if (sound := _sound_of(viewer, event))]
        for name, place in [*sounds, *(_lasting_sounds(viewer) if now % _LASTING_TICKS == 0 else ())]:
            if math.dist(place, listener) < SOUNDS[name]:
                self._note(Subtitle(f"heard.{name}", "sound"), Source(place, now), listener)

    def _follow_speech(self, viewer: Viewer, happened: list[Event], language: str) -> None:
        """Only the line that is heard is written, but a squadmate's answer is never kept from his leader."""
        before, now = self._speech.line, viewer.sim.state.tick
        self._speech.follow(viewer, happened, language)
        if before and before.speaker and not before.speaker.is_alive:
            self.remarks.pop(before.text, None)
        if (line := self._speech.line) and line is not before and line.topic != ANSWER:
            self._forget("enemy")
            if line.speaker and line.place:
                speaker: Speaker = "player" if line.speaker.team == viewer.me.team else "enemy"
                self._forget(speaker)
                self._note(Subtitle(line.text, speaker), Source(line.place, now), viewer.eye)
        for event in happened:
            if isinstance(event, events.Callout) and is_answer_to(viewer, event):
                self._forget("player")
                self._note(Subtitle(event.text, "player"), Source(event.pos, now), viewer.eye)

    def _forget(self, speaker: Speaker) -> None:
        self.remarks = {text: remark for text, remark in self.remarks.items() if remark.speaker != speaker}

    def _note(self, new: Subtitle, source: Source, listener: Vec) -> None:
        remark, bearing = self.remarks.setdefault(new.text, new), angles_towards(listener, source.place)[0]
        others = [
            other
            for other in remark.sources
            if source.tick - other.tick < SHOWN_FOR
            and abs(wrapped(angles_towards(listener, other.place)[0] - bearing)) > _ONE_WAY
        ]
        remark.sources = [*others, source][-_MOST_SOURCES:]


def _sound_of(viewer: Viewer, event: Event) -> tuple[str, Vec] | None:
    match event:
        case events.Shot() if (
            not viewer.is_me(event.number) and viewer.sim.catalog.weapons[event.weapon].action == "shoot"
        ):
            return "gunfire", event.origin
        case events.Bounce() if event.weapon and _is_ticking(viewer.sim, event.weapon):
            return "grenade", event.pos
        case events.Explosion():
            return "explosion", event.pos
        case events.Bang():
            return "bang", event.pos
        case events.SmokeRelease():
            return "smoke", event.pos
        case events.Footstep() if event.speed > _CREEPING and _is_foe(viewer, event.number):
            return "footsteps", event.pos
        case events.Ring():
            return "bell", event.pos
        case events.Chime() if event.sound == "alarm":
            return "alarm", event.pos
        case events.Travel(silent=False) if event.mover.endswith("door") and event.state in (
            "opening",
            "closed",
        ):
            return "door", event.pos
    return None


def _lasting_sounds(viewer: Viewer) -> Iterator[tuple[str, Vec]]:
    sim = viewer.sim
    for cue in bird_loop(sim.state.birds, viewer.eye):
        if cue.position:
            yield "birds", cue.position
    for number, entity_state in sim.state.entity_states.items():
        if entity_state.state == "on" and sound_of(sim.level.entities[number])[0] == "alarm":
            yield "alarm", place_of(sim, number)


def _is_ticking(sim: Simulation, weapon: str) -> bool:
    return any(obj.weapon == weapon and obj.state == "ticking" for obj in sim.state.physics_objects)


def _is_foe(viewer: Viewer, number: int) -> bool:
    return viewer.sim.state.creatures[number].is_foe_of(viewer.me)
