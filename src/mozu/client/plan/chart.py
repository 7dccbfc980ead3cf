"""A plan with marks, lines and areas on it, north and a scale: for the HUD and for the menus alike.

    Chart(plan_of(level), marks=(Mark(door, "flag", GREEN, "Way out"),), lines=(Line(route, AMBER),))

Places are the world's, sizes are designed pixels, and labels are translated already.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from panda3d.core import GeomNode, NodePath, ScissorEffect

from mozu.client.plan.drawing import disc, polyline, storey_nodes
from mozu.client.plan.painting import PAPER
from mozu.client.plan.survey import Plan
from mozu.client.ui import shapes
from mozu.client.ui.canvas import AMBER, GREY, WHITE, Color, faded
from mozu.client.ui.layout import Rect
from mozu.client.ui.parts import SMALL, Bar, Block, Column, Figure, Icon, Part, Plate, Row, Style, Text, laid
from mozu.core.arrays import Vec

_BORDER, _THIN_BORDER = 0.2, 0.07  # of the shorter side, round what a chart holds, and round a whole level
_LEAST_SPAN = 30.0  # metres
_LONGEST_LABEL = 200


class Mark(NamedTuple):
    """A later one lies on top, and is the first to get room for its label."""

    place: Vec
    glyph: shapes.Glyph = "dot"
    color: Color = WHITE
    label: str = ""
    size: float = 16
    heading: float | None = None  # which it is turned to
    is_pinned: bool = False  # when it is off the chart, it points the way from the edge


class Line(NamedTuple):
    points: tuple[Vec, ...]
    color: Color = WHITE
    width: float = 2.5
    is_dashed: bool = False
    has_arrow: bool = False  # at its end


class Area(NamedTuple):
    centre: Vec
    radius: float  # metres
    color: Color = AMBER
    label: str = ""


class View(NamedTuple):
    """From the world to a chart's pixels."""

    middle: tuple[float, float]
    scale: float  # pixels to a metre
    width: int
    height: int

    def pixel(self, place: tuple[float, ...]) -> tuple[float, float]:
        """From the top left corner."""
        x, y = (place[0] - self.middle[0]) * self.scale, (place[1] - self.middle[1]) * self.scale
        return self.width / 2 + x, self.height / 2 - y


