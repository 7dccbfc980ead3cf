"""Seeded humanoids as other people's tools write them, with the truth about each."""

import json
import random
import re
import struct
from dataclasses import dataclass

import numpy as np

from mozu.formats.transforms import compose, decompose
from mozu.geometry.quaternions import about, from_angles

STYLES = ("mixamo", "vroid", "vrm0", "vrm1", "rigify", "unreal", "nameless")
FINGERS = ("thumb", "index", "middle", "ring", "little")
_PARTS = ("shoulder", "upper_arm", "forearm", "hand", "thigh", "shin", "foot", "toe")
_WORDS = {
    "mixamo": "Shoulder Arm ForeArm Hand UpLeg Leg Foot ToeBase",
    "vroid": "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot ToeBase",
    "vrm": "Shoulder UpperArm LowerArm Hand UpperLeg LowerLeg Foot Toes",
    "rigify": "shoulder upper_arm forearm hand thigh shin foot toe",
    "unreal": "clavicle upperarm lowerarm hand thigh calf foot ball",
}
_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (0, 1)], float)
_QUADS = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
_TRIANGLES = np.array([(quad[0], quad[n], quad[n + 1]) for quad in _QUADS for n in (1, 2)])
_Y_UP = np.array([[1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])


def turned(axis, degrees):
    return compose((0, 0, 0), about(axis, np.radians(degrees)))


@dataclass
class Bone:
    parent: str
    place: np.ndarray
    tip: np.ndarray
    girth: float  # 0 for one that moves no skin


class Rig:
    """`bones` are by role, in a T-pose facing +Y, and `pose` turns them. Each one's skin is a box."""

    def __init__(self, seed, style=None):
        self.random = random.Random(seed)
        self.style = style or STYLES[seed % len(STYLES)]
        self.bones, self.pose = {}, {}
        self._build()
        self.names = {role: self._name(role, number) for number, role in enumerate(self.bones)}
        self.fleshy = [role for role, bone in self.bones.items() if bone.girth]

    def _add(self, role, parent, place, tip, girth):
        self.bones[role] = Bone(parent, np.array(place, float), np.array(tip, float), girth)
        return role

    def _chain(self, roles, parent, start, end, girth):
        points = np.linspace(start, end, len(roles) + 1)
        for role, place, tip in zip(roles, points, points[1:], strict=False):
            parent = self._add(role, parent, place, tip, girth)
        return parent

    def _build(self):
        pick, size, maybe = self.random.choice, self.random.uniform, lambda: self.random.random() < 0.5
        leg, trunk, head, is_rigify = size(0.55, 1), size(0.4, 0.6), size(0.2, 0.4), self.style == "rigify"
        ankle, necks = size(0.05, 0.12), 2 if is_rigify else pick((0, 1, 1, 2))
        hip, top = ankle + leg, ankle + leg + trunk
        root = self._add("root", "", (0, 0, 0), (0, 0, 1), 0) if maybe() else ""
        self._add("hips", root, (0, 0, hip + size(-0.03, 0.06)), (0, 0, hip + 0.11), 0.12)
        spine = [f"spine{n}" for n in range(3 if is_rigify else pick((1, 2, 3, 3, 5)))]
        chest = self._chain(spine, "hips", (0, 0, hip + 0.11), (0, 0, top + 0.04), 0.12)
        neck = self._chain(
            [f"neck{n}" for n in range(necks)], chest, (0, 0, top + 0.04), (0, 0, top + 0.13), 0.045
        )
        self._add("head", neck, (0, 0, top + 0.13), (0, 0, top + 0.13 + head), head / 2.2)
        self._has_ends, self._twists = maybe(), "split" if is_rigify else pick(("", "", "split", "beside"))
        self._end("head")
        arm, wide, apart, split = size(0.42, 0.7), size(0.13, 0.25), size(0.07, 0.13), size(0.49, 0.55)
        fingers, joints = pick(((), FINGERS[:2], FINGERS, FINGERS)), pick((2, 3, 3))
        has_collar, has_toe, has_palm, has_locks, has_skirt = (maybe() for _ in range(5))
        drop, bend, spread, squat = (
            pick((0, 0, 45, size(-15, 80))),
            pick((0, size(0, 90))),
            size(0, 12),
            pick((0, 15)),
        )
        for side, x in (("l", -1), ("r", 1)):
            collar = chest
            if has_collar:
                collar = self._add(f"shoulder_{side}", chest, (0.04 * x, 0, top), (wide * x, 0, top), 0.04)
            reaches = np.array(
                [wide, wide + split * arm, wide + arm, wide + arm + (0.09 if fingers else 0.17)]
            )
            hand = self._limb(_PARTS[1:4], side, collar, [(each * x, 0, top) for each in reaches], 0.04)
            for number, finger in enumerate(fingers):
                knuckle, parent = np.array([reaches[3] * x, 0.05 - 0.02 * number, top]), hand
                start, way = knuckle, (0.09 * x, 0, 0)
                if finger == "thumb":
                    start, way = (
                        np.array([(reaches[2] + 0.025) * x, 0.025, top - 0.01]),
                        (0.07 * x, 0.06, -0.02),
                    )
                elif has_palm and self.style in ("unreal", "rigify", "nameless"):
                    base = (0.7 * self.bones[hand].place + 0.3 * knuckle).tolist()
                    parent = self._add(f"palm_{finger}_{side}", hand, base, knuckle, 0.01)
                roles = [f"{finger}_{n + 1}_{side}" for n in range(joints)]
                self._end(self._chain(roles, parent, start, start + way, 0.008))
            points = [(apart * x, 0, z) for z in (hip, ankle + leg / 2, ankle)] + [(apart * x, 0.12, 0.03)]
            foot = self._limb(_PARTS[4:7], side, "hips", points, 0.055)
            if has_toe:
                foot = self._add(f"toe_{side}", foot, points[3], (apart * x, 0.2, 0.03), 0.03)
            self._end(foot)
            self._dress(side, x, has_locks, has_skirt, root)
            y, z, across = (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), (1.0, 0.0, 0.0)
            self.pose |= {f"upper_arm_{side}": turned(y, drop * x), f"forearm_{side}": turned(z, bend * x)}
            self.pose[f"thigh_{side}"] = thigh = turned(y, -spread * x) @ turned(across, squat)
            self.pose[f"shin_{side}"] = shin = turned(across, -2 * squat)
            self.pose[f"foot_{side}"] = (thigh @ shin).T
        if maybe():
            self._chain([f"tail{n}" for n in range(4)], "hips", (0, -0.1, hip), (0, -0.8, hip - 0.3), 0.03)

    def _limb(self, parts, side, parent, points, girth):
        for part, place, tip in zip(parts, np.array(points), points[1:], strict=False):
            role, middle = f"{part}_{side}", (place + tip) / 2
            is_split = self._twists == "split" and part != parts[2]
            parent = self._add(role, parent, place, middle if is_split else tip, girth)
            if self._twists and part != parts[2]:
                twist = self._add(f"twist_{role}", role, middle, tip, girth)
                parent = twist if is_split else role
        return parent

    def _end(self, role):
        if self._has_ends:
            self._add(f"end_{role}", role, self.bones[role].tip, self.bones[role].tip + 0.01, 0)

    def _dress(self, side, x, has_locks, has_skirt, root):
        """Pairs of chains that are no limbs."""
        crown, hips = self.bones["head"].tip, self.bones["hips"].place
        for word, parent, start, way, is_there in (
            ("hair", "head", crown + np.array([0.15 * x, -0.05, -0.05]), (0.1 * x, -0.1, -0.6), has_locks),
            ("skirt", "hips", hips + np.array([0.17 * x, 0, 0]), (0.1 * x, 0, -0.4), has_skirt),
        ):
            if is_there:
                self._chain([f"{word}{n}_{side}" for n in range(4)], parent, start, start + way, 0.02)
        if self.style in ("unreal", "nameless"):
            for end in (f"hand_{side}", f"foot_{side}"):
                self._add(f"ik_{end}", root, self.bones[end].place, self.bones[end].tip, 0)

    def _name(self, role, number):
        if self.style in ("nameless", "vrm0", "vrm1"):
            return f"Bone.{number * 37 % 211:03}"
        return self.usual_name(role, self.style) or f"{'DEF-' * (self.style == 'rigify')}{role}"

    def usual_name(self, role, style):
        """None for a bone that the convention has no word for."""
        part, number, side = re.fullmatch(r"(.*?)_?(\d?)(?:_([lr]))?", role).groups()
        n, big = int(number or 0), (side or "c").upper()
        whole = {"l": "Left", "r": "Right", None: ""}[side]
        word = dict(zip(_PARTS, _WORDS[style].split(), strict=True)).get(part.removeprefix("twist_"))
        is_twist, is_finger, digit = (
            part.startswith("twist_"),
            part in FINGERS,
            part.replace("little", "pinky"),
        )
        if style == "rigify":
            if word or is_finger:
                limb = f"{word}.{big}{'.001' * is_twist}"
                return f"DEF-{limb}" if word else f"DEF-{'f_' * (part != 'thumb')}{digit}.0{n}.{big}"
            vertebra = {"hips": 0, "spine": 1 + n, "neck": 4 + n, "head": 6}.get(part)
            return None if vertebra is None else "DEF-spine" + f".00{vertebra}" * bool(vertebra)
        if style == "unreal":
            if word or is_finger:
                return f"{word}{'_twist_01' * is_twist}_{side}" if word else f"{digit}_0{n}_{side}"
            if part.startswith("palm_"):
                return f"{digit[5:]}_metacarpal_{side}"
            return {"hips": "pelvis", "spine": f"spine_0{n + 1}", "neck": f"neck_0{n + 1}"}.get(part)
        is_central = part in ("hips", "spine", "neck", "head")
        if is_twist or not (word or is_finger or is_central):
            return None
        if style == "mixamo":
            own = word or (f"Hand{digit.title()}{n}" if is_finger else f"{part.title()}{n or ''}")
            return f"mixamorig:{whole}{own}"
        if is_central:
            words = ("Spine", "Chest", "UpperChest") if part == "spine" else (part.title(),)
            word = words[n] if n < len(words) else None
        elif is_finger:
            ranks = ("Metacarpal", "Proximal", "Intermediate", "Distal")
            rank = (*ranks[:2], ranks[3]) if part == "thumb" and self.style == "vrm1" else ranks[1:]
            word = part.title() + (number if style == "vroid" else rank[n - 1])
        return word and (
            f"J_Bip_{big}_{word}" if style == "vroid" else (whole + word)[0].lower() + (whole + word)[1:]
        )

    def _moves(self, pose):
        """For each bone, from the T-pose to this one."""
        moves = {"": np.eye(4)}
        for role, bone in self.bones.items():
            there = compose(bone.place, (0, 0, 0, 1))
            moves[role] = moves[bone.parent] @ there @ pose.get(role, np.eye(4)) @ np.linalg.inv(there)
        return moves

    def _box(self, role):
        bone = self.bones[role]
        if role.startswith("foot"):  # its sole is flat on the floor
            return np.array([bone.place[0], 0.04, 0]) + _CORNERS * (0.04, 0.1, bone.place[2])
        along = bone.tip - bone.place
        across = np.cross(along, np.eye(3)[np.abs(along).argmin()])
        axes = [each / np.linalg.norm(each) * bone.girth for each in (across, np.cross(along, across))]
        return bone.place + _CORNERS @ np.array([*axes, along])

    def write(self, path, poses=(), has_skin=True, without=(), change=None):
        """`poses` make a clip: a second apart, each bone's turn from the T-pose. `change` edits the JSON."""
        pick, size, maybe = self.random.choice, self.random.uniform, lambda: self.random.random() < 0.4
        unit, inner = pick((1, 1, 100, 39.37, 0.01)), pick((1, 1, 100))
        stand = turned((0.0, 0.0, 1.0), pick((180, 180, 0, 90, size(0, 360))))
        stand = _Y_UP @ turned((1.0, 0.0, 0.0), pick((0, 0, 0, 90, -90))) @ stand
        stand = (
            compose(np.array([size(-1, 1), size(-1, 0), 0]) * unit * maybe(), (0, 0, 0, 1), [unit] * 3)
            @ stand
        )
        armature = compose((0, 0, 0), from_angles(0, 90 * maybe(), 0), [1 / inner] * 3)
        is_rolled, is_flat = self.random.random() < 0.8, self.style == "rigify" and pick((0, 1, 2))
        roles = [role for role in self.bones if not role.startswith(without)]
        own = {}  # each joint in the T-pose
        for role in roles:
            roll = from_angles(*(size(-180, 180) * is_rolled for _ in range(3)))
            own[role] = compose(self.bones[role].place, roll, [1 / unit / inner] * 3)
        loose = ("thigh", "upper_arm", "shoulder") if is_flat == 1 else ("",) if is_flat else ()
        parents = {role: "" if role.startswith(loose) else self.bones[role].parent for role in roles}

        def nodes_in(pose):
            moves = self._moves(pose)
            worlds = {"": armature} | {role: stand @ moves[role] @ own[role] for role in roles}
            return worlds, {r: decompose(np.linalg.inv(worlds[parents[r]]) @ worlds[r]) for r in roles}

        askew = {role: compose((0, 0, 0), from_angles(*(size(-20, 20) for _ in range(3)))) for role in roles}
        bound, at_rest = nodes_in(self.pose)
        at_rest = nodes_in(askew)[1] if has_skin and not poses and maybe() else at_rest
        order = self.random.sample(roles, len(roles))
        number = {role: index for index, role in enumerate(order)}
        nodes = [{"name": self.names[role]} | _trs(at_rest[role]) for role in order]
        nodes.append({"name": "Armature"} | _trs(decompose(armature)))
        for role in order:
            nodes[number.get(parents[role], len(order))].setdefault("children", []).append(number[role])
        file = _File({"asset": {"version": "2.0"}, "nodes": nodes, "scenes": [{"nodes": [len(order)]}]})
        self.fleshy = fleshy = [role for role in self.fleshy if role in roles]
        cut, moves = self.random.randrange(1, len(fleshy)) * maybe(), self._moves(self.pose)
        for part in filter(None, (fleshy[:cut], fleshy[cut:]) if has_skin else ()):
            skin = [role for role in order if role in part or not cut or role not in fleshy or len(part) > 9]
            points = [np.c_[self._box(role), np.ones(8)] @ (stand @ moves[role]).T for role in part]
            slots = np.repeat([(skin.index(role), 0, 0, 0) for role in part], 8, axis=0)
            attributes = {
                "POSITION": file.add(np.vstack(points)[:, :3], "VEC3"),
                "NORMAL": file.add(np.tile(_CORNERS - (0, 0, 0.5), (len(part), 1)), "VEC3"),
                "JOINTS_0": file.add(slots, "VEC4", "<u2"),
                "WEIGHTS_0": file.add(np.tile((1, 0, 0, 0), (len(slots), 1)), "VEC4"),
            }
            corners = file.add(
                (_TRIANGLES + 8 * np.arange(len(part))[:, None, None]).ravel(), "SCALAR", "<u2"
            )
            unbind = file.add([np.linalg.inv(bound[role]).T.ravel() for role in skin], "MAT4")
            mesh = file.list("meshes", {"primitives": [{"attributes": attributes, "indices": corners}]})
            skin = file.list(
                "skins", {"joints": [number[role] for role in skin], "inverseBindMatrices": unbind}
            )
            file.json["scenes"][0]["nodes"].append(file.list("nodes", {"mesh": mesh, "skin": skin}))
        if poses:
            file.add_clip([nodes_in(pose)[1] for pose in poses], number)
        if self.style in ("vrm0", "vrm1"):
            table = {name: number[role] for role in roles if (name := self.usual_name(role, "vrm"))}
            old = {"VRM": {"humanoid": {"humanBones": [{"bone": b, "node": n} for b, n in table.items()]}}}
            new = {"VRMC_vrm": {"humanoid": {"humanBones": {b: {"node": n} for b, n in table.items()}}}}
            file.json["extensions"] = old if self.style == "vrm0" else new
            file.json["extensionsUsed"] = list(file.json["extensions"])
        if change:
            change(file)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(file.encoded())
        return path


def _trs(parts):
    return dict(zip(("translation", "rotation", "scale"), parts, strict=True))


class _File:
    def __init__(self, tree):
        self.json, self._data = tree, b""

    def list(self, kind, item):
        self.json.setdefault(kind, []).append(item)
        return len(self.json[kind]) - 1

    def list_skin(self, nodes):
        self.list("skins", {"joints": [*nodes]})
        return nodes

    def add(self, rows, kind, dtype="<f4"):
        data = np.array(rows, dtype).tobytes()
        view = self.list("bufferViews", {"buffer": 0, "byteOffset": len(self._data), "byteLength": len(data)})
        self._data += data + bytes(-len(data) % 4)
        component = 5126 if dtype == "<f4" else 5123
        return self.list(
            "accessors", {"bufferView": view, "componentType": component, "count": len(rows), "type": kind}
        )

    def add_clip(self, frames, nodes):
        times, channels, samplers = self.add(range(len(frames)), "SCALAR"), [], []
        for role, node in nodes.items():
            for column, (path, kind) in enumerate((("translation", "VEC3"), ("rotation", "VEC4"))):
                channels.append({"sampler": len(samplers), "target": {"node": node, "path": path}})
                samplers.append(
                    {"input": times, "output": self.add([each[role][column] for each in frames], kind)}
                )
        self.list("animations", {"name": "mixamo.com", "channels": channels, "samplers": samplers})

    def encoded(self):
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self._data)}]}).encode()
        chunks = ((text + b" " * (-len(text) % 4), b"JSON"), (self._data, b"BIN\0"))
        body = b"".join(struct.pack("<I4s", len(data), kind) + data for data, kind in chunks)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body
