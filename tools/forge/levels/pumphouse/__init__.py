"""A town's waterworks, which has one of everything that moves or reacts."""

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.levels.pumphouse import basin, cast, court, engine_room, house, store, surroundings

LAYERS = {
    "Surroundings": surroundings.build,
    "Court": court.build,
    "Basin": basin.build,
    "House": house.build,
    "Engine room": engine_room.build,
    "Cast": cast.build,
    "Store": store.build,
}


def pumphouse() -> Document:
    weather = {"sun": "305 31", "fog": "exp2 0.00012", "fog_color": "186 196 204"}
    weather |= {"times": "dawn day dusk night", "weathers": "clear mist rain"}
    document = Document({"message": "Kitahama waterworks", "loadout": "ak47 pistol grenade", **weather})
    for name, build in LAYERS.items():
        build(Site.new_layer(document, name))
    return document
