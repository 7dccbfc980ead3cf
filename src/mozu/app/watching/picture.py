"""The game as it is drawn, with or without a window: one Scene at a time, its layers, and the menus."""

import gc
from collections.abc import Callable
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from panda3d.core import RenderState, TransformState

from mozu.app.audience import Audience, Toggle
from mozu.app.game import Game
from mozu.app.layers import LAYERS, Parts
from mozu.app.menus.front import Front, backdrop_level
from mozu.app.tasks import spend_as_task
from mozu.app.watching.staging import Loaded, Staging
from mozu.core.caching.bank import Bank
from mozu.core.content.files import File
from mozu.core.costs import spend
from mozu.core.errors import CommandError
from mozu.core.garbage import collect_ahead
from mozu.core.settings import options
from mozu.level.level import Level
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event, Message
from mozu.sim.routes.following import prepare_routes
from mozu.sim.simulation import Simulation
from mozu.view.frame import Frame, Layer
from mozu.view.menus.drift import DriftingCamera
from mozu.view.render.scene import REBUILT_BY, Scene
from mozu.view.render.shaders import ShaderError
from mozu.view.screen import Screen
from mozu.view.ui.banners import Notices
from mozu.view.ui.canvas import Canvas
from mozu.view.ui.console_panel import ConsolePanel
from mozu.view.viewer import Viewer

_SETTLING = ticks(1.0)


