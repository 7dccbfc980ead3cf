"""Names in the game's tables that nothing has. Play goes on without each, so only `mozu check` tells."""

from collections.abc import Iterator

from mozu.core.errors import did_you_mean
from mozu.level.materials import Material
from mozu.level.terrain.legend import Legend
from mozu.script.api.vocabulary import Vocabulary
from mozu.sim.definitions.aliases import Aliases
from mozu.sim.definitions.armouries import Armoury
from mozu.sim.definitions.enemies import EnemyKind
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.factory import COMMON_KEYS


def table_faults(table: object, known: Vocabulary) -> list[tuple[str, str]]:
    """Each wrong word, and why. `table` is as the game reads it."""
    causes = ((word, known.fault(kind, word)) for kind, word in _names(table) if word)
    return [each for each in dict.fromkeys(causes) if each[1]]


def alias_faults(aliases: Aliases, known: Vocabulary) -> Iterator[tuple[str, str]]:
    for name, alias in aliases.items():
        keys = (
            {"class": alias} if isinstance(alias, str) else {key.lower(): each for key, each in alias.items()}
        )
        classname = str(keys.pop("class", name)).strip().lower()
        if classname and (cause := known.fault("class", classname)):
            yield classname, cause
        elif classname:
            own = [*known.classes[classname].keys, *COMMON_KEYS]
            strangers = (key for key in keys if key not in own and not key.startswith("_"))
            yield from ((key, f"{classname} has no key '{key}'{did_you_mean(key, own)}") for key in strangers)
            if (weapon := str(keys.get("weapon", "none")).lower()) != "none" and (
                cause := known.fault("weapon", weapon)
            ):
                yield weapon, cause


def _names(table: object) -> Iterator[tuple[str, str]]:
    """Each kind of name, and the word."""
    match table:
        case WeaponKind():
            yield from (("text", table.title), ("file", table.reticle), ("file", table.part_clips))
            yield "file", table.missile.model if table.missile else ""
            yield "weapon's sounds", table.sounds if table.action == "shoot" else ""
        case EnemyKind():
            yield "class", table.reinforcement
        case Armoury():
            yield from (("weapon", name) for name in table.names())
        case Material():
            yield "sound", table.sound
        case Legend():
            for kind in table.objects.values():
                yield from (("file", kind.model), ("material", kind.material))
        case dict():
            yield from (name for each in table.values() for name in _names(each))
