"""Sunlight in the hall's dust."""

from itertools import product

import numpy as np

from forge.missions.works.plan import SUN
from mozu.formats.model import Mesh, PbrMaterial
from mozu.level.lighting import pointing

LENGTH, WIDTH, OPACITY = 26.0, 3.6, 0.055
_ALONG = {0.0: 0.0, 0.06: 1.0, 0.5: 0.6, 1.0: 0.0}  # the strength at each share of its length
_ACROSS = {-0.5: 0.0, -0.25: 1.0, -0.05: 0.45, 0.15: 0.9, 0.5: 0.0}


def sunbeam() -> Mesh:
    """Three crossed veils that go from the origin the way that the sunlight does, and fade at their edges."""
    way = -np.array(pointing(*SUN))
    level = np.cross(way, (0, 0, 1)) / np.hypot(*way[:2])
    up, rows = np.cross(level, way), []  # facing up, they catch nothing of the furnaces' light
    for turn in np.radians((30, 90, 150)):
        across = level * np.cos(turn) + np.cross(way, level) * np.sin(turn)
        for (along, early), (aside, central) in product(_ALONG.items(), _ACROSS.items()):
            place = way * along * LENGTH + across * aside * WIDTH
            rows.append([*place, *up, 255, 255, 255, 255 * early * central])
    table = np.array(rows, np.float32)
    corners = np.arange(len(rows), dtype=np.int32).reshape(-1, len(_ALONG), len(_ACROSS))[:, :-1, :-1]
    below = len(_ACROSS)
    triangles = (corners.reshape(-1, 1) + np.array([0, 1, below, 1, below + 1, below], np.int32)).reshape(
        -1, 3
    )
    triangles = np.concatenate([triangles, triangles[:, ::-1]])
    finish = PbrMaterial("dust", (0.5, 0.39, 0.24, OPACITY), 1.0, glow=(1.5,) * 3, alpha="blend")
    uvs, colors = np.zeros((len(rows), 2), np.float32), table[:, 6:].astype(np.uint8)
    return Mesh("sunbeam", finish, table[:, :3].copy(), table[:, 3:6].copy(), uvs, triangles, colors)
