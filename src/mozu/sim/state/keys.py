"""A key item, as it lies about or is carried."""

from dataclasses import dataclass

from mozu.sim.state.hud import Tint

MAX_KEYS = 16  # that one creature carries
KEY_MODEL, GOLD_KEY_MODEL = "models/items/key.bam", "models/items/key_gold.bam"


@dataclass(frozen=True, slots=True)
class KeyItem:
    name: str  # by which doors and scripts ask for it
    title: str = "key.plain"  # a text
    color: Tint = "amber"
    model: str = GOLD_KEY_MODEL
    icon: str = "key"  # a Sign, or a picture's file


def usual_key(name: str) -> KeyItem:
    """What it is like unless a level or a script says otherwise."""
    if name == "silver":
        return KeyItem(name, "key.silver", "blue", KEY_MODEL)
    return KeyItem(name, "key.gold") if name == "gold" else KeyItem(name)
