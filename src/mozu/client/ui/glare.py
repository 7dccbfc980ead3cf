"""What a flashbang leaves of the player's sight."""

from mozu.client.frame import Frame, Layer
from mozu.client.ui.canvas import Box, Canvas
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.clock import ticks

CLEARS_IN = ticks(2.2)  # the last of a blindness, in which sight comes back
GLARE, GLOOM = (1.0, 1.0, 0.98), (0.09, 0.09, 0.1)
_GENTLE_ONSET = 0.35  # seconds


class Glare(Layer):
    """A white-out; or with `gentle_flashes`, a dusk that hides as much and never comes suddenly."""

    def __init__(self, settings: Settings, canvas: Canvas) -> None:
        self._settings, self._canvas, self._sheet = settings, canvas, canvas.sheet("glare", 3)
        self._veil, self._opacity = Box(self._sheet), 0.0

    def update(self, frame: Frame) -> None:
        left = min(max((frame.me.blinded_until - frame.tick) / CLEARS_IN, 0.0), 1.0) * frame.me.is_alive
        wanted, is_gentle = left * (2.0 - left), self._settings[options.GENTLE_FLASHES]
        self._opacity = min(wanted, self._opacity + frame.seconds / _GENTLE_ONSET) if is_gentle else wanted
        color = *(GLOOM if is_gentle else GLARE), round(self._opacity, 3)
        self._veil.show(0, 0, self._canvas.width, self._canvas.height, color)

    def close(self) -> None:
        self._sheet.remove_node()
