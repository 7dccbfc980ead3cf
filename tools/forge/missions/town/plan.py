"""Where Minase's streets run, in metres. The player comes from the south; the square is in the north-east.

Each area is its west, east, south and north edges. All lie on a grid of bays, as the houses do.
"""

Area = tuple[float, float, float, float]

BAY = 2.0
CEILING = 2.9
FLOOR = 0.04  # indoors
WALL = 0.2

TOWN: Area = (-6, 126, -22, 104)
CANAL: Area = (4, 66, 40, 46)
CANAL_BED, WATER = -1.5, -1.15
FOUNTAIN = (63, 79)
TOWER = (52, 88)

# Everywhere under the sky that can be walked, and what it is paved with.
STREETS: dict[str, tuple[Area, str]] = {
    "bus turn": ((4, 18, -14, 0), "asphalt"),
    "high street": ((8, 14, 0, 20), "asphalt"),
    "back alley": ((24, 28, 2, 20), "concrete_floor"),
    "lantern street": ((8, 50, 20, 26), "stone_paving"),
    "bridge street": ((44, 50, 26, 36), "stone_paving"),
    "police alley": ((56, 60, 20, 36), "concrete_floor"),
    "south quay": ((4, 66, 36, 40), "stone_paving"),
    "north quay": ((4, 66, 46, 50), "stone_paving"),
    "bath lane": ((20, 24, 50, 60), "concrete_floor"),
    "school yard": ((6, 36, 60, 76), "dirt"),
    "school corner": ((30, 36, 76, 84), "dirt"),
    "school lane": ((36, 48, 68, 74), "asphalt"),
    "square": ((48, 78, 64, 92), "stone_paving"),
    "canal street": ((56, 62, 50, 64), "asphalt"),
    "pass road": ((78, 124, 76, 82), "asphalt"),
    "brewery alley": ((88, 92, 82, 96), "concrete_floor"),
    "brewery yard": ((92, 98, 92, 96), "concrete_floor"),
}


def is_outdoors(x: float, y: float) -> bool:
    areas = [CANAL, *(area for area, _ in STREETS.values())]
    return any(west <= x <= east and south <= y <= north for west, east, south, north in areas)
