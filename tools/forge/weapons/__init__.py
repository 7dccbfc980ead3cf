"""The weapons, modelled in millimetres from the real ones' dimensions."""

from collections.abc import Callable
from pathlib import Path

from forge.weapons.ak47 import ak47
from forge.weapons.assembly import Article, Weapon
from forge.weapons.binoculars import binoculars
from forge.weapons.club import club
from forge.weapons.g36c import g36c
from forge.weapons.lmg import lmg
from forge.weapons.m16a2 import m16a2
from forge.weapons.ordnance import claymore, flare, flashbang, grenade, mine, smoke, stone
from forge.weapons.pistol import pistol, pistol_suppressed
from forge.weapons.rocket import rocket, rocket_round
from forge.weapons.shotgun import shotgun
from forge.weapons.sniper import sniper
from forge.weapons.supplies import ammo, armour, case_pistol, case_rifle, case_shell, health, key, key_gold
from forge.weapons.uzi import uzi

_MODELS: dict[str, tuple[Callable[[], Weapon | Article], ...]] = {
    "weapons": (
        *(club, pistol, uzi, ak47, m16a2, g36c, sniper, lmg, shotgun, rocket, grenade, claymore, mine, flare),
        *(pistol_suppressed, smoke, flashbang, stone, binoculars),
        *(rocket_round, case_rifle, case_pistol, case_shell),
    ),
    "items": (health, ammo, armour, key, key_gold),
}


def _recipe(folder: str, build: Callable[[], Weapon | Article]) -> Callable[[Path], None]:
    return lambda root: build().write(root / "models" / folder / f"{build.__name__}.bam")


RECIPES = {build.__name__: _recipe(folder, build) for folder, builds in _MODELS.items() for build in builds}
