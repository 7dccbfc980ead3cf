"""What time and weather do to a surface. All of it stays small, since a large stain betrays the repeat."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image, ImageDraw
from scipy import fft

from forge.surfaces.canvas import PIXEL_MM, Canvas, Field, blur, ramp, uniform
from forge.surfaces.surface import Surface, blend

OVERSAMPLING = 2


def strokes(canvas: Canvas, lines: Iterable[tuple[Field, float]], width: int = 1) -> Field:
    """Draws lines, each some points in millimetres and a strength, later ones over earlier ones."""
    side = canvas.pixels * OVERSAMPLING
    image = Image.new("L", (side, side))
    pen = ImageDraw.Draw(image)
    for points_mm, strength in lines:
        points = np.floor(points_mm * OVERSAMPLING / PIXEL_MM)
        for lap in {(x, y) for x, y in (points // side).tolist()}:
            pen.line((points - np.array(lap) * side).ravel().tolist(), round(strength * 255), width)
    return np.asarray(image.reduce(OVERSAMPLING), np.float32) / 255


def wanderings(canvas: Canvas, count: int, length_mm: float, kink: float, steps: int) -> Iterator[Field]:
    """Paths that keep roughly to a heading, from which each step strays by `kink` radians."""
    random = canvas.random
    for _ in range(count):
        stray = random.normal(0, kink, steps)
        headings = random.uniform(0, 2 * np.pi) + stray + np.cumsum(stray) * 0.25
        moves = (
            np.stack([np.cos(headings), np.sin(headings)], -1) * length_mm / steps * random.uniform(0.4, 1.4)
        )
        yield random.random(2) * canvas.side_mm + np.cumsum(moves, 0)


def crack(surface: Surface, count: int, length_mm: float, darken: float = 0.5, width: int = 1) -> None:
    canvas = surface.canvas
    paths = wanderings(canvas, count, length_mm, kink=0.6, steps=int(length_mm / 14))
    lines = strokes(canvas, ((path, 1.0) for path in paths), width) * ramp(canvas.noise(200), -1.5, 1)
    surface.carve(lines, 3, darken)
    surface.shade(-blur(lines, 12) * darken * 0.6)


def scratches(canvas: Canvas, count: int, length_mm: float) -> Field:
    paths = wanderings(canvas, count, length_mm, kink=0.1, steps=6)
    return strokes(canvas, ((path, canvas.random.uniform(0.3, 1)) for path in paths))


def pit(surface: Surface, cover: float, size_mm: float = 22, darken: float = 0.3) -> None:
    """Air holes, which come in swarms."""
    canvas = surface.canvas
    holes = canvas.patches(size_mm, cover, soft=0.3, smooth=4) * ramp(canvas.noise(400, smooth=2), -1, 0.8)
    surface.carve(holes, 2.5, darken)


def runs(canvas: Canvas, source: Field, length_mm: float) -> Field:
    """The streaks that rain draws down from a mask, from 0 to 1."""
    fading = fft.rfft(np.exp(-np.arange(canvas.pixels) * PIXEL_MM / length_mm))
    washed = fft.irfft(fft.rfft(source, axis=0) * fading[:, None], axis=0)
    streaks = uniform(canvas.noise(70, 2500, smooth=1.5))
    return np.clip(washed / np.quantile(washed, 0.995), 0, 1) * (0.25 + 0.75 * streaks)


def rain_streaks(surface: Surface, shade: float) -> None:
    canvas = surface.canvas
    surface.shade(-ramp(canvas.noise(90, 1400, smooth=1.4), 0, 2.5) * shade)


def rust_color(canvas: Canvas) -> Field:
    age = uniform(canvas.noise(160, smooth=0.8))
    return blend(age, (66, 45, 38), (88, 56, 42), (106, 65, 43), (128, 78, 46))


def corrode(surface: Surface, exposure: Field, onset: float) -> None:
    """Rust breaks through where noise plus `exposure` passes `onset`, and bleeds down from there."""
    canvas = surface.canvas
    attack = canvas.noise(260, smooth=0.95) + exposure - onset
    rust = ramp(attack, -0.08, 0.15)
    surface.coat((134, 92, 58), runs(canvas, rust, 170) * 0.42, 0.75)
    surface.coat((140, 94, 56), ramp(attack, -0.8, 0.1) * 0.35, 0.75)
    surface.coat(rust_color(canvas), rust, 0.9)
    surface.height += rust * (canvas.noise(20) * 0.2 - 0.4)
