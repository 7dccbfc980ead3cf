"""What surfaces are made of, from config/materials.toml."""

import re
from typing import Annotated, Literal

from msgspec import Meta

from mozu.core.content.tables import Record, read_merged

DEFAULT_MATERIAL = "concrete"
SKY_MATERIAL = "sky"


class Material(Record, frozen=True):
    impact: Literal["dust", "sparks", "splinters", "shards", "splash"] = "dust"
    color: tuple[float, float, float] = (0.6, 0.6, 0.6)
    mark: Literal["stone", "metal", "wood", "glass", "earth", ""] = "stone"
    sound: str = "impact_concrete"
    depth: Annotated[float, Meta(gt=0, le=1000)] = 0.04
    sheet: Annotated[float, Meta(gt=0, le=1000)] = 0.3
    models: tuple[str, ...] = ()
    see_through: bool = False
    liquid: bool = False
    glow: Annotated[float, Meta(ge=0, le=1000)] = 0.0
    density: Annotated[float, Meta(ge=1, le=30_000)] = 2300.0
    friction: Annotated[float, Meta(ge=0, le=10)] = 0.7
    bounce: Annotated[float, Meta(ge=0, le=0.95)] = 0.1

    @property
    def is_special(self) -> bool:
        """Whether it changes how a face is drawn, or what it stops."""
        return self.see_through or self.liquid or self.glow > 0.0


def file_name_of(texture: str) -> str:
    return texture.replace("\\", "/").rpartition("/")[2].lower()


def begins_with_word(name: str, word: str) -> bool:
    """`sky1` and `sky_night` begin with the word `sky`; `skyscraper` has only its letters."""
    return bool(re.match(rf"{re.escape(word)}(?:(?<![^\W\d_])|(?![^\W\d_]))", name))


class Materials(dict[str, Material]):
    def __missing__(self, name: str) -> Material:
        return Material()

    def name_for(self, texture: str, otherwise: str = "", has_image: bool = False) -> str:
        """The longest name that begins the texture's file name, else `otherwise`, else concrete.

        An image of its own says more than its first letters do, so then a special one must be a whole word.
        """
        file_name = file_name_of(texture).lstrip("*!#{")
        fallback = otherwise.lower() if otherwise.lower() in self else DEFAULT_MATERIAL
        names = (name for name in self if file_name.startswith(name))
        meant = (n for n in names if not (has_image and self[n].is_special) or begins_with_word(file_name, n))
        return max(meant, key=len, default=fallback)

    def name_for_model(self, pbr_name: str) -> str:
        """The material that claims a model's PBR material as its own, if any does."""
        return next((name for name, each in self.items() if pbr_name.lower().startswith(each.models)), "")


def load_materials() -> Materials:
    return Materials(read_merged("config/materials.toml", dict[str, Material]))
