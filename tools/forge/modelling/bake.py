"""Turns painted parts into one mesh and its colour, normal and ORM maps."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image
from scipy.ndimage import distance_transform_edt

from forge.modelling.atlas import Patch, lay_out
from forge.modelling.convexity import convexity
from forge.modelling.occlusion import Shade, shades_by_piece
from forge.modelling.paint import Texels
from forge.modelling.parts import Part
from mozu.core.arrays import F32, F64, I32, Bools
from mozu.core.content.files import File
from mozu.formats.model import Mesh, Model, PbrMaterial, TextureImage
from mozu.formats.transforms import unit

_SHADE_IN_COLOR = 0.3  # fixed-function lighting has no occlusion map, so the colour carries some
# The channels of a canvas. Heights and tilts are along u and along v, in texels of that direction.
_COLOR, _ORM, _HEIGHT, _TILT, _CHANNELS = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 10), 10

# Quality and subsampling, by the end of a name. Only a colour map can spare detail in two of its channels.
_JPEG = {"color": (85, "4:2:0"), "normal": (85, "4:4:4"), "orm": (76, "4:4:4")}


def bake(parts: Sequence[Part], stem: Path, size: int = 1024, edge_reach: float = 0.01) -> Model:
    """Writes STEM_color.jpg and STEM_normal.jpg, `size` square, and STEM_orm.jpg at half that.

    `edge_reach` is how far from an edge its convexity is felt, in the parts' unit of length.
    """
    patches = lay_out(parts, size)
    shades = shades_by_piece(parts)
    canvas, bare = np.zeros((size * size, _CHANNELS), np.float32), np.ones(size * size, bool)
    for patch in patches:
        if len(patch.texels):
            canvas[patch.texels] = _paint(patch, shades[patch.part.piece], size, edge_reach)
            bare[patch.texels] = False
    nearest = nearest_filled(bare.reshape(size, size))
    image = canvas.reshape(size, size, -1)[nearest]
    finish = PbrMaterial(
        stem.name,
        roughness=1.0,
        metallic=1.0,
        color_map=write_map(image[..., _COLOR], f"{stem}_color.jpg"),
        normal_map=write_map(_normal_map(image)[nearest], f"{stem}_normal.jpg"),
        orm_map=write_map(image[..., _ORM] * 255, f"{stem}_orm.jpg", shrink=2),
    )
    return Model([merged([(patch.part, patch.uvs) for patch in patches], finish)])


def nearest_filled(bare: Bools) -> tuple[I32, ...]:
    """Indices that give each bare texel its nearest neighbour's value, so that mipmaps show no seams."""
    return tuple(distance_transform_edt(bare, return_distances=False, return_indices=True))


def write_map(pixels: F32, path: str, shrink: int = 1) -> TextureImage:
    """Saves values from 0 to 255, whose first row is v = 0."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    image = Image.fromarray(np.clip(pixels[::-1] + 0.5, 0, 255).astype(np.uint8)).reduce(shrink)
    quality, subsampling = _JPEG.get(Path(path).stem.rpartition("_")[2], _JPEG["color"])
    image.save(path, quality=quality, subsampling=subsampling, optimize=True)
    return TextureImage(File.on_disk(path))


def merged(unwrapped: Sequence[tuple[Part, F64]], finish: PbrMaterial) -> Mesh:
    """Parts with their UVs, and all their copies, as one mesh."""
    parts = [one for part, _ in unwrapped for one in part.instances()]
    starts = np.cumsum([0] + [len(part.positions) for part in parts[:-1]])
    uvs = [one for part, one in unwrapped for _ in range(1 + len(part.copies))]
    joints = [part.joints for part in parts if part.joints is not None]
    weights = [part.weights for part in parts if part.weights is not None]
    if joints and len(joints) < len(parts):
        raise ValueError(f"{finish.name}: either every part is skinned, or none")
    return Mesh(
        finish.name,
        finish,
        np.concatenate([part.positions for part in parts], dtype=np.float32),
        np.concatenate([part.normals for part in parts], dtype=np.float32),
        np.concatenate(uvs, dtype=np.float32),
        np.concatenate([p.triangles + start for p, start in zip(parts, starts, strict=True)], dtype=np.int32),
        joints=np.concatenate(joints).astype(np.uint8) if joints else None,
        weights=np.concatenate(weights).astype(np.float32) if weights else None,
    )


def _paint(patch: Patch, shade: Shade, size: int, edge_reach: float) -> F32:
    part = patch.part
    position, normal = patch.sample(part.positions), patch.sample(part.normals)
    normal /= np.maximum(np.linalg.norm(normal, axis=1, keepdims=True), 1e-9)
    tangents = patch.tangents()
    texel_size = np.median(np.linalg.norm(tangents, axis=-1)[patch.triangle], axis=0) / size + 1e-9
    surface = Texels(
        position,
        patch.sample(part.paint_space),
        normal,
        shade.openness(position, normal, part.copies),
        convexity(part, position, edge_reach),
        float(texel_size.mean()),
    )
    coat = part.paint(surface).shaded(1 - _SHADE_IN_COLOR * (1 - surface.occlusion))
    channels = np.zeros((len(position), _CHANNELS), np.float32)
    channels[:, _COLOR] = coat.color
    orm = np.broadcast_arrays(surface.occlusion, coat.roughness, coat.metalness)
    channels[:, _ORM] = np.column_stack(orm)
    channels[:, _HEIGHT] = np.divide.outer(coat.height, texel_size)
    if coat.normal is not None:
        channels[:, _TILT] = _tilt(unit(tangents).astype(np.float32)[patch.triangle], normal, coat.normal)
    return channels


def _tilt(tangents: F32, normal: F32, finer: F32) -> F32:
    """(n, 2): how a finer surface's normal leans from the triangles', along u and along v."""
    upright = np.sum(finer * normal, axis=1, keepdims=True)
    return np.einsum("ntk,nk->nt", tangents, finer - normal * upright) / np.maximum(upright, 0.3)


def _normal_map(image: F32) -> F32:
    heights = image[..., _HEIGHT]
    slopes = np.dstack([np.gradient(heights[..., 0], axis=1), np.gradient(heights[..., 1], axis=0)])
    normals = np.insert(image[..., _TILT] - slopes, 2, 1, axis=-1)
    return 127.5 + 127.5 * normals / np.linalg.norm(normals, axis=-1, keepdims=True)
