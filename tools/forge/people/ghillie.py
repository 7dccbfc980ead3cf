"""A marksman's hood and cape, and the rags that are tied all over them."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from forge.modelling.bake import merged, write_map
from forge.modelling.noise import noise
from forge.modelling.normals import area_vectors
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import Part
from forge.people import weights
from forge.people.fields import Loft, between, blend, capsule, ellipsoid
from forge.people.folds import Gather, folded
from forge.people.sculpture import Layer, Piece, trimming
from forge.people.uniform import SLEEVE, TORSO, on_arm
from mozu.anim.humanoid.figure import TRIMMINGS
from mozu.core.arrays import F32, F64, I64, Bools
from mozu.formats.model import Mesh, Model, PbrMaterial
from mozu.formats.transforms import unit

_DYES = [(58, 70, 40), (84, 94, 52), (112, 112, 68), (134, 120, 80), (80, 66, 44), (44, 52, 34), (70, 84, 46)]
_RAG_PIXELS = 20  # across each dye's strip of the map
_CAPE = Loft(
    (0.6, 0, -0.09, 0.34, 0.2),
    (0.95, 0, -0.06, 0.31, 0.19),
    (1.3, 0, -0.04, 0.27, 0.175),
    (1.44, 0, -0.03, 0.22, 0.15),
    (1.52, 0, -0.03, 0.1, 0.09),
)


def _sacking(texels: Texels) -> Coat:
    """In hanging streaks."""
    coat = Coat(_DYES[0], 0.95)
    for seed, dye in enumerate(_DYES[1:6]):
        coat = coat.tinted(
            dye, ramp(noise(texels.position, (0.02, 0.02, 0.09), 2, seed=50 + seed), 0.25, 0.45)
        )
    threads = noise(texels.position, (0.005, 0.005, 0.06), 2, seed=58)
    return coat.shaded(0.88 + 0.22 * threads).raised(0.002 * threads)


def _lumps(p: F32) -> F32:
    return 0.007 * noise(p.T, (0.03, 0.03, 0.07), 2, seed=59)


def hood() -> Layer:
    """Deep and peaked, and falling straight to the shoulders, so that he has no neck."""
    cowl = Loft((1.46, 0, -0.02, 0.14, 0.125), (1.56, 0, -0.01, 0.115, 0.125), (1.68, 0, 0, 0.1, 0.12)).field
    crown = ellipsoid((0.104, 0.138, 0.105)).at((0, 0.008, 1.665))
    peak = capsule((0, -0.02, 1.7), (0, -0.075, 1.785), 0.06, 0.018)
    opening = ellipsoid((0.066, 0.1, 0.066)).at((0, 0.125, 1.603))
    return Layer(blend(0.03, cowl, crown, peak).raised(_lumps).without(opening, 0.012), _sacking)


def mantle() -> Layer:
    """Over the shoulders and upper arms, which it follows."""
    arms = on_arm(SLEEVE.field.grown(0.022).within(between("z", high=0.2), 0.02)).paired()
    yoke = TORSO.field.grown(0.032).within(between("z", 1.36, 1.5), 0.02)
    return Layer(blend(0.04, yoke, arms).raised(_lumps), _sacking)


def cape() -> Piece:
    hanging = folded(_CAPE, 1.5, [Gather((0.7, 1.2), 34, 0.01, 88, reach=0.26)], 101)
    behind = between("y", high=-0.085)
    sheet = hanging.without(_CAPE.field.grown(-0.035).at((0, 0.01, -0.06))).within(behind, 0.02)
    return replace(trimming([Layer(sheet, _sacking)], weights.trunk, 500, grain=0.008), detail=0.5)


def add_rags(model: Model, stem: Path) -> None:
    (body, cape), random = model.meshes, np.random.default_rng(7)
    x, y, z = np.abs(body.positions[:, 0]), body.positions[:, 1], body.positions[:, 2]
    is_face = (y > 0.035) & (x < 0.1) & (z < 1.7)
    is_outside = (cape.normals[:, :2] * cape.positions[:, :2]).sum(1) > 0
    rags = [
        _rags(cape, is_outside, 300, 0.2, random),
        _rags(body, (z > 1.3 + 0.08 * (x < 0.2)) & (z < 1.52) & ~is_face, 230, 0.15, random),
        _rags(body, (z > 1.54) & ~is_face & ((x > 0.085) | (y < -0.09) | (z > 1.74)), 130, 0.1, random),
    ]
    finish = PbrMaterial(
        "rags", roughness=0.95, color_map=write_map(_rag_map(), f"{stem.parent}/rags_color.jpg")
    )
    model.meshes.append(replace(merged(rags, replace(finish, two_sided=True)), name=TRIMMINGS))


def _rags(on: Mesh, where: Bools, count: int, length: float, random: np.random.Generator) -> tuple[Part, F64]:
    """Each stands out from the cloth and droops to a point, and moves with the corner that it is tied at."""
    assert on.joints is not None and on.weights is not None
    areas = np.linalg.norm(
        area_vectors(on.positions.astype(np.float64), on.triangles.astype(np.int64)), axis=1
    )
    areas *= where[on.triangles].all(1)
    corners = on.triangles[random.choice(len(areas), count, p=areas / areas.sum())]
    roots = np.einsum("nc,nck->nk", random.dirichlet((1, 1, 1), count), on.positions[corners])
    outward, down = on.normals[corners[:, 0]], np.array([0.0, 0.0, -1.0])
    size = length * random.uniform(0.6, 1.3, (count, 1))
    astray = random.normal(0, 0.25, (count, 3)) + outward * (1, 1, 0)
    bend = roots + size * 0.5 * unit(0.45 * outward + 0.35 * astray + 0.8 * down)
    tip = bend + size * 0.6 * unit(0.25 * astray + down)
    across = unit(np.cross(outward + random.normal(0, 0.45, (count, 3)), down)) * (0.008 + 0.07 * size)
    points = np.stack([roots - 0.6 * across, roots + 0.6 * across, bend - across, bend + across, tip], 1)
    triangles: I64 = np.add.outer(5 * np.arange(count), [(1, 0, 2), (1, 2, 3), (3, 2, 4)]).reshape(-1, 3)
    positions, normals = points.reshape(-1, 3), unit(outward - 0.4 * down).repeat(5, 0)
    is_backward = (area_vectors(positions, triangles) * normals[triangles[:, 0]]).sum(1) < 0
    triangles[is_backward] = triangles[is_backward, ::-1]
    within = np.array([(0.3, 1.0), (0.7, 1.0), (0.25, 0.5), (0.75, 0.5), (0.5, 0.02)])
    dyes = random.integers(len(_DYES), size=(count, 1, 1)) * np.array([1.0, 0.0])
    tied_at = corners[:, 0].repeat(5)
    part = Part(positions, normals, triangles, _sacking, on.joints[tied_at], on.weights[tied_at])
    return part, ((within * (1, 0.98) + dyes) / (len(_DYES), 1)).reshape(-1, 2)


def _rag_map() -> F32:
    """A strip for each dye, darker towards the knot."""
    size = _RAG_PIXELS * len(_DYES)
    rows, columns = np.indices((size, size), np.float32)
    threads = noise(np.stack([columns, rows, 0 * rows], -1).reshape(-1, 3), (1.5, 30, 1), 2).reshape(
        size, size
    )
    shade = 1.1 - 0.45 * ramp(rows / size, 0.4, 1.0) + 0.16 * threads
    return np.array(_DYES, np.float32).repeat(_RAG_PIXELS, 0) * shade[..., None]
