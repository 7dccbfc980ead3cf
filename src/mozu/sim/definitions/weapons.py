"""A kind of weapon, as config/weapons/NAME.toml gives it. docs/weapon-files.md explains every key."""

from typing import Annotated, Literal

from msgspec import Meta

from mozu.core.content.tables import Record

Mode = Literal["semi", "burst", "auto"]
Slot = Literal["primary", "sidearm", "equipment", "none"]
SLOTS: dict[Slot, int] = {"primary": 2, "sidearm": 1, "equipment": 3}  # how many one sets out with
Seconds = Annotated[float, Meta(ge=0, le=600)]
Degrees = Annotated[float, Meta(ge=0, le=45)]
Metres = Annotated[float, Meta(gt=0, le=10_000)]
Speed = Annotated[float, Meta(ge=0, le=1000)]
Damage = Annotated[float, Meta(ge=0, le=1e6)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Shells(Record, frozen=True):
    """The seconds that each part of a shell-by-shell reload takes."""

    open: Seconds
    each: Seconds
    close: Seconds
    close_empty: Seconds


class Strike(Record, frozen=True):
    """By default, a blow with the butt."""

    damage: Damage = 25.0
    reach: Annotated[float, Meta(gt=0, le=20)] = 1.6
    duration: Seconds = 0.6
    frames: tuple[Seconds, Seconds] = (0.16, 0.28)


class Throw(Record, frozen=True):
    speed: Annotated[float, Meta(gt=0, le=1000)] = 16.0
    prime: Seconds = 0.45
    longest_hold: Seconds = 1.5
    duration: Seconds = 0.5
    release: Seconds = 0.12
    fuse: Seconds = 3.2
    bounce: Share = 0.3
    friction: Annotated[float, Meta(ge=0, le=10)] = 0.7


class Trap(Record, frozen=True):
    duration: Seconds = 0.9
    release: Seconds = 0.55
    senses: Metres = 1.6
    delay: Seconds = 0.25


class Missile(Record, frozen=True):
    model: str
    speed: Annotated[float, Meta(ge=0.01, le=1000)]


class Blast(Record, frozen=True):
    damage: Damage
    radius: Annotated[float, Meta(gt=0, le=1000)]
    push: Speed = 9.0
    cone: Annotated[float, Meta(gt=0, le=360)] = 360.0


class Flame(Record, frozen=True):
    reach: Metres


class Smoke(Record, frozen=True):
    radius: Annotated[float, Meta(ge=0.5, le=30)] = 4.5
    spreads: Seconds = 3.0
    seconds: Seconds = 24.0
    opacity: Share = 0.8
    color: tuple[Share, Share, Share] = (0.86, 0.86, 0.84)


class Stun(Record, frozen=True):
    radius: Annotated[float, Meta(gt=0, le=1000)] = 14.0
    blinds: Seconds = 5.0
    deafens: Seconds = 8.0


class Distraction(Record, frozen=True):
    loudness: Metres = 14.0


class Spotting(Record, frozen=True):
    range: Metres = 250.0
    cone: Annotated[float, Meta(gt=0, le=180)] = 7.0
    dwell: Seconds = 0.6
    lasts: Seconds = 30.0


class WeaponKind(Record, frozen=True):
    title: str
    model: str
    clips: str
    sounds: str
    group: Annotated[int, Meta(ge=1, le=6)]
    draw: Seconds
    action: Literal["shoot", "strike", "throw", "place", "look"] = "shoot"
    hold: Literal["rifle", "pistol", "launcher", "hand", "binoculars"] = "rifle"
    part_clips: str = "models/clips/rifle_parts.glb"  # what its parts do in other people's hands
    slot: Slot | None = None  # in a loadout
    useful_range: Metres = 40.0
    script: str = ""
    base: str = ""

    magazine: Annotated[int, Meta(ge=0, le=100_000)] = 0
    spare_magazines: Annotated[int, Meta(ge=0, le=1000)] = 0
    chambers: bool = False
    reload_tactical: Seconds = 2.0
    reload_empty: Seconds = 3.0

    modes: Annotated[tuple[Mode, ...], Meta(min_length=1)] = ("semi",)
    rounds_per_minute: Annotated[float, Meta(ge=1, le=3600)] = 60.0
    burst: Annotated[int, Meta(ge=1, le=1000)] = 3
    burst_ratchets: bool = False

    damage: Damage = 0.0
    penetration: Annotated[float, Meta(ge=0, le=1000)] = 1.0
    range: Metres = 600.0
    pellets: Annotated[int, Meta(ge=1, le=100)] = 1
    pellet_spread: Degrees = 0.0
    loudness: Annotated[float, Meta(ge=0, le=10_000)] = 45.0

    spread: Degrees = 0.0
    spread_aimed: Degrees = 0.0
    bloom: Degrees = 0.0
    climb: Degrees = 0.0
    bloom_rounds: Annotated[float, Meta(ge=1, le=1000)] = 10.0
    recovery: Annotated[float, Meta(gt=0, le=60)] = 0.6

    optic: Annotated[float, Meta(ge=1, le=50)] = 1.0
    reticle: str = ""
    flash: Annotated[float, Meta(ge=0, le=10)] = 0.0
    case: Literal["", "pistol", "rifle", "shell"] = ""
    eject_after: Seconds = 0.0
    tracer_every: Annotated[int, Meta(ge=0, le=1000)] = 0

    strike: Strike = Strike()
    throw: Throw = Throw()
    trap: Trap = Trap()
    shells: Shells | None = None
    missile: Missile | None = None
    blast: Blast | None = None
    flame: Flame | None = None
    smoke: Smoke | None = None
    stun: Stun | None = None
    distraction: Distraction | None = None
    spotting: Spotting | None = None

    def __post_init__(self) -> None:
        if self.magazine == 0 and self.action not in ("strike", "look"):
            raise ValueError("Must be at least 1 for anything but a club or binoculars - at `$.magazine`")
        if not self.goes_off and (self.missile or self.action == "place"):
            raise ValueError("a missile or a trap needs a [blast] table, or [smoke], [stun] or a script")
        if self.distraction and self.action != "throw":
            raise ValueError('a [distraction] needs `action = "throw"`')
        if self.spotting and not self.can_aim:
            raise ValueError('[spotting] needs `action = "look"`, or a gun')

    @property
    def goes_off(self) -> bool:
        is_scripted = self.script and not (self.action == "throw" and (self.flame or self.distraction))
        return bool(self.blast or self.smoke or self.stun or is_scripted)

    @property
    def carried_as(self) -> Slot:
        if self.slot or self.action == "strike":
            return self.slot or "none"
        return "equipment" if self.action != "shoot" else "sidearm" if self.hold == "pistol" else "primary"

    @property
    def can_aim(self) -> bool:
        return self.action in ("shoot", "look")

    @property
    def is_consumed(self) -> bool:
        """Whether the weapon is its own ammunition, as a grenade is."""
        return self.action in ("throw", "place")

    @property
    def is_suppressed(self) -> bool:
        return self.action == "shoot" and self.loudness < 10.0

    @property
    def fastest_mode(self) -> Mode:
        return max(self.modes, key=("semi", "burst", "auto").index)

    @property
    def safe_range(self) -> float:
        """Metres within which its own blast would reach whoever used it."""
        return self.blast.radius if self.blast else 0.0
