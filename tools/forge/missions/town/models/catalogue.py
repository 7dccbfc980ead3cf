"""The town's models by name: how each is written, and how it is placed."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Literal

import numpy as np

from forge.benchwork.bench import Bench, Patch
from forge.benchwork.meshes import as_model
from forge.levels.kit.site import Point, Site
from forge.missions.town.models.goods import GOODS
from forge.missions.town.models.sheet import SHEET
from mozu.formats.model import PbrMaterial
from mozu.formats.panda.writer import write_bam

WARM, COOL, ROSY = "255 200 140", "214 236 255", "255 130 84"

Builder = Callable[..., None]
STOCKED_OR_BARE = {"": True, "bare": False}  # its goods are part of it, or are left to be loose things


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
            kind and f"_{kind}": partial(_with_kind, build, value) for kind, value in (kinds or {}).items()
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
    """With its front to the site's -Y until it is turned, and with its lamp and its goods."""
    goods, name = GOODS.get(name), f"{name}_bare" if f"{name}_bare" in MODELS else name
    entry, place = MODELS[name], site.at(x, y, z, turn)
    stops: dict[str, Any] = {"material": entry.material} if entry.material else {"solid": 0}
    place.entity("misc_model", (0, 0, 0), 270, model=f"models/town/{name}.bam", merge=1, **stops | keys)
    if entry.lamp and is_lit:
        shine(place, entry.lamp)
    if goods:
        goods(place)


def shine(site: Site, lamp: Lamp) -> None:
    aim: dict[str, Any] = {"angles": "90 0 0", "cone": lamp.cone} if lamp.cone else {}
    site.entity("light_spot" if aim else "light", lamp.point, light=lamp.light, _color=lamp.color, **aim)


def write_models(root: Path) -> None:
    finish = PbrMaterial("unlit", roughness=0.62, color_map=SHEET.write(root))
    for name, entry in MODELS.items():
        entry.build(bench := Bench())
        patches = [each for each in bench.patches if not _is_hidden(each, entry.on)]
        write_bam(as_model(name, patches, SHEET, finish, "lit"), root / f"models/town/{name}.bam")


def _is_hidden(patch: Patch, on: str) -> bool:
    """Whether it lies flat against the floor or the wall that its model is on."""
    inward = np.array({"floor": (0, 0, -1), "wall": (0, 1, 0), "air": (0, 0, 0)}[on])
    return bool((patch.normals @ inward > 0.99).all() and (patch.points @ inward > -1e-6).all())
