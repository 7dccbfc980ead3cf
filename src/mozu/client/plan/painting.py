"""The colours of a plan. A ray straight down through each pixel says what is there."""

from typing import Any, NamedTuple

import numpy as np

from mozu.client.plan.raster import fill_brushes, slice_triangles
from mozu.core.arrays import F32, F64, I32, U8, Bools
from mozu.geometry.bvh import only_part
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.level.materials import SKY_MATERIAL
from mozu.level.terrain.height_field import spread
from mozu.level.volumes import has_water, water_levels

PAPER = (0.045, 0.058, 0.075)
MARGIN = 10  # pixels round a piece that are needed to paint it
_PAVED, _INDOORS, _MASS = (0.27, 0.31, 0.36), (0.36, 0.42, 0.5), (0.115, 0.135, 0.165)
_GROUNDS = {
    "grass": (0.21, 0.3, 0.25),
    "straw": (0.33, 0.34, 0.25),
    "dirt": (0.33, 0.33, 0.28),
    "gravel": (0.35, 0.36, 0.35),
    "rock": (0.29, 0.3, 0.3),
    "asphalt": (0.21, 0.24, 0.29),
    "wood": (0.38, 0.35, 0.32),
}
_WALL, _EDGE, _DOOR = (0.86, 0.9, 0.93), (0.56, 0.62, 0.68), (0.85, 0.62, 0.3)
_SHALLOWS, _DEEPS, _HAZARD = (0.2, 0.42, 0.54), (0.08, 0.22, 0.36), (0.62, 0.26, 0.16)
_WILDS, _TREES, _CONTOUR = (0.13, 0.165, 0.16), (0.1, 0.2, 0.16), (0.62, 0.66, 0.56)
_LADDER = 0.4, 0.85, 0.6
_CHEST = 1.3  # metres over a floor at which walls are cut
_STEP = 0.6  # metres; more than this is an edge
_SUN = np.array([-0.5, 0.5, 0.707])  # from the top left, or hills would look like hollows


class Piece(NamedTuple):
    """A square of pixels, with rows along +Y."""

    low: F64  # the middle of the first
    floors: F32  # the height of the floor that is shown, or NaN
    lowest: F32  # of any floor there
    nearness: F32  # to any floor, from 0 to 1
    trees: F32


class _Seen(NamedTuple):
    heights: F64
    normals: F64
    materials: I32
    is_terrain: Bools
    is_hit: Bools


