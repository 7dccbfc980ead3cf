"""The radio, soldiers' calls and important sounds, written between the gauges with the direction of each.

A spoken line that is too long for its place is shown a page at a time.
"""

from panda3d.core import NodePath

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import AMBER, INK, WHITE, Box, Canvas, Color, Label, faded
from mozu.client.ui.hud import MARGIN
from mozu.client.ui.objectives import prompt_top
from mozu.client.ui.stealth import gauges_end
from mozu.client.ui.subtitle_queue import Subtitle, SubtitleQueue
from mozu.client.viewer import Viewer
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.angles import angles_towards, wrapped
from mozu.sim.clock import ticks
from mozu.sim.events import Event
from mozu.sim.state.story import DialogueLine, Transmission

_COLORS: dict[str, Color] = {"enemy": AMBER, "player": WHITE, "sound": (0.72, 0.83, 0.9, 1.0)}
_FADING = ticks(0.3)
_MOST_REMARKS, _RADIO_ROWS = 4, 2
_BESIDE_THE_GAUGES = 8  # kept clear at either side
_BELOW_THE_PROMPT = 38  # from its top
_WIDEST, _NARROWEST, _GAP = 640, 160, 3


class Pages:
    def __init__(self, label: Label) -> None:
        self._label = label
        self._wrapped_for, self._rows = ("", 0, 0), [""]

    def at(
        self, text: str, width: int, most_rows: int, line: DialogueLine | Transmission, tick: float
    ) -> list[str]:
        if self._wrapped_for != (wanted := (text, width, self._label.pixels)):
            self._wrapped_for, self._rows = wanted, self._label.wrapped(text, width)
        share = max(tick - line.since, 0.0) / max(line.until - line.since, 1)
        row = min(int(len(self._rows) * share), len(self._rows) - 1)
        return self._rows[row - row % most_rows :][:most_rows]


