"""Clips carried between skeletons: anybody's onto ours, and ours onto a body of other proportions."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mozu.anim.humanoid.figure import cosine
from mozu.anim.humanoid.recognition import Humanoid, nearest_axis
from mozu.anim.humanoid.stance import Stance
from mozu.anim.humanoid.standard import CROWN, FINGERS, LEG, PARENTS, PLACES, SIDES, WEAPON_IN_HAND, offset_of
from mozu.core.arrays import F32, F64
from mozu.core.linalg import matmul, norm, pseudoinverse
from mozu.formats.model import Clip, Joint, Model, Track
from mozu.formats.transforms import rest_matrices, sample, unit
from mozu.geometry.quaternions import about, from_matrix, multiply

_RATE, _MOST_FRAMES = 30, 9000  # frames a second, and in a clip
_LYING = 0.13  # metres: the height of the hips of anybody who lies
_DOWN = 0.25  # and that below which he counts as lying
_ROUNDNESS = 0.45  # half a head's width, as a share of its height
_STRAYING = 0.3  # metres; one who ends upright further off than this is kept in his place
_AT_ONCE, _NO_TURN = np.zeros(1, np.float32), np.array([[0, 0, 0, 1]], np.float32)
_HEEL, _BALL = np.array([0.0, -0.07, -0.095]), np.array([0.0, 0.14, -0.095])  # from our ankle
# What a rig with no weapon bone or no fingers cannot say: that the right hand is shut on its weapon.
_CURLED = about((-0.215, 0.9526, 0.215), math.radians(48.0))
_GRIP = {"weapon": WEAPON_IN_HAND} | {f"{finger}_{n}_r": _CURLED for finger in FINGERS[1:] for n in (1, 2, 3)}


def fitted_clips(clips: Sequence[Clip], joints: Sequence[Joint]) -> list[Clip]:
    """Clips of ours, for the joints of a rebuilt humanoid. A bone that one leaves out is as ours rests."""
    own = {joint.name: np.array(joint.translation) for joint in joints}
    stride = (own["hips"][2] - _LYING) / (PLACES["hips"][2] - _LYING)

    def fitted(track: Track) -> Track:
        if track.channel != "translation" or track.bone not in PLACES:
            return track
        change = (track.values - offset_of(track.bone)) * (stride if track.bone == "hips" else 1.0)
        return replace(track, values=(own[track.bone] + change).astype(np.float32))

    straight = [Track(bone, "rotation", _AT_ONCE, _NO_TURN) for bone in own]
    done = []
    for clip in clips:
        tracks = [fitted(track) for track in clip.tracks if track.bone in own]
        turned = {track.bone for track in tracks if track.channel == "rotation"}
        tracks += [each for each in straight if each.bone not in turned]
        done.append(replace(clip, tracks=_with_head_above_the_floor(tracks, own)))
    return done


def _with_head_above_the_floor(tracks: list[Track], offsets: dict[str, F64]) -> list[Track]:
    """One who ends up lying bends at the waist, as he goes down, by as much as a large head needs."""
    found = {(track.bone, track.channel): track for track in tracks}
    hips = found.get(("hips", "translation"))
    if hips is None or hips.values[-1, 2] > _DOWN:
        return tracks
    place, turn, rests = hips.values[-1].astype(np.float64), np.eye(3), {}
    for bone, following in itertools.pairwise(("hips", "spine", "chest", "neck", "head", CROWN)):
        rests[bone] = place, turn
        turn = matmul(turn, _matrices(found[bone, "rotation"].values[-1:])[0])
        place = place + matmul(turn, offsets[following])
    (waist, pelvis), middle = rests["spine"], (rests["head"][0] + place) / 2
    depth = _ROUNDNESS * float(offsets[CROWN][2]) - float(middle[2])
    if depth <= 0.0:
        return tracks
    x, y, z = matmul(unit(np.cross(middle - waist, (0.0, 0.0, 1.0))), pelvis).tolist()
    angle, spine = min(depth / math.dist(middle, waist), 0.6), found["spine", "rotation"]
    times = np.union1d(spine.times, hips.times).astype(np.float64)
    shares = np.clip(2.0 - sample(hips, times)[:, 2] / _DOWN, 0.0, 1.0).tolist()
    bends = [about((x, y, z), angle * share) for share in shares]
    bent = _track("spine", "rotation", times, np.array(list(map(multiply, bends, sample(spine, times)))))
    return [bent if track is spine else track for track in tracks]


def retargeted_clips(model: Model, humanoid: Humanoid) -> list[Clip]:
    """A model's clips, for our skeleton. `humanoid` may be of another pose of its joints."""
    source = _Source(model, humanoid)
    return [replace(clip, tracks=source.tracks(clip) if clip.tracks else []) for clip in model.clips]


