"""The crow's texture: one half of the bird as it is seen from above, feather by feather."""

import numpy as np

from mozu.core.arrays import F64, U8

_SIZE = 256
_HALF_SPAN, _TAIL, _BEAK = 0.47, -0.30, 0.27  # metres that the picture covers
_BLACK, _SHEEN, _QUILL, _HORN = np.array([(23, 23, 28), (38, 44, 64), (46, 44, 48), (62, 60, 60)], np.float64)


def uvs_of(points: F64) -> F64:
    return np.column_stack([np.abs(points[:, 0]) / _HALF_SPAN, (points[:, 1] - _TAIL) / (_BEAK - _TAIL)])


def plumage() -> U8:
    x, y = np.meshgrid(np.linspace(0.0, _HALF_SPAN, _SIZE), np.linspace(_BEAK, _TAIL, _SIZE))
    rows = y / 0.024
    scallops = (0.5 * np.abs(np.sin((x / 0.018 + np.floor(rows) / 2) * np.pi)) + rows) % 1.0
    coverts = _mixed(_SHEEN, _BLACK, scallops)
    is_tail = y < -0.12
    fanned = np.where(is_tail, np.arctan2(x, -0.04 - y) * 9.0, np.arctan2(x - 0.1, 0.3 - y) * 16.0)
    quills = _mixed(_BLACK, _QUILL, fanned % 1.0)
    is_quill = is_tail | ((x > 0.05) & (y < 0.005 + 0.1 * np.clip((x - 0.2) / 0.1, 0.0, 1.0)))
    picture = np.where(is_quill[..., None], quills, coverts)
    picture[y > 0.12] = _BLACK
    picture[y > 0.196] = _HORN
    return picture.astype(np.uint8)


def _mixed(first: F64, second: F64, share: F64) -> F64:
    return first + (second - first) * share[..., None]
