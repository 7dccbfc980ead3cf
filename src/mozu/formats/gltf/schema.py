"""The parts of glTF 2.0's JSON that the game reads. Anything else in a file is passed over."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from mozu.formats.model import Wrap
from mozu.formats.model_validation import MAX_NUMBER, MAX_VERTICES

Index = Annotated[int, Meta(ge=0)]
Count = Annotated[int, Meta(ge=0, le=3 * MAX_VERTICES)]
Number = Annotated[float, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Triple = tuple[Number, Number, Number]
Quadruple = tuple[Number, Number, Number, Number]

COMPONENT_TYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = 4, 5, 6
WRAPS: dict[int, Wrap] = {10497: "repeat", 33071: "clamp", 33648: "mirror"}
NEAREST, NEAREST_MIPMAP_LINEAR = 9728, 9986


class Part(Struct, rename="camel", kw_only=True):
    name: str | None = None


class Buffer(Part):
    uri: str | None = None


class BufferView(Part):
    buffer: Index
    byte_length: Index
    byte_offset: Index = 0
    byte_stride: Annotated[int, Meta(ge=0, le=252)] = 0


class Run(Part):
    """Numbers somewhere in a buffer view."""

    buffer_view: Index | None = None
    byte_offset: Index = 0
    component_type: Literal[5120, 5121, 5122, 5123, 5125, 5126] = 5126


class Sparse(Part):
    count: Count
    indices: Run
    values: Run


class Accessor(Run, kw_only=True):
    count: Count
    type: str
    normalized: bool = False
    sparse: Sparse | None = None


class Image(Part):
    uri: str | None = None
    buffer_view: Index | None = None


class WebpSource(Part):
    source: Index | None = None


class TextureExtensions(Part):
    webp: WebpSource = field(name="EXT_texture_webp", default_factory=WebpSource)


class TextureSampler(Part):
    mag_filter: int | None = None
    min_filter: int | None = None
    wrap_s: int = 10497
    wrap_t: int = 10497


class Texture(Part):
    source: Index | None = None
    sampler: Index | None = None
    extensions: TextureExtensions = field(default_factory=TextureExtensions)


class UvTransform(Part):
    offset: tuple[Number, Number] = (0.0, 0.0)
    rotation: Number = 0.0
    scale: tuple[Number, Number] = (1.0, 1.0)
    tex_coord: Index | None = None


class TextureUseExtensions(Part):
    transform: UvTransform = field(name="KHR_texture_transform", default_factory=UvTransform)


class TextureUse(Part):
    index: Index | None = None
    tex_coord: Index = 0
    scale: Number = 1.0  # of a normal map
    strength: Number = 1.0  # of an occlusion map
    extensions: TextureUseExtensions = field(default_factory=TextureUseExtensions)

    @property
    def uv_set(self) -> int:
        own = self.extensions.transform.tex_coord
        return self.tex_coord if own is None else own

    @property
    def layout(self) -> tuple[object, ...]:
        """Equal for textures that lie alike on a mesh."""
        transform = self.extensions.transform
        return self.uv_set, transform.offset, transform.rotation, transform.scale


class MetallicRoughness(Part):
    base_color_factor: Quadruple = (1.0, 1.0, 1.0, 1.0)
    base_color_texture: TextureUse = field(default_factory=TextureUse)
    metallic_factor: Number = 1.0
    roughness_factor: Number = 1.0
    metallic_roughness_texture: TextureUse = field(default_factory=TextureUse)


class EmissiveStrength(Part):
    emissive_strength: Number = 1.0


class SpecularGlossiness(Part):
    """The older way to describe a material. Many a downloaded model has no other."""

    diffuse_factor: Quadruple = (1.0, 1.0, 1.0, 1.0)
    diffuse_texture: TextureUse = field(default_factory=TextureUse)
    glossiness_factor: Number = 1.0
    specular_glossiness_texture: TextureUse = field(default_factory=TextureUse)


class Transmission(Part):
    transmission_factor: Number = 0.0
    transmission_texture: TextureUse = field(default_factory=TextureUse)


class MaterialExtras(Part):
    """What Mozu keeps in a material's `extras`."""

    glow: Triple


