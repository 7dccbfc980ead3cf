"""The heavy's plates, worn over a plate carrier."""

from collections.abc import Sequence

import numpy as np

from forge.people.fabrics import RUBBER
from forge.people.fields import Field, Loft, between, blend, box, ellipsoid, outline, stripes
from forge.people.outfit import Outfit
from forge.people.pouches import flap_pouch, webbing_rows
from forge.people.sculpture import Layer, Panel, both_sides, following, placed
from forge.people.skeleton import INDEX, REST, unit
from forge.people.uniform import LEG, SLEEVE, TORSO, on_arm
from forge.people.weights import rigid, trunk
from mozu.formats.model import Mesh

_GROWTH = {  # a bone, the joint at its tip, and how much wider, deeper and taller its flesh gets
    "hips": ("spine", (0.14, 0.1, 0.0)),
    "spine": ("chest", (0.16, 0.08, 0.0)),
    "chest": ("neck", (0.14, 0.04, 0.0)),
    "upper_arm_r": ("forearm_r", (0.2, 0.2, 0.2)),
    "forearm_r": ("hand_r", (0.2, 0.2, 0.2)),
    "thigh_r": ("shin_r", (0.16, 0.16, 0.0)),
    "shin_r": ("foot_r", (0.2, 0.2, 0.0)),
}


def _plate(outfit: Outfit, surface: Field, region: Field, marks: Sequence[Panel] = ()) -> Layer:
    """The part of a surface inside a region, with a rubber rim and a raised middle."""
    rim = Panel(region.shell(0.014), RUBBER, 0.001, stitched=False)
    middle = Panel(region.grown(-0.024), relief=0.002, stitched=False)
    return Layer(surface.within(region, 0.008), outfit.shell, [rim, middle, *marks])


def _padding(outfit: Outfit, surface: Field, low: float, high: float) -> Layer:
    quilting = Panel(stripes("z", 0.035, 0.001), relief=-0.003, stitched=False)
    return Layer(surface.within(between("z", low, high), 0.012), outfit.carrier, [quilting])


def _arm_plates(outfit: Outfit) -> list[Layer]:
    cap = blend(0.02, SLEEVE.field.grown(0.026), ellipsoid((0.085, 0.092, 0.1)).at((0.016, -0.003, 0.03)))
    stripe = Panel(between("z", 0.04, 0.06), outfit.badge, stitched=False)
    layers = [
        _plate(outfit, cap, box((0.2, 0.24, 0.16), 0.04).at((0.095, 0, 0.03)), [stripe]),
        _padding(outfit, SLEEVE.field.grown(0.012), 0.1, 0.22),
        _plate(outfit, SLEEVE.field.grown(0.023), box((0.14, 0.2, 0.13), 0.03).at((0.08, -0.02, 0.15))),
        _plate(outfit, SLEEVE.field.grown(0.015), box((0.14, 0.2, 0.14), 0.025).at((0.062, -0.03, 0.405))),
    ]
    return [layer.moved(on_arm) for layer in layers]


def _leg_plates(outfit: Outfit) -> list[Layer]:
    thigh = box((0.2, 0.2, 0.22), 0.04).at((0.165, 0.07, 0.725))
    shin = box((0.15, 0.14, 0.2), 0.04).at((0.112, 0.06, 0.325))
    return [
        _padding(outfit, LEG.field.grown(0.011).within(between("x", 0.035)), 0.63, 0.79),  # or the legs fuse
        _plate(outfit, LEG.field.grown(0.027), thigh),
        _padding(outfit, LEG.field.grown(0.008), 0.29, 0.37),
        _plate(outfit, LEG.field.grown(0.02), shin),
    ]


def _cuirass(outfit: Outfit) -> list[Layer]:
    half = [(0.1, 1.25), (0.155, 1.29), (0.15, 1.36), (0.1, 1.44)]
    shape = outline("xz", *half, *[(-x, z) for x, z in reversed(half)])
    barrel = Loft(
        (1.2, 0, 0, 0.22, 0.175), (1.32, 0, 0, 0.23, 0.185), (1.46, 0, -0.01, 0.2, 0.15), squareness=2.3
    )
    bars = (
        stripes("x", 0.024, 0.011)
        .at((0, 0, 0), (0, 30, 0))
        .within(box((0.085, 0.6, 0.026)).at((0, 0, 1.385)))
    )
    gorget = Loft(
        (1.43, 0, -0.015, 0.13, 0.135), (1.49, 0, -0.018, 0.118, 0.122), (1.56, 0, -0.022, 0.132, 0.134)
    )
    collar = gorget.field.within(between("z", high=0.0).at((0, 0, 1.512), (-15, 0, 0)), 0.01)
    flanks = TORSO.field.grown(0.036).within(between("z", 1.075, 1.25), 0.014)
    return [
        _plate(outfit, barrel.field, shape, [Panel(bars, outfit.badge, stitched=False)]),
        Layer(collar.without(ellipsoid((0.1, 0.104, 0.07)).at((0, -0.016, 1.545)), 0.01), outfit.carrier),
        Layer(flanks, outfit.carrier, webbing_rows(between("z", 1.09, 1.24), 1.165)),
    ]


def armour(outfit: Outfit) -> list[Layer]:
    apron = outline(
        "xz", (-0.085, 0.08), (-0.075, -0.03), (-0.035, -0.09), (0.035, -0.09), (0.075, -0.03), (0.085, 0.08)
    )
    groin = _plate(outfit, box((0.2, 0.03, 0.2)).bowed(0.25), apron)
    ammunition = flap_pouch(outfit, (0.11, 0.06, 0.125))
    load = [
        *both_sides(placed(ammunition, (0.064, 0.176, 1.165), (0, 0, -9))),
        *placed(flap_pouch(outfit, (0.25, 0.085, 0.22)), (0, -0.195, 1.24), (0, 0, 180)),
    ]
    return [
        *both_sides([*_arm_plates(outfit), *_leg_plates(outfit)]),
        *following(trunk, [*_cuirass(outfit), *load]),
        *following(rigid("hips"), placed([groin], (0, 0.132, 0.93), (-6, 0, 0))),
    ]


def thicken(mesh: Mesh, share_of_a_heavy: float) -> None:
    """Swells or shrinks flesh about its bones, on the same skeleton. Before `to_both_sides`."""
    assert mesh.joints is not None and mesh.weights is not None
    mirror = np.where(mesh.positions[:, :1] < 0, (-1, 1, 1), 1)
    points, swelling = mesh.positions * mirror, np.zeros(mesh.positions.shape)
    for bone, (tip, growth) in _GROWTH.items():
        axis, offset = unit(REST[tip] - REST[bone]), points - REST[bone]
        share = (mesh.weights * (mesh.joints == INDEX[bone])).sum(1, keepdims=True)
        swelling += share * np.array(growth) * (offset - np.outer(offset @ axis, axis))
    mesh.positions = ((points + share_of_a_heavy * swelling) * mirror).astype(np.float32)
