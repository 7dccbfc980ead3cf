"""Manipulators: what is done to a character round its pose and its draw. Each creature has its own list.

They are plain data in the state, so they are hashed and saved, and hit boxes follow what they do.
"""

import math
from collections.abc import Callable
from typing import Annotated, Any, Literal, Protocol, get_args

import msgspec
from msgspec import Meta

from mozu.anim.constraints import FlinchBend
from mozu.anim.mixer import smoothstep
from mozu.anim.pose_batch import PoseBatch
from mozu.core.arrays import Vec
from mozu.core.errors import CommandError, did_you_mean
from mozu.geometry.quaternions import about, from_angles, inverse, multiply
from mozu.geometry.rigid import Transform
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.clock import TICK
from mozu.sim.definitions.bones import Posed
from mozu.sim.definitions.characters import CharacterRig, HeldWeapon
from mozu.sim.state.animation import AnimState

Locate = Callable[[str | Vec], Vec | None]  # where a name or a point now is; None if nothing has that name
_Metres = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Degrees = Annotated[float, Meta(ge=-180.0, le=180.0)]
_Share = Annotated[float, Meta(ge=0.0, le=1.0)]

_PEEK = 52.0  # degrees, which bring the head to where a full lean has the eye
_CHEEK = 2.6  # degrees to the left, for the head is carried to the right, the more so on a weapon's stock
_NECK_HEADING, _NECK_PITCH = 70.0, 40.0  # degrees that a head turns from the aim
_OUT_OF_SIGHT = 120.0  # degrees from the aim, beyond which it does not try
_HEAD_SPEED = 0.15  # of what is left to turn, in a tick
_HAND_SPEED = 0.25  # likewise
_REACHING = TICK / 0.4  # of the way, in a tick


class Drawn(Protocol):
    """A character as the view has it."""

    def glow(self, color: Vec | None) -> None:
        """Adds light from all round to the body; 1 is glaring. None takes it away."""


class Manipulator(msgspec.Struct, tag_field="kind"):
    """Five hooks, each called in the order of the creature's list. Only the first may change any state."""

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def part(self) -> str:
        """A creature has at most one of a kind for each."""
        return ""

    def before_pose(self, anim: AnimState, eye: Vec, locate: Locate) -> None:
        """Once a tick, when the character has chosen its clips and moved its feet."""

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        """Adds steps to those of the clips, whenever a pose is needed. One kernel takes everybody's."""

    def after_solve(self, posed: Posed) -> None:
        """Changes the finished pose, which even a death does not cover."""

    def before_draw(self, drawn: Drawn, anim: AnimState, between_ticks: float) -> None:
        """For each frame."""

    def after_draw(self, drawn: Drawn) -> None:
        """When that frame is over, even if this has been removed meanwhile."""


class Lean(Manipulator, tag="lean"):
    """Tips the body into a change of speed."""

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        forward, right = anim.lean
        build.lean.fill(rows, forward, right)


class Aim(Manipulator, tag="aim"):
    """Bends the spine and arms from the hips' heading to the aim, and out to the side in a lean."""

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        heading, pitch = anim.aim
        if anim.tilt:
            build.lying_pitch.fill(rows, 0.0, pitch)
            rows.swing(build.neck, from_angles(heading, 0.0, 0.0))
            return
        build.aim_pitch.fill(rows, 0.0, pitch)
        build.aim_heading.fill(rows, heading, 0.0)
        if anim.peek:
            degrees = _PEEK * anim.peek - (1.0 + 4.0 * anim.raised) * _CHEEK * abs(anim.peek)
            rows.swing(build.peek, about(direction(heading), math.radians(degrees)))


class Flinch(Manipulator, tag="flinch"):
    """Knocks the body away from the last hit."""

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        wound = anim.wound
        if wound and wound.seconds < FlinchBend.SECONDS:
            bend = build.flinches.get(wound.zone, build.flinches[None])
            bend.fill(rows, wound.heading - anim.heading, wound.degrees, wound.seconds)


