"""The game as it is drawn, with or without a window: answers the game, and runs each frame."""

import gc
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, cast

from mozu.app.frontend.base import Frontend, Toggle
from mozu.app.frontend.level_loading import LevelLoader, Loaded
from mozu.app.frontend.scene_host import SceneHost
from mozu.app.frontend.user_interface import UserInterface
from mozu.app.game import Game
from mozu.app.layers import LAYERS, LayerStack
from mozu.app.menus.controller import backdrop_level
from mozu.app.tasks import schedule
from mozu.client.frame import Frame, LastShot
from mozu.client.render.scene import Scene
from mozu.client.render.shaders import ShaderError
from mozu.client.render.state_cache import sweep_some
from mozu.client.screen import Screen
from mozu.client.ui.automap import Automap
from mozu.client.viewer import CameraPose, Viewer
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.content.files import File
from mozu.core.content.phrases import Words
from mozu.core.errors import CommandError
from mozu.core.profiling import profile_each
from mozu.level.level import Level
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event
from mozu.sim.routes.following import prepare_routes
from mozu.sim.simulation import Simulation

_SETTLING = ticks(1.0)


class RenderFrontend(Frontend):
    """By itself this is the off-screen game: the client moves on with each tick, and is drawn on demand."""

    has_picture = True

    def __init__(self, game: Game, screen: Screen) -> None:
        super().__init__()
        self.game, self.screen, self.resources = game, screen, ResourceCache(game.settings)
        self.ui = UserInterface(game, screen)
        self.loader = LevelLoader(screen, self.ui.overlay, game.settings, self.resources, game.texts)
        self.layers = LayerStack(self.ui.hud, game.texts)
        self._host = SceneHost(self.loader, self.layers, self.resources, game.settings)
        self._shown_time, self._last_shot = 0.0, LastShot()
        game.console.show_failure = self.report_failure
        screen.on_shader_failure = self._fall_back

    @property
    def scene(self) -> Scene | None:
        return self._host.scene

    @property
    def viewer(self) -> Viewer:
        game = self.game
        controls = game.input.of(player := game.player)
        own = Viewer.of(game.sim, player, (controls.heading, controls.pitch))._replace(slip=game.session.slip)
        return self.spectator.in_place_of(own)

    @property
    def camera(self) -> CameraPose | None:
        if not self.scene:
            return None
        (x, y, z), (heading, pitch, _) = (
            self.scene.viewpoint.eye.tolist(),
            self.scene.viewpoint.camera.get_hpr(),
        )
        return CameraPose((x, y, z), heading, pitch)

    def load(self, file: File) -> Level:
        return self._host.load(file, self._read)

    def begin(self, sim: Simulation) -> None:
        if not self.screen.is_offscreen:
            prepare_routes(sim)
        if self.scene:
            self.ui.notices.clear()
        self.ui.menus.begin(sim)
        self._last_shot = LastShot()
        self._stage()

    def cut(self) -> None:
        if self.scene:
            self.ui.notices.clear()
            self.layers.open(self.scene, self.viewer)
            self._shown_time = self.game.sim.state.tick * TICK

    def stand_before(self, file: File) -> None:
        """Makes a level the scene behind the main menu, where nobody comes to harm. Raises ContentError."""
        self.game.open(file, "backdrop")
        self.ui.notices.clear()

    def _stage(self, failure: ShaderError | None = None) -> None:
        instead = self._draw_menu_alone if self.ui.menus.menu.is_open else None
        self._host.build(self.viewer, instead, failure)
        self._shown_time = self.game.sim.state.tick * TICK

    def _fall_back(self, failure: ShaderError) -> None:
        """A shader that was first needed in play has failed: the scene is made again in fixed function."""
        self._stage(failure)
        self.refresh()

    def forget_assets(self) -> None:
        self._host.are_assets_stale = True

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        self.spectator.follow(self.viewer)
        try:
            self.layers.follow(self.viewer, events)
        except ShaderError as failure:
            self._fall_back(failure)
            self.layers.follow(self.viewer, events)
        self.ui.follow(events)
        if self.screen.is_offscreen:
            self._keep_up()

    def _keep_up(self) -> None:
        """Nobody can look during a long wait, so the client keeps up only loosely until near its end."""
        if self.game.console.ticks_idle < _SETTLING or self.game.sim.state.tick % 20 == 0:
            self.refresh()
            sweep_some()

    def notify(self, identifier: str) -> None:
        self.ui.notify(identifier)

    def report_failure(self, words: Words) -> None:
        self.ui.report_failure(words)

    def toggle(self, what: Toggle) -> None:
        self.spectator.is_third_person ^= what == "thirdperson"
        self.ui.panel.is_open ^= what == "console"
        if what in ("chat", "team chat"):
            self.ui.open_chat(is_team=what != "chat")
        if what == "pause":
            self.ui.menus.toggle_pause()
        if (
            what == "map"
            and self.scene
            and not (self.ui.menus.menu.is_open or self.game.sim.state.story.scene)
        ):
            cast(Automap, self.layers["map"]).turn()

    def open_menu(self, page: str) -> None:
        is_in_game = self.ui.menus.context.is_in_game
        if page == "off" and is_in_game:
            self.ui.menus.menu.close()
        elif page != "off":
            self.ui.menus.open(page or ("pause" if is_in_game else "main"))
        if page == "main" and is_in_game and self.scene:  # the level just left is the quickest to show
            self.stand_before(self._host.keep_at_hand())
        elif not self.game.is_playing:
            self._bring_in_backdrop()

    def leave_content(self) -> None:
        self.game.leave()
        self._host.unload()
        self.ui.menus.drawing.painter.pictures.forget()

    def screenshot(self, path: Path) -> None:
        self.refresh()
        self.screen.draw()
        self.screen.save_picture(path)

    def describe(self, what: str) -> dict[str, Any]:
        if what == "resources":
            return self.resources.counts()
        self.refresh()
        if not self.scene:
            raise CommandError(f"there is no {what} to dump until a level is on show")
        if what == "hud":
            return self.ui.hud.describe()
        if what == "render":
            self.screen.draw()
            return self.scene.drawn()
        return self.layers.describe(what)

    def close(self) -> None:
        self.screen.on_shader_failure = None
        self._host.close()
        self.ui.close()
        gc.unfreeze()

    def refresh(self) -> None:
        """Brings all of the client up to date, without drawing it."""
        profile_each(self.frame_tasks, self)

    def schedule_frames(self) -> None:
        """As tasks of Panda3D's. However many layers there are, drawing comes after them all."""
        schedule(self.screen.taskMgr.mgr, self.frame_tasks, lambda: self, first_sort=-len(self.frame_tasks))

    @cached_property
    def frame_tasks(self) -> list[tuple[str, Callable[[Any], None]]]:
        layers = [(name, _updating(name)) for name, _ in LAYERS]
        return [
            ("interpolate", RenderFrontend._begin_frame),
            *layers,
            ("light", RenderFrontend._light),
            ("overlay", RenderFrontend._show_overlay),
        ]

    @property
    def between_ticks(self) -> float:
        return 1.0

    def _read(self, file: File) -> Loaded:
        return self.loader.load(file)

    def _bring_in_backdrop(self) -> None:
        self.stand_before(backdrop_level())

    def _menu_seconds(self) -> float:
        return self._frame.seconds if self.scene else 0.0

    def _show_overlay(self) -> None:
        self.ui.update(
            self._frame.seconds if self.scene else 0.0, self._menu_seconds(), self.scene is not None
        )

    def _draw_menu_alone(self) -> None:
        self.ui.show_menu_alone()
        self.loader.draw_frame()

    def _begin_frame(self) -> None:
        self.ui.fit()
        if self.scene:
            if self._host.is_stale or self.scene.sky != self.game.sim.level.sky:
                self._stage()
            viewer = self.spectator.between_ticks(self.viewer, self.between_ticks)
            self.layers.turn_to(viewer)
            is_chased = self.spectator.is_third_person and self.ui.menus.context.is_in_game
            is_third_person = is_chased or not viewer.me.is_alive or viewer.free_camera is not None
            self._frame = frame = Frame(
                viewer, self.between_ticks, 0.0, is_third_person, self.game.wheel, self.game.cursor
            )
            frame.parting = self._last_shot.parting(viewer.sim.state)
            frame.is_replay = self.game.session.is_replay
            frame.company = self.ui.company(self.wants_scores)
            frame.seconds, self._shown_time = max(frame.time - self._shown_time, 0.0), frame.time
            self.game.session.drawn(frame.tick)
        self.ui.hud.begin(self._frame if self.scene else None)

    def _light(self) -> None:
        if self.scene:
            try:
                self.scene.finish_frame(self._frame.time, self._frame.seconds)
            except ShaderError as failure:
                self._fall_back(failure)


def _updating(name: str) -> Callable[[RenderFrontend], None]:
    """The task of a layer."""

    def update(frontend: RenderFrontend) -> None:
        if layer := frontend.layers.by_name.get(name):
            try:
                layer.update(frontend._frame)
            except ShaderError as failure:
                frontend._fall_back(failure)

    return update
