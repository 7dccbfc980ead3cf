"""Second outfits: a finished colour map with its cloth and hair dyed, and its shading kept."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import distance_transform_edt

from forge.people.fabrics import Color
from mozu.core.arrays import F64, Bools
from mozu.core.content.files import File
from mozu.formats.model import Mesh
from mozu.formats.model_loader import load_model

_NECK = 1.53  # metres; grey hair is told from grey cloth by being above it
_SIDE, _QUALITY = 352, 70
_SHARPNESS, _SHADING = 0.035, 0.2  # of telling colours apart; how little lightness counts in that


class Dyes(NamedTuple):
    """From each colour in the map to what it becomes."""

    head: dict[Color, Color]
    body: dict[Color, Color]
    kept: tuple[Color, ...]


OUTFITS = {
    "civilian": Dyes(
        {(92, 90, 90): (34, 28, 26)},
        {(226, 178, 52): (72, 150, 84), (112, 110, 118): (150, 122, 84), (222, 222, 216): (222, 214, 184)},
        ((180, 134, 106), (140, 84, 48), (150, 40, 44)),
    ),
    "civilian_b": Dyes(
        {(64, 44, 36): (150, 146, 142)},
        {(216, 96, 116): (236, 150, 48), (226, 218, 196): (70, 62, 96), (62, 128, 122): (120, 108, 150)},
        ((184, 138, 110), (64, 44, 36), (140, 48, 48), (230, 50, 44)),
    ),
}


def write_outfit(name: str, root: Path) -> None:
    stem, dyes = root / "models" / "people" / name, OUTFITS[name]
    pixels = np.asarray(Image.open(f"{stem}_color.jpg"), np.float64)
    meshes = load_model(File.on_disk(stem.with_suffix(".bam"))).meshes
    is_head = _above_the_neck([mesh for mesh in meshes if not mesh.morphs], len(pixels))
    dyed = np.where(is_head[..., None], *(_dyed(pixels, each, dyes.kept) for each in (dyes.head, dyes.body)))
    image = Image.fromarray(dyed.clip(0, 255).astype(np.uint8))
    image = image.resize((_SIDE, _SIDE), Image.Resampling.LANCZOS)
    image.save(f"{stem}_color@2.jpg", quality=_QUALITY, optimize=True)


def _above_the_neck(meshes: list[Mesh], side: int) -> Bools:
    """For each texel, the top row first. One in a margin goes with the nearest triangle."""
    sheet = Image.new("L", (side, side))
    for mesh in meshes:
        places, heights = (mesh.uvs * (side, -side) + (0, side))[mesh.triangles], mesh.positions[:, 2]
        for corners, height in zip(places, heights[mesh.triangles].mean(axis=1), strict=True):
            ImageDraw.Draw(sheet).polygon(corners.ravel().tolist(), 2 if height > _NECK else 1)
    parts = np.asarray(sheet)
    return parts[tuple(distance_transform_edt(parts == 0, return_distances=False, return_indices=True))] == 2


def _dyed(pixels: F64, dyes: dict[Color, Color], kept: tuple[Color, ...]) -> F64:
    swaps = {color: color for color in kept} | dyes
    old, new = (np.log(np.array(list(each)) + 1.0) for each in (swaps, swaps.values()))
    apart = np.log(pixels + 1)[:, :, None] - old
    shade = apart.mean(axis=3, keepdims=True)
    distances = np.linalg.norm(apart - (1 - _SHADING) * shade, axis=3, keepdims=True)
    shares = np.exp((distances.min(axis=2, keepdims=True) - distances) / _SHARPNESS)
    is_kept = (old == new).all(axis=1, keepdims=True)
    colors = np.exp(new + np.where(is_kept, apart, shade)) - 1
    return (colors * shares).sum(axis=2) / shares.sum(axis=2)
