"""Flat drawing in whole pixels, from the window's top left corner. Text lies texel on pixel."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, Literal

from panda3d.core import BitMask32, CardMaker, NodePath, TransparencyAttrib

from mozu.client.screen import Screen
from mozu.client.ui import lettering
from mozu.client.ui.word_wrap import wrap

Color = lettering.Color
Align = Literal["left", "centre", "right"]
DESIGN_LINES = 720  # sizes are given for a window this tall

WHITE: Color = (0.96, 0.96, 0.94, 1.0)
FAINT: Color = (0.96, 0.96, 0.94, 0.62)
AMBER: Color = (1.0, 0.74, 0.25, 1.0)
RED: Color = (0.95, 0.25, 0.2, 1.0)
BLUE: Color = (0.5, 0.8, 1.0, 1.0)
GREEN: Color = (0.52, 0.9, 0.55, 1.0)
GREY: Color = (0.78, 0.8, 0.82, 1.0)
CORAL: Color = (1.0, 0.56, 0.5, 1.0)  # for words, where red is too dark to read
INK: Color = (0.03, 0.035, 0.045, 1.0)


def faded(color: Color, opacity: float) -> Color:
    return color[0], color[1], color[2], color[3] * opacity


class Canvas:
    def __init__(self, screen: Screen, order: int = 0, scale: Callable[[], float] = lambda: 1.0) -> None:
        """One of a higher order lies on top. `scale` enlarges all that is drawn on it."""
        self._screen, self._scale = screen, scale
        self._root = screen.render2d.attach_new_node("canvas", order)
        self._root.set_transparency(TransparencyAttrib.M_alpha)
        self._root.set_bin("unsorted", 0)  # in the order of the scene graph
        self.width = self.height = 0
        self.unit = 1.0  # pixels to a designed one
        self.px = cache(self._px)
        self.fit()

    def fit(self) -> None:
        """Before drawing a frame, in case the window has changed."""
        if (self.width, self.height) != self._screen.size:
            self.width, self.height = self._screen.size
            self._root.set_pos_hpr_scale((-1, 0, 1), (0, 0, 0), (2 / self.width, 1, 2 / self.height))
        if (unit := self._scale() * min(self.height, self.width * 0.75) / DESIGN_LINES) != self.unit:
            self.unit = unit
            self.px.cache_clear()

    @property
    def is_visible(self) -> bool:
        return not self._root.is_hidden()

    def set_visible(self, is_visible: bool) -> None:
        self._root.show() if is_visible else self._root.hide()

    def close(self) -> None:
        self._root.remove_node()

    def sheet(self, name: str, order: int) -> NodePath:
        """A node to draw under. A higher order lies on top."""
        return self._root.attach_new_node(name, order)

    def drawn_below(self, order: int) -> list[dict[str, Any]]:
        """For `dump hud`: the name and bounds of each lower sheet that shows something."""
        found = []
        for sheet in self._root.children if self.is_visible else ():
            nodes = _drawn(sheet) if sheet.get_sort() < order else ()
            if corners := [at for node in nodes for at in node.get_tight_bounds(self._root) or ()]:
                xs, ys = [round(at.x) for at in corners], [round(-at.z) for at in corners]
                rect = [max(min(xs), 0), max(min(ys), 0), min(max(xs), self.width), min(max(ys), self.height)]
                found.append({"id": sheet.name.replace(" ", "_"), "rect": rect})
        return found

    def veil_below(self, order: int, is_veiled: bool) -> None:
        """Keeps the lower sheets from every camera, whether their owners show them or not."""
        for sheet in self._root.children:
            if sheet.get_sort() < order:
                (sheet.hide if is_veiled else sheet.show)(BitMask32.lower_on(31))

    def _px(self, size: float) -> int:
        """A designed size in this window's pixels."""
        return max(round(size * self.unit), 1)


def _drawn(path: NodePath) -> Iterator[NodePath]:
    if not path.is_hidden(BitMask32.bit(0)) and path.get_sa() > 0.0:
        if path.node().is_geom_node():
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
    """One line of text in a designed size, for the menus and the console."""

    SMALLEST = 10  # pixels

    def __init__(
        self, canvas: Canvas, sheet: NodePath, size: float, align: Align = "left", is_outlined: bool = False
    ) -> None:
        self._canvas, self._size, self._align, self._is_outlined = canvas, size, align, is_outlined
        self._line = lettering.Lettering(sheet)

    @property
    def pixels(self) -> int:
        return max(self._canvas.px(self._size), self.SMALLEST)

    def width_of(self, text: str) -> int:
        return lettering.text_width(text, self.pixels)

    def wrapped(self, text: str, width: int) -> list[str]:
        return wrap(text, width, self.width_of)

    def show(self, text: str, x: int, baseline: int, color: Color = WHITE) -> None:
        pixels, width = self.pixels, self.width_of(text)
        self._line.write(text, pixels, self._is_outlined, is_firm=False)
        self._line.put(
            x - {"left": 0, "centre": width // 2, "right": width}[self._align], baseline, pixels, color
        )

    def hide(self) -> None:
        self.show("", 0, 0)
