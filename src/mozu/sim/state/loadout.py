"""What a player has chosen to set out with."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Loadout:
    """Whatever it leaves open, or is not on offer, the level or the mode makes up."""

    weapons: list[str] = field(default_factory=list)
    squad: list[str] | None = None  # each man's weapon, or "" for his usual one
