"""A physics object as plain data: what it is in `PhysicsObject`, and where it is in a row of `SPHERE`."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import Vec
from mozu.sim.state.keys import KeyItem

ObjectState = Literal[
    "lying", "ticking", "burning", "flying", "waiting", "armed", "tripped", "smoking",
    "taken", "exploded", "burnt_out", "lost", "removed"
]  # fmt: skip
GONE_OBJECTS = ("taken", "exploded", "burnt_out", "lost", "removed")

SPHERE = np.dtype(
    [
        ("position", "<f8", (3,)),  # of its centre
        ("velocity", "<f8", (3,)),
        ("normal", "<f8", (3,)),  # of what it touched last
        ("radius", "<f8"),
        ("bounce", "<f8"),  # the share of its speed into a surface that it comes away with
        ("friction", "<f8"),  # it stays on a slope whose tangent is less
        ("knock", "<f8"),  # the speed of this tick's hardest bounce
        ("knocked", "<i4"),  # and the triangle that it was against
        ("still_ticks", "<i4"),
        ("is_touching", "?"),
        ("is_asleep", "?"),
        ("is_inert", "?"),  # left alone by gravity, walls and blasts
    ]
)
Spheres = NDArray[Any]


@dataclass(slots=True)
class PhysicsObject:
    classname: str
    state: ObjectState
    weapon: str = ""  # its kind, if it is one
    name: str = ""
    heading: float = 0.0
    target: str = ""  # fired as it is picked up
    owner: int | None = None  # the creature that answers for its blast
    amount: int = 0  # of a pick-up: rounds, health or magazines
    due: int = 0  # the tick on which its fuse, flame or flight ends
    since: int = 0  # the tick on which it was made
    has_landed: bool = False  # of a distraction, which is heard once
    has_struck: bool = False  # of a projectile, which has one impact
    id: int = 0  # never used again, unlike its place in the list
    key: KeyItem | None = None  # of an item_key
    takers: list[int] | None = None  # of supplies: the ids of the players who have had their share

    def lies_for(self, id_: int) -> bool:
        """Whether the creature of that id could pick it up."""
        return self.state == "lying" and id_ not in (self.takers or ())

    @property
    def is_gone(self) -> bool:
        return self.state in GONE_OBJECTS


def no_spheres() -> Spheres:
    return np.zeros(0, SPHERE)


def one_sphere(position: Vec, radius: float, bounce: float, friction: float) -> Spheres:
    sphere = np.zeros(1, SPHERE)
    sphere["position"], sphere["normal"] = position, (0.0, 0.0, 1.0)
    sphere["radius"], sphere["bounce"], sphere["friction"] = radius, bounce, friction
    return sphere