class Hands(Manipulator, tag="hands"):
    """The right hand keeps a longer or shorter stock at the shoulder, and the left goes to its grip."""

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        if held is None:
            return
        holding = 1.0 - anim.gesture.noted(rows.rig, "hand_free") if anim.gesture.playbacks else 1.0
        if anim.grounding < 1.0:  # on a ladder
            holding *= max(1.0 - anim.gait.noted(rows.rig, "hand_free"), anim.aiming.coverage)
        if any(held.shift):
            build.firing_hand.fill(rows, held.shift, holding)
        if build.is_rebuilt:
            build.support_within_reach(rows, held, holding)
        elif held.support and build.shield_joint is None:
            build.support_hand.fill(rows, held.support, holding)


class Feet(Manipulator, tag="feet"):
    """Puts each foot on its footprint."""

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        if anim.grounding > 0.0 and anim.feet:
            rows.plant(build.feet[0], anim.feet[0], anim.place, anim.heading, anim.grounding)
            rows.plant(build.feet[1], anim.feet[1], anim.place, anim.heading, anim.grounding)


class LookAt(Manipulator, tag="look_at"):
    """Turns the head to a point, or to whatever has a name, as far as a neck goes."""

    target: str | tuple[_Metres, _Metres, _Metres] = "player"
    turned: tuple[_Degrees, _Degrees] = (0.0, 0.0)  # heading and pitch, from the aim's

    def before_pose(self, anim: AnimState, eye: Vec, locate: Locate) -> None:
        heading = pitch = 0.0
        if (point := locate(self.target)) and point[:2] != eye[:2]:
            heading, pitch = angles_towards(eye, point)
            heading, pitch = wrapped(heading - anim.heading - anim.aim[0]), pitch - anim.aim[1]
            if abs(heading) > _OUT_OF_SIGHT:
                heading = pitch = 0.0
        self.turned = (
            _nearer(self.turned[0], heading, _NECK_HEADING),
            _nearer(self.turned[1], pitch, _NECK_PITCH),
        )

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        (heading, pitch), (left, up) = anim.aim, self.turned
        looking = from_angles(heading + left, pitch + up, 0.0)
        rows.swing(build.neck, multiply(looking, inverse(from_angles(heading, pitch, 0.0))))


class Reach(Manipulator, tag="reach"):
    """Stretches a hand out to a point, or to whatever has a name, while that is not behind him."""

    target: str | tuple[_Metres, _Metres, _Metres] = "player"
    hand: Literal["left", "right"] = "left"
    point: tuple[_Metres, _Metres, _Metres] = (0.0, 0.5, 1.2)  # where the hand is going, in his own space
    share: _Share = 0.0  # of the way there from where the clips have it

    @property
    def part(self) -> str:
        return self.hand

    def before_pose(self, anim: AnimState, eye: Vec, locate: Locate) -> None:
        wanted = 0.0
        if point := locate(self.target):
            own = Transform(anim.place, from_angles(anim.heading, *(anim.tilt or (0.0, 0.0)))).inverse(point)
            if own[1] > -0.2:
                wanted = 1.0
                self.point = ahead(
                    self.point, ahead(own, self.point, -1.0), _HAND_SPEED if self.share else 1.0
                )
        self.share = min(max(wanted, self.share - _REACHING), self.share + _REACHING)

    def after_pose(
        self, rows: PoseBatch, build: CharacterRig, anim: AnimState, held: HeldWeapon | None
    ) -> None:
        if self.share:
            hand = build.skeleton.index[f"hand_{self.hand[0]}"]
            rows.reach(hand, (0.0, 0.0, 0.0), -1, self.point, smoothstep(self.share))


class _OfBone(Manipulator):
    bone: str

    @property
    def part(self) -> str:
        return self.bone


class TurnBone(_OfBone, tag="turn_bone"):
    """Turns a bone further, about axes that are the body's own while it is at rest."""

    heading: _Degrees = 0.0
    pitch: _Degrees = 0.0
    roll: _Degrees = 0.0

    def after_solve(self, posed: Posed) -> None:
        if (joint := posed.body.joint(self.bone)) is not None:
            axes, turn = posed.frame(joint).turn, from_angles(self.heading, self.pitch, self.roll)
            posed.turn(joint, multiply(multiply(axes, turn), inverse(axes)))


