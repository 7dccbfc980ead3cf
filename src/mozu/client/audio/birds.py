"""The noise of the birds, which comes from among the nearest of them."""

from collections.abc import Iterator

import numpy as np

from mozu.client.audio.cue import SoundCue
from mozu.core.arrays import Vec
from mozu.sim.state.birds import Birds

_HEARD = 24  # birds


def bird_loop(birds: Birds, listener: Vec) -> Iterator[SoundCue]:
    if len(birds):
        some = birds["position"][:: max(len(birds) // (8 * _HEARD), 1)]
        nearest = some[np.argsort(np.linalg.norm(some - listener, axis=1))[:_HEARD]]
        x, y, z = nearest.mean(axis=0).tolist()
        yield SoundCue("crows", (x, y, z), carries=12.0, volume=min(0.3 + len(birds) / 80, 1.0))
