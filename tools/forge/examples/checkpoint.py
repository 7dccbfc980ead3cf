"""Two props that play clips of their own: a barrier that lifts, and a searchlight that sweeps."""

from pathlib import Path

import numpy as np
from manifold3d import Manifold

from forge.modelling.bake import merged
from forge.modelling.paint import Coat
from forge.modelling.parts import painted
from forge.modelling.shapes import both_sides, box, joined, lathe, rod
from mozu.core.arrays import Vec
from mozu.formats.model import Clip, Joint, Marker, Mesh, Model, PbrMaterial, Track
from mozu.formats.panda.writer import write_bam
from mozu.geometry.quaternions import from_angles

_STEEL = PbrMaterial("metal", (0.1, 0.12, 0.1, 1.0), 0.5)
_WHITE = PbrMaterial("metal white", (0.8, 0.8, 0.76, 1.0), 0.5)
_RED = PbrMaterial("metal red", (0.55, 0.03, 0.02, 1.0), 0.5)
_GLASS = PbrMaterial("bulb", (1.0, 0.95, 0.85, 1.0), 0.3, glow=(6.0, 6.0, 6.0))


def _mesh(solid: Manifold, finish: PbrMaterial, joint: int) -> Mesh:
    part = painted(solid, lambda _: Coat((0, 0, 0))).on_joint(joint)
    return merged([(part, np.zeros((len(part.positions), 2)))], finish)


def _turning(name: str, bone: str, seconds: float, angles: list[Vec]) -> Clip:
    times = np.linspace(0, seconds, len(angles), dtype=np.float32)
    turns = np.array([from_angles(*each) for each in angles], np.float32)
    return Clip(name, seconds, [Track(bone, "rotation", times, turns)])


def write_barrier(path: Path) -> None:
    """Its arm reaches 3.4 m along +Y."""
    stripes = [rod("y", (0.2 + 0.4 * at, 0.6 + 0.4 * at), 0.05, (0.2, 1.0), 8) for at in range(8)]
    meshes = [
        _mesh(box((-0.14, 0.14), (-0.16, 0.16), (0, 1.15), 0.02), _STEEL, 0),
        _mesh(box((0.15, 0.25), (-0.55, 0.2), (0.88, 1.12), 0.02), _STEEL, 1),
        _mesh(joined(stripes[::2]), _RED, 1),
        _mesh(joined(stripes[1::2]), _WHITE, 1),
    ]
    lift = _turning(
        "lift", "arm", 2.5, [(0, 41 * (1 - np.cos(each)), 0) for each in np.linspace(0, np.pi, 13)]
    )
    joints = [Joint("post", -1), Joint("arm", 0, (0.2, 0, 1.0))]
    write_bam(Model(meshes, joints, [Marker("tip", (0.2, 3.4, 1.0), joint=1)], [lift]), path)


def write_searchlight(path: Path) -> None:
    """Its drum is 0.6 m up, and shines along +Y."""
    yoke = both_sides(box((0.25, 0.28), (-0.04, 0.04), (0.25, 0.65))) + box(
        (-0.28, 0.28), (-0.05, 0.05), (0.22, 0.26)
    )
    meshes = [
        _mesh(lathe([(0, 0.2), (0.04, 0.2), (0.06, 0.05), (0.22, 0.05)], "z", 10), _STEEL, 0),
        _mesh(yoke, _STEEL, 1),
        _mesh(lathe([(-0.25, 0.1), (-0.15, 0.22), (0.22, 0.24)], "y", 14, (0, 0.6)), _STEEL, 2),
        _mesh(lathe([(0.22, 0.21), (0.24, 0.15)], "y", 14, (0, 0.6)), _GLASS, 2),
    ]
    phases = np.linspace(0, 2 * np.pi, 33)
    sweep = _turning("sweep", "yoke", 12.0, [(40 * np.sin(each), 0, 0) for each in phases])
    sweep.tracks += _turning("", "drum", 12.0, [(0, -22 + 4 * np.cos(2 * each), 0) for each in phases]).tracks
    joints = [Joint("foot", -1), Joint("yoke", 0, (0, 0, 0.22)), Joint("drum", 1, (0, 0, 0.38))]
    write_bam(Model(meshes, joints, clips=[sweep]), path)
