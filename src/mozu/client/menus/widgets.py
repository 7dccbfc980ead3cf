"""What several kinds of screen are made of."""

from functools import partial

from mozu.client.menus.page import Card, Facts
from mozu.client.menus.painter import Painter, Rect
from mozu.client.plan.chart import Chart, SizedChart
from mozu.client.ui.canvas import FAINT, INK, WHITE, Color, faded
from mozu.core.content.files import File

PURE: Color = (1.0, 1.0, 1.0, 1.0)
SOFT = faded(WHITE, 0.8)
GREYED = faded(WHITE, 0.34)
RULE = faded(WHITE, 0.13)
FACT_HEIGHT = 31


def eased(seconds: float, duration: float) -> float:
    return 1 - (1 - min(max(seconds / duration, 0.0), 1.0)) ** 3


def draw_cover(painter: Painter, picture: File | None, opacity: float = 1.0, brightness: float = 0.6) -> None:
    """Stands in for a scene that is not there yet."""
    painter.box(painter.screen, faded(INK, opacity), "wash")
    tint = brightness, brightness, brightness, opacity
    painter.picture(painter.screen, painter.pictures.of(picture, is_blurred=True), tint, "wash")


def draw_postcard(painter: Painter, card: Card, rect: Rect) -> None:
    x, y, width, height = rect
    painter.box(Rect(x - 1, y - 1, width + 2, height + 2), RULE)
    if picture := painter.pictures.of(card.picture):
        painter.picture(rect, picture, PURE)
    else:
        side = height * 0.6
        painter.box(rect, faded(INK, 0.8))
        emblem = Rect(x + (width - side) / 2, y + (height - side) / 2, side, side)
        painter.picture(emblem, painter.pictures.art("emblem"), faded(PURE, 0.3))


def draw_chart(painter: Painter, chart: Chart, rect: Rect) -> None:
    x, y, width, height = rect
    painter.box(Rect(x - 1, y - 1, width + 2, height + 2), RULE)
    painter.part(rect, partial(SizedChart, chart))


def draw_facts(painter: Painter, facts: Facts, x: float, top: float, width: float) -> float:
    """Gives where they end."""
    for name, value in facts:
        painter.box(Rect(x, top, width, 1), RULE)
        room = min(painter.width_of(name, 15) + 2, width - min(painter.width_of(value, 16), width / 2) - 20)
        painter.text(name, x, top + 22, 15, FAINT, room=room)
        painter.text(value, x + width, top + 22, 16, WHITE, "right", width - room - 16)
        top += FACT_HEIGHT
    return top


def draw_key(painter: Painter, name: str, x: float, middle: float) -> float:
    """Gives where its cap ends."""
    width = max(painter.width_of(name, 13) + 14, 24)
    painter.box(Rect(x, middle - 12, width, 24), faded(WHITE, 0.16))
    painter.text(name, x + width / 2, middle + 5, 13, WHITE, "centre")
    return x + width
