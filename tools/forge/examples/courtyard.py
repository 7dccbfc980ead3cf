"""A walled court, simple enough to build by hand in ten minutes, and the levels that are set in it."""

from typing import Any

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site
from forge.levels.kit.walls import Opening, coping, wall

_HALF_WIDTH, _SOUTH, _NORTH, _HEIGHT = 12, -10, 20, 4
_GATEWAY = Opening(0, 3, 0, 3)
_DRESSING = (
    ("container", -7, 14, 0),
    ("container", 7, 15, 0),
    ("sandbags", -3, 6, 0),
    ("sandbags", 3.5, 7, 10),
    ("crate", -2, 12, 20),
    ("crate", 3, 13, -10),
    ("barrel", 4, -1.2, 0),
    ("barrel_rusty", 4.7, -1, 40),
    ("truck", -8, -5, 0),
    ("lamp_post", 2.6, -0.8, 180),
    ("tree_broadleaf", 9, -6, 0),
    ("tree_pine", -3.5, 18.5, 0),
)


def gatehouse() -> Document:
    document = _court(message="The gatehouse")
    site = Site.new_layer(document, "Mission")
    gate = site.brush_entity("func_door", 0, targetname="gate", locked=1, wait=-1)
    gate.box(_GATEWAY.x, (0.125, 0.375), (0, _GATEWAY.top), "metal_green")
    site.brush_entity("trigger_once", targetname="courtyard").box((-4, 4), (2, 3), (0, 3), "trigger")
    site.entity("info_player_start", (0, -8, 0), 90)
    site.entity("npc_friend", (-2, -3, 0), 270, targetname="sergeant")
    return document


def raid() -> Document:
    document = _court(message="The raid", mods="raiders", loadout="carbine grenade", sun="200 14")
    site = Site.new_layer(document, "Mission")
    site.entity("info_player_start", (0, -4, 0), 90)
    site.entity("npc_robot", (0, 17, 0), 90, targetname="scout")
    site.entity("item_ammo", (-3, -2, 0))
    site.entity("item_health", (3, -2.5, 0))
    return document


def kennels() -> Document:
    document = _court(message="The kennels", mods="kennels", loadout="pistol club", sun="off", moon="250 40")
    site = Site.new_layer(document, "Mission")
    site.entity("info_player_start", (0, -7, 0), 90)
    site.entity("npc_friend", (-3, -1.5, 0), 0, targetname="sergeant", weapon="none")
    barrier: dict[str, Any] = {"model": "models/lifting_barrier.bam", "clip": "lift", "once": 1}
    site.entity("misc_model", (-1.75, -0.5, 0), 0, targetname="barrier", **barrier)
    warning: dict[str, Any] = {"parent": "barrier", "parent_bone": "tip", "_color": "1 0.2 0.1", "light": 70}
    site.entity("light", (1.6, -0.85, 1.1), **warning)
    button = site.brush_entity("func_button", 90, targetname="switch", target="barrier", wait=-1)
    button.box((-2.6, -2.3), (-0.1, 0), (1.2, 1.5), "metal_green")

    searchlight = {"model": "models/searchlight.bam", "clip": "sweep"}
    site.entity("misc_model", (0, _NORTH + 0.25, _HEIGHT + 0.1), 270, targetname="searchlight", **searchlight)
    beam: dict[str, Any] = {
        "parent": "searchlight",
        "parent_bone": "drum",
        "angles": "18 270 0",
        "cone": 26,
        "light": 900,
    }
    site.entity("light_spot", (0, _NORTH - 0.15, _HEIGHT + 0.58), **beam)

    site.entity("npc_dog", (-5, 10, 0), 0, targetname="rex", target="east")
    site.entity("item_key", (-4.68, 10, 0.46), 0, targetname="tag", parent="rex", parent_bone="neck")
    site.entity("path_corner", (5, 10, 0), targetname="east", target="west", wait=2)
    site.entity("path_corner", (-5, 10, 0), targetname="west", target="east", wait=2)
    return document


def _court(**keys: str) -> Document:
    document = Document({"sun": "236 30", **keys})
    site, across = Site.new_layer(document, "Court"), (-_HALF_WIDTH, _HALF_WIDTH)
    site.box(across, (_SOUTH, _NORTH), (-0.5, 0), "gravel")
    wall(site, across, (0, 0.5), (0, _HEIGHT), "brick", [_GATEWAY])
    coping(site, across, (0, 0.5), _HEIGHT)
    width, length = 2 * _HALF_WIDTH, _NORTH - _SOUTH
    for side, run in zip(
        site.at(-_HALF_WIDTH, _SOUTH).sides(width, length), (width, length) * 2, strict=True
    ):
        side.box((-0.5, run), (-0.5, 0), (-0.5, _HEIGHT), "brick")
        coping(side, (-0.5, run), (-0.5, 0), _HEIGHT)
    for name, x, y, turn in _DRESSING:
        site.prop(name, x, y, turn=turn)
    return document
