"""What the HUD draws besides text. Each is white, to be tinted, and is kept for as long as it is in use."""

import logging
import math
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import numpy as np
from panda3d.core import Geom, GeomNode, RenderState, Texture, TextureAttrib
from PIL import Image, ImageChops, ImageDraw

from mozu.client.render.geoms import make_geom
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.ui.canvas import Color
from mozu.core.arrays import F64, U8
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.images import read_image
from mozu.formats.model import TextureImage

Glyph = Literal[
    "cross", "diamond", "tick", "arrow", "chevron", "pointer", "open pointer", "dot", "dart",
    "clock", "flag", "key", "person", "star", "warning",
]  # fmt: skip
_Outline = list[tuple[float, float]]


def _round(radius: float, corners: int) -> _Outline:
    angles = np.arange(corners) * math.tau / corners
    return [(radius * math.sin(angle), radius * math.cos(angle)) for angle in angles]


def _mirrored(right: _Outline) -> _Outline:
    return right + [(-x, y) for x, y in reversed(right)]


def _moved(outline: _Outline, across: float, down: float) -> _Outline:
    return [(x + across, y + down) for x, y in outline]


_BOW = _moved((2 * _round(0.52, 16))[5:20], -0.48, 0)
_TEETH = [(1, 0.52), (0.72, 0.52), (0.72, 0.16), (0.54, 0.16), (0.54, 0.46), (0.28, 0.46), (0.28, 0.16)]
_HEAD = _moved(_round(0.42, 16)[1:9], 0, -0.52)[::-1]
_POINTER = _mirrored([(0.9, -0.5), (0, 0.95)])
# Each is an outline and its holes, with y down. Those that are turned keep within a circle of radius 1.
_GLYPHS: dict[Glyph, list[_Outline]] = {
    "cross": [_mirrored([(0.3, -0.9), (0.3, -0.3), (0.9, -0.3), (0.9, 0.3), (0.3, 0.3), (0.3, 0.9)])],
    "diamond": [_round(1.0, 4), _round(0.56, 4)],
    "tick": [[(-0.95, 0.1), (-0.65, -0.2), (-0.28, 0.17), (0.65, -0.75), (0.95, -0.45), (-0.28, 0.78)]],
    "arrow": [_mirrored([(0, -1), (0.75, -0.05), (0.2, -0.05), (0.2, 0.92)])],
    "chevron": [_mirrored([(0, -0.85), (0.92, 0.2), (0.6, 0.52), (0, -0.18)])],
    "pointer": [_POINTER],
    "open pointer": [_POINTER, _mirrored([(0.42, -0.23), (0, 0.45)])],
    "dot": [_round(0.8, 16)],
    "dart": [_mirrored([(0, -1), (0.66, 0.75), (0, 0.36)])],
    "clock": [
        _round(0.95, 24),
        [(-0.12, -0.68), (0.12, -0.68), (0.12, -0.12), (0.56, -0.12), (0.56, 0.12), (-0.12, 0.12)],
    ],
    "flag": [[(-0.75, -0.95), (0.9, -0.85), (0.5, -0.35), (0.9, 0.15), (-0.5, 0.15), (-0.5, 1), (-0.75, 1)]],
    "key": [[*_BOW[::-1], (1, -0.18), *_TEETH], _moved(_round(0.2, 12), -0.55, 0)],
    "person": [_mirrored([*_HEAD, (0.2, 0.02), (0.62, 0.16), (0.82, 0.45), (0.86, 0.95)])],
    "star": [[_round(0.44 if index % 2 else 1.05, 10)[index - 5] for index in range(10)]],
    "warning": [
        _mirrored([(0, -0.95), (1.0, 0.85)]),
        _mirrored([(0.13, -0.35), (0.09, 0.28)]),
        _moved(_round(0.13, 8), 0, 0.56),
    ],
}
_SAMPLES = 4  # to a pixel's side
_RIM = 0.85  # its opacity
log = logging.getLogger(__name__)


def node_of(*geoms: Geom, state: RenderState | None = None) -> GeomNode:
    node = GeomNode("shape")
    for geom in geoms:
        node.add_geom(geom, state or RenderState.make_empty())
    return node


