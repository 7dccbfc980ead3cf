"""What is strapped over the uniform: the plate carrier, the belt, the holster, knee pads and packs."""

from forge.people.fabrics import POLYMER, RUBBER, STEEL, cloth
from forge.people.fields import Field, between, blend, box, cord, cylinder, ellipsoid, outline, stripes, union
from forge.people.outfit import Outfit
from forge.people.pouches import (
    flap_pouch,
    magazine_pouch,
    radio,
    smoke_grenade,
    stuffed,
    webbing_rows,
    zip_pouch,
)
from forge.people.sculpture import Layer, Panel, both_sides, following, placed
from forge.people.uniform import LEG, TORSO
from forge.people.weights import rigid, trunk


def _plate_bag(outfit: Outfit, top: float, panels: list[Panel]) -> Layer:
    """Cut away at the shoulders, and curved to the ribs. Its face is at y = 0."""
    half = [(0.125, -0.15), (0.138, -0.13), (0.138, 0.04), (0.09, top)]
    shape = outline("xz", *half, *[(-x, z) for x, z in reversed(half)])
    bag = shape.within(between("y", -0.07, 0.0), 0.016).bowed(0.36)
    return Layer(bag, outfit.carrier, [Panel(shape.grown(-0.011), relief=0.001), *panels])


def _chest_plate(outfit: Outfit) -> list[Layer]:
    badge = box((0.062, 0.1, 0.036)).at((0.0, 0, 0.098))
    bars = stripes("x", 0.019, 0.007).at((0, 0, 0), (0, 30, 0)).within(badge.grown(-0.006))
    panels = [
        *webbing_rows(box((0.235, 0.1, 0.19)).at((0, 0, -0.04)), 0.04),
        Panel(box((0.15, 0.1, 0.054)).at((0, 0, 0.098)), outfit.webbing, 0.001),
        Panel(badge, cloth((36, 37, 36)), 0.002),
        Panel(bars, outfit.badge, stitched=False),
    ]
    return placed([_plate_bag(outfit, 0.145, panels)], (0, 0.146, 1.275), (4, 0, 0))


def _shoulder_strap(outfit: Outfit) -> list[Layer]:
    lane = box((0.056, 0.4, 0.2), 0.004).at((0.1, 0, 1.47), (0, 14, 0))
    tape = Panel(lane.grown(-0.015), outfit.webbing, 0.002)
    buckle = box((0.034, 0.014, 0.042), 0.005).at((0.088, 0.108, 1.428), (38, 0, -8))
    switch = Panel(between("z", 1.427, 1.431), relief=-0.002, stitched=False)
    return [
        Layer(TORSO.field.grown(0.018).within(lane, 0.01), outfit.carrier, [tape]),
        Layer(buckle, POLYMER, [switch]),
    ]


def plate_carrier(outfit: Outfit) -> list[Layer]:
    back_rows = webbing_rows(box((0.2, 0.1, 0.29)).at((0, 0, 0.01)))
    band = between("z", 1.122, 1.255)
    sides = stripes("y", 0.038, 0.001).within(band)
    cummerbund = Layer(
        TORSO.field.grown(0.017).within(band, 0.008),
        outfit.carrier,
        [*webbing_rows(band.grown(-0.006), 1.188), Panel(sides, stitched=False)],
    )
    layers = [
        *_chest_plate(outfit),
        *placed([_plate_bag(outfit, 0.175, back_rows)], (0, -0.148, 1.28), (1, 0, 180)),
        *both_sides(_shoulder_strap(outfit)),
        cummerbund,
    ]
    return following(trunk, layers)


def _across_the_belly(pouch: list[Layer]) -> list[Layer]:
    places = [(-0.081, 0.163, 12), (0.0, 0.172, 0), (0.081, 0.163, -12)]
    return [layer for x, y, turn in places for layer in placed(pouch, (x, y, 1.18), (0, 0, turn))]


def assault_load(outfit: Outfit) -> list[Layer]:
    """Magazines ready to hand, a radio, and a flat pack of water."""
    hose = cord(0.007, (0.05, -0.17, 1.43), (0.1, -0.1, 1.475), (0.11, -0.02, 1.508), (0.108, 0.06, 1.478))
    layers = [
        *_across_the_belly(magazine_pouch(outfit)),
        *placed(radio(outfit), (-0.135, -0.15, 1.27), (0, 0, 150)),
        *placed(flap_pouch(outfit, (0.075, 0.04, 0.1)), (-0.172, 0.075, 1.175), (0, 0, 60)),
        *placed(smoke_grenade(outfit), (0.168, 0.088, 1.175), (0, 0, -55)),
        *placed(zip_pouch(outfit, (0.19, 0.07, 0.29)), (0, -0.178, 1.285), (0, 0, 180)),
        Layer(hose, outfit.webbing, meshed=False),
    ]
    return following(trunk, layers)


def closed_load(outfit: Outfit) -> list[Layer]:
    """Magazines under flaps, with a pouch at each side."""
    side = placed(flap_pouch(outfit, (0.075, 0.042, 0.1)), (0.172, 0.075, 1.175), (0, 0, -60))
    return following(trunk, [*_across_the_belly(flap_pouch(outfit, (0.072, 0.046, 0.15))), *both_sides(side)])


