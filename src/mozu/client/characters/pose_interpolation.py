"""Creatures' poses on the last two ticks. So little changes in one that matrices mix as they are."""

from struct import Struct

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
_NOTED_AT, _NEWEST, _GLIDES = range(
    3
)  # a creature's marks: a tick, which of its two slots that is in, and 0 or 1
_LOCAL = Struct("10d").pack
_EMPTY_HAND = np.eye(4).tobytes()


class PoseInterpolator:
    """Each has two stands, BODY and WEAPON in the world, and a skin matrix for each joint.

    Only one who was noted on both ticks glides. Any other keeps still, as he was last noted.
    """

    def __init__(self) -> None:
        self._stands = np.zeros((0, 2, 2, 4, 4))
        self._skins = np.zeros((0, 2, 0, 4, 4), np.float32)
        self._marks = np.zeros((0, 3), np.int64)
        self._tick = 2
        self.noted: set[int] = set()  # the numbers of those noted on this tick

    def pass_tick(self) -> None:
        self._tick += 1
        self.noted.clear()

    def note(self, assets: CharacterAssets, creatures: list[Creature]) -> None:
        for build, own, poses in pose_by_rig(assets, creatures):
            self.noted.update(numbers := [creature.number for creature in own])
            self._make_room(max(numbers) + 1, len(build.skeleton))
            stands = _stands_of(assets, own, poses[:, build.weapon_joint])
            tables = self._marks, self._stands, self._skins
            _note(np.array(numbers), stands, poses, build.skeleton.inverse_bind, self._tick, *tables)

    def between(self, numbers: list[int], share: float, has_skins: bool = True) -> tuple[F64, F32]:
        """The stands and skins of these, a share of the way from the tick before last to the last."""
        stands = np.empty((len(numbers), 2, 4, 4))
        skins = np.empty((len(numbers), self._skins.shape[2] * has_skins, 4, 4), np.float32)
        tables = self._marks, self._stands, self._skins
        _mix(np.array(numbers, np.int64), float(share), self._tick, *tables, stands, skins)
        return stands, skins

    def _make_room(self, count: int, joints: int) -> None:
        more, longer = max(count - len(self._marks), 0), max(joints - self._skins.shape[2], 0)
        if more or longer:
            none, rows = (0, 0), (0, more and more + 16)
            self._marks, self._stands = (
                np.pad(self._marks, (rows, none)),
                np.pad(self._stands, (rows, *[none] * 4)),
            )
            self._skins = np.pad(self._skins, (rows, none, (0, longer), none, none))


def _stands_of(assets: CharacterAssets, creatures: list[Creature], hands: F64) -> F64:
    rows, offsets, dropped = bytearray(), bytearray(), []
    for row, creature in enumerate(creatures):
        anim, guns = creature.anim, creature.guns
        rows += _LOCAL(*anim.place, *turn_of(anim), 1.0, 1.0, 1.0)
        offsets += assets.held(guns[creature.drawn].kind).offset.tobytes() if guns else _EMPTY_HAND
        if anim.dropped_weapon:
            dropped.append((row, anim.dropped_weapon))
    stands, parents = np.empty((len(creatures), 2, 4, 4)), np.full(len(creatures), -1, np.int32)
    stands[:, BODY] = bodies = compose(parents, np.frombuffer(rows).reshape(-1, 10))
    stands[:, WEAPON] = bodies @ hands @ np.frombuffer(offsets).reshape(-1, 4, 4)
    for row, drop in dropped:
        stands[row, WEAPON] = dropped_placement(drop)
    return stands


@kernel(keep_gil=True)
def _note(
    numbers: I64, placed: F64, poses: F64, inverse_bind: F64, tick: int, marks: I64, stands: F64, skins: F32
) -> None:
    """Keeps their stands, and `Skeleton.skin_matrices` of their poses."""
    for who in range(len(numbers)):
        own = marks[numbers[who]]
        if own[_NOTED_AT] != tick:
            own[_GLIDES], own[_NOTED_AT], own[_NEWEST] = own[_NOTED_AT] == tick - 1, tick, 1 - own[_NEWEST]
        stand, before = stands[numbers[who], own[_NEWEST]], stands[numbers[who], 1 - own[_NEWEST]]
        skin, leap = skins[numbers[who], own[_NEWEST]], 0.0
        for line in range(4):
            for column in range(4):
                stand[BODY, line, column] = placed[who, BODY, line, column]
                stand[WEAPON, line, column] = placed[who, WEAPON, line, column]
            leap += (stand[BODY, line, 3] - before[BODY, line, 3]) ** 2
        own[_GLIDES] &= leap <= TELEPORT**2
        for joint in range(len(inverse_bind)):
            pose, back = poses[who, joint], inverse_bind[joint]
            for line in range(4):
                x, y, z, shift = pose[line, 0], pose[line, 1], pose[line, 2], pose[line, 3]
                for column in range(4):
                    turned = x * back[0, column] + y * back[1, column] + z * back[2, column]
                    skin[joint, line, column] = turned + shift * back[3, column]


@kernel(internal=True)
def _mix_matrices(before: F64 | F32, now: F64 | F32, behind: float, mixed: F64 | F32) -> None:
    for index in range(len(mixed)):
        for line in range(4):
            for column in range(4):
                last = now[index, line, column]
                mixed[index, line, column] = last + (before[index, line, column] - last) * behind


@kernel(keep_gil=True)
def _mix(
    numbers: I64, share: float, tick: int, marks: I64, stands: F64, skins: F32, placed: F64, posed: F32
) -> None:
    for who in range(len(numbers)):
        number = numbers[who]
        now, glides = marks[number, _NEWEST], marks[number, _GLIDES] * (marks[number, _NOTED_AT] == tick)
        _mix_matrices(stands[number, now ^ glides], stands[number, now], 1.0 - share, placed[who])
        _mix_matrices(skins[number, now ^ glides], skins[number, now], np.float32(1.0 - share), posed[who])
