"""Bones by what people call them: Mixamo, VRM, VRoid, Rigify, Unreal, Biped, Character Creator and MMD."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from mozu.anim.humanoid.figure import Figure
from mozu.anim.humanoid.standard import FINGERS, SIDES

# Each bone takes the first of its words that no bone before it has taken. So `leg` is a shin beside
# Mixamo's `UpLeg`, but a thigh beside a `knee`, and `shoulder` is the upper arm where nothing else is.
_SIDED = {
    "forearm": "forearm lowerarm loarm lowarm armlower elbow ひじ 肘",
    "upper_arm": "upperarm uparm armupper arm shldr 腕 shoulder",
    "shoulder": "clavicle collar clav collarbone shoulder 肩",
    "hand": "hand wrist 手首 fist palm",
    "thigh": "thigh upleg upperleg legupper 足 leg hip",
    "shin": "shin calf lowerleg loleg lowleg leglower knee ひざ 膝 leg",
    "foot": "ankle foot 足首",
    "toe": "toebase ball toe toes つま先 foot",
    "eye": "eye adjfaceeye 目",
}
_CENTRAL = {"hips": "hips hip pelvis 下半身", "neck": "neck necktwist 首", "head": "head 頭"}
_SPINE = ("spine", "chest", "upperchest", "waist", "abdomen", "torso", "上半身")
_FINGER_WORDS = {finger: finger for finger in FINGERS} | {"mid": "middle", "pinky": "little"}
_FINGER_WORDS |= {"親指": "thumb", "人指": "index", "中指": "middle", "薬指": "ring", "小指": "little"}
_PHALANGES = ("metacarpal", "proximal", "intermediate", "distal", "")
_FINGER = re.compile(f"(?:hand|f|finger)?({'|'.join(_FINGER_WORDS)})(?:finger)?({'|'.join(_PHALANGES)})")

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[左右]|[^\x00-\x7f左右]+")
_SIDE_WORDS = {"l": "l", "left": "l", "左": "l", "r": "r", "right": "r", "右": "r"}
_NOISE = {"mixamorig", "def", "j", "bip", "c", "b", "m", "x", "bone", "joint", "jnt", "bn", "bind", "bend"}
_CONVENTIONS = {
    "mixamorig": "Mixamo's names",
    "J_Bip": "VRoid's names",
    "DEF-": "Rigify's names",
    "UpLeg": "Mixamo's names",
    "lowerarm_": "Unreal's names",
    "UpperLeg": "VRM's names",
    "upper_arm_": "Mozu's names",
}


class Named(NamedTuple):
    bones: dict[str, int]  # joints by our names, but for `spine` and `chest`
    spine: list[int]  # those that are called some part of the back


class _Name(NamedTuple):
    stem: str
    side: str
    numbers: tuple[int, ...]


def convention_of(names: list[str]) -> str:
    found = (title for sign, title in _CONVENTIONS.items() if any(sign in name for name in names))
    return next(found, "their names")


def bones_by_name(figure: Figure, names: dict[int, str]) -> Named:
    """`names` are the joints' own, or those that a table gives some of them."""
    if any(name.startswith("DEF-") for name in names.values()):  # Rigify's others only drive these
        names = {joint: name for joint, name in names.items() if name.startswith("DEF-")}
    parsed = _parsed(names)
    # Of several with one name, as in a split limb, the first has the fewest and the lowest numbers.
    order = sorted(
        parsed, key=lambda j: (not figure.is_live[j], len(parsed[j].numbers), parsed[j].numbers, j)
    )
    first = {(parsed[joint].stem, parsed[joint].side): joint for joint in reversed(order)}
    bones = {}
    for side, table in (("", _CENTRAL), *((side, _SIDED) for side in SIDES)):
        for bone, stems in table.items():
            if stem := next((stem for stem in stems.split() if (stem, side) in first), ""):
                bones[f"{bone}_{side}" if side else bone] = first.pop((stem, side))
    spine = [joint for joint, name in parsed.items() if name.stem in _SPINE and not name.side]
    return Named(bones | _fingers(figure, parsed), spine)


def _parsed(names: dict[int, str]) -> dict[int, _Name]:
    words = {joint: _words(name) for joint, name in names.items()}
    counts = Counter(word for own in words.values() for word in set(own))
    noise = _NOISE | {word for word, count in counts.items() if count > 0.85 * len(names)}  # a prefix
    parsed = {}
    for joint, own in words.items():
        side = next((_SIDE_WORDS[word] for word in own if word in _SIDE_WORDS), "")
        stem = "".join(w for w in own if not (w in noise or w in _SIDE_WORDS or w.isdecimal()))
        parsed[joint] = _Name(stem, side, tuple(int(word) for word in own if word.isdecimal()))
    return parsed


def _words(name: str) -> list[str]:
    own = re.split("[:|]", unicodedata.normalize("NFKC", name[-200:]))[-1]
    return [word.lower() for word in _WORD.findall(re.sub("(?i)(left|right|mixamorig)", r" \1 ", own))]


def _fingers(figure: Figure, parsed: dict[int, _Name]) -> dict[str, int]:
    """Only a thumb's metacarpal counts as one of its three bones."""
    found: dict[tuple[str, str], list[tuple[int, tuple[int, ...], int]]] = {}
    for joint, name in parsed.items():
        if name.side and figure.is_live[joint] and (match := _FINGER.fullmatch(name.stem)):
            finger, rank = _FINGER_WORDS[match[1]], _PHALANGES.index(match[2])
            if rank or finger == "thumb":
                found.setdefault((finger, name.side), []).append((rank, name.numbers, joint))
    for side in SIDES:
        if len(mitten := [key for key in found if key[1] == side and key[0] != "thumb"]) == 1:
            found["middle", side] = found.pop(mitten[0])
    return {
        f"{finger}_{number}_{side}": joint
        for (finger, side), joints in found.items()
        for number, (_, _, joint) in enumerate(sorted(joints)[:3], 1)
    }
