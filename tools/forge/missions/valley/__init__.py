"""The second mission: down from the pass, through a farm, over a lake and under a ridge, up to a shrine."""

from pathlib import Path

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.missions.valley import cast, fence, land, terraces
from forge.missions.valley.models import MODELS
from forge.missions.valley.places import approach, crossing, farm, heights, mine, outposts, shrine
from forge.missions.valley.plan import SUN
from forge.missions.valley.relief import Relief
from forge.missions.valley.textures import SURFACES
from forge.surfaces import surface_recipes

_WORLD = {
    "message": "level.valley.title",
    "sun": f"{SUN[0]:g} {SUN[1]:g}",
    "fog": "exp 0.000014",
    "fog_color": "206 188 170",
    "loadout": "ak47 pistol club grenade",
    "armoury": "all -sniper -lmg -rocket -mine -claymore -flare",
    "times": "dusk",
    "weathers": "clear mist rain",
    "music": "valley",
    "next": "dam",
}
_PLACES = {
    "Pass": heights.build,
    "Farm": farm.build,
    "Lake": crossing.build,
    "Mine": mine.build,
    "Approach": approach.build,
    "Shrine": shrine.build,
    "Outposts": outposts.build,
    "Cast": cast.build,
}


def valley(root: Path) -> None:
    """Writes valley.map and its pictures."""
    document, relief = Document(_WORLD), Relief()
    land.build(Site.new_layer(document, "Landscape"), relief, root / "maps")
    fence.build(Site.new_layer(document, "Bounds"), relief, root)
    terraces.build(Site.new_layer(document, "Terraces"))
    for name, build in _PLACES.items():
        build(Site.new_layer(document, name), relief)
    _merge_own_models(document)
    document.save(root / "maps" / "valley.map")


def _merge_own_models(document: Document) -> None:
    """They wear the level's own textures, so they can be batched and lit with it. Leaves cannot."""
    for layer in document.layers:
        for keys in layer.entities:
            name = Path(keys["model"]).stem if keys["classname"] == "misc_model" else ""
            if name in MODELS and not name.startswith("tree"):
                keys["merge"] = "1"


RECIPES = {**surface_recipes(SURFACES), **MODELS, "valley": valley}
