"""The land round a lake as a map of heights and colours, in which the water looks up what it mirrors."""

import numpy as np

from mozu.client.render.terrain.impostors import load_impostor
from mozu.core.arrays import F32
from mozu.geometry.raycast import cast_rays
from mozu.level.scenery.light_tracing import FAR, HORIZON, SUNLIGHT, SURFACES, TOWARDS_SUN, LightScene
from mozu.level.terrain.height_field import HeightField
from mozu.level.terrain.landscape import Landscape

MARGIN = 260.0  # metres beyond the water
_SIDE = 256  # pixels
_BARE = (0.075, 0.08, 0.04)  # the colour of land with no tree on it


def banks_of(water: HeightField, light_scene: LightScene, landscape: Landscape) -> F32:
    """(rows, columns, 4): the light that leaves each place, and its height above the water's origin."""
    corner, pixel = np.subtract(water.origin[:2], MARGIN), (water.extent + 2 * MARGIN) / _SIDE
    places = corner + (np.indices((_SIDE, _SIDE))[::-1].reshape(2, -1).T + 0.5) * pixel
    land = np.max(
        [np.full(len(places), -np.inf), *(each.heights_at(places) for each in landscape.grounds)], 0
    )
    heights = (land - water.origin[2]).clip(-4.0)
    colors = np.tile(_BARE, (len(places), 1))
    for stand in (each for each in landscape.stands if each.kind.portrait):
        cells = ((stand.placings[:, :2] - corner) // pixel).astype(np.int64)
        is_near = ((cells >= 0) & (cells < _SIDE)).all(axis=1)
        own, tops = cells[is_near] @ (1, _SIDE), stand.boxes()[is_near, :, 2] @ (0.15, 0.85)
        colors[own] = load_impostor(stand.model).color * np.mean(stand.kind.tints, axis=0) ** 2.2
        heights[own] = tops - water.origin[2]
    tops = np.column_stack([places, water.origin[2] + heights + 2.0])
    is_sunny = (
        cast_rays(light_scene.bvh, tops, tops + light_scene.sky[TOWARDS_SUN] * FAR, SURFACES).triangles < 0
    )
    light = 0.6 * light_scene.sky[HORIZON] + 0.35 * is_sunny[:, None] * light_scene.sky[SUNLIGHT]
    return np.column_stack([colors * light, heights]).reshape(_SIDE, _SIDE, 4).astype(np.float32)