class MaterialExtensions(Part):
    unlit: Part | None = field(name="KHR_materials_unlit", default=None)
    transmission: Transmission = field(name="KHR_materials_transmission", default_factory=Transmission)
    glossy: SpecularGlossiness | None = field(name="KHR_materials_pbrSpecularGlossiness", default=None)
    emission: EmissiveStrength = field(
        name="KHR_materials_emissive_strength", default_factory=EmissiveStrength
    )


class Material(Part):
    pbr: MetallicRoughness = field(name="pbrMetallicRoughness", default_factory=MetallicRoughness)
    normal_texture: TextureUse = field(default_factory=TextureUse)
    occlusion_texture: TextureUse = field(default_factory=TextureUse)
    emissive_texture: TextureUse = field(default_factory=TextureUse)
    emissive_factor: Triple = (0.0, 0.0, 0.0)
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    alpha_cutoff: Number = 0.5
    double_sided: bool = False
    extras: Any = None
    extensions: MaterialExtensions = field(default_factory=MaterialExtensions)

    def __post_init__(self) -> None:
        if (glossy := self.extensions.glossy) and self.pbr.base_color_texture.index is None:
            self.pbr = MetallicRoughness(
                base_color_factor=glossy.diffuse_factor,
                base_color_texture=glossy.diffuse_texture,
                metallic_factor=0.0,
                roughness_factor=max(1.0 - glossy.glossiness_factor, 0.5),  # its map, which dulls it, is lost
            )


class Primitive(Part):
    attributes: dict[str, Index]
    indices: Index | None = None
    material: Index | None = None
    mode: int = TRIANGLES
    targets: list[dict[str, Index]] = field(default_factory=list)
    extras: Any = None


class Mesh(Part):
    primitives: list[Primitive]
    weights: list[Number] = field(default_factory=list)
    extras: Any = None


class Instancing(Part):
    attributes: dict[str, Index] = field(default_factory=dict)


class NodeExtensions(Part):
    instancing: Instancing = field(name="EXT_mesh_gpu_instancing", default_factory=Instancing)


class Node(Part):
    extensions: NodeExtensions = field(default_factory=NodeExtensions)
    children: list[Index] = field(default_factory=list)
    mesh: Index | None = None
    skin: Index | None = None
    camera: Index | None = None
    weights: list[Number] = field(default_factory=list)
    matrix: Annotated[list[Number], Meta(min_length=16, max_length=16)] | None = None
    translation: Triple = (0.0, 0.0, 0.0)
    rotation: Quadruple = (0.0, 0.0, 0.0, 1.0)
    scale: Triple = (1.0, 1.0, 1.0)


class Skin(Part):
    joints: Annotated[list[Index], Meta(min_length=1)]
    inverse_bind_matrices: Index | None = None


class Target(Part):
    path: str
    node: Index | None = None


class Channel(Part):
    sampler: Index
    target: Target


class Sampler(Part):
    input: Index
    output: Index
    interpolation: Literal["LINEAR", "STEP", "CUBICSPLINE"] = "LINEAR"


class ClipExtras(Part):
    """What Mozu keeps in an animation's `extras`."""

    duration: Number = 0.0
    events: list[tuple[Number, str]] = field(default_factory=list)
    notes: dict[str, Number] = field(default_factory=dict)
    # Seconds and weights, for morph targets that no mesh in this file has.
    morphs: dict[str, Annotated[list[tuple[Number, Number]], Meta(min_length=1)]] = field(
        default_factory=dict
    )


class Animation(Part):
    channels: list[Channel]
    samplers: list[Sampler]
    extras: Any = None


class Scene(Part):
    nodes: list[Index] = field(default_factory=list)


class Root(Part):
    scene: Index = 0
    scenes: list[Scene] = field(default_factory=list)
    nodes: list[Node] = field(default_factory=list)
    meshes: list[Mesh] = field(default_factory=list)
    skins: list[Skin] = field(default_factory=list)
    animations: list[Animation] = field(default_factory=list)
    materials: list[Material] = field(default_factory=list)
    textures: list[Texture] = field(default_factory=list)
    samplers: list[TextureSampler] = field(default_factory=list)
    images: list[Image] = field(default_factory=list)
    accessors: list[Accessor] = field(default_factory=list)
    buffer_views: list[BufferView] = field(default_factory=list)
    buffers: list[Buffer] = field(default_factory=list)
    extensions: Any = None
    extensions_used: list[str] = field(default_factory=list)
    extensions_required: list[str] = field(default_factory=list)
