"""Mistakes in a level that the game plays through without a word, but that `mozu check` points out."""

import re
from collections.abc import Iterator
from itertools import islice

from mozu.app.campaign import level_after
from mozu.core.errors import ContentError, did_you_mean
from mozu.level.entities import Entity
from mozu.level.level import Level
from mozu.nav.query import NavMeshQuery
from mozu.script.api.vocabulary import Vocabulary
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.layout.level_navmesh import load_navmesh
from mozu.sim.movement.placement import floor_beneath
from mozu.sim.state.bodies import RADIUS
from mozu.sim.state.route import SOLDIER

_MOST_OF_A_KIND = 50  # each is compared with every name
_GRAZE = RADIUS * 0.8  # metres of overlap that a body is simply eased out of


def lint_level(level: Level, catalog: Catalog, script: str, known: Vocabulary) -> list[str]:
    """`script` is the text of the level's Lua, if it has any."""
    return [
        *islice(_lost_targets(level, script), _MOST_OF_A_KIND),
        *islice(_lost_patrols(level, catalog), _MOST_OF_A_KIND),
        *islice(_lost_texts(level, known), _MOST_OF_A_KIND),
        *_lost_next(level),
        *_buried_starts(level),
        *_stranded_soldiers(level, catalog),
    ]


def _lost_targets(level: Level, script: str) -> Iterator[str]:
    """A name that the script quotes may be one that it spawns or listens for."""
    names = {entity.name for entity in level.entities if entity.name}
    for entity in level.entities:
        for key in ("target", "killtarget"):
            name = entity.keys.get(key, "")
            if name and name not in names and not re.search(f"[\"']{re.escape(name)}[\"']", script):
                cause = f"the {key} '{name}' names nothing{did_you_mean(name, sorted(names), 0.7)}"
                yield entity.remark(cause, key)


def _lost_patrols(level: Level, catalog: Catalog) -> Iterator[str]:
    """Under another game's rules, his target is fired as he dies."""
    names = {entity.name for entity in level.entities if entity.name}
    corners = {entity.name for entity in level.entities if entity.classname == "path_corner"}
    for entity in level.entities if level.rules == "mozu" else ():
        if entity.classname in catalog.enemies and (name := entity.keys.get("target", "")) in names - corners:
            cause = f"the target '{name}' is no path_corner{did_you_mean(name, sorted(corners), 0.7)}"
            yield entity.remark(cause, "target")


def _lost_texts(level: Level, known: Vocabulary) -> Iterator[str]:
    for entity in level.entities:
        for key in ("message", "prompt", "title"):
            if cause := known.fault("text", entity.keys.get(key, "")):
                yield entity.remark(cause, key)


def _lost_next(level: Level) -> Iterator[str]:
    """Or the player would learn of it only after he has won."""
    world = level.entities[0]
    if name := world.keys.get("next", "").strip():
        try:
            level_after(level.file, name)
        except ContentError as error:
            yield world.remark(error.cause, "next")


def _buried_starts(level: Level) -> Iterator[str]:
    for entity in level.entities:
        is_start = entity.classname.startswith("info_player_") and entity.position == level.start
        if is_start and _is_buried(level, entity):
            yield entity.remark(f"this {entity.classname} is inside a wall", "origin")


def _stranded_soldiers(level: Level, catalog: Catalog) -> Iterator[str]:
    soldiers = [entity for entity in level.entities if entity.classname in catalog.enemies]
    if not soldiers:
        return
    built = load_navmesh(level, SOLDIER)
    nav = NavMeshQuery(built.mesh, built.basis)
    for entity in soldiers:
        feet = floor_beneath(level.collision, entity.position)
        if _is_buried(level, entity):
            yield entity.remark(f"this {entity.classname} is inside a wall, off the navmesh", "origin")
        elif not nav.path(feet, feet).found:
            yield entity.remark(f"this {entity.classname} is off the navmesh, and cannot walk", "origin")


def _is_buried(level: Level, entity: Entity) -> bool:
    return not level.collision.has_room(entity.position, RADIUS, 2 * RADIUS, _GRAZE)
