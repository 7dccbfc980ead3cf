"""The boulder and the hut: models that wear the game's own surfaces."""

import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.spatial import ConvexHull

from forge.levels.kit.document import Document
from forge.levels.kit.site import Site, around
from mozu.core.content.files import File
from mozu.core.content.mounts import mount_content
from mozu.formats.model import Mesh, Model, PbrMaterial, TextureImage
from mozu.formats.panda.writer import write_bam
from mozu.level.level import load_level
from mozu.level.polygons import area_normals
from mozu.level.scenery.faces import level_as_model
from mozu.level.scenery.light_tracing import spiral


def boulder(root: Path) -> None:
    """A ball with flats knocked off it, a third of it underground."""
    random, points = np.random.default_rng(3), spiral(220)
    triangles = ConvexHull(points).simplices
    is_inward = (area_normals(points[triangles]) * points[triangles[:, 0]]).sum(axis=1) < 0
    triangles[is_inward] = triangles[is_inward, ::-1]
    for way in spiral(18) + random.normal(0, 0.2, (18, 3)):
        way /= np.linalg.norm(way)
        points -= np.maximum(points @ way - random.uniform(0.6, 0.85), 0)[:, None] * way
    points = points * (1.5, 1.15, 0.95) + (0, 0, 0.2)
    faces, normals = area_normals(points[triangles]), np.zeros_like(points)
    np.add.at(normals, triangles, faces[:, None])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    across = np.array([(1, 2), (0, 2), (0, 1)])[np.abs(faces).argmax(axis=1)]
    uvs = np.take_along_axis(points[triangles], across[:, None], axis=2) / 4
    color, bumps = (TextureImage(File.on_disk(root / f"textures/rock{kind}.jpg")) for kind in ("", "_normal"))
    positions, normals, uvs = (
        column.reshape(triangles.size, -1).astype(np.float32)
        for column in (points[triangles], normals[triangles], uvs)
    )
    corners = np.arange(triangles.size, dtype=np.int32).reshape(-1, 3)
    mesh = Mesh(
        "boulder", PbrMaterial("rock", color_map=color, normal_map=bumps), positions, normals, uvs, corners
    )
    write_bam(Model([mesh]), root / "models/props/boulder.bam")


def hut(root: Path) -> None:
    """Built of brushes, with its door to +Y."""
    document = Document({})
    _cabin(Site.new_layer(document, "Hut").at(turn=180))
    mount_content()
    with tempfile.TemporaryDirectory() as folder:
        document.save(path := Path(folder) / "hut.map")
        model = level_as_model(load_level(File.on_disk(path)))
    write_bam(replace(model, warnings=[]), root / "models/props/hut.bam")


def _cabin(site: Site) -> None:
    site.box((-2.9, 2.9), (-2.1, 2.1), (-1, 0.7), "stone_wall")
    site.moulding((-2.8, 2.8), [(-2, 0.7), (2, 0.7), (2, 2.5), (0, 3.9), (-2, 2.5)], "wood_old")
    site.box((1.5, 2.2), (0.3, 1.0), (3, 4.6), "stone_wall")
    for side in (site, site.at(turn=180)):
        side.moulding((-3.2, 3.2), [(0, 3.9), (0, 4.04), (-2.5, 2.29), (-2.5, 2.15)], "roof_tiles")
        for x in (-2.8, 2.8):
            side.box(around(x, 0.2), around(-2, 0.2), (0.7, 2.45), "wood_planks")
        side.box(around(1.2, 1.2), (-2.05, -2), (1.2, 2.1), "wood_planks")
        for x in (0.94, 1.46):
            side.box(around(x, 0.44), (-2.06, -2.05), (1.3, 2.0), "metal_dark")
    site.box(around(-1, 1.2), (-2.13, -2), (0, 2.2), "wood_planks")
    site.box(around(-1, 0.94), (-2.15, -2.13), (0.08, 2.08), "metal_green")
