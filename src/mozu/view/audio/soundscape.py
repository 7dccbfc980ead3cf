"""The game's sound, as the rest of the view sees it."""

from typing import Literal

from panda3d.core import AudioManager

from mozu.core import options
from mozu.core.bank import Bank
from mozu.core.settings import Settings
from mozu.sim.angles import direction
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.view.audio.birds import drone_of_birds
from mozu.view.audio.cues import Cue, Cues
from mozu.view.audio.drones import Drones
from mozu.view.audio.machinery import cue_of_machinery, drones_of
from mozu.view.audio.music import Music
from mozu.view.audio.voices import Voices

Click = Literal["move", "accept", "back", "adjust", "refuse"]


class Soundscape:
    def __init__(self, device: AudioManager, bank: Bank, settings: Settings) -> None:
        self.voices = Voices(device, bank)
        self.drones = Drones(device, bank)
        self.music = Music(device, bank)
        self.theme: str | None = None  # plays in place of the level's music
        self._piece, self._clicks, self._clicked = "", Voices(device, bank), 0
        self._device = device
        self._settings = settings
        self._cues = Cues()
        self._apply_volume()
        settings.watch(self._apply_volume, options.VOLUME)

    def reset(self) -> None:
        """A new or restored game begins."""
        self.voices.silence()
        self.drones.silence()

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        """A tick has passed. The ears are the player's, wherever the camera is."""
        ears, (heading, pitch) = sim.eye(sim.player), (sim.player.command.heading, sim.player.command.pitch)
        forward, up = direction(heading, pitch), direction(heading, pitch + 90.0)
        self._device.audio_3d_set_listener_attributes(*ears, 0, 0, 0, *forward, *up)
        self.voices.retire_finished(sim.state.tick)
        for cue in (*self._cues.of_tick(sim, events), *filter(None, map(cue_of_machinery, events))):
            self.voices.play(cue, ears, sim.state.tick)
        self.drones.keep_up(drones_of(sim) | drone_of_birds(sim.state.birds, ears), ears)
        self._piece = sim.state.story.music
        self._device.update()

    def update(self, seconds: float, is_paused: bool) -> None:
        """Once a frame, by the clock, whether the game's time passes or not."""
        if is_paused:
            self.drones.silence()
        self.music.keep_up(self.theme or self._piece, "calm", self._settings[options.MUSIC], seconds)
        self._device.update()

    def click(self, kind: Click) -> None:
        """A sound of the menus."""
        self._clicks.retire_finished(self._clicked)
        self._clicked += 60
        self._clicks.play(Cue(f"menu_{kind}", None), (0.0, 0.0, 0.0), self._clicked)

    def _apply_volume(self) -> None:
        self._device.set_volume(self._settings[options.VOLUME])
