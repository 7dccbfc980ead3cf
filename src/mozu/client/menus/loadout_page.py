"""The page on which a loadout is chosen: its slots, and beside them one weapon or the whole kit."""

import math
import time
from functools import partial

from mozu.client.menus.menu import HitArea, Menu
from mozu.client.menus.page import Kit, Row, Showpiece
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import GREYED, PURE, RULE, SOFT, eased
from mozu.client.ui.canvas import AMBER, FAINT, INK, WHITE, Color, faded

_TOP, _FOOT, _GUTTER, _GAP, _APART = 132, 84, 40, 4, 12
_TALLEST_ROW, _THUMB, _FIGURE = 62, 104, 27
_RACK_ROW, _FEWEST_COLUMNS, _MOST_COLUMNS = 54, 4, 7
_PATIENCE = 0.03  # seconds of a frame in which new pictures are begun
_FELT: Color = (0.115, 0.135, 0.165, 0.94)


def draw_loadout_page(painter: Painter, menu: Menu, age: float) -> None:
    page, (left, right) = menu.place.page, painter.margins
    painter.pictures.deadline = time.perf_counter() + (_PATIENCE if age < math.inf else math.inf)
    painter.text(page.kicker, left, 56, 16, AMBER, room=right - left)
    painter.text(page.title, left - 1, 98, 36)
    start = left + painter.width_of(page.title, 36) + 24
    painter.text(page.text, right, 96, 15, FAINT, "right", right - start)
    painter.box(Rect(left, _TOP - 16, right - left, 1), RULE)
    whole = Rect(left, _TOP, right - left, painter.screen.height - _FOOT - _TOP)
    if painter.is_upright:
        slots = whole._replace(height=min(whole.height - 440, len(page.rows) * _TALLEST_ROW))
        stand = whole._replace(y=_TOP + slots.height + 16, height=whole.height - slots.height - 16)
    else:
        slots = whole._replace(width=whole.width * 0.41)
        stand = whole._replace(x=left + slots.width + _GUTTER, width=whole.width - slots.width - _GUTTER)
    _draw_slots(painter, menu, slots, age)
    painter.opacity = eased(age, 0.3)
    if kit := menu.row.kit:
        _draw_choice(painter, menu, kit, stand)
    else:
        _draw_all(painter, [row.kit for row in page.rows if row.kit], stand)


def _draw_slots(painter: Painter, menu: Menu, area: Rect, age: float) -> None:
    """Slots of one group lie closer together."""
    rows = menu.place.page.rows
    groups = [row.kit.group if row.kit else "" for row in rows]
    gaps = [
        _APART if index and group != groups[index - 1] else _GAP * bool(index)
        for index, group in enumerate(groups)
    ]
    height, y = min((area.height - sum(gaps)) / len(rows), _TALLEST_ROW), area.y
    for index, row in enumerate(rows):
        painter.opacity = eased(age - 0.02 * index, 0.25)
        rect, has_focus = Rect(area.x, y + gaps[index], area.width, height), index == menu.place.focus
        y = rect.y + height
        act = (lambda: None) if row.kit else None
        menu.spots.append(HitArea(*painter.pixels(rect), index, act, needs_click=True))
        if row.kit:
            _draw_slot(painter, menu, index, row.kit.shown, rect)
        else:
            _draw_button(painter, row, rect, has_focus)


def _draw_button(painter: Painter, row: Row, rect: Rect, has_focus: bool) -> None:
    painter.box(rect, AMBER if has_focus else faded(AMBER, 0.16))
    middle = rect.x + rect.width / 2, rect.y + rect.height / 2 + 7
    painter.text(row.label, *middle, 20, INK if has_focus else AMBER, "centre", rect.width - 20)


def _draw_slot(painter: Painter, menu: Menu, index: int, piece: Showpiece, rect: Rect) -> None:
    (x, y, width, height), has_focus = rect, index == menu.place.focus
    painter.box(rect, faded(WHITE, 0.14 if has_focus else 0.05))
    painter.box(thumb := Rect(x, y, _THUMB, height), _FELT)
    _draw_weapon(painter, piece, thumb, 5)
    left, middle, row = x + _THUMB + 14, y + height / 2, menu.place.page.rows[index]
    painter.text(row.label, left, middle - 5, 12, AMBER if has_focus else FAINT)
    color = GREYED if not piece.model else WHITE if has_focus else SOFT
    painter.text(piece.title, left, middle + 15, 17, color, room=width - _THUMB - 90)
    if has_focus:
        painter.box(rect._replace(width=4), AMBER, "picture")
    for way, arrow, at in ((-1, "‹", x + width - 56), (1, "›", x + width - 20)) if row.step else ():
        painter.text(arrow, at, middle + 8, 26, AMBER if has_focus else GREYED, "centre")
        menu.spots.append(
            HitArea(
                *painter.pixels(Rect(at - 18, y, 36, height)),
                index,
                partial(menu.step, way),
                needs_click=True,
            )
        )