def strip(places: F64, opacities: F64, color: Color = (1, 1, 1, 1)) -> Geom:
    """A grid of quads, from (rows, columns, 2) places with y up and (rows, columns) opacities."""
    colors = np.column_stack([np.tile(color[:3], (opacities.size, 1)), opacities.ravel()])
    row = opacities.shape[1]
    corners = np.arange(opacities.size).reshape(opacities.shape)[:-1, :-1].ravel()
    triangles = np.add.outer(corners, (0, 1, row + 1, 0, row + 1, row)).astype(np.int32)
    return make_geom({"vertex": np.insert(places.reshape(-1, 2), 1, 0, axis=1), "color": colors}, triangles)


def bands(angles: F64, radii: F64, opacities: F64, color: Color = (1, 1, 1, 1)) -> Geom:
    """Rings, from (rings, angles) radii and opacities. Angles run clockwise from the top."""
    return strip(np.dstack([radii * np.sin(angles), radii * np.cos(angles)]), opacities, color)


@lru_cache(64)
def card(texture: Texture | None = None) -> GeomNode:
    """A square of side 1 about the origin."""
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], float)
    columns = {
        "vertex": np.insert(corners - 0.5, 1, 0, axis=1),
        "texcoord": corners,
        "color": np.ones((4, 4)),
    }
    geom = make_geom(columns, np.array([(0, 1, 2), (0, 2, 3)], np.int32))
    return node_of(geom, state=RenderState.make(TextureAttrib.make(texture)) if texture else None)


@lru_cache(128)
def rounded(width: int, height: int, radius: int) -> GeomNode:
    """In pixels about the origin, with sides that fade over one. Few triangles, for software renderers."""
    radius = min(radius, width // 2, height // 2)
    angles = np.linspace(0, math.pi / 2, 3 + radius // 4)
    xs, ys = width / 2 - radius * (1 - np.sin(angles)), height / 2 - radius * (1 - np.cos(angles))
    xs, ys = np.r_[xs, xs[::-1]][:, None], np.r_[ys, -ys[::-1]][:, None]
    columns = xs * (-1, -1, 1, 1) + (-0.5, 0.5, -0.5, 0.5)
    return node_of(strip(np.dstack([columns, ys + 0 * columns]), np.tile([0.0, 1, 1, 0], (len(xs), 1))))


@lru_cache(32)
def sector(inner: int, outer: int, radians: float, gap: int) -> GeomNode:
    """Of a ring in pixels, at the top, with smooth edges. Two side by side are `gap` apart."""
    radii = np.array([max(inner - 0.5, 0.0), inner + 0.5, outer - 0.5, outer + 0.5])[:, None]
    edge = radians / 2 - gap / 2 / np.maximum(radii, 1)
    inside = (edge - (gap > 0) / np.maximum(radii, 1)) * np.linspace(-1, 1, math.ceil(radians * 12) + 2)
    angles = np.hstack([-edge, inside, edge])
    opacities = np.outer([inner == 0, 1, 1, 0], [0, *[1] * inside.shape[1], 0]).astype(float)
    return node_of(bands(angles, radii + 0 * angles, opacities))


@lru_cache(128)
def picture(draw: Callable[..., U8], *arguments: object) -> GeomNode:
    """A `card` of the RGBA pixels that `draw(*arguments)` gives."""
    return card(clamped(byte_texture(draw(*arguments))))


def fitted(file: File, side: int) -> U8:
    """A picture, made to fit a square. One that cannot be read is reported, and shows as a warning sign."""
    try:
        image = Image.fromarray(read_image(TextureImage(file)))
    except ContentError as error:
        log.warning("%s", error)
        return glyph("warning", side)
    scale, square = side / max(image.size), Image.new("RGBA", (side, side))
    width, height = (max(round(each * scale), 1) for each in image.size)
    square.paste(image.resize((width, height)), ((side - width) // 2, (side - height) // 2))
    return np.array(square)


def glyph(name: Glyph, side: int) -> U8:
    """With a dark rim, which keeps it in sight against the sky."""
    fine, rim = side * _SAMPLES, max(round(side / 14), 1) * _SAMPLES
    ink, around = Image.new("L", (fine, fine)), Image.new("L", (fine, fine))
    for index, outline in enumerate(_GLYPHS[name]):
        points = [tuple(fine / 2 - 0.5 + each * (fine / 2 - rim) for each in point) for point in outline]
        ImageDraw.Draw(ink).polygon(points, 0 if index else 255)
        ImageDraw.Draw(around).line(points + points[:2], round(255 * _RIM), 2 * rim, "curve")
    cover, alpha = (np.array(each.reduce(_SAMPLES), float) for each in (ink, ImageChops.lighter(ink, around)))
    return np.dstack([255 * cover / np.maximum(alpha, 1)] * 3 + [alpha]).astype(np.uint8)
