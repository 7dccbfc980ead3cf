"""Kitahama freight depot, the level that the game starts in."""

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.levels.yard import bounds, cast, grounds, hall, lineside, office, outbuildings, town, warehouse

LAYERS = {
    "Town": town.build,
    "Grounds": grounds.build,
    "Bounds": bounds.build,
    "Warehouse": warehouse.build,
    "Warehouse hall": hall.build,
    "Office": office.build,
    "Lineside": lineside.build,
    "Outbuildings": outbuildings.build,
    "Cast": cast.build,
}


def by_day() -> Document:
    allowed = {"times": "dawn day dusk", "weathers": "clear mist rain"}
    return _depot(sun="245 22", fog="exp2 0.000125", fog_color="184 190 198", **allowed)


def by_night() -> Document:
    loadout = "pistol_suppressed ak47 stone binoculars"
    allowed = {"times": "dusk night", "weathers": "clear mist rain"}
    return _depot(sun="off", fog="exp 0.00025", loadout=loadout, **allowed)


def _depot(**world: str) -> Document:
    document = Document({"message": "Kitahama freight depot", "loadout": "ak47", **world})
    for name, build in LAYERS.items():
        build(Site.new_layer(document, name))
    for keys in (keys for layer in document.layers for keys in layer.entities):
        if keys["classname"].startswith("light"):
            keys["health"] = "1"
    return document
