"""The tiling surfaces in textures/, at 256 pixels a metre."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from forge.surfaces import (
    concrete,
    finishes,
    glazing,
    ground,
    markings,
    masonry,
    metal,
    stains,
    targets,
    wood,
)
from forge.surfaces.canvas import PIXELS_PER_METRE, Canvas
from forge.surfaces.surface import Surface

Painter = Callable[[Canvas], Surface]

# Each surface's side in metres, and its painter.
SURFACES: dict[str, tuple[int, Painter]] = {
    "concrete": (4, concrete.concrete),
    "concrete_panels": (4, concrete.concrete_panels),
    "concrete_floor": (4, concrete.concrete_floor),
    "concrete_blocks": (2, concrete.concrete_blocks),
    "concrete_painted": (2, concrete.concrete_painted),
    "concrete_facade": (4, partial(glazing.facade, wall=concrete.concrete)),
    "brick": (4, masonry.brick),
    "brick_grey": (4, masonry.brick_grey),
    "brick_painted": (4, masonry.brick_painted),
    "brick_facade": (4, partial(glazing.facade, wall=masonry.brick)),
    "stone_wall": (4, masonry.stone_wall),
    "stone_paving": (4, masonry.stone_paving),
    "rock": (4, masonry.rock),
    "plaster": (2, finishes.plaster),
    "plaster_worn": (4, finishes.plaster_worn),
    "tile": (2, finishes.tile),
    "tile_floor": (2, finishes.tile_floor),
    "roof_tiles": (4, finishes.roof_tiles),
    "roof_felt": (2, finishes.roof_felt),
    "metal": (2, metal.metal),
    "metal_painted": (2, partial(metal.painted, color=(168, 169, 162))),
    "metal_green": (2, partial(metal.painted, color=(62, 92, 78))),
    "metal_red": (2, partial(metal.painted, color=(122, 56, 44))),
    "metal_yellow": (2, partial(metal.painted, color=(200, 152, 40))),
    "metal_dark": (2, partial(metal.painted, color=(52, 55, 58))),
    "metal_corrugated": (4, partial(metal.corrugated, color=(122, 142, 146))),
    "metal_shutter": (2, metal.metal_shutter),
    "metal_tread": (2, metal.metal_tread),
    "metal_rust": (2, metal.metal_rust),
    "metal_hazard": (2, metal.metal_hazard),
    "metal_grate": (2, metal.metal_grate),
    "metal_mesh": (2, metal.metal_mesh),
    "metal_window": (2, metal.metal_window),
    "metal_manhole": (1, metal.metal_manhole),
    "wood_planks": (4, wood.wood_planks),
    "wood_old": (4, wood.wood_old),
    "wood_plywood": (2, wood.wood_plywood),
    "wood_target": (2, targets.paper_target),
    "asphalt": (4, ground.asphalt),
    "dirt": (4, ground.dirt),
    "dirt_road": (4, ground.dirt_road),
    "gravel": (2, ground.gravel),
    "gravel_track": (4, ground.gravel_track),
    "grass": (4, ground.grass),
    "grass_patch": (2, partial(ground.patch, ground=ground.grass)),
    "dirt_patch": (2, partial(ground.patch, ground=ground.dirt)),
    "stain_band": (2, stains.band),
    "stain_runs": (1, stains.runs),
    "stain_oil": (1, stains.oil),
    "stain_tracks": (1, stains.tracks),
    "stain_puddle": (2, stains.puddle),
    "glass": (1, glazing.glass),
    "water": (4, glazing.water),
    "light_panel": (1, glazing.light_panel),
    "paint_white": (2, partial(markings.road_paint, color=markings.WHITE)),
    "paint_yellow": (2, partial(markings.road_paint, color=markings.YELLOW)),
    **{
        name: (side, partial(markings.sign, rows=rows, color=color))
        for name, (side, rows, color) in markings.SIGNS.items()
    },
}


def paint(name: str) -> Surface:
    side_m, painter = SURFACES[name]
    return painter(Canvas(name, side_m * PIXELS_PER_METRE))


def surface_recipes(
    surfaces: dict[str, tuple[int, Painter]],
) -> dict[str, Callable[[Path], None]]:
    """From each texture's side in metres and its painter."""
    return {name: partial(_save, name, *row) for name, row in surfaces.items()}


def _save(name: str, side_m: int, painter: Painter, root: Path) -> None:
    painter(Canvas(name, side_m * PIXELS_PER_METRE)).save(root / "textures", name)


RECIPES: dict[str, Callable[[Path], None]] = {
    **surface_recipes(SURFACES),
    **{name: partial(markings.save_editor_label, name) for name in markings.EDITOR_COLORS},
}
