"""The game as it is drawn, with or without a window: one Scene at a time, its layers, and the banners."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from panda3d.core import RenderState, TransformState

from mozu.app.audience import Audience, Toggle
from mozu.app.game import Game
from mozu.app.layers import LAYERS, Parts
from mozu.app.staging import Staging
from mozu.core import options
from mozu.core.files import File
from mozu.level.level import Level
from mozu.level.scenery.scenery import Scenery
from mozu.nav.building import load_mesh
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event, Message
from mozu.sim.routes.following import prepare_routes
from mozu.sim.routes.route import SOLDIER
from mozu.sim.simulation import Simulation
from mozu.view.frame import Frame, Layer
from mozu.view.render.scene import REBUILT_BY, Scene
from mozu.view.screen import Screen
from mozu.view.ui.banners import Banner, Notices
from mozu.view.ui.canvas import Canvas
from mozu.view.ui.console_panel import ConsolePanel
from mozu.view.ui.hud import key_for

MOURNING = ticks(1.2)  # before a dead player is asked to try again
_SETTLING = ticks(1.0)


class Picture(Audience):
    """By itself this is the off-screen game: the view moves on with each tick, and is drawn on demand."""

    def __init__(self, game: Game, screen: Screen) -> None:
        self.game, self.screen, self.canvas = game, screen, Canvas(screen)
        self.notices, self.panel = Notices(self.canvas), ConsolePanel(self.canvas, game.console)
        self.staging = Staging(screen, self.canvas, game.settings, game.bank, game.texts)
        self.scene: Scene | None = None
        self._banner = Banner(self.canvas, 20)
        self._layers: dict[str, Layer] = {}
        self._loaded: tuple[Level, Scenery] | None = None
        self._is_stale = self._are_assets_stale = self._is_third_person = False
        self._shown_time = 0.0
        game.settings.watch(lambda: setattr(self, "_is_stale", True), *REBUILT_BY)

    def load(self, file: File) -> Level:
        has_clock = not self.screen.is_offscreen  # then building a navmesh in play would be a hitch
        self._loaded = self.staging.load(file, lambda level: has_clock and load_mesh(level, SOLDIER))
        return self._loaded[0]

    def begin(self, sim: Simulation) -> None:
        if not self.screen.is_offscreen:
            prepare_routes(sim)
        if self.scene and self.scene.level.file != sim.level.file:
            self.notices.clear()
        self._stage(sim)

    def _stage(self, sim: Simulation) -> None:
        if self._loaded and self._loaded[0] is sim.built_level:
            level, scenery = self._loaded
        else:
            assert self.scene
            level, scenery = self.scene.level, self.scene.scenery
        if self._are_assets_stale:
            self._close_scene()()
            self.game.bank.forget_unused()
        kept = self._close_scene()  # until the new scene has taken what the two share
        self.scene = self.staging.dress(level, scenery, partial(self._add_layers, sim))
        kept()
        del kept
        gc.collect()  # now rather than in a fight, and before Panda3D is asked to drop the old states
        RenderState.clear_cache()
        RenderState.garbage_collect()
        self._is_stale = self._are_assets_stale = False
        self._shown_time = sim.state.tick * TICK

    def forget_assets(self) -> None:
        self._are_assets_stale = True

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        for layer in self._layers.values():
            layer.follow(sim, events)
        for event in events:
            if isinstance(event, Message):
                self.notify(event.text)
        # Nobody can look during a long wait, so the view keeps up only loosely until near its end.
        if self.screen.is_offscreen and (
            self.game.console.ticks_idle < _SETTLING or sim.state.tick % 20 == 0
        ):
            self.refresh()
            TransformState.garbage_collect()  # in a window, a task of Panda3D's does these
            RenderState.garbage_collect()

    def notify(self, identifier: str) -> None:
        self.notices.post(self.game.texts(identifier))

    def toggle(self, what: Toggle) -> None:
        self._is_third_person ^= what == "thirdperson"
        self.panel.is_open ^= what == "console"

    def screenshot(self, path: Path) -> None:
        self.refresh()
        self.screen.draw()
        self.screen.save_picture(path)

    def describe(self, what: str) -> dict[str, Any]:
        self.refresh()
        if what == "render" and self.scene:
            self.screen.draw()
            return self.scene.drawn()
        return next(fields for layer in self._layers.values() if (fields := layer.describe(what)) is not None)

    def close(self) -> None:
        self._close_scene()()
        self.canvas.close()

    def refresh(self) -> None:
        """Brings all of the view up to date, without drawing it."""
        for _, task in self.frame_tasks:
            task(self)

    @property
    def frame_tasks(self) -> list[tuple[str, Callable[[Any], None]]]:
        layers = [(name, partial(Picture._update_layer, name=name)) for name, _ in LAYERS]
        return [
            ("interpolate", Picture._begin_frame),
            *layers,
            ("light", Picture._light),
            ("banners", type(self).show_banners),
        ]

    @property
    def between_ticks(self) -> float:
        return 1.0

    def show_banners(self) -> None:
        texts, died_at = self.game.texts, self.game.sim.player.died_at
        self.notices.update(self._frame.seconds)
        self.notices.sheet.show() if self.game.settings[options.HUD] else self.notices.sheet.hide()
        self.panel.update()
        if died_at is None or not self.scene or not self.game.settings[options.HUD]:
            self._banner.hide()
        else:
            hint, opacity = (
                texts("hud.restart", key=key_for(self.scene, "+jump")),
                (self._frame.tick - died_at) / MOURNING,
            )
            self._banner.show(
                texts("hud.dead"), hint, (0.12, 0.0, 0.0, 0.35), opacity=min(max(opacity, 0.0), 1.0)
            )

    def _begin_frame(self) -> None:
        sim = self.game.sim
        if self._is_stale:
            self._stage(sim)
        self.canvas.fit()
        self._frame = frame = Frame(
            sim, self.between_ticks, 0.0, self._is_third_person or not sim.player.is_alive
        )
        frame.seconds, self._shown_time = max(frame.time - self._shown_time, 0.0), frame.time

    def _update_layer(self, name: str) -> None:
        self._layers[name].update(self._frame)

    def _light(self) -> None:
        assert self.scene
        self.scene.finish_frame(self._frame.time, self._frame.seconds)

    def _add_layers(self, sim: Simulation, scene: Scene) -> None:
        self._close_layers()
        for name, make in LAYERS:
            self._layers[name] = make(Parts(scene, self.canvas, self.game.texts, sim, self._layers))

    def _close_layers(self) -> None:
        while self._layers:
            self._layers.popitem()[1].close()

    def _close_scene(self) -> Callable[[], None]:
        """Gives the function that lets go of its textures and meshes."""
        self._close_layers()
        scene, self.scene = self.scene, None
        if scene is None:
            return lambda: None
        scene.stop()
        return scene.close
