"""A briefing: its orders and choices on one side, and its map and facts on the other."""

from mozu.client.menus.menu import HitArea, Menu
from mozu.client.menus.page import Page
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import FACT_HEIGHT, GREYED, SOFT, draw_chart, draw_facts, eased
from mozu.client.ui.canvas import FAINT, WHITE, faded

_TOP, _FOOT, _GUTTER, _ROW_HEIGHT = 146, 80, 44, 36
_SIZES = 16, 15, 14, 13, 12
_SHARES = 0.45, 0.52, 0.6  # of the width, for the orders: in a small window letters stop shrinking
_MOST_ROWS = 30


def draw_briefing(painter: Painter, menu: Menu, age: float, glide: float) -> None:
    """`glide` is the focus as it slides from row to row. On an upright screen the map comes first."""
    page, (left, right) = menu.place.page, painter.margins
    painter.opacity = eased(age, 0.3)
    orders = Rect(left, _TOP, right - left, painter.screen.height - _FOOT - _TOP)
    if painter.is_upright:
        beside = orders._replace(height=orders.height * 0.5)
        orders = orders._replace(y=_TOP + beside.height + 14, height=orders.height * 0.5 - 14)
    else:
        room = orders.height - len(page.rows) * _ROW_HEIGHT - 8
        widths = [orders.width * each for each in _SHARES]
        fitting = (each for each in widths if _height_of(painter, page, _SIZES[-1], each) <= room)
        orders = orders._replace(width=next(fitting, widths[-1]))
        x = left + orders.width + _GUTTER
        beside = Rect(x, 48, right - x, painter.screen.height - _FOOT - 48)
    painter.text(page.kicker, left, 62, 16, page.accent, room=orders.width)
    painter.text(page.title, left - 2, 108, 36, room=orders.width)
    painter.box(Rect(left, 126, 56, 3), page.accent)
    chart = beside._replace(height=beside.height - len(page.facts) * FACT_HEIGHT - 8)
    if page.chart:
        draw_chart(painter, page.chart, chart)
    draw_facts(painter, page.facts, beside.x, chart.y + chart.height + 8, beside.width)
    top = orders.y + orders.height - len(page.rows) * _ROW_HEIGHT
    _draw_paragraphs(painter, page, orders._replace(height=top - orders.y - 8))
    _draw_rows(painter, menu, orders._replace(y=top, height=_ROW_HEIGHT), glide)


def _height_of(painter: Painter, page: Page, size: float, width: float) -> float:
    return sum(painter.height_of(each, size, width, _MOST_ROWS) + size / 2 for each in page.text.splitlines())


def _draw_paragraphs(painter: Painter, page: Page, area: Rect) -> None:
    """Long orders are set smaller before any are cut short."""
    fitting = (each for each in _SIZES if _height_of(painter, page, each, area.width) <= area.height)
    top, size = area.y, next(fitting, _SIZES[-1])
    for index, paragraph in enumerate(page.text.splitlines()):
        if (room := int((area.y + area.height - top) // painter.height_of("M", size, area.width, 1))) > 0:
            color = SOFT if index else WHITE
            top = painter.paragraph(paragraph, area.x, top, size, area.width, color, room) + size / 2


def _draw_rows(painter: Painter, menu: Menu, first: Rect, glide: float) -> None:
    page, (x, top, width, height) = menu.place.page, first
    band = Rect(x - 14, top + glide * height + 1, width + 14, height - 2)
    painter.box(band, faded(WHITE, 0.09))
    painter.box(band._replace(width=4), page.accent)
    for index, row in enumerate(page.rows):
        y, has_focus = top + index * height, index == menu.place.focus
        painter.text(
            row.label, x + 4, y + 25, 19, GREYED if not row.is_enabled else WHITE if has_focus else SOFT
        )
        room = width - painter.width_of(row.label, 19) - 36
        painter.text(
            row.value, x + width - 12, y + 24, 15, page.accent if has_focus else FAINT, "right", room
        )
        menu.spots.append(HitArea(*painter.pixels(first._replace(y=y)), index))
