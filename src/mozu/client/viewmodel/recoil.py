"""Where on the screen the next round goes. Sustained fire lifts that, and leaves the view alone."""

import math

from mozu.client.frame import Frame
from mozu.client.render.viewpoint import Viewpoint
from mozu.sim.weapons.firing import climb


def aim_point(frame: Frame, viewpoint: Viewpoint) -> tuple[float, float]:
    """The tangents of its angles to the right of the view's middle, and above it."""
    rise, roll = math.tan(math.radians(climb(frame.sim, frame.me))), math.radians(viewpoint.camera.get_r())
    return -rise * math.sin(roll), rise * math.cos(roll)
