"""The loose things by name, and what several of them are built with."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from forge.benchwork.bench import Bench
from forge.benchwork.meshes import as_model
from forge.benchwork.stuffs import Stuff
from forge.levels.kit.site import Span, around
from forge.loose.labels import SHEET
from mozu.formats.model import PbrMaterial
from mozu.formats.panda.writer import write_bam

Builder = Callable[..., None]

_GLOSSY = ("glass", "ceramic", "metal", "plastic", "rubber")  # two finishes, so two draws for a shelf full
_DULLED = (0.72, 0.7, 0.66, 1.0)  # by use, like all that stands round them
_THINGS: dict[str, tuple[Builder, str]] = {}


def thing(material: str, **kinds: Any) -> Callable[[Builder], Builder]:
    """Enters a builder under its own name; or as NAME_KIND for each of `kinds`, whose value it is given."""

    def enter(build: Builder) -> Builder:
        for kind, value in kinds.items():
            _THINGS[f"{build.__name__}_{kind}"] = partial(build, kind=value), material
        if not kinds:
            _THINGS[build.__name__] = build, material
        return build

    return enter


def write_things(root: Path) -> None:
    """Each one's PBR material has the name of what it is made of, so a level need not say."""
    picture = SHEET.write(root)
    for name, (build, material) in _THINGS.items():
        build(bench := Bench())
        finish = PbrMaterial(material, _DULLED, 0.35 if material in _GLOSSY else 0.8, color_map=picture)
        write_bam(as_model(name, bench.patches, SHEET, finish, material), root / f"models/loose/{name}.bam")


def turned(bench: Bench, sides: int, *bands: tuple[Stuff, Sequence[Span]]) -> None:
    """Bands of (height, radius) rows, with a crease between each and the next, on a flat foot."""
    stuff, ((z, radius), *_) = bands[0]
    foot = Stuff(stuff.color if stuff.picture in ("plain", "grain") else (150, 128, 96), glow=stuff.glow)
    bench.lathe([(z, 0), (z, radius)], foot, sides)
    for stuff, rows in bands:
        bench.lathe(rows, stuff, sides)


def posts(bench: Bench, width: float, depth: float, z: Span, thickness: float, stuff: Stuff) -> None:
    """Four, closed at their ends, which show when the thing is knocked over."""
    for x, y in np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, depth / 2):
        bench.box(around(x, thickness), around(y, thickness), z, stuff)


def labelled(bench: Bench, width: float, depth: float, z: Span, stuff: Stuff, label: Stuff) -> None:
    """A box with a picture on its front and its back."""
    bench.box(around(0, width), around(0, depth), z, stuff, lacks="fb")
    for side in bench.both_ways():
        side.card(around(0, width), -depth / 2, z, label)


def handle(bench: Bench, width: float, z: Span, stuff: Stuff, radius: float = 0.008) -> None:
    half = width / 2
    bench.rod(
        [(-half, 0, z[0]), (-0.7 * half, 0, z[1]), (0.7 * half, 0, z[1]), (half, 0, z[0])], radius, stuff
    )
