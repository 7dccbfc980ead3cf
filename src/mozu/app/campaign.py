"""Which levels make the campaign, and which follows which."""

import logging
from functools import cache

from mozu.core.content.files import CONTENT_ROOT, File, folded
from mozu.core.content.mounts import CONTENT
from mozu.core.content.tables import Record, read_merged
from mozu.core.errors import ContentError, did_you_mean, located
from mozu.formats.map import read_map
from mozu.level.foreign import exit_map
from mozu.level.level import level_names

log = logging.getLogger(__name__)


class Campaign(Record, frozen=True):
    missions: list[str]
    training: str = ""


def load_campaign() -> Campaign:
    """With only the levels that there are. Raises ContentError."""
    written = read_merged("config/campaign.toml", Campaign)
    there = {folded(name + suffix): name for name in level_names() for suffix in ("", ".map")}
    for name in (*written.missions, written.training):
        if name and folded(name) not in there:
            _warn_once(f"there is no level '{name}', so it is left out{did_you_mean(name, level_names())}")
    missions = [there[name] for name in map(folded, written.missions) if name in there]
    return Campaign(missions, there.get(folded(written.training), ""))


@cache
def _warn_once(cause: str) -> None:
    log.warning("%s", located("config/campaign.toml", None, cause))


def levels_in_order() -> list[str]:
    """The missions, then the rest by name."""
    return list(dict.fromkeys([*load_campaign().missions, *level_names()]))


def level_after(level: File, name: str) -> File:
    """What a level's `next` or exit names: one beside it, or else one in maps/. Raises ContentError."""
    # A save says where its level lay, and may lie. So on disk, the level that is there must name this too.
    is_vouched_for = level.path.startswith(f"{CONTENT_ROOT}/") or name in _named_in(level)
    places = [(level.folder, "")] * is_vouched_for + [(CONTENT, "maps/"), (CONTENT, "")]
    for folder, prefix in places:
        if found := folder.find(f"{prefix}{name}.map") or folder.find(prefix + name):
            return found
    cause = f"its next level, '{name}', is neither beside it nor in maps/{did_you_mean(name, level_names())}"
    raise ContentError(level, None, cause)


def _named_in(level: File) -> set[str]:
    try:
        entities = [each.keys for each in read_map(level)]
    except ContentError:
        return set()
    return {name for keys in entities for name in (keys.get("next", "").strip(), exit_map(keys))}
