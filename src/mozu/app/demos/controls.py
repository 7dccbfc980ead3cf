"""Working a demo with keys, mouse and pad, and the panels that say where it is."""

from collections.abc import Callable
from functools import partial

from mozu.app.demos.playback import SPEEDS, VIEWS, Playback
from mozu.app.game import Game
from mozu.client.input.bindings import KeyNames
from mozu.client.input.router import InputRouter
from mozu.client.ui.demo_panel import Status, share_under, show_playback, show_recording
from mozu.client.ui.hud import Hud
from mozu.sim.clock import ticks

_LEAP = ticks(5.0)
_LINGERS = 4.0  # seconds that the bar stays after a key
_FLYING, _HURRYING = 5.0, 4.0  # metres a second, and what sprinting multiplies that by
_FLIGHT = ("+right", "+left", "+forward", "+back")
_RISE, _SINK = {"r", "pad_rt"}, {"f", "pad_lt"}
_PASSED_ON = ("console", "screenshot", "pause", "automap", "thirdperson", "+scores", "demo_", "stop", "dump")


def _leap(count: int, playback: Playback) -> None:
    playback.seek(playback.now + count)


def _step(count: int, playback: Playback) -> None:
    playback.is_paused = True
    _leap(count, playback)


def _change_speed(way: int, playback: Playback) -> None:
    beyond = [each for each in SPEEDS[::way] if each * way > playback.speed * way]
    playback.speed = beyond[0] if beyond else playback.speed


def _change_eyes(way: int, playback: Playback) -> None:
    game = playback.game
    names = [each.name for each in game.sim.state.players if each is game.player or not each.is_away]
    game.possess(names[(names.index(game.player.name) + way) % len(names)])
    if playback.view == "free":
        playback.set_view("eyes")


def _change_view(playback: Playback) -> None:
    playback.set_view(VIEWS[(VIEWS.index(playback.view) + 1) % len(VIEWS)])


def _toggle_bar(playback: Playback) -> None:
    playback.shows_bar = False if playback.shows_bar is not False else None


_ACTIONS: dict[tuple[str, ...], Callable[[Playback], None]] = {
    ("space", "pad_a"): Playback.toggle_pause,
    ("arrow_left", "pad_left"): partial(_leap, -_LEAP),
    ("arrow_right", "pad_right"): partial(_leap, _LEAP),
    (",",): partial(_step, -1),
    (".",): partial(_step, 1),
    ("home",): lambda playback: playback.seek(0),
    ("arrow_up", "wheel_up", "pad_up"): partial(_change_speed, 1),
    ("arrow_down", "wheel_down", "pad_down"): partial(_change_speed, -1),
    ("q", "pad_lb"): partial(_change_eyes, -1),
    ("e", "pad_rb"): partial(_change_eyes, 1),
    ("v", "mouse3", "pad_y"): _change_view,
    ("h", "pad_x"): _toggle_bar,
}
_HINTS = {  # the keyboard's, and the pad's
    "pause": (("space",), ("pad_a",)),
    "seek": (("left", "right"), ("pad_left", "pad_right")),
    "speed": (("up", "down"), ("pad_up", "pad_down")),
    "player": (("q", "e"), ("pad_lb", "pad_rb")),
    "camera": (("v",), ("pad_y",)),
    "rise": (("r", "f"), ("pad_rt", "pad_lt")),
    "hide": (("h",), ("pad_x",)),
}


class DemoControls:
    def __init__(self, game: Game, hud: Hud, names: KeyNames) -> None:
        self._game, self._hud, self._names = game, hud, names
        self._worked: Playback | None = None  # that a window's devices have been read for
        self._awake_for = 0.0  # seconds
        self._pointer = 0.0, 0.0
        self._is_dragging = False

    @property
    def playback(self) -> Playback | None:
        return session if isinstance(session := self._game.session, Playback) else None

    @property
    def wants_pointer(self) -> bool:
        return bool(self.playback and self.playback.view != "free")

    def press(self, key: str, command: str) -> bool:
        """Says whether the key was taken from what it is bound to."""
        if not (playback := self.playback) or command.startswith(_PASSED_ON):
            return False
        is_flight = playback.view == "free" and (command in (*_FLIGHT, "+sprint") or key in _RISE | _SINK)
        action = next((action for keys, action in _ACTIONS.items() if key in keys), None)
        if key == "mouse1" and self.wants_pointer:
            self._is_dragging = share_under(self._hud, *self._pointer, False) is not None
            self._drag(playback)
        elif action and not is_flight:
            self._awake_for = _LINGERS
            action(playback)
        return True

    def steer(
        self, router: InputRouter, pointer: tuple[float, float], turn: tuple[float, float], seconds: float
    ) -> None:
        """Once a frame. `turn` is degrees to the left and up."""
        if not (playback := self.playback):
            return
        has_moved, self._pointer = pointer != self._pointer and self.wants_pointer, pointer
        is_woken, self._worked = has_moved or playback is not self._worked, playback
        self._awake_for = _LINGERS if is_woken else self._awake_for - seconds
        self._is_dragging &= "mouse1" in router.down
        if has_moved:
            self._drag(playback)
        held = set(map(router.keys.command_of, router.down))
        right, left, forward, back = (each in held for each in _FLIGHT)
        up = bool(router.down & _RISE) - bool(router.down & _SINK)
        metres = _FLYING * seconds * (_HURRYING if "+sprint" in held else 1.0)
        x, y = right - left + router.pads.move[0], forward - back + router.pads.move[1]
        self._game.frontend.spectator.fly((x * metres, y * metres, up * metres), *turn)

    def show(self) -> None:
        game, playback = self._game, self.playback
        if game.recorder and self._hud.is_on:
            show_recording(self._hud, game.texts, game.recorder.length)
        if not playback:
            return
        is_awake = playback is self._worked and (self._awake_for > 0.0 or playback.is_frozen)
        if is_awake if playback.shows_bar is None else playback.shows_bar:
            view = game.texts(f"demo.view.{playback.view}", name=game.player.name)
            times = playback.now, playback.demo.length, playback.speed, playback.is_paused
            show_playback(self._hud, game.texts, Status(*times, view, self._hints(playback)))

    def _drag(self, playback: Playback) -> None:
        if self._is_dragging and (share := share_under(self._hud, *self._pointer, True)) is not None:
            playback.seek(round(share * playback.demo.length))

    def _hints(self, playback: Playback) -> tuple[tuple[str, str], ...]:
        unwanted = {"player": len(self._game.sim.state.players) < 2, "rise": playback.view != "free"}
        return tuple(
            (
                " ".join(map(self._names.of_key, keys[self._names.is_pad_in_use])),
                self._game.texts(f"demo.key.{name}"),
            )
            for name, keys in _HINTS.items()
            if not unwanted.get(name)
        )