class PlanPainter:
    def __init__(self, level: Level, pixel: float, floors: F64) -> None:
        self._level, self._pixel = level, pixel
        collision, brushes = level.collision, level.brush_surfaces
        self._bvh = bvh = only_part(collision.bvh, 0)  # a ray tries every part, and doors are drawn apart
        self._colors = np.array([_GROUNDS.get(name, _PAVED) for name in collision.material_names], np.float32)
        self._sky = collision.material_names.index(SKY_MATERIAL)
        classes = np.array([each.classname for each in level.entities])
        self._is_terrain = classes == "misc_terrain"
        is_door = np.isin(classes, ("func_door", "func_door_rotating"))[brushes.brush_entities]
        is_solid = brushes.brushes.has_volume & (brushes.brush_stops & int(CollisionMask.CREATURES) > 0)
        is_seen = brushes.brush_stops > int(CollisionMask.CREATURES)
        self._walls, self._doors = (
            np.flatnonzero(is_solid & is_seen & (is_door == it)) for it in (False, True)
        )
        self._fences = np.flatnonzero(is_solid & ~is_seen)
        owners, brush = collision.entities[bvh.triangles], collision.brush_of[bvh.triangles]
        is_hollow = (brush < 0) | ~np.append(brushes.brushes.has_volume, False)[brush]
        self._models = _upright(bvh.corners[is_hollow & ~self._is_terrain[owners]])
        self._model_boxes = self._models[..., :2].min(axis=1), self._models[..., :2].max(axis=1)
        is_ladder = (classes == "func_ladder")[brushes.brush_entities]
        self._ladders = np.union1d(np.flatnonzero(is_ladder), brushes.ladders).astype(np.int64)
        self._hazards = np.flatnonzero((classes == "trigger_hurt")[brushes.brush_entities])
        low, high = np.percentile(floors[:, 4], (3, 97)) if len(floors) else (0.0, 0.0)
        self._middle, self._range = (low + high) / 2, max(high - low, 10.0)
        self._contour = next((each for each in (1, 2, 5) if each >= pixel * 6), 10)  # metres apart

    def paint(self, piece: Piece) -> U8:
        """RGB, of which the margin is not to be used."""
        rows, columns = np.indices(piece.floors.shape)
        places = np.dstack([columns, rows]) * self._pixel + piece.low
        is_near = ~np.isnan(piece.floors)
        top = self._level.bounds[1, 2] + 1 if self._level.rules == "mozu" else np.nan
        seen = self._look_down(places, np.where(is_near, piece.floors + _CHEST, top))
        slack = _STEP + 2 * self._pixel
        is_floor = seen.is_hit & (piece.lowest - slack < seen.heights) & (seen.heights < piece.floors + slack)
        under = np.where(is_floor, np.minimum(piece.floors, seen.heights + 0.2), piece.floors)
        chest = (under + _CHEST).astype(np.float32)
        solid = self._fill(self._walls, piece.low, chest)
        low, high = self._model_boxes
        is_here = ((high >= places[0, 0] - 1) & (low <= places[-1, -1] + 1)).all(axis=1)
        slice_triangles(self._models[is_here], piece.low, self._pixel, chest, solid)

        ground = is_floor * (1 - solid)
        color = self._surroundings(piece, seen)
        soft = np.where(seen.is_terrain, _blurred(ground, 2), ground)
        is_roofed = self._is_roofed(places, seen.heights, is_floor)
        _lay(color, self._floor_colors(piece, seen, is_roofed), soft)
        self._add_relief(color, seen, piece.nearness)
        self._add_water(color, places, seen, piece.nearness)
        _lay(color, _HAZARD, 0.6 * ground * self._fill(self._hazards, piece.low, chest - np.float32(1.0)))
        _lay(color, _TREES, 0.55 * piece.trees * piece.nearness * (seen.is_terrain | ~is_floor) * ~is_roofed)
        self._add_edges(color, seen, is_floor, solid)
        beside = spread(ground, np.maximum, max(round(0.22 / self._pixel), 1))
        _lay(color, _EDGE, 0.45 * beside * self._fill(self._fences, piece.low, chest - np.float32(0.6)))
        _lay(color, _WALL, solid * beside)
        _lay(color, _DOOR, beside * self._fill(self._doors, piece.low, chest))
        for height in (chest, chest - np.float32(_CHEST + _STEP)):  # at its foot, and at its head
            _lay(color, _LADDER, spread(self._fill(self._ladders, piece.low, height), np.maximum))
        return (255 * color.clip(0, 1) + 0.5).astype(np.uint8)

    def _look_down(self, places: F64, tops: F64) -> _Seen:
        is_asked, collision = ~np.isnan(tops), self._level.collision
        starts = np.column_stack([places[is_asked], tops[is_asked]])
        ends = starts * (1, 1, 0) + (0, 0, self._level.bounds[0, 2] - 1)
        hits = cast_rays(self._bvh, starts, ends, int(CollisionMask.SIGHT | CollisionMask.BULLETS))
        heights, triangles = np.full(tops.shape, self._level.bounds[0, 2]), np.full(tops.shape, -1)
        normals = np.zeros((*tops.shape, 3))
        heights[is_asked], triangles[is_asked] = starts[:, 2] - hits.distances, hits.triangles
        normals[is_asked] = hits.normals * np.where(hits.normals[:, 2:] < 0, -1, 1)
        materials = collision.materials[triangles]
        is_hit = (triangles >= 0) & (materials != self._sky)
        return _Seen(
            heights, normals, materials, is_hit & self._is_terrain[collision.entities[triangles]], is_hit
        )

    def _fill(self, chosen: Any, low: F64, heights: F32) -> F32:
        cover, brushes = np.zeros_like(heights), self._level.brush_surfaces.brushes
        fill_brushes(brushes.planes, brushes.starts, brushes.boxes, chosen, low, self._pixel, heights, cover)
        return cover

    def _surroundings(self, piece: Piece, seen: _Seen) -> F32:
        color = np.full((*piece.floors.shape, 3), PAPER, np.float32)
        if self._level.rules == "mozu":
            own = np.where(seen.is_terrain[..., None], _WILDS, _MASS)
            _lay(color, own, piece.nearness * seen.is_hit)
        return color

    def _is_roofed(self, places: F64, heights: F64, is_floor: Bools) -> Bools:
        starts, is_roofed = np.column_stack([places[is_floor], heights[is_floor] + 1.8]), is_floor.copy()
        hits = cast_rays(self._bvh, starts, np.add(starts, (0, 0, 40)), int(CollisionMask.SIGHT))
        is_roofed[is_floor] = (hits.triangles >= 0) & (
            self._level.collision.materials[hits.triangles] != self._sky
        )
        return is_roofed

    def _floor_colors(self, piece: Piece, seen: _Seen, is_roofed: Bools) -> F32:
        """Lighter the higher, under a roof, and over another floor."""
        color = self._colors[seen.materials]
        if seen.is_terrain.any():
            color = np.where(seen.is_terrain[..., None], _blurred(_blurred(color, 3), 2), color)
        _lay(color, _INDOORS, 0.6 * _blurred(is_roofed.astype(np.float32), 1))
        rise = ((seen.heights - self._middle) / self._range).clip(-0.6, 0.6)
        is_upstairs = seen.heights - piece.lowest > 2.0
        return (color * (1.1 + 0.35 * rise + 0.22 * is_upstairs)[..., None]).astype(np.float32)

    def _add_relief(self, color: F32, seen: _Seen, nearness: F32) -> None:
        """Hill shading, and on terrain, contours of which every fifth is bolder."""
        light = seen.normals @ _SUN - _SUN[2]
        if seen.is_terrain.any():
            light = np.where(seen.is_terrain, _blurred(light, 3), light)
            steps = _blurred(seen.heights, 2) / self._contour
            slope = np.hypot(*np.gradient(steps))
            line = (1 - np.abs(steps - np.round(steps)) / np.maximum(slope, 1e-3)).clip(0, 1)
            is_open = spread(seen.is_terrain, np.minimum, 3) & (slope > 0.004) & (slope < 0.4)
            _lay(color, _CONTOUR, line * is_open * nearness * np.where(np.round(steps) % 5, 0.2, 0.42))
        color *= 1 + 0.85 * (light * seen.is_hit * nearness)[..., None]

    def _add_water(self, color: F32, places: F64, seen: _Seen, nearness: F32) -> None:
        if has_water(self._level):
            beds = np.column_stack([places[seen.is_hit], seen.heights[seen.is_hit] + 0.02])
            depths = np.zeros(seen.heights.shape)
            depths[seen.is_hit] = np.maximum(water_levels(self._level, beds) - beds[:, 2], 0)
            water = np.full_like(color, _SHALLOWS)
            _lay(water, _DEEPS, (_blurred(depths, 1) / 4).clip(0, 1))
            _lay(color, water, 0.9 * (depths / 0.15).clip(0, 1) * nearness)

    def _add_edges(self, color: F32, seen: _Seen, is_floor: Bools, solid: F32) -> None:
        """Shade at the foot of whatever is higher, a line along its top, and a fainter one at each stair."""
        heights, is_open = seen.heights, solid < 0.5
        beside_floor = spread(is_floor & is_open, np.maximum)
        lowest = spread(np.where(is_open & seen.is_hit, heights, np.inf), np.minimum)
        drop = np.where(is_open & beside_floor, heights - lowest, 0)
        is_top = drop > _STEP + 2.5 * self._pixel
        is_stair = (drop > 0.1) & (seen.normals[..., 2] > 0.99) & ~seen.is_terrain
        is_foot = spread(np.where(is_top, heights, -np.inf), np.maximum, 3) > heights + _STEP
        shade = _blurred(np.maximum(solid, is_foot), min(max(round(0.4 / self._pixel), 1), 3))
        color *= 1 - 0.55 * (shade * is_floor * ~is_top)[..., None]
        _lay(color, _EDGE, np.maximum(0.75 * is_top, 0.3 * is_stair))


def _upright(triangles: F64) -> F64:
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0]) ** 2
    return triangles[normals[:, 2] < 0.4 * normals.sum(axis=1)]


def _lay(color: F32, paint: Any, opacity: Any) -> None:
    color += (np.asarray(paint, np.float32) - color) * opacity.astype(np.float32)[..., None]


def _blurred(values: Any, reach: int) -> Any:
    """A box filter. It wraps round, into the margin."""
    for axis in (0, 1):
        values = sum(np.roll(values, shift, axis) for shift in range(-reach, reach + 1)) / (2 * reach + 1)
    return values
