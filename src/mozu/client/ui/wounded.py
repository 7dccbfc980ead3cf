"""Being down, as the player sees it; and the prompt for helping another up."""

import math

from panda3d.core import ColorAttrib

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.ui.canvas import BLUE, RED
from mozu.client.ui.damage import edge_glow
from mozu.client.ui.hud import Hud
from mozu.client.ui.layout import Panel
from mozu.client.ui.parts import LARGE, Bar, Column, Part, Plate, Row, Text, key_cap
from mozu.client.ui.squad import name_of, seconds_left
from mozu.core.content.localization import Texts
from mozu.core.settings import options
from mozu.sim.cooperation.stragglers import HOLDING
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.squadmates.wounded import HELPING, patient_of

WOUNDED, DOWN = Panel("wounded", "below", 88), Panel("down", "above", 60, 600)
SINKS, ROLL = 0.6, 12.0  # metres below a crouching man's eye, and degrees
_EASING = 5.0  # a second
_WIDTH = 260


class WoundedView(Layer):
    """It comes after the camera, whose place it lowers."""

    def __init__(self, viewpoint: Viewpoint, hud: Hud, texts: Texts) -> None:
        self._viewpoint, self._settings, self._hud, self._texts = viewpoint, hud.settings, hud, texts
        self._vignette = hud.canvas.sheet("wounded vignette", 4)
        self._vignette.set_two_sided(True)
        self._vignette.set_attrib(ColorAttrib.make_vertex())
        for _ in range(3):
            edge_glow(self._vignette)
        self._sunk: float | None = None

    def update(self, frame: Frame) -> None:
        wound, canvas = frame.sim.state.wounded.get(frame.me.number), self._hud.canvas
        sunk = float(wound is not None)
        if self._sunk is not None:
            sunk += (self._sunk - sunk) * math.exp(-_EASING * frame.seconds)
        self._sunk = sunk
        if sunk > 0.005 and not frame.is_third_person:
            (x, y, z), roll = self._viewpoint.eye.tolist(), ROLL * self._settings[options.CAMERA_MOTION]
            self._viewpoint.look((x, y, z - SINKS * sunk), *frame.viewer.aim, roll * sunk)
            left = min(max((wound.until - frame.tick) / wound.lasts, 0.0), 1.0) if wound else 1.0
            self._vignette.set_pos(canvas.width / 2, 0, -canvas.height / 2)
            self._vignette.set_scale(canvas.width / 2, 1, canvas.height / 2)
            self._vignette.set_color_scale(0.1 + 0.4 * left, 0.15, 0.15, sunk)
            self._vignette.show()
        else:
            self._vignette.hide()
        if self._hud.is_playing:
            self._show_words(frame)

    def close(self) -> None:
        self._vignette.remove_node()

    def _show_words(self, frame: Frame) -> None:
        sim, me, texts = frame.sim, frame.me, self._texts
        if wound := sim.state.wounded.get(me.number):
            coming = (each for each in mates_of(sim, me) if each.mate and each.mate.patient == me.number)
            helper = next(coming, None) if wound.helper is None else sim.state.creatures[wound.helper]
            state = "helped" if wound.helped else "coming" if helper else "waiting"
            name = name_of(sim, helper, texts) if helper else ""
            line = texts(f"squad.down.{state}", name=name, seconds=seconds_left(sim, me))
            left = (wound.until - frame.tick) / wound.lasts
            self._hud.show(DOWN, Text(texts("squad.down"), LARGE, rows=2, align="centre", is_outlined=True))
            self._show(Text(line, rows=3, align="centre"), wound.helped / HELPING or left, bool(wound.helped))
        elif patient := patient_of(sim, me):
            words = Text(texts("squad.help", name=name_of(sim, patient, texts)), rows=3)
            self._show(
                Row((key_cap(texts.name_key("+use")), words)),
                sim.state.wounded[patient.number].helped / HELPING,
                True,
            )
        elif (straggling := frame.viewer.player.straggling) and frame.tick >= straggling.offered_at:
            words = Text(
                texts("squad.catch_up", name=name_of(sim, sim.state.creatures[straggling.leader], texts)),
                rows=3,
            )
            held = 0.0 if straggling.held_since is None else (frame.tick - straggling.held_since) / HOLDING
            self._show(Row((key_cap(texts.name_key("+use")), words)), min(max(held, 0.0), 1.0), True)

    def _show(self, line: Part, share: float, is_hopeful: bool) -> None:
        bar = Bar(round(share, 2), BLUE if is_hopeful else RED)
        self._hud.show(WOUNDED, Plate(Column((line, bar), 6), _WIDTH, (12, 9)))
