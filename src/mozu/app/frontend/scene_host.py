"""One Scene at a time: the level that it is made from, its layers, and when it must be made anew."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from panda3d.core import RenderState

from mozu.app.frontend.level_loading import LevelLoader, Loaded
from mozu.app.frontend.lod_precache import simplifying_ahead
from mozu.app.layers import LayerStack
from mozu.client.render.scene import REBUILT_BY, Scene
from mozu.client.render.shaders import ShaderError
from mozu.client.render.state_cache import sweep_all
from mozu.client.viewer import Viewer
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.content.files import File
from mozu.core.gc_control import collect_and_freeze, gc_disabled
from mozu.core.settings.store import Settings
from mozu.level.level import Level

_SHORT_TURN = 0.0005  # seconds


@contextmanager
def _short_turns() -> Iterator[None]:
    """A thread that needs the GIL only between two kernels would wait 5 ms for it each time."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SHORT_TURN)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


class SceneHost:
    def __init__(
        self, loader: LevelLoader, layers: LayerStack, resources: ResourceCache, settings: Settings
    ) -> None:
        self._loader, self._layers, self._resources = loader, layers, resources
        self.scene: Scene | None = None
        self.is_stale = False  # a setting has changed that the scene was made with
        self.are_assets_stale = False  # no model, texture or shader that is loaded may be used again
        self._loaded: Loaded | None = None
        self._at_hand: Loaded | None = None
        settings.watch(lambda: setattr(self, "is_stale", True), *REBUILT_BY)

    @_short_turns()
    def load(self, file: File, read: Callable[[File], Loaded]) -> Level:
        at_hand, self._at_hand = self._at_hand, None
        self._loaded = at_hand or read(file)
        return self._loaded[0]

    def keep_at_hand(self) -> File:
        """The next `load` gives the level on show, without reading anything."""
        assert self.scene
        self._at_hand = self.scene.level, self.scene.built_scenery
        return self.scene.level.file

    @_short_turns()
    def build(
        self, viewer: Viewer, draw_instead: Callable[[], None] | None, failure: ShaderError | None
    ) -> None:
        """Of the level last loaded if that is the viewer's, else of the one on show."""
        if self._loaded and self._loaded[0] is viewer.sim.built_level:
            level, scenery = self._loaded
        else:
            assert self.scene
            level, scenery = self.scene.level, self.scene.built_scenery
        if self.are_assets_stale:
            self.unload()
        old = self._stop()  # kept until the new one has taken the textures and meshes that the two share
        if old and old.level.file != level.file:
            old.screen.shaders.release_all()
        if scenery.sky != viewer.sim.level.sky:
            scenery = self._loader.light(level.file, viewer.sim.level.sky)
            self._loaded = level, scenery
        with gc_disabled(), simplifying_ahead(viewer.sim):  # no other thread may free Panda3D's objects
            self.scene = self._loader.dress(
                level, scenery, lambda scene: self._layers.open(scene, viewer), draw_instead, failure
            )
        if old:
            old.close()
            self.scene.screen.has_leftovers = True
        del old
        collect_and_freeze()  # now rather than in a fight, and before Panda3D is asked to drop the old states
        RenderState.clear_cache()
        sweep_all()
        self.is_stale = self.are_assets_stale = False

    def unload(self) -> None:
        """Closes the scene, and has the resource cache forget what it used."""
        self.close()
        self._resources.forget_unused()

    def close(self) -> None:
        if scene := self._stop():
            scene.close()

    def _stop(self) -> Scene | None:
        self._layers.close()
        scene, self.scene = self.scene, None
        if scene:
            scene.stop()
        return scene
