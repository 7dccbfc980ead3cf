"""What is thrown or laid. Each stands upright, with z = 0 at its middle or its foot."""

import numpy as np
from manifold3d import Manifold

from forge.modelling.noise import noise
from forge.modelling.outlines import arc, spline
from forge.modelling.paint import Coat, Texels, ramp
from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, extrude, hoop, joined, lathe, rod, tube
from forge.weapons.assembly import Mechanism, Weapon, loose
from forge.weapons.forms import knurled, plate, strap
from forge.weapons.paints import (
    black_polymer,
    bright_steel,
    coated,
    olive_enamel,
    phosphated,
    polymer,
    rubber,
)
from forge.weapons.touches import (
    BLACK,
    RED,
    WHITE,
    YELLOW,
    dabbed,
    embossed,
    finished,
    grooved,
    label,
    moulded,
    stippled,
    zone,
)
from mozu.core.arrays import Vec

_OLIVE_PLASTIC = polymer((74, 80, 56), roughness=0.5)


def sightless_markers(grip_right: Vec, grip_left: Vec, business_end: Vec, butt: Vec) -> dict[str, Vec]:
    """For a weapon that is pointed without sights: its sight line runs just over it."""
    x, y, z = business_end
    return {
        "sight_front": (x, y + 50, z + 40),
        "sight_rear": (x, y - 50, z + 40),
        "muzzle": business_end,
        "eject": business_end,
        "grip_left": grip_left,
        "grip_right": grip_right,
        "butt": butt,
    }


def _pull_ring(x: float, y: float, z: float) -> Manifold:
    """Hanging from a split pin whose eye is at (x, y, z)."""
    ring = hoop(arc((0, 13), 1.1, 0, 300, 5), "x", 20).rotate((0, 16, 0)).translate((x - 3.5, y, z - 12))
    eye = hoop(arc((0, 2.6), 0.9, 0, 288, 4), "z", 8).translate((x, y, z))
    return ring + eye + rod("x", (x + 2, -x), 1.1, (y, z), sides=6)


def grenade() -> Weapon:
    """A steel ball. The lever lies to the rear, under the web of the thumb."""
    ball = lathe([*arc((0, 0), 32, 172, 20, 14), (33, 10)], "z", 28)
    fuze = lathe([(30, 11.5), (35, 11.5), (36, 8), (44, 8)], "z", 12) + box((-8, 8), (-13, 12), (42, 56), 2)
    lever = strap([(15, 51), (14, 57.5, 2), (-15, 57.5, 6), (-28, 30, 12), (-37, 4, 14), (-33, -24)], 13, 1.4)
    lever += both_sides(plate([(8, 57.5), (-14, 57.5), (-21, 43), (-8, 45, 3), (8, 50)], (8.2, 9.2), 0.3))
    lever += box((-9, 9), (-14, 8), (56.8, 58.2), 0.3)
    markings = finished(
        olive_enamel,
        dabbed(zone(z=(23, 26.5)), YELLOW),
        embossed(zone(z=(-0.4, 0.4)), 0.4, 0.8),
        label("GRENADE HAND\nFRAG DELAY M67", "-x", (0, 0, 9), 5.4, YELLOW),
        label("COMP B\nLOT 84-112", "-x", (0, 0, -10), 5, YELLOW),
    )
    spoon = finished(coated((88, 94, 66), 0.45, 0.3, wear=0.9), label("M213", "+z", (0, -2, 0), 5, BLACK))
    return Weapon(
        body=[painted(ball, markings), painted(fuze, coated((112, 114, 104), 0.45, 0.8, wear=0.6))],
        mechanisms={
            "bolt": loose((-16, -6, 38), [painted(_pull_ring(-13, -6, 50), bright_steel, 75)]),
            "trigger": loose((0, 13, 54), [painted(lever, spoon)]),
        },
        markers=sightless_markers((0, 0, 0), (-16, -6, 38), (0, 0, 56), (0, 0, -32)),
        far_side_detail=1.0,
        map_size=512,
    )


