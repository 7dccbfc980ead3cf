"""A scope's reticle, drawn from its SVG at the lens's own size in the window's pixels."""

import numpy as np
from panda3d.core import CardMaker, Texture

from mozu.client.render.textures import byte_texture, clamped
from mozu.client.ui.canvas import Canvas
from mozu.core.caching.resource_cache import Lease
from mozu.core.content.mounts import content
from mozu.formats.colors import to_bytes
from mozu.formats.svg import read_svg

_LARGEST = 4096
_RIM_SHADE = 0.55  # how dark the glass is at its very edge


class Reticle:
    def __init__(self, canvas: Canvas, lease: Lease) -> None:
        card = CardMaker("reticle")
        card.set_frame(-0.5, 0.5, -0.5, 0.5)
        self._node = canvas.sheet("reticle", 5)
        self._node.attach_new_node(card.generate())
        self._node.hide()
        self._lease = lease.resources.lease()
        self._drawn, self._last_diameter = ("", 0), 0.0

    def show(self, svg: str, x: float, y: float, diameter: float, roll: float, opacity: float) -> None:
        # Drawing takes too long for every frame of a kick, so it waits until the lens holds still.
        is_still, self._last_diameter = abs(diameter - self._last_diameter) < 0.02, diameter
        size = min(2 * max(round(diameter / 2), 4), _LARGEST)
        if not self._drawn[1] or svg != self._drawn[0] or (is_still and abs(size - self._drawn[1]) > 2):
            self._drawn = svg, size
            self._lease.release()
            texture = self._lease.take("textures", self._drawn, lambda _: _drawing(svg, size))
            self._node.set_texture(texture or _drawing("", size))
        if abs(diameter - self._drawn[1]) <= 3:  # texel on pixel
            x, y, diameter = round(x), round(y), self._drawn[1]
        self._node.set_pos_hpr_scale((x, 0, -y), (0, 0, roll), diameter)
        self._node.set_alpha_scale(opacity)
        self._node.show()

    def hide(self) -> None:
        self._node.hide()

    def close(self) -> None:
        self._node.remove_node()
        self._lease.release()


def _drawing(svg: str, size: int) -> Texture:
    """Over the shade that a tube throws round its edge, and cut to the round of the lens."""
    marks = (read_svg(content(svg), size) if svg else np.zeros((size, size, 4))).astype(np.float32) / 255
    steps = ((np.arange(size) + 0.5) / size * 2 - 1).astype(np.float32)
    off_centre = np.hypot(steps, steps[:, None])[..., None]
    shade, ink = _RIM_SHADE * np.clip((off_centre - 0.8) / 0.2, 0, 1) ** 3, marks[..., 3:]
    alpha = ink + shade * (1 - ink)
    color = marks[..., :3] * ink / np.maximum(alpha, 1e-4)
    return clamped(
        byte_texture(to_bytes(np.dstack([color, alpha * np.clip((1 - off_centre) * size / 2, 0, 1)])))
    )
