"""The ground, the range's bounds, and the woods and hills beyond them."""

from forge.levels.firing_range import compounds
from forge.levels.firing_range.earthworks import bank, plant
from forge.levels.firing_range.plan import (
    BAYS_EDGE,
    BAYS_END,
    COURSES_END,
    GROUND,
    LANES_EDGE,
    LANES_END,
    REAR,
    VERGE,
)
from forge.levels.kit import fittings, grime, skyline
from forge.levels.kit.fences import fence
from forge.levels.kit.site import Site, around

_REACH = 310.0  # of the ring of hills
_MIDDLE = 132.0
# Each is its model, place and turn.
_PARKED = (
    ("truck", -22, -17, 62),
    ("container", 24, -19.5, 88),
    ("container", 31, -19, 97),
    ("generator", 15.6, -9, -90),
    ("barrel", 15.2, -6.8, 0),
    ("barrel_rusty", 15.9, -6.5, 80),
    ("pallet", -15.5, -8, 20),
    ("tyres", -48.5, -14.5, 10),
    ("cable_spool", 19, -20.5, 0),
    ("barrier", -5.5, -22, 4),
    ("sandbags", -17.5, 0.5, 15),
    ("crate", -16.2, -5.6, 12),
    ("crate_long", -16.4, -4.2, 70),
    ("pipes", 42, -20.5, 0),
    ("barrier", 5.5, -22, -3),
)
# For each texture and size, the places and turns at which it is laid.
_PATCHES: dict[tuple[str, float, float], tuple[tuple[float, float, float], ...]] = {
    ("stain_tracks", 28, 2.8): ((-8, -15.5, 2), (30, -13, 15), (-33, -9, 150)),
    ("stain_puddle", 4.4, 2.8): ((-7, -14, 10), (19, -4, 120), (-27, -4, 200), (40, -7, 60)),
    ("grass_patch", 6, 3.4): ((-20, 2.4, 0), (-48, -8, 80), (21, 2.6, 175), (46, -12, 95), (14, -21.5, 180)),
    ("dirt_patch", 5, 3.4): ((-17, -11, 20), (8, -18.5, 170), (28, -8, 200)),
}


def build(site: Site) -> None:
    _ground(site)
    _bounds(site)
    _woods(site)
    skyline.hills(site.at(y=_MIDDLE), _REACH, 17, 62, seed=5)
    for name, x, y, turn in _PARKED:
        site.prop(name, x, y, GROUND, turn)
    for x in (-30, -12, 12, 36):
        fittings.lamp_post(site.at(x, REAR + 1.2, GROUND))


def _ground(site: Site) -> None:
    depth = (GROUND - 1, GROUND)
    site.box(around(0, 2 * _REACH), around(_MIDDLE, 2 * _REACH), depth, "dirt", top="grass")
    site.box((-BAYS_EDGE + 7, BAYS_EDGE - 9), (REAR + 2.5, 2.5), depth, "dirt", top="gravel")
    site.box((-VERGE, VERGE), (COURSES_END, REAR + 2.5), depth, "dirt", top="gravel")
    site.box((-3.5, 3.5), (-140, -19), depth, "dirt", top="asphalt")
    site.box((-27, 21), (-19, -12), depth, "dirt", top="asphalt")
    for (texture, length, width), places in _PATCHES.items():
        for x, y, turn in places:
            grime.patch(site.at(x, y, GROUND, turn), texture, length, width)


def _bounds(site: Site) -> None:
    """A bank round all but the rear, and a fence all round."""
    bank(site.at(y=LANES_END), (-30, 30), 8, face="dirt")
    for side in (-1, 1):
        bank(site.at(side * LANES_EDGE, turn=90), (9, 70), 3.2)
        bank(site.at(side * LANES_EDGE, turn=90), (70, LANES_END), 3.4)
        bank(site.at(side * BAYS_EDGE, turn=90), (REAR, BAYS_END), 3.4)
        bank(site.at(side * BAYS_EDGE, turn=90), (COURSES_END, REAR), 3.2)
        site.box(around(side * LANES_EDGE, 1), (BAYS_END, LANES_END), (0, 40), "clip")
        site.box(around(side * BAYS_EDGE, 1), (COURSES_END, BAYS_END), (0, 40), "clip")
        site.box((side * LANES_EDGE, side * BAYS_EDGE), around(BAYS_END, 1), (0, 40), "clip")
    site.box((-LANES_EDGE, LANES_EDGE), around(LANES_END, 1), (0, 40), "clip")
    site.box((-BAYS_EDGE, BAYS_EDGE), (COURSES_END - 1, COURSES_END + 0.1), (GROUND, 40), "clip")
    far, near = site.at(y=COURSES_END, z=GROUND), site.at(y=REAR, z=GROUND, turn=180)
    fence(far, (-BAYS_EDGE, BAYS_EDGE))
    fittings.sign(far.at(y=0.05, turn=180), "KEEP CLEAR", 0, 1.4, 1.5, board="metal_red")
    fence(near, (-VERGE, -3.8))
    fence(near, (3.8, BAYS_EDGE))
    compounds.gateway(near, "COURSES", 7.6, height=4.2)
    _fence_banks(site)


def _fence_banks(site: Site) -> None:
    """Along their crests, just inside the clip."""
    lanes, bays, end, north = LANES_EDGE - 0.5, BAYS_EDGE - 0.5, LANES_END - 0.5, BAYS_END - 0.5
    for side in (-1, 1):
        fence(site.at(side * lanes, z=2.4, turn=90), (north, end - 13), 3.4, bay=8)
        fence(site.at(side * lanes, z=2.4, turn=90), (end - 13, end), 8.4)
        fence(site.at(side * bays, z=2.2, turn=90), (COURSES_END, north), 3.6, bay=8)
        fence(site.at(side * (bays - 2.5), COURSES_END + 0.1, 2), (-2.5, 2.5), 3.8)
    fence(site.at(y=end, z=6.2), (-lanes, lanes), 4.6)
    fence(site.at(y=north, z=GROUND), (-bays, -lanes), 5.9)
    fence(site.at(y=north, z=2.8), (lanes, bays), 3.6)


def _woods(site: Site) -> None:
    for side in (-1, 1):
        edge = side * (LANES_EDGE + 8)
        plant(site, "tree_pine", (edge, BAYS_END + 8), (edge, 130), 10, 1.5)
        plant(site, "tree_pine", (edge, 130), (edge, LANES_END), 10, 2.0)
        plant(site, "tree_broadleaf", (edge + side * 5, BAYS_END + 9), (side * 66, BAYS_END + 8), 5, 1.6)
        plant(site, "tree_pine", (side * 64, COURSES_END), (side * 66, BAYS_END), 9, 1.5)
        plant(site, "tree_broadleaf", (side * 7, COURSES_END - 7), (side * 60, COURSES_END - 6), 6, 1.7)
        plant(site, "bush", (side * (LANES_EDGE - 5), 8), (side * (LANES_EDGE - 5), 90), 6, 1.1)
    plant(site, "bush", (-10, REAR - 2), (-50, REAR - 2), 6, 1.3)
    plant(site, "tree_broadleaf", (-9, REAR - 2.5), (-52, REAR - 2.5), 4, 1.2)
    plant(site, "tree_pine", (-34, LANES_END + 16), (34, LANES_END + 16), 9, 2.3)
