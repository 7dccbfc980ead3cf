"""A model as plain data: what every model format is read to and written from.

All of it is in game space: metres, Z up, facing +Y. Quaternions are x, y, z, w. Matrices act on
column vectors, so the translation is `matrix[:3, 3]`.
"""

from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from mozu.core.arrays import F32, F64, I32, U8, Vec
from mozu.core.content.files import File

Quat = tuple[float, float, float, float]
Wrap = Literal["repeat", "clamp", "mirror"]
AlphaMode = Literal["opaque", "cutout", "blend"]


@dataclass(frozen=True, slots=True)
class Sampler:
    """What lies beyond an image's edges, and whether its pixels show as squares."""

    wrap_u: Wrap = "repeat"
    wrap_v: Wrap = "repeat"
    is_nearest: bool = False


@dataclass(frozen=True, slots=True)
class TextureImage:
    """An image file, or one that `file` embeds as `data` (the bytes of a PNG or JPEG)."""

    file: File
    data: bytes = field(default=b"", repr=False)
    sampler: Sampler = Sampler()


@dataclass(frozen=True, slots=True)
class PbrMaterial:
    """How a surface looks, as in glTF: factors are linear, and multiply their maps."""

    name: str = ""
    color: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    roughness: float = 0.85
    metallic: float = 0.0
    glow: Vec = (0.0, 0.0, 0.0)  # light given off, as a multiple of the surface's colour
    color_map: TextureImage | None = None
    normal_map: TextureImage | None = None  # tangent space; green points along +v, up the image
    orm_map: TextureImage | None = None  # occlusion, roughness, metalness
    alpha: AlphaMode = "opaque"
    two_sided: bool = False
    cutoff: float | None = None  # the least alpha that a cutout keeps; None leaves the renderer some slack
    emission: Vec = (0.0, 0.0, 0.0)  # light given off, whatever the surface's colour
    emission_map: TextureImage | None = None
    unlit: bool = False  # it shows its own colour in any light

    @property
    def is_luminous(self) -> bool:
        """Whether all of it gives off light, as a bulb does."""
        return any(self.glow) or (any(self.emission) and self.emission_map is None)


@dataclass(slots=True)
class Morph:
    """A morph target: how far vertices move for each 1 of its weight. All of one name share that weight."""

    name: str
    vertices: I32  # (moved,), rising
    positions: F32  # (moved, 3)
    normals: F32 | None = None  # (moved, 3); None leaves them to follow from the positions
    weight: float = 0.0  # at rest. The mesh's own vertices have that much of it already


@dataclass(slots=True)
class Mesh:
    """Triangles with one material, in the model's space and rest pose, counter-clockwise from the front."""

    name: str  # of the part; a part with several materials is several meshes
    pbr: PbrMaterial
    positions: F32  # (vertices, 3)
    normals: F32  # (vertices, 3), of unit length
    uvs: F32  # (vertices, 2); v = 0 is the image's bottom row
    triangles: I32  # (triangles, 3)
    colors: U8 | None = None  # (vertices, 4), sRGB
    joints: U8 | None = None  # (vertices, 4), indices into Model.joints
    weights: F32 | None = None  # (vertices, 4), summing to 1
    morphs: list[Morph] = field(default_factory=list)


@dataclass(slots=True)
class Joint:
    """A bone at rest, relative to its parent. Its inverse bind matrix follows from that."""

    name: str
    parent: int  # an earlier joint, or -1
    translation: Vec = (0.0, 0.0, 0.0)
    rotation: Quat = (0.0, 0.0, 0.0, 1.0)
    scale: Vec = (1.0, 1.0, 1.0)


@dataclass(slots=True)
class Marker:
    """A named place on a model, such as `muzzle`, in the model's space and rest pose."""

    name: str
    position: Vec
    rotation: Quat = (0.0, 0.0, 0.0, 1.0)
    joint: int = -1  # the joint that it follows, if any


@dataclass(slots=True)
class Track:
    """Sparse keys for one property of one bone, relative to the bone's parent."""

    bone: str
    channel: Literal["translation", "rotation", "scale"]
    times: F32  # (keys,) seconds, rising
    values: F32  # (keys, 3), or (keys, 4) for a rotation
    stepped: bool = False


@dataclass(slots=True)
class MorphTrack:
    """Keys for the weight of a morph target."""

    morph: str
    times: F32  # (keys,) seconds, rising
    values: F32  # (keys,)
    stepped: bool = False


@dataclass(slots=True)
class Clip:
    name: str
    duration: float  # seconds
    tracks: list[Track]
    events: list[tuple[float, str]] = field(default_factory=list)  # seconds, name
    notes: dict[str, float] = field(default_factory=dict)  # such as the ground speed of a walk
    morph_tracks: list[MorphTrack] = field(default_factory=list)


@dataclass(slots=True)
class Model:
    meshes: list[Mesh] = field(default_factory=list)
    joints: list[Joint] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    clips: list[Clip] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def triangle_count(self) -> int:
        return sum(len(mesh.triangles) for mesh in self.meshes)

    def bounds(self) -> F64:
        """(2, 3): the least and the greatest corner; zeros if there are no vertices."""
        ends = [end(m.positions, 0) for m in self.meshes if len(m.positions) for end in (np.min, np.max)]
        return np.array([np.min(ends, 0), np.max(ends, 0)], np.float64) if ends else np.zeros((2, 3))
