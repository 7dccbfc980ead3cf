"""Every creature's pose on the last two ticks. So little changes in one that matrices mix as they are."""

from struct import Struct
from typing import Any

import numpy as np

from mozu.anim.kinematics import compose
from mozu.core.arrays import F32, F64, I64
from mozu.core.jit.kernel import kernel
from mozu.sim.characters.hit_reactions import dropped_placement
from mozu.sim.characters.poses import pose_by_rig, turn_of
from mozu.sim.definitions.characters import CharacterAssets
from mozu.sim.state.game import Creature

BODY, WEAPON = range(2)
TELEPORT = 2.0  # metres in one tick, beyond which there is no gliding
_NOWHERE = 1e9
_BEFORE, _NOW = range(2)
_LOCAL = Struct("10d").pack
_EMPTY_HAND = np.eye(4)


class PoseInterpolator:
    """Each has two stands, BODY and WEAPON in the world, and a skin matrix for each joint."""

    def __init__(self) -> None:
        self._stands = np.zeros((2, 0, 2, 4, 4))
        self._skins = np.zeros((2, 0, 0, 4, 4), np.float32)  # transposed, as Panda3D has them

    def pass_tick(self) -> None:
        """Whoever is not noted again keeps still."""
        self._stands[_BEFORE], self._skins[_BEFORE] = self._stands[_NOW], self._skins[_NOW]

    def note(self, assets: CharacterAssets, creatures: list[Creature]) -> None:
        for build, own, poses in pose_by_rig(assets, creatures):
            numbers = np.array([creature.number for creature in own])
            self._make_room(own[-1].number + 1, len(build.skeleton))
            _skin_all(poses, build.skeleton.inverse_bind, numbers, self._skins[_NOW])
            self._stands[_NOW, numbers] = _stands_of(assets, own, poses[:, build.weapon_joint])
        before, now = self._stands[:, :, BODY, :3, 3]
        if len(jumped := (np.square(now - before).sum(1) > TELEPORT**2).nonzero()[0]):
            for table in (self._stands, self._skins):
                table[_BEFORE, jumped] = table[_NOW, jumped]

    def between(self, numbers: list[int], share: float) -> tuple[F64, F32]:
        """The stands and skins of these, a share of the way from the tick before last to the last."""
        return _mixed(self._stands, numbers, share), _mixed(self._skins, numbers, share).swapaxes(2, 3)

    def _make_room(self, count: int, joints: int) -> None:
        more, longer = max(count - self._skins.shape[1], 0), max(joints - self._skins.shape[2], 0)
        if more or longer:
            none = (0, 0)
            self._stands = np.pad(self._stands, (none, (0, more), none, none, none), constant_values=_NOWHERE)
            self._skins = np.pad(self._skins, (none, (0, more), (0, longer), none, none))


def _mixed(table: Any, numbers: list[int], share: float) -> Any:
    now, step = table[_NOW].take(numbers, axis=0), table[_BEFORE].take(numbers, axis=0)
    step -= now
    step *= 1.0 - share
    now += step
    return now


def _stands_of(assets: CharacterAssets, creatures: list[Creature], hands: F64) -> F64:
    anims = [creature.anim for creature in creatures]
    rows = bytearray().join([_LOCAL(*each.place, *turn_of(each), 1.0, 1.0, 1.0) for each in anims])
    stands, parents = np.empty((len(creatures), 2, 4, 4)), np.full(len(creatures), -1, np.int32)
    stands[:, BODY] = bodies = compose(parents, np.frombuffer(rows).reshape(-1, 10))
    offsets = [assets.held(gun.kind).offset if (gun := each.gun) else _EMPTY_HAND for each in creatures]
    stands[:, WEAPON] = bodies @ hands @ np.array(offsets)
    for row, anim in enumerate(anims):
        if drop := anim.dropped_weapon:
            stands[row, WEAPON] = dropped_placement(drop)
    return stands


@kernel
def _skin_all(poses: F64, inverse_bind: F64, numbers: I64, skins: F32) -> None:
    """`Skeleton.skin_matrices`, transposed, into these rows of `skins`."""
    for who in range(len(numbers)):
        for joint in range(len(inverse_bind)):
            for row in range(4):
                for column in range(4):
                    total = 0.0
                    for term in range(4):
                        total += poses[who, joint, row, term] * inverse_bind[joint, term, column]
                    skins[numbers[who], joint, column, row] = total
