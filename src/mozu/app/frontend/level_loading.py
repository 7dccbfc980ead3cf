"""Loading a level on a background thread, behind a loading screen that keeps the window alive."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from functools import partial
from threading import Thread
from typing import Any, Generic, TypeVar

from mozu.client.menus.loading import LoadingScreen
from mozu.client.menus.page import level_card
from mozu.client.plan.survey import plan_of
from mozu.client.render.fixed_function import emulate_fixed_function
from mozu.client.render.scene import Scene
from mozu.client.render.shaders import ShaderError
from mozu.client.render.texture_loading import background_decoding
from mozu.client.screen import Screen
from mozu.client.ui.canvas import Canvas
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.caching.slabs import drop_mapped_pages
from mozu.core.content.files import File, cached_listings
from mozu.core.content.localization import Texts
from mozu.core.player_errors import shown_as
from mozu.core.progress import listening, stage
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.level import Level, load_level
from mozu.level.lighting import Sky
from mozu.level.scenery.scenery import Scenery, load_scenery
from mozu.level.weather import sky_in
from mozu.sim.layout.level_navmesh import load_navmesh
from mozu.sim.state.route import SOLDIER

T = TypeVar("T")

Loaded = tuple[Level, Scenery]
_REDRAW = 1 / 20  # seconds; more often would take a software renderer's cores from the work itself
log = logging.getLogger(__name__)


class BackgroundJob(Generic[T]):
    def __init__(self, work: Callable[[], T]) -> None:
        self.stage, self.share = "", 0.0
        self._work, self._outcome, self._is_wanted = work, Future[T](), True
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def has_ended(self, patience: float = 0.0) -> bool:
        self._thread.join(patience)
        return not self._thread.is_alive()

    def result(self) -> T:
        """Raises what the work raised."""
        return self._outcome.result()

    def call_off(self) -> None:
        """The work ends when it next says how far it has come."""
        self._is_wanted = False

    def _run(self) -> None:
        try:
            with listening(self._note):
                self._outcome.set_result(self._work())
        except BaseException as error:
            self._outcome.set_exception(error)

    def _note(self, stage: str, share: float) -> None:
        if not self._is_wanted:
            raise CancelledError
        self.stage, self.share = stage, share


class WindowClosed(Exception):
    """While something was loading."""


@cached_listings()
def read_level(file: File, with_navmesh: bool = False) -> Loaded:
    """`with_navmesh` builds the navmesh and the plan now, which in play would be a hitch.

    Raises ContentError.
    """
    with stage("loading.reading", 0.0, 0.1):
        level = load_level(file)
    with stage("loading.light", 0.1, 0.7):
        scenery = load_scenery(file, sky_in(level))
    with stage("loading.ways", 0.7, 0.8):
        if with_navmesh:
            load_navmesh(level, SOLDIER)
            plan_of(level)
    return level, scenery


class LevelLoader:
    def __init__(
        self, screen: Screen, canvas: Canvas, settings: Settings, resources: ResourceCache, texts: Texts
    ) -> None:
        self._screen, self._canvas, self._loading = screen, canvas, LoadingScreen(canvas)
        self._settings, self._resources, self._texts = settings, resources, texts
        self._drawn_at = 0.0
        self.meanwhile: Callable[[], None] = lambda: None  # with each frame that is drawn while loading

    def load(self, file: File) -> Loaded:
        """Raises ContentError."""
        if self._screen.is_offscreen:
            return read_level(file)
        self.wait_for(file, job := BackgroundJob(partial(read_level, file)))
        return job.result()

    def load_beside(self, file: File, warm_up: BackgroundJob[None]) -> Loaded:
        """With all that a window needs, while the kernels are made ready. Raises ContentError."""
        job = BackgroundJob(partial(read_level, file, with_navmesh=True))
        self.wait_for(file, warm_up)
        self.wait_for(file, job)
        return job.result()

    def light(self, file: File, sky: Sky) -> Scenery:
        """A level under another sky than its own. Raises ContentError."""

        @cached_listings()
        def bake() -> Scenery:
            with stage("loading.light", 0.1, 0.8):
                return load_scenery(file, sky)

        if self._screen.is_offscreen:
            return bake()
        self.wait_for(file, job := BackgroundJob(bake))
        return job.result()

    def wait_for(self, level: File, job: BackgroundJob[Any]) -> None:
        """Raises WindowClosed."""
        try:
            while not job.has_ended(_REDRAW):
                if not self._screen.is_offscreen:
                    self._draw(level, job.stage, job.share)
        finally:
            self._loading.hide()

    def dress(
        self,
        level: Level,
        scenery: Scenery,
        populate: Callable[[Scene], None],
        draw_instead: Callable[[], None] | None = None,
        failure: ShaderError | None = None,
    ) -> Scene:
        """A Scene with all that `populate` adds; in fixed function if a shader fails now, or did in play."""

        progress = "loading.textures", 0.8

        def draw() -> None:
            if self._screen.is_offscreen:
                self._screen.draw()
            else:
                draw_instead() if draw_instead else self._draw(level.file, *progress)
            self._drawn_at = time.perf_counter()

        def keep_alive(stage_name: str, share: float) -> None:
            nonlocal progress
            progress = stage_name, share
            if not self._screen.is_offscreen and time.perf_counter() - self._drawn_at > 4 * _REDRAW:
                draw()

        self._screen.shaders.forget_sources()
        try:
            with (
                cached_listings(),
                listening(keep_alive),
                stage(*progress, 1.0),
                background_decoding(self._screen.win.get_gsg(), draw),
            ):
                scene = self._best_scene(level, scenery, populate, failure)
        finally:
            self._loading.hide()
        scene.start()
        return scene

    def draw_frame(self) -> None:
        """Raises WindowClosed."""
        self._screen.draw()
        self.meanwhile()
        if self._screen.is_closed:
            raise WindowClosed

    def _best_scene(
        self, level: Level, scenery: Scenery, populate: Callable[[Scene], None], failure: ShaderError | None
    ) -> Scene:
        if self._settings[options.PIPELINE] == "shader" and not failure:
            try:
                return self._scene(level, scenery, populate, is_fixed=False)
            except ShaderError as error:
                failure = error
        if failure:
            log.warning("%s. %s", failure, self._texts("notice.fixed"), extra=shown_as("notice.fixed"))
        return self._scene(level, scenery, populate, is_fixed=True)

    def _scene(
        self, level: Level, scenery: Scenery, populate: Callable[[Scene], None], is_fixed: bool
    ) -> Scene:
        scene = Scene(self._screen, self._settings, self._resources, level, scenery, is_fixed)
        if is_fixed and not self._screen.has_fixed_function:
            for top in scene.tops:
                emulate_fixed_function(top, scenery.sky.fog.mode)
        drop_mapped_pages()  # most of the level's arrays have now been copied for Panda3D
        try:
            populate(scene)
        except ShaderError:
            scene.close()
            raise
        drop_mapped_pages()
        return scene

    def _draw(self, level: File, stage_name: str, share: float) -> None:
        self._canvas.fit()
        self._loading.show(level_card(level, self._texts), self._texts(stage_name), share)
        self.draw_frame()
