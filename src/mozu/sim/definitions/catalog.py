"""The data files that the rules are played by. A broken weapon or enemy costs only itself."""

import logging
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from mozu.core.content.files import folded
from mozu.core.content.mounts import content_files
from mozu.core.content.schemas import ScriptTable, load_script_tables
from mozu.core.content.tables import Record, read_merged
from mozu.core.errors import CommandError, ContentError, did_you_mean
from mozu.level.materials import Materials, load_materials
from mozu.sim.definitions.aliases import Aliases
from mozu.sim.definitions.armouries import ARMOURIES, Armoury
from mozu.sim.definitions.beasts import BeastAssets
from mozu.sim.definitions.characters import CharacterAssets
from mozu.sim.definitions.enemies import Difficulties, EnemyKind
from mozu.sim.definitions.layering import read_definition, unchanged
from mozu.sim.definitions.weapons import WeaponKind

T = TypeVar("T", bound=Record)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Catalog:
    weapons: dict[str, WeaponKind]
    enemies: dict[str, EnemyKind]  # by entity class
    difficulties: Difficulties
    materials: Materials
    tables: dict[str, ScriptTable]  # that scripts read
    aliases: Aliases
    armouries: dict[str, Armoury]  # by the modes that have one

    @cached_property
    def characters(self) -> CharacterAssets:
        return CharacterAssets(self.weapons)

    @cached_property
    def beasts(self) -> BeastAssets:
        return BeastAssets(self.characters)

    def with_values(self, table: str, **values: object) -> "Catalog":
        """As if a mod gave these in one of the scripts' tables."""
        changed = replace(self.tables[table], values=self.tables[table].values | values)
        return replace(self, tables=self.tables | {table: changed})

    @cached_property
    def scripts(self) -> dict[str, str]:
        """What each weapon and enemy that has one gives as its `script`, by its class."""
        named = {f"weapon_{name}": kind.script for name, kind in self.weapons.items()}
        named |= {name: kind.script for name, kind in self.enemies.items()}
        return {name: script for name, script in named.items() if script}

    def weapon(self, name: str) -> WeaponKind:
        if name not in self.weapons:
            raise CommandError(f"there is no weapon '{name}'{did_you_mean(name, self.weapons)}")
        return self.weapons[name]

    def enemy(self, classname: str) -> EnemyKind:
        if classname not in self.enemies:
            raise CommandError(
                f"there is no kind of soldier '{classname}'{did_you_mean(classname, self.enemies)}"
            )
        return self.enemies[classname]


def load_catalog(falls_back: bool = True) -> Catalog:
    """A broken kind is left out, unless it `falls_back` on an earlier file. Raises ContentError."""
    return Catalog(
        _folder_of(WeaponKind, "config/weapons", falls_back),
        {f"npc_{name}": kind for name, kind in _folder_of(EnemyKind, "config/enemies", falls_back).items()},
        read_merged("config/difficulties.toml", Difficulties),
        load_materials(),
        load_script_tables(),
        {name.lower(): each for name, each in read_merged("config/aliases.toml", Aliases).items()},
        {folded(name): each for name, each in read_merged(ARMOURIES, dict[str, Armoury]).items()},
    )


def _folder_of(kind: type[T], folder: str, falls_back: bool) -> dict[str, T]:
    records = {}
    for file in content_files(folder, ".toml"):
        try:
            records[file.stem.lower()] = read_definition(file, kind, folder)
        except ContentError as error:
            log.warning("%s", error)
            if falls_back and (earlier := unchanged(file, kind, folder)):
                records[file.stem.lower()] = earlier
    return records
