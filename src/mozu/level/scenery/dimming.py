"""What baked light loses when lamps go out.

The level is baked once more with all such lamps out. What that takes from each place is shared among the few
lamps that gave most of it, directly or by bounces. All on and all out are exact, and the rest is near.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F32, F64, I32, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.jit.parallel import parallel_for
from mozu.geometry.vectors import along, dot, length, row, scale, sub, unit
from mozu.level.scenery.lamps import lamp_strength, lamps_near
from mozu.level.scenery.light_tracing import (
    EVERYTHING,
    SKY_FACES,
    SURFACES,
    LightScene,
    look,
    reaches,
    spiral,
)

MOST_BLAMED = 8  # lamps for one place
_WAYS = spiral(12)
_FAINTEST = 2e-4  # light that nobody misses
_TOKEN = 1e-7  # for the nearest lamp, where none shines, so that some lamp answers for whatever is lost
_LEAST_SHARE = 0.03  # of the strongest lamp's light, for another to count
_LIFT = 0.05  # metres


class Blame(NamedTuple):
    """The lamps that can go out and light each place most."""

    lamps: NDArray[np.uint16]  # (places, MOST_BLAMED)
    amounts: F32  # the same shape: the light of each, and after the last of them 0

    @classmethod
    def none(cls, count: int) -> "Blame":
        return cls(np.zeros((count, MOST_BLAMED), np.uint16), np.zeros((count, MOST_BLAMED), np.float32))

    def gathered(
        self, sources: I32, weights: F32 | None = None, besides: "Blame | None" = None, share: float = 1.0
    ) -> "Blame":
        """For each row of `sources` (places, n), the mean of ours that it names, and a share of `besides`."""
        blame, named = Blame.none(len(sources)), np.ascontiguousarray(sources, np.int32)
        own, by = besides or blame, np.ones(len(self.lamps), np.float32) if weights is None else weights
        count = int(max(self.lamps.max(initial=0), own.lamps.max(initial=0))) + 1
        parallel_for(
            len(named), lambda start, end: _gather(self, by, named, own, share, count, blame, start, end)
        )
        return blame


class Dimming(NamedTuple):
    """Of an array of light, (..., 3 or 4). It is kept by lamps, so that one costs only what it lights."""

    rows: I32  # those that lose any
    lost: F32  # (rows, 3), with all the lamps out
    starts: I64  # where each lamp's entries begin, and one more
    entries: I32  # into `rows`
    shares: F32  # (entries,): of what is lost there

    @classmethod
    def of(cls, rows: I32, lit: F32, dark: F32, blame: Blame) -> "Dimming":
        """`blame` is for each of the rows."""
        bright, dim = (each.reshape(-1, each.shape[-1])[rows, :3] for each in (lit, dark))
        amounts = blame.amounts * (blame.amounts >= _LEAST_SHARE * blame.amounts.max(axis=1, keepdims=True))
        is_kept = amounts > 0.0
        lamps, entries = blame.lamps[is_kept], is_kept.nonzero()[0].astype(np.int32)
        shares, order = amounts[is_kept] / amounts.sum(axis=1)[entries], np.argsort(lamps, kind="stable")
        starts = np.cumsum([0, *np.bincount(lamps)], dtype=np.int64)
        return cls(rows, (bright - dim).astype(np.float32), starts, entries[order], shares[order])

    def apply(self, light: F32, change: F32, is_reversed: bool = False) -> None:
        """change: (lamps,), 1 to put one on and -1 out. `is_reversed` if `light` is blue, green and red."""
        rows = light.reshape(-1, light.shape[-1])
        _dim(self, change, rows[:, 2::-1], is_reversed)  # never contiguous, so one kernel serves all

    def changed_by(self, change: F32) -> I32:
        """Places in `rows`, some of them more than once."""
        lamps = change[: len(self.starts) - 1].nonzero()[0].tolist()
        return np.concatenate(
            [self.entries[:0], *(self.entries[self.starts[each] : self.starts[each + 1]] for each in lamps)]
        )

    def blame(self, count: int) -> Blame:
        """For each of so many rows of the whole array."""
        blame = Blame.none(count)
        _blame_for(self, blame)
        return blame


class Outage(NamedTuple):
    """For each of a Scenery's arrays of light."""

    lamps: I64  # those that can go out
    radiance: Dimming
    lightmap: Dimming
    direct_map: Dimming
    grounds: list[tuple[Dimming, Dimming]]  # ambient and direct
    merged: list[tuple[int, Dimming, Dimming]]  # a batch, its `baked` and its `lamplit`


def losing_rows(lit: F32, dark: F32) -> I32:
    lost = (lit - dark).reshape(-1, lit.shape[-1])[:, :3]
    return np.flatnonzero(np.abs(lost).max(axis=1) > _FAINTEST).astype(np.int32)


def without_lamps(light_scene: LightScene, out: I64) -> LightScene:
    rows = light_scene.lamps.lamps.copy()
    rows[3 * out + 1, :3], rows[3 * out, 3] = 0.0, 1e-3  # with no reach, no ray is spent on one
    return light_scene._replace(lamps=light_scene.lamps._replace(lamps=rows))