class Chart(NamedTuple):
    plan: Plan
    marks: tuple[Mark, ...] = ()
    lines: tuple[Line, ...] = ()
    areas: tuple[Area, ...] = ()
    # Without these it frames itself on what it holds, and takes the storey that shows most of that.
    centre: Vec | None = None
    span: float = math.inf  # the most metres along its shorter side; it never shows more than the whole level
    storey: int | None = None

    def view(self, width: int, height: int) -> View:
        size, (low, high) = np.array([width, height]), self.plan.extent
        places = self._outline() if self.centre is None else []
        room = np.maximum(size - (_BORDER if places else _THIN_BORDER) * min(size), 1)
        if places:
            low, high = np.min(places, axis=0), np.max(places, axis=0)
        scale = min((room / np.maximum(high - low, 1.0)).min(), min(size) / _LEAST_SPAN)
        middle = (low + high) / 2
        if self.centre is not None:
            scale = max(scale, min(size) / self.span)
            low, high = np.minimum(low, self.centre[:2]), np.maximum(high, self.centre[:2])
            slack, middle = np.maximum(high - low - room / scale, 0) / 2, (low + high) / 2
            middle = np.round(np.clip(self.centre[:2], middle - slack, middle + slack) * scale) / scale
        return View((float(middle[0]), float(middle[1])), float(scale), width, height)

    def shown_storey(self) -> int:
        if self.storey is not None:
            return self.storey
        places = [*(each.place for each in self.marks), *(each.centre for each in self.areas)]
        places += [at for each in self.lines for at in each.points[:: len(each.points) // 16 + 1]]
        votes = [storey for place in places for storey in self.plan.storeys_showing(place)]
        return int(np.bincount([*votes, *range(len(self.plan.cuts))]).argmax())

    def _outline(self) -> list[tuple[float, float]]:
        places = [each.place[:2] for each in self.marks] + [
            at[:2] for each in self.lines for at in each.points
        ]
        return places + [
            (x + way * far, y + way * far) for (x, y, _), far, *_ in self.areas for way in (-1, 1)
        ]


class SizedChart(NamedTuple):
    """A chart as a part of a panel."""

    chart: Chart
    width: int  # real pixels
    height: int

    def lay(self, style: Style, room: int, fill: int) -> Block:
        chart, width, height = self
        view, storey = chart.view(width, height), chart.shown_storey()
        paper = Figure(shapes.card(), width / 2, height / 2, (*PAPER, 1.0), (width, height))
        flat = Figure(_flat(chart, view, storey, style), 0, 0, (1.0, 1.0, 1.0, 1.0))
        furniture = list(_furniture(view, storey, len(chart.plan.cuts), style))
        icons = [each for mark in chart.marks for each in _icons(mark, chart.plan, view, storey, style)]
        labels = _labels(chart, view, style, [_rect(*each) for each in furniture + icons])
        return Block(width, height, (paper, flat), (*icons, *labels, *furniture))


_Placed = tuple[int, int, Block]


def _rect(x: int, y: int, block: Block) -> Rect:
    return Rect(x, y, x + block.width, y + block.height)


def _flat(chart: Chart, view: View, storey: int, style: Style) -> GeomNode:
    """All that is cut off at the chart's edge."""
    top = NodePath(GeomNode("chart"))
    top.set_effect(ScissorEffect.make_node((0, 0, 0), (view.width, 0, -view.height)))
    top.set_two_sided(True)

    def put(node: GeomNode, x: float, y: float, scale: float = 1.0) -> None:
        holder = top.attach_new_node("holder", top.get_num_children())
        holder.node().add_child(node)
        holder.set_pos_hpr_scale((x, 0, -y), (0, 0, 0), (scale, 1, scale))

    put(storey_nodes(chart.plan)[storey], *view.pixel(chart.plan.low), view.scale)
    for area in chart.areas:
        put(
            disc(max(round(area.radius * view.scale), style.px(16)), style.px(1.5), area.color),
            *view.pixel(area.centre),
        )
    for line in chart.lines:
        points = np.array([view.pixel(each) for each in line.points]).reshape(-1, 2) * (1, -1)
        if len(points) > 1 and np.ptp(points, axis=0).any():
            width = max(line.width * style.unit, 1.5)
            put(polyline(points, width, line.color, line.is_dashed, line.has_arrow), 0, 0)
    return top.node()


def _spot(mark: Mark, view: View, style: Style) -> tuple[float, float, float | None] | None:
    """Its pixel; and if it is pinned to the edge, the turn that points to it."""
    (x, y), edge = view.pixel(mark.place), style.letters(mark.size) * (1.2 if mark.is_pinned else 0.5)
    x, y = x - view.width / 2, y - view.height / 2
    excess = max(abs(x) / max(view.width / 2 - edge, 1), abs(y) / max(view.height / 2 - edge, 1), 1.0)
    if excess > 1.0 and not mark.is_pinned:
        return None
    turn = math.degrees(math.atan2(x, -y)) if excess > 1.0 else None
    return view.width / 2 + x / excess, view.height / 2 + y / excess, turn


def _icons(mark: Mark, plan: Plan, view: View, storey: int, style: Style) -> Iterator[_Placed]:
    """One on another storey is fainter, and has an arrowhead up or down."""
    if (spot := _spot(mark, view, style)) is None:
        return
    (x, y, turn), showing, side = spot, plan.storeys_showing(mark.place), style.letters(mark.size)
    color = mark.color if storey in showing else faded(mark.color, 0.6)
    parts = [(x, y, Icon(mark.glyph, mark.size, color, round(-(mark.heading or 0.0))))]
    if turn is not None:
        across, up = (0.7 * side * each(math.radians(turn)) for each in (math.sin, math.cos))
        parts.append((x + across, y - up, Icon("chevron", 12, mark.color, round(turn))))
    elif storey not in showing:
        parts.append((x + 0.5 * side + 4, y, Icon("chevron", 10, GREY, 180 * (showing[0] < storey))))
    for left, top, icon in parts:
        block = laid(icon, style, view.width)
        yield round(left - block.width / 2), round(top - block.height / 2), block


def _labels(chart: Chart, view: View, style: Style, taken: list[Rect]) -> Iterator[_Placed]:
    """Beside, under or over its place, wherever it covers nothing. One with no room is left out."""
    wanted = [
        (mark.label, mark.color, spot[:2], style.letters(mark.size) / 2 + 2)
        for mark in reversed(chart.marks)
        if mark.label and (spot := _spot(mark, view, style))
    ]
    wanted += [
        (a.label, a.color, view.pixel(a.centre), a.radius * view.scale) for a in chart.areas if a.label
    ]
    whole = Rect(2, 2, view.width - 2, view.height - 2)
    for label, color, (x, y), reach in wanted:
        text = Text(label, 14, (*color[:3], 1.0), 2, "centre", True, leading=1.1)
        block = laid(text, style, min(round(_LONGEST_LABEL * max(style.unit, 0.8)), view.width - 4))
        ways = (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)
        for further, (across, down) in ((gap, way) for gap in (0, style.px(14)) for way in ways):
            left = round(x + across * (reach + further) + (across - 1) * block.width / 2)
            top = round(y + down * (reach + further) + (down - 1) * block.height / 2)
            if whole.holds(rect := _rect(left, top, block)) and not any(map(rect.overlaps, taken)):
                taken.append(rect)
                yield left, top, block
                break


def _furniture(view: View, storey: int, storeys: int, style: Style) -> Iterator[_Placed]:
    """North, the scale, and which storey this is."""
    most, gap = min(view.width / 4, 130 * style.unit) / view.scale, style.px(6)
    metres = max((m for ten in (1, 10, 100, 1000) for m in (ten, 2 * ten, 5 * ten) if m <= most), default=1)
    bar = Bar(1.0, GREY, 2, metres * view.scale / style.unit)
    north = Column((Icon("dart", 18, GREY), Text("N", SMALL, GREY, leading=1.0)), 0, "centre")
    corners: list[tuple[int, int, Part]] = [
        (1, 0, north),
        (0, 1, Column((Text(f"{metres} m", SMALL, GREY), bar), 1, "left")),
    ]
    if storeys > 1:
        stack = tuple(Bar(float(each == storey), WHITE, 3, 16) for each in reversed(range(storeys)))
        row = Row((Column(stack, 2), Text(f"{storey + 1} / {storeys}", SMALL, GREY)), 7)
        corners.append((1, 1, row))
    for right, low, part in corners:
        block = laid(Plate(part, padding=(6, 4)), style, view.width)
        yield (
            gap + right * (view.width - 2 * gap - block.width),
            gap + low * (view.height - 2 * gap - block.height),
            block,
        )
