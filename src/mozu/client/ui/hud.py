"""The HUD. In each frame the layers say what they would show, and it places and draws all of it.

    CLOCK = Panel("clock", "top", priority=50, is_steady=True)
    hud.show(CLOCK, Plate(Text("2:30", LARGE)))

What is not asked for in a frame is gone. Panels are laid out only when one comes, goes or changes size.
"""

import math
from typing import Any, NamedTuple

from panda3d.core import ColorAttrib

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import Canvas
from mozu.client.ui.layout import Panel, Place, Rect, Size, Stage, lay_out, nearest_free
from mozu.client.ui.panel_node import PanelNode
from mozu.client.ui.parts import LEAST_TEXT, Block, Part, Style, laid
from mozu.core.arrays import Vec
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings

ORDER = 20  # of its sheet: over the veils, the crosshair and the letterbox
SCRIPTED = "script:"  # before the id of a script's panel, which may be the same as one of the game's
# Small text stops shrinking, so all round it must too: as a rule, when a panel is squeezed, and for widths.
_LEAST_UNIT, _LEAST_SQUEEZED, _LEAST_WIDTH_UNIT = 0.6, 0.4, 0.7
_SMALL_WINDOW = 360  # pixels; in a smaller one every panel is squeezed
_LEAST_ROOM = 9 * LEAST_TEXT
_NEAR_THE_MIDDLE = 0.22  # of the window's height
_EDGE = 0.88  # of the way from the middle to the edge of the HUD's area, beyond which no marker goes


class _Step(NamedTuple):
    zoom: float
    width: float  # a share of the panel's
    is_brief: bool = False
    most_rows: int = 12


_STEPS = (
    _Step(1.0, 1.0),
    _Step(1.0, 0.66),
    _Step(1.0, 0.44),
    _Step(0.8, 0.7),
    _Step(0.8, 0.44, True),
    _Step(0.64, 0.44, True),
    _Step(0.5, 0.42, True, 2),
)


class _Offer:
    """A panel's content, as the sizes that it can take."""

    def __init__(self, hud: "Hud", panel: Panel, part: Part, brief: Part | None) -> None:
        self.part, self.brief, self.opacity = part, brief, 1.0
        self.blocks: dict[int, Block] = {}  # by step, for those that have been asked for
        self._hud, self._panel = hud, panel

    def __len__(self) -> int:
        return len(_STEPS)

    def __getitem__(self, index: int) -> Size:
        if index not in self.blocks:
            self.blocks[index] = self._lay(_STEPS[index])
        return self.blocks[index][:2]

    def _lay(self, step: _Step) -> Block:
        (unit, tallest, _), stage, panel = self._hud.style, self._hud.stage, self._panel
        style = Style(max(unit * step.zoom, _LEAST_SQUEEZED), tallest, step.most_rows)
        wanted = step.width * min(panel.width * max(unit, _LEAST_WIDTH_UNIT), stage.area.size[0])
        room = max(min(round(wanted), stage.widest(panel)), _LEAST_ROOM)
        block = laid((step.is_brief and self.brief) or self.part, style, room)
        return laid(self.brief, style, room) if self.brief and panel.is_steady and block.is_cut else block


class Marker(NamedTuple):
    """Something that points at a place in the picture. It steps out from under panels and other markers."""

    id: str
    priority: int
    x: int  # of its middle
    y: int  # of its foot, or of its top if it hangs
    forms: tuple[Part, ...]  # the fullest first
    slack: float = 30  # the designed pixels that it would step aside, and not be left out
    hangs: bool = False
    opacity: float = 1.0


