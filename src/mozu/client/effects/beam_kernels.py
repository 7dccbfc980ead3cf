"""Where flashlights' beams are in a frame, and the glare and haze that show them. A beam is a row."""

import math

from mozu.client.effects.particle_kernels import View, is_aside
from mozu.client.effects.vertex_layout import CLEARANCE, COLOR, UV
from mozu.core.arrays import F32, F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import UP, add, along, dot, length, put, row, scale, sub, unit

# A beam is (LINES, 3). HAZE is a colour. KIND: degrees of cone, metres of reach, and brightness.
# HOLDER: his number, 1 if he flies, and 1 if he is seen. FOUND: the metres to what it points at, 1 if the eye
# sees its lens, and, for the caller to fill in, the share of its glare that fog, smoke and leaves leave.
ORIGIN, WAY, KIND, HAZE, HOLDER, FOUND, LINES = range(7)

_ON_THE_VEST = 0.3, -0.16, -0.2  # metres ahead of the eye, to its right, and above it
_CONVERGES = 9.0  # metres ahead, where one's own beam meets the line of sight
_HAZE_REACH = 9.0  # metres
_HAZE_STEP = 0.45  # from one disc to the next, in radii
_LENS = 0.06  # metres of radius


@kernel(internal=True)
def _clear_for(bvh: BVH, mask: int, start: Vec, run: Vec) -> float:
    """The share of a run that meets nothing."""
    distance, slot, _ = first_hit(bvh, start, unit(run), length(run), mask)
    return distance / length(run) if slot >= 0 else 1.0


@kernel(inline=True)
def _halo(distance: float, brightness: float) -> float:
    return (0.5 + 0.035 * distance) * math.sqrt(brightness)


@kernel(keep_gil=True)
def place_beams(beams: F64, lags: F64, view: View, bvh: BVH, mask: int) -> None:
    """Each is worn beside the eye and below it, or its holder would see none of its shadows.

    lags: (creatures, 3) metres by which each is drawn behind his place in the state.
    """
    for beam in beams:
        eye, way = add(row(beam, ORIGIN), row(lags, int(beam[HOLDER, 0]))), row(beam, WAY)
        origin = along(eye, way, 0.25)
        if not beam[HOLDER, 1]:
            forward, right, up = _ON_THE_VEST
            flat = max(math.hypot(way[0], way[1]), 1e-12)
            worn = along(along(scale(way, forward), (way[1], -way[0], 0.0), right / flat), UP, up)
            origin = add(eye, worn) if _clear_for(bvh, mask, eye, along(worn, way, 0.1)) == 1.0 else eye
            way = unit(sub(along(eye, way, _CONVERGES), origin))
        put(beam, ORIGIN, origin)
        put(beam, WAY, way)
        beam[FOUND, 0] = beam[KIND, 1] * _clear_for(bvh, mask, origin, scale(way, beam[KIND, 1]))
        lens = sub(origin, view[0])
        beam[FOUND, 1] = (
            beam[HOLDER, 2] > 0.0
            and dot(lens, way) < 0.0
            and length(lens) > 1.0
            and not is_aside(view, lens, 1.5 * _halo(length(lens), beam[KIND, 2]) + 0.5)
            and _clear_for(bvh, mask, view[0], lens) == 1.0
        )


@kernel(internal=True)
def _lay_disc(quad: F32, square: F64, middle: Vec, radius: float, color: Vec, opacity: float) -> None:
    for corner in range(4):
        put(quad, corner, along(middle, row(square, corner), radius))
        quad[corner, UV], quad[corner, UV + 1] = square[corner, 3], square[corner, 4]
        quad[corner, COLOR], quad[corner, COLOR + 1], quad[corner, COLOR + 2] = color
        quad[corner, COLOR + 3], quad[corner, CLEARANCE] = opacity, 1.0


@kernel(keep_gil=True)
def lay_glows(beams: F64, view: View, square: F64, glare: F64, has_haze: bool, quads: F32) -> int:
    """Counts the quads: two for a lens that points at the eye, and a row of soft discs along each beam.

    square: (4, 5), each corner's way and its place in the atlas. glare: (2, 3), its core's and halo's colour.
    """
    count = 0
    for beam in beams:
        if beam[FOUND, 1]:
            lens = sub(row(beam, ORIGIN), view[0])
            distance, facing, clear = length(lens), -dot(unit(lens), row(beam, WAY)), beam[FOUND, 2]
            lens, halo = along(lens, unit(lens), -0.35), _halo(distance, beam[KIND, 2])
            core = min(4.0 * facing, 1.0) * clear
            _lay_disc(quads[count], square, lens, 0.07 + 0.003 * distance, row(glare, 0), core)
            _lay_disc(quads[count + 1], square, lens, halo, row(glare, 1), facing**14.0 * clear)
            count += 2
    for beam in beams:
        end = min(beam[FOUND, 0], _HAZE_REACH * math.sqrt(beam[KIND, 2])) * has_haze * beam[HOLDER, 2]
        widening, out = math.tan(math.radians(beam[KIND, 0] / 2)), 0.0
        while count < len(quads):
            radius = _LENS + out * widening
            out += radius * min(max(_HAZE_STEP, 0.15 / widening), 0.8)  # further apart, they show as beads
            if not out < end:
                break
            middle = sub(along(row(beam, ORIGIN), row(beam, WAY), out), view[0])
            if not is_aside(view, middle, 1.5 * radius):
                faint = (1.0 - out / end) * min(length(middle) / (3.0 * radius), 1.0)  # none fills the view
                _lay_disc(quads[count], square, middle, radius, row(beam, HAZE), faint * faint)
                count += 1
    return count
