"""The frontend in a window: rendering, and with it the clock, the input devices and the sound."""

import logging
from functools import partial
from typing import Any

from direct.task.Task import Task
from panda3d.core import ClockObject

from mozu.app.frontend.frame_limiter import FrameLimiter, frame_rate_limit
from mozu.app.frontend.frame_timer import FrameTimer
from mozu.app.frontend.level_loading import BackgroundJob, Loaded, WindowClosed, read_level
from mozu.app.frontend.render import RenderFrontend
from mozu.app.game import Game
from mozu.app.hot_reload import HotReloader
from mozu.app.jit_precompile import warm_up
from mozu.app.loop import LONGEST_FRAME, FixedTimestep, shielded
from mozu.app.menus.controller import backdrop_level
from mozu.app.menus.welcome import Welcome
from mozu.app.tasks import schedule
from mozu.client.audio.samples import open_device
from mozu.client.audio.soundscape import Soundscape
from mozu.client.input.gamepad import Gamepads
from mozu.client.input.keyboard_mouse import KeyboardMouse
from mozu.client.input.router import InputRouter
from mozu.client.input.rumble import Rumble
from mozu.client.render.texture_compression import TextureCompression
from mozu.client.screen import Screen
from mozu.client.ui.canvas import CORAL
from mozu.core.content.files import File
from mozu.core.content.phrases import Words
from mozu.core.errors import MozuError
from mozu.core.player_errors import WARNINGS
from mozu.core.profiling import profiled
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.command import CONTROLS
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation

DEGREES_PER_PIXEL = 0.1
_STICK_PITCH, _STICK_AIMING = 0.7, 0.55  # shares of `pad_speed`

_SKIPS = {"+jump": "scene", "+use": "line", "+attack": "line"}
_THEMES = {"main": "menu", "ending": "ending"}
_AFTER_DRAWING = 70  # Panda3D draws at sort 50
_IDLE_FRAME = 1 / 40  # seconds that a frame leaves to the loading of the menu's scene
_PARTING = 5.0  # seconds that work in hand gets to stop in, since Python would cut it off anywhere
log = logging.getLogger(__name__)


def apply_look_input(
    game: Game, mouse: tuple[float, float], pads: Gamepads, seconds: float, zoom: float
) -> None:
    """`mouse` is pixels right and down. Through a lens, both turn the view as far as they seem to."""
    controls = game.controls
    if game.wheel and game.wheel.is_open(game.sim.state.tick):
        game.wheel.steer(mouse, pads.look, pads.move)
        controls.right = controls.forward = 0.0
        return
    if choice := game.sim.state.story.open_choice:
        game.cursor.slide(choice, mouse[1])
    controls.right, controls.forward = pads.move
    left, up = _turn(game.settings, mouse, pads, seconds * (_STICK_AIMING if game.me.is_aiming else 1.0))
    if (left or up) and not game.sim.state.story.scene:
        controls.turn(game.player, left / zoom, up / zoom)


def _turn(
    settings: Settings, mouse: tuple[float, float], pads: Gamepads, seconds: float
) -> tuple[float, float]:
    """Degrees to the left and up."""
    by_mouse, by_stick = (
        DEGREES_PER_PIXEL * settings[options.SENSITIVITY],
        settings[options.PAD_SPEED] * seconds,
    )
    right = mouse[0] * by_mouse + pads.look[0] * by_stick
    up = pads.look[1] * by_stick * _STICK_PITCH - mouse[1] * by_mouse
    return -right, -up if settings[options.INVERT_LOOK] else up


def apply_scene_key(game: Game, key: str, command: str) -> bool:
    """During a scene, keys skip it or make its choice. Says whether this one was taken."""
    state = game.sim.state
    if choice := state.story.open_choice:
        is_taken, option = game.cursor.press(choice, key, command, state.tick)
        if option is not None:
            game.controls.choice = option
        return is_taken
    if state.story.scene and (what := "scene" if key == "enter" else _SKIPS.get(command)):
        game.console.submit(f"skip {what}")
        return True
    return False


