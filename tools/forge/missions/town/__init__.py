"""The last mission: Minase by night."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.missions.town import blocks, bounds, cast, ground, square, stands, streets
from forge.missions.town.models import write_models
from forge.missions.town.textures import SURFACES
from forge.surfaces import surface_recipes

WORLD = {
    "message": "level.town.title",
    "armoury": "all -lmg -rocket -mine -claymore -flare",
    "loadout": "g36c shotgun pistol_suppressed grenade club",
    "squad": "3",
    "music": "town",
    "sun": "off",
    "moon": "35 36",
    "fog": "exp 0.00016",
    "fog_color": "34 46 74",
    "times": "night",
    "weathers": "clear mist rain",
}
LAYERS: dict[str, Callable[[Site], None]] = {
    "Ground": ground.build,
    "Bounds": bounds.build,
    "High street": partial(blocks.build, houses=blocks.HIGH_STREET),
    "Lantern street": partial(blocks.build, houses=blocks.LANTERN_STREET),
    "Canal side": partial(blocks.build, houses=blocks.CANAL_SIDE),
    "School": partial(blocks.build, houses=blocks.SCHOOL),
    "Round the square": partial(blocks.build, houses=blocks.SQUARE),
    "Street furniture": streets.build,
    "Square": square.build,
    "Stands": stands.build,
    "Cast": cast.build,
}


def town(root: Path) -> None:
    document = Document(WORLD)
    for name, build in LAYERS.items():
        build(Site.new_layer(document, name))
    square.wire_to_the_mains(document)
    document.save(root / "maps" / "town.map")


RECIPES: dict[str, Callable[[Path], None]] = {
    **surface_recipes(SURFACES),
    "town_models": write_models,
    "town": town,
}
