"""Creatures' poses on the last two ticks. So little changes in one that matrices mix as they are."""

from struct import Struct

import numpy as np

from mozu.core.arrays import F32, F64, I64
from mozu.core.jit.kernel import kernel
from mozu.geometry.quaternions import rotate
from mozu.geometry.vectors import ZERO, add, dot, row
from mozu.sim.characters.hit_reactions import dropped_placement
from mozu.sim.characters.poses import pose_by_rig, turn_of
from mozu.sim.definitions.characters import CharacterAssets
from mozu.sim.state.game import Creature

BODY, WEAPON = range(2)
TELEPORT = 2.0  # metres in one tick, beyond which there is no gliding
_NOTED_AT, _NEWEST, _GLIDES = range(
    3
)  # a creature's marks: a tick, which of its two slots that is in, and 0 or 1
_PLACED = Struct("7d24s").pack  # his place and turn, and where his weapon's model is from his hand
_AXES = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), ZERO


class PoseInterpolator:
    """Each has two stands, BODY and WEAPON in the world, and a skin matrix for each joint.

    Only one who was noted on both ticks glides. Any other keeps still, as he was last noted.
    """

    def __init__(self) -> None:
        self._stands = np.zeros((0, 2, 2, 4, 4))
        self._skins = np.zeros((0, 2, 0, 4, 4), np.float32)
        self._marks = np.zeros((0, 3), np.int64)
        self._tick, self._offsets = 2, {"": bytes(24)}  # the latter by weapons' names
        self.noted: set[int] = set()  # the numbers of those noted on this tick

    def pass_tick(self) -> None:
        self._tick += 1
        self.noted.clear()

    def note(self, assets: CharacterAssets, creatures: list[Creature]) -> None:
        for build, own, poses in pose_by_rig(assets, creatures):
            self.noted.update(numbers := [creature.number for creature in own])
            self._make_room(max(numbers) + 1, len(build.skeleton))
            placed = np.frombuffer(b"".join([self._placed(assets, each) for each in own])).reshape(-1, 10)
            inverse_bind, tables = build.skeleton.inverse_bind, (self._marks, self._stands, self._skins)
            _note(np.array(numbers), placed, poses, inverse_bind, build.weapon_joint, self._tick, *tables)
        for creature in creatures:
            if drop := creature.anim.dropped_weapon:
                slot = self._marks[creature.number, _NEWEST]
                self._stands[creature.number, slot, WEAPON] = dropped_placement(drop)

    def between(self, numbers: list[int], share: float, has_skins: bool = True) -> tuple[F64, F32]:
        """The stands and skins of these, a share of the way from the tick before last to the last."""
        stands = np.empty((len(numbers), 2, 4, 4))
        skins = np.empty((len(numbers), self._skins.shape[2] * has_skins, 4, 4), np.float32)
        tables = self._marks, self._stands, self._skins
        _mix(np.array(numbers, np.int64), float(share), self._tick, *tables, stands, skins)
        return stands, skins

    def _placed(self, assets: CharacterAssets, creature: Creature) -> bytes:
        kind = creature.guns[creature.drawn].kind if creature.guns else ""
        if kind not in self._offsets:
            self._offsets[kind] = assets.held(kind).offset[:3, 3].tobytes()
        return _PLACED(*creature.anim.place, *turn_of(creature.anim), self._offsets[kind])

    def _make_room(self, count: int, joints: int) -> None:
        more, longer = max(count - len(self._marks), 0), max(joints - self._skins.shape[2], 0)
        if more or longer:
            none, rows = (0, 0), (0, more and more + 16)
            self._marks, self._stands = (
                np.pad(self._marks, (rows, none)),
                np.pad(self._stands, (rows, *[none] * 4)),
            )
            self._skins = np.pad(self._skins, (rows, none, (0, longer), none, none))


@kernel(inline=True)
def _place(placed: F64, hand: F64, body: F64, weapon: F64) -> None:
    """placed: (10,), as `_PLACED` packs it."""
    turn, offset = (placed[3], placed[4], placed[5], placed[6]), (placed[7], placed[8], placed[9])
    for column in range(4):
        own = hand[0, column], hand[1, column], hand[2, column]
        if column == 3:
            own = add(own, (dot(row(hand, 0), offset), dot(row(hand, 1), offset), dot(row(hand, 2), offset)))
        axis, held = rotate(turn, _AXES[column]), rotate(turn, own)
        for line in range(3):
            shift = placed[line] if column == 3 else 0.0
            body[line, column], weapon[line, column] = axis[line] + shift, held[line] + shift
    body[3, 3] = weapon[3, 3] = 1.0


@kernel(keep_gil=True)
def _note(
    numbers: I64,
    placed: F64,
    poses: F64,
    inverse_bind: F64,
    hand: int,
    tick: int,
    marks: I64,
    stands: F64,
    skins: F32,
) -> None:
    """Keeps their stands, and `Skeleton.skin_matrices` of their poses."""
    for who in range(len(numbers)):
        own = marks[numbers[who]]
        if own[_NOTED_AT] != tick:
            own[_GLIDES], own[_NOTED_AT], own[_NEWEST] = own[_NOTED_AT] == tick - 1, tick, 1 - own[_NEWEST]
        stand, before = stands[numbers[who], own[_NEWEST]], stands[numbers[who], 1 - own[_NEWEST]]
        skin, leap = skins[numbers[who], own[_NEWEST]], 0.0
        _place(placed[who], poses[who, hand], stand[BODY], stand[WEAPON])
        for line in range(3):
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
def _mix_matrices(before: F64 | F32, now: F64 | F32, behind: float | np.float32, mixed: F64 | F32) -> None:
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
