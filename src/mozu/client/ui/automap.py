"""The map in play: the player's surroundings or the whole level, with all that he knows to be there."""

import math
from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from mozu.client.company import comrades_of
from mozu.client.frame import Frame
from mozu.client.plan.chart import Area, Chart, Mark, SizedChart
from mozu.client.plan.drawing import upload
from mozu.client.plan.survey import Plan, plan_of
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.screen import Screen
from mozu.client.ui.canvas import AMBER, BLUE, CORAL, GREEN, GREY, INK, RED, WHITE, faded
from mozu.client.ui.hud import Hud, HudLayer
from mozu.client.ui.layout import Panel
from mozu.client.ui.panel_look import look_of
from mozu.client.ui.parts import SMALL, Block, Column, Icon, Part, Plate, Row, Style, Text, laid
from mozu.client.ui.script_panels import TINTS, marker_place
from mozu.client.ui.shapes import Glyph
from mozu.client.ui.squad import name_of
from mozu.core.content.localization import Texts
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.state.hud import Sign

MAP = Panel("map", "centre", 95, 4000)
_NEAR = 560  # pixels of the plan along the shorter side, so that a finer plan is shown closer
_WORTH_ZOOMING = 1.2
_PADDING = 8


class _Narrowed(NamedTuple):
    part: Part
    width: int  # real pixels

    def lay(self, style: Style, room: int, fill: int) -> Block:
        return laid(self.part, style, self.width, self.width)


class Automap(HudLayer):
    """Its key shows the surroundings, then the whole level if that is more, and then puts it away."""

    def __init__(self, hud: Hud, texts: Texts, viewpoint: Viewpoint, screen: Screen, sim: Simulation) -> None:
        super().__init__(hud, texts, viewpoint)
        self._level, self._presses = sim.built_level, 0
        if not screen.is_offscreen and sim.state.setup.mode != "backdrop":
            upload(plan_of(self._level), screen.win.get_gsg())

    def turn(self) -> None:
        self._presses = (self._presses + 1) % (len(self._spans(plan_of(self._level))) + 1)

    def show(self, frame: Frame) -> None:
        if not self._presses or frame.is_wheel_open:
            return
        plan, texts, here = plan_of(self._level), self._texts, frame.sim.position(frame.me)
        spans, (width, height) = self._spans(plan), self._size()
        span = spans[min(self._presses, len(spans)) - 1]
        chart = Chart(plan, tuple(self._marks(frame)), centre=here, span=span, storey=plan.storey_at(here))
        chart = chart._replace(areas=(Area(here, 0.0, WHITE),))
        name = self._level.file.stem
        hint = texts("map.close" if span == math.inf else "map.whole")
        heading = Row((Text(texts.get(f"level.{name}.title", name), 15), Text(hint, SMALL, GREY)), 12, 0)
        rows: list[Part] = [heading, SizedChart(chart, width, height)]
        if objective := frame.sim.state.objective:
            rows.append(Row((Icon("diamond", 15, AMBER), Text(texts(objective), 15, rows=2)), 7))
        whole = _Narrowed(Column(tuple(rows), 5), width)
        self._hud.show(MAP, Plate(whole, padding=(_PADDING, 6), color=faded(INK, 0.94)))

    def _size(self) -> tuple[int, int]:
        """It leaves the corners to the gauges, and the foot to the subtitles."""
        (across, down), style = self._hud.stage.area.size, self._hud.style
        height = min(0.8 * down - 4 * style.letters(15), 1.3 * across)
        width = min(across - 2 * style.px(_PADDING) - 2, max(1.2 * height, 0.52 * across), 1.7 * height)
        return max(round(width), 16), max(round(height), 16)

    def _spans(self, plan: Plan) -> list[float]:
        views = [Chart(plan, centre=self._level.start, span=span) for span in (_NEAR * plan.pixel, math.inf)]
        near, whole = (each.view(*self._size()).scale for each in views)
        return [each.span for each in views[near < _WORTH_ZOOMING * whole :]]

    def _marks(self, frame: Frame) -> Iterator[Mark]:
        sim, me, texts = frame.sim, frame.me, self._texts
        for mark in sim.state.marks:
            if mark.team == me.team and mark.until:
                foe = sim.state.creatures[mark.target]
                yield Mark(sim.position(foe), "dart", RED, "", 16, foe.command.heading)
        for mate in mates_of(sim, me):
            color = CORAL if mate.number in sim.state.wounded else BLUE
            yield Mark(
                sim.position(mate), "dot", color, name_of(sim, mate, texts), 13, is_pinned=color == CORAL
            )
        for other in comrades_of(frame.viewer):
            if other.is_alive:
                color, name = (
                    CORAL if other.number in sim.state.wounded else GREEN,
                    name_of(sim, other, texts),
                )
                yield Mark(sim.position(other), "dart", color, name, 18, other.command.heading, True)
        for panel in sim.state.story.hud.seen_by(me.number):
            if panel.place is not None and (
                place := marker_place(frame, panel.place, sim.state.bodies["position"])
            ):
                glyph = cast(Glyph, panel.icon) if panel.icon in get_args(Sign) else "diamond"
                look = look_of(panel, sim.state, texts)
                yield Mark(place, glyph, TINTS[look.tint or "amber"], look.text, 18, is_pinned=True)
        for extra in sim.state.debrief.goals.values():
            if extra.state == "open" and extra.place:
                yield Mark(extra.place, "diamond", GREY, texts(extra.text), 16)
        if (goal := sim.state.objective_place) is not None:
            metres = texts("objective.distance", metres=round(math.dist(goal, sim.eye(me))))
            yield Mark(goal, "diamond", AMBER, metres, 22, is_pinned=True)
        yield Mark(sim.position(me), "dart", WHITE, "", 22, round(frame.viewer.aim[0]))
