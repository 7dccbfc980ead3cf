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

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.linalg import norm
from mozu.geometry.vectors import add, along, cross, dot, length, row, scale, sub, unit
from mozu.level.lod.surface import COLOR, NORMAL, UV, Samples, Surface
from mozu.level.polygons import area_normals

_AREA_SLACK = 0.15  # of a neighbourhood's original area
_LEAST_FACING = 0.3  # the cosine by which one collapse may turn a triangle
# From a difference that is not seen to one that counts in full.
_COLOR_RAMP = 6 / 255, 32 / 255
_NORMAL_RAMP = 0.2, 0.7  # between unit vectors: about radians
_LINE = 4.0  # pixels of a long sliver's length that count as lying in one
_WIDEST = 48  # triangles round a place that is collapsed
# On a new triangle, by the shares of its two unmoved corners.
_CHECKED = ((1 / 3, 1 / 3), (0.5, 0.0), (0.0, 0.5), (0.25, 0.0), (0.0, 0.25), (0.75, 0.0), (0.0, 0.75))


class _Mesh(NamedTuple):
    """What is left of the surface. Triangles keep their numbers."""

    corners: I64
    wedges: I64
    is_alive: Bools
    areas: F64  # (triangles,): of the original surface, that each stands for
    first_samples: I64  # (triangles,): each has a list of the samples that it stands for, ended by -1
    next_samples: I64  # (samples,)
    after: I64  # (places,): the neighbours along an open edge, or -1
    before: I64
    arrivals: I64  # (places,): the original place that comes next after `before`, on the way to this one


class _Trial(NamedTuple):
    """The triangles that one collapse would leave round a place. Corner 0 of each is the one that moved."""

    triangles: I64  # (_WIDEST,)
    corners: I64  # (_WIDEST, 3)
    wedges: I64
    areas: F64
    spoilt: F64  # (_WIDEST,): m² that look different
    samples: I64  # (samples,): those of the triangles round the place, ended by -1
    matches: I64  # for each of those, its row here


