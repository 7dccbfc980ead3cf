"""The camera behind the main menu, which drifts about a level's best view."""

import math

from mozu.client.frame import Frame, Layer
from mozu.client.render.viewpoint import Viewpoint
from mozu.client.viewer import Viewer
from mozu.core.arrays import Vec
from mozu.sim.angles import ahead, direction

_SWAY, _TURN, _NOD = 0.6, 2.5, 0.5  # metres, degrees, degrees
_PERIOD = 70.0  # seconds
_FOV = 56.0  # vertical degrees


def best_views(viewer: Viewer) -> list[tuple[Vec, float, float]]:
    """The eye, heading and pitch of each info_intermission, or else of the player."""
    views = [entity for entity in viewer.sim.level.entities if entity.classname == "info_intermission"]
    found = [(view.position, view.heading, view.tilt[0]) for view in views]
    return found or [(viewer.eye, viewer.aim[0], 0.0)]


class BackdropCamera(Layer):
    """It takes the story camera's place, and overrules the player's."""

    def __init__(self, viewpoint: Viewpoint, viewer: Viewer) -> None:
        self._viewpoint, self._view = viewpoint, best_views(viewer)[0]
        viewpoint.lens_fov = _FOV
        viewpoint.held.hide()

    def update(self, frame: Frame) -> None:
        (eye, heading, pitch), phase = self._view, frame.time * math.tau / _PERIOD
        eye = ahead(eye, direction(heading - 90.0), _SWAY * math.sin(phase))
        self._viewpoint.look(eye, heading + _TURN * math.sin(phase), pitch + _NOD * math.sin(1.7 * phase))
