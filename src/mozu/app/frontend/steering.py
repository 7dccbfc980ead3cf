"""The mouse and the sticks, turned into the player's controls."""

from mozu.app.game import Game
from mozu.client.input.gamepad import Gamepads
from mozu.core.settings import options

DEGREES_PER_PIXEL = 0.1
_STICK_PITCH, _STICK_AIMING = 0.7, 0.55  # shares of `pad_speed`


def apply_look_input(
    game: Game, mouse: tuple[float, float], pads: Gamepads, seconds: float, zoom: float
) -> None:
    """`mouse` is pixels right and down. Through a lens, both turn the view as far as they seem to."""
    settings, controls = game.settings, game.controls
    controls.right, controls.forward = pads.move
    by_mouse = DEGREES_PER_PIXEL * settings[options.SENSITIVITY]
    by_stick = settings[options.PAD_SPEED] * seconds * (_STICK_AIMING if game.me.is_aiming else 1.0)
    right = (mouse[0] * by_mouse + pads.look[0] * by_stick) / zoom
    up = (pads.look[1] * by_stick * _STICK_PITCH - mouse[1] * by_mouse) / zoom
    if (right or up) and not game.sim.state.story.scene:
        controls.turn(game.player, -right, -up if settings[options.INVERT_LOOK] else up)
