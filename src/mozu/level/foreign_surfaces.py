"""What a face means in a level made for another game: by its texture's name, its flags and its entity."""

import re
import zlib
from dataclasses import replace
from enum import IntFlag

from mozu.core.content.files import File
from mozu.formats.map import Face, read_numbers
from mozu.level.materials import Materials, file_name_of
from mozu.level.rules import Rules
from mozu.level.surfaces import Facing, Role, Surface, Surfaces, as_liquid, liquid_named


class Contents(IntFlag):
    """Quake II's, of a brush."""

    LAVA = 0x8
    SLIME = 0x10
    WATER = 0x20
    MIST = 0x40
    AREAPORTAL = 0x8000
    PLAYER_CLIP = 0x10000
    MONSTER_CLIP = 0x20000
    ORIGIN = 0x1000000
    LADDER = 0x20000000


class Flags(IntFlag):
    """Quake II's, of a face."""

    LIGHT = 0x1
    SKY = 0x4
    THIN = 0x10  # a third opaque
    THICK = 0x20  # two thirds
    NODRAW = 0x80
    HINT = 0x100
    SKIP = 0x200


# The first that matches the whole of a texture's file name. These come before Mozu's own tools.
_TOOLS: dict[str, Role] = {
    r"(bot|monster|actor|ai|npc|weap(on)?)_?clip|clip_?mon\w*|do_?not_?enter\w*|nodrop|lightgrid": "nothing",
    r"(cluster|anti|vis)portal|(subtle|solid|bevel)hint|hint(local|skip)|nodrawnonsolid": "nothing",
    r"boundingbox|contentempty|noclip|splitface|nolight|alpha_\d+": "nothing",
    r"(player|missile|metal|full|model)?_?clip(hull\d|bevel\w*|_?metal)?|cushion|slick|invisible": "clip",
    r"caulk\w*|bevel(brush)?|black_hidden|nodrawsolid": "unseen",
}
_INTANGIBLE_TOOLS: dict[Rules, tuple[str, ...]] = {  # which in Quake are walls
    "half-life": ("skip",),
    "quake2": ("skip",),
    "quake3": ("skip", "nodraw"),
}
_UNSEEN_LIQUID = re.compile(r"[*#!]\w*skip|contentwater|(water|slime|lava)caulk|nodraw(water|liquid)")
# What these are is said in a .wal or a shader script, so their names have to serve.
_COUSINS_LIQUID = re.compile(r"(^|/)(liquids?|water)/|(wa?ter|lava|slime|sewer)[\d_]*$")
_QUAKE_3_EFFECT = re.compile(r"(^|/)(sfx/[^/]*(fog|flame|beam|flare|smoke)|fogs?/)|fog[\d_]*$")
_UNDRAWN_CLASSES = re.compile(
    r"func_(areaportal|monsterclip|friction|mortar_field|\w+controls|buyzone|bomb_target|hostage_rescue)"
    r"|env_bubbles|game_zone_player"
)
_LIQUID_CONTENTS = {Contents.LAVA: "lava", Contents.SLIME: "slime", Contents.WATER: "water"}
_LIQUID_SKINS = {-3.0: "water", -4.0: "slime", -5.0: "lava"}  # Half-Life's
_LADDER_SKIN = -16.0
_BLENDED_MODES, _ADDED_MODE = (1.0, 2.0, 3.0, 5.0), 5.0  # of Half-Life's `rendermode`
_PANEL_GLOW, _STAND_IN_GLOW = 2.0, 1.2
_PANEL_LIGHT = 4000.0  # as a Quake II face's value, for a game that keeps it in another file


