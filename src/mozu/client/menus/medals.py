"""Medals, struck at the size that they are shown: a metal disc with a device in relief, under a ribbon."""

from functools import lru_cache

import numpy as np
from panda3d.core import Texture
from PIL import Image, ImageDraw, ImageFilter

from mozu.client.menus.painter import Painter, Rect
from mozu.client.render.textures import byte_texture, clamped
from mozu.client.ui import shapes
from mozu.core.arrays import F64

_Rgb = tuple[int, int, int]
_GOLD, _SILVER, _BRONZE, _BLANK = (240, 190, 84), (205, 213, 222), (200, 130, 82), (70, 74, 80)
_LOOKS: dict[str, tuple[str, _Rgb, _Rgb]] = {  # the device, the metal and the ribbon
    "time": ("clock", _GOLD, (226, 120, 40)),
    "stealth": ("moon", _GOLD, (84, 78, 168)),
    "accuracy": ("reticle", _GOLD, (190, 48, 46)),
    "squad": ("stripes", _GOLD, (52, 122, 190)),
    "civilians": ("person", _GOLD, (62, 150, 96)),
    "extras": ("key", _GOLD, (40, 150, 160)),
    "bronze": ("star", _BRONZE, (78, 104, 66)),
    "silver": ("star", _SILVER, (46, 84, 150)),
    "gold": ("star", _GOLD, (168, 36, 44)),
}
_TALL = 1.42  # with its ribbon, to its width
_SAMPLES = 3


def draw_medal(painter: Painter, name: str, rect: Rect, is_earned: bool = True) -> None:
    """As wide as the rectangle. In a square one it has no ribbon."""
    left, _, right, _ = painter.pixels(rect)
    has_ribbon = rect.height > rect.width
    if name in _LOOKS:
        texture = _texture(name, max(right - left, 4), has_ribbon, is_earned)
        whole = rect._replace(height=rect.width * (_TALL if has_ribbon else 1))
        painter.box(whole, (1.0, 1.0, 1.0, 1.0 if is_earned else 0.55), "picture", texture)


def draw_medals(painter: Painter, names: list[str], right: float, middle: float, size: float) -> float:
    """In a row that ends there. Gives where it begins."""
    for name in reversed(names):
        right -= size + 3
        draw_medal(painter, name, Rect(right + 3, middle - size / 2, size, size))
    return right


@lru_cache(64)
def _texture(name: str, width: int, has_ribbon: bool, is_earned: bool) -> Texture:
    device, metal, ribbon = _LOOKS[name] if is_earned else (_LOOKS[name][0], _BLANK, _BLANK)
    side, height = width * _SAMPLES, round(width * _TALL) if has_ribbon else width
    image = Image.new("RGBA", (side, height * _SAMPLES))
    if has_ribbon:
        _draw_ribbon(ImageDraw.Draw(image), side, ribbon, metal)
    disc = _disc(device, side, metal, ribbon if is_earned and device != "star" else None)
    image.alpha_composite(disc, (0, image.height - side))
    return clamped(byte_texture(np.array(image.resize((width, height), Image.Resampling.LANCZOS))))


def _draw_ribbon(pen: ImageDraw.ImageDraw, side: int, color: _Rgb, stripe: _Rgb) -> None:
    for half, paint in ((0.33, color), (0.13, stripe), (0.07, color)):
        corners = (-half, 0), (half, 0), (half, 0.28), (half * 0.5, 0.52), (-half * 0.5, 0.52), (-half, 0.28)
        pen.polygon([((0.5 + x) * side, y * side) for x, y in corners], paint)
    pen.rectangle((0.14 * side, 0, 0.86 * side, 0.05 * side), stripe)


def _disc(device: str, side: int, metal: _Rgb, enamel: _Rgb | None) -> Image.Image:
    """A height field, lit from the upper left."""
    down, across = (np.indices((side, side)) + 0.5) / side * 2 - 1
    radius, shape = np.hypot(across, down), _device(device, side)
    raised = np.maximum(shape, (radius > 0.8) & (radius < 0.94))
    relief = Image.fromarray((255 * raised).astype(np.uint8)).filter(ImageFilter.GaussianBlur(side / 60))
    slopes = np.gradient(np.array(relief) / 255)
    light = 0.92 - 0.16 * (across + down) + (slopes[0] + slopes[1]) * side / 55
    ground = np.multiply(enamel, 0.72) if enamel else np.multiply(metal, 0.6)
    is_metal = np.maximum(shape, radius > 0.78)[..., None]
    color = (is_metal * metal + (1 - is_metal) * ground) * light[..., None]
    return Image.fromarray(np.dstack([color.clip(0, 255), 255 * (radius < 0.98)]).astype(np.uint8))


def _device(name: str, side: int) -> F64:
    """1 where it stands out of the disc."""
    down, across = (np.indices((side, side)) + 0.5) / side * 2 - 1
    radius, aside = np.hypot(across, down), np.abs(across)
    match name:
        case "moon":
            return ((radius < 0.54) & (np.hypot(across - 0.26, down + 0.16) > 0.44)).astype(float)
        case "reticle":
            hairs = (np.minimum(aside, np.abs(down)) < 0.06) & (radius > 0.24) & (radius < 0.64)
            return (hairs | (np.abs(radius - 0.42) < 0.055) | (radius < 0.09)).astype(float)
        case "stripes":
            along = down - 0.62 * aside + 0.56
            return ((along % 0.32 < 0.19) & (along > 0) & (along < 0.9) & (aside < 0.42)).astype(float)
    inset = round(side * 0.17)
    glyph = shapes.glyph(name, side - 2 * inset) / 255  # type: ignore[arg-type]
    return np.pad(glyph[..., 0] * glyph[..., 3], inset)
