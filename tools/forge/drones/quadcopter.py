"""Four guarded rotors, a searchlight on a gimbal, and a small gun. Metres, about the middle of the hull."""

from pathlib import Path

import numpy as np
from manifold3d import Manifold

from forge.modelling.bake import bake, merged
from forge.modelling.marks import band, distance_to_repeat, lettering, rectangle
from forge.modelling.outlines import oval
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import MIRROR_X, MIRROR_Y, Part, move, painted
from forge.modelling.shapes import both_sides, box, hoop, joined, lathe, loft, ring, rod, tube
from forge.people.fabrics import POLYMER, RUBBER, STEEL, lens, moulded
from mozu.formats.model import Joint, Marker, Mesh, PbrMaterial
from mozu.formats.panda.writer import write_bam

_HUB, _ROTOR_HEIGHT, _GUARD_RADIUS = 0.235, 0.045, 0.165
_ROTORS = [(x * _HUB, y * _HUB, _ROTOR_HEIGHT) for x, y in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
_GIMBAL = (0.0, 0.17, -0.11)
_GLASS_AHEAD = 0.066  # of the gimbal
_MUZZLE = (0.0, 0.3, -0.012)
_BODY, _LAMP = 0, 5
_GREY, _RED = (112, 118, 120), (170, 44, 34)
_BULB = PbrMaterial("bulb", color=(0.9, 0.95, 1.0, 1.0), roughness=0.3, glow=(6.0, 6.0, 6.0))
_BEACON = PbrMaterial("beacon", color=(1.0, 0.015, 0.01, 1.0), roughness=0.3, glow=(2.5, 2.5, 2.5))


def _hull_paint(texels: Texels) -> Coat:
    x, y, z = texels.position.T
    top = texels.facing("+z", 0.5)
    coat = moulded(_GREY, 0.5)(texels).under(POLYMER(texels), ramp(z, -0.012, -0.016))
    coat = coat.tinted(
        _RED, top * band(y, 0.06, 0.13) * ramp(distance_to_repeat(x + 0.58 * y, 0.04), 0.012, 0.01)
    )
    vents = (
        top
        * rectangle(texels.position[:, :2], (0, -0.14), (0.08, 0.07))
        * (distance_to_repeat(y, 0.012) < 0.003)
    )
    seams = ramp(np.min([np.abs(y - at) for at in (-0.09, 0.045, 0.15)], 0), 0.002, 0.0005)
    coat = coat.shaded(1 - 0.7 * np.maximum(vents, seams)).raised(-0.002 * (vents + seams))
    return coat.tinted((226, 222, 208), 0.9 * lettering(texels, "07", "x", (0, -0.02, 0.014), 0.05, bold=2))


def _guard_paint(texels: Texels) -> Coat:
    x, y, _ = texels.position.T
    return moulded((58, 61, 64))(texels).under(moulded(_RED)(texels), ramp(x + y, 0.665, 0.668))


def _corner() -> list[Part]:
    """The front right arm, with its motor and guard, and their three mirror images."""
    hub = (_HUB, _HUB)
    section = [(0.012, -0.006), (0.012, -0.001), (0.062, 0.002), (0.068, -0.004), (0.058, -0.011)]
    guard = hoop([(z, _GUARD_RADIUS + out) for z, out in section], "z", 20, hub)
    ends = [
        (_HUB + 0.16 * np.cos(turn), _HUB + 0.16 * np.sin(turn), 0.018) for turn in np.radians([-15, 105])
    ]
    struts = joined(tube([(*hub, -0.005), end], 0.006, 4) for end in ends)
    arm = tube([(0.05, 0.07, -0.005), (*hub, -0.008)], [0.026, 0.016], 6)
    motor = lathe([(-0.03, 0.016), (-0.02, 0.029), (0.026, 0.029), (0.034, 0.02)], "z", 10, hub)
    parts = [
        painted(guard, _guard_paint, detail=0.8),
        painted(arm + struts, POLYMER, detail=0.7),
        painted(motor, STEEL),
    ]
    return [part.repeated(MIRROR_X).repeated(MIRROR_Y) for part in parts]


def _body() -> list[Part]:
    sections = [(-0.22, 0.07, 0.04, 0.015), (-0.17, 0.14, 0.1, 0.005), (-0.02, 0.19, 0.135, 0.0)]
    sections += [(0.12, 0.17, 0.11, -0.003), (0.2, 0.11, 0.07, -0.012), (0.225, 0.06, 0.04, -0.015)]
    hull = loft([ring(oval(wide, high, 12, 3.0, (0, z)), "y", y) for y, wide, high, z in sections])
    skid = tube(
        [(0.15, -0.17, -0.175), (0.15, -0.14, -0.192), (0.15, 0.1, -0.192), (0.15, 0.135, -0.17)], 0.008, 5
    )
    legs = joined(
        tube([(0.06, y, -0.04), (0.125, y, -0.1), (0.15, y, -0.19)], 0.008, 5) for y in (-0.1, 0.05)
    )
    yoke = both_sides(box((0.062, 0.072), (0.15, 0.19), (-0.13, -0.04), 0.003))
    yoke += box((-0.07, 0.07), (0.14, 0.19), (-0.048, -0.034), 0.003)
    barrel = lathe([(0.2, 0.011), (0.265, 0.011), (0.267, 0.016), (0.3, 0.016)], "y", 8, _MUZZLE[::2])
    battery = box((-0.055, 0.055), (-0.15, 0.05), (-0.105, -0.05), 0.01)
    whips = both_sides(tube([(0.035, -0.17, 0.04), (0.06, -0.25, 0.12)], [0.006, 0.004], 4))
    eyes = both_sides(rod("y", (0.17, 0.212), 0.013, (0.036, 0.008), 8))
    return [
        painted(hull, _hull_paint, 40, detail=1.5),
        painted(skid + legs, RUBBER, 70, detail=0.5).repeated(MIRROR_X),
        painted(yoke + battery + whips, POLYMER, detail=0.7),
        painted(barrel, STEEL),
        painted(eyes, lens((60, 20, 20))),
        *_corner(),
    ]


def _rotor(number: int) -> Part:
    """Each is pitched for the way that it turns, which is against its neighbours."""
    stations = [
        (0.012, 0.016, 28),
        (0.05, 0.036, 20),
        (0.11, 0.03, 12),
        (0.147, 0.012, 8),
    ]  # radius, chord, pitch
    rings = []
    for radius, chord, degrees in stations:
        pitch = np.radians(degrees) * (-1) ** number
        turn = np.array([[np.cos(pitch), np.sin(pitch)], [-np.sin(pitch), np.cos(pitch)]])
        rings.append(ring(oval(chord, 0.004, 4) @ turn, "x", radius))
    blades = joined(loft(rings).rotate((0, 0, 120 * blade + 37 * number)) for blade in range(3))
    spinner = lathe([(-0.012, 0.016), (0.008, 0.016), (0.02, 0.005)], "z", 8)
    part = painted(blades + spinner, POLYMER, detail=0.5).moved(move(_ROTORS[number - 1]))
    return part.on_joint(number)


def _glowing(solid: Manifold, joint: int, finish: PbrMaterial) -> Mesh:
    part = painted(solid, lambda _: Coat((255, 255, 255)), 70).on_joint(joint)
    return merged([(part, np.zeros((len(part.positions), 2)))], finish)


def write_drone(root: Path) -> None:
    housing = [
        (-0.06, 0.0),
        (-0.06, 0.03),
        (-0.035, 0.05),
        (0.04, 0.058),
        (0.08, 0.062),
        (0.08, 0.055),
        (0.06, 0.052),
    ]
    lamp = hoop([*housing, (0.06, 0.0)], "y", 14).translate(_GIMBAL)
    glass = lathe([(0.058, 0.051), (_GLASS_AHEAD, 0.04)], "y", 14).translate(_GIMBAL)
    parts = [
        *(part.on_joint(_BODY) for part in _body()),
        *(_rotor(number) for number in range(1, 5)),
        painted(lamp, moulded(_GREY, 0.45)).on_joint(_LAMP),
    ]
    stem = root / "models" / "drones" / "drone"
    model = bake(parts, stem, 512, edge_reach=0.005)
    beacons = lathe([(0.06, 0.016), (0.078, 0.014), (0.086, 0.006)], "z", 8, (0, -0.04))
    beacons += lathe([(-0.124, 0.006), (-0.116, 0.014), (-0.1, 0.016)], "z", 8, (0, -0.11))
    model.meshes += [_glowing(glass, _LAMP, _BULB), _glowing(beacons, _BODY, _BEACON)]
    rotors = [Joint(f"rotor_{number}", _BODY, place) for number, place in enumerate(_ROTORS, 1)]
    model.joints = [Joint("body", -1), *rotors, Joint("lamp", _BODY, _GIMBAL)]
    x, y, z = _GIMBAL
    model.markers = [
        Marker("searchlight", (x, y + _GLASS_AHEAD, z), joint=_LAMP),
        Marker("muzzle", _MUZZLE, joint=_BODY),
    ]
    write_bam(model, stem.with_suffix(".bam"))
