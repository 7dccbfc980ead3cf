"""A mod that was only dropped into the user's folder must not keep the game, and so its Mods page, shut."""

import logging
from pathlib import Path

from mozu.core.content.mounts import content, mod_of, mount_content, mounted_mods
from mozu.core.errors import ContentError
from mozu.sim.catalog import Catalog, load_catalog

log = logging.getLogger(__name__)


def catalog_without_broken_mods(user_folder: Path) -> Catalog:
    """Unmounts each such mod that has spoilt a table which no game can do without. Raises ContentError."""
    while True:
        try:
            return load_catalog()
        except ContentError as error:
            culprit = mod_of(content(str(error).partition(":")[0]))
            if culprit is None or culprit.path.parent != user_folder / "mods":
                raise
            log.warning("%s; the mod '%s' is left out", error, culprit.name)
            mount_content([mod.path for mod in mounted_mods if mod is not culprit])
