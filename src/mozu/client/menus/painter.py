"""Immediate-mode drawing of a whole screen in designed units, and the images that the menus use."""

import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import ColorAttrib, NodePath, Texture, TextureStage
from PIL import Image, ImageFilter

from mozu.client.menus.weapon_pictures import weapon_picture
from mozu.client.render.textures import byte_texture, clamped, mipmapped
from mozu.client.ui import layout
from mozu.client.ui.canvas import WHITE, Align, Box, Canvas, Color, Label, faded
from mozu.client.ui.panel_node import PanelNode
from mozu.client.ui.parts import Part, Style, laid
from mozu.client.ui.word_wrap import shorten
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.formats.images import read_image
from mozu.formats.model import TextureImage

_LARGEST, _BLURRED = (1280, 1280), (160, 160)
log = logging.getLogger(__name__)

_WIDEST = 1400  # of what is laid out; a wider window has more scenery to either side
_LEADING = 1.55
_LEAST_UNIT = 0.6
_LEVEL, _UPRIGHT = (960, 720), (660, 1100)


def upright_scale(width: int, height: int) -> float:
    """How much larger the menus are in a tall window, where what lay side by side is stacked."""
    level, upright = (min(width / across, height / down) for across, down in (_LEVEL, _UPRIGHT))
    return max(upright / level, 1.0)


class MenuImages:
    def __init__(self) -> None:
        self._read: dict[tuple[File, bool], Texture | None] = {}
        self.deadline = math.inf
        self._graded: tuple[File, bytes, Texture | None] | None = None  # only the last
        self._weapons: dict[File, Texture | None] = {}  # by their models
        across = np.linspace(1.0, 0.0, 256)
        ramp = np.full((1, 256, 4), 255, np.uint8)
        ramp[..., 3] = 255 * across * across * (3 - 2 * across)
        self.ramp = clamped(byte_texture(ramp))  # solid on the left, clear on the right

    def art(self, name: str) -> Texture | None:
        return self.of(content(f"textures/menu/{name}.png"))

    def of(self, file: File | None, is_blurred: bool = False) -> Texture | None:
        """None for one that cannot be read, which is reported once."""
        if file and (file, is_blurred) not in self._read:
            self._read[file, is_blurred] = _texture(file, is_blurred)
        return self._read[file, is_blurred] if file else None

    def graded(self, file: File, curve: bytes) -> Texture | None:
        if self._graded is None or self._graded[:2] != (file, curve):
            self._graded = file, curve, self.of(file) and _texture(file, False, curve)
        return self._graded[2]

    def weapon(self, model: File | None) -> Texture | None:
        """Drawing one for the first time is slow, so after the deadline it is left for another frame."""
        if model and model not in self._weapons and time.perf_counter() < self.deadline:
            try:
                self._weapons[model] = mipmapped(byte_texture(weapon_picture(model)))
            except ContentError as error:
                log.warning("%s", error)
                self._weapons[model] = None
        return self._weapons.get(model) if model else None

    def forget(self) -> None:
        self._weapons.clear()
        self._read.clear()
        self._graded = None


