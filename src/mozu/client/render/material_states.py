"""A PBR material as a render state, in either pipeline."""

import logging
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from panda3d.core import (
    AlphaTestAttrib,
    ColorAttrib,
    ColorBlendAttrib,
    ColorScaleAttrib,
    ColorWriteAttrib,
    CullBinAttrib,
    CullFaceAttrib,
    DepthWriteAttrib,
    LightAttrib,
    RenderState,
    SamplerState,
    ShaderAttrib,
    ShaderInput,
    Texture,
    TextureAttrib,
    TextureStage,
    TransparencyAttrib,
)

from mozu.client.render.fixed_function import with_emulation_inputs
from mozu.client.render.shaders import Shaders
from mozu.client.render.skinning import skin_size
from mozu.client.render.texture_compression import TextureCompression
from mozu.client.render.texture_loading import game_texture, load_texture
from mozu.client.render.textures import byte_texture
from mozu.core.caching.resource_cache import Lease
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.formats.compressed_textures import Use
from mozu.formats.images import read_image
from mozu.formats.model import Mesh, PbrMaterial, TextureImage
from mozu.formats.panda.writer import apply_sampler
from mozu.level.tone_mapping import tone_map

Lit = Literal["LIGHTMAP", "VERTEX_LIGHT", "MERGED", "PROBE", "BATCHED"]
MAP_USES: dict[str, Use] = {"color_map": "color", "normal_map": "normal", "orm_map": "orm"}
OVERBRIGHT = 2  # in fixed function, a vertex colour of 1 shows a texture this many times as bright

_BLENDED_MIPMAPS, _NEAREST_MIPMAP = (
    SamplerState.FT_linear_mipmap_linear,
    SamplerState.FT_linear_mipmap_nearest,
)
_TWO_SIDED = CullFaceAttrib.make(CullFaceAttrib.M_cull_none)
_NO_COLOR = ColorWriteAttrib.make(ColorWriteAttrib.C_off)
PREMULTIPLIED = ColorBlendAttrib.M_add, ColorBlendAttrib.O_one, ColorBlendAttrib.O_one_minus_incoming_alpha
_SEEN_THROUGH = RenderState.make(
    CullBinAttrib.make("transparent", 0), DepthWriteAttrib.make(DepthWriteAttrib.M_off)
)
GLASS = _SEEN_THROUGH.add_attrib(ColorBlendAttrib.make(*PREMULTIPLIED))
_FADING = RenderState.make(ShaderAttrib.make().set_shader_input("leaves_fade", 1.0))
# For a cutout that names none. Only the surface shaders give back the alpha that far mipmaps lose.
_SHADED_CUTOFF, _CASTER_CUTOFF, _FIXED_CUTOFF = 0.5, 0.45, 0.4
log = logging.getLogger(__name__)