def _fuzed(can: list[Part], radius: float, top: float) -> Weapon:
    """A can with the usual fuze on it, whose straight lever lies down its back."""
    fuze = lathe([(top - 1, 11.5), (top + 4, 11.5), (top + 5, 8), (top + 12, 8)], "z", 12)
    fuze += box((-8, 8), (-13, 12), (top + 10, top + 24), 2)
    back, crown = -radius - 2.5, top + 25.5
    lever = strap(
        [(15, crown - 6.5), (14, crown, 2), (-15, crown, 6), (back, top, 10), (back, top - 72)], 13, 1.4
    )
    cheek = [(8, crown), (-14, crown), (-19, crown - 14.5), (-8, crown - 12.5, 3), (8, crown - 7.5)]
    lever += both_sides(plate(cheek, (8.2, 9.2), 0.3)) + box(
        (-9, 9), (-14, 8), (crown - 0.7, crown + 0.7), 0.3
    )
    spoon = finished(coated((88, 94, 66), 0.45, 0.3, wear=0.9), label("M201", "+z", (0, -2, 0), 5, BLACK))
    pin, hand = (-16.0, -6.0, top + 6), (0.0, 0.0, top - 42)
    return Weapon(
        body=[*can, painted(fuze, coated((112, 114, 104), 0.45, 0.8, wear=0.6))],
        mechanisms={
            "bolt": loose(pin, [painted(_pull_ring(-13, -6, top + 18), bright_steel, 75)]),
            "trigger": loose((0, 13, top + 22), [painted(lever, spoon)]),
        },
        markers=sightless_markers(hand, pin, (0, 0, top), (0, 0, 0)),
        far_side_detail=1.0,
        map_size=512,
    )


def smoke() -> Weapon:
    """A pale tin with rolled rims, and four vents in its lid."""
    rim = [(0, 27), (-1.5, 28), (-1.5, 30.4), (2.5, 30.4), (3.5, 29)]
    tin = lathe([*rim, *((112 - z, radius) for z, radius in reversed(rim))], "z", 28)
    tin -= joined(rod("z", (109, 115), 3.6, (19, 0)).rotate((0, 0, turn)) for turn in range(45, 360, 90))
    markings = finished(
        coated((126, 138, 116), 0.5, 0.0, wear=0.8),
        dabbed(zone(z=(92, 120)), WHITE),
        embossed(zone(z=(20, 21.5)), -0.5, 0.8),
        *(label("SMOKE", facing, (0, 0, 78), 12, BLACK) for facing in ("-x", "+x")),
        label("WHITE  HC", "-x", (0, 0, 64), 7, BLACK),
        label("AN-M8\nLOT 52-87", "-x", (0, 0, 42), 5.4, BLACK),
    )
    return _fuzed([painted(tin, markings, 40)], 29, 112)


def flashbang() -> Weapon:
    """A pierced steel sleeve between two hexagons, with the charge's bright tube showing through."""
    holes = joined(
        rod("x", (-30, 30), 5.4, (0, z)).rotate((0, 0, turn + 30 * (row % 2)))
        for row, z in enumerate((24, 38, 62, 76))
        for turn in (0, 60, 120)
    )
    cage = hoop([(10, 17.5), (10, 20.5), (90, 20.5), (90, 17.5)], "z", 24) - holes
    nuts = rod("z", (0, 14), 25, sides=6, bevel=1.4) + rod("z", (86, 100), 25, sides=6, bevel=1.4)
    black = coated((44, 47, 44), 0.5, 0.2, wear=0.9)
    ends = finished(black, label("M84", "-y", (0, 0, 7), 8), label("STUN", "+y", (0, 0, 93), 7.5))
    return _fuzed(
        [
            painted(cage, finished(black, dabbed(zone(z=(46, 54)), (120, 176, 150))), 40),
            painted(nuts, ends, 35),
            painted(rod("z", (12, 88), 15, sides=16), bright_steel, detail=0.6),
        ],
        22,
        100,
    )


