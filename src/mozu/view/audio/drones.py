"""Plays sounds that go round and round: the loudest few of those that are wanted."""

from functools import partial
from typing import NamedTuple

from panda3d.core import AudioManager, AudioSound

from mozu.core.arrays import Vec
from mozu.core.bank import Bank, Lease
from mozu.core.mounts import content
from mozu.view.audio.cues import Cue
from mozu.view.audio.voices import FAINTEST, load_sample, sound_for, strength_of

MAX_DRONES = 8
_FADES_BELOW = 0.15  # of full strength; left to itself, a fountain would be heard all over the level


class Drone(NamedTuple):
    sound: AudioSound | None  # None if its file is missing or damaged
    lease: Lease


class Drones:
    def __init__(self, device: AudioManager, bank: Bank) -> None:
        self.playing: dict[int, Drone] = {}
        self._device, self._bank = device, bank

    def keep_up(self, wanted: dict[int, Cue], listener: Vec) -> None:
        strengths = {key: strength_of(cue, listener) for key, cue in wanted.items()}
        audible = [key for key in wanted if strengths[key] > 3 * FAINTEST]
        loudest = sorted(audible, key=lambda key: -strengths[key])[:MAX_DRONES]
        for key in self.playing.keys() - loudest:
            self._stop(key)
        for key in loudest:
            cue = wanted[key]
            if key not in self.playing:
                self.playing[key] = self._start(cue)
            if (sound := self.playing[key].sound) is not None:
                sound.set_3d_attributes(*cue.position or listener, 0, 0, 0)
                sound.set_volume(cue.volume * min((strengths[key] - 3 * FAINTEST) / _FADES_BELOW, 1.0))

    def silence(self) -> None:
        for key in list(self.playing):
            self._stop(key)

    def _start(self, cue: Cue) -> Drone:
        file, lease = content(f"sounds/{cue.name}.ogg"), self._bank.lease()
        if not lease.take("sounds", file, partial(load_sample, self._device, file)):
            return Drone(None, lease)
        sound = sound_for(self._device, file, cue)
        sound.set_loop(True)
        sound.play()
        return Drone(sound, lease)

    def _stop(self, key: int) -> None:
        sound, lease = self.playing.pop(key)
        if sound is not None:
            sound.stop()
        lease.release()
