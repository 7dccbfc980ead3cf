"""A seated Buddha in bronze, 2.2 m tall."""

from dataclasses import replace

import fast_simplification
import numpy as np
from manifold3d import Manifold, Mesh64
from skimage.measure import marching_cubes

from forge.missions.works.props.fabric import BRONZE, Piece, Skin, rounded
from mozu.core.arrays import F64

# The right half of each, as tapered capsules: the place and radius of one end, and then of the other.
_BODY = (
    (0, -0.12, 0.42, 0.4, 0.1, -0.1, 1.02, 0.3),  # trunk
    (0, -0.12, 1.2, 0.17, 0.38, -0.12, 1.14, 0.16),  # shoulder
    (0.42, -0.12, 1.1, 0.15, 0.55, 0.02, 0.62, 0.17),  # sleeve
    (0.55, 0.02, 0.6, 0.16, 0.2, 0.38, 0.47, 0.08),  # forearm
    (0.14, 0.42, 0.47, 0.065, 0, 0.44, 0.5, 0.075),  # hands
    (0.2, -0.1, 0.26, 0.3, 0.74, 0.34, 0.18, 0.2),  # thigh
    (0.74, 0.34, 0.18, 0.2, 0, 0.52, 0.2, 0.17),  # shin
    (0, -0.08, 1.25, 0.15, 0, -0.04, 1.5, 0.15),  # neck
    (0.2, 0.0, 1.27, 0.05, 0, 0.26, 0.8, 0.045),  # the robe's hem
    (0.33, 0.02, 1.12, 0.04, 0, 0.28, 0.62, 0.04),  # and its fold
)
_FACE = (
    (0.025, 0, 1.6, 0.22, 0.025, -0.01, 1.76, 0.24),
    (0.275, -0.03, 1.75, 0.05, 0.26, 0, 1.43, 0.036),  # ear
    (0, 0.23, 1.76, 0.016, 0, 0.25, 1.625, 0.036),  # nose
    (0.035, 0.225, 1.615, 0.026, 0, 0.24, 1.615, 0.026),
    (0.02, 0.228, 1.765, 0.015, 0.1, 0.212, 1.8, 0.016),  # brow
    (0.1, 0.212, 1.8, 0.016, 0.19, 0.155, 1.775, 0.012),
    (0.07, 0.205, 1.712, 0.032, 0.14, 0.172, 1.718, 0.032),  # eyelid
    (0, 0.216, 1.548, 0.022, 0.065, 0.198, 1.548, 0.012),  # lips
    (0, 0.2, 1.512, 0.026, 0.04, 0.192, 1.52, 0.016),
    (0, 0.13, 1.46, 0.062, 0.02, 0.13, 1.46, 0.06),  # chin
)
_HAIR = (
    (0.03, -0.07, 1.84, 0.265, 0.03, -0.1, 1.76, 0.24),
    (0, -0.06, 2.08, 0.135, 0, -0.06, 2.1, 0.13),
)


def buddha() -> list[Piece]:
    body, face, hair = _cast(_BODY, 0.03, 1150), _cast(_FACE, 0.009, 900), _cast(_HAIR, 0.03, 160)
    curls = Skin("gravel", 0.9, (0.3, 0.52, 0.45), 0.6)
    return [rounded(BRONZE, body), rounded(replace(BRONZE, size=9), face), rounded(curls, hair)]


def _cast(capsules: tuple[tuple[float, ...], ...], step: float, triangles: int) -> Manifold:
    """The capsules and their mirror images, melted together and cut off at the ground."""
    ends = np.reshape(capsules, (-1, 4))
    low, high = (
        (ends[:, :3] - ends[:, 3:]).min(axis=0) - 3 * step,
        (ends[:, :3] + ends[:, 3:]).max(axis=0) + 3 * step,
    )
    low[0] = -high[0]
    places = np.moveaxis(np.mgrid[tuple(slice(a, b, step) for a, b in zip(low, high, strict=True))], 0, -1)
    places[..., 0] = abs(places[..., 0])
    blur = step * 0.35
    depth = np.logaddexp.reduce([_depth(places, np.array(capsule)) / blur for capsule in capsules]) * blur
    points, corners, *_ = marching_cubes(
        np.minimum(depth, places[..., 2] + 0.001), 0, gradient_direction="ascent"
    )
    points, corners = fast_simplification.simplify(points * step + low, corners, target_count=triangles)
    return Manifold(Mesh64(points, corners.astype(np.uint64)))


def _depth(places: F64, capsule: F64) -> F64:
    offsets, way = places - capsule[:3], capsule[4:7] - capsule[:3]
    along = (offsets @ way / (way @ way)).clip(0, 1)
    radii = capsule[3] + (capsule[7] - capsule[3]) * along
    return radii - np.linalg.norm(offsets - way * along[..., None], axis=-1)