class _Source:
    def __init__(self, model: Model, humanoid: Humanoid) -> None:
        self._joints, self._bones = model.joints, humanoid.bones
        figure, turns, rest = humanoid.figure, Stance(humanoid).turns, rest_matrices(model.joints)
        # Our bones' axes, in the spaces of its joints.
        self._frames = {
            bone: matmul(pseudoinverse(figure.rest[joint, :3, :3]), humanoid.axes.T, turns[bone])
            for bone, joint in humanoid.bones.items()
        }
        self._axes = humanoid.axes
        if not np.array_equal(rest, figure.rest):  # its nodes were left in some frame of a clip
            pelvis = "hips" if "hips" in self._bones else "chest"
            _, front, up = matmul(rest[self._bones[pelvis], :3, :3], self._frames[pelvis]).T
            up = np.eye(3)[2] if cosine(up, np.eye(3)[2]) > 0.5 else nearest_axis(up)
            front = nearest_axis(front * (1.0 - np.abs(up)))
            self._axes = np.array([np.cross(front, up), front, up])
        legs = matmul(rest[[[self._bones[f"{b}_{s}"] for b in LEG] for s in SIDES], :3, 3], self._axes.T)
        ours = norm(offset_of("shin_r")) + norm(offset_of("foot_r"))
        self._scale = 2 * ours / max(norm(np.diff(legs, axis=1)).sum(), 1e-30)
        self._origin = np.array([*legs[:, 0, :2].mean(0), legs[:, 2, 2].min()])

    def tracks(self, clip: Clip) -> list[Track]:
        times = np.linspace(0.0, clip.duration, min(math.ceil(clip.duration * _RATE) + 1, _MOST_FRAMES))
        poses = self._poses(clip, times)
        turns = {
            bone: _orthonormal(matmul(self._axes, poses[joint][:, :3, :3], self._frames[bone]))
            for bone, joint in self._bones.items()
        }
        turns.setdefault("hips", turns["chest"])
        tracks = []
        for bone, parent in PARENTS.items():
            if bone not in turns:
                turns[bone] = turns[parent]
                if bone in _GRIP:
                    tracks.append(Track(bone, "rotation", _AT_ONCE, np.array([_GRIP[bone]], np.float32)))
                continue
            local = matmul(turns[parent].swapaxes(1, 2), turns[bone]) if parent else turns[bone]
            tracks.append(_track(bone, "rotation", times, _quaternions(local)))
        sockets = (poses[self._bones["thigh_l"]][:, :3, 3] + poses[self._bones["thigh_r"]][:, :3, 3]) / 2
        return [*tracks, _track("hips", "translation", times, self._hips(sockets, turns))]

    def _poses(self, clip: Clip, times: F64) -> dict[int, F64]:
        """(frames, 4, 4) in the model's space, for the joints that matter."""
        needed = set(self._bones.values())
        for number in reversed(range(len(self._joints))):
            if number in needed:
                needed.add(self._joints[number].parent)
        tracks, poses = {(each.bone, each.channel): each for each in clip.tracks}, dict[int, F64]()
        for number in sorted(needed - {-1}):
            joint = self._joints[number]
            place, turn, size = (
                sample(track, times)
                if (track := tracks.get((joint.name, channel)))
                else np.tile(getattr(joint, channel), (len(times), 1))
                for channel in ("translation", "rotation", "scale")
            )
            local = np.tile(np.eye(4), (len(times), 1, 1))
            local[:, :3, :3], local[:, :3, 3] = _matrices(turn) * size[:, None], place
            poses[number] = matmul(poses[joint.parent], local) if joint.parent >= 0 else local
        return poses

    def _hips(self, sockets: F64, turns: dict[str, F64]) -> F64:
        """`sockets` are the middles of its hip joints. No foot is left under the floor."""
        hips = (matmul(sockets, self._axes.T) - self._origin) * self._scale + (0.0, 0.0, PLACES["foot_r"][2])
        hips -= matmul(turns["hips"], offset_of("thigh_r") * (0.0, 1.0, 1.0))
        travel = hips[-1] - hips[0]
        if math.hypot(*travel[:2]) > _STRAYING and hips[-1, 2] > 0.7 * hips[:, 2].max():
            hips[:, :2] -= np.linspace(0.0, 1.0, len(hips))[:, None] * travel[:2]
        lowest = np.zeros(len(hips))
        for side in SIDES:
            ankle = hips
            for bone in (f"{each}_{side}" for each in LEG):
                ankle = ankle + matmul(turns[PARENTS[bone]], offset_of(bone))
            for point in (_HEEL, _BALL):
                lowest = np.minimum(lowest, (ankle + matmul(turns[f"foot_{side}"], point))[:, 2])
        return hips - lowest[:, None] * (0.0, 0.0, 1.0)


def _track(bone: str, channel: str, times: F64, values: F64) -> Track:
    keys = 1 if np.ptp(values, axis=0).max() < 1e-5 else len(times)
    return Track(bone, channel, times[:keys].astype(np.float32), values[:keys].astype(np.float32))  # type: ignore[arg-type]


def _orthonormal(matrices: F64) -> F64:
    """(n, 3, 3) without their scale, shear or mirror."""
    up = unit(matrices[:, :, 2])
    right = unit(np.cross(matrices[:, :, 1], up))
    return np.stack([right, np.cross(up, right), up], axis=2)


def _matrices(quaternions: F32 | F64) -> F64:
    turns = unit(quaternions)
    cross = np.cross(np.eye(3), turns[:, None, :3])
    return np.eye(3) + 2 * turns[:, 3, None, None] * cross + 2 * matmul(cross, cross)


def _quaternions(matrices: F64) -> F64:
    return np.array([from_matrix(each) for each in matrices])
