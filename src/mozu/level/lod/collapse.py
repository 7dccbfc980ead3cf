"""Half-edge collapses, each allowed only if the result is still within a tolerance of the original surface.

The tolerance is in metres, and stands for a pixel. After any number of collapses:

- every sample of the original is that near to the result, at rest and in the trial poses;
- points all over each new triangle are that near to the original, and open edges to the original's;
- on no triangle does more than a square of that side look different: in colour, normal or material, by a
  texture that has slid further than the tolerance, or by having passed through a layer above or below.
  Nor does a line of more than a quarter of that width;
- each neighbourhood keeps nearly all its area, so what is thinner than a pixel still covers as much of it.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I64, Bools
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import norm
from mozu.geometry.vectors import cross, dot, length, row, sub
from mozu.level.lod.fidelity import Remains, Trial, keeps_border, lies_on_original, match_samples
from mozu.level.lod.surface import Samples, Surface
from mozu.level.polygons import area_normals

_AREA_SLACK = 0.15  # of a neighbourhood's original area
_LEAST_FACING = 0.3  # the cosine by which one collapse may turn a triangle
_WIDEST = 48  # triangles round a place that is collapsed
_NEXT = 1.01  # times a squared tolerance: any that is larger
_REMEMBERED = 16  # refusals, for each place


class _Refusals(NamedTuple):
    """Sixty collapses are refused for each that is made, so one is not tried again until it has a chance."""

    targets: I64  # (places, _REMEMBERED), each at its own number's remainder
    needs: F64  # the squared tolerance to wait for. If infinite, it waits for a change round the place


class Collapser:
    """If `is_thorough`, it retries after every change, and seeks each sample's best match.

    The tolerance holds either way.
    """

    def __init__(self, surface: Surface, samples: Samples, is_thorough: bool = False) -> None:
        self._surface, self._samples, self._is_thorough = surface, samples, is_thorough
        shape = len(surface.places), _REMEMBERED
        self._refusals = _Refusals(np.full(shape, -1, np.int64), np.zeros(shape))
        count, sampled = len(surface.corners), len(samples.areas)
        self._mesh = Remains(
            surface.corners.copy(),
            surface.wedges.copy(),
            np.ones(count, np.bool_),
            norm(area_normals(surface.places[surface.corners, :3]), axis=1),
            *_lists(samples.triangles, count),
            surface.border.copy(),
            surface.border_before.copy(),
            np.arange(len(surface.border), dtype=np.int64),
        )
        self._trial = Trial(
            np.zeros(_WIDEST, np.int64),
            np.zeros((_WIDEST, 3), np.int64),
            np.zeros((_WIDEST, 3), np.int64),
            np.zeros(_WIDEST),
            np.zeros(_WIDEST),
            np.zeros((_WIDEST, 16)),
            np.zeros(_WIDEST),
            np.zeros(sampled + 1, np.int64),
            np.zeros(sampled, np.int64),
        )

    def collapse_within(self, tolerance: float) -> tuple[I64, I64, I64]:
        """Goes on from where it was. Gives the corners, wedges and meshes of the triangles that are left."""
        mesh = self._mesh
        _collapse(
            self._surface, self._samples, mesh, self._trial, self._refusals, tolerance, self._is_thorough
        )
        return mesh.corners[mesh.is_alive], mesh.wedges[mesh.is_alive], self._surface.meshes[mesh.is_alive]


def _lists(owners: I64, count: int) -> tuple[I64, I64]:
    order = np.argsort(owners, kind="stable")
    firsts, nexts = np.full(count, -1, np.int64), np.full(len(owners), -1, np.int64)
    is_first = np.append(True, np.diff(owners[order]) > 0)
    firsts[owners[order[is_first]]] = order[is_first]
    nexts[order[:-1]] = np.where(is_first[1:], -1, order[1:])
    return firsts, nexts


@kernel
def _collapse(
    surface: Surface,
    samples: Samples,
    mesh: Remains,
    trial: Trial,
    refusals: _Refusals,
    tolerance: float,
    is_thorough: bool,
) -> None:
    """Each sweep collapses places that are not neighbours, along the shortest edge that will do.

    A place is settled once no edge will do.
    """
    places, limit, is_over = len(surface.places), tolerance * tolerance, False
    fans, firsts = np.zeros(3 * len(mesh.corners), np.int64), np.zeros(places + 2, np.int64)
    targets, reaches = np.zeros(_WIDEST, np.int64), np.zeros(_WIDEST)
    is_settled = np.zeros(places, np.bool_)
    while not is_over:
        _list_fans(mesh, fans, firsts)
        has_changed, has_grown, is_over = np.zeros(places, np.bool_), np.zeros(places, np.bool_), True
        for place in range(places):
            if is_settled[place] or has_changed[place] or surface.is_locked[place]:
                continue
            fan = fans[firsts[place] : firsts[place + 1]]
            is_settled[place] = True
            if len(fan) > _WIDEST:
                continue
            for number in range(_list_targets(surface, mesh, refusals, fan, place, limit, targets, reaches)):
                target = targets[number]
                if has_grown[target]:  # its fan is out of date until the next sweep
                    is_settled[place] = False
                    continue
                count = _propose(surface, mesh, trial, fan, place, target)
                if not count:
                    need = math.inf
                elif not keeps_border(surface, mesh, place, tolerance):
                    need = _NEXT * limit
                else:
                    need = match_samples(surface, samples, mesh, trial, fan, count, tolerance, is_thorough)
                if need == 0.0:  # these seldom refuse, so they come last
                    far_fan = fans[firsts[target] : firsts[target + 1]]
                    if not _stays_a_sheet(mesh, fan, far_fan, place, target):
                        need = math.inf
                    elif not lies_on_original(surface, samples, trial, count, tolerance):
                        need = _NEXT * limit
                if need == 0.0:
                    _unsettle(mesh, refusals, fan, has_changed, is_settled)
                    _commit(mesh, trial, fan, count, place)
                    has_grown[target], is_over = True, False
                    break
                if not is_thorough:
                    slot = target % _REMEMBERED
                    refusals.targets[place, slot], refusals.needs[place, slot] = target, need


@kernel(internal=True)
def _list_fans(mesh: Remains, fans: I64, firsts: I64) -> None:
    """The triangles round each place, which begin at `firsts`: a counting sort."""
    for place in range(len(firsts)):
        firsts[place] = 0
    for triangle in range(len(mesh.corners)):
        for corner in range(3 * mesh.is_alive[triangle]):
            firsts[mesh.corners[triangle, corner] + 2] += 1
    for place in range(1, len(firsts)):
        firsts[place] += firsts[place - 1]
    for triangle in range(len(mesh.corners)):
        for corner in range(3 * mesh.is_alive[triangle]):
            end = mesh.corners[triangle, corner] + 1
            fans[firsts[end]] = triangle
            firsts[end] += 1


@kernel(internal=True)
def _unsettle(mesh: Remains, refusals: _Refusals, fan: I64, has_changed: Bools, is_settled: Bools) -> None:
    for triangle in fan:
        for corner in range(3):
            other = mesh.corners[triangle, corner]
            has_changed[other], is_settled[other] = True, False
            for slot in range(_REMEMBERED):
                if refusals.needs[other, slot] == math.inf:
                    refusals.needs[other, slot] = 0.0


@kernel(inline=True)
def _list_targets(
    surface: Surface,
    mesh: Remains,
    refusals: _Refusals,
    fan: I64,
    place: int,
    limit: float,
    targets: I64,
    reaches: F64,
) -> int:
    """Counts the neighbours worth trying, nearest first. A place on an open edge moves only along it."""
    count, is_open = 0, mesh.after[place] >= 0
    for number in range(2 if is_open and len(fan) else len(fan)):
        if is_open:
            other = mesh.after[place] if number else mesh.before[place]
        else:
            other = mesh.corners[fan[number], (_corner_of(mesh.corners, fan[number], place) + 1) % 3]
        slot = other % _REMEMBERED
        if refusals.targets[place, slot] == other and refusals.needs[place, slot] > limit:
            continue
        at, reach = count, length(sub(row(surface.places, other), row(surface.places, place)))
        while at and (reaches[at - 1] > reach or (reaches[at - 1] == reach and targets[at - 1] > other)):
            targets[at], reaches[at], at = targets[at - 1], reaches[at - 1], at - 1
        targets[at], reaches[at], count = other, reach, count + 1
    return count


@kernel(inline=True)
def _corner_of(corners: I64, triangle: int, place: int) -> int:
    for corner in range(3):
        if corners[triangle, corner] == place:
            return corner
    return -1


@kernel(internal=True)
def _stays_a_sheet(mesh: Remains, fan: I64, far_fan: I64, place: int, target: int) -> bool:
    """The link condition: the edge's ends have no neighbour in common but the tips of its own triangles."""
    for far in far_fan:
        if not mesh.is_alive[far] or _corner_of(mesh.corners, far, place) >= 0:
            continue
        for corner in range(3):
            other, is_shared, is_tip = mesh.corners[far, corner], False, False
            for near in fan:
                if other != target and _corner_of(mesh.corners, near, other) >= 0:
                    is_shared = True
                    is_tip |= _corner_of(mesh.corners, near, target) >= 0
            if is_shared and not is_tip:
                return False
    return True