def _granite(texels: Texels) -> Coat:
    at = texels.position
    clouds, grain, flecks = noise(at, 22, 4), noise(at, 1.1, 2, seed=1), noise(at, 2.2, 2, seed=2)
    coat = Coat((122, 118, 110), 0.85, height=0.1 * grain + 0.5 * noise(at, 7, 3, seed=3))
    coat = coat.shaded(1 + 0.13 * clouds + 0.1 * grain + 0.2 * texels.convexity)
    coat = coat.tinted((44, 43, 42), 0.7 * ramp(flecks, 0.6, 0.9))
    coat = coat.tinted((196, 190, 178), 0.6 * ramp(flecks, -0.7, -1.0))
    return coat.tinted((92, 74, 52), 0.7 * ramp(at[:, 2] + 14 * clouds, -4, -24))  # the earth that it lay in


def stone() -> Weapon:
    """A lump the size of a fist, with flat breaks and worn edges."""
    corners = np.random.default_rng(5).normal(size=(26, 3))
    corners *= (22, 30, 27) / np.linalg.norm(corners, axis=1, keepdims=True)
    lump = Manifold.batch_hull([Manifold.sphere(6, 12).translate(each.tolist()) for each in corners])
    return Weapon(
        body=[painted(lump, _granite, 70)],
        mechanisms={},
        markers=sightless_markers((0, 0, 0), (0, 0, 0), (0, 0, 30), (0, 0, -30)),
        far_side_detail=1.0,
        map_size=256,
    )


def claymore() -> Weapon:
    """A curved plastic case on scissor legs, which throws its shot along +Y."""
    radius, half_angle = 330.0, 18.4
    front, back = (
        arc((0, 24 - radius), radius - depth, 90 - half_angle, 90 + half_angle, 10) for depth in (0, 34)
    )
    outline = np.vstack([front, back[::-1]])
    case = extrude(outline, "z", (92, 175), bevel=3.5, steps=2)
    seam = extrude(
        np.vstack([front - (0, 14), front[::-1] - (0, 19)]) * (1.015, 1), "z", (90.5, 176.5), bevel=0.8
    )
    wells = both_sides(rod("z", (172, 184), 8.5, (62, 1), bevel=1) + box((72, 98), (-12, 4), (84, 94), 2))
    sight = box((-13, 13), (-2, 16), (174, 193), 2) - box((-7, 7), (-5, 20), (181, 188))
    plastic = finished(
        _OLIVE_PLASTIC,
        moulded("FRONT\nTOWARD ENEMY", "+y", (0, 0, 135), 21, relief=1.1),
        moulded("BACK", "-y", (0, 0, 153), 19, relief=1.1),
        moulded("M18A1 APERS MINE", "-y", (0, 0, 131), 11, relief=0.5),
        label("LOT 7-84  COMP C4", "-y", (0, 0, 110), 8, YELLOW),
    )
    legs = both_sides(
        joined(
            tube(
                [(85 + 2 * way, -4, 90), (88, -4 + 34 * way, 10), (88, -4 + 38 * way, 0)], [2.6, 2.6, 0.6], 6
            )
            for way in (-1, 1)
        )
    )
    plugs = both_sides(knurled("z", (184, 194), 7, (62, 1), 8))
    lead = spline(
        [
            (62, 1, 192),
            (64, -4, 208),
            (48, -22, 204),
            (24, -22, 180),
            (-20, -17, 178),
            (-56, -10, 204),
            (-62, 1, 192),
        ],
        22,
    )
    return Weapon(
        body=[
            painted(case + seam + wells + sight, plastic, 35),
            painted(plugs, black_polymer),
            painted(tube(lead, 1.6, 6), polymer((112, 62, 36)), 70),
            painted(legs, phosphated, 70),
        ],
        mechanisms={},
        markers=sightless_markers((92, -6, 130), (-92, -6, 130), (0, 24, 134), (0, 0, 0)),
        far_side_detail=1.0,
    )