class WindowFrontend(RenderFrontend):
    is_live = True

    def __init__(self, game: Game, screen: Screen) -> None:
        super().__init__(game, screen)
        self._pacer, self._clock = FixedTimestep(game), ClockObject.get_global_clock()
        menu, pads = self.ui.menus.menu, Gamepads(game.settings)
        self._router = InputRouter(
            game.console, self.ui.panel, menu, self.ui.chat, self.ui.menus.names, pads, self._intercept
        )
        self._devices, self._rumble = KeyboardMouse(screen, self._router), Rumble()
        self._sound = Soundscape(device := open_device(), self.resources, game.settings)
        if not device.is_valid():
            WARNINGS.add("error.no_sound")
        self._limiter = FrameLimiter(screen)
        self._warmup: BackgroundJob[None] | None = None
        self._backdrop: tuple[File, BackgroundJob[Loaded]] | None = None
        self._wants_backdrop = True
        self._welcome: tuple[Welcome, FrameTimer] | None = None
        menu.on_click, self.loader.meanwhile = self._sound.click, self._sound.music.feed
        self._is_eased = screen.ease_if_software()

    def welcome(self) -> None:
        """Opens the first start's pages, on the main menu."""
        self._welcome = Welcome(self.ui.menus.context), FrameTimer(self.screen)

    def run(self) -> None:
        """Until `quit`, or until the window is closed."""
        # One task manager cannot be polled from inside another. So the frame's tasks end by reading the
        # devices, and the tick's run between two frames: input, ticks, the client, drawing.
        tasks, clock, game = self.screen.taskMgr, self._clock, self.game
        self.schedule_frames()
        for sort, name in enumerate(("dataLoop", "eventManager"), _AFTER_DRAWING):
            tasks.mgr.find_task(name).sort = sort
        last_tasks = [
            ("input", WindowFrontend._read_devices),
            ("sound", WindowFrontend._keep_sound_up),
        ]
        schedule(tasks.mgr, last_tasks, lambda: self, first_sort=_AFTER_DRAWING + 2)
        tasks.add(self._end_frame, "fps_max", sort=_AFTER_DRAWING - 1)  # its wait is no work of ours
        if self._is_eased:
            log.info("%s", game.texts("notice.software"))
            self.notify("notice.software")
        reloader = HotReloader(game)
        self._limiter.restart()
        while not game.is_over and not self.screen.is_closed:
            with shielded(game, WindowClosed):
                tasks.step()
            if not self.screen.is_closed:
                if self.ui.menus.context.is_in_game and game.session.is_authority:
                    reloader.poll(clock.frame_time)
                with shielded(game, WindowClosed):
                    self._pacer.pass_time(0.0 if self._is_stopped else self._limiter.seconds)
                if not game.is_playing and not game.is_over and self._wants_backdrop and game.session.pace:
                    self._work_on_backdrop()
                if self._welcome:
                    self._keep_welcome_up(*self._welcome)

    def _keep_welcome_up(self, welcome: Welcome, timer: FrameTimer) -> None:
        """A backdrop is there only once all kernels are, so no compiling is timed with it."""
        welcome.update(timer.take(), self._wants_backdrop)
        self.screen.is_unthrottled = welcome.is_timing
        if welcome.is_over:
            timer.close()
            self._welcome = None

    @property
    def _is_stopped(self) -> bool:
        return self.ui.menus.is_paused and self.game.session.can_pause

    @property
    def between_ticks(self) -> float:
        return 1.0 if self.game.session.is_frozen else self._pacer.between_ticks

    def begin(self, sim: Simulation) -> None:
        super().begin(sim)
        self._sound.reset()
        self.hand_over()
        self._limiter.restart()

    def cut(self) -> None:
        super().cut()
        self._sound.reset()

    def hand_over(self) -> None:
        """What the keys hold now counts, not what they held when a game was saved."""
        keys = self._router.keys
        keys.latched.clear()
        self.game.controls.held = sum(CONTROLS.get(control, 0) for control in keys.held_controls())

    def follow(self, sim: Simulation, events: list[Event]) -> None:
        super().follow(sim, events)
        self._sound.follow(self.viewer, events)
        if not self.game.session.is_replay:
            self._rumble.follow(self.viewer, events)

    def report_failure(self, words: Words) -> None:
        super().report_failure(words)
        if not self.ui.menus.menu.is_open:
            self.ui.notices.post(self.game.texts(words), CORAL)

    def leave_content(self) -> None:
        for job in self._errands_left():
            while not job.has_ended(_IDLE_FRAME):
                self._draw_menu_alone()
        self._wants_backdrop = True
        self._sound.reset()
        super().leave_content()

    def close(self) -> None:
        self._router.pads.vibrate(0.0, 0.0)
        self.screen.compression.close()
        for job in self._errands_left():
            job.call_off()
            job.has_ended(_PARTING)
        super().close()

    def _read(self, file: File) -> Loaded:
        """A level that the menu is loading already is not loaded twice."""
        self._router.pads.vibrate(0.0, 0.0)
        self._warmup = self._warmup or BackgroundJob(warm_up)
        if self._backdrop and self._backdrop[0] == file:
            (_, job), self._backdrop = self._backdrop, None
            self.loader.wait_for(file, job)
            return job.result()
        if unwanted := self._call_off_backdrop():
            self.loader.wait_for(file, unwanted)
        return self.loader.load_beside(file, self._warmup)

    def _bring_in_backdrop(self) -> None:
        """The loop does, without keeping the menu waiting."""

    def _work_on_backdrop(self) -> None:
        self._warmup = self._warmup or BackgroundJob(warm_up)
        if self._backdrop is None and self._warmup.has_ended(_IDLE_FRAME):
            file = backdrop_level()
            self._backdrop = file, BackgroundJob(partial(read_level, file, with_navmesh=True))
        elif self._backdrop and self._backdrop[1].has_ended(_IDLE_FRAME):
            try:
                self.stand_before(self._backdrop[0])
            except MozuError as error:
                log.warning("%s", error)
                self._wants_backdrop = False

    def _call_off_backdrop(self) -> BackgroundJob[Loaded] | None:
        job, self._backdrop = self._backdrop[1] if self._backdrop else None, None
        if job:
            job.call_off()
        return job

    def _errands_left(self) -> list[BackgroundJob[Any]]:
        errands: list[BackgroundJob[Any] | None] = [self._warmup, self._call_off_backdrop()]
        return [job for job in errands if job]

    def _menu_seconds(self) -> float:
        return min(self._limiter.seconds, LONGEST_FRAME)

    def _read_devices(self) -> None:
        if not self.screen.is_closed:
            seconds = self._menu_seconds()
            self._router.keeps_pointer = self.ui.demos.wants_pointer
            mouse = self._devices.poll(seconds)
            motors = self._rumble.motors(seconds)
            is_held = self._router.is_playing and self.ui.menus.names.is_pad_in_use
            self._router.pads.vibrate(*(motors if is_held else (0.0, 0.0)))
            if self.game.session.is_replay and self._router.is_playing:
                pointer = self.screen.win.get_pointer(0)
                turn = _turn(self.game.settings, mouse, self._router.pads, seconds)
                self.ui.demos.steer(self._router, (pointer.x, pointer.y), turn, seconds)
            elif self.scene and self._router.is_playing:
                apply_look_input(
                    self.game,
                    mouse,
                    self._router.pads,
                    seconds,
                    self.scene.viewpoint.magnification * self.scene.viewpoint.zoom,
                )
            elif self.game.is_playing:
                self.game.controls.forward = self.game.controls.right = 0.0
                self.game.wheel = None

    def _keep_sound_up(self) -> None:
        self._sound.theme = _THEMES.get(self.ui.menus.menu.root)
        self._sound.update(self._limiter.seconds, self._is_stopped or self.game.session.is_frozen)

    def _end_frame(self, _task: Task) -> int:
        if not self.screen.is_closed:
            profiled("textures", TextureCompression.work, self.screen.compression)
            fps_max, is_shared = self.game.settings[options.FPS_MAX], not self.game.session.can_pause
            is_in_menu = self.ui.menus.menu.is_open
            limit = frame_rate_limit(fps_max, is_in_menu, self._devices.has_focus, is_shared)
            self._limiter.wait(0 if self.screen.is_unthrottled else limit)
        return Task.cont

    def _intercept(self, key: str, command: str) -> bool:
        """A scene has the first say, and no key saves a game that is over."""
        if self.game.session.is_replay:
            return self._router.is_playing and self.ui.demos.press(key, command)
        if command == "quicksave":
            return self.ui.menus.menu.root not in ("", "pause")
        return self._router.is_playing and self.game.is_playing and apply_scene_key(self.game, key, command)
