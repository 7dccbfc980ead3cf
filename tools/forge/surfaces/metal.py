"""Steel: bare, painted, pressed, woven and rusting."""

import numpy as np

from forge.surfaces.canvas import Canvas, Field, ramp, uniform
from forge.surfaces.pieces import cells, grid
from forge.surfaces.surface import Color, Surface, blend
from forge.surfaces.wear import corrode, rain_streaks, runs, rust_color, scratches

GRIME = (74, 68, 58)


def _galvanised(canvas: Canvas) -> Surface:
    """Zinc, with its spangle, dulled by white rust."""
    surface = Surface(canvas, (160, 164, 166), roughness=0.5, metal=0.85)
    spangle = cells(canvas, 30).vary()
    surface.shade(spangle * 0.018)
    surface.roughness += spangle * 0.03
    surface.coat((150, 152, 150), uniform(canvas.noise(350)) * 0.55, 0.7)
    surface.mottle(500, 0.025)
    return surface


def _enamel(canvas: Canvas, color: Color | Field) -> Surface:
    """Paint gone chalky in the sun, on plate that is no longer quite flat."""
    surface = Surface(canvas, color, roughness=0.48)
    surface.coat(surface.color * 0.9 + 34, uniform(canvas.noise(350, 600)) * 0.4, 0.68)
    surface.mottle(400, 0.02)
    surface.height += canvas.noise(700, smooth=4) * 0.9 + canvas.noise(25, smooth=2) * 0.04
    surface.coat((112, 102, 92), scratches(canvas, 60, 130) * 0.5)
    rain_streaks(surface, 0.08)
    return surface


def _dome(distance: Field, radius_mm: float) -> Field:
    return np.sqrt(np.maximum(1 - (distance / radius_mm) ** 2, 0))


def painted(canvas: Canvas, color: Color) -> Surface:
    surface = _enamel(canvas, color)
    corrode(surface, np.zeros_like(canvas.x), onset=2.15)
    return surface


def metal(canvas: Canvas) -> Surface:
    """Riveted plates."""
    surface = _galvanised(canvas)
    plates = grid(canvas, 2, 2)
    surface.shade(plates.vary() * 0.015 - 0.15)
    along = np.maximum(canvas.from_lines(canvas.x, 20, 0.5), canvas.from_lines(canvas.y, 20, 0.5))
    rivets = _dome(along, 11) * (plates.edge < 70)
    surface.height += rivets * 5 + canvas.noise(700, smooth=4) * 0.8
    surface.carve(ramp(plates.edge, 6, 1), 3, 0.6)
    surface.coat(GRIME, runs(canvas, rivets, 120) * 0.35, 0.75)
    surface.shade(scratches(canvas, 80, 200) * 0.2)
    corrode(surface, ramp(plates.edge, 50, 0) * 1.3, onset=2.9)
    return surface


