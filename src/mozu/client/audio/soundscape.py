"""The game's sound, as the rest of the client sees it."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from panda3d.core import AudioManager

from mozu.client.audio.character_sounds import CharacterSounds, drone_loops
from mozu.client.audio.cues import (
    LOUD,
    SoundCue,
    as_heard,
    deafness_of,
    hearing,
    is_indoors,
    is_occluded,
    listener_of,
    muffled,
    strength_of,
)
from mozu.client.audio.loops import LoopPlayer, Source
from mozu.client.audio.music import STINGS, Music, Tension, TensionGauge
from mozu.client.audio.speech import Speech
from mozu.client.audio.stealth_sounds import StealthSounds
from mozu.client.audio.voices import FAINTEST, VoicePool
from mozu.client.audio.weapon_sounds import HandlingSounds, cues_of_weapons, projectile_loops
from mozu.client.audio.world_sounds import (
    ambient_loops,
    bird_loop,
    cue_of_machinery,
    machinery_loops,
)
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.angles import direction
from mozu.sim.clock import ticks
from mozu.sim.events import Event, ObjectiveChange

Click = Literal["move", "accept", "back", "adjust", "refuse"]

HEADROOM = 0.6  # of full scale for one sound, so that a fight of many does not clip
ENDING = "ending"  # the piece that no sting interrupts
_DUCKED, _DUCKING = 0.55, 0.6  # the music's share under speech or a pause, and the seconds to get there
_SLOW_TICKS = 15  # between two readings of what changes slowly


class Soundscape:
    def __init__(self, device: AudioManager, resources: ResourceCache, settings: Settings) -> None:
        self.voices, self.clicks = VoicePool(device, resources), VoicePool(device, resources)
        self.loops, self.music = LoopPlayer(device, resources), Music(device, resources)
        self.theme: str | None = None  # plays in place of the level's music
        self._device, self._settings = device, settings
        self._handling = HandlingSounds()
        self._piece, self._clock, self._music_share = "", 0.0, 1.0
        self.reset()
        self._apply_volume()
        settings.watch(self._apply_volume, options.VOLUME)

    def reset(self) -> None:
        """A new or restored game begins. The music goes on, if that game has the same."""
        self.voices.silence()
        self.loops.silence()
        self._bodies, self._gauge = CharacterSounds(), TensionGauge()
        self._stealth = StealthSounds(self._settings)
        self.speech = Speech(self.voices)
        self._tension: Tension = "calm"
        self._is_indoors = False
        self._deafness = 0.0

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        """A tick has passed."""
        sim = viewer.sim
        here, heading, pitch = listener = listener_of(viewer)
        forward, up = direction(heading, pitch), direction(heading, pitch + 90.0)
        self._device.audio_3d_set_listener_attributes(*here, 0, 0, 0, *forward, *up)
        if sim.state.tick % _SLOW_TICKS == 1:
            self._is_indoors, self._tension = is_indoors(sim, here), self._gauge.read(viewer)
        self._piece = _piece_for(viewer)
        audible = (cue for cue in self._cues(viewer, events, here) if _may_be_heard(cue, here))
        self._deafness = deafness = deafness_of(viewer)

        def heard(cue: SoundCue) -> SoundCue:
            return muffled(as_heard(sim, cue, here), deafness)

        self.speech.follow(viewer, events, self._settings[options.LANGUAGE], here, heard)
        self.voices.play(map(heard, audible), here, sim.state.tick)
        self.loops.keep_up(self._loops(viewer, here), listener, partial(is_occluded, sim, listener=here))
        self.music.feed()

    def update(self, seconds: float, is_paused: bool) -> None:
        """Once a frame, by the clock, whether the game's time passes or not."""
        self._clock += seconds
        if is_paused:
            self.loops.silence()
            self.speech.hush()
        is_ducked = not self.theme and (is_paused or self.speech.channel.line is not None)
        share = self._music_share + seconds / _DUCKING * (1 - _DUCKED) * (-1 if is_ducked else 1)
        self._music_share = min(max(share, _DUCKED), 1.0)
        volume = self._settings[options.MUSIC] * self._music_share * hearing(self._deafness)
        self.music.keep_up(self.theme or self._piece, self._tension, volume, seconds)
        self.music.feed()

    def click(self, kind: Click) -> None:
        """A sound of the menus."""
        self.clicks.play([SoundCue(f"menu_{kind}", None)], (0.0, 0.0, 0.0), ticks(self._clock))

    def _cues(self, viewer: Viewer, events: list[Event], listener: Vec) -> Iterator[SoundCue]:
        sim = viewer.sim
        for event in events:
            yield from cues_of_weapons(viewer, event, listener, self._is_indoors)
            yield from self._bodies.of_event(viewer, event)
            if cue := cue_of_machinery(sim, event):
                yield cue
        for creature in sim.living():
            yield from self._handling.cues(viewer, creature)
        yield from self._bodies.of_tick(viewer)
        yield from self._stealth.cues(viewer, events)
        if any(isinstance(event, ObjectiveChange) for event in events):
            yield SoundCue("objective", None)

    def _loops(self, viewer: Viewer, listener: Vec) -> dict[Source, SoundCue]:
        sim = viewer.sim
        unnumbered = (*ambient_loops(viewer, self._is_indoors), *bird_loop(sim.state.birds, listener))
        sources = (
            *machinery_loops(sim),
            *projectile_loops(sim),
            *drone_loops(sim),
            *((-1, cue) for cue in unnumbered),
        )
        loops = {(cue.name, number): muffled(cue, self._deafness) for number, cue in sources}
        if self._deafness and not self._settings[options.GENTLE_FLASHES]:
            loops["ringing", -1] = SoundCue("ringing", None, volume=self._deafness)
        return loops

    def _apply_volume(self) -> None:
        self._device.set_volume(HEADROOM * self._settings[options.VOLUME])


def _may_be_heard(cue: SoundCue, listener: Vec) -> bool:
    """Spares the search for walls. What is loud may yet be pulled closer."""
    return cue.carries >= LOUD or strength_of(cue, listener) >= FAINTEST


def _piece_for(viewer: Viewer) -> str:
    status, piece = viewer.sim.state.status if viewer.me.is_alive else "lost", viewer.sim.state.story.music
    return piece if status == "playing" or piece == ENDING else STINGS[status]
