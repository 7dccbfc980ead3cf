"""The banner of a mission that a script has won or lost. The player's death has its own."""

from mozu.core import options
from mozu.core.language import Texts
from mozu.sim.clock import ticks
from mozu.view.frame import Frame, Layer
from mozu.view.render.scene import Scene
from mozu.view.ui.banners import Banner
from mozu.view.ui.canvas import INK, Canvas, faded

_FADING, _CELEBRATION = ticks(0.6), ticks(7.0)


class Verdict(Layer):
    def __init__(self, scene: Scene, canvas: Canvas, texts: Texts) -> None:
        self._scene, self._texts, self._banner = scene, texts, Banner(canvas, 12)
        self._since = 0.0

    def update(self, frame: Frame) -> None:
        state, texts = frame.sim.state, self._texts
        if state.status == "playing" or state.story.scene or not self._since:
            self._since = frame.tick
        age = frame.tick - self._since
        opacity = min(age / _FADING, 1.0, (_CELEBRATION - age) / _FADING if state.status == "won" else 1.0)
        if opacity <= 0.0 or not frame.sim.player.is_alive or not self._scene.settings[options.HUD]:
            self._banner.hide()
            return
        hint = (
            texts("hud.restart", key=self._scene.screen.key_label("enter")) if state.status == "lost" else ""
        )
        self._banner.show(texts(f"story.{state.status}"), hint, faded(INK, 0.45), opacity=opacity)

    def close(self) -> None:
        self._banner.close()
