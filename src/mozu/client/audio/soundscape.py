"""The game's sound, as the rest of the client sees it."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from panda3d.core import AudioManager

from mozu.client.audio.acoustics import Acoustics
from mozu.client.audio.calls import Calls
from mozu.client.audio.character_sounds import CharacterSounds, drone_loops
from mozu.client.audio.cues import (
    LOUD,
    VITAL,
    SoundCue,
    deafness_of,
    hearing,
    is_indoors,
    is_under_water,
    listener_of,
    strength_of,
)
from mozu.client.audio.loops import LoopPlayer, Source
from mozu.client.audio.music import STINGS, Music, Tension, TensionGauge
from mozu.client.audio.prop_sounds import PropSounds
from mozu.client.audio.samples import forget_files
from mozu.client.audio.speech import Speech
from mozu.client.audio.stealth_sounds import StealthSounds
from mozu.client.audio.treatments import Treatments
from mozu.client.audio.voices import FAINTEST, MAX_VOICES, UNDER_SPEECH, VoicePool
from mozu.client.audio.weapon_sounds import HandlingSounds, cues_of_weapons, projectile_loops
from mozu.client.audio.world_sounds import (
    MachineryLoops,
    ambient_loops,
    bird_loop,
    cue_of_machinery,
)
from mozu.client.hit_feedback import confirmed
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.angles import direction
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event, ObjectiveChange

Click = Literal["move", "accept", "back", "adjust", "refuse"]

HEADROOM = 0.6  # of full scale for one sound, so that a fight of many does not clip
ENDING = "ending"  # the piece that no sting interrupts
_DUCKED, _DUCKING = 0.55, 0.6  # the music's share between lines or in a pause, and the seconds to get there
_MUSIC_UNDER_SPEECH = 0.35  # of that, under a loud voice
_SLOW_TICKS = 15  # between two readings of what changes slowly


class Soundscape:
    def __init__(
        self,
        device: AudioManager,
        resources: ResourceCache,
        settings: Settings,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        """`clock` gives the seconds by which the device plays."""
        self.treatments = treatments = Treatments(device)
        self.voices, self.calls, self.clicks = (VoicePool(device, resources, treatments) for _ in range(3))
        self.loops, self.music = LoopPlayer(device, resources, treatments), Music(device, resources, clock)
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
        self.calls.silence()
        self.loops.silence()
        self.treatments.stop()
        forget_files()
        self.acoustics, self._calls, self._props = Acoustics(), Calls(), PropSounds()
        self._bodies, self._gauge = CharacterSounds(), TensionGauge()
        self._stealth, self._machinery = StealthSounds(self._settings), MachineryLoops()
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
        self._deafness, is_submerged = deafness_of(viewer), is_under_water(viewer, here)
        self.acoustics.listen_from(sim, here, self._deafness, is_submerged)
        heard = partial(self.acoustics.heard, sim)
        self.speech.follow(viewer, events, self._settings[options.LANGUAGE], here, heard)
        audible = [cue for cue in self._cues(viewer, events, here) if _may_be_heard(cue, here)]
        audible.sort(key=lambda cue: -cue.weight * strength_of(cue, here))
        self.voices.play(map(heard, audible[:MAX_VOICES]), here, sim.state.tick)
        self.loops.share = UNDER_SPEECH**self.voices.ducking
        self.loops.keep_up(
            self._loops(viewer, here, is_submerged), listener, partial(self.acoustics.way, sim)
        )
        calls = self._calls.cues(self.loops.playing.values(), here)
        self.calls.play(map(self.acoustics.with_tail, calls), here, sim.state.tick)
        self.treatments.work(TICK)
        self.music.feed()

    def update(self, seconds: float, is_paused: bool) -> None:
        """Once a frame, by the clock, whether the game's time passes or not."""
        self._clock += seconds
        if is_paused:
            self.loops.silence()
            self.speech.hush()
            self.treatments.work(seconds)
        is_ducked = not self.theme and (is_paused or self.speech.channel.line is not None)
        share = self._music_share + seconds / _DUCKING * (1 - _DUCKED) * (-1 if is_ducked else 1)
        self._music_share = min(max(share, _DUCKED), 1.0)
        volume = self._settings[options.MUSIC] * self._music_share * hearing(self._deafness)
        if not is_paused and not self.theme:
            volume *= _MUSIC_UNDER_SPEECH**self.voices.ducking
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
            if cue := self._props.cue(sim, event) or cue_of_machinery(event):
                yield cue
        for creature in sim.living():
            yield from self._handling.cues(viewer, creature)
        yield from self._bodies.of_tick(viewer)
        yield from self._stealth.cues(viewer, events)
        if any(isinstance(event, ObjectiveChange) for event in events):
            yield SoundCue("objective", None, is_dry=True)
        if outcome := confirmed(viewer, events):
            yield SoundCue(f"hit_{outcome}", None, weight=VITAL, is_dry=True)

    def _loops(self, viewer: Viewer, listener: Vec, is_submerged: bool) -> dict[Source, SoundCue]:
        sim = viewer.sim
        weather = ambient_loops(viewer, self._is_indoors, is_submerged)
        unnumbered = (*weather, *bird_loop(sim.state.birds, listener))
        sources = (
            *self._machinery.cues(sim),
            *projectile_loops(sim),
            *drone_loops(sim),
            *self._props.rolling(sim, listener),
            *((-1, cue) for cue in unnumbered),
        )
        loops = {(cue.name, number): self.acoustics.muffled(cue) for number, cue in sources}
        if self._deafness and not self._settings[options.GENTLE_FLASHES]:
            loops["ringing", -1] = SoundCue("ringing", None, volume=self._deafness, is_dry=True)
        return loops

    def _apply_volume(self) -> None:
        self._device.set_volume(HEADROOM * self._settings[options.VOLUME])


def _may_be_heard(cue: SoundCue, listener: Vec) -> bool:
    """Spares the search for walls. What is loud may yet be pulled closer."""
    return cue.carries >= LOUD or strength_of(cue, listener) >= FAINTEST


def _piece_for(viewer: Viewer) -> str:
    state, piece = viewer.sim.state, viewer.sim.state.story.music
    status = state.outcome_for(viewer.me.team) if viewer.me.is_alive or state.rules.contest else "lost"
    return piece if status == "playing" or piece == ENDING else STINGS["won" if status == "won" else "lost"]
