"""What covers a building's walls, floors and roof."""

import numpy as np

from forge.surfaces.canvas import Canvas, blur, ramp, uniform
from forge.surfaces.pieces import courses, grid
from forge.surfaces.surface import Color, Surface
from forge.surfaces.wear import crack, pit, rain_streaks, runs, scratches

TERRACOTTA = {(146, 84, 58): 5.0, (134, 78, 58): 4, (156, 98, 68): 2, (112, 72, 58): 1.5}


def _render(canvas: Canvas, color: Color) -> Surface:
    """Plaster with the sweeps of the trowel left in it."""
    surface = Surface(canvas, color, roughness=0.8)
    sweeps = canvas.wobble(canvas.noise(260, 110, smooth=2), 500, 60)
    ridges = ramp(sweeps, 0.5, 0.8)
    surface.height += sweeps * 0.35 + ridges * 0.45 + canvas.noise(16) * 0.1
    surface.shade(ridges * 0.012 + canvas.noise(16) * 0.008)
    surface.mottle(600, 0.015, warmth=0.005)
    return surface


def plaster(canvas: Canvas) -> Surface:
    surface = _render(canvas, (204, 198, 183))
    pit(surface, 0.002, darken=0.1)
    surface.shade(-scratches(canvas, 20, 120) * 0.08)
    return surface


def plaster_worn(canvas: Canvas) -> Surface:
    """Ochre render that has lost its paint in places."""
    surface = _render(canvas, (178, 164, 136))
    surface.coat((188, 180, 160), ramp(canvas.noise(400, 700, smooth=0.9), -0.5, 2) * 0.5)
    peeled = canvas.patches(220, 0.07, soft=0.05, smooth=1.45)
    surface.coat((160, 152, 138), peeled * 0.85, 0.92)
    surface.height += peeled * (canvas.noise(20) * 0.3 - 1.2)
    surface.coat((120, 108, 88), runs(canvas, peeled, 300) * 0.22)
    crack(surface, 16, 600, darken=0.4)
    rain_streaks(surface, 0.1)
    return surface


def _tiling(
    canvas: Canvas, count: int, glazes: dict[Color, float], grout: Color, roughness: float
) -> Surface:
    tiles = grid(canvas, count, count, corner_mm=7)
    surface = Surface(canvas, tiles.pick(glazes), roughness)
    surface.shade(tiles.vary() * 0.015 + tiles.shuffle(canvas.noise(120)) * 0.014)
    surface.height += tiles.tilt(0.008) + canvas.noise(120, smooth=3) * 0.08 - ramp(tiles.edge, 9, 0) * 1.8
    surface.coat((128, 120, 104), ramp(tiles.edge + canvas.noise(250) * 9, 16, -14) * 0.3, 0.6)
    surface.coat(grout, ramp(tiles.edge, 4.6, 1), 0.9)
    surface.roughness += uniform(canvas.noise(400)) * 0.14
    crack(surface, 6, 200, darken=0.35)
    return surface


def tile(canvas: Canvas) -> Surface:
    return _tiling(
        canvas, 16, {(204, 208, 200): 5, (196, 203, 198): 3, (207, 206, 194): 2}, (136, 133, 124), 0.16
    )


def tile_floor(canvas: Canvas) -> Surface:
    surface = _tiling(
        canvas, 8, {(158, 146, 126): 4, (148, 138, 122): 4, (152, 136, 116): 2}, (84, 79, 71), 0.34
    )
    surface.shade(canvas.noise(14) * 0.045 - blur(scratches(canvas, 60, 200), 3) * 0.35)
    return surface


def roof_tiles(canvas: Canvas) -> Surface:
    """Clay pantiles, each course lapping over the one below."""
    columns, rows = 16, 12
    tiles = grid(canvas, columns, rows)
    surface = Surface(canvas, tiles.pick(TERRACOTTA), roughness=0.75)
    across, down = tiles.x * columns / canvas.side_mm, tiles.y * rows / canvas.side_mm + 0.5
    roll = np.sin(across * 2 * np.pi)
    surface.height += blur(roll * 15 + down * 20 + across * 8 + tiles.tilt(0.015), 2.5)
    surface.shade(tiles.vary() * 0.04 + tiles.shuffle(canvas.noise(70, 160)) * 0.05 + roll * 0.05)
    surface.shade(-ramp(down + roll * 0.04, 0.2, 0) * 0.55)
    surface.coat((74, 70, 54), ramp(canvas.noise(200, smooth=0.9) - roll * 0.7, 0.6, 2.4) * 0.6, 0.9)
    surface.coat((178, 176, 150), canvas.patches(50, 0.015, soft=0.2, smooth=2) * 0.6)
    return surface


def roof_felt(canvas: Canvas) -> Surface:
    """Mineral felt in strips a metre wide, with tar squeezed out at the laps."""
    strips = courses(canvas, [1, 1], drift=0.2)
    surface = Surface(canvas, (80, 80, 79), roughness=0.92)
    surface.shade(canvas.grain() * 0.07)
    surface.mottle(500, 0.04, warmth=0.01)
    surface.height += canvas.noise(200, 500, smooth=3) * 1.2 + strips.y * 0.004 + canvas.grain() * 0.12
    tar = ramp(strips.edge + canvas.noise(120, smooth=1.6) * 6, 15, 9)
    surface.coat((44, 43, 43), tar * 0.85, 0.5)
    surface.height += tar * 1.5
    return surface
