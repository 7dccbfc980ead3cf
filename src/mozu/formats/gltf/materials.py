"""glTF's materials as our PBR materials."""

import math
from dataclasses import replace

import msgspec
import numpy as np

from mozu.core.arrays import F32
from mozu.core.errors import ContentError
from mozu.core.linalg import matmul
from mozu.core.strictmath import cos, sin
from mozu.formats.channels import channel, of_one_size, packed, steepened, with_opacity
from mozu.formats.colors import to_bytes
from mozu.formats.gltf.document import Document
from mozu.formats.gltf.schema import Material, MaterialExtras, TextureUse, UvTransform
from mozu.formats.gltf.vrm import extension_of
from mozu.formats.model import AlphaMode, PbrMaterial, TextureImage

ALPHA_MODES: dict[str, AlphaMode] = {"OPAQUE": "opaque", "MASK": "cutout", "BLEND": "blend"}

_TOON_ROUGHNESS = 0.9
_CLEAREST = 0.85  # of what is behind it shows through glass; with no refraction, more would hide the glass


def read_material(document: Document, material: Material) -> PbrMaterial:
    maps, pbr = _maps(document, material), material.pbr
    color = np.clip(np.array(pbr.base_color_factor, float), 0, 1)
    alpha = ALPHA_MODES[material.alpha_mode]
    if alpha == "cutout" and material.alpha_cutoff <= 0:  # it keeps everything, so it stops sight too
        alpha = "opaque"
    pbr_material = PbrMaterial(
        name=material.name or "",
        color=tuple(color.tolist()),
        roughness=_share(pbr.roughness_factor),
        metallic=_share(pbr.metallic_factor),
        color_map=maps.get("colour"),
        alpha=alpha,
        two_sided=material.double_sided,
        cutoff=material.alpha_cutoff if alpha == "cutout" else None,
        unlit=material.extensions.unlit is not None,
    )
    if pbr_material.unlit and extension_of(document):  # it stands for toon shading, and would shine at night
        return replace(pbr_material, unlit=False, roughness=_TOON_ROUGHNESS, metallic=0.0)
    if pbr_material.unlit:
        return pbr_material
    if (glossy := material.extensions.glossy) and glossy.specular_glossiness_texture.index is not None:
        document.warn("specular-glossiness maps are not read; export the model as metallic-roughness")
    pbr_material = _emitting(pbr_material, material, maps.get("emissive"))
    for step in (_with_normal_map, _with_orm_map, _transmitting):
        try:
            pbr_material = step(pbr_material, material, maps)
        except ContentError as error:
            document.warn(f"the material '{pbr_material.name}' loses a map, because {error.cause}")
    return pbr_material


def leading_texture(material: Material) -> TextureUse:
    """A mesh has one set of UVs here, which is this texture's."""
    return next(iter(_uses(material).values()), TextureUse())


def placed_uvs(uvs: F32, transform: UvTransform) -> F32:
    """With the texture's own transform applied, and counted from the bottom of the image."""
    cosine, sine = cos(transform.rotation), sin(transform.rotation)
    placed = matmul(uvs * transform.scale, [[cosine, -sine], [sine, cosine]]) + transform.offset
    return (placed * (1, -1) + (0, 1)).astype(np.float32)


def _share(number: float) -> float:
    return min(max(number, 0.0), 1.0)


def _uses(material: Material) -> dict[str, TextureUse]:
    """The textures that it has, the one that matters most first."""
    uses = {"colour": material.pbr.base_color_texture}
    if material.extensions.unlit is None:
        uses |= {
            "emissive": material.emissive_texture if any(material.emissive_factor) else TextureUse(),
            "transmission": material.extensions.transmission.transmission_texture,
            "normal": material.normal_texture,
            "roughness": material.pbr.metallic_roughness_texture,
            "occlusion": material.occlusion_texture,
        }
    return {role: use for role, use in uses.items() if use.index is not None}


def _maps(document: Document, material: Material) -> dict[str, TextureImage]:
    """One that would be drawn in the wrong place is left out."""
    maps, layout = {}, leading_texture(material).layout
    for role, use in _uses(material).items():
        if use.layout != layout:
            document.warn(
                f"the {role} map of the material '{material.name or ''}' is left out; "
                "give all of a material's maps the same UV set and transform"
            )
        elif picture := document.picture(use):
            maps[role] = picture
    return maps


def _emitting(pbr: PbrMaterial, material: Material, emission_map: TextureImage | None) -> PbrMaterial:
    if material.emissive_texture.index is not None and emission_map is None:
        return pbr  # or all of it would shine
    emission = np.multiply(material.emissive_factor, material.extensions.emission.emissive_strength)
    try:
        glow = msgspec.convert(material.extras, MaterialExtras).glow
    except msgspec.ValidationError:  # another program's
        glow = None
    if glow and emission_map == pbr.color_map and np.allclose(np.multiply(glow, pbr.color[:3]), emission):
        return replace(pbr, glow=glow)
    return replace(pbr, emission=tuple(np.maximum(emission, 0.0).tolist()), emission_map=emission_map)


def _with_normal_map(pbr: PbrMaterial, material: Material, maps: dict[str, TextureImage]) -> PbrMaterial:
    return replace(pbr, normal_map=steepened(maps.get("normal"), material.normal_texture.scale))


def _with_orm_map(pbr: PbrMaterial, material: Material, maps: dict[str, TextureImage]) -> PbrMaterial:
    """Where glTF keeps occlusion apart, the other image's red is arbitrary, so the two are packed anew."""
    occlusion, surface = maps.get("occlusion"), maps.get("roughness")
    strength = _share(material.occlusion_texture.strength)
    if (like := surface or occlusion) is None or (occlusion == surface and strength == 1):
        return replace(pbr, orm_map=surface)
    shade = to_bytes(1 + strength * (channel(occlusion, "r") / 255 - 1))
    return replace(pbr, orm_map=packed([shade, channel(surface, "g"), channel(surface, "b")], like))


def _transmitting(pbr: PbrMaterial, material: Material, maps: dict[str, TextureImage]) -> PbrMaterial:
    """Glass is blended: the darker or more metallic it is, the less shows through."""
    share = _share(material.extensions.transmission.transmission_factor)
    share *= _CLEAREST * math.fsum(pbr.color[:3]) / 3
    if share == 0 or (pbr.metallic == 1 and "roughness" not in maps):
        return pbr
    like = pbr.color_map or maps.get("transmission") or maps.get("roughness")
    own = channel(pbr.color_map if pbr.alpha != "opaque" else None, "a")
    planes = [own, channel(maps.get("transmission"), "r"), channel(maps.get("roughness"), "b")]
    coverage, clear, metal = (plane / 255 for plane in (of_one_size(planes, like) if like else planes))
    if pbr.alpha == "blend":
        coverage = coverage * pbr.color[3]
    elif pbr.alpha == "cutout":
        coverage = (coverage * pbr.color[3] >= material.alpha_cutoff).astype(np.float64)
    opacity = coverage * (1 - share * clear * (1 - metal * pbr.metallic))
    most = float(opacity.max())
    color_map = like and with_opacity(pbr.color_map, to_bytes(opacity / (most or 1)), like)
    return replace(pbr, alpha="blend", cutoff=None, color=(*pbr.color[:3], most), color_map=color_map)
