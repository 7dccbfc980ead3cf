"""The firing range, where the controls are taught, every weapon can be tried, and the further courses lie."""

from forge.levels.firing_range import (
    bays,
    country,
    course,
    drill_yard,
    lanes,
    live_yard,
    shelter,
    stealth_house,
)
from forge.levels.kit.document import Document
from forge.levels.kit.site import Site

LAYERS = {
    "Country": country.build,
    "Firing line": shelter.build,
    "Lanes": lanes.build,
    "Walls": bays.walls_bay,
    "Assault course": course.build,
    "Grenade pit": bays.grenade_pit,
    "Stealth house": stealth_house.build,
    "Squad drill": drill_yard.build,
    "Live yard": live_yard.build,
}
_RULES = {"loadout": "pistol", "surrender": "1", "civilian_deaths": "-1"}
# The sun is over the left shoulder, where it lights the targets and the side of the weapon that is seen.
_WEATHER = {"sun": "214 33", "fog": "exp 0.000016", "times": "dawn day dusk", "weathers": "clear mist rain"}


def firing_range() -> Document:
    document = Document({"message": "Firing range", "next": "works", "music": "", **_RULES, **_WEATHER})
    for name, build in LAYERS.items():
        build(Site.new_layer(document, name))
    return document
