"""What replaces the HUD: a cutscene's letterbox and captions, and the fade when a game is won or lost."""

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import AMBER, GREY, INK, Box, faded
from mozu.client.ui.hud import Hud
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import HEADLINE, SMALL, Column, Part, Text, fade
from mozu.client.ui.subtitles import progress
from mozu.core.content.localization import Texts
from mozu.sim.clock import ticks
from mozu.sim.story.skipping import skip_votes

CAPTIONS = Panel("captions", "bottom", 96, 900, covers_crosshair=True)
SKIP_HINT = Panel("skip_hint", "top right", 80)
ORDER = 15  # of its sheet; it veils all below it
_BLACK = (0.0, 0.0, 0.0, 1.0)
_TOP_BAR, _BOTTOM_BAR, _LARGEST_BAR = 76, 112, 0.17  # the last as a share of the window's height
_CLOSING, _FADING = ticks(0.3), ticks(0.15)
_MOST_ROWS = 3

VERDICT = Panel("verdict", "above", 97, 900)
VERDICT_TICKS = ticks(1.2)
_END_FADING = ticks(0.5)
_BLOOD = (0.12, 0.0, 0.0, 1.0)


class Letterbox(Layer):
    def __init__(self, hud: Hud, texts: Texts) -> None:
        self._hud, self._texts = hud, texts
        self._sheet = sheet = hud.canvas.sheet("letterbox", ORDER)
        self._top, self._bottom = Box(sheet), Box(sheet)
        self._sheet.hide()

    def update(self, frame: Frame) -> None:
        hud, canvas, texts = self._hud, self._hud.canvas, self._texts
        staged = frame.cutscene
        self._show(staged is not None)
        if staged is None:
            return
        radio, closed = frame.sim.state.story.radio, min(max(frame.tick - staged.since, 0.0) / _CLOSING, 1.0)
        line = next((each for each in (staged.line, radio) if each and frame.tick <= each.until), None)
        keys = texts("story.next_or_skip" if line and line is not radio else "story.skip")
        ayes, voters = skip_votes(frame.sim)
        if voters > 1:
            keys = texts("story.skip_votes", ayes=ayes, voters=voters) if ayes else ""
            keys = "       ".join(
                filter(None, (keys, "" if frame.me.number in staged.skippers else texts("story.skip")))
            )
        if choice := staged.choice:  # the question stays on show
            line = line or staged.line
            keys = texts("story.choose") if choice.chooser in (None, frame.me.number) else ""
        hint, caption = Text(keys, SMALL, GREY, 2, "right", is_outlined=True), None
        hud.show(SKIP_HINT, hint, opacity=0.0 if frame.parting or frame.is_replay else closed)
        if line:
            title, text = texts(line.title), texts(line.text)
            speaker = (
                frame.sim.state.creatures[staged.line.speaker]
                if line is staged.line and staged.line
                else None
            )
            if speaker and speaker is not frame.me and (other := frame.sim.player_of(speaker)):
                title = other.name
            title = (texts("heard.radio", name=title) if line is radio else title).upper()
            words = Text(text, 22, rows=_MOST_ROWS, align="centre", is_outlined=True)
            name = Text(title, 15, AMBER, is_outlined=True)
            caption = Column((name, words._replace(progress=progress(line, frame.tick, text))), 0, "centre")
            hud.show(CAPTIONS, caption, opacity=min(fade(frame.tick + 1 - line.since, _FADING), closed))
        top = round(closed * self._bar(_TOP_BAR, SKIP_HINT, hint))
        bottom = round(closed * self._bar(_BOTTOM_BAR, CAPTIONS, caption))
        self._top.show(0, 0, canvas.width, top, _BLACK)
        self._bottom.show(0, canvas.height - bottom, canvas.width, bottom, _BLACK)

    def close(self) -> None:
        self._show(False)
        self._sheet.remove_node()

    def _bar(self, height: int, panel: Panel, part: Part | None) -> int:
        """It grows to hold its words."""
        hud = self._hud
        usual = min(hud.canvas.px(height), round(_LARGEST_BAR * hud.canvas.height))
        return max(usual, hud.size_of(panel, part)[1] + hud.stage.area.top + hud.stage.gap) if part else usual

    def _show(self, is_on: bool) -> None:
        if is_on == self._sheet.is_hidden():
            self._sheet.show() if is_on else self._sheet.hide()
            self._hud.canvas.veil_below(ORDER, is_on)


class EndFade(Layer):
    def __init__(self, hud: Hud, texts: Texts) -> None:
        self._hud, self._texts = hud, texts
        self._sheet = hud.canvas.sheet("end fade", 12)
        self._veil, self._since = Box(self._sheet), 0.0

    def update(self, frame: Frame) -> None:
        state, is_alive, canvas = frame.sim.state, frame.me.is_alive, self._hud.canvas
        if state.status == "playing" or (state.story.scene and is_alive) or not self._since:
            self._since = frame.tick
        opacity = min((frame.tick - self._since) / _END_FADING, 1.0) * self._hud.is_on
        self._veil.show(0, 0, canvas.width, canvas.height, faded(INK if is_alive else _BLOOD, 0.4 * opacity))
        if opacity:
            headline = self._texts(f"story.{state.status}" if is_alive else "hud.dead")
            if state.rules.contest:
                headline = self._texts(f"contest.{state.outcome_for(frame.me.team)}")
            verdict = Text(headline, HEADLINE, rows=3, align="centre", is_outlined=True)
            reason = Text(self._texts(state.story.reason), 20, rows=4, align="centre", is_outlined=True)
            whole = Column((verdict, reason), 4, "centre") if reason.text else verdict
            self._hud.show(VERDICT, whole, None, opacity)

    def close(self) -> None:
        self._sheet.remove_node()
