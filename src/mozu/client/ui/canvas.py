"""Flat drawing in whole pixels, from the window's top left corner. Text lies texel on pixel."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal

from noto_cjk_sans_jp_regular import FONT_PATH
from panda3d.core import (
    BitMask32,
    CardMaker,
    DynamicTextFont,
    NodePath,
    SamplerState,
    TextNode,
    TransparencyAttrib,
)

from mozu.client.screen import Screen
from mozu.client.ui.word_wrap import wrap
from mozu.core.content.files import File

Color = tuple[float, float, float, float]
Align = Literal["left", "centre", "right"]
DESIGN_LINES = 720  # sizes are given for a window this tall
_SPACE = 0.24  # of the size; the font's own is too narrow for small words to stand apart

WHITE: Color = (0.96, 0.96, 0.94, 1.0)
FAINT: Color = (0.96, 0.96, 0.94, 0.62)
AMBER: Color = (1.0, 0.74, 0.25, 1.0)
RED: Color = (0.95, 0.25, 0.2, 1.0)
INK: Color = (0.03, 0.035, 0.045, 1.0)


def faded(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], color[3] * opacity


@cache
def _face() -> DynamicTextFont:
    return DynamicTextFont(File.on_disk(str(FONT_PATH)).filename)


class Canvas:
    def __init__(self, screen: Screen, order: int = 0, scale: Callable[[], float] = lambda: 1.0) -> None:
        """One of a higher order lies on top. `scale` enlarges all that is drawn on it."""
        self._screen, self._scale = screen, scale
        self._root = screen.render2d.attach_new_node("canvas", order)
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._root.set_bin("unsorted", 0)  # in the order of the scene graph
        self._fonts: dict[int, DynamicTextFont] = {}
        self.width = self.height = 0
        self.unit = 1.0  # pixels to a designed one
        self.px = cache(self._px)
        self.fit()

    def fit(self) -> None:
        """Before drawing a frame, in case the window has changed."""
        if (self.width, self.height) != self._screen.size:
            self.width, self.height = self._screen.size
            self._root.set_pos_hpr_scale((-1, 0, 1), (0, 0, 0), (2 / self.width, 1, 2 / self.height))
            self._fonts.clear()
        if (unit := self._scale() * min(self.height, self.width * 0.75) / DESIGN_LINES) != self.unit:
            self.unit = unit
            self.px.cache_clear()

    def set_visible(self, is_visible: bool) -> None:
        self._root.show() if is_visible else self._root.hide()

    def close(self) -> None:
        self._root.remove_node()

    def sheet(self, name: str, order: int) -> NodePath:
        """A node to draw under. A higher order lies on top."""
        return self._root.attach_new_node(name, order)

    def panels(self) -> list[dict[str, Any]]:
        """For `dump hud`: each sheet that shows something, under its own name."""
        found = []
        for sheet in self._root.children if not self._root.is_hidden() else ():
            drawn = [(node, box) for node in _drawn(sheet) if (box := node.get_tight_bounds(self._root))]
            if drawn:
                xs, ys = zip(*((round(at.x), round(-at.z)) for _, box in drawn for at in box), strict=True)
                words = (node.node().text for node, _ in drawn if isinstance(node.node(), TextNode))
                rect = [max(min(xs), 0), max(min(ys), 0), min(max(xs), self.width), min(max(ys), self.height)]
                found.append({"id": sheet.name.replace(" ", "_"), "text": " ".join(words), "rect": rect})
        return found

    def veil_below(self, order: int, is_veiled: bool) -> None:
        """Keeps the lower sheets from every camera, whether their owners show them or not."""
        for sheet in self._root.children:
            if sheet.get_sort() < order:
                (sheet.hide if is_veiled else sheet.show)(BitMask32.lower_on(31))

    def _px(self, size: float) -> int:
        """A designed size in this window's pixels."""
        return max(round(size * self.unit), 1)

    def font(self, pixels: int) -> DynamicTextFont:
        """One for each size, since a glyph is crisp only at the size that it was made."""
        if pixels not in self._fonts:
            font = self._fonts[pixels] = _face().make_copy()
            font.clear()
            font.set_scale_factor(1)
            font.set_pixels_per_unit(pixels)
            font.page_size = (max(512, 4 * pixels),) * 2
            font.minfilter = font.magfilter = SamplerState.FT_nearest
            font.poly_margin = 0
            font.space_advance = round(_SPACE * pixels + 0.5) / pixels
        return self._fonts[pixels]