class Collapser:
    def __init__(self, surface: Surface, samples: Samples) -> None:
        self._surface, self._samples = surface, samples
        count, sampled = len(surface.corners), len(samples.areas)
        self._mesh = _Mesh(
            surface.corners.copy(),
            surface.wedges.copy(),
            np.ones(count, np.bool_),
            norm(area_normals(surface.places[surface.corners, :3]), axis=1),
            *_lists(samples.triangles, count),
            surface.border.copy(),
            surface.border_before.copy(),
            np.arange(len(surface.border), dtype=np.int64),
        )
        self._trial = _Trial(
            np.zeros(_WIDEST, np.int64),
            np.zeros((_WIDEST, 3), np.int64),
            np.zeros((_WIDEST, 3), np.int64),
            np.zeros(_WIDEST),
            np.zeros(_WIDEST),
            np.zeros(sampled + 1, np.int64),
            np.zeros(sampled, np.int64),
        )

    def collapse_within(self, tolerance: float) -> tuple[I64, I64, I64]:
        """Goes on from where it was. Gives the corners, wedges and meshes of the triangles that are left."""
        mesh, is_settled = self._mesh, self._surface.is_locked.copy()
        while True:
            alive = np.flatnonzero(mesh.is_alive)
            places = mesh.corners[alive].ravel()
            fans = alive[np.argsort(places, kind="stable") // 3]
            firsts = np.append(0, np.cumsum(np.bincount(places, minlength=len(is_settled))))
            if not _sweep(
                self._surface, self._samples, mesh, self._trial, fans, firsts, is_settled, tolerance
            ):
                return mesh.corners[alive], mesh.wedges[alive], self._surface.meshes[alive]


def _lists(owners: I64, count: int) -> tuple[I64, I64]:
    order = np.argsort(owners, kind="stable")
    firsts, nexts = np.full(count, -1, np.int64), np.full(len(owners), -1, np.int64)
    is_first = np.append(True, np.diff(owners[order]) > 0)
    firsts[owners[order[is_first]]] = order[is_first]
    nexts[order[:-1]] = np.where(is_first[1:], -1, order[1:])
    return firsts, nexts


@kernel
def _sweep(
    surface: Surface,
    samples: Samples,
    mesh: _Mesh,
    trial: _Trial,
    fans: I64,
    firsts: I64,
    is_settled: Bools,
    tolerance: float,
) -> int:
    """Collapses places that are not neighbours, along the shortest edge that will do, and counts them.

    fans: the triangles round each place, which begin at `firsts`. A place is settled once no edge will do.
    """
    has_changed, has_grown = np.zeros(len(is_settled), np.bool_), np.zeros(len(is_settled), np.bool_)
    done = 0
    for place in range(len(is_settled)):
        fan = fans[firsts[place] : firsts[place + 1]]
        if is_settled[place] or has_changed[place] or len(fan) > _WIDEST:
            continue
        is_settled[place] = True
        target, reach = _next_target(surface, mesh, fan, place, -1, -1.0)
        while target >= 0:
            if has_grown[target]:  # its fan is out of date until the next sweep
                is_settled[place] = False
            else:
                count = _propose(surface, mesh, trial, fan, place, target)
                if (
                    count
                    and _keeps_border(surface, mesh, place, tolerance)
                    and _stays_a_sheet(mesh, fan, fans[firsts[target] : firsts[target + 1]], place, target)
                    and _covers_original(surface, samples, mesh, trial, fan, count, tolerance)
                    and _lies_on_original(surface, samples, trial, count, tolerance)
                ):
                    for triangle in fan:
                        for corner in range(3):
                            other = mesh.corners[triangle, corner]
                            has_changed[other], is_settled[other] = True, surface.is_locked[other]
                    _commit(mesh, trial, fan, count, place)
                    has_grown[target], done = True, done + 1
                    break
            target, reach = _next_target(surface, mesh, fan, place, target, reach)
    return done


@kernel(internal=True)
def _next_target(
    surface: Surface, mesh: _Mesh, fan: I64, place: int, last: int, last_reach: float
) -> tuple[int, float]:
    """The nearest neighbour after `last`, or -1. A place on an open edge moves only along it."""
    best, best_reach = -1, math.inf
    for triangle in fan:
        for corner in range(3):
            other = mesh.corners[triangle, corner]
            is_along = mesh.after[place] < 0 or other == mesh.after[place] or other == mesh.before[place]
            if other != place and is_along:
                reach = length(sub(row(surface.places, other), row(surface.places, place)))
                is_later = reach > last_reach or (reach == last_reach and other > last)
                if is_later and (reach < best_reach or (reach == best_reach and other < best)):
                    best, best_reach = other, reach
    return best, best_reach


@kernel(inline=True)
def _corner_of(corners: I64, triangle: int, place: int) -> int:
    for corner in range(3):
        if corners[triangle, corner] == place:
            return corner
    return -1


@kernel(internal=True)
def _stays_a_sheet(mesh: _Mesh, fan: I64, far_fan: I64, place: int, target: int) -> bool:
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
def _propose(surface: Surface, mesh: _Mesh, trial: _Trial, fan: I64, place: int, target: int) -> int:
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
def _keeps_border(surface: Surface, mesh: _Mesh, place: int, tolerance: float) -> bool:
    if mesh.after[place] < 0:
        return True
    first, last = mesh.before[place], mesh.after[place]
    if mesh.after[last] == first:  # the hole would close
        return False
    start, passed = row(surface.places, first), mesh.arrivals[place]
    edge = sub(row(surface.places, last), start)
    while passed != last:
        offset = sub(row(surface.places, passed), start)
        if length(along(offset, edge, -_clamped(dot(offset, edge) / dot(edge, edge)))) > tolerance:
            return False
        passed = surface.border[passed]
    return True


@kernel(inline=True)
def _clamped(share: float) -> float:
    return min(share, 1.0) if share > 0.0 else 0.0


@kernel(inline=True)
def _nearest(point: Vec, a: Vec, b: Vec, c: Vec) -> tuple[float, float, Vec]:
    """On a triangle: the shares of b and c, and the way there from the point."""
    ab, ac, ap = sub(b, a), sub(c, a), sub(point, a)
    bb, bc, cc, pb, pc = dot(ab, ab), dot(ab, ac), dot(ac, ac), dot(ap, ab), dot(ap, ac)
    whole, s, t = bb * cc - bc * bc, cc * pb - bc * pc, bb * pc - bc * pb
    if whole > 0.0 and s >= 0.0 and t >= 0.0 and s + t <= whole:
        return s / whole, t / whole, sub(add(scale(ab, s / whole), scale(ac, t / whole)), ap)
    s, t, u = _clamped(pb / bb), _clamped(pc / cc), _clamped((pc - pb + bb - bc) / (bb + cc - 2 * bc))
    ways = sub(scale(ab, s), ap), sub(scale(ac, t), ap), sub(along(ab, sub(ac, ab), u), ap)
    first, second, third = dot(ways[0], ways[0]), dot(ways[1], ways[1]), dot(ways[2], ways[2])
    if first <= second and first <= third:
        return s, 0.0, ways[0]
    return (0.0, t, ways[1]) if second <= third else (1.0 - u, u, ways[2])


@kernel(inline=True)
def _mixed(values: F64, rows: I64, index: int, s: float, t: float, column: int) -> float:
    a, b, c = values[rows[index, 0], column], values[rows[index, 1], column], values[rows[index, 2], column]
    return a + (b - a) * s + (c - a) * t


@kernel(inline=True)
def _ramp(difference: float, ends: tuple[float, float]) -> float:
    return _clamped((difference - ends[0]) / (ends[1] - ends[0]))


@kernel(inline=True)
def _mixed_vector(values: F64, rows: I64, index: int, s: float, t: float, column: int) -> Vec:
    return (
        _mixed(values, rows, index, s, t, column),
        _mixed(values, rows, index, s, t, column + 1),
        _mixed(values, rows, index, s, t, column + 2),
    )


@kernel(inline=True)
def _vector(values: F64, index: int, column: int) -> Vec:
    return values[index, column], values[index, column + 1], values[index, column + 2]


@kernel(inline=True)
def _nearest_on(places: F64, corners: I64, index: int, point: Vec) -> tuple[float, float, Vec]:
    a, b, c = corners[index, 0], corners[index, 1], corners[index, 2]
    return _nearest(point, row(places, a), row(places, b), row(places, c))


@kernel(inline=True)
def _posed_gap(places: F64, corners: I64, index: int, s: float, t: float, points: F64, sample: int) -> float:
    """Squared, in the worst of the trial poses."""
    worst = 0.0
    for column in range(3, places.shape[1], 3):
        way = sub(_mixed_vector(places, corners, index, s, t, column), _vector(points, sample, column))
        worst = max(worst, dot(way, way))
    return worst


@kernel(inline=True)
def _slid(looks: F64, wedges: I64, index: int, s: float, t: float, own: F64, sample: int) -> float:
    """The squared gap in UV between a point and a sample."""
    u = _mixed(looks, wedges, index, s, t, UV) - own[sample, UV]
    v = _mixed(looks, wedges, index, s, t, UV + 1) - own[sample, UV + 1]
    return u * u + v * v


@kernel(inline=True)
def _color_gap(looks: F64, wedges: I64, index: int, s: float, t: float, own: F64, sample: int) -> float:
    """How unlike a sample's a point's colour is, from 0 to 1."""
    color = 0.0
    for column in range(COLOR, COLOR + 4):
        color = max(color, abs(_mixed(looks, wedges, index, s, t, column) - own[sample, column]))
    return _ramp(color, _COLOR_RAMP)


@kernel(inline=True)
def _normal_gap(looks: F64, wedges: I64, index: int, s: float, t: float, own: F64, sample: int) -> float:
    turn = sub(unit(_mixed_vector(looks, wedges, index, s, t, NORMAL)), unit(_vector(own, sample, NORMAL)))
    return _ramp(length(turn), _NORMAL_RAMP)


@kernel(internal=True)
def _covers_original(
    surface: Surface, samples: Samples, mesh: _Mesh, trial: _Trial, fan: I64, count: int, tolerance: float
) -> bool:
    """Matches each of the fan's samples with a new triangle that is near enough, and looks most like it."""
    places, limit, matched, best = surface.places, tolerance * tolerance, 0, 0
    for triangle in fan:
        sample = mesh.first_samples[triangle]
        while sample >= 0:
            first, best_unlike, best_gap = best, math.inf, math.inf
            for step in range(count):  # neighbours often have the same match
                index = first + step - count * (first + step >= count)
                s, t, way = _nearest_on(places, trial.corners, index, row(samples.points, sample))
                gap, rise = dot(way, way), dot(way, row(samples.normals, sample))
                is_under = s > 0.0 and t > 0.0 and s + t < 0.999  # the sample lies straight over it
                if (
                    gap > limit
                    or (best_unlike == 0.0 and gap >= best_gap and not is_under)
                    or _posed_gap(places, trial.corners, index, s, t, samples.points, sample) > limit
                ):
                    continue
                unlike, slid = 1.0, _slid(surface.looks, trial.wedges, index, s, t, samples.looks, sample)
                if not (
                    slid * samples.stretches[sample] ** 2 > limit
                    or not -samples.room[sample, 0] <= rise <= samples.room[sample, 1]
                    or surface.meshes[trial.triangles[index]] != surface.meshes[samples.triangles[sample]]
                ):
                    unlike = _color_gap(surface.looks, trial.wedges, index, s, t, samples.looks, sample)
                if unlike < 1.0 and unlike <= best_unlike:
                    turn = _normal_gap(surface.looks, trial.wedges, index, s, t, samples.looks, sample)
                    unlike = max(unlike, turn)
                if unlike < best_unlike or (unlike == best_unlike and gap < best_gap):
                    best, best_unlike, best_gap = index, unlike, gap
                if unlike == 0.0 and is_under:
                    break
            if best_unlike > 1.0:
                return False
            in_a_pixel = min(_LINE * tolerance / samples.lengths[sample], 1.0)
            trial.spoilt[best] += best_unlike * samples.areas[sample] * in_a_pixel
            if trial.spoilt[best] > limit:
                return False
            trial.samples[matched], trial.matches[matched] = sample, best
            matched, sample = matched + 1, mesh.next_samples[sample]
    trial.samples[matched] = -1
    return True


@kernel(internal=True)
def _lies_on_original(
    surface: Surface, samples: Samples, trial: _Trial, count: int, tolerance: float
) -> bool:
    """Only the original triangles that the trial's samples lie on are looked at."""
    places, corners, matched, found = surface.places, surface.corners, 0, 0
    while trial.samples[matched] >= 0:
        matched += 1
    for index in range(count):
        a = row(places, trial.corners[index, 0])
        ab, ac = sub(row(places, trial.corners[index, 1]), a), sub(row(places, trial.corners[index, 2]), a)
        for s, t in _CHECKED:
            point = along(along(a, ab, s), ac, t)
            for _ in range(matched):
                way = _nearest_on(places, corners, samples.triangles[trial.samples[found]], point)[2]
                if dot(way, way) <= tolerance * tolerance:
                    break
                found = found + 1 if found + 1 < matched else 0
            else:
                return False
    return True


@kernel(internal=True)
def _commit(mesh: _Mesh, trial: _Trial, fan: I64, count: int, place: int) -> None:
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
