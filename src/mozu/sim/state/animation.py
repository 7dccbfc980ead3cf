"""A creature's animation as plain data. Its pose follows from this alone, so poses are never saved."""

from dataclasses import dataclass, field

from mozu.anim.mixer import Mixer
from mozu.core.arrays import Vec
from mozu.geometry.quaternions import Quat


@dataclass(slots=True)
class Foot:
    """A footprint in the world: where a foot stands, or the point that it is swinging over."""

    x: float
    y: float
    z: float
    heading: float
    floor: float = 0.0  # the height that `z` is on its way to
    normal: Vec = (0.0, 0.0, 1.0)
    swing: float = 1.0  # how far through its step it is; 1 while it stands
    swing_length: float = 1.0  # the share of a cycle that this step takes


@dataclass(slots=True)
class AdditiveClip:
    """An additive clip that plays once."""

    clip: str
    weight: float = 1.0
    seconds: float = 0.0


@dataclass(slots=True)
class Wound:
    heading: float  # the way that the hit was going
    zone: str | None
    degrees: float  # how far it knocks the body
    seconds: float = 0.0


@dataclass(slots=True)
class Tumble:
    """The way from where a body or a weapon was let go to where it comes to rest."""

    start: Vec
    start_turn: Quat
    end: Vec
    end_turn: Quat
    duration: float
    seconds: float = 0.0

    @property
    def is_over(self) -> bool:
        return self.seconds >= self.duration


@dataclass(slots=True)
class Corpse:
    turn: Quat  # takes the place of the heading, for it lies along slopes
    death: str | None = None  # the clip
    fall: Tumble | None = None  # None while it is in the air


@dataclass(slots=True)
class AnimState:
    place: Vec = (0.0, 0.0, 0.0)  # the model's origin; on stairs its height follows the feet
    heading: float = 0.0  # of the hips, which lag behind the aim
    feet: list[Foot] = field(default_factory=list)  # left, right
    body_was_at: Vec = (0.0, 0.0, 0.0)
    phase: float = 0.0  # through the cycle of two steps
    is_stepping: bool = False
    grounding: float = 1.0  # how firmly the feet keep to their prints
    air_ticks: int = 0
    lagging: tuple[float, float] = (0.0, 0.0)  # its velocity a moment ago
    lean: tuple[float, float] = (0.0, 0.0)  # degrees forward and to the right, into a change of speed
    peek: float = 0.0  # the share of a lean to the side, -1 being to the left
    tilt: tuple[float, float] | None = None  # the pitch and roll of the ground, for one who lies on it
    aim: tuple[float, float] = (0.0, 0.0)  # heading from the hips', and pitch
    raised: float = 0.0  # 1 with the weapon at the shoulder

    # Layers, from the bottom up.
    gait: Mixer = field(default_factory=Mixer)
    carry: Mixer = field(default_factory=Mixer)  # the arms, for a weapon that is no rifle
    aiming: Mixer = field(default_factory=Mixer)  # above the waist, as is the next
    gesture: Mixer = field(default_factory=Mixer)
    performance: Mixer = field(default_factory=Mixer)  # the whole body, with no manipulator after it
    jolts: list[AdditiveClip] = field(default_factory=list)

    last_shot: int = -1000  # the tick of the last that it has shown
    gun_since: int | None = None  # when the state of the gun that it is showing began
    wound: Wound | None = None
    corpse: Corpse | None = None
    dropped_weapon: Tumble | None = None
    shield_fallen: float = 0.0  # from 0, on his arm, to 1, on the floor
    is_at_rest: bool = False  # dead, with nothing left moving

    def clips(self) -> set[str]:
        mixers = (self.gait, self.carry, self.aiming, self.gesture, self.performance)
        return {each.clip for mixer in mixers for each in mixer.playbacks} | {
            each.clip for each in self.jolts
        }
