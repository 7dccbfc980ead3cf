"""The measures of the game's bodies, which are rows of one array."""

import numpy as np

from mozu.core.arrays import Bools, Vec
from mozu.kinematics.bodies import BODY, Bodies, new_body
from mozu.kinematics.bodies import RADIUS as RADIUS

STANDING_HEIGHT = 1.75
CROUCHED_HEIGHT = 1.2
EYE_BELOW_TOP = 0.13
STEP_HEIGHT = 0.57
STEEPEST_SLOPE = 46.0  # degrees
GRAVITY = 16.0  # m/s²; more than the real one, which feels like floating from inside a screen
GROUND_GRIP = 38.0  # m/s², for starting and for stopping
AIR_GRIP = 5.0
TERMINAL_SPEED = 60.0
QUAKE_GRAVITY = 25.0  # for whoever a trigger_push has thrown, who must land where its mapper meant
QUAKE_HALF_WIDTH = 0.5  # of the box with which Quake's player touches things


def numbers_where(holds: Bools) -> list[int]:
    return holds.nonzero()[0].tolist()


def no_bodies() -> Bodies:
    return np.zeros(0, BODY)


def with_another(bodies: Bodies, position: Vec) -> Bodies:
    return np.concatenate([bodies, new_body(position, STANDING_HEIGHT)])
