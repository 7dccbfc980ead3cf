"""The enemy's specialists. Each needs another answer, so each has an outline of its own."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from forge.modelling.bake import bake
from forge.modelling.outlines import spline
from forge.modelling.parts import painted
from forge.modelling.shapes import extrude, tube
from forge.people import clothes, faces, harness, heads, helmets, weights
from forge.people.boots import boot
from forge.people.fabrics import (
    POLYMER,
    RUBBER,
    STEEL,
    camouflage,
    cloth,
    lens,
    metal,
    moulded,
    nylon,
    smooth_skin,
)
from forge.people.fields import Field, between, blend, box, cord, cylinder, ellipsoid, outline, stripes, union
from forge.people.figures import DESERT, URBAN, WOODLAND
from forge.people.ghillie import cape, hood, mantle
from forge.people.gloves import glove
from forge.people.outfit import Outfit
from forge.people.pouches import flap_pouch, stuffed
from forge.people.sculpture import Layer, Panel, Piece, both_sides, following, placed, trimming
from forge.people.skeleton import INDEX
from forge.people.uniform import TORSO, on_arm, trousers, uniform
from mozu.anim.humanoid.figure import TRIMMINGS
from mozu.formats.model import Model

_RED = (168, 40, 32)


def _soldier(outfit: Outfit, body: list[Layer], head: list[Layer], triangles: int) -> list[Piece]:
    """`triangles` is the body's, which leaves room for what else he carries."""
    return [
        Piece(body, weights.body, triangles, grain=0.004),
        Piece(head, weights.neck, triangles=1500, grain=0.002, detail=2.0),
        Piece(glove(outfit, outfit.mask), weights.hand, triangles=500, grain=0.002, detail=1.3, paired=True),
        Piece(boot(outfit), weights.body, triangles=300, grain=0.003, detail=1.1, paired=True),
    ]


def _on_the_head(layers: list[Layer]) -> list[Layer]:
    return following(weights.rigid("head"), layers)


def marksman() -> list[Piece]:
    outfit = replace(
        WOODLAND,
        uniform=camouflage((92, 96, 66), (74, 82, 56), [(56, 64, 44), (116, 106, 74), (44, 44, 36)]),
        mask=cloth((54, 60, 44)),
        glove=cloth((70, 72, 52)),
    )
    gear = [*harness.belt(outfit), *harness.closed_load(outfit), *harness.plate_carrier(outfit), mantle()]
    head = [*faces.bare_head(smooth_skin((170, 128, 100)), (40, 36, 32)), *faces.gaiter(outfit.mask), hood()]
    return [*_soldier(outfit, [*uniform(outfit, 100), *gear], head, 3200), cape()]


def shield_bearer() -> list[Piece]:
    outfit = replace(
        URBAN, uniform=cloth((50, 52, 56)), lens=lens((96, 104, 84)), shell=moulded((46, 48, 52), 0.4)
    )
    gear = [
        *harness.plate_carrier(outfit),
        *harness.closed_load(outfit),
        *harness.belt(outfit),
        *harness.knee_pads(outfit),
        *harness.holster(outfit),
    ]
    head = [*heads.balaclava(outfit), *_on_the_head(helmets.riot_helmet(outfit))]
    return _soldier(outfit, [*uniform(outfit, 110), *gear], head, 4600)


def _strapped_plates(outfit: Outfit) -> list[Layer]:
    """Bare steel, before and behind, and nothing at the sides."""
    half = [(0.1, -0.13), (0.122, -0.1), (0.122, 0.04), (0.075, 0.125)]
    shape = outline("xz", *half, *[(-x, z) for x, z in reversed(half)])
    rivets = union(*(cylinder(0.007, 0.3).at((x, 0, z), (90, 0, 0)) for x, z in ((0.06, 0.1), (0.1, -0.09))))
    marks = [
        Panel(shape.shell(0.018), RUBBER, 0.001, stitched=False),
        Panel(rivets.paired(), STEEL, 0.002, False),
    ]
    plate = Layer(
        shape.within(between("y", -0.05, 0.0), 0.008).bowed(0.3), moulded((132, 134, 130), 0.42), marks
    )
    lanes = union(box((0.04, 0.4, 0.2)).at((0.095, 0, 1.47), (0, 14, 0)).paired(), between("z", 1.17, 1.21))
    return [
        *placed([plate], (0, 0.138, 1.29), (3, 0, 0)),
        *placed([plate], (0, -0.138, 1.3), (1, 0, 180)),
        Layer(TORSO.field.grown(0.003).within(lanes), outfit.webbing),
    ]


