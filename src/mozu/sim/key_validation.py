"""Keys that name something which the game does not have, or ask for what an entity cannot do."""

from collections.abc import Iterable, Iterator

from mozu.core.content.mounts import CONTENT
from mozu.core.errors import did_you_mean
from mozu.formats.scores import music_file
from mozu.formats.sounds import sound_file
from mozu.level.entities import Entity
from mozu.level.key_ranges import quoted
from mozu.level.weather import list_faults
from mozu.sim.ai.alarm import ENTRANCE
from mozu.sim.ai.spawning import UNARMED
from mozu.sim.definitions.aliases import aliased
from mozu.sim.definitions.armouries import Armoury
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.entities.ambient import sound_of
from mozu.sim.entities.collision_parts import model_of
from mozu.sim.entities.hints import ROLES
from mozu.sim.layout.loose_forms import SHAPES
from mozu.sim.story.keys import KEY_CLASS, key_faults

DEFAULT_LOADOUT = "ak47"
_UPRIGHT = ("npc_", "item_", "weapon_")


def loadout_of(world: Entity, catalog: Catalog) -> list[str]:
    """Those of its weapons that exist, or the default if none does."""
    names = _loadout(aliased(world, catalog.aliases))
    known = [name for name in names if name in catalog.weapons or name == UNARMED]
    return [name for name in (known if known or not names else [DEFAULT_LOADOUT]) if name in catalog.weapons]


def invalid_keys(entity: Entity, catalog: Catalog) -> Iterator[tuple[str, str]]:
    """Each key that is overruled, and why."""
    keys, weapons = {key: text.strip() for key, text in entity.keys.items()}, [*catalog.weapons, UNARMED]
    if keys.get("material") and entity.keys["material"].lower() not in catalog.materials:
        yield "material", _no_such("material", keys["material"], catalog.materials)
    is_entrance = entity.classname == ENTRANCE
    if is_entrance and keys.get("class") and keys["class"].lower() not in catalog.enemies:
        yield "class", _no_such("kind of soldier", keys["class"], catalog.enemies)
    if (
        (is_entrance or entity.classname in catalog.enemies)
        and keys.get("weapon")
        and keys["weapon"].lower() not in weapons
    ):
        yield "weapon", _no_such("weapon", keys["weapon"], weapons)
    if (
        (kind := catalog.enemies.get(entity.classname))
        and kind.is_drone
        and keys.get("weapon", "") not in ("", UNARMED)
    ):
        yield "weapon", "a drone carries no weapon"
    elif kind and keys.get("weapon", "") not in ("", UNARMED) and catalog.beasts.model(kind, kind.models[0]):
        yield "weapon", "a beast carries no weapon"
    if entity.classname == "worldspawn":
        yield from list_faults(entity)
        if unknown := [name for name in _loadout(entity) if name not in weapons]:
            yield "loadout", _no_such("weapon", ", ".join(unknown), weapons)
        if unknown := [name for name in Armoury(keys.get("armoury", ""), "").names() if name not in weapons]:
            yield "armoury", _no_such("weapon", ", ".join(unknown), weapons)
        if keys.get("music") and not music_file(keys["music"]).exists:
            yield "music", _no_such("music", keys["music"], _stems("sounds"))
    if entity.classname in ("env_sound", "env_fountain") and keys.get("sound"):
        name = sound_of(entity)[0]
        if not (music_file(name).exists or sound_file(f"{name}_1").exists):
            yield "sound", _no_such("sound", keys["sound"], _stems("sounds"))
    if entity.classname == "misc_bell" and keys.get("model") and not model_of(entity).exists:
        yield "model", _no_such("model", keys["model"], ())
    if entity.classname == "prop_physics" and keys.get("shape") and keys["shape"].lower() not in SHAPES:
        yield "shape", _no_such("shape", keys["shape"], SHAPES)
    if entity.classname == "info_hint" and (keys.get("role", "").strip() or "objective").lower() not in ROLES:
        yield "role", _no_such("role", keys["role"], ROLES)
    if entity.classname == KEY_CLASS:
        yield from key_faults(entity).items()
    yield from _turning_faults(entity)


def _turning_faults(entity: Entity) -> Iterator[tuple[str, str]]:
    key = "angles" if "angles" in entity.keys else "mangle"
    if key not in entity.keys or entity.classname.startswith("light"):
        return
    yaw = entity.triple(key, (0.0, entity.compass, 0.0))[1]
    if entity.classname.startswith(_UPRIGHT) and any(each % 360.0 for each in entity.tilt):
        yield key, f"a {entity.classname} cannot be tilted, so the pitch and roll of its {key} are not used"
    elif (yaw - entity.compass) % 360.0:
        yield key, f"angle and {key} disagree: the editor shows the yaw of {key}, but angle is used"


def _loadout(world: Entity) -> list[str]:
    return world.keys.get("loadout", DEFAULT_LOADOUT).lower().replace(",", " ").split()


def _stems(folder: str) -> list[str]:
    return [file.stem for file in CONTENT.files_in(folder)]


def _no_such(kind: str, name: str, known: Iterable[str]) -> str:
    return f"there is no {kind} {quoted(name)}{did_you_mean(name, known)}"
