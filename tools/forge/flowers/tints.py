"""The flowers' texture: a veined stripe for each kind of blade, from its root at the bottom to its tip."""

import numpy as np

from mozu.core.arrays import F64, U8

# At the root, a third of the way along, and at the tip.
TINTS = {
    "pink": ((196, 60, 130), (244, 140, 190), (252, 190, 220)),
    "blush": ((235, 150, 180), (252, 215, 228), (255, 238, 243)),
    "white": ((230, 225, 170), (248, 248, 242), (255, 255, 252)),
    "violet": ((225, 220, 245), (130, 115, 220), (105, 90, 205)),
    "yellow": ((235, 150, 20), (250, 200, 40), (255, 222, 80)),
    "leaf": ((38, 72, 30), (66, 118, 46), (112, 160, 66)),
    "grass": ((44, 80, 34), (88, 136, 52), (150, 178, 84)),
    "stem": ((50, 88, 38), (76, 124, 54), (104, 150, 68)),
}
_STRIPE, _HEIGHT = 16, 128


def uvs_of(tint: str, across: F64, along: F64) -> F64:
    """`across` is from -1 to 1, and keeps clear of the next stripe."""
    return np.column_stack(
        [(list(TINTS).index(tint) + 0.5 + 0.25 * across) / len(TINTS), 0.03 + 0.94 * along]
    )


def tints() -> U8:
    along, veins = np.linspace(1, 0, _HEIGHT), 1 - 0.05 * (np.arange(_STRIPE) % 3 == 1)
    stripes = [
        np.column_stack([np.interp(along, (0, 0.33, 1), channel) for channel in np.transpose(stops)])
        for stops in TINTS.values()
    ]
    return np.hstack([stripe[:, None] * veins[:, None] for stripe in stripes]).astype(np.uint8)