class ForeignSurfaces(Surfaces):
    def __init__(self, level: File, materials: Materials, world: dict[str, str], rules: Rules) -> None:
        super().__init__(level, materials, world, rules)
        self._world = world
        self._faces: dict[tuple[str, Facing, int, int, float], Surface] = {}

    def of_face(self, face: Face, facing: Facing) -> Surface:
        key = face.texture, facing, face.contents, face.flags, face.value
        if key not in self._faces:
            self._faces[key] = self._flagged(face, facing)
        return self._faces[key]

    def of_entity(self, looks: list[Surface], keys: dict[str, str]) -> list[Surface]:
        classname, skin = keys.get("classname", "").lower(), _number(keys, "skin", 0.0)
        if _UNDRAWN_CLASSES.fullmatch(classname) or (classname, self.rules) == ("func_ladder", "half-life"):
            return [Surface("nothing")] * len(looks)
        if classname == "func_water" or (classname.startswith("func_") and skin in _LIQUID_SKINS):
            kind = _LIQUID_SKINS.get(skin, "water")
            looks = [look if look.liquid and not skin else self._flooded(look, kind) for look in looks]
        if skin == _LADDER_SKIN and classname.startswith("func_"):
            looks = [replace(look, is_ladder=True) for look in looks]
        if classname != "func_button":
            looks = [replace(look, pressed=()) if look.pressed else look for look in looks]
        if (mode := _number(keys, "rendermode", 0.0)) in _BLENDED_MODES:
            alpha = _number(keys, "renderamt", 0.0) / 255
            return [_seen_through(look, alpha / 2 if mode == _ADDED_MODE else alpha) for look in looks]
        alpha = _number(keys, "alpha", 0.0) if classname != "worldspawn" else 0.0
        return [_seen_through(look, alpha) for look in looks] if alpha > 0.0 else looks

    def stand_in(self, texture: str, facing: Facing) -> Surface:
        """Each has a shade of its own, so that trim can be told from wall; and a wall has no holes."""
        surface, name = super().stand_in(texture, facing), file_name_of(texture)
        if surface.pbr.alpha == "cutout" and not name.startswith("{"):
            surface = super().stand_in("tread", facing)
        elif surface.pbr.alpha == "blend" and self.rules != "quake3":
            color = *surface.pbr.color[:3], 1.0
            surface = replace(
                surface, pbr=replace(surface.pbr, alpha="opaque", color=color), casts_shadow=True
            )
        if surface.pbr.alpha != "opaque" or name.startswith(("*", "!", "#")):
            return surface
        if surface.pbr.is_luminous:  # the real one is mostly its frame, so the face may be large
            glow = min(surface.pbr.glow[0], _STAND_IN_GLOW)
            return replace(surface, pbr=replace(surface.pbr, glow=(glow, glow, glow)))
        shade, warmth = (each / 255 for each in zlib.crc32(name.encode()).to_bytes(4, "little")[:2])
        (red, green, blue, _), light = surface.pbr.color, 0.62 + 0.48 * shade
        color = red * light * (0.95 + 0.2 * warmth), green * light, blue * light * (1.05 - 0.3 * warmth), 1.0
        return replace(surface, pbr=replace(surface.pbr, color=color))

    def _surface(self, texture: str, facing: Facing) -> Surface:
        path, name = texture.replace("\\", "/").lower(), file_name_of(texture)
        if _UNSEEN_LIQUID.fullmatch(name):
            return Surface("nothing", liquid=liquid_named(name))
        if name == "ladder" and "/" in path and not self._find(texture):
            return Surface("clip", is_ladder=True)
        if name in _INTANGIBLE_TOOLS.get(self.rules, ()) or (
            self.rules == "quake3" and _QUAKE_3_EFFECT.search(path)
        ):
            return Surface("nothing")
        if role := next((role for pattern, role in _TOOLS.items() if re.fullmatch(pattern, name)), None):
            return Surface(role)
        is_in_wad = not self.is_tool(texture) and self._wad_with(texture) is not None
        if "skies/" in path or (name.startswith("sky") and is_in_wad):
            return Surface("sky", casts_shadow=False)
        surface = self._load(texture) if is_in_wad else super()._surface(texture, facing)
        surface = surface or self.stand_in(texture, facing)
        if surface.role == "drawn" and _is_named_liquid(texture, self.rules):
            surface = self._flooded(surface, liquid_named(name), name)
        if surface.role == "liquid":
            surface = _seen_through(surface, self._liquid_alpha(surface.liquid, name))
        elif surface.role == "drawn" and self.rules == "half-life" and "~" in name:
            surface = _glowing(surface, _PANEL_LIGHT)
        elif surface.pbr.glow[0] > 1.0 and self.rules in ("quake2", "quake3"):
            surface = replace(surface, light=_PANEL_LIGHT)
        return replace(surface, texture=name) if surface.role in ("drawn", "liquid") else surface

    def _flagged(self, face: Face, facing: Facing) -> Surface:
        surface, contents, flags = self.named(face.texture, facing), face.contents, face.flags
        if self.rules == "quake3" or not (contents or flags):  # Quake III's are left over, and mean nothing
            return surface
        if contents & Contents.PLAYER_CLIP:
            surface = Surface("clip")
        elif contents & (Contents.MONSTER_CLIP | Contents.ORIGIN | Contents.AREAPORTAL) or flags & (
            Flags.HINT | Flags.SKIP
        ):
            surface = Surface("nothing")
        elif flags & Flags.SKY and not self.is_tool(face.texture):
            surface = Surface("sky", casts_shadow=False)
        elif flags & Flags.NODRAW and surface.role in ("drawn", "liquid"):
            surface = Surface("unseen")
        if contents & Contents.LADDER and surface.is_stand_in:
            surface = self.stand_in("ladder", facing)
        if liquid := _liquid_of_contents(contents):
            surface = self._flooded(surface, liquid)
        if flags & (Flags.THIN | Flags.THICK):
            surface = _seen_through(surface, 0.33 if flags & Flags.THIN else 0.66)
        if flags & Flags.LIGHT and face.value and surface.role in ("drawn", "liquid"):
            surface = _glowing(surface, face.value)
        return replace(
            surface, is_ladder=bool(contents & Contents.LADDER), is_mist=bool(contents & Contents.MIST)
        )

    def _flooded(self, surface: Surface, liquid: str, name: str = "") -> Surface:
        if surface.role not in ("drawn", "liquid"):
            return Surface("nothing", liquid=liquid)
        if surface.is_stand_in:
            surface = self.stand_in(f"*{liquid} {name}", "floor")
        elif liquid == "lava" or "tele" in name:  # Quake draws them unlit
            surface = replace(surface, pbr=replace(surface.pbr, glow=(1.0, 1.0, 1.0)), frames=())
        return as_liquid(surface, liquid)

    def _liquid_alpha(self, liquid: str, name: str) -> float:
        kind = "tele" if "tele" in name else liquid
        given = _number(self._world, f"_{kind}alpha", _number(self._world, f"{kind}alpha", 0.0))
        return given if given > 0.0 else 1.0 if kind in ("lava", "tele") else 0.8