class _Arrow:
    """It points up for what is ahead, and down for what is behind."""

    def __init__(self, sheet: NodePath) -> None:
        self.node = sheet.attach_new_node("arrow")
        self._head = self.node.attach_new_node("head")
        self._head.set_r(45.0)
        self._barbs, self._shaft = (Box(self._head), Box(self._head)), Box(self.node)

    def show(self, x: int, y: int, size: int, left: float, color: Color) -> None:
        half, thick = size // 2, max(size // 7, 2)
        self.node.show()
        self.node.set_pos_hpr((x, 0, -y), (0, 0, -left))
        self._head.set_z(half + 1)
        self._barbs[0].show(0, 0, half + 1, thick, color)
        self._barbs[1].show(0, 0, thick, half + 1, color)
        self._shaft.show(-thick // 2, thick - half, thick, 2 * half - thick, color)


class _Row:
    def __init__(self, canvas: Canvas, sheet: NodePath) -> None:
        self._canvas, self.node = canvas, sheet.attach_new_node("remark")
        self._plate, self._label = Box(self.node), Label(canvas, self.node, 16)
        self._arrows: list[_Arrow] = []
        self._shown: tuple[object, ...] = ()

    @property
    def height(self) -> int:
        return round(1.6 * self._label.pixels)

    def show(self, text: str, lefts: list[float], top: int, color: Color, opacity: float) -> None:
        """`lefts` are the degrees to each source. Those to the left go before the words."""
        size, pad = self._label.pixels, self._canvas.px(8)
        if (wanted := (text, lefts, top, color, opacity, size, pad, self._canvas.width)) == self._shown:
            return
        self._shown = wanted
        step, words = round(1.25 * size), self._label.width_of(text)
        width = words + step * len(lefts) + 3 * pad
        x, before = (self._canvas.width - width) // 2, sum(left >= 0 for left in lefts)
        self.node.show()
        self.node.set_alpha_scale(opacity)
        self._plate.show(x, top, width, self.height, faded(INK, 0.72))
        self._label.show(text, x + 3 * pad // 2 + before * step, top + round(1.17 * size), color)
        self._arrows += [_Arrow(self.node) for _ in lefts[len(self._arrows) :]]
        for index, (arrow, left) in enumerate(zip(self._arrows, sorted(lefts, reverse=True), strict=False)):
            start = x + pad // 2 + index * step + (words + 2 * pad) * (index >= before)
            arrow.show(start + step // 2, top + self.height // 2, round(0.85 * size), left, color)
        for arrow in self._arrows[len(lefts) :]:
            arrow.node.hide()

    def hide(self) -> None:
        self._shown = ()
        self.node.hide()


class Subtitles(Layer):
    """A scene's bars veil them with the rest of the HUD."""

    def __init__(self, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._settings, self._canvas, self._texts = settings, canvas, texts
        self._sheet = sheet = canvas.sheet("subtitles", 10)
        self._radio = radio = sheet.attach_new_node("radio")
        self._plate, self._rule, self._caller = Box(radio), Box(radio), Label(canvas, radio, 12)
        self._words = [Label(canvas, radio, 18) for _ in range(_RADIO_ROWS)]
        self._pages = Pages(self._words[0])
        self._rows = [_Row(canvas, sheet) for _ in range(_MOST_REMARKS)]
        self._overheard = SubtitleQueue()

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        with_sounds = self._settings[options.SUBTITLES] == "all"
        self._overheard.follow(viewer, events, with_sounds, self._settings[options.LANGUAGE])

    def update(self, frame: Frame) -> None:
        canvas, px = self._canvas, self._canvas.px
        if not (self._settings[options.HUD] and frame.me.is_alive):
            self._sheet.hide()
            return
        self._sheet.show()
        foot, step = self._show_radio(frame, canvas.height - px(MARGIN)), self._rows[0].height + px(_GAP)
        remarks = self._remarks(min(max((foot - self._ceiling) // step, 1), _MOST_REMARKS))
        for index, (row, remark) in enumerate(zip(self._rows, remarks, strict=False)):
            opacity, top = _opacity(remark.until - frame.tick), foot + px(_GAP) - (index + 1) * step
            lefts = _bearings(frame.viewer, remark)
            row.show(self._texts(remark.text), lefts, top, _COLORS[remark.speaker], opacity)
        for row in self._rows[len(remarks) :]:
            row.hide()

    def close(self) -> None:
        self._sheet.remove_node()

    @property
    def _ceiling(self) -> int:
        return prompt_top(self._canvas) + self._canvas.px(_BELOW_THE_PROMPT)

    def _remarks(self, room: int) -> list[Subtitle]:
        """The most pressing that there is room for, in the order of their coming, so that rows keep still."""
        setting = self._settings[options.SUBTITLES]
        wanted = [
            remark
            for remark in self._overheard.remarks.values()
            if setting == "all" or (setting == "speech" and remark.speaker != "sound")
        ]
        if len(wanted) <= room:
            return wanted
        chosen = sorted(wanted, key=lambda remark: (remark.rank, -remark.until))[:room]
        return [remark for remark in wanted if remark in chosen]

    def _show_radio(self, frame: Frame, foot: int) -> int:
        """Gives the foot of the room that is left above it."""
        canvas, px, line = self._canvas, self._canvas.px, frame.sim.state.story.radio
        if line is None or frame.tick >= line.until:
            self._radio.hide()
            return foot
        pad, leading = px(11), round(1.35 * self._words[0].pixels)
        widest = min(
            px(_WIDEST), max(canvas.width - 2 * (gauges_end(canvas) + px(_BESIDE_THE_GAUGES)), px(_NARROWEST))
        )
        frame_height = self._caller.pixels + round(1.7 * pad)
        room = foot - self._ceiling - frame_height - self._rows[0].height - 2 * px(_GAP)  # one remark stays
        most_rows = min(max(room // leading, 1), _RADIO_ROWS)
        rows = self._pages.at(self._texts(line.text), widest - 3 * pad, most_rows, line, frame.tick)
        caller = self._texts("heard.radio", name=self._texts(line.title)).upper()
        width = max(self._caller.width_of(caller), *map(self._words[0].width_of, rows)) + 3 * pad
        height = frame_height + len(rows) * leading
        left, top = (canvas.width - width) // 2, foot - height
        self._radio.show()
        self._radio.set_alpha_scale(_opacity(2 * min(line.until - frame.tick, frame.tick + 1 - line.since)))
        self._plate.show(left, top, width, height, faded(INK, 0.72))
        self._rule.show(left, top, px(3), height, AMBER)
        left, baseline = left + 3 * pad // 2, top + pad // 2 + self._caller.pixels
        self._caller.show(caller, left, baseline, AMBER)
        for index, label in enumerate(self._words):
            label.show(rows[index] if index < len(rows) else "", left, baseline + (index + 1) * leading)
        return top - px(_GAP)


def _opacity(ticks_left: float) -> float:
    return min(max(ticks_left / _FADING, 0.0), 1.0)


def _bearings(viewer: Viewer, remark: Subtitle) -> list[float]:
    """Degrees to the left of where the player is looking."""
    eye, heading = viewer.eye, viewer.aim[0]
    return [wrapped(angles_towards(eye, source.place)[0] - heading) for source in remark.sources]
