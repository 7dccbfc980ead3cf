"""The Hinoki dam, the campaign's third mission. maps/dam.lua tells its story."""

from pathlib import Path

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.missions.dam import (
    approach,
    barrage,
    cast,
    crest,
    galleries,
    landscape,
    powerhouse,
    spillway,
    switchyard,
    turbine_hall,
)
from forge.missions.dam.props import PROPS
from forge.missions.dam.surfaces import STRETCHED, SURFACES
from forge.missions.dam.torrent import write_torrent
from forge.surfaces import surface_recipes

WORLD = {
    "message": "level.dam.title",
    "loadout": "g36c pistol_suppressed flashbang grenade club",
    "armoury": "all -lmg -mine -claymore -flare",
    "squad": "3",
    "music": "patrol",
    "par": "840",
    "next": "town",
    "sun": "150 -4",
    "rain": "0.8",
    "times": "night",
    "weathers": "rain",
    "fog": "exp 0.00007",
}
LAYERS = {
    "Approach": approach.build,
    "Switchyard": switchyard.build,
    "Powerhouse": powerhouse.build,
    "Turbine hall": turbine_hall.build,
    "Barrage": barrage.build,
    "Spillway": spillway.build,
    "Galleries": galleries.build,
    "Crest": crest.build,
    "Cast": cast.build,
}


def dam(root: Path) -> None:
    document, maps = Document(dict(WORLD)), root / "maps"
    maps.mkdir(parents=True, exist_ok=True)
    landscape.build(Site.new_layer(document, "Landscape"), maps)
    for name, build in LAYERS.items():
        build(Site.new_layer(document, name))
    document.stretch(STRETCHED)
    document.save(maps / "dam.map.gz")


RECIPES = {**surface_recipes(SURFACES), **PROPS, "dam_torrent": write_torrent, "dam": dam}
