"""The firing range, where the controls are taught, every weapon can be tried and nothing shoots back."""

from forge.levels.firing_range import bays, country, course, lanes, shelter
from forge.levels.kit.document import Document
from forge.levels.kit.site import Site

LAYERS = {
    "Country": country.build,
    "Firing line": shelter.build,
    "Lanes": lanes.build,
    "Walls": bays.walls_bay,
    "Assault course": course.build,
    "Grenade pit": bays.grenade_pit,
}
# The sun is over the left shoulder, where it lights the targets and the side of the weapon that is seen.
_WEATHER = {"sun": "214 33", "fog": "exp 0.000016"}


def firing_range() -> Document:
    document = Document(
        {"message": "Firing range", "loadout": "pistol", "next": "works", "music": "", **_WEATHER}
    )
    for name, build in LAYERS.items():
        build(Site.new_layer(document, name))
    return document
