"""A material being painted, and the three maps that it is saved as."""

from pathlib import Path

import numpy as np
from PIL import Image

from forge.surfaces.canvas import Amount, Canvas, Field, blur, ramp, slopes

Color = tuple[int, int, int]

COLOR_QUALITY = 77
DATA_QUALITY = 68
CUT_OUT_COLORS = 12  # PNG is lossless, so it is small only when it has few colours


class Surface:
    """Colour is sRGB from 0 to 255, and height is in millimetres."""

    def __init__(self, canvas: Canvas, color: Color | Field, roughness: float, metal: float = 0.0) -> None:
        self.canvas = canvas
        flat = np.zeros_like(canvas.x)
        self.color: Field = flat[..., None] + np.asarray(color, np.float32)
        self.height: Field = flat.copy()
        self.roughness: Field = flat + roughness
        self.metal: Field = flat + metal
        self.alpha: Field | None = None

    def coat(self, color: Color | Field, cover: Amount, roughness: Amount | None = None) -> None:
        """Lays paint, dirt or rust over the share `cover`. None of them is a metal."""
        cover = np.clip(cover, 0, 1)
        self.color += (np.asarray(color, np.float32) - self.color) * np.asarray(cover)[..., None]
        self.metal *= 1 - cover
        if roughness is not None:
            self.roughness += (roughness - self.roughness) * cover

    def shade(self, change: Field) -> None:
        """Lightens by a share, or darkens where that is negative."""
        self.color *= np.exp(change)[..., None]

    def warm(self, change: Field) -> None:
        """Tints towards orange by a share, or towards blue where that is negative."""
        self.color *= 1 + change[..., None] * np.array([1, 0.1, -1], np.float32)

    def mottle(self, size_mm: float, shade: float, warmth: float = 0.0) -> None:
        noise = self.canvas.noise(size_mm)
        self.shade(noise * shade)
        self.roughness -= noise * shade * 0.6
        if warmth:
            self.warm(self.canvas.noise(size_mm, smooth=1.5) * warmth)

    def carve(self, mask: Field, depth_mm: float, darken: float) -> None:
        self.height -= mask * depth_mm
        self.shade(-mask * darken)

    def cut_out(self, alpha: Field) -> None:
        """Keeps only what `alpha` covers. The rest is made plain, which takes no room in a file."""
        self.alpha = alpha
        self.color = np.where(alpha[..., None] > 0, self.color, np.average(self.color, (0, 1), alpha))
        self.height *= ramp(blur(alpha, 8), 0, 0.1)

    def normals(self) -> Field:
        """Tangent-space normals with green up the picture, as OpenGL has them."""
        right, down = slopes(self.height)
        normals = np.stack([-right, down, np.ones_like(right)], -1)
        return normals / np.linalg.norm(normals, axis=-1, keepdims=True)

    def occlusion(self) -> Field:
        """How open each pixel is, judged by how far it lies below its surroundings."""
        sunk = sum(np.maximum(blur(self.height, reach) - self.height, 0) / reach for reach in (6, 16, 45))
        return np.reciprocal(1 + 1.3 * sunk)

    def save(self, folder: Path, name: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        occlusion = self.occlusion()
        # Crevices stay dark in direct sun too, and in the fixed pipeline, which reads only the colour.
        color = picture(self.color * occlusion[..., None] ** 0.35 / 255)
        if self.alpha is None:
            color.save(folder / f"{name}.jpg", quality=COLOR_QUALITY, optimize=True)
        else:
            color = color.quantize(CUT_OUT_COLORS, dither=Image.Dither.NONE).convert("RGB")
            color.putalpha(picture(self.alpha))
            color.save(folder / f"{name}.png", optimize=True)
        packed = np.stack([occlusion, np.clip(self.roughness, 0.04, 1), self.metal], -1)
        maps = {"normal": picture(self.normals() / 2 + 0.5), "orm": picture(packed).reduce(2)}
        for suffix, image in maps.items():
            image.save(folder / f"{name}_{suffix}.jpg", quality=DATA_QUALITY, subsampling=0, optimize=True)


def picture(field: Field) -> Image.Image:
    """An 8-bit picture of values from 0 to 1."""
    return Image.fromarray(np.round(np.clip(field, 0, 1) * 255).astype(np.uint8))


def blend(share: Field, *colors: Color) -> Field:
    """Runs through the colours as `share` goes from 0 to 1."""
    stops = np.linspace(0, 1, len(colors))
    return np.stack([np.interp(share, stops, channel) for channel in zip(*colors, strict=True)], -1)