def _shells(places: list[tuple[float, float, float]], tilt: float) -> list[Layer]:
    head = Panel(between("z", 0.018), metal((200, 160, 84)), 0.001, stitched=False)
    loop = Panel(between("z", -0.016, 0.004), nylon((40, 34, 28)), 0.001, stitched=False)
    shell = Layer(cylinder(0.0135, 0.075, 0.004), moulded(_RED, 0.4), [head, loop])
    return [layer for place in places for layer in placed([shell], place, (0, tilt, 0))]


def _bandolier(outfit: Outfit) -> list[Layer]:
    """From the left shoulder to the right hip."""
    slope = np.tan(np.radians(52))
    over_plates = blend(0.04, TORSO.field, box((0.2, 0.275, 0.25), 0.03).at((0, 0, 1.29))).grown(0.008)
    lane = between("z", -0.028, 0.028).at((0, 0, 1.3), (0, 52, 0)).within(between("x", -0.15, 0.2))
    places = []
    for side in (1, -1):
        for x in np.linspace(-0.085, 0.135, 11).tolist():
            outward = np.linspace(0.3, 0, 150, dtype=np.float32) * side
            line = np.stack([np.full_like(outward, x), outward, np.full_like(outward, 1.3 - slope * x)])
            places.append((x, float(outward[(over_plates.distance(line) < 0.004).argmax()]), 1.3 - slope * x))
    return [Layer(over_plates.within(lane), outfit.leather), *_shells(places, 52)]


def rusher() -> list[Piece]:
    tone = (186, 134, 102)
    outfit = replace(URBAN, uniform=cloth((58, 54, 50)), leather=WOODLAND.leather, mask=smooth_skin(tone))
    torso = TORSO.field.grown(-0.006).within(between("z", 1.0))
    straps = ellipsoid((0.1, 0.2, 0.19)).at((0.225, 0, 1.44)).paired()
    vest = between("z", high=1.6).without(straps).without(ellipsoid((0.072, 0.2, 0.085)).at((0, 0.03, 1.5)))
    ink = on_arm(
        stripes("z", 0.03, 0.014).at((0, 0, 0), (30, 0, 0)).within(box((0.2, 0.2, 0.085)).at((0, 0, 0.13)))
    )
    wraps = on_arm(box((0.2, 0.2, 0.13)).at((0, 0, 0.47))).paired()
    flesh = Layer(
        blend(0.022, torso, clothes.bare_arms(-0.005)),
        smooth_skin(tone),
        [
            Panel(vest.within(between("x", -0.2, 0.2)), cloth((128, 34, 30)), 0.002),
            Panel(ink, smooth_skin((70, 66, 72)), stitched=False),
            Panel(wraps, cloth((176, 168, 148)), 0.002),
        ],
    )
    worn = following(weights.trunk, [*_strapped_plates(outfit), *_bandolier(outfit)])
    body = [flesh, trousers(outfit, 120), *harness.belt(outfit), *harness.knee_pads(outfit), *worn]
    head = [
        *faces.bare_head(smooth_skin(tone), (104, 80, 66)),
        *faces.gaiter(cloth(_RED)),
        *_on_the_head(faces.knot(cloth(_RED), 1.585)),
    ]
    crest = trimming(faces.crest((150, 44, 30)), weights.rigid("head"), 260, grain=0.003)
    return [*_soldier(outfit, body, head, 5300), crest]


def _coil(*points: tuple[float, float, float]) -> Field:
    return cord(0.008, *spline(points, 10))


