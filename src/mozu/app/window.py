"""The game in a window: the picture, and with it the clock, the devices and the sound."""

import logging

from panda3d.core import ClockObject

from mozu.app.audience import Toggle
from mozu.app.game import Game
from mozu.app.loop import Pacer
from mozu.app.picture import MOURNING, Picture
from mozu.app.reloading import Reloader
from mozu.app.tasks import schedule
from mozu.core import options
from mozu.sim.command import CONTROLS
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation
from mozu.view.audio.device import open_device
from mozu.view.audio.soundscape import Soundscape
from mozu.view.input.devices import Devices
from mozu.view.screen import Screen
from mozu.view.ui.banners import Banner
from mozu.view.ui.canvas import RED
from mozu.view.ui.hud import key_for

DEGREES_PER_PIXEL = 0.1
_SKIPS = {"+jump": "scene", "+use": "line", "+attack": "line"}
_AFTER_DRAWING = 70  # Panda3D draws at sort 50
log = logging.getLogger(__name__)


class Window(Picture):
    def __init__(self, game: Game, screen: Screen) -> None:
        super().__init__(game, screen)
        self._pacer, self._pause = Pacer(game), Banner(self.canvas, 25)
        self._devices = Devices(screen, game.console, self.panel, self._intercept)
        self._sound = Soundscape(open_device(), game.bank, game.settings)
        game.console.on_failure = lambda message: self.notices.post(message, RED)
        if screen.ease_if_software():
            log.info("%s", game.texts("notice.software"))
            self.notify("notice.software")

    def run(self) -> None:
        """Until `quit`, or until the window is closed."""
        # One task manager cannot be polled from inside another. So the frame's tasks end by reading the
        # devices, and the tick's run between two frames: input, ticks, the view, drawing.
        tasks = self.screen.taskMgr
        schedule(tasks.mgr, self.frame_tasks, lambda: self, first_sort=1)
        for sort, name in enumerate(("dataLoop", "eventManager"), _AFTER_DRAWING):
            tasks.mgr.find_task(name).sort = sort
        schedule(tasks.mgr, [("input", Window._turn)], lambda: self, first_sort=_AFTER_DRAWING + 2)
        clock, reloader = ClockObject.get_global_clock(), Reloader(self.game)
        clock.tick()
        while not self.game.is_over and not self.screen.is_closed:
            tasks.step()
            if not self.screen.is_closed:
                reloader.poll(clock.frame_time)
                self._pacer.pass_time(0.0 if self._devices.is_paused else clock.dt)

    @property
    def between_ticks(self) -> float:
        return self._pacer.between_ticks

    def begin(self, sim: Simulation) -> None:
        """What the keys hold now counts, not what they held when a game was saved."""
        super().begin(sim)
        self._sound.reset()
        sim.state.controls.held = sum(
            CONTROLS.get(control, 0) for control in self._devices.keys.held_controls()
        )

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        super().follow(sim, events)
        self._sound.follow(sim, events)

    def toggle(self, what: Toggle) -> None:
        super().toggle(what)
        self._devices.is_paused ^= what == "pause"

    def show_banners(self) -> None:
        super().show_banners()
        if self._devices.is_paused and self.scene:
            keys = {"key": key_for(self.scene, "pause"), "console": key_for(self.scene, "console")}
            self._sound.drones.silence()
            self._pause.show(self.game.texts("hud.paused"), self.game.texts("hud.resume", **keys))
        else:
            self._pause.hide()

    def _turn(self) -> None:
        right, down = (0.0, 0.0) if self.screen.is_closed else self._devices.turn()
        if (right or down) and self.scene and not self.game.sim.state.story.scene:
            controls = self.game.sim.state.controls
            degrees = DEGREES_PER_PIXEL * self.game.settings[options.SENSITIVITY] / self.scene.magnification
            controls.face(controls.heading - right * degrees, controls.pitch - down * degrees)

    def _intercept(self, key: str, command: str) -> bool:
        return self._restart_if_dead(key, command) or self._skip_if_watching(key, command)

    def _skip_if_watching(self, key: str, command: str) -> bool:
        what = "scene" if key == "enter" else _SKIPS.get(command)
        if what and self.game.sim.state.story.scene and not self._devices.is_paused:
            self.game.console.submit(f"skip {what}")
            return True
        return False

    def _restart_if_dead(self, key: str, command: str) -> bool:
        sim = self.game.sim
        is_asked = sim.player.died_at is not None and sim.state.tick - sim.player.died_at > MOURNING
        is_asked |= key == "enter" and sim.state.status == "lost" and sim.player.is_alive
        if is_asked and (key == "enter" or command in ("+jump", "+attack", "+use")):
            self.game.console.submit("retry")
            return True
        return False
