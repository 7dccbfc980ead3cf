"""Meshes that a careless simplifier ruins. Each is about 1 m across, stands on z = 0 and faces -Y."""

import numpy as np

from mozu.formats.model import Mesh, PbrMaterial
from mozu.formats.transforms import unit


def sheet(place, columns, rows, color=None, keeps=None, pbr=None):
    """`place` and `color` are functions of u and v, from 0 to 1; `keeps`, of a cell's column and row."""
    u, v = (each.ravel() for each in np.meshgrid(np.linspace(0, 1, columns + 1), np.linspace(0, 1, rows + 1)))

    def at(u, v):
        return np.column_stack(np.broadcast_arrays(*place(u, v)))

    cells = [(c, r) for r in range(rows) for c in range(columns) if keeps is None or keeps(c, r)]
    firsts = np.array([r * (columns + 1) + c for c, r in cells])[:, None]
    triangles = (firsts + np.array([0, 1, columns + 2, 0, columns + 2, columns + 1])).reshape(-1, 3)
    normals = unit(np.cross(at(u + 1e-4, v) - at(u - 1e-4, v), at(u, v + 1e-4) - at(u, v - 1e-4)))
    colors = None
    if color:
        colors = np.column_stack([*np.broadcast_arrays(*color(u, v), 255 + 0 * u)]).astype(np.uint8)
    columns = (each.astype(np.float32) for each in (at(u, v), normals, np.column_stack([u, v])))
    return Mesh("sheet", pbr or PbrMaterial(), *columns, triangles.astype(np.int32), colors)


def flat(u, v):
    return u - 0.5, 0.0, v


def tube(radius, x=0.0, low=0.0, high=1.0):
    return lambda u, v: (
        x + radius * np.cos(2 * np.pi * u),
        radius * np.sin(2 * np.pi * u),
        low + (high - low) * v,
    )


def _checks(u, v):
    return 255 * ((u * 4.01 // 1 + v * 4.01 // 1) % 2), 40, 255 * u


def _disc(u, v):
    x, z = 2 * u - 1, 2 * v - 1
    return x * np.sqrt(1 - z * z / 2) / 2, 0.0, z * np.sqrt(1 - x * x / 2) / 2 + 0.5


def _spike(u, v):
    return u - 0.5, -0.3 * ((np.abs(u - 0.5) < 0.01) & (np.abs(v - 0.5) < 0.01)), v


AWKWARD = {
    "board": lambda: [sheet(flat, 16, 16)],
    "disc": lambda: [sheet(_disc, 16, 16)],
    "painted": lambda: [sheet(flat, 24, 24, _checks)],
    "grille": lambda: [sheet(flat, 25, 25, keeps=lambda c, r: c % 4 == 0 or r % 4 == 0)],
    "comb": lambda: [sheet(flat, 31, 12, keeps=lambda c, r: c % 3 != 2 or r < 2)],
    "poles": lambda: [sheet(tube(0.012, x), 8, 6) for x in np.linspace(-0.5, 0.5, 9)],
    "spike": lambda: [sheet(_spike, 16, 16)],
    "ripples": lambda: [sheet(lambda u, v: (u - 0.5, 0.01 * np.sin(12 * np.pi * u), v), 48, 8)],
    "label": lambda: [
        sheet(tube(0.4), 48, 4, lambda u, v: (255, 255, 255)),
        sheet(tube(0.405, 0, 0.3, 0.7), 37, 3, lambda u, v: (200, 0, 0)),
    ],
}