class Picture(Audience):
    """By itself this is the off-screen game: the view moves on with each tick, and is drawn on demand."""

    def __init__(self, game: Game, screen: Screen) -> None:
        self.game, self.screen, self.bank = game, screen, Bank(game.settings)
        self.canvas = Canvas(screen, 0, lambda: game.settings[options.HUD_SCALE])
        self.overlay = overlay = Canvas(screen, 1)  # for the menus and the console
        self.notices, self.panel = Notices(self.canvas), ConsolePanel(overlay, game.console)
        self.front = Front(game, screen, overlay)
        self.staging = Staging(screen, overlay, game.settings, self.bank, game.texts)
        self.scene: Scene | None = None
        self._layers: dict[str, Layer] = {}
        self._loaded: Loaded | None = None
        self._at_hand: Loaded | None = None  # what the next `load` gives without reading anything
        self._is_stale = self._are_assets_stale = self._is_third_person = False
        self._shown_time = 0.0
        game.settings.watch(lambda: setattr(self, "_is_stale", True), *REBUILT_BY)
        game.console.on_failure = self.report_failure
        screen.on_shader_failure = self._fall_back

    @property
    def viewer(self) -> Viewer:
        game = self.game
        controls = game.input.of(player := game.player)
        return Viewer.of(game.sim, player, (controls.heading, controls.pitch))

    def load(self, file: File) -> Level:
        at_hand, self._at_hand = self._at_hand, None
        self._loaded = at_hand or self._read(file)
        return self._loaded[0]

    def begin(self, sim: Simulation) -> None:
        if not self.screen.is_offscreen:
            prepare_routes(sim)
        if self.scene and self.scene.level.file != sim.level.file:
            self.notices.clear()
        self.front.begin(sim)
        self._stage(sim)

    def stand_before(self, file: File) -> None:
        """Makes a level the scene behind the main menu, where nobody comes to harm. Raises ContentError."""
        self.game.open(file, "backdrop")
        self.notices.clear()

    def _stage(self, sim: Simulation, failure: ShaderError | None = None) -> None:
        if self._loaded and self._loaded[0] is sim.built_level:
            level, scenery = self._loaded
        else:
            assert self.scene
            level, scenery = self.scene.level, self.scene.scenery
        if self._are_assets_stale:
            self._close_scene()()
            self.bank.forget_unused()
        instead = self._draw_menu_alone if self.front.menu.is_open else None
        kept = self._close_scene()  # until the new scene has taken what the two share
        self.scene = self.staging.dress(level, scenery, partial(self._add_layers, sim), instead, failure)
        kept()
        del kept
        collect_ahead()  # now rather than in a fight, and before Panda3D is asked to drop the old states
        RenderState.clear_cache()
        RenderState.garbage_collect()
        self._is_stale = self._are_assets_stale = False
        self._shown_time = sim.state.tick * TICK

    def _fall_back(self, failure: ShaderError) -> None:
        """A shader that was first needed in play has failed: the scene is made again in fixed function."""
        self._stage(self.game.sim, failure)
        self.refresh()

    def forget_assets(self) -> None:
        self._are_assets_stale = True

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        try:
            self._tell_layers(events)
        except ShaderError as failure:
            self._fall_back(failure)
            self._tell_layers(events)
        for event in events:
            if isinstance(event, Message):
                self.notices.post(self.game.texts(event.text))
        self.front.follow()
        # Nobody can look during a long wait, so the view keeps up only loosely until near its end.
        if self.screen.is_offscreen and (
            self.game.console.ticks_idle < _SETTLING or sim.state.tick % 20 == 0
        ):
            self.refresh()
            TransformState.garbage_collect()  # in a window, a task of Panda3D's does these
            RenderState.garbage_collect()

    def notify(self, identifier: str) -> None:
        (self.front.drawing.remark if self.front.menu.is_open else self.notices.post)(
            self.game.texts(identifier)
        )

    def report_failure(self, message: str) -> None:
        if self.front.menu.is_open and not self.panel.is_open:
            self.front.desk.complain(message)

    def toggle(self, what: Toggle) -> None:
        self._is_third_person ^= what == "thirdperson"
        self.panel.is_open ^= what == "console"
        if what == "pause":
            self.front.toggle_pause()

    def open_menu(self, page: str) -> None:
        is_in_game = self.front.desk.is_in_game
        if page == "off" and is_in_game:
            self.front.menu.close()
        elif page != "off":
            self.front.open(page or ("pause" if is_in_game else "main"))
        if page == "main" and is_in_game and self.scene:  # the level just left is the quickest to show
            self._at_hand = self.scene.level, self.scene.scenery
            self.stand_before(self.scene.level.file)
        elif not self.game.is_playing:
            self._bring_in_backdrop()

    def leave_content(self) -> None:
        self.game.leave()
        self._close_scene()()
        self.bank.forget_unused()
        self.front.drawing.brush.pictures.forget()

    def screenshot(self, path: Path) -> None:
        self.refresh()
        self.screen.draw()
        self.screen.save_picture(path)

    def describe(self, what: str) -> dict[str, Any]:
        if what == "resources":
            return self.bank.counts()
        self.refresh()
        if not self.scene:
            raise CommandError(f"there is no {what} to dump until a level is on show")
        if what == "render":
            self.screen.draw()
            return self.scene.drawn()
        return next(fields for layer in self._layers.values() if (fields := layer.describe(what)) is not None)

    def close(self) -> None:
        self.screen.on_shader_failure = None
        self._close_scene()()
        self.front.desk.write_changes()
        self.canvas.close()
        self.overlay.close()
        gc.unfreeze()

    def refresh(self) -> None:
        """Brings all of the view up to date, without drawing it."""
        for name, task in self.frame_tasks:
            spend(name, task, self)

    @cached_property
    def frame_tasks(self) -> list[tuple[str, Callable[[Any], None]]]:
        layers = [(name, partial(Picture._update_layer, name=name)) for name, _ in LAYERS]
        return [
            ("interpolate", Picture._begin_frame),
            *layers,
            ("light", Picture._light),
            ("overlay", Picture._show_overlay),
        ]

    @property
    def between_ticks(self) -> float:
        return 1.0

    def _read(self, file: File) -> Loaded:
        return self.staging.load(file)

    def _bring_in_backdrop(self) -> None:
        self.stand_before(backdrop_level())

    def _menu_seconds(self) -> float:
        return self._frame.seconds if self.scene else 0.0

    def _show_overlay(self) -> None:
        self.front.show(self._menu_seconds(), has_scene=self.scene is not None)
        self.canvas.set_visible(not self.front.menu.is_open)
        self.notices.update(self._frame.seconds if self.scene else 0.0)
        self.notices.sheet.show() if self.game.settings[options.HUD] else self.notices.sheet.hide()
        self.panel.update()

    def _draw_menu_alone(self) -> None:
        self.overlay.fit()
        self.front.drawing.draw_still()
        self.staging.draw_frame()

    def _begin_frame(self) -> None:
        self.canvas.fit()
        self.overlay.fit()
        if self.scene:
            sim = self.game.sim
            if self._is_stale:
                self._stage(sim)
            is_third_person = (
                self._is_third_person and self.front.desk.is_in_game
            ) or not self.game.me.is_alive
            self._frame = frame = Frame(self.viewer, self.between_ticks, 0.0, is_third_person)
            frame.seconds, self._shown_time = max(frame.time - self._shown_time, 0.0), frame.time

    def _tell_layers(self, events: list[Event]) -> None:
        viewer = self.viewer
        for name, layer in self._layers.items():
            if type(layer).follow is not Layer.follow:
                spend_as_task(name, partial(layer.follow, viewer), events)

    def _update_layer(self, name: str) -> None:
        if self.scene:
            try:
                self._layers[name].update(self._frame)
            except ShaderError as failure:
                self._fall_back(failure)

    def _light(self) -> None:
        if self.scene:
            try:
                self.scene.finish_frame(self._frame.time, self._frame.seconds)
            except ShaderError as failure:
                self._fall_back(failure)

    def _add_layers(self, sim: Simulation, scene: Scene) -> None:
        self._close_layers()
        for name, make in LAYERS:
            self._layers[name] = make(Parts(scene, self.canvas, self.game.texts, sim, self._layers))
        if sim.state.setup.mode == "backdrop":
            self._layers["story camera"] = DriftingCamera(scene.viewpoint, self.viewer)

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
