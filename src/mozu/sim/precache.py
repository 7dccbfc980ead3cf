"""Which people and weapons a game may come to have, so that none need be read from a file in a fight."""

import re
from typing import NamedTuple

from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT
from mozu.sim.definitions.scripts import (
    mode_files,
    scripts_for_every_level,
    scripts_of_kinds,
    text_or_nothing,
    with_libraries,
)
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import GameState


class PrecacheList(NamedTuple):
    people: list[str]  # their models' files
    weapons: list[str]
    drones: list[str]
    beasts: list[str]


def precache_list(sim: Simulation) -> PrecacheList:
    """All that is in play, or that the level or its script so much as names. The cast reads them now."""
    catalog, words = sim.catalog, _words(sim)
    kinds = [kind for name, kind in catalog.enemies.items() if name in words]
    beasts = {model for kind in kinds for model in kind.models if catalog.beasts.model(kind, model)}
    people = {model for kind in kinds if not kind.is_drone for model in kind.models} - beasts
    drones = sorted({model for kind in kinds if kind.is_drone for model in kind.models})
    words |= {word.removeprefix("weapon_") for word in words} | {
        name for kind in kinds for name in (kind.weapon, kind.sidearm)
    }
    words |= {gun.kind for creature in sim.state.creatures for gun in creature.guns}
    weapons = [name for name in catalog.weapons if name in words]
    for name in weapons:
        catalog.characters.held(name)
    return PrecacheList(
        sorted({catalog.characters.person(model).file_name for model in people}),
        weapons,
        drones,
        sorted(beasts),
    )


def script_files(state: GameState) -> list[File]:
    """Of the scripts that run, but for the level's own, and of their libraries."""
    files = (CONTENT.find(record.file) for record in state.script_records())
    return with_libraries([file for file in files if file])


def script_texts(sim: Simulation) -> list[str]:
    """Of all the scripts that run in this game or may come to, with their libraries."""
    level, mode, catalog = sim.level, sim.state.setup.mode, sim.catalog
    own = level.file.folder.find(f"{level.file.stem}.lua") if mode == "mission" else mode_files().get(mode)
    files = [*filter(None, [own]), *scripts_for_every_level(catalog), *scripts_of_kinds(catalog).values()]
    return list(map(text_or_nothing, with_libraries(files)))


def _words(sim: Simulation) -> set[str]:
    level, mode = sim.level, sim.state.setup.mode
    if mode == "backdrop":
        return set()
    keys = ("classname", "weapon", "loadout")
    texts = {entity.keys.get(key, "") for entity in level.entities for key in keys}
    scripts = [level.file.folder.find(f"{level.file.stem}.lua")] if mode == "mission" else []
    scripts += [*script_files(sim.state), *scripts_of_kinds(sim.catalog).values()]
    texts.update(map(text_or_nothing, with_libraries(list(filter(None, scripts)))))
    words = set(re.findall(r"\w+", " ".join(texts).lower()))
    tables = [table for name, table in sim.catalog.tables.items() if words >= set(re.findall(r"\w+", name))]
    return words | {name for table in tables for _, name in table.names()}
