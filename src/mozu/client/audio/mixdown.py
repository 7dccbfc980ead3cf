"""A sound card that is only arithmetic, for videos: it mixes as quickly or as slowly as frames are drawn.

It answers the calls that the soundscape makes of Panda3D's AudioManager and AudioSound.
"""

import math

import numpy as np
from panda3d.core import Datagram, Filename, MovieAudio, MovieAudioCursor

from mozu.core.arrays import F32, Vec

_FULL_SCALE = 32768
_FURTHEST_PAN = 0.85  # nothing is heard in one ear alone


class MixedSound:
    def __init__(self, device: "Mixdown", cursor: MovieAudioCursor, is_placed: bool, is_file: bool) -> None:
        self._device, self._cursor, self._is_file = device, cursor, is_file
        self._is_placed = is_placed and cursor.audio_channels() == 1
        self._rate: int = cursor.audio_rate()
        self._decoded = np.zeros((0, cursor.audio_channels()), np.float32)  # from the next sample on
        # Counted here, since a new cursor's `tell` gives uninitialised memory.
        self._length, self._read = round(cursor.length() * self._rate), 0
        self._between, self._seconds = 0.0, 0.0
        self._volume, self._speed, self._carries, self._loops = 1.0, 1.0, 1.0, False
        self._place: Vec = (0.0, 0.0, 0.0)
        self._gains: F32 | None = None  # for each ear, at the end of the last block

    def set_volume(self, volume: float) -> None:
        self._volume = volume

    def set_play_rate(self, speed: float) -> None:
        self._speed = speed

    def set_loop(self, loops: bool) -> None:
        self._loops = loops

    def set_3d_min_distance(self, metres: float) -> None:
        self._carries = metres

    def set_3d_attributes(self, x: float, y: float, z: float, *_velocity: float) -> None:
        self._place = x, y, z

    def set_time(self, seconds: float) -> None:
        """Before it plays."""
        self._seconds = seconds
        if seconds and self._is_file:
            self._cursor.seek(seconds)
            self._read = round(seconds * self._rate)

    def get_time(self) -> float:
        return self._seconds % max(self._cursor.length(), 1e-3)

    def play(self) -> None:
        self._device.playing[self] = None

    def stop(self) -> None:
        self._device.playing.pop(self, None)

    def next_block(self, count: int) -> F32:
        """(2, count). It stops itself at its end."""
        step = self._speed * self._rate / self._device.rate
        places = self._between + step * np.arange(count + 1)
        samples = self._ahead(int(places[-1]) + 2)
        channels = [np.interp(places[:-1], np.arange(len(samples)), each) for each in samples.T[:2]]
        self._decoded, self._between = self._decoded[int(places[-1]) :], places[-1] % 1.0
        self._seconds += count * self._speed / self._device.rate
        before, self._gains = self._gains, self._wanted_gains()
        gains = np.linspace(self._gains if before is None else before, self._gains, count, axis=1)
        return (gains * channels).astype(np.float32)

    def _ahead(self, count: int) -> F32:
        """(count, channels), with silence for what a stream has not been given yet."""
        cursor = self._cursor
        while (lacking := count - len(self._decoded)) > 0:
            left = self._length - self._read if self._is_file else cursor.ready()
            if left <= 0 and self._loops and self._is_file and self._length:
                cursor.seek(0.0)
                self._read = 0
                continue
            if left <= 0:
                if self._is_file or cursor.aborted():
                    self.stop()
                break
            cursor.read_samples(min(lacking, left), data := Datagram())
            self._read += min(lacking, left)
            new = np.frombuffer(bytes(data), "<i2").reshape(-1, self._decoded.shape[1])
            self._decoded = np.concatenate([self._decoded, new / np.float32(_FULL_SCALE)])
        return np.pad(self._decoded[:count], ((0, max(count - len(self._decoded), 0)), (0, 0)))

    def _wanted_gains(self) -> F32:
        """OpenAL's law of distance, and a pan of constant power."""
        volume, pan = self._volume * self._device.volume, 0.0
        if self._decoded.shape[1] > 1:
            return np.full(2, volume, np.float32)
        if self._is_placed and (distance := math.dist(self._place, self._device.ear)) > 1e-3:
            volume *= self._carries / max(distance, self._carries)
            pan = _FURTHEST_PAN * np.subtract(self._place, self._device.ear) @ self._device.right / distance
        return (volume * np.sqrt([(1.0 - pan) / 2, (1.0 + pan) / 2])).astype(np.float32)


class Mixdown:
    def __init__(self, rate: float) -> None:
        """`rate` is the samples to a second of the game's."""
        self.rate, self.volume, self.seconds = rate, 1.0, 0.0
        self.playing: dict[MixedSound, None] = {}
        self.ear: Vec = (0.0, 0.0, 0.0)
        self.right = np.array([1.0, 0.0, 0.0])

    def is_valid(self) -> bool:
        return True

    def update(self) -> None:
        """Nothing is decoded ahead."""

    def set_volume(self, volume: float) -> None:
        self.volume = volume

    def audio_3d_set_listener_attributes(self, *numbers: float) -> None:
        """His place, velocity, forward and up."""
        self.ear, self.right = (numbers[0], numbers[1], numbers[2]), np.cross(numbers[6:9], numbers[9:])

    def get_sound(self, source: Filename | MovieAudio, is_placed: bool = False, _mode: int = 0) -> MixedSound:
        is_file = isinstance(source, Filename)
        return MixedSound(self, (MovieAudio.get(source) if is_file else source).open(), is_placed, is_file)

    def mix(self, seconds: float) -> F32:
        """(2, samples), from -1 to 1."""
        count = round((self.seconds + seconds) * self.rate) - round(self.seconds * self.rate)
        self.seconds += seconds
        total = np.zeros((2, count), np.float32)
        for sound in list(self.playing):
            total += sound.next_block(count)
        return np.tanh(total)  # rounds off a volley's peaks, as OpenAL's limiter does
