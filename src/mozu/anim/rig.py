"""Clips bound by bone name to one skeleton."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from mozu.anim.kinematics import ROTATION, SCALE, TRANSLATION
from mozu.anim.sampling import CHANNELS
from mozu.anim.skeleton import Skeleton
from mozu.core.arrays import F64, I32, I64
from mozu.formats.model import Clip, Track


@dataclass(frozen=True, slots=True)
class Mask:
    """The part of a body that a layer moves. Made by `Rig.mask`."""

    row: int = 0
    steady: int = -1  # a joint that faces as in the clip, however the unmasked bones under it are turned


WHOLE_BODY = Mask()


class Rig:
    """A bone that a clip does not mention is at rest; a track for a bone that is absent is ignored."""

    def __init__(self, skeleton: Skeleton, clips: Iterable[Clip]) -> None:
        self.skeleton = skeleton
        self.clips = {clip.name: clip for clip in clips}
        self.clip_rows = {name: row for row, name in enumerate(self.clips)}
        self.cycles = {name: clip.duration for name, clip in self.clips.items() if "stance" in clip.notes}
        self.masks: F64 = np.ones((1, len(skeleton)))
        self.spans, self.keys = _bind(skeleton, list(self.clips.values()))

    def mask(self, *roots: str, without: Iterable[str] = (), steady: str = "") -> Mask:
        """The bones from `roots` outwards, less those from `without` outwards."""
        weights = self.skeleton.below(roots) * (1.0 - self.skeleton.below(without))
        self.masks = np.vstack([self.masks, weights])
        return Mask(len(self.masks) - 1, self.skeleton.index.get(steady, -1))


def _bind(skeleton: Skeleton, clips: list[Clip]) -> tuple[I32, F64]:
    """(clips, joints, 3, 3) spans and (keys, 5) keys, as `mozu.anim.sampling` reads them."""
    joints = len(skeleton)
    at_rest = np.zeros((joints, 3, 5))
    for channel, (first, width) in enumerate(((TRANSLATION, 3), (ROTATION, 4), (SCALE, 3))):
        at_rest[:, channel, 1 : 1 + width] = skeleton.local_rest[:, first : first + width]
    spans = np.zeros((len(clips), joints, 3, 3), np.int32)
    spans[..., 0], spans[..., 1] = np.arange(joints * 3).reshape(joints, 3), 1
    bound = [
        (row, skeleton.index[track.bone], CHANNELS.index(track.channel), track)
        for row, clip in enumerate(clips)
        for track in clip.tracks
        if track.bone in skeleton.index and len(track.times)
    ]
    keys = at_rest.reshape(-1, 5)
    if bound:
        rows, bones, channels, tracks = zip(*bound, strict=True)
        counts = np.array([len(track.times) for track in tracks])
        firsts, are_stepped = len(keys) + np.cumsum(counts) - counts, [track.stepped for track in tracks]
        spans[rows, bones, channels] = np.column_stack([firsts, counts, are_stepped])
        keys = np.concatenate([keys, _keys_of(tracks, counts)])
    is_still = (spans[..., 0] < joints * 3).all(axis=0) & (np.array(CHANNELS) != "rotation")
    spans[:, is_still, 1] = 0
    return spans, keys


def _keys_of(tracks: Sequence[Track], counts: I64) -> F64:
    keys = np.zeros((counts.sum(), 5))
    keys[:, 0] = np.concatenate([track.times for track in tracks])
    widths = np.repeat([track.values.shape[1] for track in tracks], counts)
    keys[:, 1:][np.arange(4) < widths[:, None]] = np.concatenate(
        [track.values for track in tracks], axis=None
    )
    turns = keys[widths == 4, 1:]  # float32 is not quite of unit length
    keys[widths == 4, 1:] = turns / np.maximum(np.sqrt(np.square(turns).sum(1, keepdims=True)), 1e-12)
    return keys