def rucksack(outfit: Outfit) -> list[Layer]:
    straps = Panel(between("x", 0.055, 0.08).paired(), outfit.webbing, 0.002)
    lid = stuffed((0.27, 0.15, 0.1), 0.04).at((0, 0.004, 0.135))
    roll = cylinder(0.052, 0.34, 0.012).at((0, 0, -0.2), (0, 90, 0))
    turns = [
        Panel(cylinder(r, 0.5).shell(0.002).at((0, 0, -0.2), (0, 90, 0)), stitched=False)
        for r in (0.018, 0.035)
    ]
    layers = [
        Layer(union(stuffed((0.27, 0.14, 0.32), 0.045), lid), outfit.carrier, [straps]),
        *placed(zip_pouch(outfit, (0.16, 0.05, 0.14)), (0, 0.072, -0.05)),
        *both_sides(placed(flap_pouch(outfit, (0.08, 0.05, 0.16)), (0.145, 0, -0.04), (0, 0, -90))),
        Layer(roll, cloth((70, 76, 58)), [straps, *turns]),
    ]
    return following(rigid("chest"), placed(layers, (0, -0.205, 1.31), (0, 0, 180)))


def belt(outfit: Outfit) -> list[Layer]:
    band = TORSO.field.grown(0.015).within(between("z", 0.99, 1.046), 0.006)
    tape = Panel(between("z", 1.003, 1.033), outfit.webbing, 0.002)
    catch = Panel(box((0.016, 0.4, 0.022)).at((0, 0, 1.018)), relief=-0.002, stitched=False)
    layers = [
        Layer(band, outfit.carrier, [tape]),
        Layer(box((0.058, 0.016, 0.04), 0.006).at((0, 0.124, 1.018)), STEEL, [catch]),
        *placed(zip_pouch(outfit, (0.15, 0.06, 0.085)), (0.01, -0.15, 1.005), (0, 0, 180)),
        *placed(flap_pouch(outfit, (0.085, 0.05, 0.12)), (-0.178, -0.07, 0.99), (0, 0, 118)),
        *placed(flap_pouch(outfit, (0.04, 0.03, 0.09)), (-0.19, 0.02, 1.005), (0, 0, 82)),
    ]
    return following(rigid("hips"), layers)


def _leg_strap(outfit: Outfit, height: float, width: float) -> Layer:
    return Layer(
        LEG.field.grown(0.006).within(between("z", height - width / 2, height + width / 2)), outfit.webbing
    )


def _flat(profile: Field, thickness: float) -> Field:
    return profile.within(between("x", -thickness / 2, thickness / 2), 0.01)


def holster(outfit: Outfit) -> list[Layer]:
    """On the right thigh, with a pistol in it."""
    sheath = outline(
        "yz", (0.0, -0.1), (0.036, -0.1), (0.04, 0.045), (-0.036, 0.035), (-0.034, -0.01), (-0.004, -0.03)
    )
    pistol = outline(
        "yz", (0.034, 0.03), (0.034, 0.092), (0.002, 0.094), (-0.075, 0.108), (-0.083, 0.062), (-0.01, 0.045)
    )
    moulding = Panel(sheath.grown(-0.009), relief=0.002, stitched=False)
    slide = Panel(between("y", 0.008), STEEL, 0.001, stitched=False)
    layers = [Layer(_flat(sheath, 0.046), POLYMER, [moulding]), Layer(_flat(pistol, 0.03), RUBBER, [slide])]
    hanger = LEG.field.grown(0.012).within(box((0.1, 0.045, 0.22)).at((0.19, 0.005, 0.9)))
    return [
        *following(rigid("thigh_r"), placed(layers, (0.213, 0.012, 0.83), (6, 0, 0))),
        Layer(hanger, outfit.webbing),
        _leg_strap(outfit, 0.785, 0.03),
    ]


def knee_pads(outfit: Outfit) -> list[Layer]:
    shape = outline(
        "xz", (-0.03, -0.078), (0.03, -0.078), (0.05, -0.02), (0.044, 0.06), (-0.044, 0.06), (-0.05, -0.02)
    )
    front = shape.at((0.107, 0, 0.515)).within(between("y", 0.02))
    cushion = LEG.field.grown(0.011).within(front.grown(0.012), 0.008)
    dome = ellipsoid((0.05, 0.045, 0.07)).at((0.107, 0.066, 0.512))
    cap = blend(0.012, LEG.field.grown(0.018), dome).within(front, 0.006)
    grooves = Panel(
        stripes("z", 0.03, 0.003, 0.51).within(front.grown(-0.014)), relief=-0.002, stitched=False
    )
    rivets = Panel(
        cylinder(0.004, 0.4).at((0.033, 0, 0.563), (90, 0, 0)).paired().at((0.107, 0, 0)), STEEL, 0.001, False
    )
    pad = [Layer(cushion, outfit.webbing), Layer(cap, outfit.shell, [grooves, rivets])]
    return both_sides([*pad, _leg_strap(outfit, 0.452, 0.026), _leg_strap(outfit, 0.562, 0.022)])
