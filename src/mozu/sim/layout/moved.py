"""Entities and tracks that are not where they were built, and what a game works out from its parents.

A world's copy of the level has these in place of the built ones, so the rules need not know what has moved.
"""

from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import F64, I32, U8, Vec
from mozu.geometry.quaternions import from_angles, rotate
from mozu.geometry.refit import PartTree
from mozu.geometry.rigid import Transform
from mozu.level.collision import CollisionMask
from mozu.level.entities import Entity
from mozu.level.lighting import lamps_of
from mozu.sim.angles import angles_towards
from mozu.sim.layout.mover_tracks import MoverTrack
from mozu.sim.state.loose import BARS_THE_WAY

# Of a triangle, beside CollisionMask's bits: a creature or a loose thing carries it, and it stops bullets.
CARRIED = 32
STOPS_BULLETS = CollisionMask(CollisionMask.BULLETS | CARRIED)


class MovedEntity(Entity):
    __slots__ = ("built", "motion", "pose")

    def __init__(self, built: Entity, pose: Transform) -> None:
        super().__init__(*(getattr(built, each.name) for each in fields(Entity)))
        self.built, self.pose, self.motion = built, pose, pose * home_of(built).inverse
        if self.motion.is_identity:
            self.motion = Transform()
        self.bounds = built.bounds and self.motion.box_round(*built.bounds)

    @property
    def position(self) -> Vec:
        return self.pose.place

    @property
    def compass(self) -> float:
        if not self.bounds:
            return self.pose.angles[0] + 90.0
        return self.built.compass + (0.0 if self.built.compass in (-1.0, -2.0) else self.motion.yaw)

    @property
    def tilt(self) -> tuple[float, float]:
        return self.built.tilt if self.bounds else self.pose.angles[1:]


def as_built(entity: Entity) -> Entity:
    return entity.built if isinstance(entity, MovedEntity) else entity


def home_of(entity: Entity) -> Transform:
    """Brushes begin with no turn, whatever way they slide, and a spot faces the way that it shines."""
    if entity.classname == "light_spot" and (lamps := lamps_of([entity])):
        return Transform(entity.position, from_angles(*angles_towards((0, 0, 0), lamps[0].direction), 0.0))
    if entity.bounds:
        return Transform(entity.position)
    return Transform(entity.position, from_angles(entity.heading, *entity.tilt))


def standing_of(entity: Entity) -> Transform:
    """Where it is now, but for any travel or spin of its own."""
    return entity.pose if isinstance(entity, MovedEntity) else home_of(entity)


def is_away(entity: Entity) -> bool:
    return isinstance(entity, MovedEntity) and not entity.motion.is_identity


class MovedTrack(MoverTrack):
    """That of a mover which has itself been moved, by a level motion."""

    built: MoverTrack
    motion: Transform

    def __init__(self, built: MoverTrack, motion: Transform) -> None:
        low, high = motion.box_round(built.low, built.high)
        moved = {
            "low": low,
            "high": high,
            "hinge": motion(built.hinge),
            "shift": rotate(motion.turn, built.shift),
            "offset": rotate(motion.turn, built.offset),
        }
        vars(self).update(vars(built), **moved, built=built, motion=motion)

    @property
    def length(self) -> float:
        return self.built.length

    def placement(self, travel: float) -> tuple[float, float, float, float, float]:
        return (self.motion * Transform.of_placement(self.built.placement(travel))).placement()

    def carried(self, point: Vec, start: float, end: float) -> Vec:
        return self.motion(self.built.carried(self.motion.inverse(point), start, end))

    def reach(self) -> F64:
        low, high = self.built.reach().tolist()
        return np.array(self.motion.box_round(low, high))


def carried_kinds(own: NDArray[Any], carriers: list[int]) -> NDArray[Any]:
    """On a creature it stops only bullets. On a loose thing it stops people and sight too, as that does."""
    kept = CARRIED * (own & int(CollisionMask.BULLETS) > 0)
    if max(carriers) < 0:
        bars = own & (int(CollisionMask.CREATURES) | BARS_THE_WAY) > 0
        kept = kept | BARS_THE_WAY * bars | own & int(CollisionMask.SIGHT)
    return kept.astype(own.dtype)


@dataclass(slots=True)
class PartShape:
    """A part of the collision world that has been given other triangles or kinds than it was built with."""

    tree: PartTree
    corners: F64  # as built, in the order of their slots
    kinds: U8
    shown: object = None  # what its present triangles were worked out from
    posed: tuple[object, F64] | None = None  # likewise, with the corners that a clip gives it


@dataclass(slots=True)
class Hierarchy:
    """It follows from the state's `parents`. Ids that are not negative may since have left the game."""

    children: dict[int, list[int]] = field(default_factory=dict)  # by their parents' ids
    roots: list[int] = field(default_factory=list)  # the parents that have none
    # For each child below a creature or a loose thing, all of those that are above it.
    carriers: dict[int, list[int]] = field(default_factory=dict)
    carried_parts: I32 = field(default_factory=lambda: np.zeros(0, np.int32))
    carried_rows: list[int] = field(default_factory=list)  # of loose things
    shapes: dict[int, PartShape] = field(default_factory=dict)  # by their entities' places in the level
    rigs: dict[int, Any] = field(default_factory=dict)  # of props, likewise
    faults: list[str] = field(default_factory=list)  # of the level's keys, found as it began
