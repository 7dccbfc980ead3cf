"""What the numbers in a terrain's pictures stand for, from config/terrain.toml."""

from typing import Annotated

from msgspec import Meta

from mozu.core.content.tables import Record, read_merged

MOST_BLENDS = 3
MOST_TILES = 28

Size = Annotated[float, Meta(ge=0.01, le=1000)]
Share = Annotated[float, Meta(ge=0, le=1)]
Length = Annotated[float, Meta(ge=0, le=100_000)]  # metres
Ramp = tuple[float, float]  # absent at the first, and whole at the second


class Cover(Record, frozen=True):
    texture: str
    size: Size = 4.0  # metres to a repeat
    turn: float = 0.0  # degrees
    shade: Share = 1.0  # less darkens it


class Blend(Cover, frozen=True):
    slope: Ramp | None = None
    height: Ramp | None = None
    shore: Ramp | None = None


class ObjectKind(Record, frozen=True):
    name: str
    model: str
    scale: tuple[Size, Size] = (1.0, 1.0)
    scattered: bool = True  # anywhere in its cell, turned any way
    sink: float = 0.0  # metres
    solid: bool = True
    material: str = ""
    reach: Length = 0.0  # 0 for no limit
    portrait: Length = 0.0  # beyond this it is a flat picture of itself; 0 for never
    trunk: tuple[Size, Size] | None = None  # the radius and height of a cone that is solid in its place
    hugs: bool = False  # it is sheared to lie along the slope
    sway: Annotated[float, Meta(ge=0, le=10)] = 0.0  # metres that the wind moves its top
    tints: tuple[tuple[Share, Share, Share], tuple[Share, Share, Share]] = ((1, 1, 1), (1, 1, 1))  # of leaves


class Legend(Record, frozen=True):
    ground: Cover
    blends: Annotated[list[Blend], Meta(max_length=MOST_BLENDS)]
    tiles: Annotated[dict[str, Cover], Meta(max_length=MOST_TILES)]
    objects: dict[str, ObjectKind]


def load_legend() -> Legend:
    return read_merged("config/terrain.toml", Legend)
