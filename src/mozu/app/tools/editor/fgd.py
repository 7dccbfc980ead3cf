"""The factory's classes as an .fgd, the file from which an editor learns a game's entities."""

import math
import re
from collections.abc import Iterable

from mozu.app.tools.editor.previews import PREVIEWS
from mozu.client.physics_objects import ITEM_MODELS
from mozu.core.content.mounts import content_files
from mozu.formats.model import Model
from mozu.formats.sounds import SOUND_SUFFIXES
from mozu.level.entities import UNITS_PER_METRE
from mozu.sim.ai.spawning import UNARMED
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.entities.classes import EntityClass
from mozu.sim.factory import entity_classes
from mozu.sim.hierarchy.level_keys import PARENT_KEYS
from mozu.sim.hierarchy.nodes import BUILT_IN
from mozu.sim.hierarchy.props import BELL
from mozu.sim.joining import PLAYER_MODEL
from mozu.sim.layout.loose_forms import SHAPES
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT

# By the first word of a class's name.
_COLORS = {
    "env": "80 200 220",
    "func": "90 140 230",
    "info": "90 220 110",
    "item": "235 235 235",
    "light": "255 230 120",
    "npc": "230 80 70",
    "path": "200 130 70",
    "trigger": "240 150 40",
    "weapon": "200 120 230",
}
_OTHER_COLOR = "170 170 150"
# Any other key is a number if its help gives a default, as in "Seconds (3).", a switch if its help
# begins with "0" or "1", and otherwise text.
_TYPES = {
    "targetname": "target_source",
    **dict.fromkeys(("target", "killtarget"), "target_destination"),
    **dict.fromkeys(("amount", "angle", "cell", "cone", "delay", "height", "light", "scale"), "float"),
    **dict.fromkeys(("mass", "volume", "wait"), "float"),
    **dict.fromkeys(("_color", "fog_color"), "color255"),
}
_DEFAULT = re.compile(r"\((-?\d+(?:\.\d+)?)[);]")
_SWITCH = re.compile(r"[01] ")
_NOT_FOR_AUTHORS = ("mapversion", "wad", "sounds")
# These follow from the entity's own keys, in TrenchBroom's expression language.
_CHOSEN_MODELS = {
    **dict.fromkeys(
        ("misc_model", "misc_machine", "prop_physics"),
        f'{{ "path": "{PREVIEWS}" + model + ".glb", "scale": scale }}',
    ),
    "misc_terrain": (
        f'{{ "path": "{PREVIEWS}maps/" + heightmap + ".glb", "scale": cell + " " + cell + " " + height }}'
    ),
}


def fgd_text(catalog: Catalog, previews: dict[str, Model]) -> str:
    """`previews` are those that have been installed, by the names of their originals."""
    models = _models(catalog)
    choices: dict[str, Iterable[str]] = {
        "weapon": [UNARMED, *catalog.weapons],
        "shape": SHAPES,
        "material": catalog.materials.keys(),
        "model": [name for name in previews if name.startswith("models/")],
        "sound": sorted({file.stem for suffix in SOUND_SUFFIXES for file in content_files("sounds", suffix)}),
    }
    parts = [
        "// Written by `mozu trenchbroom` from the game's own definitions. Run it again after a change.\n"
    ]
    for name, each in entity_classes(catalog).items():
        model = models.get(name, "")
        kind = "@SolidClass" if each.has_brushes else f"@PointClass {_shape(name, model, previews)}"
        color = _COLORS.get(name.partition("_")[0], _OTHER_COLOR)
        keys = "".join(f"\t{_key(key, help_, choices)}\n" for key, help_ in _keys(name, each).items())
        parts.append(f"{kind} color({color}) = {name} : {_quoted(each.help)}\n[\n{keys}]\n")
    return "\n".join(parts)


def _models(catalog: Catalog) -> dict[str, str]:
    return {
        **dict.fromkeys(("info_player_start", "info_player_deathmatch"), PLAYER_MODEL),
        **{name: kind.models[0] for name, kind in catalog.enemies.items()},
        **{f"weapon_{name}": kind.model for name, kind in catalog.weapons.items()},
        **ITEM_MODELS,
        "misc_bell": BELL,
    }


def _shape(classname: str, model: str, previews: dict[str, Model]) -> str:
    """The box is centred on the origin, or the editor would not let the entity be turned."""
    reach, bottom, top = 8.0, -8.0, 8.0
    if classname.startswith(("npc_", "info_player_")):
        reach, bottom, top = RADIUS * UNITS_PER_METRE, 0.0, STANDING_HEIGHT * UNITS_PER_METRE
    elif model in previews:
        bounds = previews[model].bounds()
        reach, bottom, top = abs(bounds[:, :2]).max(), bounds[0, 2], bounds[1, 2]
    elif classname in _CHOSEN_MODELS:
        bottom, top = 0.0, 16.0
    half = math.ceil(reach)
    size = f"size({-half} {-half} {round(bottom)}, {half} {half} {math.ceil(top)})"
    shown = f'{{ "path": "{PREVIEWS}{model}.glb" }}' if model in previews else _CHOSEN_MODELS.get(classname)
    return f"{size} model({shown})" if shown else size


def _keys(classname: str, each: EntityClass) -> dict[str, str]:
    """Its own, after those that every class of its sort may have."""
    keys = {}
    if classname != "worldspawn":
        keys["targetname"] = "Its name, for a target or a script."
    if not each.has_brushes or "`angle`" in each.help:
        keys["angle"] = "A compass: 0 is +X and 90 is +Y. For what moves, -1 is up and -2 is down."
    if each.has_brushes or classname in ("misc_model", "prop_physics"):
        keys["material"] = "What it is made of, where a texture's name does not say."
    keys |= {key: help_ for key, help_ in each.keys.items() if key not in _NOT_FOR_AUTHORS}
    return keys if classname.startswith(BUILT_IN) else keys | PARENT_KEYS


def _key(key: str, help_: str, choices: dict[str, Iterable[str]]) -> str:
    default = _DEFAULT.search(help_)
    kind = _TYPES.get(key, "float" if default else "string")
    value, options = _quoted(default[1]) if default else "", []
    if _SWITCH.match(help_):
        value, options = str(1 - int(help_[0])), ['0 : "No"', '1 : "Yes"']
    elif key in choices:
        options = [f"{_quoted(name)} : {_quoted(name.rpartition('/')[2])}" for name in choices[key]]
    label = key.strip("_").replace("_", " ").capitalize()
    line = f"{key}({'choices' if options else kind}) : {_quoted(label)} : {value} : {_quoted(help_)}"
    return "\n\t".join([f"{line} =", "[", *(f"\t{each}" for each in options), "]"]) if options else line


def _quoted(text: str) -> str:
    """The format has no escapes."""
    return '"' + " ".join(text.replace("`", "").replace('"', "'").replace("\\", "/").split()) + '"'
