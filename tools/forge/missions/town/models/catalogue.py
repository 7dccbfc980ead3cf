"""The town's models by name: how each is written, and how it is placed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np

from forge.levels.kit.site import Point, Site
from forge.missions.town.models import sheet
from forge.missions.town.models.bench import Bench, Patch
from forge.modelling.normals import area_vectors
from mozu.core.arrays import F64, I64
from mozu.core.content.files import File
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.formats.model import Mesh, Model, PbrMaterial, TextureImage
from mozu.formats.panda.writer import write_bam
from mozu.formats.transforms import unit
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays
from mozu.level.scenery.light_tracing import spiral

WARM, COOL, ROSY = "255 200 140", "214 236 255", "255 130 84"
_BRIGHTEST = 4.0  # glow
_SHADE_REACH, _DEEPEST_SHADE = 0.35, 0.7
_TO_FACE_NORTH = np.array([-1.0, -1.0, 1.0])

Builder = Callable[..., None]


@dataclass(frozen=True)
class Lamp:
    point: Point
    light: float
    color: str = WARM
    cone: float = 0.0  # degrees, downward; 0 shines every way


@dataclass(frozen=True)
class Entry:
    build: Callable[[Bench], None]
    material: str  # what stops creatures and bullets; "" for what stops nothing
    on: Literal["floor", "wall", "air"]
    lamp: Lamp | None


MODELS: dict[str, Entry] = {}


def model(
    material: str = "",
    on: Literal["floor", "wall", "air"] = "floor",
    lamp: Lamp | None = None,
    kinds: dict[str, Any] | None = None,
) -> Callable[[Builder], Builder]:
    """Enters a builder under its own name; or as NAME_KIND for each of `kinds`, whose value it is given."""

    def enter(build: Builder) -> Builder:
        builders: dict[str, Builder] = {
            f"_{kind}": partial(_with_kind, build, value) for kind, value in (kinds or {}).items()
        }
        for suffix, each in (builders or {"": build}).items():
            MODELS[build.__name__ + suffix] = Entry(each, material, on, lamp)
        return build

    return enter


def _with_kind(build: Builder, kind: Any, bench: Bench) -> None:
    build(bench, kind)


def put(
    site: Site,
    name: str,
    x: float = 0,
    y: float = 0,
    z: float = 0,
    turn: float = 0,
    *,
    is_lit: bool = True,
    **keys: float,
) -> None:
    """With its front to the site's -Y until it is turned, and with its lamp if it has one."""
    entry, place = MODELS[name], site.at(x, y, z, turn)
    stops: dict[str, Any] = {"material": entry.material} if entry.material else {"solid": 0}
    place.entity("misc_model", (0, 0, 0), 270, model=f"models/town/{name}.bam", merge=1, **stops | keys)
    if entry.lamp and is_lit:
        shine(place, entry.lamp)


def shine(site: Site, lamp: Lamp) -> None:
    aim: dict[str, Any] = {"angles": "90 0 0", "cone": lamp.cone} if lamp.cone else {}
    site.entity("light_spot" if aim else "light", lamp.point, light=lamp.light, _color=lamp.color, **aim)


def write_models(root: Path) -> None:
    sheet.write_sheet(root)
    picture = TextureImage(File.on_disk(root / sheet.PATH))
    for name, entry in MODELS.items():
        entry.build(bench := Bench())
        patches, meshes = [each for each in bench.patches if not _is_hidden(each, entry.on)], []
        for glow in (0.0, _BRIGHTEST):
            if own := [patch for patch in patches if bool(patch.stuff.glow) == bool(glow)]:
                finish = PbrMaterial(
                    "lit" if glow else "unlit", roughness=0.62, glow=(glow,) * 3, color_map=picture
                )
                meshes.append(_mesh(name, own, finish))
        write_bam(Model(meshes), root / f"models/town/{name}.bam")


def _is_hidden(patch: Patch, on: str) -> bool:
    """Whether it lies flat against the floor or the wall that its model is on."""
    inward = np.array({"floor": (0, 0, -1), "wall": (0, 1, 0), "air": (0, 0, 0)}[on])
    return bool((patch.normals @ inward > 0.99).all() and (patch.points @ inward > -1e-6).all())


def _mesh(name: str, patches: list[Patch], finish: PbrMaterial) -> Mesh:
    firsts = np.cumsum([0, *(len(patch.points) for patch in patches)])
    points, normals = (
        np.concatenate([getattr(each, key) for each in patches]) for key in ("points", "normals")
    )
    triangles = np.concatenate(
        [patch.triangles + first for patch, first in zip(patches, firsts, strict=False)]
    )
    triangles = triangles[np.linalg.norm(area_vectors(points, triangles), axis=1) > 1e-9]
    uvs = np.concatenate([sheet.uvs_in(patch.stuff.picture, patch.places) for patch in patches])
    tints = [
        to_linear(np.array(each.stuff.color) / 255) * (each.stuff.glow / _BRIGHTEST or 1) for each in patches
    ]
    colors = np.repeat(tints, np.diff(firsts), axis=0)
    if not any(finish.glow):
        colors *= 1 - _DEEPEST_SHADE * _enclosure(points, normals, triangles)[:, None]
    used, triangles = np.unique(triangles, return_inverse=True)
    positions, facing, places = (
        each[used].astype(np.float32) for each in (points * _TO_FACE_NORTH, normals * _TO_FACE_NORTH, uvs)
    )
    shades = to_bytes(np.insert(to_srgb(colors[used]), 3, 1, axis=1))
    return Mesh(name, finish, positions, facing, places, triangles.reshape(-1, 3).astype(np.int32), shades)


def _enclosure(points: F64, normals: F64, triangles: I64) -> F64:
    """The share of each vertex's view that the model itself takes, from a little inside its face."""
    starts = points.copy()
    starts[triangles] = 0.65 * points[triangles] + 0.35 * points[triangles].mean(axis=1, keepdims=True)
    ways = unit(normals[:, None] + spiral(32))
    starts = np.broadcast_to((starts + 0.004 * normals)[:, None], ways.shape)
    tree = build_bvh(points[triangles], np.ones(len(triangles), np.uint8))
    hits = cast_rays(tree, starts.reshape(-1, 3), (starts + _SHADE_REACH * ways).reshape(-1, 3))
    return (hits.triangles >= 0).reshape(len(points), -1).mean(axis=1)
