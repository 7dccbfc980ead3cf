"""The ballistic shield, about its own centre, with its face to +Y."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from manifold3d import Manifold

from forge.modelling.bake import bake
from forge.modelling.marks import band, distance_to_repeat, rectangle, scratches
from forge.modelling.noise import noise
from forge.modelling.outlines import filleted, inset, symmetric
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import move, painted
from forge.modelling.shapes import box, extrude, tube
from forge.people.fabrics import POLYMER, RUBBER, moulded, nylon
from forge.people.skeleton import SHIELD_CENTRE, SHIELD_GRIP, SHIELD_JOINT
from mozu.formats.model import Model

_OUTLINE = filleted(
    [(*corner, 0.04) for corner in symmetric([(0.24, -0.6), (0.3, -0.5), (0.3, 0.4), (0.21, 0.6)]).tolist()],
    2,
)
_BOW_RADIUS = 0.8
_WINDOW_HEIGHT = 0.46
_HITS = [(-0.14, 0.2), (0.1, 0.26), (0.17, -0.24), (-0.05, -0.31), (0.02, 0.17), (-0.2, -0.42), (0.2, 0.05)]


def _bowed(back: float, front: float) -> Manifold:
    """A curved wall between two depths, wider and taller than the shield."""
    across = np.linspace(-0.32, 0.32, 7)
    sag = across**2 / (2 * _BOW_RADIUS)
    plan = np.vstack([np.column_stack([across, front - sag]), np.column_stack([across, back - sag])[::-1]])
    return extrude(plan, "z", (-0.7, 0.7))


def _face(texels: Texels) -> Coat:
    """The enemy's slanting bars on a pale band, and the scars of what it has stopped."""
    x, _, z = texels.local.T
    flat, is_front = texels.local[:, ::2], texels.facing("+y", 0.5)
    coat = moulded((58, 62, 68), 0.48)(texels)
    worn = is_front * (0.92 - 0.5 * ramp(noise(texels.local, 0.03, 4, seed=60), 0.4, 1.0))
    coat = coat.tinted((206, 202, 188), worn * band(z, -0.1, 0.12))
    bars = ramp(distance_to_repeat(x + 0.58 * z, 0.13), 0.036, 0.032) * band(z, -0.08, 0.1)
    coat = coat.tinted((164, 42, 32), worn * bars).tinted((150, 152, 150), 0.35 * scratches(texels, 1.2))
    coat = coat.raised(0.003 * is_front * rectangle(flat, (0, -0.33), (0.4, 0.36), 0.04))
    nearest = np.min([np.hypot(x - across, z - up) for across, up in _HITS], 0)
    nearest *= 1 + 0.35 * noise(texels.local, 0.008, 2, seed=61)
    coat = coat.tinted((146, 146, 142), 0.8 * is_front * ramp(nearest, 0.02, 0.011))
    return coat.tinted((20, 20, 20), is_front * ramp(nearest, 0.009, 0.005)).raised(
        -0.004 * ramp(nearest, 0.016, 0)
    )


def _glass(texels: Texels) -> Coat:
    return Coat((92, 132, 140), 0.16, 0.55).shaded(1 + 5 * (texels.local[:, 2] - _WINDOW_HEIGHT))


def add_shield(model: Model, stem: Path) -> None:
    depth = (-0.2, 0.2)
    whole, inner = extrude(_OUTLINE, "y", depth), extrude(inset(_OUTLINE, 0.02), "y", depth)
    low, high = _WINDOW_HEIGHT - 0.05, _WINDOW_HEIGHT + 0.05
    window = box((-0.13, 0.13), depth, (low, high))
    frame = box((-0.155, 0.155), (-0.028, 0.036), (low - 0.025, high + 0.025), 0.008) - window
    x, y, z = np.add(SHIELD_GRIP, (0.085, 0.0, 0.0))
    handle = tube([(x, -0.01, z - 0.08), (x, y, z - 0.06), (x, y, z + 0.06), (x, -0.01, z + 0.08)], 0.014, 6)
    parts = [
        painted((_bowed(-0.004, 0.02) ^ inner) - window, _face, 30),
        painted((_bowed(-0.012, 0.027) ^ whole) - inner, RUBBER, 30, detail=0.6),
        painted(frame + handle, POLYMER, detail=0.7),
        painted(box((-0.131, 0.131), (-0.012, 0.022), (low - 0.001, high + 0.001)), _glass),
        painted(
            box((-0.2, 0.06), (-0.045, -0.008), (z - 0.07, z + 0.07), 0.012), nylon((44, 44, 46)), detail=0.6
        ),
    ]
    model.joints = [*model.joints, SHIELD_JOINT]
    carried = [part.moved(move(SHIELD_CENTRE)).on_joint(len(model.joints) - 1) for part in parts]
    (mesh,) = bake(carried, stem.with_name("shield_plate"), 512).meshes
    model.meshes.append(replace(mesh, name=SHIELD_JOINT.name))
