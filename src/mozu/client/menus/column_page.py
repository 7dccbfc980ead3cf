"""Pages that are one column of choices beside the scene: the title, the pause, verdicts and questions."""

from mozu.client.menus.menu import HitArea, Menu
from mozu.client.menus.page import Page
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import FACT_HEIGHT, GREYED, PURE, SOFT, draw_facts, eased
from mozu.client.ui.canvas import FAINT, INK, WHITE, faded

_WIDTH, _TEXT_WIDTH, _ABOUT_WIDTH, _ROW_HEIGHT = 400, 540, 660, 40
_FOOT = 120  # under the rows, for a word on the chosen one and the hints
_ROOM = 380  # for a page's text, facts and rows; with more, its heading moves up


def draw_column(painter: Painter, menu: Menu, age: float, glide: float) -> None:
    """`glide` is the focus as it slides from row to row."""
    page, left = menu.place.page, painter.margins[0]
    painter.opacity = eased(age, 0.3)
    top = _draw_masthead(painter, page, left) if page.style == "title" else _draw_heading(painter, page, left)
    pitch = min(max((painter.screen.height - _FOOT - top) / max(len(page.rows), 1), 25), _ROW_HEIGHT)
    if page.rows:
        band = Rect(left - 20, top + glide * pitch + 2, _WIDTH + 60, pitch - 4)
        painter.box(band, faded(page.accent, 0.24), texture=painter.pictures.ramp)
        painter.box(band._replace(width=4), page.accent)
    room = min(_ABOUT_WIDTH, painter.margins[1] - left)
    painter.paragraph(menu.row.card.text, left, top + len(page.rows) * pitch + 6, 15, room, FAINT, 2)
    for index, row in enumerate(page.rows):
        painter.opacity = arrival = eased(age - 0.03 * index, 0.3)
        nearness, y = max(1 - abs(index - glide), 0.0), top + index * pitch
        color = faded(WHITE, 0.72 + 0.28 * nearness) if row.is_enabled else GREYED
        painter.text(
            row.label, left + 6 * nearness - 24 * (1 - arrival), y + pitch / 2 + 7, 22, color, room=_WIDTH
        )
        menu.spots.append(HitArea(*painter.pixels(Rect(left - 20, y, _WIDTH, pitch)), index))


def shade_for_column(painter: Painter, is_title: bool) -> None:
    screen, solid = painter.screen, painter.margins[0] + (150 if is_title else 240) + 150 * painter.is_upright
    shade = faded(INK, 0.88)
    painter.box(screen._replace(width=solid), shade, "wash")
    painter.box(screen._replace(x=solid, width=760), shade, "wash", painter.pictures.ramp)
    if not is_title:
        painter.box(screen, faded(INK, 0.3), "wash")


def _draw_masthead(painter: Painter, page: Page, left: float) -> float:
    painter.picture(Rect(left - 22, 62, 176, 176), painter.pictures.art("emblem"), PURE)
    painter.picture(Rect(left + 166, 96, 352, 88), painter.pictures.art("wordmark"), PURE)
    painter.text(page.title, left + 170, 210, 17, page.accent)
    painter.text(page.text, left + 186 + painter.width_of(page.title, 17), 210, 15, SOFT)
    return 268


def _draw_heading(painter: Painter, page: Page, left: float) -> float:
    top = 104.0 if page.facts or len(page.rows) > 4 else 200.0
    tall = len(page.facts) * FACT_HEIGHT + len(page.rows) * _ROW_HEIGHT + bool(page.text) * _ROW_HEIGHT
    top -= min(max(tall - _ROOM, 0), 72) if page.facts else 0
    painter.text(page.kicker, left, top, 16, page.accent, room=_TEXT_WIDTH)
    painter.text(page.title, left - 2, top + 54, 44, room=painter.margins[1] - left)
    painter.box(Rect(left, top + 76, 56, 3), page.accent)
    top += 98
    if page.text:
        top = painter.paragraph(page.text, left, top, 17, _TEXT_WIDTH, SOFT) + 18
    if page.facts:
        top = (
            draw_facts(painter, page.facts, left, top, _TEXT_WIDTH if painter.is_upright else _WIDTH + 20)
            + 20
        )
    return top