def mine() -> Weapon:
    """A pressed steel dish, with a pressure plate, a carrying handle and an arming pin."""
    wall = [(0, 76), (3, 82), (20, 84), (21, 88), (25, 88), (26, 84), (40, 82), (47, 74), (49, 56), (46, 52)]
    ribs = joined(box((58, 80), (-4, 4), (38, 50.5), 2.5).rotate((0, 0, turn)) for turn in range(22, 360, 45))
    boss = rod("x", (-96, -78), 9, (0, 33), bevel=1.2)
    markings = finished(
        olive_enamel,
        label("MINE  HE  PROXIMITY", "-y", (0, 0, 33), 8.5, YELLOW),
        label("LOT 31-86", "-y", (0, 0, 11), 8, YELLOW),
    )
    bellows = lathe([(45, 51), (50, 51), (51, 47), (53, 47), (54, 50)], "z", 28)
    cap = lathe([(53, 49), (58, 49), (61, 45), (62, 22), (60, 21)], "z", 28)
    dial = finished(
        coated((62, 68, 48), 0.5, 0.1, wear=0.8),
        label("ARMED", "+z", (0, 33, 0), 10, RED),
        label("SAFE", "+z", (0, -33, 0), 10, WHITE),
    )
    knob = knurled("z", (59, 67), 18, (0, 0), 12) + box((-3, 3), (-15, 17), (66, 73), 1.5)
    handle = tube(
        spline([(-34, 78, 23), (-34, 104, 16), (0, 110, 14), (34, 104, 16), (34, 78, 23)], 12), 2.4, 6
    )
    arming_pin = _pull_ring(-12, 0, 0).translate((-90, 0, 33))
    return Weapon(
        body=[
            painted(lathe(wall, "z", 36) + ribs + boss, markings, 35),
            painted(bellows, rubber),
            painted(cap, dial, 35),
            painted(handle, phosphated, 70),
        ],
        mechanisms={
            "bolt": loose((-106, 0, 21), [painted(arming_pin, bright_steel, 75)]),
            "selector": Mechanism(
                (0, 0, 66), [painted(knob, finished(black_polymer, dabbed(zone(y=(8, 18), z=(72, 80)), RED)))]
            ),
        },
        markers=sightless_markers((70, -10, 24), (-70, -10, 24), (0, 0, 62), (0, 0, 0)),
        far_side_detail=1.0,
    )


def flare() -> Weapon:
    """A waxed paper stick, lit by the striker in its cap."""
    stick = rod("z", (0, 236), 14.5, sides=20, bevel=0.8)
    paper = finished(
        polymer((150, 40, 32), roughness=0.45),
        dabbed(zone(z=(128, 200)), (214, 204, 178)),
        dabbed(zone(z=(132, 135)), BLACK),
        dabbed(zone(z=(193, 196)), BLACK),
        *(label("RED\nFLARE", facing, (0, 0, 178), 8.5, RED) for facing in ("-y", "+y")),
        *(
            label("HOLD AWAY\nFROM FACE\nAND BODY\n15 MIN", facing, (0, 0, 151), 4.4, BLACK)
            for facing in ("-y", "+y")
        ),
    )
    foot = lathe([(-4, 13), (-2, 16), (22, 16), (24, 14.5)], "z", 20)
    button = lathe([(235, 13), (238, 12), (239, 7), (243, 5.5), (244, 0)], "z", 14)
    cap = knurled("z", (212, 250), 17, (0, 0), 14) + lathe([(249, 16), (256, 16), (258, 13)], "z", 20)
    return Weapon(
        body=[
            painted(stick, paper),
            painted(foot, finished(black_polymer, grooved(zone(z=(3, 20)), "z", 4))),
            painted(button, finished(rubber, stippled(zone()))),
        ],
        mechanisms={"bolt": loose((0, 0, 235), [painted(cap, polymer((206, 200, 184)), detail=0.7)])},
        markers=sightless_markers((0, 0, 66), (0, 0, 235), (0, 0, 244), (0, 0, -4)),
        far_side_detail=1.0,
        map_size=512,
    )
