"""What a texture's name means: a tool of the editor's, the sky, or something to draw."""

import re
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from msgspec import Meta

from mozu.core.arrays import Vec
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT
from mozu.core.content.tables import Record, read_merged
from mozu.core.errors import ContentError
from mozu.formats.images import find_image, image_size, read_image
from mozu.formats.map import Face
from mozu.formats.model import PbrMaterial, TextureImage
from mozu.formats.wad import Wad, black
from mozu.level.materials import DEFAULT_MATERIAL, SKY_MATERIAL, Materials, begins_with_word, file_name_of
from mozu.level.rules import Rules
from mozu.level.wads import Wads

Role = Literal["drawn", "liquid", "sky", "clip", "unseen", "nothing"]
Facing = Literal["wall", "floor", "ceiling"]
Frame = tuple[TextureImage, TextureImage | None]  # a colour map and an emission map
STAND_IN_TEXELS_PER_METRE = 256

_TOOLS: dict[str, Role] = {
    **dict.fromkeys(("clip", "playerclip", "monsterclip", "fullclip"), "clip"),
    **dict.fromkeys(("skip", "nodraw", "caulk", "null"), "unseen"),
    **dict.fromkeys(("trigger", "aaatrigger", "hint", "hintskip", "origin", "areaportal"), "nothing"),
}
_QUAKE_GAIN = 2.0  # its textures are dark, for its light goes up to twice their colour as shown
_ANIMATIONS = "0123456789", "abcdefghij"  # after the + of a frame's name


class StandIn(Record, frozen=True):
    words: list[str]
    wall: str
    floor: str = ""
    ceiling: str = ""
    tint: Vec = (1.0, 1.0, 1.0)
    glow: float = 0.0


class StandIns(Record, frozen=True):
    rules: Annotated[list[StandIn], Meta(min_length=1)]
    tints: dict[str, Vec]


@dataclass(frozen=True, slots=True)
class Surface:
    role: Role
    pbr: PbrMaterial = PbrMaterial()  # noqa: RUF009 - frozen
    size: tuple[int, int] = (64, 64)  # of its colour map, in texels
    is_stand_in: bool = False
    casts_shadow: bool = True
    liquid: str = ""  # what its brush is full of: water, slime or lava
    frames: tuple[Frame, ...] = ()  # which it shows in turn
    pressed: tuple[Frame, ...] = ()  # a button's, while it is in
    # The rest are for levels made for other games.
    texture: str = ""  # its file name
    light: float = 0.0  # that it throws, as Quake II's faces give it
    is_ladder: bool = False
    is_mist: bool = False  # its brush stops nothing

    @property
    def is_opaque(self) -> bool:
        return self.role == "drawn" and self.pbr.alpha == "opaque"


