"""`d_hitboxes`: what bullets hit, by zone."""

import numpy as np

from mozu.anim.hitboxes import HitBoxes
from mozu.client.render.debug_lines import DebugLines, box_edges
from mozu.core.arrays import F64

ZONE_COLORS = {
    "head": (1.0, 0.25, 0.2),
    "torso": (1.0, 0.85, 0.2),
    "arm": (0.3, 0.9, 0.4),
    "shield": (0.9, 0.9, 0.9),
    "leg": (0.3, 0.6, 1.0),
}


def draw_hit_boxes(lines: DebugLines, bodies: list[tuple[HitBoxes, F64]]) -> None:
    """Each with its pose in the world."""
    if colors := [ZONE_COLORS[zone] for boxes, _ in bodies for zone in boxes.zones]:
        placed = np.concatenate([boxes.placed(pose) for boxes, pose in bodies])
        lines.draw(box_edges(placed), np.repeat(colors, 12, axis=0))
