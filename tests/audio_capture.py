"""A game that is heard: by the names of its sounds in this process, or as OpenAL's real mix in another."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import soundfile
from panda3d.core import load_prc_file_data

from mozu.app.frontend.base import Frontend
from mozu.client.audio.samples import open_device
from mozu.client.audio.soundscape import Soundscape
from mozu.client.viewer import Viewer
from mozu.core.caching.resource_cache import ResourceCache
from mozu.sim.clock import TICK
from scenes import ROOT, Player, box, write_level

RATE = 44100
_FRAME_BYTES = 8  # two floats, which show a peak above full scale where integers would clip it


class Ears(Frontend):
    """Notes the tick and the name of every sound that starts."""

    def __init__(self, game, device):
        super().__init__()
        self.game, self.resources = game, ResourceCache(game.settings)
        self.sound = Soundscape(device, self.resources, game.settings)
        self.heard = []

    def begin(self, sim):
        self.sound.reset()

    def follow(self, sim, events):
        self.sound.follow(Viewer.of(sim, self.game.player), events)
        self.sound.update(TICK, is_paused=False)
        self.heard += [(v.start, v.file.stem) for v in self.sound.voices.playing if v.start == sim.state.tick]


class Listener(Player):
    def prepare(self):
        load_prc_file_data("sound", "audio-library-name null")  # no device could keep to this game's time
        self.listener = self.game.frontend = Ears(self.game, open_device())

    def hears(self, commands, beginning=""):
        """Without the numbers of their takes."""
        self.listener.heard.clear()
        self.run(commands)
        return [name.rstrip("_0123456789") for _, name in self.listener.heard if name.startswith(beginning)]

    def cue(self, commands, beginning):
        """As it reached the ear: that of the last sound of this name to be playing after the commands."""
        self.run(commands)
        return [v.cue for v in self.listener.sound.voices.playing if v.file.stem.startswith(beginning)][-1]

    def loops(self, commands=""):
        self.run(commands)
        return {name: loop.volume for (name, _), loop in self.listener.sound.loops.playing.items()}

    def music(self, commands=""):
        """The power of each stem of each piece."""
        self.run(commands)
        return {name: piece.powers for name, piece in self.listener.sound.music.pieces.items()}


def decibels_at(samples, hertz, rate=RATE):
    """In the third of an octave round that pitch."""
    power, pitches = np.abs(np.fft.rfft(samples, axis=0)) ** 2, np.fft.rfftfreq(len(samples), 1 / rate)
    return 10 * np.log10(power[np.abs(np.log2(pitches / hertz + 1e-9)) < 1 / 6].sum() / len(samples))


def decay_time(samples, rate=RATE, between=(-15, -35)):
    """Seconds to fall by 60 dB between 500 and 2000 Hz, from the slope of the energy that is yet to come."""
    spectrum, pitches = np.fft.rfft(samples, axis=0), np.fft.rfftfreq(len(samples), 1 / rate)
    spectrum *= (1 / (1 + (500 / (pitches + 1)) ** 4) / (1 + (pitches / 2000) ** 4))[:, None]
    left = np.cumsum((np.fft.irfft(spectrum, axis=0) ** 2).sum(axis=1)[::-1])[::-1]
    start, end = (np.argmax(left < left[0] * 10 ** (level / 10)) for level in between)
    return (end - start) / rate * 60 / (between[0] - between[1])


def captured(folder, scenes, drivers="wave", **level):
    """Plays each scene's commands in turn, in a process of its own, as OpenAL reads its settings once.

    Gives what it wrote to stderr, and each scene's (samples, 2) mix, with OpenAL's limiter off."""
    write_level(folder, *level.pop("brushes", ()), **{"floor": box((-20, -20, -1), (20, 20, 0)), **level})
    mix, config = folder / "mix.wav", folder / "openal.conf"
    general = f"channels=stereo\nsample-type=float32\nfrequency={RATE}\noutput-limiter=false"
    config.write_text(f"[general]\n{general}\n[wave]\nfile={mix}\n")
    environment = {
        "ALSOFT_CONF": str(config),
        "ALSOFT_DRIVERS": drivers,
        "PYTHONPATH": os.pathsep.join([str(ROOT / "src"), str(ROOT / "tests")]),
    }
    command = [sys.executable, __file__, folder, json.dumps(scenes)]
    result = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=True)
    if not mix.exists():
        return result.stderr, {}
    data = mix.read_bytes().partition(b"data")[2][4:]
    samples = np.frombuffer(data, np.float32, len(data) // _FRAME_BYTES * 2).reshape(-1, 2)
    return result.stderr, {
        name: samples[start:end] for name, (start, end) in json.loads(result.stdout).items()
    }


class _Recorder(Ears):
    """Keeps the game in step with the mixer, by the length of the file that it is writing."""

    def __init__(self, game, mix):
        super().__init__(game, open_device())
        self.mix, self.due = mix, 0

    def mixed(self):
        return self.mix.stat().st_size // _FRAME_BYTES if self.mix.exists() else 0

    def follow(self, sim, events):
        super().follow(sim, events)
        self.due = max(self.due, self.mixed() - RATE // 20) + round(RATE * TICK)  # a stall is not made up for
        self.wait_until(self.due)

    def wait_until(self, samples):
        while self.mix.exists() and self.mixed() < samples:
            time.sleep(0.002)


def _record(folder, scenes):
    (folder / "still/sounds").mkdir(parents=True, exist_ok=True)
    for name in ("wind", "forest", "room"):  # a gust would blur what is measured
        soundfile.write(folder / f"still/sounds/{name}.ogg", np.zeros(RATE), RATE)
    game = Player(folder / "level.map", folder, mods=[folder / "still"])
    recorder, spans = _Recorder(game.game, folder / "mix.wav"), {}
    for name, (setting_up, commands) in scenes.items():
        game.game.frontend = Frontend()
        game.run(setting_up)
        game.game.frontend = recorder
        recorder.sound.reset()
        recorder.wait_until(recorder.mixed() + RATE // 8)
        start = recorder.due = recorder.mixed()
        game.run(commands)
        spans[name] = start, recorder.mixed()
    sys.stdout.write(json.dumps(spans))


if __name__ == "__main__":
    _record(Path(sys.argv[1]), json.loads(sys.argv[2]))
