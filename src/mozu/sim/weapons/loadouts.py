"""What an armoury has on offer, and what a player's choice comes to there."""

from collections.abc import Iterable
from typing import NamedTuple

from mozu.core.errors import CommandError
from mozu.level.entities import Entity
from mozu.sim.definitions.armouries import EVERYTHING, Armoury, words_of
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.weapons import SLOTS, Slot
from mozu.sim.key_validation import loadout_of
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.squads import MOST_MATES

SQUADMATE = "npc_squadmate"
SQUAD = "squad"  # in a written loadout, the word after which come the men


def armoury_of(world: Entity, mode: str, catalog: Catalog) -> Armoury | None:
    """None where nobody chooses, and a player carries all that he finds. A level's is for its mission."""
    if mode != "mission":
        return catalog.armouries.get(mode)
    if not (listed := world.keys.get("armoury", "").strip()):
        return None
    most = round(world.number("squad", 0.0))
    return Armoury(
        listed, " ".join(loadout_of(world, catalog)), most, round(world.number("usual_squad", most))
    )


class Offer(NamedTuple):
    """To one player."""

    choices: dict[Slot, list[str]]
    room: dict[Slot, int]  # that what is issued leaves
    issued: list[str]  # to everybody
    usual: list[str]
    for_squad: list[str]  # a man's own first
    most_men: int
    usual_men: int

    def fitted(self, wish: Loadout) -> Loadout:
        """With nothing that is not on offer, and nothing left open."""
        wanted, weapons = dict.fromkeys([*wish.weapons, *self.usual]), []
        for slot, choices in self.choices.items():
            weapons += [name for name in wanted if name in choices][: self.room[slot]]
        men = ([""] * self.usual_men if wish.squad is None else wish.squad)[: self.most_men]
        return Loadout(weapons, [name if name in self.for_squad else self.for_squad[0] for name in men])

    def refusals(self, wish: Loadout) -> list[str]:
        got = self.fitted(wish)
        lost = [name for name in wish.weapons if name not in (*got.weapons, *self.issued)]
        lost += [f"{name} for the squad" for name in wish.squad or () if name not in ("", *self.for_squad)]
        return lost + [f"a squad of {len(wish.squad or ())}"] * (len(wish.squad or ()) > self.most_men)


def offer_of(armoury: Armoury, catalog: Catalog, carried: Iterable[str] = ()) -> Offer:
    """What he `carried` out of the mission before is on offer too, and is his usual choice."""
    kinds, words = catalog.weapons, words_of(armoury.armoury)
    stock = {name for name in kinds if (name in words or EVERYTHING in words) and f"-{name}" not in words}
    usual, own = ([name for name in each if name in kinds] for each in (words_of(armoury.loadout), carried))
    issued = [name for name in usual if name not in stock or kinds[name].carried_as == "none"]
    issued += [name for name in own if kinds[name].carried_as == "none" and name not in issued]
    names = sorted({*stock, *own} - {*issued}, key=lambda name: (kinds[name].group, name))
    choices = {slot: [name for name in names if kinds[name].carried_as == slot] for slot in SLOTS}
    room = {
        slot: max(most - sum(kinds[name].carried_as == slot for name in issued), 0)
        for slot, most in SLOTS.items()
    }
    man = catalog.enemies.get(SQUADMATE)
    guns = [name for name in choices["primary"] if name in stock and not kinds[name].missile]
    for_squad, most = (list(dict.fromkeys([man.weapon, *guns])), armoury.squad) if man else ([], 0)
    men = most if armoury.usual_squad is None else min(armoury.usual_squad, most)
    return Offer(choices, room, issued, own + usual, for_squad, most, men)


def read_loadout(words: list[str], catalog: Catalog) -> Loadout:
    """Weapons; and after `squad`, how many men, or a weapon for each. Raises CommandError."""
    at = words.index(SQUAD) if SQUAD in words else len(words)
    weapons, men = list(dict.fromkeys(words[:at])), words[at + 1 :]
    if len(men) == 1 and men[0].isdecimal():
        men = [""] * int(men[0][:3])
    kinds = [catalog.weapon(name) for name in (*weapons, *filter(None, men))][: len(weapons)]
    for slot, most in SLOTS.items():
        if (
            len(own := [name for name, kind in zip(weapons, kinds, strict=True) if kind.carried_as == slot])
            > most
        ):
            raise CommandError(
                f"a loadout has room for {most} in the {slot} slot, but this has {', '.join(own)}"
            )
    if len(men) > MOST_MATES:
        raise CommandError(f"a squad has at most {MOST_MATES} men")
    return Loadout(weapons, men if at < len(words) else None)


def written(loadout: Loadout) -> list[str]:
    """As `read_loadout` takes it. Each man must have a weapon."""
    return loadout.weapons + ([] if loadout.squad is None else [SQUAD, *loadout.squad])
