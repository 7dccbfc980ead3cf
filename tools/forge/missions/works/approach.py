"""The road from the tunnel, the bridge, and the river wall that the works stand on."""

from itertools import pairwise

import numpy as np

from forge.levels.kit import fences, fittings, grime, loose, walls
from forge.levels.kit.site import Site, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import GATE, LOOKOUT, PLOT_X, RAMP_X, RIVER_WALL, ROAD_X, ROAD_Y, WATER
from forge.missions.works.props.steelwork import BRIDGE_WIDTH

BRIDGE_X = around(GATE, BRIDGE_WIDTH)
BED = WATER - 2.5


def _road_height(x: float) -> float:
    return float(np.interp(x, RAMP_X, (LOOKOUT, 0)))


def build(works: Site) -> None:
    _road(works)
    _guard_rail(works.at(y=ROAD_Y[1] - 0.3))
    _tunnel(works.at(ROAD_X[0], ROAD_Y[0], LOOKOUT, turn=90))
    _bridge(works)
    _river_wall(works.at(y=RIVER_WALL))
    top = works.at(z=LOOKOUT)
    works.prop("truck", -9.6, -40.2, turn=-87)
    works.prop("crate_long", -5.3, -34.4, turn=8)
    top.props(("crate_long", -43, -41, 8), ("jizo", -40.4, -41.5, 0))
    works.props(*[("barrier", 0.6, y, 90 + 9 * y % 14) for y in (-34.6, -37, -39.6)])
    for x, y, scale in ((2.4, -38.5, 2.0), (2, -35, 1.3), (2.2, -41.4, 1.1)):
        works.prop("boulder", x, y, 0.2, turn=x * 70, scale=scale)
    loose.put(works, "ammo_box+ammo_box", -4.2, -34.5, 0, 188)
    loose.strew(works, ("cone", -0.6, -35.2), ("cone", -0.9, -37.6))
    parts.stains(top, [("stain_puddle", -41, -37.6, 4, 2.4, 10), ("stain_tracks", -47, -37, 16, 3, 0)])
    parts.stains(works, [("dirt_patch", -1.5, -39, 8, 6, 0), ("stain_tracks", GATE, -22, 26, 3, 90)])
    parts.weeds(top, (-55, -33.4), (-38, -33.4), 15)
    parts.weeds(works, (-13, -41.6), (0, -41.6), 9)
    parts.noise(works, "lake", (-18, -18, WATER), 9, volume=0.7)


def _road(works: Site) -> None:
    south, north = ROAD_Y
    for x in ((ROAD_X[0] - 7, RAMP_X[0]), RAMP_X, (RAMP_X[1], ROAD_X[1] + 3)):
        line = [(end, _road_height(end)) for end in x]
        works.slab([*line, *((end, BED) for end in x)], (south - 2, north), "stone_wall", top="asphalt")
        wall_top = [(end, z + 2.4) for end, z in line]
        works.slab([*line, *wall_top], (south - 2.5, south), "stone_wall", top="grass")
        for y in (south + 0.7, north - 1.1):
            paint = [*line, *((end, z + fittings.FILM) for end, z in line)]
            works.illusion.slab(paint, around(y, 0.14), "skip", top="paint_white")
    parts.bounds(works, ROAD_X, (south - 1, south))
    parts.bounds(works, around(ROAD_X[1] - 0.6, 1), ROAD_Y)
    fences.road_closure(works.at(ROAD_X[1] - 1.1, north, turn=-90), (0, north - south), 4.2)
    for x in ((ROAD_X[0], BRIDGE_X[0]), (BRIDGE_X[1], ROAD_X[1])):
        parts.bounds(works, x, (north - 0.3, north + 0.5))


