"""Pages that fill the screen: a list that scrolls, with tabs above it and a card beside or below it."""

from bisect import bisect
from functools import partial

from mozu.client.input.line_editor import LineEditor
from mozu.client.menus.lobby_page import draw_party
from mozu.client.menus.medals import draw_medal, draw_medals
from mozu.client.menus.menu import HitArea, Menu
from mozu.client.menus.page import Card, Row
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import (
    FACT_HEIGHT,
    GREYED,
    PURE,
    RULE,
    SOFT,
    draw_chart,
    draw_facts,
    draw_key,
    draw_postcard,
    eased,
)
from mozu.client.ui.canvas import AMBER, FAINT, INK, WHITE, Color, faded

_TOP, _FOOT, _ROW_HEIGHT, _GUTTER, _PADDING = 178, 84, 41, 52, 18
_MARK = "◆"
_CARD_HEIGHT = 420  # at least, when it is under the list
_ABOUT_HEIGHT = 90  # of a card's text, where a party has the card's place
_CONTROL = 216  # the width of a slider, or of a choice with its arrows


def draw_list_page(painter: Painter, menu: Menu, age: float, glide: float, tab_keys: tuple[str, str]) -> None:
    """`glide` is the focus as it slides from row to row."""
    page, (left, right) = menu.place.page, painter.margins
    painter.text(page.title, left - 1, 96, 36, room=right - left)
    painter.box(Rect(left, _TOP - 20, right - left, 1), RULE)
    if page.tabs:
        _draw_tabs(painter, menu, left, tab_keys)
    else:
        painter.text(page.text, left, _TOP - 42, 16, FAINT, room=right - left)
    whole = Rect(left, _TOP, right - left, painter.screen.height - _FOOT - _TOP)
    if painter.is_upright:
        rows = min(len(page.rows), int((whole.height - _CARD_HEIGHT) // _ROW_HEIGHT))
        area = whole._replace(height=max(rows, 1) * _ROW_HEIGHT)
        card = whole._replace(y=_TOP + area.height + _PADDING, height=whole.height - area.height - _PADDING)
    else:
        area = whole._replace(width=whole.width * (0.58 if page.tabs else 0.48))
        card = whole._replace(x=left + area.width + _GUTTER, width=whole.width - area.width - _GUTTER)
    _draw_list(painter, menu, area, age, glide)
    painter.opacity = eased(age, 0.3)
    if page.party is None:
        _draw_card(painter, menu.row.card, card)
        return
    top = area.y + min(area.height, len(page.rows) * _ROW_HEIGHT) + 10
    painter.paragraph(menu.row.card.text, left + _PADDING, top, 15, area.width - _PADDING, FAINT, 4)
    below = _ABOUT_HEIGHT * painter.is_upright
    draw_party(painter, page.party, card._replace(y=card.y + below, height=card.height - below))


def _draw_tabs(painter: Painter, menu: Menu, x: float, keys: tuple[str, str]) -> None:
    """Those furthest from the open one are left out if there is no room for all."""
    page, middle = menu.place.page, _TOP - 44
    x = draw_key(painter, keys[0], x, middle) + 8
    room = painter.margins[1] - x - (x - painter.margins[0])
    widths = {index: painter.width_of(label, 17) + 28 for index, (label, _) in enumerate(page.tabs)}
    while sum(widths.values()) > room and len(widths) > 1:
        del widths[max(widths, key=lambda index: abs(index - page.tab))]
    for index, width in widths.items():
        rect = Rect(x, middle - 18, width, 42)
        painter.text(page.tabs[index][0], x + 14, middle + 6, 17, WHITE if index == page.tab else FAINT)
        if index == page.tab:
            painter.box(Rect(x + 8, _TOP - 22, rect.width - 16, 3), AMBER)
        menu.spots.append(HitArea(*painter.pixels(rect), act=partial(menu.choose_tab, index)))
        x += rect.width
    draw_key(painter, keys[1], x + 8, middle)


def _draw_list(painter: Painter, menu: Menu, area: Rect, age: float, glide: float) -> None:
    place, rows, shown = menu.place, menu.place.page.rows, int(area.height // _ROW_HEIGHT)
    place.top = max(min(place.top, place.focus, len(rows) - shown), place.focus - shown + 1, 0)
    if rows:
        y = area.y + min(max(glide - place.top, 0), shown - 1) * _ROW_HEIGHT
        painter.box(Rect(area.x, y + 1, area.width, _ROW_HEIGHT - 2), faded(WHITE, 0.09))
        painter.box(Rect(area.x, y + 1, 4, _ROW_HEIGHT - 2), AMBER)
    if len(rows) > shown:
        track = Rect(area.x + area.width + 10, area.y, 3, shown * _ROW_HEIGHT)
        each = track.height / len(rows)
        painter.box(track, RULE)
        painter.box(track._replace(y=track.y + place.top * each, height=shown * each), FAINT)
    for line, index in enumerate(range(place.top, min(place.top + shown, len(rows)))):
        painter.opacity = eased(age - 0.015 * line, 0.25)
        rect = Rect(area.x, area.y + line * _ROW_HEIGHT, area.width, _ROW_HEIGHT)
        menu.spots.append(HitArea(*painter.pixels(rect), index))
        _draw_row(painter, menu, index, rect)


def _draw_row(painter: Painter, menu: Menu, index: int, rect: Rect) -> None:
    row, has_focus = menu.place.page.rows[index], index == menu.place.focus
    color = GREYED if not (row.is_enabled or row.is_plain) else WHITE if has_focus else SOFT
    if row.entry and (not row.step or (has_focus and menu.editor)):
        _draw_entry(painter, row, menu.editor if has_focus else None, rect, color)
        return
    control = rect._replace(x=rect.x + rect.width - _PADDING - _CONTROL, width=_CONTROL)
    right, baseline = control.x + _CONTROL, rect.y + 26
    taken = _CONTROL if row.step else min(painter.width_of(row.value, 16), _CONTROL)
    if row.best:
        painter.text(row.best, right, baseline, 16, WHITE if has_focus else SOFT, "right")
        room = max(painter.width_of(row.best, 16), 50) + 38
        draw_medal(painter, row.grade, Rect(right - room + 10, rect.y + 9, 22, 22))
        right, taken = right - room, taken + room
    painter.text(
        row.label, rect.x + _PADDING, baseline, 18, color, room=rect.width - 2 * _PADDING - taken - 8
    )
    if row.share is not None:
        track = _draw_slider(painter, row, control, has_focus)
        menu.spots.append(HitArea(*painter.pixels(track), index, is_slider=True))
    elif row.step:
        painter.text(row.value, control.x + _CONTROL / 2, baseline, 16, color, "centre", _CONTROL - 36)
        for way, arrow, x in ((-1, "‹", control.x + 6), (1, "›", right - 6)):
            painter.text(arrow, x, baseline + 1, 26, AMBER if has_focus else GREYED, "centre")
            around = control._replace(x=x - 24, width=48)
            menu.spots.append(HitArea(*painter.pixels(around), index, partial(menu.step, way)))
    else:
        painter.text(row.value, right, baseline, 16, AMBER if has_focus else FAINT, "right", _CONTROL)


def _draw_entry(painter: Painter, row: Row, editor: LineEditor | None, rect: Rect, color: Color) -> None:
    """Text that is too long for its field slides, so that the cursor is in view."""
    assert row.entry
    label, baseline = min(painter.width_of(row.label, 18) + 2, rect.width / 2), rect.y + 26
    painter.text(row.label, rect.x + _PADDING, baseline, 18, color, room=label)
    field = Rect(
        rect.x + label + 2 * _PADDING, rect.y + 5, rect.width - label - 3 * _PADDING, _ROW_HEIGHT - 10
    )
    painter.box(field, faded(INK, 0.7))
    painter.box(field._replace(y=field.y + field.height - 1, height=1), AMBER if editor else GREYED)
    left, room, text = field.x + 8, field.width - 16, row.value
    if editor:
        before = editor.before
        hidden = bisect(range(len(before)), -room + 24, key=lambda at: -painter.width_of(before[at:], 16))
        text = editor.text[hidden:]
        painter.box(Rect(left + painter.width_of(before[hidden:], 16), field.y + 6, 2, 19), AMBER, "picture")
    shown = text or ("" if editor else row.entry.hint)
    painter.text(shown, left, baseline, 16, WHITE if text else GREYED, room=room)


def _draw_slider(painter: Painter, row: Row, control: Rect, has_focus: bool) -> Rect:
    track, color = control._replace(width=_CONTROL - 68), AMBER if has_focus else SOFT
    filled, middle = track.width * (row.share or 0.0), control.y + _ROW_HEIGHT / 2
    painter.box(Rect(track.x, middle - 1, track.width, 3), faded(WHITE, 0.2))
    painter.box(Rect(track.x, middle - 1, filled, 3), color)
    painter.box(
        Rect(track.x + filled - 2, middle - 8, 5, 17), WHITE if has_focus else (0.78, 0.78, 0.77, 1.0)
    )
    painter.text(row.value, control.x + _CONTROL, control.y + 26, 16, WHITE if has_focus else SOFT, "right")
    return track


def _draw_test_card(painter: Painter, card: Card, rect: Rect) -> float:
    """The marks, under the picture if there is one. Gives where they end."""
    (x, y, width, height), marks = rect, card.marks
    painter.box(Rect(x - 1, y - 1, width + 2, height + 2), RULE)
    painter.box(rect, (0.0, 0.0, 0.0, 1.0))
    if picture := card.picture and painter.pictures.graded(card.picture, card.curve):
        painter.picture(rect._replace(height=height * 0.7), picture, PURE)
        y, height = y + height * 0.7, height * 0.3
    size = round(0.72 * min(width / len(marks), height))
    for index, grey in enumerate(marks):
        middle = x + width * (index + 0.5) / len(marks)
        painter.text(_MARK, middle, y + height / 2 + 0.38 * size, size, (grey, grey, grey, 1.0), "centre")
    return y + height


def _draw_card(painter: Painter, card: Card, area: Rect) -> None:
    x, top, width, _ = area
    if card.chart:
        below = 42 * bool(card.title) + 84 * bool(card.text) + len(card.facts) * FACT_HEIGHT
        height = max(area.height - below - 16, 120)
        draw_chart(painter, card.chart, Rect(x, top + 2, width, height))
        top += height + 14
    elif card.has_frame:
        height = min(width * 9 / 16, area.height - 120 - len(card.facts) * FACT_HEIGHT)
        draw_postcard(painter, card, Rect(x, top + 2, width, height))
        top += height + 14
    if card.marks:
        height = min(width * 0.75, area.height - 120)
        top = _draw_test_card(painter, card, Rect(x, top + 2, width, height)) + 14
    if card.title:
        end = draw_medals(painter, card.medals, x + width, top + 20, 28)
        painter.text(card.title, x, top + 28, 22, room=end - x)
        top += 42
    room = area.y + area.height - top - len(card.facts) * FACT_HEIGHT
    top = painter.paragraph(card.text, x, top, 16, width, SOFT, max(int(room // 28), 2))
    draw_facts(painter, card.facts, x, top + 12, width)
