"""The open menu as it is drawn: its ground, its page, a passing word, and hints for the device in use."""

import math
from functools import partial

from mozu.client.input.bindings import KeyNames
from mozu.client.menus.briefing_page import draw_briefing
from mozu.client.menus.column_page import draw_column, shade_for_column
from mozu.client.menus.debrief_page import draw_debrief
from mozu.client.menus.list_page import draw_list_page
from mozu.client.menus.loadout_page import draw_loadout_page
from mozu.client.menus.menu import HitArea, Menu, OpenPage
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import SOFT, draw_cover, draw_key, eased
from mozu.client.ui.canvas import AMBER, INK, Canvas, faded
from mozu.core.content.files import File
from mozu.core.content.localization import Texts

ORDER = 25
_REMARK_SECONDS, _UNCOVERING_SECONDS = 5.0, 1.2


class MenuRenderer:
    def __init__(self, canvas: Canvas, menu: Menu, texts: Texts, names: KeyNames, is_animated: bool) -> None:
        self.painter = Painter(canvas, canvas.sheet("menu", ORDER))
        self.cover: File | None = None  # the picture that stands in for the scene
        self._menu, self._texts, self._names, self._is_animated = menu, texts, names, is_animated
        self._place: OpenPage | None = None
        self._glide = self._open_for = 0.0
        self._scene_for = math.inf
        self._remark, self._remark_left = "", 0.0

    @property
    def is_remarking(self) -> bool:
        return self._remark_left > 0

    def remark(self, text: str) -> None:
        self._remark, self._remark_left = text, _REMARK_SECONDS + len(text) * 0.04

    def draw(self, seconds: float, has_scene: bool) -> None:
        menu, pace = self._menu, seconds if self._is_animated else math.inf
        self._open_for = self._open_for + pace if menu.is_open else 0.0
        self._scene_for = self._scene_for + pace if has_scene else 0.0
        self._remark_left -= seconds if menu.is_open else math.inf
        menu.spots = []
        with self.painter.frame():
            if menu.is_open:
                self._draw_ground()
                self._draw_page(pace)
                self.painter.opacity = 1.0
                self._draw_hints()
                self._draw_remark()

    def draw_still(self) -> None:
        """Between two steps of long work, when nothing can move and there is no scene."""
        self._open_for, self._menu.place.age = math.inf, max(self._menu.place.age, 1.0)
        self.draw(0.0, has_scene=False)

    def _draw_ground(self) -> None:
        painter, style = self.painter, self._menu.place.page.style
        if self._scene_for < _UNCOVERING_SECONDS:
            draw_cover(painter, self.cover, 1 - eased(self._scene_for, _UNCOVERING_SECONDS))
        painter.opacity = eased(self._open_for, 0.2)
        if style in ("sheet", "briefing", "loadout"):
            painter.box(painter.screen, faded(INK, 0.83), "wash")
        else:
            shade_for_column(painter, style == "title")

    def _draw_page(self, pace: float) -> None:
        place = self._menu.place
        kept = math.exp(-pace * 24) if place is self._place else 0.0
        self._place, self._glide = place, place.focus + (self._glide - place.focus) * kept
        age = place.age if self._is_animated else math.inf
        if place.page.report:
            draw_debrief(self.painter, self._menu, place.page.report, age)
        elif place.page.style == "sheet":
            keys = self._key("q", "pad_lb"), self._key("e", "pad_rb")
            draw_list_page(self.painter, self._menu, age, self._glide, keys)
        elif place.page.style == "briefing":
            draw_briefing(self.painter, self._menu, age, self._glide)
        elif place.page.style == "loadout":
            draw_loadout_page(self.painter, self._menu, age)
        else:
            draw_column(self.painter, self._menu, age, self._glide)

    def _draw_hints(self) -> None:
        painter, menu, page, row = self.painter, self._menu, self._menu.place.page, self._menu.row
        x, middle = painter.margins[0], painter.screen.height - 44
        hints: tuple[tuple[object, str, str, str], ...] = (
            (row.act or row.entry, "menu.hint.select", "enter", "pad_a"),
            (row.step, "menu.hint.change", "arrow_right", "pad_right"),
            (row.remove, "menu.hint.remove", "delete", "pad_x"),
            (page.can_leave, "menu.hint.back", "escape", "" if page.listen else "pad_b"),
        )
        if menu.editor:
            hints = (
                (True, "menu.hint.done", "enter", "pad_a"),
                (self._names.is_pad_in_use, "menu.hint.letters", "arrow_right", "pad_right"),
                (True, "menu.cancel", "escape", "pad_b"),
            )
        for is_wanted, identifier, key, button in hints:
            if is_wanted:
                name = "← →" if key == "arrow_right" else self._key(key, button or key)
                start, x = x, draw_key(painter, name, x, middle) + 9
                painter.text(words := self._texts(identifier), x, middle + 5, 14, SOFT)
                x += painter.width_of(words, 14) + 28
                rect = Rect(start, middle - 16, x - start - 14, 32)
                menu.spots.append(HitArea(*painter.pixels(rect), act=partial(menu.press, key)))
        if page.seconds:
            left = math.ceil(page.seconds - menu.place.age)
            painter.text(self._texts("menu.hint.countdown", seconds=left), x, middle + 5, 14, AMBER)

    def _draw_remark(self) -> None:
        if self.is_remarking:
            painter = self.painter
            painter.opacity, right = min(self._remark_left, 1.0), painter.margins[1]
            width = min(painter.width_of(self._remark, 14), right - painter.margins[0] - 32)
            painter.box(Rect(right - width - 32, 20, width + 32, 34), faded(INK, 0.85))
            painter.box(Rect(right - width - 32, 20, 3, 34), AMBER)
            painter.text(self._remark, right - width - 14, 42, 14, room=width)

    def _key(self, key: str, button: str) -> str:
        return self._names.of_key(button if self._names.is_pad_in_use else key)
