"""Which of a model's morph targets and bones make each pose of a face, found by their usual names."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mozu.formats.model import Model
from mozu.formats.morphs import rest_weights

LOOKS = ("look_left", "look_right", "look_up", "look_down")  # to its own left
FULL_LOOK = 30.0  # degrees that a weight of 1 is taken to turn an eye

# By convention and pose: targets, each with its weight if that is not 1. A `*` is both Left and Right.
# A convention makes a pose if the model has the first target, and the first convention that does is used.
_CONVENTIONS: dict[str, dict[str, str]] = {
    "Oculus": {"aa": "viseme_aa", "ee": "viseme_I:.7 viseme_E:.3", "oo": "viseme_U:.6 viseme_O:.4"},
    "VRChat": {"aa": "vrc.v_aa", "ee": "vrc.v_ih", "oo": "vrc.v_ou:.6 vrc.v_oh:.4"},
    "ARKit": {
        "aa": "jawOpen:.62 mouthUpperUp*:.2",
        "ee": "jawOpen:.2 mouthStretch*:.6 mouthUpperUp*:.4",
        "oo": "jawOpen:.24 mouthPucker:.55 mouthFunnel:.55",
        "blink": "eyeBlink*",
        "look_left": "eyeLookOutLeft eyeLookInRight",
        "look_right": "eyeLookInLeft eyeLookOutRight",
        "look_up": "eyeLookUp*",
        "look_down": "eyeLookDown*",
        "stress": "browInnerUp:.4 browOuterUp*:.5 eyeWide*:.2",
        "smile": "mouthSmile*:.9 cheekSquint*:.4 eyeSquint*:.3 browOuterUp*:.25 browInnerUp:.15",
        "wry": "mouthSmileLeft:.9 mouthFrownRight:.15 browOuterUpLeft browDownRight:.4 eyeSquintRight:.5",
        "worried": "browInnerUp eyeWide*:.45 mouthFrown*:.4 mouthStretch*:.25",
        "sad": "browInnerUp:.9 browDown*:.2 mouthFrown*:.9 eyeBlink*:.25",
        "angry": "browDown* eyeSquint*:.4 noseSneer*:.5 mouthUpperUp*:.45 mouthFrown*:.55",
        "wince": "eyeSquint* eyeBlink*:.6 browDown*:.9 browInnerUp:.5 mouthStretch* mouthUpperUp* jawOpen:.1",
    },
    "VRoid": {
        "aa": "Fcl_MTH_A",
        "ee": "Fcl_MTH_I",
        "oo": "Fcl_MTH_U:.6 Fcl_MTH_O:.4",
        "blink": "Fcl_EYE_Close",
        "stress": "Fcl_BRW_Surprised:.4",
        "smile": "Fcl_ALL_Fun:.8",
        "wry": "Fcl_MTH_Fun:.5 Fcl_BRW_Angry:.3",
        "worried": "Fcl_BRW_Sorrow Fcl_EYE_Surprised:.3",
        "sad": "Fcl_ALL_Sorrow:.8",
        "angry": "Fcl_ALL_Angry:.9",
        "wince": "Fcl_EYE_Close:.8 Fcl_BRW_Angry Fcl_MTH_I",
    },
    "Ready Player Me": {
        "aa": "mouthOpen",
        "ee": "mouthOpen:.35",
        "oo": "mouthOpen:.45",
        "blink": "eyesClosed",
        "look_up": "eyesLookUp",
        "look_down": "eyesLookDown",
        "smile": "mouthSmile:.8",
        "wry": "mouthSmile:.4",
    },
    "VRM's table": {  # whose expressions the reader has made into targets
        "aa": "expression_aa",
        "ee": "expression_ih",
        "oo": "expression_ou:.6 expression_oh:.4",
        "blink": "expression_blink",
        **{look: f"expression_{look}" for look in LOOKS},
        "smile": "expression_happy:.7",
        "wry": "expression_relaxed:.6",
        "worried": "expression_sad:.5",
        "sad": "expression_sad",
        "angry": "expression_angry",
    },
    "VRM 1": {
        "aa": "aa",
        "ee": "ih",
        "oo": "ou:.6 oh:.4",
        "blink": "blink",
        "look_left": "lookLeft",
        "look_right": "lookRight",
        "look_up": "lookUp",
        "look_down": "lookDown",
        "smile": "happy:.7",
        "wry": "relaxed:.6",
        "worried": "sad:.5",
        "sad": "sad",
        "angry": "angry",
    },
    "VRM 0": {
        "aa": "A",
        "ee": "I",
        "oo": "U:.6 O:.4",
        "blink": "Blink*",
        "smile": "Fun:.8",
        "wry": "Fun:.4",
        "worried": "Sorrow:.5",
        "sad": "Sorrow",
    },
}
POSES = tuple(_CONVENTIONS["ARKit"])

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+|[^\x00-\x7f]+")
_REPEAT = re.compile(r"\.\d+$")  # what a reader, or Blender, adds to a name that is taken
_SIDES = {"left": "l", "right": "r"}
_EYE_BONE = re.compile(r"(?:^|_)(?:[lr]_(?:face_)?eye|eye_[lr])$")


def _words(name: str) -> list[str]:
    words = map(str.lower, _WORD.findall(_REPEAT.sub("", name)))
    return [_SIDES.get(word, word) for word in words]


def _spellings(name: str) -> set[str]:
    """Exporters add prefixes, so any tail of two words or more counts, and so does all after a dot."""
    words, last = _words(name), _words(_REPEAT.sub("", name).rpartition(".")[2])
    return {"".join(each) for each in (words, last, *(words[start:] for start in range(len(words) - 1)))}


def _recipe(text: str) -> Iterator[tuple[str, float]]:
    for term in text.split():
        name, _, weight = term.partition(":")
        for side in ("Left", "Right") if "*" in name else ("",):
            yield "".join(_words(name.replace("*", side))), float(weight or 1)


class FaceRig(NamedTuple):
    poses: dict[str, list[tuple[str, float]]]  # those that it can make, as its own targets and their weights
    conventions: list[str]  # that those came from
    eye_bones: list[int]
    rest: dict[str, float]

    @classmethod
    def of(cls, model: Model) -> "FaceRig | None":
        """None if it has neither eye bones nor any target that is known."""
        rest, named = rest_weights(model.meshes), dict[str, list[str]]()
        for name in rest:
            for spelling in _spellings(name):
                named.setdefault(spelling, []).append(name)
        poses, conventions = {}, {}
        for convention, recipes in _CONVENTIONS.items() if rest else ():
            for pose, text in recipes.items():
                terms = list(_recipe(text))
                if pose not in poses and terms[0][0] in named:
                    poses[pose] = [(own, weight) for name, weight in terms for own in named.get(name, ())]
                    conventions[convention] = True
        eyes = [
            number
            for number, joint in enumerate(model.joints)
            if "eye" in joint.name.lower() and _EYE_BONE.search("_".join(_words(joint.name)))
        ]
        if eyes:  # or they would turn twice
            poses = {pose: terms for pose, terms in poses.items() if pose not in LOOKS}
        return cls(poses, list(conventions), eyes, rest) if poses or eyes else None

    def weights(self, pose: Mapping[str, float]) -> dict[str, float]:
        """Of the model's targets, for so much of each pose."""
        weights: dict[str, float] = {}
        for name, amount in pose.items():
            for target, weight in self.poses.get(name, ()) if amount else ():
                rest = self.rest[target]
                weights[target] = min(weights.get(target, rest) + amount * weight, max(rest, 1.0))
        return weights

    def described(self) -> dict[str, list[str]]:
        """For `mozu check`."""
        poses = [*self.poses, *(LOOKS if self.eye_bones else ())]
        return {
            "conventions": self.conventions + ["eye bones"] * bool(self.eye_bones),
            "poses": [pose for pose in POSES if pose in poses],
            "lacks": [pose for pose in POSES if pose not in poses],
        }
