"""Making a level ready to draw, behind a loading screen that keeps the window alive."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from mozu.core import options
from mozu.core.bank import Bank
from mozu.core.files import File, listing_once
from mozu.core.language import Texts
from mozu.core.progress import listening, stage
from mozu.core.settings import Settings
from mozu.level.level import Level, load_level
from mozu.level.scenery.scenery import Scenery, load_scenery
from mozu.view.render.scene import Scene
from mozu.view.render.shaders import ShaderError
from mozu.view.screen import Screen
from mozu.view.ui.banners import Banner
from mozu.view.ui.canvas import INK, Canvas

T = TypeVar("T")
_REDRAW = 1 / 20  # seconds; more often would take a software renderer's cores from the work itself
log = logging.getLogger(__name__)


class WindowClosed(Exception):
    """While something was loading."""


class Staging:
    def __init__(self, screen: Screen, canvas: Canvas, settings: Settings, bank: Bank, texts: Texts) -> None:
        self._screen, self._canvas, self._settings, self._bank, self._texts = (
            screen,
            canvas,
            settings,
            bank,
            texts,
        )
        self._banner = Banner(canvas, 40)
        self._title, self._stage, self._share, self._drawn_at = "", "", 0.0, 0.0

    def load(self, file: File, also: Callable[[Level], object] = lambda level: None) -> tuple[Level, Scenery]:
        """`also` is more work on the level that should not wait for play. Raises ContentError."""

        def work() -> tuple[Level, Scenery]:
            with stage("loading.reading", 0.0, 0.1):
                level = load_level(file)
            with stage("loading.light", 0.1, 0.75):
                scenery = load_scenery(file)
            with stage("loading.ways", 0.75, 0.8):
                also(level)
            return level, scenery

        return self.wait_for(file.stem.upper(), work)

    def wait_for(self, title: str, work: Callable[[], T]) -> T:
        """Does the work on another thread, while this one draws. Raises WindowClosed."""
        if self._screen.is_offscreen:
            return work()
        self._title, outcome = title, Future[T]()

        def run() -> None:
            try:
                with listening(self._note):
                    outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

        (worker := Thread(target=run, daemon=True)).start()
        try:
            while worker.is_alive():
                self._draw()
                worker.join(_REDRAW)
        finally:
            self._banner.hide()
        return outcome.result()

    def dress(self, level: Level, scenery: Scenery, populate: Callable[[Scene], None]) -> Scene:
        """A Scene with all that `populate` adds; in fixed function if a shader does not compile."""
        self._screen.shaders.forget_sources()
        try:
            with listing_once(), listening(self._note_and_draw), stage("loading.textures", 0.8, 1.0):
                if self._settings[options.PIPELINE] == "shader":
                    try:
                        return self._scene(level, scenery, populate, is_fixed=False)
                    except ShaderError as error:
                        log.warning("%s. %s", error, self._texts("notice.fixed"))
                return self._scene(level, scenery, populate, is_fixed=True)
        finally:
            self._banner.hide()

    def _scene(
        self, level: Level, scenery: Scenery, populate: Callable[[Scene], None], is_fixed: bool
    ) -> Scene:
        scene = Scene(self._screen, self._settings, self._bank, level, scenery, is_fixed)
        try:
            populate(scene)
        except ShaderError:
            scene.close()
            raise
        scene.start()
        return scene

    def _note(self, stage_name: str, share: float) -> None:
        self._stage, self._share = stage_name, share

    def _note_and_draw(self, stage_name: str, share: float) -> None:
        self._note(stage_name, share)
        if not self._screen.is_offscreen and time.monotonic() - self._drawn_at > 4 * _REDRAW:
            self._draw()

    def _draw(self) -> None:
        self._canvas.fit()
        self._banner.show(self._title, self._texts(self._stage), INK, self._share)
        self._screen.draw()
        self._drawn_at = time.monotonic()
        if self._screen.is_closed:
            raise WindowClosed
