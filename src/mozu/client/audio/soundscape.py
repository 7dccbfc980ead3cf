"""The game's sound, as the rest of the view sees it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from panda3d.core import AudioManager

from mozu.client.audio.ambience import beds_of
from mozu.client.audio.birds import drone_of_birds
from mozu.client.audio.character_sounds import BodySounds
from mozu.client.audio.cue import Cue
from mozu.client.audio.cues import LOUD, as_heard, ears_of, is_behind_a_wall, is_indoors, strength_of
from mozu.client.audio.loops import Drones, Source
from mozu.client.audio.music import STINGS, Music
from mozu.client.audio.story import cues_of_story, is_anyone_speaking
from mozu.client.audio.tension import Tension, TensionGauge
from mozu.client.audio.voices import FAINTEST, Voices
from mozu.client.audio.weapon_sounds import Handling, cues_of_weapons, drones_of_ordnance
from mozu.client.audio.world_sounds import cue_of_machinery, drones_of_machinery
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import Bank
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.angles import direction
from mozu.sim.clock import ticks
from mozu.sim.events import Event

Click = Literal["move", "accept", "back", "adjust", "refuse"]

HEADROOM = 0.6  # of full scale for one sound, so that a fight of many does not clip
ENDING = "ending"  # the piece that no sting interrupts
_DUCKED, _DUCKING = 0.55, 0.6  # the music's share under speech or a pause, and the seconds to get there
_SLOW_TICKS = 15  # between two readings of what changes slowly


class Soundscape:
    def __init__(self, device: AudioManager, bank: Bank, settings: Settings) -> None:
        self.voices, self.clicks = Voices(device, bank), Voices(device, bank)
        self.drones, self.music = Drones(device, bank), Music(device, bank)
        self.theme: str | None = None  # plays in place of the level's music
        self._device, self._settings = device, settings
        self._handling = Handling()
        self._piece, self._clock, self._music_share = "", 0.0, 1.0
        self.reset()
        self._apply_volume()
        settings.watch(self._apply_volume, options.VOLUME)

    def reset(self) -> None:
        """A new or restored game begins. The music goes on, if that game has the same."""
        self.voices.silence()
        self.drones.silence()
        self._bodies, self._gauge = BodySounds(), TensionGauge()
        self._tension: Tension = "calm"
        self._is_indoors = self._is_speech = False

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        """A tick has passed."""
        sim = viewer.sim
        here, heading, pitch = ears = ears_of(viewer)
        forward, up = direction(heading, pitch), direction(heading, pitch + 90.0)
        self._device.audio_3d_set_listener_attributes(*here, 0, 0, 0, *forward, *up)
        if sim.state.tick % _SLOW_TICKS == 1:
            self._is_indoors, self._tension = is_indoors(sim, here), self._gauge.read(viewer)
        self._piece, self._is_speech = _piece_for(viewer), is_anyone_speaking(sim)
        audible = (cue for cue in self._cues(viewer, events, here) if _may_be_heard(cue, here))
        self.voices.play((as_heard(sim, cue, here) for cue in audible), here, sim.state.tick)
        self.drones.keep_up(self._drones(viewer, here), ears, partial(is_behind_a_wall, sim, ears=here))
        self.music.feed()

    def update(self, seconds: float, is_paused: bool) -> None:
        """Once a frame, by the clock, whether the game's time passes or not."""
        self._clock += seconds
        if is_paused:
            self.drones.silence()
        is_ducked = not self.theme and (is_paused or self._is_speech)
        share = self._music_share + seconds / _DUCKING * (1 - _DUCKED) * (-1 if is_ducked else 1)
        self._music_share = min(max(share, _DUCKED), 1.0)
        volume = self._settings[options.MUSIC] * self._music_share
        self.music.keep_up(self.theme or self._piece, self._tension, volume, seconds)
        self.music.feed()

    def click(self, kind: Click) -> None:
        """A sound of the menus."""
        self.clicks.play([Cue(f"menu_{kind}", None)], (0.0, 0.0, 0.0), ticks(self._clock))

    def _cues(self, viewer: Viewer, events: list[Event], ears: Vec) -> Iterator[Cue]:
        sim = viewer.sim
        for event in events:
            yield from cues_of_weapons(viewer, event, ears, self._is_indoors)
            yield from self._bodies.of_event(viewer, event)
            if cue := cue_of_machinery(sim, event):
                yield cue
        for creature in sim.living():
            yield from self._handling.cues(viewer, creature)
        yield from self._bodies.of_tick(viewer)
        yield from cues_of_story(sim, events)

    def _drones(self, viewer: Viewer, ears: Vec) -> dict[Source, Cue]:
        sim = viewer.sim
        unnumbered = (*beds_of(viewer, self._is_indoors), *drone_of_birds(sim.state.birds, ears))
        sources = (*drones_of_machinery(sim), *drones_of_ordnance(sim), *((-1, cue) for cue in unnumbered))
        return {(cue.name, number): cue for number, cue in sources}

    def _apply_volume(self) -> None:
        self._device.set_volume(HEADROOM * self._settings[options.VOLUME])


def _may_be_heard(cue: Cue, ears: Vec) -> bool:
    """Spares the search for walls. What is loud may yet be pulled closer."""
    return cue.carries >= LOUD or strength_of(cue, ears) >= FAINTEST


def _piece_for(viewer: Viewer) -> str:
    status, piece = viewer.sim.state.status if viewer.me.is_alive else "lost", viewer.sim.state.story.music
    return piece if status == "playing" or piece == ENDING else STINGS[status]
