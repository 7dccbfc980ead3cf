"""Whose rules a level follows: Mozu's, or those of the game that it was made for."""

import re
from collections.abc import Iterator
from typing import Literal

from mozu.core.content.mounts import CONTENT
from mozu.core.errors import did_you_mean
from mozu.formats.map import MapEntity

# All but the first follow Quake's rules, each with spawnflags and a few keys of its own.
Rules = Literal["mozu", "quake", "half-life", "quake2", "quake3"]
MOZU_HEADER = "// Game: Mozu\n"
NOT_ON = {"easy": 256, "normal": 512, "hard": 1024}  # Quake's spawnflags
NOT_IN_MISSIONS, NOT_IN_DEATHMATCH = 256 | 512 | 1024, 2048

_HEADER = re.compile(r"(?:\s|//[^\n]*|;[^\n]*|(?!))*+")
_HEADER_FIELD = re.compile(r"//[ \t]*(game|format)[ \t]*:([^\n]*)", re.IGNORECASE)
# By how the header's `Game` or `Format` begins, without its spaces and signs.
_TITLES: dict[Rules, tuple[str, ...]] = {
    "quake3": ("quake3", "quakeiii"),
    "quake2": ("quake2", "quakeii", "daikatana", "heretic2", "kingpin", "digitalpaintball"),
    "half-life": ("halflife", "counterstrike", "svencoop"),
}
_ONLY_MOZU = re.compile(
    r"npc_.+|item_(ammo|key|armour)|prop_physics|trigger_(checkpoint|volume)|info_(objective|reinforcements)"
    r"|misc_(terrain|barrel|bell|machine)|env_(birds|fountain|smoke|steam|sparks|fire)"
)
# The cousins come first, as they have most of Quake's classes too.
_CLASSES: dict[Rules, re.Pattern[str]] = {
    "half-life": re.compile(
        r"multi_manager|multisource|scripted_.+|ambient_generic|light_environment|info_(landmark|node)"
        r"|monster_(scientist|barney|headcrab|houndeye|bullchicken|human_.+|alien_.+)"
        r"|item_(suit|battery|healthkit)|weapon_(crowbar|9mm.+|357|crossbow|rpg|gauss|egon|handgrenade)"
        r"|ammo_(9mm.+|buckshot|357)|func_(pushable|tracktrain|healthcharger|recharge)"
    ),
    "quake3": re.compile(
        r"misc_(portal_surface|portal_camera)|target_(position|location|give|print|push|teleporter)"
        r"|team_ctf_.+|func_(static|bobbing)|holdable_.+|weapon_(plasmagun|gauntlet)"
    ),
    "quake2": re.compile(
        r"target_.+|key_.+|ammo_.+|misc_teleporter(_dest)?|func_(areaportal|explosive|timer)"
        r"|item_(armor|health)_.+|trigger_(always|key)"
        r"|monster_(soldier.*|infantry|gunner|berserk|gladiator|tank|parasite|flyer|medic|mutant|chick|brain)"
        r"|weapon_(machinegun|chaingun|hyperblaster|railgun|bfg)"
    ),
    "quake": re.compile(
        r"monster_.+|ambient_.+|trap_.+|light_(fluoro|torch|flame|globe).*|misc_(explobox2?|fireball)"
        r"|item_(armor.+|artifact_.+|key[12]|shells|spikes|rockets|cells|sigil)|info_player_(coop|start2)"
        r"|weapon_(supershotgun|nailgun|supernailgun|grenadelauncher|rocketlauncher|lightning)"
        r"|func_(train|door_secret|bossgate|episodegate)"
        r"|trigger_(changelevel|counter|secret|setskill|monsterjump|onlyregistered)"
    ),
}
_EVERYBODYS = ("weapon_shotgun",)
_QUAKE_3_SYNTAX = re.compile(r"^[ \t{]*(patch|brush)Def", re.MULTILINE)


def rules_of(text: str, entities: list[MapEntity]) -> Rules:
    """Of a .map's text, and the entities in it."""
    world = next((each.keys for each in entities if _classname(each) == "worldspawn"), {})
    said, classes = world.get("rules", "").strip().lower(), set(map(_classname, entities))
    comments = _HEADER.match(text.removeprefix("\ufeff"))
    header: dict[str, str] = {}
    for name, value in _HEADER_FIELD.findall(comments[0] if comments else ""):
        header.setdefault(name.lower(), re.sub(r"[^a-z0-9]", "", value.lower()))
    if said == "mozu" or (said != "quake" and (header.get("game") == "mozu" or any(map(_is_ours, classes)))):
        return "mozu"
    return next(_signs(text, entities, header, classes), "quake" if said == "quake" else "mozu")


def rules_fault(world: MapEntity) -> str:
    """What is wrong with worldspawn's `rules`, if anything."""
    said, known = world.keys.get("rules", "").strip().lower(), ("mozu", "quake")
    if said in ("", *known):
        return ""
    return f"rules is mozu or quake, so '{said[:60]}' is not used{did_you_mean(said, known)}"


def _classname(entity: MapEntity) -> str:
    return entity.keys.get("classname", "").strip().lower()


def _is_ours(classname: str) -> bool:
    weapon = re.fullmatch(r"weapon_(\w+)", classname)
    if weapon and classname not in _EVERYBODYS and not any(p.fullmatch(classname) for p in _CLASSES.values()):
        return CONTENT.find(f"config/weapons/{weapon[1]}.toml") is not None
    return bool(_ONLY_MOZU.fullmatch(classname))


def _signs(
    text: str, entities: list[MapEntity], header: dict[str, str], classes: set[str]
) -> Iterator[Rules]:
    """The surest first."""
    game = header.get("game", "")
    for title in (game, header.get("format", "")):
        yield from (rules for rules, starts in _TITLES.items() if title.startswith(starts))
    if game not in ("", "generic", "mozu"):
        yield "quake"
    if _QUAKE_3_SYNTAX.search(text):
        yield "quake3"
    found = [rules for rules, pattern in _CLASSES.items() if any(map(pattern.fullmatch, classes))]
    yield from (rules for rules in found if rules != "quake")
    if any(_ends_with_flags(line) for line in text.splitlines()):
        yield "quake3" if re.search(r"\) *common/", text) else "quake2"
    if any("_light" in each.keys for each in entities):
        yield "half-life"
    yield from found
    if any(each.keys.get("wad", "").strip() for each in entities if _classname(each) == "worldspawn"):
        yield "quake"


def _ends_with_flags(line: str) -> bool:
    """Whether it is a face, with Quake II's three further numbers."""
    if not line.lstrip().startswith("("):
        return False
    is_valve = "] " in line
    tail = line.partition(" //")[0].rpartition("]" if is_valve else ")")[2].split()
    return len(tail) == (6 if is_valve else 9) and all(word.lstrip("-").isdecimal() for word in tail[-3:-1])
