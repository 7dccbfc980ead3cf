"""A mountain lake, with a road round it, a hamlet and a cave. It has every kind of terrain layer."""

from pathlib import Path

import numpy as np
from PIL import Image

from forge.levels.kit.document import UNITS_PER_METRE, Document, Vector
from forge.levels.kit.site import Site
from forge.levels.tarn import cast, cover
from forge.levels.tarn.relief import CAVE_CORNERS, CELL, PEAK, SIDE, WATER, Relief


def tarn(maps: Path) -> None:
    """Writes tarn.map and its pictures."""
    weather = {"sun": "215 32", "fog": "exp2 0.000075", "fog_color": "182 194 206"}
    weather |= {"times": "dawn day dusk night", "weathers": "clear mist rain"}
    document = Document({"message": "The tarn", "loadout": "ak47 pistol grenade", **weather})
    land, relief = Site.new_layer(document, "Landscape"), Relief()

    def layer(name: str, corner: tuple[float, float], heights: Vector, **keys: str | float) -> None:
        grey = np.round(heights.clip(0, PEAK) / PEAK * 65535).astype(np.uint16)
        lengths = {"cell": CELL * UNITS_PER_METRE, "height": PEAK * UNITS_PER_METRE}
        land.entity("misc_terrain", (*corner, 0), None, heightmap=picture(name, grey), **lengths | keys)

    def picture(name: str, pixels: np.ndarray) -> str:
        Image.fromarray(pixels[::-1]).save(maps / f"tarn_{name}.png", optimize=True)
        return f"tarn_{name}.png"

    tiles = cover.tiles(relief)
    laid = {"cells": picture("cells", tiles), "objects": picture("objects", cover.objects(relief, tiles))}
    laid["mapping"] = cover.write_roads(maps / "tarn_roads.toml", [(road, 3.8) for road in relief.roads])
    layer("ground", (0, 0), relief.ground, **laid)
    cave = CAVE_CORNERS[1].start * CELL, CAVE_CORNERS[0].start * CELL
    over_cave = picture("cave_cells", cover.only(relief.is_hollowed[CAVE_CORNERS]))
    layer("knoll", cave, relief.hillside[CAVE_CORNERS], cells=over_cave)
    layer("cave", cave, relief.cave_roof[CAVE_CORNERS], cells=over_cave, flip=1)
    is_flooded = relief.is_flooded(every=8)
    wet = picture("lake_cells", cover.only(is_flooded))
    spacing = SIDE / (len(is_flooded) - 1) * UNITS_PER_METRE
    layer("lake", (0, 0), np.full(is_flooded.shape, WATER), cell=spacing, cells=wet, water=1)
    cast.build(Site.new_layer(document, "Cast"), relief)
    document.save(maps / "tarn.map")
