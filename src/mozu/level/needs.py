"""The mods that a level says it needs."""

import re

from mozu.core.content.mounts import is_mounted
from mozu.core.errors import ContentError
from mozu.level.entities import Entity


def require_mods(world: Entity) -> None:
    """Raises ContentError, naming each of worldspawn's `mods` that is not loaded."""
    names = re.findall(r"[^\s,;]+", world.keys.get("mods", ""))
    if missing := [f"'{name}'" for name in names if not is_mounted(name)]:
        mods, them = ("mods", "them") if len(missing) > 1 else ("mod", "it")
        cause = f"this level needs the {mods} {', '.join(missing)}"
        remedy = f"put {them} in mods/ in your user folder, or give {them} with --mod"
        raise ContentError(world.file, world.key_lines.get("mods", world.line), f"{cause}; {remedy}")
