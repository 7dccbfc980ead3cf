"""Levels of detail that are not cached yet are made on the other cores, while the scene is put together."""

import os
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from mozu.client.render.far_levels import has_cached_far_levels, load_with_far_levels
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.level.level import Level
from mozu.level.simplify import has_cached_lods, load_lods
from mozu.sim.precache import precache_list
from mozu.sim.simulation import Simulation


@contextmanager
def simplifying_ahead(sim: Simulation) -> Iterator[None]:
    """From the last that the scene will ask for. It meets any fault again, and reports it then."""
    pool = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1))
    try:
        for file in reversed(_weapons_and_people(sim)):
            if not has_cached_far_levels(file):
                pool.submit(load_with_far_levels, file)
        for file in reversed(_props(sim.built_level)):
            if not has_cached_lods(file):
                pool.submit(load_lods, file)
        yield
    finally:
        pool.shutdown(cancel_futures=True)


def _props(level: Level) -> list[File]:
    still = (prop.model for prop in level.props if not prop.is_merged)
    return list(dict.fromkeys([*still, *level.loose_models.values()]))


def _weapons_and_people(sim: Simulation) -> list[File]:
    catalog, expected = sim.catalog, precache_list(sim)
    present = [creature.model for creature in sim.state.creatures]
    people = map(catalog.characters.person, [*present, *expected.people])
    models = [catalog.weapons[name].model for name in expected.weapons]
    models += [person.file_name for person in people if not person.build.is_rebuilt]
    return list(map(content, dict.fromkeys(models)))
