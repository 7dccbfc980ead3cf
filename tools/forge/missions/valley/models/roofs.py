"""Hipped roofs whose slopes sag and whose corners turn up. Each has its origin at the height of its eaves."""

from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold

from forge.missions.valley.models.joinery import Joinery
from forge.modelling.normals import area_vectors
from forge.modelling.shapes import box, extrude, lathe, rod, tube
from mozu.core.arrays import F64, I64

GILT, PATINA, SOOT = (0.95, 0.74, 0.3), (0.72, 0.74, 0.74), (0.2, 0.19, 0.18)
_RINGS, _SPANS = 7, 9


@dataclass(frozen=True)
class Roof:
    length: float  # half of it, along X
    width: float
    rise: float
    gable: float  # how far from the middle the hips end in upright gables
    sag: float = 0.6
    upturn: float = 0.5
    thickness: float = 0.22
    cover: str = "roof_copper"
    lining: str = "wood_rafters"

    def build(self, model: Joinery) -> None:
        for side in range(4):
            lower = self._slope(side)
            upper = np.add(lower, (0, 0, self.thickness))
            points, triangles, uvs = _skin(upper, side)
            is_gable = np.abs(area_vectors(points, triangles)[:, 2]) < 1e-6
            for texture, chosen in ((self.cover, ~is_gable), ("wood_smoked", is_gable)):
                if chosen.any():
                    model.add_faces(points, triangles[chosen], uvs[chosen], texture)
            model.add_faces(*_skin(lower[:, ::-1][:5], side), self.lining)
            model.add_faces(
                *_skin(np.stack([lower[0] * (0.985, 0.98, 1), upper[0]]), side), self.cover, PATINA
            )

    def add_hips(self, model: Joinery, radius: float) -> None:
        for side in range(4):
            model.add(
                tube(self._slope(side)[:, 0] + (0, 0, self.thickness), radius, 5), self.cover, PATINA, 80
            )

    def _slope(self, side: int) -> F64:
        """(rings, spans, 3), from the eaves up, and from left to right as it is seen."""
        knee = min((self.length - self.gable) / self.width, 0.7)
        up = np.concatenate([np.linspace(0, knee, 4), np.linspace(knee, 0.995, _RINGS - 3)[1:]])[:, None]
        along = np.sin(np.linspace(-1, 1, _SPANS) * np.pi / 2)
        halves = np.maximum(self.length - self.width * up, self.gable + 1e-3), self.width * (1 - up)
        z = self.rise * (up + self.sag * (up**2 - up)) + self.upturn * np.abs(along) ** 3 * (1 - up) ** 3
        x, y = ((along, -1), (1, along), (-along, 1), (-1, -along))[side]
        return np.dstack(np.broadcast_arrays(x * halves[0], y * halves[1], z))


