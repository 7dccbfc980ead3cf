"""The Akagane smelter, the campaign's first mission. maps/works.lua tells its story."""

from pathlib import Path

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.missions.works import (
    approach,
    assay_office,
    backdrop,
    cast,
    change_house,
    chimney,
    control_room,
    furnaces,
    galleries,
    gate_yard,
    hall,
    landscape,
    ore_cabin,
    ore_yard,
    terrace,
    tower,
)
from forge.missions.works.plan import SUN
from forge.missions.works.props import PROPS
from forge.missions.works.surfaces import STRETCHED, SURFACES
from forge.surfaces import surface_recipes

WORLD = {
    "message": "level.works.title",
    "loadout": "ak47 pistol_suppressed stone club",
    "armoury": "all -sniper -lmg -rocket -mine -claymore -flare",
    "music": "works",
    "next": "valley",
    "sun": "{} {}".format(*SUN),
    "times": "day",  # the hall's sunbeams are models
    "weathers": "clear",
    "fog": "exp2 0.000052",
    "fog_color": "176 192 208",
}
LAYERS = {
    "Backdrop": backdrop.build,
    "Approach": approach.build,
    "Gate yard": gate_yard.build,
    "Change house": change_house.build,
    "Ore yard": ore_yard.build,
    "Ore cabin": ore_cabin.build,
    "Hall": hall.build,
    "Furnaces": furnaces.build,
    "Galleries": galleries.build,
    "Control room": control_room.build,
    "Terrace": terrace.build,
    "Assay office": assay_office.build,
    "Filter tower": tower.build,
    "Chimney": chimney.build,
    "Cast": cast.build,
}


def works(root: Path) -> None:
    document, maps = Document(dict(WORLD)), root / "maps"
    maps.mkdir(parents=True, exist_ok=True)
    landscape.build(Site.new_layer(document, "Landscape"), maps)
    for name, build in LAYERS.items():
        build(Site.new_layer(document, name))
    document.stretch(STRETCHED)
    document.save(maps / "works.map")


RECIPES = {**surface_recipes(SURFACES), **PROPS, "works": works}
