"""The dam's own textures."""

from functools import partial

from forge.missions.works.surfaces import signwriting
from forge.surfaces import Painter, markings
from forge.surfaces.canvas import Canvas, ramp
from forge.surfaces.pieces import grid
from forge.surfaces.surface import Color, Surface
from forge.surfaces.wear import rain_streaks, runs

NAME, STATION = "檜ダム", "檜谷第一発電所"
SIGNS: dict[str, tuple[int, tuple[str, ...], Color]] = {
    "paint_dam_names": (2, (NAME, STATION, "HINOKI DAM", "水瀬 MINASE"), markings.WHITE),
    "paint_dam_rooms": (
        2,
        (
            *("継電器室 RELAYS", "発電機室 TURBINES", "監査廊 GALLERIES", "排水室 PUMPS"),
            *("倉庫 STORES", "天端 CREST", "洪水吐 SPILLWAY", "照明 LAMPS"),
        ),
        markings.WHITE,
    ),
}
STRETCHED = {"concrete_dam": 8.0}  # shown at so many times its size


def mass_concrete(canvas: Canvas) -> Surface:
    """Poured in lifts, whose joints have wept lime and soot for sixty years."""
    surface, lifts = Surface(canvas, (158, 156, 148), roughness=0.8), grid(canvas, 2, 8)
    surface.mottle(500, 0.04, warmth=0.008)
    surface.shade(lifts.vary() * 0.035)
    joints = ramp(lifts.edge, 7, 1)
    surface.carve(joints, 1.5, 0.25)
    for color, length, cover in (((52, 56, 52), 420, 0.85), ((214, 212, 200), 130, 0.5)):
        leaks = joints * ramp(canvas.noise(260, smooth=1.6), 0, 1.4)
        surface.coat(color, runs(canvas, leaks, length) * cover)
    rain_streaks(surface, 0.3)
    return surface


SURFACES: dict[str, tuple[int, Painter]] = {
    "concrete_dam": (2, mass_concrete),
    **{
        name: (side, partial(signwriting, rows=rows, color=color))
        for name, (side, rows, color) in SIGNS.items()
    },
}
