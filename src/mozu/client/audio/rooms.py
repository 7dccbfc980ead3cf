"""Measures the space round a point with rays, and makes the reverberation that such a space has."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from mozu.client.audio.filters import BLOCK, CUTOFFS, Spectra, partitioned
from mozu.core.arrays import F32, F64, Vec
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.simulation import Simulation

SPEED_OF_SOUND = 343.0
STOPS_SOUND = int(CollisionMask.BULLETS)  # glass does; a fence or a bough's leaves do not

Kind = Literal["closed", "street", "open"]

_RAYS, _BOUNCES, _REACH = 64, 4, 90.0
_ABSORBED = {"stone": 0.09, "metal": 0.09, "glass": 0.07, "wood": 0.19, "earth": 0.24, "": 0.05}  # by `mark`
_STREET, _OPEN = 0.22, 0.82  # shares of the rays that are gone after one bounce
_AIR = 9.0  # seconds in which the air alone would swallow a sound
_SHORTEST, _LONGEST = 0.15, 4.0
_CROSSOVERS = 350.0, 3500.0  # hertz


class Room(NamedTuple):
    """Rounded, so that places which sound alike share their tails."""

    kind: Kind
    decay: float  # seconds to fall by 60 dB, at 1 kHz
    span: float  # metres that sound goes between two surfaces


COUNTRY = Room("open", 1.7, 64.0)


def _all_round(count: int) -> F64:
    heights, turns = 1 - 2 * (np.arange(count) + 0.5) / count, np.arange(count) * math.pi * (3 - math.sqrt(5))
    widths = np.sqrt(1 - heights**2)
    return np.column_stack([widths * np.cos(turns), widths * np.sin(turns), heights])


_WAYS = _all_round(_RAYS)
_SCATTERS = 0.95 * _WAYS[np.random.default_rng(0).integers(_RAYS, size=(_BOUNCES, _RAYS))]


def measure_room(sim: Simulation, point: Vec) -> Room:
    """By Eyring's formula, from the mean free path and what each meeting loses. The sky loses all."""
    collision = sim.level.collision
    losses = np.array([
        1.0 if name == SKY_MATERIAL else _ABSORBED[sim.catalog.materials[name].mark]
        for name in collision.material_names
    ] + [1.0])  # fmt: skip
    starts, ways = np.tile(point, (_RAYS, 1)), _WAYS
    lengths, lost = [], []
    for scatter in _SCATTERS:
        hits = cast_rays(collision.bvh, starts, starts + _REACH * ways, STOPS_SOUND)
        materials = np.full(len(ways), -1)
        materials[hits.triangles >= 0] = collision.materials[hits.triangles[hits.triangles >= 0]]
        lost.append(losses[materials])
        stays = lost[-1] < 1.0
        lengths.append(hits.distances[stays])
        if len(lost) == 2 and 1 - len(lengths[1]) / _RAYS > _OPEN:
            return COUNTRY
        ways, normals = ways[stays], hits.normals[stays]
        normals *= -np.sign((normals * ways).sum(axis=1, keepdims=True) - 1e-9)
        starts = starts[stays] + ways * lengths[-1][:, None] + 0.02 * normals
        ways = normals + scatter[: len(ways)]
        ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    # The first leg tells only how near the walls are to this point.
    span = max(float(np.concatenate(lengths[1:]).mean()), 0.3)
    loss = float(np.concatenate(lost).mean())
    decay = 1 / (-math.log(1 - loss) * SPEED_OF_SOUND / (6 * math.log(10) * span) + 1 / _AIR)
    kind: Kind = "street" if 1 - len(lengths[1]) / _RAYS > _STREET else "closed"
    return Room(kind, _rounded(min(max(decay, _SHORTEST), _LONGEST), 2), _rounded(span, 1))


def _rounded(value: float, steps_an_octave: int) -> float:
    return float(round(2 ** (round(math.log2(value) * steps_an_octave) / steps_an_octave), 2))


@lru_cache(2)
def _noise(rate: int) -> F32:
    """(3, 2, samples): bass, middle and treble, for each ear. They add up to white noise."""
    count = 1 << (round(_LONGEST * rate) - 1).bit_length()
    spectrum = np.fft.rfft(np.random.default_rng(1).standard_normal((2, count), np.float32))
    hertz = np.fft.rfftfreq(count, 1 / rate).astype(np.float32)
    bass, low = (1 / (1 + (hertz / each) ** 4) for each in _CROSSOVERS)
    return np.fft.irfft(spectrum * np.array([bass, low - bass, 1 - low])[:, None]).astype(
        np.float32, copy=False
    )


def response_of(room: Room, rate: int, dullness: int = 0) -> F32:
    """(2, samples): what comes back after a click, without the click. It is as strong as that was."""
    now = np.arange(round((room.decay + 0.05) * rate), dtype=np.float32) / rate
    crossing = room.span / SPEED_OF_SOUND
    first = min(0.6 * crossing, 0.035)
    shape = np.clip((now - first) / (0.5 * first), 0.0, 1.0)
    if room.kind == "street":  # it is thrown from one house front to the other
        shape *= 0.35 + 2.0 * np.exp(-((now - first) % max(2 * crossing, 0.04)) / 0.006)
    elif room.kind == "open":  # hillsides answer, over a faint roll
        for late, strength in ((0.09, 0.9), (0.23, 2.2), (0.5, 3.0), (0.83, 3.6)):
            shape += strength * (now > late) * np.exp(-np.abs(now - late) / 0.022)
    treble = 1 / (1 / room.decay + (3.0 if room.kind == "open" else 0.7))
    bands, noise = [], _noise(rate)[:, :, : len(now)]
    for band, decay, level in zip(
        noise, (1.15 * room.decay, room.decay, treble), (1.0, 1.0, 0.6), strict=True
    ):
        bands.append(band * (level * shape * np.exp(now * np.float32(-3 * math.log(10) / decay))))
    # By the middle band, where the ear judges loudness and most sounds have their weight.
    scale = math.sqrt((_CROSSOVERS[1] - _CROSSOVERS[0]) / (rate / 2) / np.square(bands[1]).sum(axis=1).mean())
    cutoff = CUTOFFS[dullness] or math.inf
    kept = (1 / math.hypot(1, (middle / cutoff) ** 2) for middle in (180.0, 1300.0, 6000.0))
    return np.sum(
        [band * np.float32(0.8 * scale * share) for band, share in zip(bands, kept, strict=True)], 0
    )


@lru_cache(16)
def reverberation(room: Room, rate: int, dullness: int, channels: int, block: int = BLOCK) -> Spectra:
    return partitioned(response_of(room, rate, dullness)[:channels], block)
