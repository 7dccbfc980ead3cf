"""The town's own models: light enough to be placed by the thousand, and all on one texture."""

from forge.missions.town.models import fronts, hills, home, offices, roofing, shops, signs, street, vehicles
from forge.missions.town.models.catalogue import COOL, WARM, Lamp, put, shine, write_models

__all__ = [
    "COOL",
    "WARM",
    "Lamp",
    "fronts",
    "hills",
    "home",
    "offices",
    "put",
    "roofing",
    "shine",
    "shops",
    "signs",
    "street",
    "vehicles",
    "write_models",
]