def direct_blame(light_scene: LightScene, lamps: I64, points: F64, normals: F32) -> Blame:
    """A zero normal is a speck's, which props do not shade."""
    blame, is_blamed = Blame.none(len(points)), np.zeros(len(light_scene.lamps.lamps) // 3, np.bool_)
    is_blamed[lamps] = True
    parallel_for(
        len(points),
        lambda start, end: _direct(light_scene, is_blamed, lamps, points, normals, blame, start, end),
    )
    return blame


def blame_at(
    light_scene: LightScene, lamps: I64, samples: Blame, points: F64, normals: F32, are_specks: bool = False
) -> tuple[Blame, Blame]:
    """For vertices: of their bounced light, and of all of it."""
    places, seen = points + normals * _LIFT, np.empty((len(points), len(_WAYS)), np.int32)
    facing = np.ascontiguousarray(normals, np.float32)
    parallel_for(
        len(places), lambda start, end: _look_round(light_scene, places, facing, _WAYS, seen, start, end)
    )
    direct = direct_blame(light_scene, lamps, places, facing * np.float32(not are_specks))
    # A little of the direct light stands in where no ray finds a lit surface.
    return samples.gathered(seen, besides=direct, share=0.02), samples.gathered(seen, besides=direct)


@kernel(inline=True)
def _keep_if_large(blame: Blame, place: int, lamp: int, amount: float) -> None:
    least = 0
    for slot in range(MOST_BLAMED):
        least = slot if blame.amounts[place, slot] < blame.amounts[place, least] else least
    if amount > blame.amounts[place, least]:
        blame.lamps[place, least], blame.amounts[place, least] = lamp, amount


@kernel
def _direct(
    light_scene: LightScene,
    is_blamed: Bools,
    blamed: I64,
    points: F64,
    normals: F32,
    blame: Blame,
    start: int,
    end: int,
) -> None:
    lamps = light_scene.lamps.lamps
    for place in range(start, end):
        point, normal = row(points, place), row(normals, place)
        mask = EVERYTHING if length(normal) else SURFACES | SKY_FACES
        first, last = lamps_near(light_scene.lamps, point)
        for index in range(first, last):
            lamp = light_scene.lamps.lists[index]
            way = sub(row(lamps, 3 * lamp), point)
            towards, distance = unit(way), length(way)
            strength = lamp_strength(lamps, lamp, towards, distance) * (
                dot(normal, towards) if length(normal) else 0.4
            )
            if (
                is_blamed[lamp]
                and strength > 1e-3
                and reaches(light_scene.bvh, row(lamps, 3 * lamp), scale(towards, -1.0), distance, mask)
            ):
                _keep_if_large(blame, place, lamp, strength * length(row(lamps, 3 * lamp + 1)))
        if blame.amounts[place, 0] == 0.0:
            least = 1e30
            for index in range(len(blamed)):
                lamp = blamed[index]
                distance = length(sub(row(lamps, 3 * lamp), point))
                if distance < least:
                    least, blame.lamps[place, 0], blame.amounts[place, 0] = distance, lamp, _TOKEN


@kernel
def _look_round(
    light_scene: LightScene, points: F64, normals: F32, ways: F64, seen: I32, start: int, end: int
) -> None:
    for place in range(start, end):
        for ray in range(len(ways)):
            way = unit(along(row(ways, ray), row(normals, place), 0.99))
            seen[place, ray] = look(light_scene, row(points, place), way, SURFACES | SKY_FACES)[0]


@kernel
def _gather(
    known: Blame,
    weights: F32,
    sources: I32,
    own: Blame,
    share: float,
    lamps: int,
    blame: Blame,
    start: int,
    end: int,
) -> None:
    """Negative sources are none."""
    sums, met, rays = np.zeros(lamps), np.empty(lamps, np.int32), sources.shape[1]
    for place in range(start, end):
        count = 0
        for slot in range(MOST_BLAMED):
            count = _add(sums, met, count, own.lamps[place, slot], own.amounts[place, slot] * share)
        for ray in range(rays):
            source = sources[place, ray]
            for slot in range(MOST_BLAMED if source >= 0 else 0):
                if known.amounts[source, slot] == 0.0:
                    break
                amount = known.amounts[source, slot] * weights[source] / rays
                count = _add(sums, met, count, known.lamps[source, slot], amount)
        for index in range(count):
            _keep_if_large(blame, place, met[index], sums[met[index]])
            sums[met[index]] = 0.0


@kernel(inline=True)
def _add(sums: F64, met: I32, count: int, lamp: int, amount: float) -> int:
    """Gives how many lamps have been met."""
    is_new = sums[lamp] == 0.0 and amount > 0.0
    if is_new:
        met[count] = lamp
    sums[lamp] += amount
    return count + is_new


@kernel
def _blame_for(dimming: Dimming, blame: Blame) -> None:
    for lamp in range(len(dimming.starts) - 1):
        for entry in range(dimming.starts[lamp], dimming.starts[lamp + 1]):
            index = dimming.entries[entry]
            amount = dimming.shares[entry] * length(row(dimming.lost, index))
            _keep_if_large(blame, dimming.rows[index], lamp, amount)


@kernel
def _dim(dimming: Dimming, change: F32, light: F32, is_in_order: bool) -> None:
    for lamp in range(len(dimming.starts) - 1):
        for entry in range(dimming.starts[lamp], dimming.starts[lamp + 1] if change[lamp] else 0):
            index, share = dimming.entries[entry], dimming.shares[entry] * change[lamp]
            for channel in range(3):
                light[dimming.rows[index], channel if is_in_order else 2 - channel] += (
                    dimming.lost[index, channel] * share
                )
