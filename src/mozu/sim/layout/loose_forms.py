"""The shape, mass and material of a loose thing, from its model and its keys."""

import math
from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.model import Mesh
from mozu.formats.model_loader import load_model
from mozu.geometry.bvh import BVH, build_bvh
from mozu.geometry.convex import BOX, CYLINDER, SPHERE
from mozu.geometry.raycast import cast_rays
from mozu.level import barrels
from mozu.level.entities import Entity
from mozu.level.materials import Materials
from mozu.level.props import material_of, scale_of

SHAPES = {"box": BOX, "sphere": SPHERE, "cylinder": CYLINDER}
SMALLEST, LARGEST = 0.01, 100.0  # metres from a body's centre to its side
LIGHTEST, HEAVIEST = 0.01, 100_000.0
BARREL_MASS = 120.0
_FILLED = 1 / 8  # the share of its shape that a thing with no `mass` is taken to fill
_VOLUMES = {BOX: 8.0, SPHERE: 4 * math.pi / 3, CYLINDER: 2 * math.pi}  # times the three half sizes
_ROUND = 1.08  # how far out of round a sphere or a cylinder may be
_COVERED = 0.8  # the share of its outline that what cannot be seen past must cover


@dataclass(frozen=True, slots=True)
class Figure:
    """A model, measured in its own space."""

    file: File
    mesh: Mesh  # the largest, which says what it is made of
    bvh: BVH
    centre: Vec
    half: Vec
    shape: int  # that fits it best
    is_opaque: bool


@dataclass(frozen=True, slots=True)
class Form:
    figure: Figure | None  # a barrel has none
    scale: float
    shape: int
    half: Vec
    mass: float
    material: str

    @property
    def volume(self) -> float:
        return _VOLUMES[self.shape] * math.prod(self.half)


BARREL = Form(
    None, 1.0, CYLINDER, (barrels.RADIUS, barrels.RADIUS, barrels.HEIGHT / 2), BARREL_MASS, barrels.MATERIAL
)


def figure_of(file: File) -> Figure | None:
    """None if it has no triangles. Raises ContentError."""
    return cached_in_memory(_measured, file)


def form_of(entity: Entity, figure: Figure, materials: Materials) -> Form:
    """Raises ContentError for a spawned one's key that is no number."""
    scale, shape = scale_of(entity), SHAPES.get(entity.keys.get("shape", "").strip().lower(), figure.shape)
    x, y, z = (min(max(each * scale, SMALLEST), LARGEST) for each in figure.half)
    half = (
        (x, y, z) if shape == BOX else (max(x, y), max(x, y), z) if shape == CYLINDER else (max(x, y, z),) * 3
    )
    if (material := entity.keys.get("material", "").lower()) not in materials:
        material = material_of(figure.mesh, materials)
    mass = _VOLUMES[shape] * math.prod(half) * _FILLED * materials[material].density
    return Form(
        figure, scale, shape, half, min(max(entity.number("mass", mass), LIGHTEST), HEAVIEST), material
    )


def usable_figure(file: File | None) -> Figure | None:
    """For a model whose faults have been told."""
    try:
        return figure_of(file) if file else None
    except ContentError:
        return None


def _measured(file: File) -> Figure | None:
    model = load_model(file)
    if not (meshes := [mesh for mesh in model.meshes if len(mesh.triangles)]):
        return None
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in meshes]).astype(np.float64)
    low, high = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
    centre, half = (low + high) / 2, (high - low) / 2
    is_opaque = np.concatenate([np.full(len(mesh.triangles), mesh.pbr.alpha == "opaque") for mesh in meshes])
    bvh = build_bvh(corners, np.where(is_opaque, 3, 1))
    return Figure(
        file,
        max(meshes, key=lambda mesh: len(mesh.triangles)),
        bvh,
        tuple(centre.tolist()),
        tuple(half.tolist()),
        _best_shape(corners.reshape(-1, 3) - centre, half),
        _covers(bvh, centre, half, int(np.argmin(half[:2]))),
    )


def _best_shape(points: F64, half: F64) -> int:
    x, y, z = (points * points).T
    if math.sqrt((x + y + z).max()) <= _ROUND * half.min():
        return SPHERE
    return CYLINDER if math.sqrt((x + y).max()) <= _ROUND * half[:2].min() else BOX


def _covers(bvh: BVH, centre: F64, half: F64, axis: int) -> bool:
    """Whether it hides what is behind it, seen along this level axis."""
    steps = np.linspace(-0.85, 0.85, 7)
    grid = np.zeros((len(steps) * len(steps), 3))
    grid[:, 1 - axis], grid[:, 2] = np.repeat(steps, len(steps)), np.tile(steps, len(steps))
    middles, through = centre + grid * half, np.eye(3)[axis] * (half[axis] + 1.0)
    return bool((cast_rays(bvh, middles - through, middles + through, 2).triangles >= 0).mean() >= _COVERED)
