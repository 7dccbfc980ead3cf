"""What is only seen: the mill on the mountainside, the transfer tower and the acid plant."""

from forge.levels.kit import grime, skyline, walls
from forge.levels.kit.site import Site, Span, around
from forge.levels.kit.walls import Opening
from forge.missions.works import parts
from forge.missions.works.plan import BINS, HALL_X, HOUSE_X, HOUSE_Y, TERRACE


def build(works: Site) -> None:
    _transfer_tower(works.at(BINS, HOUSE_Y[0]))
    parts.conveyor_gallery(works, (-72, 6, 3), (BINS + 1, 30, 19), "metal_cladding")
    parts.conveyor_gallery(works, (BINS + 4, 37, 21), (-66, 58, 19), "metal_corrugated")
    parts.trestle(works.at(-55, 20, -0.2), 12.4, 2)
    for step in range(5):
        _mill_step(works.at(-59 - 9 * step, 40 + 2 * step, turn=90), 48 - 5 * step, 17 + 6.5 * step)
    for x, y, z, scale in (
        (42, 8, 0, 1.15),
        (44, 23, 0, 1.15),
        (57, 14, 0, 1.3),
        (54, 112, TERRACE, 1.2),
        (-32, 122, TERRACE, 1.3),
    ):
        works.prop("works_tank", x, y, z, turn=x * 3 - 140, scale=scale)
    skyline.sawtooth_works(works.at(HALL_X[1] + 6, 40), 3, 40)
    skyline.silos(works.at(-50, 106, TERRACE), 3, 4, 17)
    water_tower = works.at(-50, 9)
    parts.trestle(water_tower, 14, 2)
    water_tower.drum((14, 14.25), 3.3, "metal_dark", sides=12)
    water_tower.prop("works_tank", 0, 0, 14.25, scale=0.5)
    for east, north in ((-37, 3), (-52, 1.5), (38, 33), (37, 1)):
        works.prop("tree_broadleaf", east, north, turn=east * 20, scale=0.85)
    works.props(("container", -35, 14, 80), ("container", -41, 19, 10), ("works_slag_heap", -49, 20, 0))


def _shed(site: Site, x: Span, y: Span, z: Span, texture: str) -> None:
    """A sheeted box under a low roof, with a band of windows on each side."""
    site.box(x, y, z, texture)
    eaves = [(y[0] - 0.7, z[1]), (sum(y) / 2, z[1] + (y[1] - y[0]) * 0.22), (y[1] + 0.7, z[1])]
    site.moulding((x[0] - 0.6, x[1] + 0.6), eaves, "metal_cladding", bottom="metal_dark")
    sizes = (x[1] - x[0], y[1] - y[0])
    for side, size in zip(site.at(x[0], y[0], z[1]).sides(*sizes)[:2], sizes, strict=True):
        band = Opening(size / 2, size - 2, -3.2, -1.2)
        side.box(band.x, (-0.03, 0), (band.bottom, band.top), "metal_dark")
        for mullion in range(0, round(size - 1.9), 2):
            side.box(around(1 + mullion, 0.16), (-0.08, 0), (band.bottom, band.top), "metal_painted")
        grime.streaks(side.at(z=band.bottom), band.x, 2.4)


def _transfer_tower(site: Site) -> None:
    length, width = HOUSE_X[0] - BINS, 12.0
    site.box((0, length), (0, width), (-0.2, 9), "concrete_panels")
    for side, size in zip(site.sides(length, width)[:3], (length, width, length), strict=True):
        for x in (0.4, size / 2, size - 0.4):
            walls.pilaster(side, x, (0, 8.6), 0.8, 0.25, "concrete")
        grime.streaks(side.at(z=9), (0, size), 4)
        grime.damp(side, (0, size), 1.4)
    _shed(site, (-0.3, length + 0.3), (-0.3, width + 0.3), (9, 17), "metal_cladding")
    _shed(site, (1, 9.4), (1.5, 10.5), (17, 26), "metal_corrugated")
    for x in (3.7, 10.3):
        site.box(around(x, 4), (-0.06, 0), (4.6, 7), "concrete", front="metal_dark")
        walls.glazing_bars(site, Opening(x, 4, 4.6, 7), -0.08, glazed=False)
    parts.pipe(
        site,
        [(1.3, -0.6, 0), (1.3, -0.6, 8.2), (length - 1.2, -0.6, 8.2), (length - 1.2, -0.6, 12)],
        0.22,
        "metal_green",
    )
    north = site.at(length, width, turn=180)
    walls.roller_door(north.at(y=-0.26), Opening(3.7, 3.6, 0, 3.6), 0.1, 0)


def _mill_step(front: Site, length: float, eaves: float) -> None:
    """The concentrator climbs the slope in steps, so that the ore may fall through it."""
    front.box((0, length), (0, 12), (eaves - 22, eaves - 6), "concrete_panels")
    front.moulding(
        (0, length), [(0, eaves - 6), (0, eaves), (10, eaves + 3), (10, eaves - 6)], "metal_corrugated"
    )
    front.moulding(
        (-0.6, length + 0.6),
        [(-0.9, eaves - 0.27), (-0.9, eaves), (10, eaves + 3.3), (10, eaves + 3)],
        "metal_cladding",
    )
    front.box((1, length - 1), (-0.05, 0), (eaves - 2.6, eaves - 1), "metal_dark")
    front.box((-0.05, 0), (1.5, 7.5), (eaves - 3.4, eaves - 1.2), "metal_dark")
