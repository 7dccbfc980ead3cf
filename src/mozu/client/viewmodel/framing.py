"""How large a weapon is drawn at the hip, which follows from how much of the screen it would cover.

The picture of the arms and weapon shrinks towards a point on the screen's bottom edge. So nothing that
was below the view, such as the end of a sleeve, comes into it, and the barrel still points at the middle.
"""

import math

import numpy as np

from mozu.anim.pose_batch import pose_at
from mozu.client.render.viewpoint import HELD_FOV
from mozu.client.viewmodel.rig import ViewmodelRig
from mozu.core.arrays import F64
from mozu.formats.model import Mesh, Model
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays

COVERED = 0.085  # of the screen, at most; the rest of a tenth is left for breathing and walking
_LARGEST = 0.86  # so that the hands are of nearly one size, whatever is in them
_WIDEST = 16 / 9  # a wider screen has more room beside the weapon, and not a larger one
_ANCHOR = 0.45  # of the way from the middle of the bottom edge to its right end
_RISE = math.tan(math.radians(HELD_FOV) / 2)
_CELL = 0.04  # half heights between rays
_ACROSS, _UP = np.meshgrid(np.arange(-1.5, 3.5, _CELL), np.arange(_CELL / 2 - 1, 1.5, _CELL))


def covered_area(rig: ViewmodelRig, arms: Model, weapon: Model) -> float:
    """At the hip and at full size, in square half heights, on a screen that has only a bottom edge."""
    place, of_arms = rig.held(pose_at(rig.arms, "idle", 0.0))
    skins = (arms, of_arms), (weapon, place @ rig.idle_parts)
    corners = np.concatenate(
        [np.empty((0, 3, 3))] + [_posed(m, skin) for of, skin in skins for m in of.meshes]
    )
    corners = corners[(corners[..., 2] > -_RISE * corners[..., 1]).any(axis=1)]
    if not len(corners):
        return 0.0
    ends = 8.0 * np.column_stack([_RISE * _ACROSS.ravel(), np.ones(_UP.size), _RISE * _UP.ravel()])
    return float((cast_rays(build_bvh(corners), 0.0 * ends, ends).triangles >= 0).sum()) * _CELL**2


def framing(area: float, aspect: float, size: float, aim: float) -> tuple[float, tuple[float, float]]:
    """The viewpoint's `held_scale` and `held_shift`. `size` is the setting; aiming undoes it all."""
    aspect = min(aspect, _WIDEST)
    fitted = min(math.sqrt(COVERED * 4 * aspect / max(area, 1e-6)), _LARGEST)
    shrunk = (1.0 - min(fitted * size, 1.0)) * (1.0 - aim)
    return 1.0 - shrunk, (_ANCHOR * aspect * shrunk, -shrunk)


def _posed(mesh: Mesh, skin: F64) -> F64:
    """(triangles, 3, 3). Each vertex follows its strongest joint alone, which is near enough."""
    carriers = skin[:1]
    if mesh.joints is not None and mesh.weights is not None:
        carriers = skin[np.take_along_axis(mesh.joints, mesh.weights.argmax(axis=1)[:, None], 1)[:, 0]]
    places = (carriers[:, :3, :3] * mesh.positions[:, None]).sum(axis=2) + carriers[:, :3, 3]
    return np.asarray(places[mesh.triangles])