class Surfaces:
    """Finds a level's textures: beside the level first, then among the game's and the mods'.

    Its WADs come last under Mozu's rules, and under any others before the game's.
    """

    def __init__(
        self, level: File, materials: Materials, world: dict[str, str] | None = None, rules: Rules = "mozu"
    ) -> None:
        """world: worldspawn's keys."""
        paths = (world or {}).get("wad") or (world or {}).get("_wad", "")
        self.rules, self.wads = rules, Wads(level, paths, first_wins=rules == "half-life")
        self.faults: dict[str, str] = {}  # by texture: what is to be said of it
        self._places = (
            (level.folder, "textures/"),
            (level.folder, "../textures/"),
            (level.folder, ""),
            (CONTENT, "textures/"),
        )
        self._materials = materials
        self._stand_ins = read_merged("config/stand_ins.toml", StandIns)
        self._known: dict[tuple[str, Facing], Surface] = {}
        self._loaded: dict[str, Surface | None] = {}
        self._found: dict[str, tuple[File, str, File] | None] = {}
        self._made_of: dict[tuple[str, str], str] = {}
        self._doubted: set[str] = set()

    def of_face(self, face: Face, facing: Facing) -> Surface:
        return self.named(face.texture, facing)

    def of_entity(self, looks: list[Surface], keys: dict[str, str]) -> list[Surface]:
        """What an entity makes of the faces of one of its brushes."""
        return looks

    def is_tool(self, texture: str) -> bool:
        return file_name_of(texture) in _TOOLS

    def material(self, texture: str, look: Surface, otherwise: str) -> str:
        name = self.made_of(texture, "water" if look.liquid else otherwise)
        if self.rules != "mozu" and self._materials[name].liquid != bool(look.liquid):
            name = "water" if look.liquid and "water" in self._materials else DEFAULT_MATERIAL
        return SKY_MATERIAL if look.role == "sky" else name

    def made_of(self, texture: str, otherwise: str = "") -> str:
        """The material that its name gives it."""
        if (texture, otherwise) not in self._made_of:
            name = self._materials.name_for(texture, otherwise)
            if self._materials[name].is_special and (self.rules != "mozu" or self._find(texture)):
                name = self._materials.name_for(texture, otherwise, has_image=True)
            self._made_of[texture, otherwise] = name
        return self._made_of[texture, otherwise]

    def named(self, texture: str, facing: Facing) -> Surface:
        if (texture, facing) not in self._known:
            self._known[texture, facing] = self._surface(texture, facing)
        return self._known[texture, facing]

    def stand_in(self, texture: str, facing: Facing) -> Surface:
        name, rules = texture.lower(), self._stand_ins.rules
        rule = next((rule for rule in rules if any(word in name for word in rule.words)), rules[-1])
        words = re.findall("[a-z]+", name)
        red, green, blue = next(
            (self._stand_ins.tints[w] for w in words if w in self._stand_ins.tints), rule.tint
        )
        surface = self._load(getattr(rule, facing) or rule.wall) or Surface("drawn")
        pbr = replace(surface.pbr, color=(red, green, blue, 1.0), glow=(rule.glow,) * 3)
        return replace(surface, pbr=pbr, is_stand_in=True)

    def _surface(self, texture: str, facing: Facing) -> Surface:
        file_name = file_name_of(texture)
        if file_name in _TOOLS:
            return Surface(_TOOLS[file_name])
        if begins_with_word(file_name, "sky") or (file_name.startswith("sky") and not self._find(texture)):
            self._doubt(texture, "sky", "sky")
            return Surface("sky", casts_shadow=False)
        surface, material = self._load(texture) or self.stand_in(texture, facing), self.made_of(texture)
        if (is_marked := file_name.startswith(("*", "!", "#"))) or self._materials[material].liquid:
            if not is_marked:
                self._doubt(texture, material, "liquid")
            return as_liquid(surface, liquid_named(file_name))
        return replace(surface, role="drawn")

    def _doubt(self, texture: str, word: str, role: Role) -> None:
        """`water_tank` may well be meant for a wall, if it has an image; `water2` is not."""
        says_more = any(map(str.isalpha, file_name_of(texture).lstrip("{").removeprefix(word)))
        if says_more and texture not in self._doubted and self._find(texture):
            self._doubted.add(texture)
            cause = f"is {role}, as its first word is '{word}'; if it is meant to be a wall, rename it"
            self.faults.setdefault(texture, cause)

    def _load(self, texture: str) -> Surface | None:
        if texture not in self._loaded:
            try:
                self._loaded[texture] = self._read(texture)
            except ContentError as error:
                self._loaded[texture], self.faults[texture] = None, f"has a stand-in: {error.cause}"
        return self._loaded[texture]

    def _find(self, texture: str) -> tuple[File, str, File] | None:
        """The folder that has its image, its name below that, and the image."""
        if texture not in self._found:
            name = texture.replace("*", "#")  # as editors export a liquid's texture
            name = name.removeprefix("textures/") if self.rules == "quake3" else name
            places = ((folder, prefix + name) for folder, prefix in self._places)
            found = ((*place, file) for place in places if (file := find_image(*place)))
            self._found[texture] = next(found, None)
        return self._found[texture]

    def _wad_with(self, texture: str) -> Wad | None:
        """The WAD that it is taken from, if any."""
        if (found := self._find(texture)) and (self.rules == "mozu" or found[0] != CONTENT):
            return None
        return self.wads.holder(file_name_of(texture))

    def _read_wad(self, wad: Wad, name: str) -> Surface:
        """`+0name` to `+9name` are shown in turn, and `+aname` to `+jname` are its other state."""
        own, gain = self.wads.texture(wad, name), 1.0 if wad.has_own_palettes else _QUAKE_GAIN
        runs = [self._frames(name, steps) for steps in _ANIMATIONS] if name.startswith("+") else [(), ()]
        frames, pressed = runs[::-1] if name[1:2].isalpha() else runs
        glows = own.fullbright is not None or any(glow for _, glow in frames + pressed)
        pbr = PbrMaterial(
            name,
            color=(gain, gain, gain, 1.0),
            roughness=1.0,
            color_map=own.picture,
            alpha="cutout" if own.has_holes else "opaque",
            emission=(0.8, 0.8, 0.8) if glows else (0.0, 0.0, 0.0),
            emission_map=own.fullbright or black(wad.file) if glows else None,
        )
        if glows:  # every frame then has the same shader
            frames, pressed = (tuple((a, b or black(wad.file)) for a, b in run) for run in (frames, pressed))
        return Surface("drawn", pbr, own.size, frames=frames * (len(frames) > 1), pressed=pressed)

    def _frames(self, name: str, steps: str) -> tuple[Frame, ...]:
        names = (f"+{step}{name[2:]}" for step in steps)
        found = (self.wads.texture(wad, each) for each in names if (wad := self.wads.holder(each)))
        return tuple((each.picture, each.fullbright) for each in found)

    def _read(self, texture: str) -> Surface:
        if wad := self._wad_with(texture):
            return self._read_wad(wad, file_name_of(texture))
        if not (found := self._find(texture)):
            raise ContentError(texture, None, "there is no such image")
        folder, name, file = found
        normal, orm = (find_image(folder, f"{name}_{kind}") for kind in ("normal", "orm"))
        material = self._materials[self.made_of(texture)]
        alpha = None if file.suffix in (".jpg", ".jpeg") else read_image(TextureImage(file))[..., 3]
        has_holes = alpha is not None and bool((alpha < 128).any())
        has_alpha = alpha is not None and bool((alpha < 255).any())
        pbr = PbrMaterial(
            texture,
            color=(1.0, 1.0, 1.0, 0.35 if material.see_through and not has_alpha else 1.0),
            roughness=1.0 if orm else 0.85,
            metallic=1.0 if orm else 0.0,
            glow=(material.glow,) * 3,
            color_map=TextureImage(file),
            normal_map=TextureImage(normal) if normal else None,
            orm_map=TextureImage(orm) if orm else None,
            alpha="blend" if material.see_through else "cutout" if has_holes else "opaque",
        )
        return Surface("drawn", pbr, image_size(TextureImage(file)), casts_shadow=not material.see_through)


def liquid_named(name: str) -> str:
    return next((kind for kind in ("lava", "slime") if kind in name), "water")


def as_liquid(surface: Surface, liquid: str) -> Surface:
    pbr = replace(surface.pbr, alpha="blend", two_sided=True, color=(*surface.pbr.color[:3], 0.8))
    return replace(surface, role="liquid", pbr=pbr, casts_shadow=False, liquid=liquid)