def liquid_in(face: Face, keys: dict[str, str], rules: Rules) -> str:
    """Water, slime or lava, if the face's name or flags or its entity's keys say so."""
    skin = _number(keys, "skin", 0.0) if keys.get("classname", "").lower().startswith("func_") else 0.0
    if kind := _LIQUID_SKINS.get(skin) or (rules != "quake3" and _liquid_of_contents(face.contents)):
        return kind
    return liquid_named(file_name_of(face.texture)) if _is_named_liquid(face.texture, rules) else ""


def _liquid_of_contents(contents: int) -> str:
    return next((kind for flag, kind in _LIQUID_CONTENTS.items() if contents & flag), "") if contents else ""


def _is_named_liquid(texture: str, rules: Rules) -> bool:
    is_cousins = rules in ("quake2", "quake3") and _COUSINS_LIQUID.search(texture.replace("\\", "/").lower())
    return bool(is_cousins) or file_name_of(texture).startswith(("*", "!", "#"))


def is_origin(face: Face) -> bool:
    return file_name_of(face.texture) == "origin" or bool(face.contents & Contents.ORIGIN)


def _number(keys: dict[str, str], key: str, default: float) -> float:
    return (read_numbers(keys[key]) or [default])[0] if key in keys else default


def _seen_through(surface: Surface, alpha: float) -> Surface:
    if surface.role not in ("drawn", "liquid") or (alpha >= 1.0 and surface.role == "drawn"):
        return surface
    if alpha <= 0.0:
        return Surface("nothing" if surface.liquid else "clip", liquid=surface.liquid)
    pbr = replace(surface.pbr, alpha="blend", color=(*surface.pbr.color[:3], min(alpha, 1.0)))
    return replace(surface, pbr=pbr, casts_shadow=False)


def _glowing(surface: Surface, light: float) -> Surface:
    """A large face with a low value is a wall that lights its room, and no lamp."""
    glow = max(surface.pbr.glow[0], _PANEL_GLOW * min(light / 2000.0, 1.0))
    return replace(surface, pbr=replace(surface.pbr, glow=(glow, glow, glow)), light=light)
