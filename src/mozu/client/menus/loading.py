"""The loading screen: the level's picture, title and blurb, and how far the work has come."""

from mozu.client.menus.page import Card
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import RULE, SOFT, draw_cover, draw_postcard
from mozu.client.ui.canvas import AMBER, FAINT, Canvas

ORDER = 40


class LoadingScreen:
    def __init__(self, canvas: Canvas) -> None:
        self._painter = Painter(canvas, canvas.sheet("loading", ORDER))

    def show(self, card: Card, stage: str, share: float) -> None:
        painter = self._painter
        with painter.frame():
            (left, right), bottom = painter.margins, painter.screen.height
            width = (right - left) * (1.0 if painter.is_upright else 0.56)
            height = width * 9 / 16
            if painter.is_upright:
                top, words, room = bottom / 2 - height - 30, bottom / 2, width
            else:
                top, words, room = (bottom - height) / 2 - 30, bottom / 2 - 130, right - left - width - 48
            draw_cover(painter, card.picture, brightness=0.24)
            draw_postcard(painter, card, Rect(right - width, top, width, height))
            end = painter.paragraph(card.title, left, words, 40, room, (1, 1, 1, 1), 2)
            painter.box(Rect(left, end + 8, 56, 3), AMBER)
            painter.paragraph(card.text, left, end + 30, 18, room, SOFT)
            painter.text(stage, left, bottom - 88, 14, FAINT)
            painter.box(Rect(left, bottom - 72, right - left, 3), RULE)
            painter.box(Rect(left, bottom - 72, (right - left) * share, 3), AMBER)

    def hide(self) -> None:
        with self._painter.frame():
            pass