def _skin(grid: F64, side: int) -> tuple[F64, I64, F64]:
    """Points, triangles and their texture's metres, which run along the eaves and up the slope."""
    rings, spans = grid.shape[:2]
    firsts = (np.arange(rings - 1)[:, None] * spans + np.arange(spans - 1)).reshape(-1, 1)
    triangles = (firsts + np.array([0, 1, spans + 1, 0, spans + 1, spans])).reshape(-1, 3)
    climbed = np.cumsum([0, *np.linalg.norm(np.diff(grid[:, spans // 2], axis=0), axis=1)])
    uvs = np.dstack(np.broadcast_arrays(grid[..., side % 2], climbed[:, None]))
    return grid.reshape(-1, 3), triangles, uvs.reshape(-1, 2)[triangles]


def shrine_roof() -> Joinery:
    """With forked finials, and billets across its ridge."""
    model, roof = Joinery(), Roof(8.2, 6.2, 4.6, gable=5.0, upturn=0.85, thickness=0.3)
    roof.build(model)
    roof.add_hips(model, 0.17)
    model.add(box((-5.4, 5.4), (-0.26, 0.26), (4.55, 5.25)), "roof_copper", PATINA)
    for x in np.linspace(-3.6, 3.6, 5):
        model.add(rod("y", (-0.85, 0.85), 0.17, at=(x, 5.42), sides=7), "plaster", GILT, 60)
    for x in (-5.25, 5.25):
        for side in (-1, 1):
            blade = np.array([(-0.75, 4.2), (-0.45, 4.2), (1.2, 6.5), (1.2, 6.95)]) * (side, 1)
            model.add(extrude(blade, "x", (x - 0.05 + 0.05 * side, x + 0.05 + 0.05 * side)), "plaster", GILT)
    return model


def pavilion_roof() -> Joinery:
    model, roof = Joinery(), Roof(3.5, 3.2, 2.3, gable=1.7, upturn=0.55)
    roof.build(model)
    roof.add_hips(model, 0.11)
    ridge = [(-2.05, 2.95), (-1.85, 2.3), (1.85, 2.3), (2.05, 2.95), (1.5, 2.74), (-1.5, 2.74)]
    model.add(extrude(ridge, "y", (-0.14, 0.14)), "roof_copper", PATINA)
    return model


def thatched_roof() -> Joinery:
    model = Joinery()
    roof = Roof(
        8.4, 5.6, 5.4, 4.9, sag=-0.08, upturn=0.12, thickness=0.55, cover="roof_thatch", lining="wood_smoked"
    )
    roof.build(model)
    cap = [(-0.8, 5.25), (-0.3, 6.1), (0.3, 6.1), (0.8, 5.25)]
    model.add(extrude(cap, "x", (-5.2, 5.2)), "roof_thatch", (0.6, 0.58, 0.56))
    model.add(rod("x", (-5.7, 5.7), 0.09, at=(0, 6.34), sides=5), "wood_bark", crease=80)
    for x in np.linspace(-4.6, 4.6, 7):
        saddle = [(-0.98, 5.15), (-0.36, 6.26), (0.36, 6.26), (0.98, 5.15)]
        model.add(extrude(saddle, "x", (x - 0.13, x + 0.13)), "wood_smoked")
    return model


def pagoda_storey() -> Joinery:
    """From its floor to the next is 4.2 m."""
    model, roof = Joinery(), Roof(5.3, 5.3, 2.7, gable=0.0, upturn=0.75)
    roof.build(model)
    roof.add_hips(model, 0.13)
    model.add(box((-2.2, 2.2), (-2.2, 2.2), (-3.0, 0.9)), "plaster")
    for z, half in ((-0.75, 2.3), (-0.1, 2.6), (0.25, 3.0), (-2.85, 2.95)):
        model.add(box((-half, half), (-half, half), (z - 0.11, z + 0.11)), "wood_vermilion")
    for turn in range(0, 360, 90):
        posts = [box((x - 0.13, x + 0.13), (-2.3, -2.04), (-3, -0.1)) for x in (-2.17, -0.75, 0.75)]
        brackets = [box((x - 0.17, x + 0.17), (-2.85, -2.2), (-0.42, 0.15)) for x in (-2.1, -0.7, 0.7, 2.1)]
        rails = [box((-3.1, 3.1), (-2.9, -2.82), (z, z + 0.08)) for z in (-2.5, -2.15)]
        for piece in (*posts, *brackets, *rails, box((-2.92, -2.8), (-2.92, -2.8), (-2.8, -2))):
            model.add(piece.rotate((0, 0, turn)), "wood_vermilion")
        model.add(box((-0.62, 0.62), (-2.24, -2.2), (-2.8, -0.86)).rotate((0, 0, turn)), "wood_smoked")
    return model


def pagoda_spire() -> Joinery:
    rings = [
        (z + dz, radius)
        for z in np.arange(9) * 0.42 + 1.2
        for dz, radius in ((0, 0.07), (0.1, 0.5 - 0.05 * z), (0.2, 0.07))
    ]
    model = Joinery()
    model.add(
        lathe([(-0.6, 0.7), (0.3, 0.6), (0.8, 0.2), *rings, (5.6, 0.05), (5.9, 0.2), (6.5, 0.01)], "z", 7),
        "plaster",
        GILT,
        60,
    )
    return model


def town_house() -> Joinery:
    """It is seen only from afar."""
    model = Joinery()
    model.add(box((-4.4, 4.4), (-3, 3), (-1, 1.4)), "wood_smoked")
    model.add(box((-4.3, 4.3), (-2.9, 2.9), (1.4, 3.2)), "plaster")
    eaves = [(x, y, 2.9) for x in (-4.9, 4.9) for y in (-3.5, 3.5)]
    model.add(Manifold.hull_points([*eaves, (-3.6, 0, 4.9), (3.6, 0, 4.9)]), "roof_copper", (1.0, 0.72, 0.8))
    return model