def corrugated(canvas: Canvas, color: Color) -> Surface:
    """Sheets of 1 by 2 m, screwed to purlins, and rusting from their laps and screws."""
    waves = 40
    sheets = grid(canvas, 4, 2)
    surface = _enamel(canvas, color)
    wave = np.cos(canvas.x / canvas.side_mm * waves * 2 * np.pi)
    screws = _dome(
        np.hypot(canvas.from_lines(canvas.x, waves // 2), canvas.from_lines(canvas.y, 4, 0.08)), 11
    )
    surface.height += wave * 10 + screws * 5 + sheets.y * 0.002 + sheets.x * 0.002
    surface.shade(sheets.vary() * 0.022 + wave * 0.035)
    surface.carve(ramp(sheets.edge, 6, 1), 1, 0.4)
    surface.coat((120, 80, 52), runs(canvas, screws, 240) * 0.65, 0.8)
    surface.coat(GRIME, screws * 0.8)
    corrode(surface, ramp(sheets.y, 720, 1000) * 1.7 + screws * 2 - wave * 0.2, onset=2.3)
    return surface


def metal_shutter(canvas: Canvas) -> Surface:
    """The laths of a roller door."""
    surface = _enamel(canvas, (142, 148, 146))
    laths = grid(canvas, 1, 20)
    hinge = ramp(np.abs(laths.y), 34, 50)
    surface.height += _dome(laths.y, 62) * 14
    surface.shade(laths.vary() * 0.015)
    surface.coat(GRIME, hinge * 0.55, 0.85)
    corrode(surface, hinge * 0.9, onset=2.7)
    return surface


def metal_tread(canvas: Canvas) -> Surface:
    """Chequer plate, its lugs worn bright."""
    count = 32
    squares = grid(canvas, count, count)
    turn = np.where((squares.index + squares.index // count) % 2, 1, -1)
    along, across = (squares.x + turn * squares.y) / 2**0.5, (squares.x - turn * squares.y) / 2**0.5
    lugs = ramp((along / 33) ** 2 + np.abs(across) / 9, 1.25, 0.55)
    surface = Surface(canvas, (138, 138, 136), roughness=0.42, metal=0.9)
    surface.height += lugs * 2.6
    surface.coat((84, 78, 70), (1 - lugs) * (0.35 + 0.45 * uniform(canvas.noise(400))), 0.75)
    corrode(surface, -lugs, onset=2.1)
    return surface


def metal_rust(canvas: Canvas) -> Surface:
    surface = Surface(canvas, rust_color(canvas), roughness=0.86)
    surface.coat((96, 62, 45), 0.4)
    scale = canvas.patches(110, 0.3, soft=0.08, smooth=1.2)
    surface.coat((70, 52, 46), scale * 0.5, 0.68)
    surface.height += scale * 0.7 + canvas.noise(22) * 0.22
    surface.coat((146, 90, 50), runs(canvas, canvas.patches(60, 0.02), 200) * 0.4)
    return surface


def metal_hazard(canvas: Canvas) -> Surface:
    stripes = ramp(canvas.from_lines(canvas.x + canvas.y, 6), 81, 86)
    surface = _enamel(canvas, blend(stripes, (206, 160, 36), (42, 41, 40)))
    surface.coat(GRIME, uniform(canvas.noise(300)) * 0.2)
    corrode(surface, np.zeros_like(stripes), onset=1.8)
    return surface


def metal_grate(canvas: Canvas) -> Surface:
    """Open flooring. It is more bar than hole, so that it stays whole at a distance."""
    surface = _galvanised(canvas)
    bearers, ties = canvas.from_lines(canvas.x, 32), canvas.from_lines(canvas.y, 16)
    surface.alpha = np.maximum(ramp(bearers, 17, 13), ramp(ties, 15, 11))
    surface.height += np.maximum(ramp(bearers, 17, 5), ramp(ties, 15, 4) * 0.7) * 6
    surface.shade(surface.height * 0.06 - 0.55)
    corrode(surface, np.zeros_like(ties), onset=1.7)
    return surface


def metal_mesh(canvas: Canvas) -> Surface:
    """Chain-link."""
    surface = Surface(canvas, (146, 149, 148), roughness=0.5, metal=0.7)
    rising, falling = (canvas.from_lines(canvas.x + sign * canvas.y, 16) for sign in (1, -1))
    to_wire = np.minimum(rising, falling) / 2**0.5
    surface.alpha = ramp(to_wire, 7, 2.5)
    surface.height += _dome(to_wire, 7) * 4
    surface.coat((104, 70, 48), canvas.patches(90, 0.2, soft=0.6, smooth=3) * 0.5, 0.85)
    return surface


def metal_window(canvas: Canvas) -> Surface:
    """The glazing bars of a works window, half a metre apart, which pattern the sun that they let in."""
    surface = Surface(canvas, (62, 72, 70), roughness=0.6)
    edge = grid(canvas, 4, 4).edge
    surface.alpha = ramp(edge, 25, 21)
    surface.height += ramp(edge, 26, 4) * 12
    surface.coat((176, 170, 154), ramp(edge, 12, 17) * ramp(canvas.noise(200, smooth=2), -1, 0.5) * 0.7, 0.9)
    return surface


def metal_manhole(canvas: Canvas) -> Surface:
    """A round cast-iron cover in its frame."""
    radius = np.hypot(canvas.x - canvas.side_mm / 2, canvas.y - canvas.side_mm / 2)
    studs = ramp(grid(canvas, 18, 18).edge, 7, 12) * ramp(radius, 310, 300) * ramp(radius, 90, 100)
    raised = np.maximum(studs, ramp(radius, 320, 330) + ramp(radius, 80, 70))
    surface = Surface(canvas, (60, 50, 43), roughness=0.9)
    surface.coat((92, 84, 78), raised, 0.45)
    surface.height += raised * 5
    surface.carve(ramp(np.abs(radius - 362), 9, 3), 8, 1)
    surface.mottle(150, 0.07, warmth=0.03)
    surface.cut_out(ramp(radius, 424, 418))
    return surface
