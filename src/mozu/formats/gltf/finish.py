"""glTF's materials as finishes."""

import math
from typing import Literal

import numpy as np
from PIL import Image

from mozu.core.arrays import F32
from mozu.core.errors import ContentError
from mozu.formats.colors import glowing
from mozu.formats.gltf.document import Document
from mozu.formats.gltf.schema import Material, TextureUse, UvTransform
from mozu.formats.images import encode_png, read_image
from mozu.formats.model import Finish, Picture

ALPHA_MODES: dict[str, Literal["opaque", "cutout", "blend"]] = {
    "OPAQUE": "opaque",
    "MASK": "cutout",
    "BLEND": "blend",
}


def read_finish(document: Document, material: Material) -> Finish:
    color_map = document.picture(material.pbr.base_color_texture)
    emission = np.multiply(material.emissive_factor, material.extensions.emission.emissive_strength)
    if document.picture(material.emissive_texture) not in (None, color_map):
        document.warn("emissive textures are not drawn; give the glowing part a material of its own")
        emission *= 0
    color, glow = glowing(material.pbr.base_color_factor, emission)
    return Finish(
        name=material.name or "",
        color=color,
        roughness=min(max(material.pbr.roughness_factor, 0.0), 1.0),
        metallic=min(max(material.pbr.metallic_factor, 0.0), 1.0),
        glow=glow,
        color_map=color_map,
        normal_map=document.picture(material.normal_texture),
        orm_map=_orm_map(document, material),
        alpha=ALPHA_MODES[material.alpha_mode],
        two_sided=material.double_sided,
    )


def leading_texture(material: Material) -> TextureUse:
    """A mesh has one set of UVs here, so all of a material's maps are laid as this one is."""
    pbr = material.pbr
    uses = pbr.base_color_texture, material.normal_texture, pbr.metallic_roughness_texture
    return next((use for use in uses if use.index is not None), material.occlusion_texture)


def placed_uvs(uvs: F32, transform: UvTransform) -> F32:
    """With the texture's own transform applied, and counted from the bottom of the image."""
    cosine, sine = math.cos(transform.rotation), math.sin(transform.rotation)
    placed = uvs * transform.scale @ [[cosine, -sine], [sine, cosine]] + transform.offset
    return (placed * (1, -1) + (0, 1)).astype(np.float32)


def _orm_map(document: Document, material: Material) -> Picture | None:
    """Where glTF keeps occlusion apart, the other image's red is arbitrary, so the two are packed anew."""
    occlusion = document.picture(material.occlusion_texture)
    surface = document.picture(material.pbr.metallic_roughness_texture)
    if occlusion == surface:
        return surface
    try:
        shade, pixels = (
            read_image(p) if p else np.full((1, 1, 4), 255, np.uint8) for p in (occlusion, surface)
        )
    except ContentError as error:
        document.warn(f"the material '{material.name}' has no roughness map, because {error.cause}")
        return None
    size = max(shade.shape[1::-1], pixels.shape[1::-1])
    planes = [
        Image.fromarray(plane).resize(size) for plane in (shade[..., 0], pixels[..., 1], pixels[..., 2])
    ]
    return Picture(document.file, encode_png(np.array(Image.merge("RGB", planes))))