class MaterialStates:
    """`shaders` is None in fixed function. `defines` are those that hold for the whole scene."""

    def __init__(
        self,
        shaders: Shaders | None,
        defines: Iterable[str],
        lease: Lease,
        settings: Settings,
        anisotropy: int,
        near_leaves: RenderState,
        compression: TextureCompression,
    ) -> None:
        """near_leaves: what clears the view of leaves in fixed function."""
        self._near_leaves, self.compression = near_leaves, compression
        self._shaders, self._defines, self._lease = shaders, tuple(defines), lease
        self._settings, self.anisotropy = settings, anisotropy
        self.has_bumps = shaders is not None and settings[options.BUMP]
        self._states: dict[tuple[Any, ...], RenderState] = {}
        self._textures: dict[tuple[TextureImage | None, Use], Texture | None] = {}
        self._doubling = TextureStage("doubling")
        self._doubling.set_combine_rgb(
            TextureStage.CM_modulate, TextureStage.CS_texture, TextureStage.CO_src_color,
            TextureStage.CS_primary_color, TextureStage.CO_src_color,
        )  # fmt: skip
        self._doubling.set_combine_alpha(
            TextureStage.CM_modulate, TextureStage.CS_texture, TextureStage.CO_src_alpha,
            TextureStage.CS_primary_color, TextureStage.CO_src_alpha,
        )  # fmt: skip
        self._doubling.rgb_scale = OVERBRIGHT
        self._screening = TextureStage("screening")  # like adding light, under the tone map's shoulder
        self._screening.mode, self._screening.color = TextureStage.M_blend, (1, 1, 1, 1)
        self._screening.sort = 1
        self.white = byte_texture(np.full((1, 1, 4), 255, np.uint8))

    @property
    def is_fixed(self) -> bool:
        return self._shaders is None

    @property
    def can_batch(self) -> bool:
        """A mod's own shaders may know nothing of batches. Raises ShaderError."""
        shaders, names = self._shaders, ("surface.vert", "surface.frag", "caster.vert")
        return shaders is not None and all(shaders.asks_for(name, "BATCHED") for name in names)

    @property
    def has_wet_shine(self) -> bool:
        return self._settings[options.DETAIL] and any(each.startswith("RAIN") for each in self._defines)

    def shader(
        self, name: str, defines: Iterable[str] = (), fragment: str = "", **inputs: Any
    ) -> RenderState:
        """Any of shaders/, with the scene's definitions. Only with shaders. Raises ShaderError."""
        assert self._shaders
        attribute = ShaderAttrib.make(self._shaders.get(name, (*self._defines, *defines), fragment))
        return RenderState.make(attribute.set_shader_inputs(**inputs))

    def surface(self, mesh: Mesh, lit: Lit, joints: int = 0, vertex_shader: str = "surface") -> RenderState:
        """`joints` is how many the mesh is posed by, if any."""
        pbr, has_colors = mesh.pbr, mesh.colors is not None
        skinning = _skinning(mesh, joints)
        is_holed = has_holes(mesh)
        if (key := (pbr, has_colors, is_holed, lit, skinning, vertex_shader)) not in self._states:
            if self._shaders:
                lighting = [lit, *["VERTEX_LIGHT"] * (lit == "MERGED"), *["PROBE"] * (lit == "BATCHED")]
                state = self._shaded(
                    pbr, [*lighting, *skinning, *["VERTEX_COLOR"] * has_colors], vertex_shader, is_holed
                )
            else:
                state = with_emulation_inputs(self._fixed(pbr, lit))
            if is_holed and pbr.two_sided and not joints:  # leaves, but not hair
                state = state.compose(_FADING if self._shaders else self._near_leaves)
            if pbr.alpha == "blend":
                state = state.compose(_SEEN_THROUGH)
            self._states[key] = state.add_attrib(_TWO_SIDED) if pbr.two_sided else state
        return self._states[key]

    def water(self, mesh: Mesh, lit: Lit) -> RenderState:
        """A brush's, which ripples and mirrors. Only with shaders."""
        state = self._shaded(mesh.pbr, [lit, "WATER"], "surface", False)
        ripples = ShaderAttrib.make().set_shader_input(
            "ripples", game_texture(self._lease, "water_normal", "normal")
        )
        return state.compose(_SEEN_THROUGH).compose(RenderState.make(ripples, _TWO_SIDED))

    def by_vertex(self, pbr: PbrMaterial) -> RenderState:
        """In fixed function, for an opaque surface that has its light in its vertices."""
        return with_emulation_inputs(self._fixed(replace(pbr, alpha="opaque"), "VERTEX_LIGHT"))

    def caster(self, mesh: Mesh | None = None, joints: int = 0, is_batched: bool = False) -> RenderState:
        """For the shadow pass. Both sides cast, as a wall may have had its far face trimmed away."""
        assert self._shaders
        defines, inputs = [*(_skinning(mesh, joints) if mesh else ()), *["BATCHED"] * is_batched], []
        if mesh and has_holes(mesh):
            defines += ["CUTOUT", *["VERTEX_ALPHA"] * has_vertex_alpha(mesh)]
            inputs = [
                self.holes_input(self._texture(mesh.pbr.color_map) or self.white),
                ShaderInput("cutoff", _cutoff(mesh.pbr, _CASTER_CUTOFF)),
            ]
        attribute = ShaderAttrib.make(self._shaders.get("caster", defines))
        for each in inputs:
            attribute = attribute.set_shader_input(each)
        return RenderState.make(attribute, _TWO_SIDED, _NO_COLOR, ColorAttrib.make_vertex())

    def material_inputs(
        self, pbr: PbrMaterial, is_holed: bool, is_caster: bool = False
    ) -> tuple[list[str], dict[str, Any]]:
        """The definitions and inputs of shaders/finish.glsl, but for the colour map."""
        inputs: dict[str, Any] = {}
        if any(pbr.emission) and not is_caster:
            inputs["emission"] = pbr.emission
            if texture := self._texture(pbr.emission_map):
                inputs["emission_map"] = texture
        defines = [*map(str.upper, inputs), *["UNLIT"] * pbr.unlit, *["CUTOUT"] * is_holed]
        if is_holed:
            inputs["cutoff"] = _cutoff(pbr, _CASTER_CUTOFF if is_caster else _SHADED_CUTOFF)
        return defines, inputs

    def holes_input(self, texture: Texture) -> ShaderInput:
        """A cut-out's colour map, for the shadow pass, where a wood is many leaves deep."""
        if self._settings[options.DETAIL]:
            return self._roughly("color_map", texture)
        sampler = SamplerState(texture.default_sampler)
        sampler.minfilter, sampler.magfilter = SamplerState.FT_nearest_mipmap_nearest, SamplerState.FT_nearest
        return ShaderInput("color_map", texture, sampler)

    def color_input(self, texture: Texture) -> ShaderInput:
        """For a colour map that is not one of ours, filtered as ours are."""
        is_blended = self._settings[options.DETAIL]
        return ShaderInput("color_map", texture) if is_blended else self._roughly("color_map", texture)

    def _roughly(self, name: str, texture: Texture) -> ShaderInput:
        """From one mipmap where quality is not asked for, which in software is twice as quick as from two."""
        sampler = SamplerState(texture.default_sampler)
        if self.anisotropy == 1 and sampler.magfilter != SamplerState.FT_nearest:
            sampler.minfilter = _NEAREST_MIPMAP
        return ShaderInput(name, texture, sampler)

    def _texture(self, picture: TextureImage | None, use: Use = "color") -> Texture | None:
        if (key := (picture, use)) not in self._textures:
            is_halved = not self._settings[options.FINE_TEXTURES]
            self._textures[key] = texture = load_texture(
                self._lease, picture, use, is_halved, self.compression
            )
            if picture and texture and not picture.sampler.is_nearest:
                texture.anisotropic_degree = self.anisotropy
                texture.minfilter = _BLENDED_MIPMAPS if self._settings[options.DETAIL] else _NEAREST_MIPMAP
        return self._textures[key]

    def _shaded(
        self, pbr: PbrMaterial, defines: list[str], vertex_shader: str, is_holed: bool
    ) -> RenderState:
        # Weapons and soldiers keep their shine on any preset: they are few pixels, and the ones looked at.
        shines = self._settings[options.DETAIL] or "PROBE" in defines or pbr.alpha == "blend"
        wanted = {
            "color_map": pbr.color_map,
            "normal_map": pbr.normal_map if self.has_bumps else None,
            "orm_map": pbr.orm_map if shines else None,
        }
        maps = {
            name: texture
            for name, picture in wanted.items()
            if (texture := self._texture(picture, MAP_USES[name]))
        }
        if is_holed:
            maps.setdefault("color_map", self.white)
        more_defines, more_inputs = self.material_inputs(pbr, is_holed)
        switches = {
            "SHINE": shines,
            "TWO_SIDED": pbr.two_sided,
            "BLEND": pbr.alpha == "blend",
        }
        defines = [
            *defines,
            *more_defines,
            *map(str.upper, maps),
            *(name for name, is_on in switches.items() if is_on),
        ]
        factors = {
            "tint": pbr.color,
            "roughness_metalness": (pbr.roughness, pbr.metallic),
            "glow": pbr.glow,
            **more_inputs,
        }
        attribute = self.shader(vertex_shader, defines, "surface", **maps, **factors).get_attrib(ShaderAttrib)
        for name in maps.keys() - {"color_map"}:
            attribute = attribute.set_shader_input(self._roughly(name, maps[name]))
        state = RenderState.make(attribute, ColorAttrib.make_vertex())
        return state.add_attrib(ColorBlendAttrib.make(*PREMULTIPLIED)) if pbr.alpha == "blend" else state

    def _fixed(self, pbr: PbrMaterial, lit: Lit) -> RenderState:
        stages = TextureAttrib.make().add_on_stage(self._doubling, self._texture(pbr.color_map) or self.white)
        if any(pbr.emission):
            stages = stages.add_on_stage(self._screening, _emission_as_shown(pbr))
        state = RenderState.make(stages, ColorAttrib.make_vertex())
        if lit == "PROBE":  # the level's own faces have all this in their vertices already
            color = to_srgb(pbr.color[:3]) / (OVERBRIGHT if pbr.unlit else 1)
            state = state.add_attrib(ColorScaleAttrib.make((*color, pbr.color[3])))
        if pbr.unlit or (lit == "PROBE" and any(pbr.glow)):
            state = state.add_attrib(LightAttrib.make_all_off(), 1)
        if pbr.alpha == "cutout":
            cutoff = _FIXED_CUTOFF if pbr.cutoff is None else pbr.cutoff
            test = AlphaTestAttrib.M_greater_equal if cutoff <= 1 else AlphaTestAttrib.M_never
            return state.add_attrib(AlphaTestAttrib.make(test, min(max(cutoff, 0.0), 1.0)))
        return (
            state.add_attrib(TransparencyAttrib.make(TransparencyAttrib.M_alpha))
            if pbr.alpha == "blend"
            else state
        )