def _drawn(path: NodePath) -> Iterator[NodePath]:
    if not path.is_hidden(BitMask32.bit(0)) and path.get_sa() > 0.0:
        node = path.node()
        if node.text.strip() if isinstance(node, TextNode) else node.is_geom_node():
            yield path
        for child in path.children:
            yield from _drawn(child)


class Box:
    def __init__(self, sheet: NodePath) -> None:
        card = CardMaker("box")
        card.set_frame(0, 1, -1, 0)
        card.set_has_uvs(True)
        self.node = sheet.attach_new_node(card.generate())
        self._shown: tuple[object, ...] = ()
        self.node.hide()

    def show(self, x: int, y: int, width: int, height: int, color: Color) -> None:
        if (wanted := (x, y, width, height, color)) != self._shown:
            self._shown = wanted
            self.node.set_pos_hpr_scale((x, 0, -y), (0, 0, 0), (max(width, 1e-3), 1, max(height, 1e-3)))
            self.node.set_color(color)
            self.node.show() if width > 0 and height > 0 and color[3] > 0 else self.node.hide()

    def hide(self) -> None:
        self.show(0, 0, 0, 0, INK)


class Label:
    """One line of text, with a shadow that keeps it legible on snow and sky alike."""

    SMALLEST = 10  # pixels

    def __init__(
        self, canvas: Canvas, sheet: NodePath, size: float, align: Align = "left", has_shadow: bool = True
    ) -> None:
        self._canvas, self._size, self._align = canvas, size, align
        self._text = TextNode("label")
        self._text.set_shadow_color(0, 0, 0, 0.7 * has_shadow)
        self._node = sheet.attach_new_node(self._text)
        self._shown: tuple[object, ...] = ()
        self._color: Color | None = None
        self._measured: tuple[object, ...] = ()
        self._width = 0

    @property
    def pixels(self) -> int:
        return max(self._canvas.px(self._size), self.SMALLEST)

    def width_of(self, text: str) -> int:
        pixels = self.pixels
        if (asked := (text, font := self._canvas.font(pixels))) != self._measured:
            self._text.font, self._measured = font, asked
            self._width = round(self._text.calc_width(_plain(text)) * pixels) if text else 0
        return self._width

    def wrapped(self, text: str, width: int) -> list[str]:
        return wrap(text, width, self.width_of)

    def show(self, text: str, x: int, baseline: int, color: Color = WHITE) -> None:
        pixels = self.pixels
        if (wanted := (text, x, baseline, pixels)) != self._shown:
            self._shown = wanted
            width = self.width_of(text)
            self._text.set_shadow(*(max(pixels // 28, 1) / pixels,) * 2)
            self._text.text = _plain(text)
            left = x - {"left": 0, "centre": width // 2, "right": width}[self._align]
            # Panda3D maps a glyph's corners to the middles of texels, so they go on the middles of pixels.
            self._node.set_pos_hpr_scale((left + 0.5, 0, -baseline - 0.5), (0, 0, 0), pixels)
        if color != self._color:
            self._color = color
            self._node.set_color_scale(color)

    def hide(self) -> None:
        self.show("", 0, 0)


def _plain(text: str) -> str:
    """Panda3D reads some control characters as markup. Text from files and users must stay text."""
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)
