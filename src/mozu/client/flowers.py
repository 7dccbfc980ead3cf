"""With `gore off`, the dead dwindle away and flowers grow where they lay. Only the picture changes."""

import math
from dataclasses import dataclass

import numpy as np

from mozu.anim.sampling import smoothstep
from mozu.client.frame import Frame, Layer
from mozu.client.render.instance_table import InstanceRow
from mozu.client.render.models import Models
from mozu.client.render.viewpoint import Viewpoint
from mozu.core.arrays import F64, Vec
from mozu.core.content.mounts import content
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import between, from_angles, multiply
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead
from mozu.sim.characters.beast_poses import beast_model, pose_beast
from mozu.sim.characters.poses import placement, pose_all
from mozu.sim.clock import ticks
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

MODEL = "models/props/flowers.bam"
_SPROUTING, GOING = ticks(1.3), ticks(1.6)  # after death, by when he has fallen
_DWINDLING, _GROWING, _STAGGER = ticks(0.7), ticks(1.1), ticks(0.15)
_BEDS = (("hips", 1.0), ("neck", 0.85), ("foot_l", 0.7))  # each clump's joint, and its size
_NEAR = 30.0  # metres, beyond which one clump is enough
_PROBE_FROM, _PROBE_TO = 0.3, -1.2  # metres above the joint


def body_left(settings: Settings, creature: Creature, tick: float) -> float:
    """Its size: 1 until it begins to go, and 0 when it has gone."""
    if creature.died_at is None or settings[options.GORE]:
        return 1.0
    return 1.0 - smoothstep((tick - creature.died_at - GOING) / _DWINDLING)


def roots_of(sim: Simulation, creature: Creature) -> list[Vec]:
    """The joints of a body, under which its flowers grow."""
    if creature.beast:
        boxes = beast_model(sim, creature).hit_boxes.placed(
            placement(creature.anim) @ pose_beast(sim, creature).matrices
        )
        return [tuple(boxes[each * len(boxes) // len(_BEDS), 0].tolist()) for each in range(len(_BEDS))]
    index = sim.catalog.characters.person(creature.model).build.skeleton.index
    (pose,) = pose_all(sim.catalog.characters, [creature])
    joints = placement(creature.anim) @ pose[[index[name] for name, _ in _BEDS]]
    return [(x, y, z) for x, y, z in joints[:, :3, 3].tolist()]


@dataclass(slots=True)
class _Bed:
    clumps: list[InstanceRow]
    placed_for: tuple[Vec, bool] | None = None  # once full-grown: where the body lay, and if that was near


class Flowers(Layer):
    def __init__(self, viewpoint: Viewpoint, models: Models, settings: Settings) -> None:
        self._viewpoint, self._models, self._settings = viewpoint, models, settings
        self._beds: dict[int, _Bed] = {}  # by creature

    def update(self, frame: Frame) -> None:
        """A newcomer may take a dead man's number, and then the flowers go."""
        has_gore = self._settings[options.GORE]
        for creature in frame.sim.state.creatures:
            age = 0.0 if has_gore or creature.died_at is None else frame.tick - creature.died_at - _SPROUTING
            if age > 0 and not creature.flight:
                self._tend(frame.sim, creature, age)
            elif creature.number in self._beds:
                for clump in self._beds.pop(creature.number).clumps:
                    self._models.remove(clump)

    def _tend(self, sim: Simulation, creature: Creature, age: float) -> None:
        if creature.number not in self._beds:
            clumps = (self._models.add_batched(content(MODEL)) for _ in _BEDS)
            self._beds[creature.number] = _Bed(list(filter(None, clumps)))
        bed, anim = self._beds[creature.number], creature.anim
        is_near = math.dist(anim.place, self._viewpoint.eye) / self._viewpoint.magnification < _NEAR
        if bed.placed_for == (anim.place, is_near):
            return
        for index, (clump, root) in enumerate(zip(bed.clumps, roots_of(sim, creature), strict=False)):
            size = _BEDS[index][1] * max(smoothstep((age - index * _STAGGER) / _GROWING), 0.01)
            stand = _stand(sim, root, 137.5 * (3 * creature.number + index), size)
            clump.show(stand is not None and (is_near or not index))
            if stand is not None:
                clump.place(stand)
        is_grown = anim.is_at_rest and age > _GROWING + len(_BEDS) * _STAGGER
        bed.placed_for = (anim.place, is_near) if is_grown else None


def _stand(sim: Simulation, root: Vec, heading: float, size: float) -> F64 | None:
    """(4, 4): on the ground below, if there is any."""
    ends = ahead(root, UP, _PROBE_FROM), ahead(root, UP, _PROBE_TO)
    if not (ground := sim.level.collision.trace(*ends, CollisionMask.CREATURES)):
        return None
    turn = multiply(between(UP, ground.normal), from_angles(heading, 0.0, 0.0))
    return compose(ground.position, turn, np.full(3, size))
