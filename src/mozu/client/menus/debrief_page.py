"""A debrief: the score and its parts, beside or above the plot of the route, and a row of buttons."""

from mozu.client.menus.medals import draw_medal
from mozu.client.menus.menu import HitArea, Menu
from mozu.client.menus.page import Judgement, Page, Report
from mozu.client.menus.painter import Painter, Rect
from mozu.client.menus.widgets import GREYED, RULE, SOFT, draw_chart, eased
from mozu.client.ui.canvas import AMBER, CORAL, FAINT, INK, WHITE, faded
from mozu.client.ui.parts import Icon

_GUTTER, _FOOT, _LINE, _BUTTON, _GAP = 44, 76, 47, 40, 10
_SCORE_TOP, _LINES_TOP, _FACTS = 168, 276, 582


def draw_debrief(painter: Painter, menu: Menu, report: Report, age: float) -> None:
    page, (left, right) = menu.place.page, painter.margins
    painter.opacity = eased(age, 0.3)
    bottom = _draw_buttons(painter, menu, left, right)
    if painter.is_upright:
        width, plot = right - left, Rect(left, _FACTS + 22, right - left, bottom - _FACTS - 22)
    else:
        width = (right - left) * 0.62 if _is_small(painter) else min((right - left) * 0.52, 520)
        plot = Rect(left + width + _GUTTER, 48, right - left - width - _GUTTER, bottom - 48)
    draw_chart(painter, report.chart, plot._replace(height=plot.height - 44))
    _draw_legend(painter, report, plot.x, plot.y + plot.height - 23, plot.width)
    _draw_heading(painter, page, left, width)
    facts = "   ·   ".join(f"{name} {value}" for name, value in page.facts)
    painter.text(facts, right, painter.screen.height - 39, 15, SOFT, "right", (right - left) * 0.6)
    painter.text(report.tally, left, _FACTS, 14, FAINT, room=width)
    _draw_score(painter, report, left, width, age)
    for index, line in enumerate(report.lines):
        since = age - 0.15 - 0.1 * index
        painter.opacity = eased(since, 0.3)
        _draw_line(painter, line, Rect(left, _LINES_TOP + index * _LINE, width, _LINE), eased(since, 0.8))


def _is_small(painter: Painter) -> bool:
    """Letters have stopped shrinking with the window, and a line has no room for two rows of them."""
    return painter.pixels(Rect(0, 0, 1, _LINE))[3] < 32


def _draw_heading(painter: Painter, page: Page, left: float, width: float) -> None:
    is_long = painter.width_of(page.text, 15) > width
    top = (36 if is_long else 48 if page.text else 66) - 10 * _is_small(painter)
    painter.text(page.kicker, left, top + 12, 16, page.accent, room=width)
    painter.text(page.title, left - 2, top + 56, 38, room=width)
    if page.text:
        painter.paragraph(page.text, left, top + 68, 15, width, SOFT, 2)
    else:
        painter.box(Rect(left, top + 74, 56, 3), page.accent)


def _draw_score(painter: Painter, report: Report, left: float, width: float, age: float) -> None:
    x, top = left + 86 * bool(report.grade), _SCORE_TOP
    draw_medal(painter, report.grade, Rect(left, top, 68, 97))
    room = left + width - x - painter.width_of(report.bonus, 14) - 12
    painter.text(report.caption, x, top + 16, 14, FAINT, room=room)
    painter.text(report.bonus, left + width, top + 16, 14, FAINT, "right")
    painter.text(f"{round(report.score * eased(age, 1.2)):,}", x - 2, top + 66, 52, room=left + width - x)
    color = CORAL if report.is_void else FAINT
    painter.text(report.note, x, top + 92, 14, color, room=left + width - x)
    if report.badge:
        painter.opacity = eased(age - 1.1, 0.3)
        wide = painter.width_of(report.badge, 16) + 28
        painter.box(Rect(left + width - wide, top + 32, wide, 32), AMBER)
        painter.text(report.badge, left + width - wide / 2, top + 54, 16, INK, "centre")


def _draw_line(painter: Painter, line: Judgement, rect: Rect, arrival: float) -> None:
    (x, y, width, _), is_judged = rect, line.share is not None
    right, bar = x + width, min(width * 0.24, 124)
    painter.box(Rect(x, y, width, 1), RULE)
    draw_medal(painter, line.medal, Rect(x, y + 7, 34, 34), line.is_earned)
    after, figure_color = x + 60 + painter.width_of(line.name, 16), SOFT if is_judged else GREYED
    baseline = y + (31 if _is_small(painter) else 21)
    painter.text(line.name, x + 48, baseline, 16, WHITE if is_judged else FAINT)
    if _is_small(painter):  # the medal speaks for its remark
        bar = 60
        painter.text(line.figure, after, baseline, 13, figure_color, room=right - bar - 12 - after)
    else:
        color = AMBER if line.is_earned else FAINT
        painter.text(line.remark, after, baseline, 13, color, room=right - after - 60)
        painter.text(line.figure, x + 48, y + 39, 13, figure_color, room=width - bar - 56)
    painter.text(
        line.points, right, y + 22 + 3 * _is_small(painter), 16, WHITE if is_judged else FAINT, "right"
    )
    if line.share is not None:
        painter.box(Rect(right - bar, y + 32, bar, 4), faded(WHITE, 0.16))
        painter.box(
            Rect(right - bar, y + 32, bar * line.share * arrival, 4), AMBER if line.is_earned else SOFT
        )


def _draw_legend(painter: Painter, report: Report, x: float, middle: float, width: float) -> None:
    """What there is no room for is left out, from the end."""
    right = x + width
    for glyph, color, label in report.legend:
        if x + 22 + painter.width_of(label, 13) > right:
            break
        if glyph:
            icon = Icon(glyph, 15, color, 45 * (glyph == "cross"))
            painter.part(Rect(x, middle - 8, 18, 18), lambda *_, icon=icon: icon)
        else:
            painter.box(Rect(x, middle - 1, 16, 3), color)
        painter.text(label, x + 22, middle + 5, 13, FAINT)
        x += painter.width_of(label, 13) + 38


def _draw_buttons(painter: Painter, menu: Menu, left: float, right: float) -> float:
    """Side by side, or on an upright screen in as many rows as they need. Gives where they begin."""
    page, room = menu.place.page, right - left
    widths = [min(painter.width_of(row.label, 17) + 44, room) for row in page.rows]
    if not painter.is_upright:
        squeeze = min((room - _GAP * len(widths)) / max(sum(widths), 1), 1.0)
        widths = [each * squeeze for each in widths]
    places, x, line = [], 0.0, 0
    for width in widths:
        x, line = (0.0, line + 1) if x + width > room else (x, line)
        places.append((left + x, line * (_BUTTON + _GAP), width))
        x += width + _GAP
    top = painter.screen.height - _FOOT - _BUTTON - line * (_BUTTON + _GAP)
    for index, (row, (x, down, width)) in enumerate(zip(page.rows, places, strict=True)):
        rect, has_focus = Rect(x, top + down, width, _BUTTON), index == menu.place.focus
        painter.box(rect, faded(page.accent, 0.3) if has_focus else faded(WHITE, 0.08))
        if has_focus:
            painter.box(Rect(x, rect.y + _BUTTON - 3, width, 3), page.accent)
        color = GREYED if not row.is_enabled else WHITE if has_focus else SOFT
        painter.text(row.label, x + width / 2, rect.y + 26, 17, color, "centre", width - 12)
        menu.spots.append(HitArea(*painter.pixels(rect), index))
    return top - 4
