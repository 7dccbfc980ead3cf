"""The keys that a script or the console may give to what it spawns."""

from collections.abc import Iterator
from typing import Annotated

from mozu.core.errors import nearest_or_all
from mozu.level.entities import Entity
from mozu.script.api.names import naming
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.factory import COMMON_KEYS, EntityClass, entity_classes
from mozu.sim.key_validation import invalid_keys

SpawnKeys = Annotated[dict[str, str | float | bool | list[float]], naming("spawn keys")]
_ARGUMENTS = {"classname": "class", "origin": "place"}  # keys in a level's file, which the call itself gives
SHARED_KEYS = ("name", "heading", *(key for key in COMMON_KEYS if key not in _ARGUMENTS))


def as_written(value: str | float | list[float]) -> str:
    """As a level's file would have it: true is 1, and a list has spaces between its numbers."""
    if isinstance(value, list):
        return " ".join(map(as_written, value))
    return value if isinstance(value, str) else f"{value:.12g}"


def key_fault(classname: str, entity_class: EntityClass, key: str) -> str:
    """Empty if the key means something, or is a note, which begins with an underscore."""
    if key in _ARGUMENTS:
        return f"the key '{key}' is not used, as the {_ARGUMENTS[key]} is an argument"
    known = [*entity_class.keys, *SHARED_KEYS]
    if key in known or key.startswith("_"):
        return ""
    return f"{classname} has no key '{key}'{nearest_or_all(key, known)}"


def unused_keys(catalog: Catalog, classname: str, keys: dict[str, str]) -> Iterator[str]:
    """Why each had no effect, of an entity that has been spawned."""
    if keys.keys() - {"name", "targetname"} and (
        entity_class := entity_classes(catalog).get(classname.lower())
    ):
        yield from filter(None, (key_fault(classname, entity_class, key) for key in keys))
        yield from (cause for _, cause in invalid_keys(Entity(keys | {"classname": classname}), catalog))
