"""Whether the triangles that a collapse would leave are near enough to the original, and look like it."""

import math
from typing import NamedTuple

from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import add, along, cross, dot, length, row, scale, sub, unit
from mozu.level.lod.surface import COLOR, NORMAL, UV, Samples, Surface

_ROUNDING = 1.01  # by which a bound may exceed what it bounds
# From a difference that is not seen to one that counts in full.
_COLOR_RAMP = 6 / 255, 32 / 255
_NORMAL_RAMP = 0.2, 0.7  # between unit vectors: about radians
_LINE = 4.0  # pixels of a long sliver's length that count as lying in one
_NEGLIGIBLE = 0.02  # of a pixel: a sample that spoils less looks for no better match
# On a new triangle, by the shares of its two unmoved corners.
_CHECKED = ((1 / 3, 1 / 3), (0.5, 0.0), (0.0, 0.5), (0.25, 0.0), (0.0, 0.25), (0.75, 0.0), (0.0, 0.75))


class Remains(NamedTuple):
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


class Trial(NamedTuple):
    """The triangles that one collapse would leave round a place. Corner 0 of each is the one that moved."""

    triangles: I64  # (widest,)
    corners: I64  # (widest, 3)
    wedges: I64
    areas: F64
    spoilt: F64  # (widest,): m² that look different
    planes: F64  # (widest, 16): each one's own and one facing out from each edge, as a normal and a distance
    bounds: F64  # (widest,): the sample in hand is no nearer to each than this, squared
    samples: I64  # (samples,): those of the triangles round the place, ended by -1
    matches: I64  # for each of those, its row here


@kernel(internal=True)
def keeps_border(surface: Surface, mesh: Remains, place: int, tolerance: float) -> bool:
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
    return _clamped((difference - ends[0]) * (1.0 / (ends[1] - ends[0])))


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
    turn = sub(unit(_mixed_vector(looks, wedges, index, s, t, NORMAL)), _vector(own, sample, NORMAL))
    return _ramp(length(turn), _NORMAL_RAMP)


@kernel(inline=True)
def _set_plane(planes: F64, index: int, column: int, normal: Vec, point: Vec) -> None:
    planes[index, column], planes[index, column + 1], planes[index, column + 2] = normal
    planes[index, column + 3] = dot(normal, point)


@kernel(inline=True)
def _height(planes: F64, index: int, column: int, point: Vec) -> float:
    return dot(_vector(planes, index, column), point) - planes[index, column + 3]


@kernel(inline=True)
def _set_planes(places: F64, trial: Trial, index: int) -> None:
    a, b, c = (
        row(places, trial.corners[index, 0]),
        row(places, trial.corners[index, 1]),
        row(places, trial.corners[index, 2]),
    )
    normal = unit(cross(sub(b, a), sub(c, a)))
    _set_plane(trial.planes, index, 0, normal, a)
    _set_plane(trial.planes, index, 4, unit(cross(sub(b, a), normal)), a)
    _set_plane(trial.planes, index, 8, unit(cross(sub(c, b), normal)), b)
    _set_plane(trial.planes, index, 12, unit(cross(sub(a, c), normal)), c)


@kernel(inline=True)
def _set_bounds(planes: F64, bounds: F64, count: int, point: Vec) -> int:
    """Gives the triangle whose bound is least."""
    nearest, least = 0, math.inf
    for index in range(count):
        over, out = _height(planes, index, 0, point), max(_height(planes, index, 4, point), 0.0)
        out = max(out, max(_height(planes, index, 8, point), _height(planes, index, 12, point)))
        bounds[index] = bound = over * over + out * out
        nearest, least = index if bound < least else nearest, min(bound, least)
    return nearest


@kernel(internal=True)
def match_samples(
    surface: Surface,
    samples: Samples,
    mesh: Remains,
    trial: Trial,
    fan: I64,
    count: int,
    tolerance: float,
    is_thorough: bool,
) -> float:
    """Matches each of the fan's samples with a new triangle that is near enough, and looks most like it.

    Gives 0, or else the squared tolerance that it needs at least.
    """
    places, limit, matched, best = surface.places, tolerance * tolerance, 0, 0
    for index in range(count):
        _set_planes(places, trial, index)
    for triangle in fan:
        sample = mesh.first_samples[triangle]
        while sample >= 0:
            point, area = row(samples.points, sample), samples.areas[sample]
            nearest = _set_bounds(trial.planes, trial.bounds, count, point)
            first, best_unlike, best_gap, least = (
                best if is_thorough else nearest,
                math.inf,
                math.inf,
                math.inf,
            )
            for step in range(count):
                index = first + step - count * (first + step >= count)
                if trial.bounds[index] > _ROUNDING * limit:
                    least = min(least, trial.bounds[index])
                    continue
                s, t, way = _nearest_on(places, trial.corners, index, point)
                gap, rise = dot(way, way), dot(way, row(samples.normals, sample))
                is_under = s > 0.0 and t > 0.0 and s + t < 0.999  # the sample lies straight over it
                if gap > limit or (best_unlike == 0.0 and gap >= best_gap and not is_under):
                    least = min(least, gap)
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
                    posed = _posed_gap(places, trial.corners, index, s, t, samples.points, sample)
                    if posed > limit:
                        least = min(least, posed)
                        continue
                    best, best_unlike, best_gap = index, unlike, gap
                if (unlike == 0.0 and is_under) if is_thorough else unlike * area <= _NEGLIGIBLE * limit:
                    break
            if best_unlike > 1.0:
                return least
            in_a_pixel = min(_LINE * tolerance / samples.lengths[sample], 1.0)
            trial.spoilt[best] += best_unlike * area * in_a_pixel
            if trial.spoilt[best] > limit:
                return trial.spoilt[best]
            trial.samples[matched], trial.matches[matched] = sample, best
            matched, sample = matched + 1, mesh.next_samples[sample]
    trial.samples[matched] = -1
    return 0.0


@kernel(internal=True)
def lies_on_original(surface: Surface, samples: Samples, trial: Trial, count: int, tolerance: float) -> bool:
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
