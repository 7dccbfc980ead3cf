"""What players may choose from before a game: a level's keys, or a mode's table in config/armouries.toml."""

from typing import Annotated

from msgspec import Meta

from mozu.core.content.tables import Record

ARMOURIES = "config/armouries.toml"
EVERYTHING = "all"
_Men = Annotated[int, Meta(ge=0, le=3)]


class Armoury(Record, frozen=True):
    armoury: str = EVERYTHING  # weapons; one with a minus before it is left out
    loadout: str = "ak47 pistol"  # for one who does not choose. What is not in the armoury, everybody gets.
    squad: _Men = 0  # at most
    usual_squad: _Men | None = None  # for one who does not choose; by default, the most

    def names(self) -> list[str]:
        """Of all the weapons that it mentions."""
        words = words_of(f"{self.armoury} {self.loadout}")
        return [word.removeprefix("-") for word in words if word not in (EVERYTHING, "none")]


def words_of(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()