def _draw_choice(painter: Painter, menu: Menu, kit: Kit, area: Rect) -> None:
    """From the top: the weapon, its name and figures, and a rack of all that the slot can take."""
    (x, y, width, height), piece = area, kit.shown
    columns = len(kit.rack) if len(kit.rack) < _MOST_COLUMNS else -(-len(kit.rack) // 2)
    columns = min(max(columns, _FEWEST_COLUMNS), _MOST_COLUMNS)
    first = kit.rack.index(piece) // (2 * columns) * 2 * columns
    rack = list(enumerate(kit.rack))[first : first + 2 * columns]
    foot = y + height - -(-len(rack) // columns) * (_RACK_ROW + _GAP) + _GAP
    painter.box(stage := Rect(x, y, width, foot - y - 2 * _FIGURE - 108), _FELT)
    _draw_weapon(painter, piece, stage, 20)
    top = y + stage.height + 32
    painter.text(piece.title, x, top, 24, room=width * 0.6)
    painter.text(piece.count, x + width, top, 15, AMBER, "right", width * 0.38)
    painter.paragraph(piece.about, x, top + 9, 15, width, SOFT, 1 if piece.figures else 3)
    half = (width - 28) / 2
    for index, (name, share, value) in enumerate(piece.figures):
        left, line = x + index % 2 * (half + 28), top + 62 + index // 2 * _FIGURE
        bar = Rect(left + 0.27 * half, line - 7, 0.42 * half, 4)
        painter.text(name, left, line, 14, FAINT, room=0.27 * half - 4)
        painter.box(bar, faded(WHITE, 0.16))
        painter.box(bar._replace(width=bar.width * min(max(share, 0.03), 1.0)), AMBER)
        painter.text(value, left + half, line, 14, WHITE, "right", 0.3 * half)
    each = (width + _GAP) / columns
    for place, (index, other) in enumerate(rack):
        rect = Rect(
            x + place % columns * each, foot + place // columns * (_RACK_ROW + _GAP), each - _GAP, _RACK_ROW
        )
        painter.box(rect, faded(WHITE, 0.2) if other is piece else _FELT)
        _draw_weapon(painter, other, rect, 6, PURE if other is piece else faded(PURE, 0.85))
        if other is piece:
            painter.box(Rect(rect.x, rect.y + _RACK_ROW - 3, rect.width, 3), AMBER)
        menu.spots.append(
            HitArea(*painter.pixels(rect), act=partial(menu.adjust, partial(kit.choose, index)))
        )


def _draw_all(painter: Painter, kits: list[Kit], area: Rect) -> None:
    """Laid out as for an inspection: each long gun by itself, and the small things in a row."""
    large = [[kit.shown] for kit in kits if kit.group == "primary"]
    small = [kit.shown for kit in kits if kit.group in ("sidearm", "equipment")]
    shelves, y = large + [small] * bool(small), area.y
    for shelf in shelves:
        height, each = (area.height + _GAP) / len(shelves), (area.width + _GAP) / len(shelf)
        for index, piece in enumerate(shelf):
            painter.box(rect := Rect(area.x + index * each, y, each - _GAP, height - _GAP), _FELT)
            _draw_weapon(painter, piece, rect._replace(height=rect.height - 18), 26 if shelf is small else 14)
            top = y + height - 8 - painter.height_of(piece.title, 14, rect.width - 20, 2)
            painter.paragraph(piece.title, rect.x + 10, top, 14, rect.width - 20, SOFT, 2)
            if shelf is not small:
                painter.text(piece.count, rect.x + rect.width - 10, y + height - 14, 14, FAINT, "right")
        y += height


def _draw_weapon(painter: Painter, piece: Showpiece, rect: Rect, margin: float, color: Color = PURE) -> None:
    if texture := painter.pictures.weapon(piece.model):
        across, down = texture.get_x_size(), texture.get_y_size()
        scale = max(min((rect.width - 2 * margin) / across, (rect.height - 2 * margin) / down), 1e-3)
        x, y = rect.x + (rect.width - across * scale) / 2, rect.y + (rect.height - down * scale) / 2
        painter.box(Rect(x, y, across * scale, down * scale), color, "picture", texture)
    elif not piece.model:
        painter.text("—", rect.x + rect.width / 2, rect.y + rect.height / 2 + 6, 17, GREYED, "centre")
