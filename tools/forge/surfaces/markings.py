"""Cut-out paint: road lines and stencilled signs. Also the labels that the level editor shows."""

from pathlib import Path

import numpy as np
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import Image, ImageDraw, ImageFont

from forge.surfaces.canvas import Canvas, Field, ramp
from forge.surfaces.surface import Color, Surface

WHITE = (214, 210, 198)
YELLOW = (206, 164, 48)
# Each sheet's side in metres, its rows and its colour.
SIGNS: dict[str, tuple[int, tuple[str, ...], Color]] = {
    "paint_sign_names": (4, ("北浜貨物", "KITAHAMA", "FREIGHT DEPOT", "SHED No.2"), WHITE),
    "paint_sign_notices": (2, ("NO SMOKING", "KEEP CLEAR", "YARD OFFICE", "KF 2417-06"), WHITE),
    "paint_sign_warnings": (2, ("安全第一", "DANGER", "立入禁止", "MAX 10 t"), YELLOW),
    "paint_sign_near": (2, ("10 m", "25 m", "50 m", "RANGE"), WHITE),
    "paint_sign_far": (2, ("100 m", "200 m", "300 m", "GRENADES"), WHITE),
    "paint_sign_arms": (2, ("CLUB", "PISTOL", "UZI", "AK-47", "M16A2", "G36C", "SNIPER", "LMG"), WHITE),
    "paint_sign_stores": (
        2,
        ("SHOTGUN", "ROCKET", "GRENADE", "CLAYMORE", "MINE", "FLARE", "AMMUNITION", "FIRST AID"),
        WHITE,
    ),
    "paint_sign_thin": (
        2,
        ("GLASS 10", "WOOD 20", "WOOD 300", "METAL 2", "METAL 30", "PLASTER 100", "PENETRATION", "mm THICK"),
        WHITE,
    ),
    "paint_sign_thick": (
        2,
        (
            "BRICK 60",
            "BRICK 240",
            "CONCRETE 50",
            "CONCRETE 300",
            "STONE 400",
            "DIRT 500",
            "TILE 20",
            "ARMOURY",
        ),
        WHITE,
    ),
    "paint_sign_courses": (
        2,
        ("SMOKE", "FLASHBANG", "STONE", "BINOCULARS", "SUPPRESSED", "FIELDCRAFT", "STEALTH", "SQUAD DRILL"),
        WHITE,
    ),
    "paint_sign_live": (
        2,
        ("LIVE FIRE", "MARKSMAN", "SHIELD", "RUSHER", "RADIOMAN", "DRONE", "RAID", "COURSES"),
        WHITE,
    ),
    **{f"paint_sign_{digit}": (1, (digit,), WHITE) for digit in "123"},
}
EDITOR_COLORS = {
    "sky": (74, 128, 190),
    "clip": (150, 62, 132),
    "trigger": (196, 122, 36),
    "skip": (84, 92, 100),
}


def _lettering(text: str, width: int, height: int, weight: float) -> Image.Image:
    """White text as tall as a picture allows, squeezed if too wide, and thickened by `weight`."""
    size = 200
    font = ImageFont.truetype(str(FONT_PATH), size)
    sheet = Image.new("L", (size * (len(text) + 1), size * 2))
    ImageDraw.Draw(sheet).text((size / 4, 0), text, 255, font, stroke_width=round(size * weight))
    margin = max(height // 10, 2)
    letters = sheet.crop(sheet.getbbox())
    tall = height - 2 * margin
    letters = letters.resize((min(width - 2 * margin, letters.width * tall // letters.height), tall))
    image = Image.new("L", (width, height))
    image.paste(letters, ((width - letters.width) // 2, margin))
    return image


def _worn_paint(canvas: Canvas, color: Color, shape: Field | float, wear: float) -> Surface:
    surface = Surface(canvas, color, roughness=0.7)
    thinning = canvas.noise(260, smooth=1.05) + wear
    surface.shade(np.round(ramp(thinning, 0, 2) * 3) * -0.05)
    surface.cut_out(np.round(shape * ramp(thinning, 2.2, 1.8) * 5) / 5)
    return surface


def road_paint(canvas: Canvas, color: Color) -> Surface:
    return _worn_paint(canvas, color, 1.0, wear=0.8)


def sign(canvas: Canvas, rows: tuple[str, ...], color: Color) -> Surface:
    """Rows of equal height, each one sign: a face shows one by being fitted to it."""
    height = canvas.pixels // len(rows)
    shape = np.vstack([np.asarray(_lettering(text, canvas.pixels, height, 0.018)) for text in rows]) / 255
    return _worn_paint(canvas, color, shape, wear=0.35)


def save_editor_label(name: str, root: Path) -> None:
    side = 128
    image = Image.new("RGB", (side, side), EDITOR_COLORS[name])
    ImageDraw.Draw(image).rectangle((0, 0, side - 1, side - 1), outline=WHITE, width=2)
    width = 15 * len(name) + 6
    image.paste(WHITE, ((side - width) // 2, 48), _lettering(name.upper(), width, 32, weight=0.02))
    image.save(root / "textures" / f"{name}.png", optimize=True)
