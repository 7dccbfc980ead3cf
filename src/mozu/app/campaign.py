"""Which levels make the campaign, and which follows which."""

from mozu.core.content.files import File, folded
from mozu.core.content.tables import Record, read_merged
from mozu.level.level import find_level, level_names


class Campaign(Record, frozen=True):
    missions: list[str]
    training: str = ""


def load_campaign() -> Campaign:
    """With only the levels that there are. Raises ContentError."""
    written = read_merged("config/campaign.toml", Campaign)
    there = {folded(name + suffix): name for name in level_names() for suffix in ("", ".map")}
    missions = [there[name] for name in map(folded, written.missions) if name in there]
    return Campaign(missions, there.get(folded(written.training), ""))


def levels_in_order() -> list[str]:
    """The missions, then the rest by name."""
    return list(dict.fromkeys([*load_campaign().missions, *level_names()]))


def level_after(level: File, name: str) -> File:
    """What a level's `next` names: one beside it, or else one of the game's. Raises ContentError."""
    return level.folder.find(f"{name}.map") or level.folder.find(name) or find_level(name)
