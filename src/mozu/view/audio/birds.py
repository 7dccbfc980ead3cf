"""The noise of the birds, which comes from among the nearest of them."""

import numpy as np

from mozu.core.arrays import Vec
from mozu.sim.birds.bird import Birds
from mozu.view.audio.cues import Cue

_KEY = -1  # among the drones, whose other keys are entities
_HEARD = 24  # birds


def drone_of_birds(birds: Birds, ears: Vec) -> dict[int, Cue]:
    if not len(birds):
        return {}
    some = birds["position"][:: max(len(birds) // (8 * _HEARD), 1)]
    nearest = some[np.argsort(np.linalg.norm(some - ears, axis=1))[:_HEARD]]
    x, y, z = nearest.mean(axis=0).tolist()
    return {_KEY: Cue("crows", (x, y, z), carries=12.0, volume=min(0.3 + len(birds) / 80, 1.0))}
