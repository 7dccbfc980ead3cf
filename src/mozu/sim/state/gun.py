"""One weapon in somebody's hands, as plain data."""

from dataclasses import dataclass, field
from typing import Literal

from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import Mode, WeaponKind

GunState = Literal[
    "drawing", "ready", "reloading", "opening", "loading", "closing",
    "striking", "priming", "cooking", "throwing", "lobbing", "placing",
]  # fmt: skip
CLIPS: dict[GunState, str] = {
    "drawing": "draw",
    "ready": "idle",
    "reloading": "reload",
    "opening": "reload_start",
    "loading": "reload_shell",
    "closing": "reload_end",
    "striking": "strike",
    "priming": "prime",
    "cooking": "cook",
    "throwing": "throw",
    "lobbing": "lob",
    "placing": "place",
}
EARLY_PULL = ticks(0.12)  # a tap this long before the gun is ready still fires it


@dataclass(slots=True)
class Trigger:
    """The trigger, with the disconnector that ends a pull and the cam that counts a burst."""

    is_held: bool = False
    is_spent: bool = False  # this pull has done all that it can
    waits_until: int = -1  # the last tick on which a pull that has not fired yet still can
    burst_fired: int = 0

    def pull(self, kind: WeaponKind, tick: int) -> None:
        self.is_held, self.waits_until = True, tick + EARLY_PULL
        if not kind.burst_ratchets:
            self.burst_fired = 0

    def let_go(self) -> None:
        self.is_held = self.is_spent = False

    def is_pulled(self, tick: int) -> bool:
        return not self.is_spent and (self.is_held or tick <= self.waits_until)

    def spend(self) -> None:
        self.is_spent, self.waits_until = self.is_held, -1

    def count_round(self, kind: WeaponKind, mode: Mode) -> None:
        self.waits_until = -1
        if mode == "burst":
            self.burst_fired = (self.burst_fired + 1) % kind.burst
        if mode == "semi" or (mode == "burst" and self.burst_fired == 0):
            self.spend()


@dataclass(slots=True)
class Gun:
    kind: str
    ammo: int  # the chambered round included
    reserve: int
    mode: Mode
    state: GunState = "ready"
    since: int = 0  # the ticks on which that state began and will end
    until: int = 0
    has_acted: bool = False  # in this state: the magazine is in, the grenade has left the hand
    is_tactical: bool = False  # of the last reload
    trigger: Trigger = field(default_factory=Trigger)
    next_shot: float = 0.0  # the tick from which it can fire again
    last_shot: int = -1000
    shots: int = 0
    bloom: float = 0.0  # from 0 at rest to 1 at the worst of sustained fire
    lit_at: int = 0  # the tick on which the fuse of the one in the hand began to burn
    lobbed: str = ""  # the weapon that the free hand is throwing
    is_raised: bool = False  # of binoculars: they stay at the eyes with no button held
    struck: list[int] = field(default_factory=list)  # the creatures that this swing has hit

    def enter(self, state: GunState, tick: int, seconds: float = 0.0) -> None:
        self.state, self.since, self.until, self.has_acted = state, tick, tick + ticks(seconds), False

    @property
    def is_reloading(self) -> bool:
        return self.state in ("reloading", "opening", "loading", "closing")

    @property
    def clip(self) -> str:
        """The name of the clip that shows its state."""
        works_action = self.state in ("reloading", "closing") and not self.is_tactical
        return CLIPS[self.state] + ("_empty" if works_action else "")

    def progress(self, tick: float) -> float:
        """Through its state, from 0 to 1."""
        return min(max((tick - self.since) / max(self.until - self.since, 1), 0.0), 1.0)
