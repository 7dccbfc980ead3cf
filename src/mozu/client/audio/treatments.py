"""Plain, muffled, reverberant and radio versions of a sound, made as they first play and then kept."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import numpy as np
from panda3d.core import AudioManager, AudioSound, Filename, UserDataAudio, VirtualFileSystem

from mozu.client.audio.filters import BLOCK, Convolver, Radio, low_pass
from mozu.client.audio.rooms import Room, reverberation
from mozu.client.audio.samples import Reel, as_bytes, write_wav
from mozu.core.arrays import F32
from mozu.formats.sounds import ramdisk

MOST_BYTES = 32 << 20  # that are kept
TAIL_HEADROOM = 1.6  # a tail is stored so much weaker, as a long note in a hall would clip
LONGEST = 60.0  # seconds; a longer sound is played as it is
_LOW_RATE, _HIGHEST_RATE = 22050, 48000  # neither a tail nor a radio has any more treble than the first
_STEPS = 4  # blocks made in a tick, unless a sound would else run dry
_AHEAD = 0.18  # seconds of a sound that is playing which are always made
_serial = count()


class Treatment(NamedTuple):
    dullness: int = 0
    is_radio: bool = False
    room: Room | None = None  # whose tail this is, without the sound itself
    channels: int = 1
    is_loop: bool = False


def treated(reel: Reel, how: Treatment, skip: float = 0.0) -> tuple[int, Iterator[F32]]:
    """Its rate, and its blocks: (channels, samples)."""
    rate = _LOW_RATE if how.room or how.is_radio else min(reel.rate, _HIGHEST_RATE)

    def blocks() -> Iterator[F32]:
        stages: list[Callable[[F32], F32]] = [Radio(rate)] if how.is_radio else []
        if how.room:
            stages.append(Convolver(reverberation(how.room, rate, how.dullness, how.channels)))
        elif how.dullness:
            stages.append(Convolver(low_pass(how.dullness, rate)))
        step = reel.rate / rate
        length = round(reel.frames / step - skip * rate)
        length += round(0.85 * how.room.decay * rate) if how.room else rate // 100 * bool(stages)
        for start in range(0, length, BLOCK):
            block = reel.read(skip * reel.rate + start * step, BLOCK, step)[None]
            block = block / TAIL_HEADROOM if how.room else block
            for stage in stages:
                block = stage(block[0])
            yield block[:, : length - start]

    return rate, blocks()


@dataclass(slots=True)
class _Job:
    rate: int
    blocks: Iterator[F32]
    is_whole: bool  # and so worth keeping
    made: list[bytes] = field(default_factory=list)
    streams: list[UserDataAudio] = field(default_factory=list)  # of those who are hearing it already
    lead: float = 0.0  # seconds that it has made beyond what the first of those has played


class _Kept(NamedTuple):
    filename: Filename
    size: int


class Treatments:
    def __init__(self, device: AudioManager) -> None:
        self.size = 0  # bytes
        self._device, self._steps = device, _STEPS
        self._jobs: dict[tuple[Reel, Treatment, float], _Job] = {}
        self._kept: dict[tuple[Reel, Treatment], _Kept] = {}  # those played longest ago come first

    def can_treat(self, reel: Reel) -> bool:
        return reel.seconds <= LONGEST and self._device.is_valid()

    def sound(
        self, reel: Reel, how: Treatment, is_placed: bool, skip: float = 0.0, is_vital: bool = False
    ) -> AudioSound | None:
        """To be played at once. None if it is new and this tick has had its share of work."""
        if sound := self._from_store(reel, how, is_placed):
            sound.set_time(skip)
            return sound
        job = self._jobs.get(key := (reel, how, skip))
        if not (job and job.made) and self._steps <= 0 and not is_vital:
            self._job(reel, how, 0.0)  # for next time
            return None
        job, stream = self._job(*key), UserDataAudio(self._jobs[key].rate, how.channels, True)
        stream.append(b"".join(job.made))
        job.streams.append(stream)
        self._keep_ahead(key)
        return self._device.get_sound(stream, is_placed, AudioManager.SM_stream)

    def loop(self, reel: Reel, dullness: int, is_placed: bool) -> AudioSound | None:
        """None until all of it is made."""
        how = Treatment(dullness, is_loop=True)
        if not (sound := self._from_store(reel, how, is_placed)):
            self._job(reel, how, 0.0)
        return sound

    def work(self, seconds: float) -> None:
        """Once a tick, after its sounds have been asked for."""
        for key, job in list(self._jobs.items()):
            job.lead -= seconds * bool(job.streams)
            self._keep_ahead(key)
        while self._steps > 0 and self._jobs:
            self._step(min(self._jobs, key=self._urgency))
        self._steps = _STEPS

    def stop(self) -> None:
        """Drops the work in hand."""
        for job in self._jobs.values():
            for stream in job.streams:
                stream.done()
        self._jobs.clear()

    def _keep_ahead(self, key: tuple[Reel, Treatment, float]) -> None:
        while (job := self._jobs.get(key)) and job.streams and job.lead < _AHEAD:
            self._step(key)

    def _urgency(self, key: tuple[Reel, Treatment, float]) -> float:
        return job.lead if (job := self._jobs[key]).streams else math.inf

    def _job(self, reel: Reel, how: Treatment, skip: float) -> _Job:
        if (key := (reel, how, skip)) not in self._jobs:
            self._jobs[key] = _Job(*treated(reel, how, skip), is_whole=not skip)
        return self._jobs[key]

    def _step(self, key: tuple[Reel, Treatment, float]) -> None:
        job, self._steps = self._jobs[key], self._steps - 1
        if (block := next(job.blocks, None)) is not None:
            job.made.append(as_bytes(block))
            job.lead += block.shape[1] / job.rate
        for stream in job.streams:
            stream.done() if block is None else stream.append(job.made[-1])
        if block is None and self._jobs.pop(key).is_whole:
            self._keep(key[0], key[1], job)

    def _keep(self, reel: Reel, how: Treatment, job: _Job) -> None:
        data = b"".join(job.made)
        if how.is_loop:
            data = _folded(data, max(round(reel.frames * job.rate / reel.rate), 1))
        system, filename = VirtualFileSystem.get_global_ptr(), Filename(f"{ramdisk()}/{next(_serial)}.wav")
        write_wav(filename, data, how.channels, job.rate)
        self._kept[reel, how] = _Kept(filename, len(data))
        self.size += len(data)
        while self.size > MOST_BYTES:
            oldest = self._kept.pop(next(iter(self._kept)))
            self.size -= oldest.size
            system.delete_file(oldest.filename)

    def _from_store(self, reel: Reel, how: Treatment, is_placed: bool) -> AudioSound | None:
        if not (kept := self._kept.pop((reel, how), None)):
            return None
        self._kept[reel, how] = kept
        return self._device.get_sound(kept.filename, is_placed, AudioManager.SM_sample)


def _folded(data: bytes, length: int) -> bytes:
    """What the filter rings on with after a loop's end belongs at its start."""
    samples = np.frombuffer(data, "<i2").copy()
    over = samples[length : 2 * length]
    samples[: len(over)] = np.clip(samples[: len(over)].astype(np.int32) + over, -32767, 32767)
    return samples[:length].tobytes()
