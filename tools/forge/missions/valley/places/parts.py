"""What several places have."""

from itertools import pairwise, product

import numpy as np

from forge.levels.kit.site import Point, Site, Span, around, grain_upright

FLAMELIGHT = "255 176 100"


def railing(
    site: Site, start: Point, end: Point, texture: str, bay: float = 2.4, height: float = 1.0
) -> None:
    bays = max(round(float(np.linalg.norm(np.subtract(end, start))) / bay), 1)
    for x, y, z in np.linspace(start, end, bays + 1):
        site.box(around(x, 0.14), around(y, 0.14), (z - 0.6, z + height + 0.12), texture)
    for rise in (0.5 * height, height):
        grain_upright(
            site.beam(
                np.add(start, (0, 0, rise - 0.05)), np.add(end, (0, 0, rise - 0.05)), 0.07, 0.1, texture
            )
        )


def log(site: Site, start: Point, end: Point, radii: float | Span, sides: int = 8) -> None:
    """One that lies, with its bark running along it."""
    grain_upright(site.tube(start, end, radii, "wood_bark", sides))


def pavilion(site: Site, scale: float, texture: str, height: float = 3.0) -> None:
    """Four posts that lean in under a curved roof."""
    half = 1.95 * scale
    for x, y in product((-half, half), repeat=2):
        site.tube((1.1 * x, 1.1 * y, -0.5), (x, y, height + 0.45 * scale), 0.15 * scale, texture)
    for side in site.at(-half, -half).sides(2 * half, 2 * half):
        for z in (height - 0.55 * scale, height + 0.15 * scale):
            side.box((-0.4, 2 * half + 0.4), around(0, 0.13), around(z, 0.24 * scale), texture)
    site.prop("pavilion_roof", 0, 0, height, scale=scale)


def shed(site: Site, length: float, depth: float) -> None:
    """Open to the front, under rusty iron. Its origin is its front left corner."""
    back, front = 2.5, 3.2
    for x in np.linspace(0, length, round(length / 3) + 1):
        site.box(around(x, 0.16), around(0, 0.16), (-0.4, front), "wood_smoked")
        site.beam((x, -0.6, front), (x, depth + 0.3, back - 0.1), 0.1, 0.16, "wood_smoked")
    site.box((0, length), around(0, 0.1), (front - 0.35, front - 0.15), "wood_smoked")
    site.box((0, length), (depth - 0.06, depth), (-0.4, back), "wood_old")
    site.moulding((0, 0.06), [(1.2, -0.4), (depth, -0.4), (depth, back), (1.2, front - 0.3)], "wood_old")
    eaves = [
        (-0.8, front + 0.1),
        (-0.8, front + 0.15),
        (depth + 0.5, back + 0.02),
        (depth + 0.5, back - 0.03),
    ]
    site.moulding((-0.5, length + 0.5), eaves, "metal_rust", top="metal_corrugated")


def lantern(site: Site, scale: float = 1.0, light: float = 0) -> None:
    site.prop("stone_lantern", 0, 0, scale=scale)
    if light:
        site.entity("light", (0, -0.75 * scale, 1.5 * scale), light=light, _color=FLAMELIGHT)


def maple(site: Site, scale: float) -> None:
    """Only its trunk is in the way."""
    site.prop("tree_maple_red", 0, 0, turn=site.origin[0] * 40, scale=scale, solid=0)
    site.drum((0, 2.5), 0.2 * scale, "skip", sides=5)


def campfire(site: Site) -> None:
    for turn in range(0, 360, 45):
        site.at(turn=turn).prop("boulder", 0.6, 0, turn=turn * 3, scale=0.17)
    for turn in (10, 130, 250):
        site.at(turn=turn).tube((0.42, 0, 0.03), (-0.05, 0, 0.3), 0.06, "wood_smoked", sides=5)
    site.entity("env_fire", (0, 0, 0.15), width=14)
    site.entity("env_sound", (0, 0, 0.5), sound="fire", radius=64, volume=0.6)
    site.entity("light", (0, 0, 0.8), light=190, _color=FLAMELIGHT)


def diary(site: Site, number: int) -> None:
    """Some pages of the warden's, on whatever is at the origin."""
    model = "models/loose/book_red.bam"
    site.entity("misc_model", (0, 0, 0), 250, model=model, targetname=f"note_{number}", scale=1.4)


def stairs(site: Site, x: Span, run: float, rise: float, texture: str, steps: int) -> None:
    """They climb along +Y from the origin."""
    for step, (near, far) in enumerate(pairwise(np.linspace(0, run, steps + 1)), 1):
        top = rise * step / steps
        site.box(x, (near, far), (top - 1.4, top), texture)
