"""config/aliases.toml: what the monsters, weapons and items of a level made for another game become."""

from dataclasses import replace

from mozu.level.entities import Entity

Aliases = dict[str, str | dict[str, str | int | float]]
NOTHING = ""


def aliased(entity: Entity, aliases: Aliases) -> Entity:
    """Itself, or a copy with another class and more keys. The class is NOTHING if it is to be left out."""
    alias = aliases.get(entity.classname) if entity.rules != "mozu" else None
    if alias is None:
        return entity
    given = {"class": alias} if isinstance(alias, str) else alias
    keys = {key.lower(): str(value) for key, value in given.items()}
    classname = keys.pop("class", entity.classname).strip()
    copy = replace(entity, keys=keys | entity.keys | {"classname": classname}, faults={})
    copy.mend()
    return copy
