"""Paints a coarse mesh with all that its fields hold: each texel is moved onto the true surface."""

from collections.abc import Sequence

import numpy as np

from forge.modelling.noise import noise
from forge.modelling.paint import Coat, Paint, Texels, ramp
from forge.people.fields import Field, column, length
from forge.people.sculpture import Layer, Panel, distance_to, nearest_layers
from mozu.core.arrays import F32
from mozu.formats.transforms import unit

_SEARCH_METRES = 0.008  # how far from the mesh the true surface may be
_EDGE_RADIUS_METRES = 0.005  # of an edge whose convexity is 1
_STITCH_METRES = 0.0032
_TETRAHEDRON = np.array([(1, 1, 1), (1, -1, -1), (-1, 1, -1), (-1, -1, 1)], np.float32)


def detailed_paint(layers: Sequence[Layer]) -> Paint:
    """For a part whose `local` values are its smooth normals."""

    def paint(texels: Texels) -> Coat:
        points = _on_surface(layers, texels.position.T, unit(texels.local).T.astype(np.float32))
        count = points.shape[1]
        color, normal = np.zeros((2, count, 3), np.float32)
        roughness, metalness, height = np.zeros((3, count), np.float32)
        for layer, own in nearest_layers(layers, points):
            here = points.take(own, 1)
            normal[own], convexity = _shape(layer.field, here, 0.6 * texels.size)
            coat = _coat(
                layer, Texels(here.T, here.T, normal[own], texels.occlusion[own], convexity, texels.size)
            )
            color[own], roughness[own], metalness[own] = coat.color, coat.roughness, coat.metalness
            height[own] = coat.height
        crevices = _crevices(layers, points, normal.T, 2.5 * texels.size)
        return Coat(color, roughness, metalness, height, normal).shaded(1 - 0.5 * crevices)

    return paint


def _on_surface(layers: Sequence[Layer], points: F32, outward: F32) -> F32:
    offset = np.zeros(points.shape[1], np.float32)
    for _ in range(3):
        offset -= distance_to(layers, points + outward * offset, _SEARCH_METRES)
        offset = np.clip(offset, -_SEARCH_METRES, _SEARCH_METRES)
    return points + outward * offset


def _shape(field: Field, points: F32, step: float) -> tuple[F32, F32]:
    """(n, 3) normals and (n,) convexities."""
    around = np.array([field.distance(points + column(corner * step)) for corner in _TETRAHEDRON])
    slopes = _TETRAHEDRON.T @ around
    curvature = 2 * (around.mean(0) - field.distance(points)) / step**2
    return (slopes / (length(slopes) + 1e-12)).T, np.clip(curvature * _EDGE_RADIUS_METRES, -1, 1)


def _crevices(layers: Sequence[Layer], points: F32, normals: F32, reach: float) -> F32:
    """1 where another surface is close above, which is finer than the mesh's own occlusion can tell."""
    clearance = distance_to(layers, points + normals * reach, 2 * reach) - distance_to(layers, points, reach)
    return ramp(clearance / reach, 0.85, 0.1)


def _coat(layer: Layer, texels: Texels) -> Coat:
    coat = layer.paint(texels)
    if not layer.panels:
        return coat
    pucker = noise(texels.position, 0.006, octaves=1, seed=5)
    for panel in layer.panels:
        coat = _sewn_on(coat, panel, texels, pucker)
    return coat


def _sewn_on(coat: Coat, panel: Panel, texels: Texels, pucker: F32) -> Coat:
    outside = panel.region.nearby(texels.position.T, 0.01)
    cover = ramp(outside, texels.size / 2, -texels.size / 2)
    if panel.paint:
        coat = coat.under(panel.paint(texels), cover)
    line = max(0.0004, 0.6 * texels.size)
    groove = np.exp(-((outside / line - 0.5) ** 2))
    coat = coat.raised(panel.relief * ramp(outside, line, -3 * line)).shaded(1 - 0.4 * groove)
    if not panel.stitched:
        return coat
    thread = np.exp(-((outside / line + 4) ** 2) * 1.5) * _dashes(texels)
    gathered = pucker * ramp(np.abs(outside), 0.007, 0.001)
    return coat.shaded(1 + 0.45 * thread).raised(line * (0.4 * thread - 0.7 * groove) + 0.0003 * gathered)


def _dashes(texels: Texels) -> F32:
    """Single stitches where the texels are small enough to show them, else their average."""
    x, y, z = texels.position.T * (2 * np.pi / _STITCH_METRES)
    shown = ramp(texels.size, _STITCH_METRES / 3, _STITCH_METRES / 5)
    stitches = ramp(np.sin(0.45 * x + 0.6 * y - 0.65 * z), -0.8, 0.0)
    return (0.5 + shown * (stitches - 0.5)).astype(np.float32)
