"""Walking and running, computed from the paths of the feet. The left foot lands as each cycle begins."""

import math
from dataclasses import dataclass, replace

import numpy as np

from forge.motion.controls import Controls
from forge.motion.curves import Curve
from forge.motion.solving import clip_of
from forge.motion.stances import AT_EASE, KNEELING, READY, facing, footprints
from forge.people.skeleton import SIDES
from mozu.anim.strides import swing_covered
from mozu.core.arrays import F64
from mozu.formats.model import Clip

# Heading of travel, and where the pelvis points for it: people turn their hips to the way they go, and
# back off at an angle rather than cross their legs.
WAYS = {
    "forward": (0, -4),
    "forward_left": (45, 24),
    "left": (90, 40),
    "back_left": (135, -38),
    "back": (180, -12),
    "back_right": (-135, 22),
    "right": (-90, -60),
    "forward_right": (-45, -38),
}


@dataclass(frozen=True)
class Gait:
    carry: Controls  # the arms and the rifle
    speed: float  # metres a second
    seconds: float  # for two steps
    stance: float  # the share of a cycle that a foot is down
    hips: float  # their mean height
    bob: float  # how far they rise and fall from that
    lowest: float  # the share of a step, after landing, at which they are lowest
    lift: float  # of a swinging foot
    kick: float  # degrees that the heel has risen as the foot leaves
    strike: float  # degrees that the toes are up as it lands
    lean: float  # degrees, of the chest
    track: float = 0.085  # from the line of travel to each foot
    trail: float = 0.04  # how far behind the body the middle of a stance is
    sway: float = 0.018
    twist: float = 7.0  # degrees that the pelvis swings with the legs
    pump: float = 2.0  # degrees that the shoulders swing against it
    blade: float = 0.0  # the chest's heading
    tiptoe: float = 0.0  # degrees that the right heel stays up, for one about to kneel on that side
    way: float = 0.0
    pelvis: float = 0.0

    def towards(self, way: str) -> "Gait":
        """Sideways and backward, steps are shorter and quicker, the knees softer and the back straighter."""
        heading, pelvis = WAYS[way]
        astray = (1 - math.cos(math.radians(heading))) / 2
        awkward, is_backing = min(2 * astray, 1.0), abs(heading) > 90
        return replace(
            self,
            way=heading,
            pelvis=pelvis,
            seconds=round(self.seconds * (1 - 0.12 * awkward - 0.09 * is_backing), 2),
            hips=self.hips - 0.025 * awkward,
            lean=self.lean * (1 - 0.35 * astray),
            lift=self.lift * (1 - 0.45 * awkward),
            twist=self.twist * (1 - 0.4 * awkward),
            trail=-0.03 if is_backing else self.trail * (1 - 0.35 * awkward),
            blade=self.blade * 0.7 + pelvis * 0.3,
        )

    def clip(self, name: str) -> Clip:
        stride = _Stride(self)
        steps = {0.0: "footstep", self.seconds / 2: "footstep"}
        notes = {"speed": self.speed, "stance": self.stance} | footprints(stride.homes)
        return clip_of(name, self.seconds, lambda time: stride.at(time / self.seconds), steps, **notes)


def _ahead(heading: float) -> F64:
    return np.array([-math.sin(math.radians(heading)), math.cos(math.radians(heading)), 0.0])


def _wave(phase: float) -> float:
    return math.cos(2 * math.pi * phase)