def has_vertex_alpha(mesh: Mesh) -> bool:
    return mesh.pbr.alpha != "opaque" and mesh.colors is not None and bool((mesh.colors[:, 3] < 255).any())


def has_holes(mesh: Mesh) -> bool:
    pbr = mesh.pbr
    return pbr.alpha == "cutout" and (
        pbr.color_map is not None or has_vertex_alpha(mesh) or _cutoff(pbr, _SHADED_CUTOFF) > 1
    )


def _cutoff(pbr: PbrMaterial, otherwise: float) -> float:
    """For the texture's alpha times the vertices'."""
    return (otherwise if pbr.cutoff is None else pbr.cutoff) / max(pbr.color[3], 1e-6)


def _emission_as_shown(pbr: PbrMaterial) -> Texture:
    """Fixed function cannot multiply a second texture before it adds it, so that is done here."""
    pixels = np.full((1, 1, 4), 255, np.uint8)
    if pbr.emission_map:
        try:
            pixels = read_image(pbr.emission_map)
        except ContentError as error:
            log.warning("%s", error)
            pixels[...] = 0
    curves = to_bytes(tone_map(np.outer(pbr.emission, to_linear(np.arange(256) / 255))))
    pixels[..., :3], pixels[..., 3] = curves[np.arange(3), pixels[..., :3]], 255
    texture = byte_texture(pixels)
    texture.minfilter = _BLENDED_MIPMAPS
    if pbr.emission_map:
        apply_sampler(texture, pbr.emission_map.sampler)
    return texture


def _skinning(mesh: Mesh, joints: int) -> tuple[str, ...]:
    if not joints or mesh.weights is None:
        return ()
    return f"JOINTS {skin_size(joints)}", *["RIGID"] * bool(mesh.weights[:, 0].min(initial=1.0) > 0.999)
