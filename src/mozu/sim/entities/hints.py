"""What a level's author suggests to the modes that lay out a mission on it."""

from typing import Literal, NamedTuple, get_args

from mozu.core.arrays import Vec
from mozu.level.entities import UNITS_PER_METRE
from mozu.level.level import Level

Role = Literal["insertion", "objective", "post", "overlook", "reinforcements", "extraction", "avoid"]
ROLES: tuple[Role, ...] = get_args(Role)
RADIUS = 256.0  # map units


class Hint(NamedTuple):
    role: Role
    position: Vec
    heading: float
    radius: float


def hints_in(level: Level) -> list[Hint]:
    """One whose role is none of these is left out, and `unknown_key_warnings` tells of it."""
    return [
        Hint(role, each.position, each.heading, each.number("radius", RADIUS) / UNITS_PER_METRE)
        for each in level.entities
        for role in ROLES
        if each.classname == "info_hint"
        and (each.keys.get("role", "").strip() or "objective").lower() == role
    ]
