"""A mod that was only dropped into the user's folder must not keep the game, and so its Mods page, shut."""

import logging
from pathlib import Path

from mozu.core.content.mods import ModError
from mozu.core.content.mounts import mount_content, mounted_mods
from mozu.sim.definitions.catalog import Catalog, load_catalog

log = logging.getLogger(__name__)


def catalog_without_broken_mods(user_folder: Path) -> Catalog:
    """Unmounts each such mod that has spoilt a table which no game can do without. Raises ContentError."""
    while True:
        try:
            return load_catalog()
        except ModError as error:
            if error.mod.path.parent != user_folder / "mods":
                raise
            log.warning("%s; that mod is left out", error)
            mount_content([mod.path for mod in mounted_mods if mod is not error.mod])