class Hud:
    def __init__(self, canvas: Canvas, settings: Settings) -> None:
        self.canvas, self.settings = canvas, settings
        self.is_on = self.is_playing = False  # the second: on, with the player alive and no scene
        self._sheet = canvas.sheet("hud", ORDER)
        self._sheet.set_attrib(ColorAttrib.make_vertex())
        self._asked: dict[Panel, _Offer] = {}  # in this frame
        self._offers: dict[Panel, _Offer] = {}  # in the last
        self._markers: list[Marker] = []
        self._places: dict[str, Place] = {}
        self._nodes: dict[str, PanelNode] = {}
        self._marked: dict[str, PanelNode] = {}
        self._last_markers: list[Marker] = []
        self._is_changed = self._needs_layout = False
        self._window: tuple[float, ...] = ()
        self.begin(None)

    def begin(self, frame: Frame | None) -> None:
        canvas = self.canvas
        is_roaming = frame and frame.viewer.free_camera and not frame.viewer.borrower
        self.is_on = self.settings[options.HUD] and not is_roaming
        self.is_playing = bool(self.is_on and frame and frame.me.is_alive and not frame.cutscene)
        if (window := (canvas.width, canvas.height, canvas.unit)) != self._window:
            self._window, self.stage = window, Stage.of(*window)
            least = max(
                _LEAST_UNIT * min(min(canvas.width, canvas.height) / _SMALL_WINDOW, 1.0), _LEAST_SQUEEZED
            )
            self.style = Style(max(canvas.unit, least), self.stage.area.size[1], _STEPS[0].most_rows)
            self._offers, self._places, self._needs_layout = {}, {}, True

    def show(self, panel: Panel, part: Part, brief: Part | None = None, opacity: float = 1.0) -> None:
        """For this frame. `brief` says less, for when there is little room."""
        if opacity <= 0.0:
            return
        offer = old = self._offers.get(panel)
        if offer is None or (offer.part, offer.brief) != (part, brief):
            offer, self._is_changed = _Offer(self, panel, part, brief), True
            if old is None or any(offer[step] != old[step] for step in old.blocks):
                self._needs_layout = True
        if opacity != offer.opacity:
            offer.opacity, self._is_changed = opacity, True
        self._asked[panel] = offer

    def mark(self, marker: Marker) -> None:
        """For this frame."""
        if marker.opacity > 0.0:
            self._markers.append(marker)

    def size_of(self, panel: Panel, part: Part) -> Size:
        """At its largest."""
        return _Offer(self, panel, part, None)[0]

    def project(self, viewpoint: Viewpoint, place: Vec) -> tuple[int, int] | None:
        """The pixel that shows a place in the world, unless that is out of the picture."""
        right, ahead, up = viewpoint.relative(place)
        if ahead < 0.1:
            return None
        width, height = self.stage.screen[2:]
        scale = height / 2 / viewpoint.spread[1] / ahead
        x, y = round(width / 2 + right * scale), round(height / 2 - up * scale)
        return (x, y) if 0 <= x < width and 0 <= y < height else None

    def towards(self, viewpoint: Viewpoint, place: Vec) -> tuple[float, float, bool]:
        """Pixels to the right of the middle and above it, and whether that is where the place truly is."""
        right, ahead, up = viewpoint.relative(place)
        focal = self.canvas.height / 2 / viewpoint.spread[1]
        x, y = right * focal, up * focal
        across, high = (max(_EDGE * side / 2, 1.0) for side in self.stage.area.size)
        if ahead <= 0.0:  # behind him: the shorter way to turn
            return math.copysign(across, right), 0.0, False
        excess = max(abs(x) / across, abs(y) / high, ahead)
        return x / excess, y / excess, excess == ahead

    def off_centre(self, x: int, y: int) -> float:
        """Under 1 where the player is looking. Only there do markers that are many have words."""
        width, height = self.stage.screen[2:]
        return abs(complex(x - width / 2, y - height / 2)) / (_NEAR_THE_MIDDLE * height)

    def finish(self) -> None:
        """Once all have had their say."""
        offers, self._asked, markers, self._markers = self._asked, {}, self._markers, []
        is_moved, self._offers = self._needs_layout or len(offers) != len(self._offers), offers
        if is_moved:
            self._places = lay_out(self.stage, offers, self._places)
            _keep_only(self._nodes, set(self._places))
        if is_moved or self._is_changed:
            for panel, offer in offers.items():
                if place := self._places.get(panel.id):
                    self._node(self._nodes, panel.id).show(
                        offer.blocks[place.step], place.rect, offer.opacity
                    )
        if is_moved or markers != self._last_markers:
            self._last_markers = markers
            self._place_markers(markers)
        self._is_changed = self._needs_layout = False

    @property
    def drawn(self) -> dict[str, PanelNode]:
        """Panels and markers, by id."""
        return self._nodes | self._marked if self.canvas.is_visible else {}

    def describe(self) -> dict[str, Any]:
        """For `dump hud`."""
        items = [
            {"id": name.removeprefix(SCRIPTED), "text": node.text, "rect": list(node.rect)}
            for name, node in sorted(self.drawn.items(), key=lambda each: each[0].startswith(SCRIPTED))
        ]
        return {"items": items, "overlays": self.canvas.drawn_below(ORDER)}

    def _place_markers(self, markers: list[Marker]) -> None:
        stage, shown = self.stage, set()
        taken, room = [place.rect for place in self._places.values()], stage.area.size[0] // 2
        for marker in sorted(markers, key=lambda marker: -marker.priority):
            slack = marker.slack * max(self.style.unit, _LEAST_WIDTH_UNIT) + 1
            for form in marker.forms:
                block = laid(form, self.style, room)
                left, top = marker.x - block.width // 2, marker.y - block.height * (not marker.hangs)
                home = Rect(left, top, left + block.width, top + block.height)
                if found := nearest_free(home, stage.screen, taken, 0, slack):
                    self._node(self._marked, marker.id).show(block, found[0], marker.opacity)
                    taken.append(found[0])
                    shown.add(marker.id)
                    break
        _keep_only(self._marked, shown)

    def _node(self, nodes: dict[str, PanelNode], name: str) -> PanelNode:
        if name not in nodes:
            nodes[name] = PanelNode(self._sheet, name)
        return nodes[name]


def _keep_only(nodes: dict[str, PanelNode], names: set[str]) -> None:
    for name in nodes.keys() - names:
        nodes.pop(name).close()


class HudLayer(Layer):
    """A layer whose panels show while the player is alive, and not in a scene."""

    def __init__(self, hud: Hud, texts: Texts, viewpoint: Viewpoint) -> None:
        self._hud, self._texts, self._viewpoint = hud, texts, viewpoint

    def update(self, frame: Frame) -> None:
        if self._hud.is_playing:
            self.show(frame)

    def show(self, frame: Frame) -> None:
        """Asks the HUD for its panels. One that also shows at other times overrides `update` instead."""
