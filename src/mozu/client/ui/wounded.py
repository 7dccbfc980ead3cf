"""Being down, as the player sees it; and the prompt for helping another up."""

import math

from panda3d.core import ColorAttrib

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import INK, RED, WHITE, Box, Canvas, Label, faded
from mozu.client.ui.damage import edge_glow
from mozu.client.ui.objectives import prompt_top
from mozu.client.ui.squad import BLUE, name_of, seconds_left
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.squadmates.wounded import HELPING, PLAYER_LASTS, patient_of

SINKS, ROLL = 0.6, 12.0  # metres below a crouching man's eye, and degrees
_EASING = 5.0  # a second
_WIDTH = 260


class WoundedView(Layer):
    """It comes after the camera, whose place it lowers."""

    def __init__(self, viewpoint: Viewpoint, settings: Settings, canvas: Canvas, texts: Texts) -> None:
        self._viewpoint, self._settings, self._canvas, self._texts = viewpoint, settings, canvas, texts
        self._vignette = canvas.sheet("wounded vignette", 4)
        self._vignette.set_two_sided(True)
        self._vignette.set_attrib(ColorAttrib.make_vertex())
        for _ in range(3):
            edge_glow(self._vignette)
        self._sheet = sheet = canvas.sheet("wounded", 10)
        self._plate, self._trough, self._bar = Box(sheet), Box(sheet), Box(sheet)
        self._headline, self._line = Label(canvas, sheet, 30, "centre"), Label(canvas, sheet, 17, "centre")
        self._sunk: float | None = None

    def update(self, frame: Frame) -> None:
        wound, canvas = frame.sim.state.wounded.get(frame.me.number), self._canvas
        sunk = float(wound is not None)
        if self._sunk is not None:
            sunk += (self._sunk - sunk) * math.exp(-_EASING * frame.seconds)
        self._sunk = sunk
        if sunk > 0.005 and not frame.is_third_person:
            (x, y, z), roll = self._viewpoint.eye.tolist(), ROLL * self._settings[options.CAMERA_MOTION]
            self._viewpoint.look((x, y, z - SINKS * sunk), *frame.viewer.aim, roll * sunk)
            left = min(max((wound.until - frame.tick) / PLAYER_LASTS, 0.0), 1.0) if wound else 1.0
            self._vignette.set_pos(canvas.width / 2, 0, -canvas.height / 2)
            self._vignette.set_scale(canvas.width / 2, 1, canvas.height / 2)
            self._vignette.set_color_scale(0.1 + 0.4 * left, 0.15, 0.15, sunk)
            self._vignette.show()
        else:
            self._vignette.hide()
        self._sheet.show() if self._settings[options.HUD] and self._show_words(frame) else self._sheet.hide()

    def close(self) -> None:
        self._vignette.remove_node()
        self._sheet.remove_node()

    def _show_words(self, frame: Frame) -> bool:
        sim, me, texts = frame.sim, frame.me, self._texts
        if wound := sim.state.wounded.get(me.number):
            coming = (each for each in mates_of(sim, me) if each.mate and each.mate.patient == me.number)
            helper = next(coming, None) if wound.helper is None else sim.state.creatures[wound.helper]
            state = "helped" if wound.helped else "coming" if helper else "waiting"
            name = name_of(helper, texts) if helper else ""
            line = texts(f"squad.down.{state}", name=name, seconds=seconds_left(sim, me))
            left = (wound.until - frame.tick) / PLAYER_LASTS
            self._show(texts("squad.down"), line, wound.helped / HELPING or left, bool(wound.helped))
        elif patient := patient_of(sim, me):
            line = f"{texts.name_key('+use')}   {texts('squad.help', name=name_of(patient, texts))}"
            self._show("", line, sim.state.wounded[patient.number].helped / HELPING, True)
        else:
            return False
        return True

    def _show(self, headline: str, line: str, share: float, is_hopeful: bool) -> None:
        px, middle = self._canvas.px, self._canvas.width // 2
        pad, width = px(10), max(px(_WIDTH), self._line.width_of(line))
        height = self._line.pixels + 2 * pad + px(8)
        left, top = middle - width // 2, prompt_top(self._canvas) - height - px(12)
        self._headline.show(headline, middle, self._canvas.height // 2 - px(70), WHITE)
        self._plate.show(left - pad, top, width + 2 * pad, height, faded(INK, 0.6))
        self._line.show(line, middle, top + pad + self._line.pixels * 3 // 4)
        top += height - pad - px(3)
        self._trough.show(left, top, width, px(4), faded(WHITE, 0.2))
        self._bar.show(
            left, top, round(width * min(max(share, 0.0), 1.0)), px(4), BLUE if is_hopeful else RED
        )
