"""Bakes a navmesh for an agent of any size, by scaling the scene until the engine's cells suit him."""

import math
from itertools import islice
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64
from mozu.geometry.bvh import BVH, EVERYTHING, build_bvh
from mozu.geometry.raycast import cast_rays
from mozu.nav.builder import polygons_of, walkable_mesh
from mozu.nav.erosion import WIDEST, TooManyStoreysError, eroded_floors
from mozu.nav.heightfield import Solids
from mozu.nav.links import firsts_of
from mozu.nav.mesh import CELL, SAME_STOREY, Agent, NavMesh, Polygons
from mozu.nav.tiles import TILE_CELLS, Tile, tiles_of
from mozu.panda.arguments import InputError
from mozu.panda.space import Space

_CELLS_IN_A_RADIUS = (3, 2, 1)  # the first at which the scene is not too much work
_QUICK, _MOST_TILES = 3000, 12_000
_LAYERS = 16  # triangles over each cell, on average, that a tile's work allows for
_MOST_POLYGONS = 300_000
_FURTHEST = 4e6  # in the engine's units
# In the engine's units, the most for a step, an agent and a cell's rise. Then SAME_STOREY tells them apart.
_STEP, _HEIGHT, _RISE = 0.57, 2.6, 0.8
_ROUGH = 0.3  # and by which two polygons may be nearer than their floors
_LEAST_HEIGHT = 1.1  # steps: walls are looked for between an agent's step and his head
_TALL = 30  # cells; a taller agent does not make heights any coarser
_STEEPEST = 85.0  # degrees
_NO_BOXES = np.empty((0, 2, 3))


class Baked(NamedTuple):
    mesh: NavMesh
    space: Space
    agent: Agent  # in that space, like the next
    bvh: BVH  # of the scene


def bake(corners: F64, space: Space, agent: Agent, cell: float | None) -> Baked:
    """`agent` and `cell` are in the program's units. Raises InputError."""
    if cell is not None and cell < agent.radius * CELL / WIDEST * (1 - 1e-9):
        raise InputError(f"cell must be at least a third of the radius, not {cell:g}")
    agent = agent._replace(height=max(agent.height, _LEAST_HEIGHT * agent.step))
    cells = [agent.radius / count for count in _CELLS_IN_A_RADIUS] if cell is None else [cell]
    for cell in cells:
        if baked := _bake(corners, space, agent, cell, _MOST_TILES if cell == cells[-1] else _QUICK):
            return baked
    size = " by ".join(f"{each:.4g}" for each in np.ptp(corners, axis=(0, 1)))
    raise InputError(
        f"a scene of {size} is too large for a navmesh with cells of {cell:g}. "
        "Give it only the part of the scene that is walked, or a larger `cell`"
    )


def with_storeys_parted(mesh: NavMesh, bvh: BVH, agent: Agent) -> NavMesh:
    """Without portals through a floor. One who is low for his step has storeys that are only a step apart."""
    if agent.height >= SAME_STOREY + _ROUGH:
        return mesh
    links = mesh.links
    middles = (links["a"][:, :2] + links["b"][:, :2]) / 2
    here, there = (_beside(mesh.polygons.take(links[end]), middles) for end in ("source", "target"))
    lower, upper = np.where(here[:, 2:] < there[:, 2:], here, there), np.maximum(here[:, 2], there[:, 2])
    steep = np.flatnonzero(upper - lower[:, 2] > agent.height / 2)
    starts = lower[steep] + (0.0, 0.0, agent.height / 2)
    ends = np.column_stack([starts[:, :2], upper[steep] + agent.height / 2])
    is_kept = np.ones(len(links), np.bool_)
    is_kept[steep] = cast_rays(bvh, starts, ends, EVERYTHING).triangles < 0
    links = links.compress(is_kept)
    return mesh._replace(links=links, first_links=firsts_of(links["source"], len(mesh.polygons)))


def _beside(polygons: Polygons, places: F64) -> F64:
    """(n, 3): on each polygon, half a cell in from a place on its edge."""
    inside = np.clip(places, polygons["low"] + CELL / 2, polygons["high"] - CELL / 2)
    heights = polygons["z"] + ((inside - polygons["low"]) * polygons["slope"]).sum(axis=1)
    return np.column_stack([inside, heights])


def _bake(corners: F64, space: Space, agent: Agent, cell: float, most_tiles: int) -> Baked | None:
    """None if it is too much work."""
    steepness, height = (
        math.tan(math.radians(min(agent.slope + 0.05, _STEEPEST))),
        min(agent.height, _TALL * cell),
    )
    across, upward = CELL / cell, 1 / max(agent.step / _STEP, height / _HEIGHT, cell * steepness / _RISE)
    space = space.scaled(across, upward)
    placed = space.points_in(corners)
    if np.abs(placed).max() > _FURTHEST or not (tiles := _tiles(bvh := build_bvh(placed), most_tiles)):
        return None
    slope = math.degrees(math.atan(steepness * upward / across)) - 0.05  # which the survey adds again
    scaled = Agent(
        min(agent.radius * across, WIDEST), agent.height * upward, agent.step * upward, slope, 0.0, 0.0
    )
    solids = Solids(bvh.corners, np.zeros(len(placed), np.int32), np.ones(len(placed), np.bool_))
    stairs = max(steepness, 1.0) * upward / across
    try:
        polygons = polygons_of(tiles, lambda tile: eroded_floors(solids, tile, scaled, stairs))
    except TooManyStoreysError as error:
        raise InputError(str(error)) from None
    if not len(polygons):
        raise InputError(
            f"there is no walkable floor for a radius of {agent.radius:g}, a height of {agent.height:g} "
            f"and a slope of {agent.slope:g} degrees, with {'Y' if space.is_y_up else 'Z'} up. Are those the "
            "scene's units, and is that its `up`?"
        )
    return Baked(walkable_mesh(polygons), space, scaled, bvh) if len(polygons) <= _MOST_POLYGONS else None


def _tiles(bvh: BVH, most: int) -> list[Tile]:
    """None at all, if they would be too much work."""
    corners = bvh.corners
    bounds = np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])
    room, tiles = most * TILE_CELLS**2 * _LAYERS, []
    for tile in islice(tiles_of(bvh, bounds, _NO_BOXES, lambda *_: True), 4 * most + 1):
        tiles.append(tile)
        if (room := room - 16 * len(tile.slots)) < 0:
            return []
    surveyed = sum(not tile.is_plain for tile in tiles)
    (x, y), (other_x, other_y) = ((corners[:, nth, :2] - corners[:, 0, :2]).T / CELL for nth in (1, 2))
    covered = np.abs(x * other_y - y * other_x) / 2 + 4 * (np.hypot(x, y) + np.hypot(other_x, other_y))
    is_within = np.minimum(covered, surveyed * TILE_CELLS**2).sum() <= room
    return tiles if is_within and surveyed <= most and len(tiles) <= 4 * most else []