@kernel(internal=True)
def _propose(surface: Surface, mesh: Remains, trial: Trial, fan: I64, place: int, target: int) -> int:
    """Fills in the trial's triangles and counts them; 0 if one turns over, or their area is too far off."""
    count, area, original_area = 0, 0.0, 0.0
    for triangle in fan:
        original_area += mesh.areas[triangle]
        if _corner_of(mesh.corners, triangle, target) >= 0:
            continue
        first = _corner_of(mesh.corners, triangle, place)
        for corner in range(3):
            trial.corners[count, corner] = mesh.corners[triangle, (first + corner) % 3]
            trial.wedges[count, corner] = mesh.wedges[triangle, (first + corner) % 3]
        trial.corners[count, 0] = target
        for lost in fan:  # it takes the target's looks on its own side of any seam, or else keeps its own
            far = _corner_of(mesh.corners, lost, target)
            if far >= 0 and _corner_of(mesh.wedges, lost, mesh.wedges[triangle, first]) >= 0:
                trial.wedges[count, 0] = mesh.wedges[lost, far]
        b, c = row(surface.places, trial.corners[count, 1]), row(surface.places, trial.corners[count, 2])
        old = cross(sub(c, b), sub(row(surface.places, place), b))
        new = cross(sub(c, b), sub(row(surface.places, target), b))
        if dot(old, new) < _LEAST_FACING * length(old) * length(new) or length(new) <= 1e-4 * length(old):
            return 0
        trial.triangles[count], trial.areas[count], trial.spoilt[count] = triangle, length(new) / 2, 0.0
        count, area = count + 1, area + length(new) / 2
    if abs(area - original_area) > _AREA_SLACK * original_area:
        return 0
    for index in range(count):
        trial.areas[index] *= original_area / area
    return count


@kernel(internal=True)
def _commit(mesh: Remains, trial: Trial, fan: I64, count: int, place: int) -> None:
    for triangle in fan:
        mesh.is_alive[triangle], mesh.first_samples[triangle] = False, -1
    for index in range(count):
        triangle = trial.triangles[index]
        mesh.is_alive[triangle], mesh.areas[triangle] = True, trial.areas[index]
        for corner in range(3):
            mesh.corners[triangle, corner] = trial.corners[index, corner]
            mesh.wedges[triangle, corner] = trial.wedges[index, corner]
    matched = 0
    while trial.samples[matched] >= 0:
        sample, triangle = trial.samples[matched], trial.triangles[trial.matches[matched]]
        mesh.next_samples[sample], mesh.first_samples[triangle] = mesh.first_samples[triangle], sample
        matched += 1
    if mesh.after[place] >= 0:
        first, last = mesh.before[place], mesh.after[place]
        mesh.after[first], mesh.before[last], mesh.arrivals[last] = last, first, mesh.arrivals[place]