def _texture(file: File, is_blurred: bool, curve: bytes = b"") -> Texture | None:
    try:
        image = Image.fromarray(read_image(TextureImage(file)))
    except ContentError as error:
        log.warning("%s", error)
        return None
    image.thumbnail(_BLURRED if is_blurred else _LARGEST)
    pixels = np.array(image.filter(ImageFilter.GaussianBlur(3 * is_blurred)))
    if curve:
        pixels[..., :3] = np.frombuffer(curve, np.uint8)[pixels[..., :3]]
    return mipmapped(byte_texture(pixels))


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Painter:
    """The screen is at least 960 by 720 units, or upright 660 by 1100.

    Washes lie under boxes, then come pictures, then text.
    """

    def __init__(self, canvas: Canvas, sheet: NodePath) -> None:
        self.pictures = MenuImages()
        self.opacity = 1.0
        self._canvas = canvas
        self._layers = {
            name: sheet.attach_new_node(name, order)
            for order, name in enumerate(("wash", "box", "picture", "part", "text"))
        }
        self._layers["part"].set_attrib(ColorAttrib.make_vertex())
        self._pools: dict[Hashable, list[Any]] = defaultdict(list)
        self._used: dict[Hashable, int] = {}
        self._gauges: dict[float, Label] = {}
        self._fitted = lru_cache(512)(self._fit)

    @property
    def screen(self) -> Rect:
        return Rect(0, 0, self._canvas.width / self._canvas.unit, self._canvas.height / self._canvas.unit)

    @property
    def is_upright(self) -> bool:
        return upright_scale(self._canvas.width, self._canvas.height) > 1.0

    @property
    def margins(self) -> tuple[float, float]:
        """Where things begin and end, across."""
        width = self.screen.width
        left = max(width - _WIDEST, 0) / 2 + min(width, _WIDEST) * 0.068
        return left, width - left

    @contextmanager
    def frame(self) -> Iterator[None]:
        """What is not drawn inside it is gone."""
        before, self._used, self.opacity = self._used, {}, 1.0
        yield
        for kind, count in before.items():
            for spare in self._pools[kind][self._used.get(kind, 0) : count]:
                spare.hide()

    def pixels(self, rect: Rect) -> tuple[int, int, int, int]:
        """Left, top, right and bottom."""
        unit = self._canvas.unit
        left, top = round(rect.x * unit), round(rect.y * unit)
        right, bottom = round((rect.x + rect.width) * unit), round((rect.y + rect.height) * unit)
        return left, top, max(right, left + (rect.width > 0)), max(bottom, top + 1)

    def box(self, rect: Rect, color: Color, layer: str = "box", texture: Texture | None = None) -> Box:
        box: Box = self._take(layer, lambda: Box(self._layers[layer]))
        left, top, right, bottom = self.pixels(rect)
        box.show(left, top, right - left, bottom - top, faded(color, self.opacity))
        box.node.set_texture(texture) if texture else box.node.clear_texture()
        box.node.clear_tex_transform()
        return box

    def picture(self, rect: Rect, texture: Texture | None, color: Color, layer: str = "picture") -> None:
        """Cropped to fill the rectangle."""
        if texture:
            excess = texture.get_x_size() / texture.get_y_size() * rect.height / rect.width
            across, up = min(1 / excess, 1.0), min(excess, 1.0)
            node = self.box(rect, color, layer, texture).node
            node.set_tex_scale(TextureStage.get_default(), across, up)
            node.set_tex_offset(TextureStage.get_default(), (1 - across) / 2, (1 - up) / 2)

    def part(self, rect: Rect, sized: Callable[[int, int], Part]) -> None:
        """One of the HUD's, made from the rectangle's width and height in pixels."""
        place = layout.Rect(*self.pixels(rect))
        width, height = place.size
        block = laid(sized(width, height), Style(max(self._canvas.unit, _LEAST_UNIT), height, 2), width)
        self._take("part", lambda: PanelNode(self._layers["part"], "part")).show(block, place, self.opacity)

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        color: Color = WHITE,
        align: Align = "left",
        room: float = _WIDEST,
    ) -> None:
        if text:
            label = self._take(
                (size, align),
                lambda: Label(self._canvas, self._layers["text"], size, align),
            )
            unit = self._canvas.unit
            (text,) = self._fitted(text, size, room, 1, unit)
            label.show(text, round(x * unit), round(baseline * unit), faded(color, self.opacity))

    def paragraph(
        self, text: str, x: float, top: float, size: float, room: float, color: Color, most_rows: int = 8
    ) -> float:
        """Gives where it ends."""
        leading = self._leading(size)
        rows = self._fitted(text, size, room, most_rows, self._canvas.unit) if text else []
        for index, row in enumerate(rows):
            self.text(row, x, top + (index + 0.7) * leading, size, color)
        return top + len(rows) * leading

    def height_of(self, text: str, size: float, room: float, most_rows: int) -> float:
        """As a paragraph."""
        return len(self._fitted(text, size, room, most_rows, self._canvas.unit)) * self._leading(size)

    def width_of(self, text: str, size: float) -> float:
        return self._gauge(size).width_of(text) / self._canvas.unit

    def _fit(self, text: str, size: float, room: float, most_rows: int, unit: float) -> list[str]:
        gauge, width = self._gauge(size), max(round(room * unit), 1)
        rows = gauge.wrapped(text, width) if most_rows > 1 else [text]
        last = shorten(" ".join(rows[most_rows - 1 :]), width, gauge.width_of)
        return rows if len(rows) < most_rows else [*rows[: most_rows - 1], last]

    def _leading(self, size: float) -> float:
        return self._gauge(size).pixels / self._canvas.unit * _LEADING

    def _gauge(self, size: float) -> Label:
        if size not in self._gauges:
            self._gauges[size] = Label(self._canvas, NodePath("unseen"), size)
        return self._gauges[size]

    def _take(self, kind: Hashable, make: Callable[[], Any]) -> Any:
        pool, index = self._pools[kind], self._used.get(kind, 0)
        if index == len(pool):
            pool.append(make())
        self._used[kind] = index + 1
        return pool[index]
