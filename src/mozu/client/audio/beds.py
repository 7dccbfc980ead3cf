"""Loops that are all texture. Each plays a stretch at a time from anywhere, so it never comes round."""

from typing import NamedTuple

from mozu.client.audio.samples import sound_file
from mozu.core.content.mounts import is_from_mod


class Bed(NamedTuple):
    gusts: float = 1.0  # decibels by which each stretch of it may be weaker
    rise: float = 0.02  # how much higher its pitch is at its strongest, and lower at its weakest
    gap: float = 5.0  # seconds between two calls, on average


BEDS = {
    "wind": Bed(6.0, 0.14, 11.0),
    "forest": Bed(5.0, 0.08, 3.2),
    "night": Bed(3.0, 0.015, 6.0),
    "rain": Bed(2.5, 0.04, 50.0),
    "rain_roof": Bed(3.0, 0.03),
    "lake": Bed(3.0, 0.06, 1.5),
    "cave": Bed(3.0, 0.05, 1.2),
    "crows": Bed(2.0, 0.06, 0.45),
    "fire": Bed(2.5, 0.07, 0.9),
    "furnace": Bed(2.0, 0.01),
    "trickle": Bed(1.0, 0.05),
    "torrent": Bed(1.0, 0.03),
    "steam": Bed(2.0, 0.03),
    "underwater": Bed(2.0, 0.08),
    "room": Bed(),
    "flare_burning": Bed(2.0, 0.04),
    "smoke_hiss": Bed(),
}


def bed_of(name: str) -> Bed | None:
    """A mod's loop may be a tune or a speech, so it is played as it is."""
    return BEDS.get(name) if name in BEDS and not is_from_mod(sound_file(name)) else None
