"""Loose things for tests: plain models of any size, and what has become of them."""

import itertools

import numpy as np

from mozu.geometry.quaternions import rotate
from scenes import entity

CORNERS = np.array(list(itertools.product((-1.0, 1.0), repeat=3)))
_FACES = ((1, 2, 4, 3), (5, 7, 8, 6), (1, 5, 6, 2), (3, 4, 8, 7), (1, 3, 7, 5), (2, 6, 8, 4))


def prop(folder, at, size=(0.5, 0.5, 0.5), name="thing", **keys):
    """A wooden block, whose model is written beside the level with its origin in its middle."""
    file, (x, y, z) = "block_{}_{}_{}.obj".format(*size), np.divide(size, 2)
    lines = [f"v {a} {b} {c}" for a, b, c in CORNERS * (x, z, y)] + [
        "f {} {} {} {}".format(*f) for f in _FACES
    ]
    (folder / file).write_text("\n".join(lines))
    return entity("prop_physics", at=at, **{"model": file, "targetname": name, "material": "wood"} | keys)


def body_of(player, name="thing"):
    sim = player.sim
    return next(each for each in sim.state.loose if sim.level.entities[each["entity"]].name == name)


def up_of(body):
    return rotate(tuple(body["turn"]), (0.0, 0.0, 1.0))


def corners_of(body):
    return body["position"] + [rotate(tuple(body["turn"]), tuple(each)) for each in CORNERS * body["half"]]