class _Stride:
    def __init__(self, gait: Gait) -> None:
        self._gait = gait
        self._travel = _ahead(gait.way)
        backing = abs(gait.way) > 90
        line = (gait.way % 360 - 180) if backing else gait.way  # the way that the legs swing
        toes = gait.pelvis + 0.35 * (line - gait.pelvis)
        self._right = _ahead((line + toes) / 2 - 90)
        centre = -self._travel * gait.trail
        self.homes = gait.carry.but(
            foot_l=centre - self._right * gait.track,
            foot_r=centre + self._right * gait.track,
            sole_l=(toes + 5, 0),
            sole_r=(toes - 7, -gait.tiptoe),
        )
        squareness = math.cos(math.radians(line - toes))
        self._pitch = self._toe_first() if backing else self._heel_first(squareness)
        self._lift = Curve({0: 0, 0.12: 0.38, 0.4: 1, 0.74: 0.5, 0.92: 0.16, 1: 0})
        self._reblading = (
            gait.blade - gait.carry.pelvis[0] - gait.carry.back[0]
        )  # the rifle goes with the chest
        self._leading = -1.0 if backing else 1.0

    def _heel_first(self, squareness: float) -> Curve:
        stance, kick, strike = self._gait.stance, self._gait.kick * squareness, self._gait.strike * squareness
        swing = 1 - stance
        rolling = {0: strike, 0.2 * stance: 0, 0.5 * stance: 0, 0.8 * stance: -0.4 * kick, stance: -kick}
        return Curve(
            rolling
            | {stance + 0.22 * swing: -1.45 * kick, stance + 0.62 * swing: -0.45 * kick}
            | {stance + 0.92 * swing: strike + 2, 1: strike}
        )

    def _toe_first(self) -> Curve:
        stance = self._gait.stance
        return Curve({0: -34, 0.45 * stance: -4, 0.7 * stance: 0, stance: 9, (1 + stance) / 2: -16, 1: -34})

    def _foot(self, side: str, phase: float) -> dict[str, F64]:
        gait, phase = self._gait, phase % 1
        swing = max(phase - gait.stance, 0.0) / (1 - gait.stance)
        along = gait.speed * gait.seconds * (gait.stance / 2 - phase + swing_covered(swing))
        lift = gait.lift * self._lift(swing) * (1 + 0.06 * SIDES[side])  # nobody's two legs are alike
        return {
            f"foot_{side}": getattr(self.homes, f"foot_{side}") + self._travel * along + (0, 0, lift),
            f"sole_{side}": getattr(self.homes, f"sole_{side}") + self._pitch(phase) * (0, 1),
        }

    def at(self, phase: float) -> Controls:
        gait = self._gait
        bounce, late_bounce = (_wave(2 * phase - gait.lowest - lag) for lag in (0, 0.14))
        on_left = _wave(phase - gait.stance / 2)
        stepping, late_stepping = (_wave(phase + 0.04 - lag) * self._leading for lag in (0, 0.07))
        behind = -_ahead(gait.pelvis) * gait.lean * 0.003  # the hips go back as the chest goes forward
        pose = self.homes.but(
            hips=behind - self._right * gait.sway * on_left + (0, 0, gait.hips - gait.bob * bounce),
            pelvis=(
                gait.pelvis - gait.twist * stepping,
                -0.55 * gait.lean + bounce,
                3.5 * _wave(phase - 0.14),
            ),
            **self._foot("l", phase),
            **self._foot("r", phase + 0.5),
        )
        jolt = gait.bob * late_bounce  # the rifle and the head follow the body a moment late
        pose = pose.plus(
            butt=(0, 0, -0.25 * jolt),
            rifle=(1.25 * gait.pump * late_stepping + self._reblading, -60 * jolt, 0),
        )
        chest = (
            gait.blade + gait.pump * stepping,
            -gait.lean - 35 * jolt,
            -1.5 * on_left + 4 * self._travel[0],
        )
        return facing(
            pose, chest, head=(0.2 * gait.pump * late_stepping, -3 - 0.2 * gait.lean - 25 * jolt, 0)
        )


_RUNNING_CARRY = READY.but(
    butt=(0.2, 0.12, 1.34),
    rifle=(16, -20, -14),
    elbow_r=(0.7, -0.7, -0.5),
    elbow_l=(-0.7, -0.2, -0.8),
    clasp=(-8, 0, 12),
)
_SPRINTING_CARRY = _RUNNING_CARRY.but(butt=(0.27, 0.1, 1.15), rifle=(36, 14, -12), elbow_r=(0.6, -0.9, -0.3))

PATROL = Gait(
    AT_EASE, speed=2.0, seconds=0.86, stance=0.53, hips=0.928, bob=0.022, lowest=0.04, lift=0.04, kick=50,
    strike=20, lean=6, trail=0.05, twist=8, pump=3.5, blade=-5,
)  # fmt: skip
WALK = Gait(
    READY, speed=2.0, seconds=0.78, stance=0.55, hips=0.885, bob=0.012, lowest=0.12, lift=0.05, kick=42,
    strike=19, lean=17, track=0.1, trail=0.07, twist=6, pump=1.2, blade=-28,
)  # fmt: skip
RUN = Gait(
    _RUNNING_CARRY, speed=3.8, seconds=0.68, stance=0.33, hips=0.9, bob=0.032, lowest=0.3, lift=0.21,
    kick=56, strike=10, lean=18, track=0.075, trail=0.15, sway=0.012, twist=8, pump=7, blade=-16,
)  # fmt: skip
SPRINT = Gait(
    _SPRINTING_CARRY, speed=6.0, seconds=0.58, stance=0.24, hips=0.89, bob=0.03, lowest=0.22, lift=0.42,
    kick=66, strike=0, lean=27, track=0.07, trail=0.2, sway=0.01, twist=10, pump=13, blade=-8,
)  # fmt: skip
CROUCH_WALK = Gait(
    KNEELING, speed=1.6, seconds=0.8, stance=0.56, hips=0.62, bob=0.012, lowest=0.1, lift=0.05, kick=46,
    strike=14, lean=48, track=0.13, trail=0.05, sway=0.025, twist=8, pump=1.5, blade=-24,
)  # fmt: skip
TURN = Gait(
    READY, speed=0.0, seconds=0.66, stance=0.56, hips=0.93, bob=0.006, lowest=0.15, lift=0.05, kick=11,
    strike=0, lean=6, track=0.15, trail=0.0, sway=0.03, twist=2, pump=1, blade=-22, pelvis=-20,
)  # fmt: skip


def gait_clips() -> list[Clip]:
    gaits = {
        "patrol": PATROL,
        "sprint": SPRINT,
        "turn": TURN,
        "turn_at_ease": replace(TURN, carry=AT_EASE, hips=0.95, lean=2, blade=-5, pelvis=-6, track=0.13),
        "crouch_turn": replace(TURN, carry=KNEELING, hips=0.54, lean=36, kick=16, lift=0.04, tiptoe=38),
    }
    for name, gait in {"walk": WALK, "run": RUN, "crouch_walk": CROUCH_WALK}.items():
        gaits |= {f"{name}_{way}": gait.towards(way) for way in WAYS}
    return [gait.clip(name) for name, gait in gaits.items()]