def _guard_rail(edge: Site) -> None:
    for stations in ((ROAD_X[0], *RAMP_X, BRIDGE_X[0] - 0.5), (BRIDGE_X[1] + 0.5, ROAD_X[1])):
        for height in (0.52, 0.7):
            path = [(x, -0.06, _road_height(x) + height) for x in stations]
            for start, end in pairwise(path):
                edge.tube(start, end, 0.095, "metal_painted", sides=6)
        for x in np.arange(stations[0] + 0.3, stations[-1], 3):
            edge.box(around(x, 0.11), (0, 0.11), around(_road_height(x) + 0.35, 0.95), "metal_painted")


def _tunnel(portal: Site) -> None:
    width = ROAD_Y[1] - ROAD_Y[0]
    mouth = Opening(width / 2, 6.4, 0, 5.6, 3.2, 8)
    walls.wall(portal, (-3, width + 0.6), (0, 7), (-11, 8), "stone_wall", [mouth], top="grass")
    walls.spandrels(portal, mouth, (0, 7), "stone_wall")
    walls.arch(portal, mouth, (-0.12, 0.4), 0.6, "brick")
    walls.cornice(portal, (-3, width + 0.6), 8.2, "concrete", steps=1)
    portal.box(mouth.x, (5, 7), (0, 5.6), "metal_dark")
    grime.streaks(portal.at(z=8), (-3, width + 0.6), 2)
    fences.road_closure(portal.at(y=0.4), mouth.x, 5.6)


def _bridge(works: Site) -> None:
    span = (ROAD_Y[1], RIVER_WALL)
    works.prop("works_bridge", GATE, span[0])
    works.box(BRIDGE_X, span, (-0.6, 0), "concrete", top="asphalt")
    for side, x in zip((-1, 1), BRIDGE_X, strict=True):
        works.box(around(x - side * 0.5, 0.6), span, (0, 0.1), "concrete")
        parts.bounds(works, around(x + side * 0.2, 0.8), span)
        post = works.at(x, span[0] - 0.3)
        post.box(around(0, 0.9), around(0, 0.9), (-1, 1.5), "stone_wall")
        post.drum((1.5, 1.85), (0.8, 0.2), "concrete", sides=4)
        parts.sign(post.at(y=-0.45), "赤金橋", 0, 1.1, 0.75, board="metal_bronze")
    parts.pipe(works, [(BRIDGE_X[0] - 0.6, y, -0.55) for y in span], 0.24, "metal_green")


def _river_wall(face: Site) -> None:
    west, east = PLOT_X[0] - 3, PLOT_X[1] + 3
    face.moulding((west, east), [(-1.3, BED), (0, -0.3), (6, -0.3), (6, BED)], "stone_wall")
    face.box((west, east), (-0.25, 0.5), (-0.45, -0.01), "concrete")
    for x in ((west, BRIDGE_X[0] - 0.9), (BRIDGE_X[1] + 0.9, east)):
        face.box(x, (0, 0.4), (0, 1.9), "brick")
        walls.coping(face, x, (0, 0.4), 1.9)
        grime.streaks(face.at(z=1.9), x, 1.1)
        parts.bounds(face, around(sum(x) / 2, x[1] - x[0] + 1), (0, 0.4))
    batter = face.at(y=-1.3, z=BED, lean=np.degrees(np.arctan2(1.3, -0.3 - BED)))
    grime.damp(batter.at(z=WATER - BED - 0.3), (west, east), 2.6)
    grime.streaks(batter.at(z=-0.3 - BED), (west, east), 2.4)
    _buttresses(face)


def _buttresses(face: Site) -> None:
    """With the outfalls between them."""
    for x in (-50, -41, -32, -23, -14.5, -1.5, 8, 17, 26, 35, 44, 53):
        face.moulding(around(x, 1.3), [(-2.6, BED), (-0.5, -0.45), (0, -0.45), (0, BED)], "stone_wall")
        face.box(around(x, 0.7), (-0.14, 0.54), (0, 2.3), "brick", top="concrete")
    for x in (-27.5, -18.5, 12):
        parts.pipe(face, [(x, 0, -1.3), (x, -1.7, -1.3), (x, -1.7, WATER)], 0.42, "metal_rust")
        parts.vent(face, "steam", (x, -1.9, WATER), 1.6)
