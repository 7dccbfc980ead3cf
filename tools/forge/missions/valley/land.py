"""The layers of the landscape."""

from pathlib import Path

import numpy as np
from PIL import Image

from forge.levels.kit.document import UNITS_PER_METRE, Vector
from forge.levels.kit.site import Site
from forge.levels.tarn.cover import only, write_roads
from forge.missions.valley import cave, plan
from forge.missions.valley.cover import CANOPY, Cover, Pixels
from forge.missions.valley.grid import Grid, spline
from forge.missions.valley.relief import FAR, NEAR, PATHS, Relief

_LAKE = Grid((320, 556), 16, 21, 11)


def build(site: Site, relief: Relief, maps: Path) -> None:
    def layer(name: str, grid: Grid, heights: Vector, step: float, **keys: Pixels | int | str) -> None:
        """Heights are kept to `step` metres: the coarser, the smaller the picture."""
        pictures: dict[str, np.ndarray | int | str] = {
            "heightmap": np.round(heights / step).astype(np.uint16),
            **keys,
        }
        values: dict[str, str | float] = {"cell": grid.cell * UNITS_PER_METRE}
        values["height"] = round(65535 * step * UNITS_PER_METRE, 2)
        for key, value in pictures.items():
            values[key] = value if isinstance(value, int | str) else _save(maps, f"{name}_{key}", value)
        site.entity("misc_terrain", (*grid.corner, 0), None, **values)

    cover, hollow = Cover(relief), cave.Cave()
    curves = [(spline(road, 2 * len(road) - 1), 2 * PATHS[road]) for road in plan.ROADS]
    roads = write_roads(maps / "valley_roads.toml", curves)
    layer("ground", NEAR, relief.ground, 0.02, cells=cover.tiles(), objects=cover.objects(), mapping=roads)
    wooded = only(FAR.from_box(*[(0, plan.SIDE)] * 2) >= 0)
    wooded[..., 0] = CANOPY * ~FAR.cells().inside(plan.LOWLAND)
    layer("skyline", FAR, relief.far, 0.5, cells=wooded)
    layer("cave_floor", cave.GRID, hollow.floor, 0.02, cells=hollow.floor_tiles())
    layer("cave_roof", cave.GRID, hollow.roof, 0.02, cells=only(hollow.is_needed), flip=1)
    layer("lake", _LAKE, np.full(_LAKE.x.shape, plan.WATER), 0.02, water=1)


def _save(maps: Path, name: str, pixels: np.ndarray) -> str:
    file = f"valley_{name.removesuffix('_heightmap')}.png"
    Image.fromarray(pixels[::-1]).save(maps / file, optimize=True)
    return file