class ScaleBone(_OfBone, tag="scale_bone"):
    """Makes a bone and all that hangs from it larger or smaller."""

    scale: Annotated[float, Meta(ge=0.0, le=4.0)] = 1.0

    def after_solve(self, posed: Posed) -> None:
        if (joint := posed.body.joint(self.bone)) is not None:
            posed.scale(joint, self.scale)


class HitFlash(Manipulator, tag="hit_flash"):
    """Lights the body up when it is hit."""

    color: tuple[_Share, _Share, _Share] = (1.0, 0.15, 0.1)
    seconds: Annotated[float, Meta(gt=0.0, le=FlinchBend.SECONDS)] = 0.2  # a wound grows no older

    def before_draw(self, drawn: Drawn, anim: AnimState, between_ticks: float) -> None:
        if anim.wound and anim.wound.seconds < self.seconds:
            age = max(anim.wound.seconds - (1.0 - between_ticks) * TICK, 0.0)
            red, green, blue = (each * (1.0 - age / self.seconds) for each in self.color)
            drawn.glow((red, green, blue))

    def after_draw(self, drawn: Drawn) -> None:
        drawn.glow(None)


# A new kind is added here.
AnyManipulator = Lean | Aim | Flinch | Hands | Feet | LookAt | Reach | TurnBone | ScaleBone | HitFlash
MAX_MANIPULATORS = 64
KINDS: dict[str, type[AnyManipulator]] = {each.kind(): each for each in get_args(AnyManipulator)}
Manipulators = Annotated[tuple[AnyManipulator, ...], Meta(max_length=MAX_MANIPULATORS)]
# What everybody starts with. They have no fields and only `after_pose`, so the other hooks pass them by.
STANDARD: Manipulators = (Lean(), Aim(), Flinch(), Hands(), Feet())


class Manipulated(Protocol):
    name: str
    manipulators: Manipulators


def make_manipulator(kind: str, fields: dict[str, Any]) -> AnyManipulator:
    """Numbers may be given as text. Raises CommandError."""
    known = _class_of(kind).__struct_fields__
    for key in fields:
        if key not in known:
            raise CommandError(f"{kind} has no '{key}'{did_you_mean(key, known)}")
    try:
        return msgspec.convert(fields, KINDS[kind], strict=False)
    except msgspec.ValidationError as error:
        raise CommandError(f"{kind}: {str(error).replace('`', '').replace('$.', '')}") from None


def add_manipulator(creature: Manipulated, new: AnyManipulator, before: str = "") -> None:
    """It goes before the kind named, else in the place of its own kind, else last. Raises CommandError."""
    own, slot = list(creature.manipulators), (new.kind(), new.part)
    slots = [(each.kind(), each.part) for each in own]
    if slot not in slots and len(own) >= MAX_MANIPULATORS:
        raise CommandError(f"a creature has at most {MAX_MANIPULATORS} manipulators")
    place = _place_of(creature, before) if before else [*slots, slot].index(slot)
    own.insert(place, new)
    creature.manipulators = tuple(
        each for at, each in enumerate(own) if at == place or (each.kind(), each.part) != slot
    )


def remove_manipulator(creature: Manipulated, kind: str) -> None:
    """Raises CommandError."""
    _place_of(creature, kind)
    creature.manipulators = tuple(each for each in creature.manipulators if each.kind() != kind)


def _class_of(kind: str) -> type[AnyManipulator]:
    if kind not in KINDS:
        others = did_you_mean(kind, KINDS) or f"; there are {', '.join(KINDS)}"
        raise CommandError(f"there is no manipulator '{kind}'{others}")
    return KINDS[kind]


def _place_of(creature: Manipulated, kind: str) -> int:
    wanted, own = _class_of(kind), [type(each) for each in creature.manipulators]
    if wanted not in own:
        raise CommandError(f"{creature.name} has no manipulator '{kind}'")
    return own.index(wanted)


def _nearer(degrees: float, wanted: float, most: float) -> float:
    return degrees + (min(max(wanted, -most), most) - degrees) * _HEAD_SPEED
