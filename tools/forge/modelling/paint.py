"""A paint is a function from points on a surface to how they look."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F32, F64

Amount = float | F32 | F64  # one for all texels, or one each


@dataclass(frozen=True, slots=True)
class Texels:
    """The points of one part that the maps hold. Lengths are in the unit that it was modelled in."""

    position: F32  # (n, 3), in the model
    local: F32  # (n, k), from Part.local
    normal: F32  # (n, 3)
    occlusion: F32  # (n,): 1 in the open, 0 where no light arrives
    convexity: F32  # (n,): about 1 on a square edge, 0 on a flat, negative in a crease
    size: float  # from one texel to the next

    def facing(self, way: str, least: float = 0.8) -> F32:
        """1 where the normal has at least that much of a direction, such as "-x"; "x" is either way."""
        along = self.normal[:, "xyz".index(way[-1])]
        return ramp({"+": along, "-": -along}.get(way[0], np.abs(along)), least - 0.08, least + 0.08)


@dataclass(frozen=True, slots=True)
class Coat:
    color: ArrayLike  # sRGB from 0 to 255: (3,) or (n, 3)
    roughness: Amount = 0.8
    metalness: Amount = 0.0
    height: Amount = 0.0  # of bumps
    normal: F32 | None = None  # (n, 3) in the model: of a finer surface than the triangles are

    @property
    def brightness(self) -> F32:
        return np.asarray(self.color, np.float32).mean(axis=-1)

    def under(self, top: Coat, cover: Amount) -> Coat:
        """This coat with another over it, where `cover` is 1. Heights add, as paint follows a dent."""
        cover = np.clip(cover, 0, 1, dtype=np.float32)
        return replace(
            self.tinted(top.color, cover),
            roughness=self.roughness + (top.roughness - self.roughness) * cover,
            metalness=self.metalness + (top.metalness - self.metalness) * cover,
            height=self.height + top.height * cover,
        )

    def tinted(self, color: ArrayLike, cover: Amount) -> Coat:
        old, new = np.asarray(self.color, np.float32), np.asarray(color, np.float32)
        return replace(self, color=old + (new - old) * np.clip(cover, 0, 1, dtype=np.float32)[..., None])

    def shaded(self, factor: Amount) -> Coat:
        return replace(
            self, color=np.asarray(self.color, np.float32) * np.asarray(factor, np.float32)[..., None]
        )

    def roughened(self, amount: Amount) -> Coat:
        return replace(self, roughness=self.roughness + amount)

    def raised(self, height: Amount) -> Coat:
        return replace(self, height=self.height + height)


Paint = Callable[[Texels], Coat]


def ramp(values: ArrayLike, zero_at: float, one_at: float) -> F32:
    """A smooth step, which may rise or fall."""
    along = np.clip((np.asarray(values, np.float32) - zero_at) / (one_at - zero_at), 0, 1, dtype=np.float32)
    return along * along * (3 - 2 * along)