def _field_radio(outfit: Outfit) -> Piece:
    """On a frame that stands higher and wider than his shoulders. Its face is to +y, as a pouch's is."""
    olive = moulded((84, 92, 62))
    dials = union(*(cylinder(0.017, 0.03).at((x, 0.105, 0.2), (90, 0, 0)) for x in (-0.12, -0.06, 0.0)))
    marks = [
        Panel(box((0.31, 0.1, 0.1), 0.008).at((0, 0.12, 0.2)), POLYMER, -0.002, stitched=False),
        Panel(box((0.085, 0.1, 0.045)).at((0.09, 0.12, 0.2)), lens((226, 150, 44)), stitched=False),
        Panel(
            stripes("z", 0.022, 0.008).within(box((0.24, 0.1, 0.12)).at((0, 0.12, 0.06))),
            RUBBER,
            -0.004,
            False,
        ),
        Panel(between("z", 0.262, 0.285), outfit.badge, stitched=False),
    ]
    straps = Panel(between("x", 0.09, 0.12).paired(), outfit.webbing, 0.002)
    frame = cord(
        0.011, (0.17, -0.08, -0.3), (0.2, -0.07, 0.3), (0.17, -0.03, 0.36), (0, -0.03, 0.36)
    ).paired()
    layers = [
        Layer(box((0.37, 0.2, 0.34), 0.016).at((0, 0, 0.13)), olive, marks),
        Layer(stuffed((0.38, 0.22, 0.25), 0.035).at((0, 0, -0.15)), outfit.carrier, [straps]),
        *both_sides(placed(flap_pouch(outfit, (0.12, 0.06, 0.19)), (0.21, 0.01, -0.14), (0, 0, -90))),
        Layer(union(dials, cylinder(0.026, 0.07, 0.006).at((0.13, 0.04, 0.32))), POLYMER),
        Layer(frame, STEEL),
    ]
    lead = _coil((-0.19, -0.17, 1.56), (-0.16, -0.06, 1.53), (-0.125, 0.04, 1.5), (-0.115, 0.11, 1.45))
    handset = box((0.05, 0.035, 0.085), 0.012).at((-0.112, 0.135, 1.42), (24, 0, 0))
    carried = [*placed(layers, (0, -0.265, 1.36), (0, 0, 180)), Layer(union(lead, handset), RUBBER)]
    return trimming(carried, weights.rigid("chest"), 1300)


def radioman() -> list[Piece]:
    outfit = replace(
        DESERT, uniform=WOODLAND.uniform, carrier=nylon((92, 88, 62)), shell=moulded((60, 66, 50))
    )
    gear = [*harness.plate_carrier(outfit), *harness.closed_load(outfit), *harness.belt(outfit)]
    cans = both_sides([Layer(ellipsoid((0.03, 0.042, 0.05)).at((0.108, 0, 1.612)), outfit.shell)])
    worn = [*helmets.peaked_cap(outfit.uniform), *heads.headset(outfit), *cans, helmets.headband()]
    head = [*heads.balaclava(outfit), *_on_the_head([*worn, *heads.shooting_glasses(outfit)])]
    return [*_soldier(outfit, [*uniform(outfit, 130), *gear], head, 4300), _field_radio(outfit)]


def add_aerial(model: Model, stem: Path) -> None:
    """Thicker than a real one, and with a pennant, or it would be less than a pixel at 30 m."""
    path = spline([(-0.13, -0.305, 1.7), (-0.14, -0.31, 2.05), (-0.17, -0.36, 2.4), (-0.22, -0.46, 2.68)], 7)
    pennant = extrude([(0, 0), (-0.24, -0.085), (0, -0.14)], "y", (-0.003, 0.003)).rotate((14, 0, 42))
    parts = [
        painted(tube(path, np.linspace(0.017, 0.009, len(path)), 6), RUBBER, 80),
        painted(pennant.translate(path[-1].tolist()), cloth((196, 48, 36))),
    ]
    (mesh,) = bake([part.on_joint(INDEX["chest"]) for part in parts], stem.with_name("aerial"), 128).meshes
    model.meshes.append(replace(mesh, name=TRIMMINGS))
