"""The game's time of day and weather, and what rain does to the senses."""

import numpy as np

from mozu.core.arrays import Vec
from mozu.level.shelter import landing_heights
from mozu.sim.simulation import Simulation

MASKED = 0.5  # of a noise's reach, for one who stands in the heaviest rain
VEILED = 0.2  # of the reach of sight, in the heaviest rain
UNDER_A_ROOF = 0.5  # of the rain's noise
_DRUMS_WITHIN, _SILENT_BEYOND = 12.0, 24.0  # metres from the ear up to where the rain lands


def rain_heard(sim: Simulation, ear: Vec) -> float:
    """From 0 to 1: how loud the rain is there."""
    if not (rain := sim.level.sky.rain):
        return 0.0
    depth = float(landing_heights(sim.level, np.array([ear[:2]]))[0]) - ear[2]
    if depth <= 0.0:
        return rain
    return (
        rain * UNDER_A_ROOF * min(max((_SILENT_BEYOND - depth) / (_SILENT_BEYOND - _DRUMS_WITHIN), 0.0), 1.0)
    )


def earshot(sim: Simulation, ear: Vec) -> float:
    """The share of a noise's reach that the rain leaves, for a listener there."""
    return 1.0 - MASKED * rain_heard(sim, ear)


def eyeshot(sim: Simulation) -> float:
    """The share of the reach of sight that the rain leaves."""
    return 1.0 - VEILED * sim.level.sky.rain
