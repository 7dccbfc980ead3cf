"""The pictures of effects in textures/effects/, and the fields for shaders in textures/sky/."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from forge.sprites import debris, fire, marks, plumes, sky
from forge.sprites.sprite import Sprite
from forge.surfaces.canvas import Field
from forge.surfaces.surface import picture

Painter = Callable[[Sprite], Field]

# Each picture's cell in pixels, and the painters of its one cell or its four, in reading order.
EFFECTS: dict[str, tuple[int, list[Painter]]] = {
    "flash_front": (128, [fire.flash_front] * 4),
    "flash_side": (128, [fire.flash_side] * 4),
    "tracer": (128, [fire.tracer]),
    "spark": (64, [fire.spark]),
    "smoke": (128, [debris.smoke] * 4),
    "billow": (128, [plumes.billow] * 4),
    "cloud": (128, [plumes.cloud] * 4),
    "glow": (64, [plumes.glow]),
    "scorch": (128, [plumes.scorch]),
    "chip": (32, [debris.chip] * 4),
    "blood": (128, [debris.blood] * 4),
    "marks": (128, [marks.in_concrete, marks.in_metal, marks.in_wood, marks.in_glass]),
}
SKY = {"clouds": sky.clouds, "variation": sky.variation}


def _write(field: Field, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    picture(field).save(path, optimize=True)


def _save_effect(name: str, root: Path) -> None:
    pixels, painters = EFFECTS[name]
    cells = [painter(Sprite(f"{name} {number}", pixels)) for number, painter in enumerate(painters)]
    sheet = cells[0] if len(cells) == 1 else np.vstack([np.hstack(cells[:2]), np.hstack(cells[2:])])
    _write(sheet, root / "textures" / "effects" / f"{name}.png")


def _save_fireball(root: Path) -> None:
    frames = plumes.fireball(Sprite("fireball", 128), frames=16)
    sheet = np.vstack([np.hstack(frames[first : first + 4]) for first in range(0, 16, 4)])
    _write(sheet, root / "textures" / "effects" / "fireball.png")


def _save_sky(name: str, root: Path) -> None:
    _write(SKY[name](), root / "textures" / "sky" / f"{name}.png")


RECIPES: dict[str, Callable[[Path], None]] = {
    **{name: partial(_save_effect, name) for name in EFFECTS},
    "fireball": _save_fireball,
    **{name: partial(_save_sky, name) for name in SKY},
}
