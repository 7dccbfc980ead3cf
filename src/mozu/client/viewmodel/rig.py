"""The arms, one weapon and its clips, fitted to each other by the weapon's markers."""

import numpy as np

from mozu.anim.pose_batch import pose_at
from mozu.anim.rig import Rig
from mozu.anim.skeleton import Skeleton, rigid_matrix
from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.formats.model import Clip, Joint, Model
from mozu.formats.transforms import unit
from mozu.geometry.quaternions import IDENTITY, Quat, between, rotate, slerp
from mozu.geometry.vectors import dot, fetch, row
from mozu.sim.angles import ahead

FRAME = 0  # the root bone
NEAREST_SIGHT_METRES = 0.06  # a rear sight that a clip would bring nearer is held off
_STILL = np.eye(4)[None]  # carries a marker that is on no joint


class ViewmodelRig:
    """A clip's `hips` bone is the weapon's frame, from which the arms hang; its `head` turns the view."""

    def __init__(self, arms: Model, weapon: Model, clips: Model) -> None:
        playable = [Clip("idle", 1.0, []), *clips.clips]
        self.arms = Rig(Skeleton(arms.joints), playable)
        self.parts = Rig(Skeleton(weapon.joints or [Joint("body", -1)]), playable)
        self.idle_parts = self.parts.skeleton.skin_matrices(pose_at(self.parts, "idle", 0.0))
        self.head = self.arms.skeleton.index.get("head", FRAME)
        self.only_frame = self.arms.mask("hips", without=["spine"])
        self.only_limbs = self.arms.mask("spine")
        markers, skeleton = {marker.name: marker for marker in weapon.markers}, self.parts.skeleton
        self._marker_names = list(markers)
        self._marker_joints = np.array([marker.joint for marker in markers.values()], np.int64)
        self._markers = np.reshape(
            [skeleton.marker_matrix(each, skeleton.rest) for each in markers.values()], (-1, 4, 4)
        )
        places = {marker.name: np.array(marker.position) for marker in weapon.markers}
        self.fit = _fit(places, is_rigged=bool(weapon.joints))  # from the model's space to the frame's
        self._places = {name: (self.fit @ (*place, 1.0))[:3] for name, place in places.items()}
        self._left_arm = self.arms.skeleton.below(["shoulder_l"])
        self._left_shift = self._foregrip_shift(clips)
        self._sights = self._aimed_sights()

    def clip(self, name: str) -> Clip:
        """A weapon that lacks a clip idles instead."""
        return self.arms.clips.get(name) or self.arms.clips["idle"]

    def has(self, name: str) -> bool:
        return name in self.arms.clips

    def markers(self, weapon: F64, skin: F64) -> dict[str, F64]:
        """(4, 4) each, for a weapon that is placed and posed so."""
        carriers = np.concatenate([skin, _STILL])[self._marker_joints]
        return dict(zip(self._marker_names, weapon @ carriers @ self._markers, strict=True))

    def held(self, arms: F64, carried: F64 = _STILL[0]) -> tuple[F64, F64]:
        """The weapon's (4, 4) place and the arms' skin, for a pose that a (4, 4) carries.

        The left arm goes to where this weapon is held.
        """
        weapon, skin, inverse_bind = np.empty((4, 4)), np.empty_like(arms), self.arms.skeleton.inverse_bind
        _hold(arms, carried, self._left_arm, self._left_shift, inverse_bind, self.fit, weapon, skin)
        return weapon, skin

    def trueing(self, share: float) -> F64:
        """(4, 4): a share of the move that takes the aiming clip's sight line onto the eye line."""
        if self._sights is None or share <= 0.0:
            return _STILL[0]
        rear, whole_turn = self._sights
        turn, off_line = (
            slerp(IDENTITY, whole_turn, share),
            (rear[0], min(rear[1] - NEAREST_SIGHT_METRES, 0.0), rear[2]),
        )
        return rigid_matrix(ahead(ahead(rear, off_line, -share), rotate(turn, rear), -1.0), turn)

    def _foregrip_shift(self, clips: Model) -> F64:
        """From the foregrip that the clips were made for to this weapon's, in the frame's space."""
        authored = next((marker.position for marker in clips.markers if marker.name == "grip_left"), None)
        own = self._places.get("grip_left")
        return np.zeros(3) if authored is None or own is None else own - authored

    def _aimed_sights(self) -> tuple[Vec, Quat] | None:
        """The rear sight, and the turn that brings the front one ahead of it."""
        if not {"sight_rear", "sight_front"} <= self._places.keys():
            return None
        aim = self.clip("aim")
        frame = pose_at(self.arms, aim.name, aim.duration)[FRAME]
        rear, front = ((frame @ (*self._places[name], 1.0))[:3] for name in ("sight_rear", "sight_front"))
        return tuple(rear.tolist()), between(tuple((front - rear).tolist()), (0.0, 1.0, 0.0))


@kernel(internal=True)
def _multiply(one: F64, other: F64, product: F64) -> None:
    """(4, 4) each. The product may be the first."""
    for line in range(4):
        x, y, z, shift = one[line, 0], one[line, 1], one[line, 2], one[line, 3]
        for column in range(4):
            turned = x * other[0, column] + y * other[1, column] + z * other[2, column]
            product[line, column] = turned + shift * other[3, column]


@kernel(keep_gil=True)
def _hold(
    arms: F64, carried: F64, left_arm: F64, shift: F64, inverse_bind: F64, fit: F64, weapon: F64, skin: F64
) -> None:
    _multiply(carried, arms[FRAME], weapon)
    for joint in range(len(arms)):
        _multiply(carried, arms[joint], skin[joint])
        for line in range(3):
            skin[joint, line, 3] += left_arm[joint] * dot(row(weapon, line), fetch(shift))
        _multiply(skin[joint], inverse_bind[joint], skin[joint])
    _multiply(weapon, fit, weapon)


def _fit(places: dict[str, F64], is_rigged: bool) -> F64:
    """Puts the grip in the right hand. A static model, which may lie any way round, is also turned."""
    grip, matrix = places.get("grip_right", np.zeros(3)), np.eye(4)
    if not is_rigged and {"sight_rear", "sight_front"} <= places.keys():
        ahead = places["sight_front"] - places["sight_rear"]
        right = np.cross(ahead, places["sight_rear"] - grip)
        if np.linalg.norm(right) > 1e-9:
            matrix[:3, :3] = unit([right, ahead, np.cross(right, ahead)])
    matrix[:3, 3] = -matrix[:3, :3] @ grip
    return matrix
