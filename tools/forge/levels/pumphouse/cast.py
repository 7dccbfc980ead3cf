"""Where the player starts, who guards the works, and what there is to do."""

from forge.levels.kit.site import Point, Site
from forge.levels.pumphouse.court import BELFRY
from forge.levels.pumphouse.plan import GALLERY, GATE, LANE, LENGTH, TOWER, TOWER_DECK

# None of them is looking at the start. Each is a place and a compass.
SOLDIERS = (
    ((44, 19.6, 0), 100),
    ((25.4, 28.6, 0), 340),
    ((15, 27.2, 0), 120),
    ((17, 34.1, GALLERY), 40),
    ((9, 29, GALLERY), 0),
)
# Each is an eye, a compass and a pitch, which is positive downward.
VIEWS = (((9.5, 4, 1.62), 62, -7), ((43, 3.5, 2.2), 142, -3), ((22.5, 25.6, 1.7), 152, -12))


def build(works: Site) -> None:
    works.entity("info_player_start", (GATE - 1.2, -3.4, 0.1), 72)
    for (x, y, z), turn in SOLDIERS:
        works.entity("npc_soldier", (x, y, z + 0.1), turn, deathtarget="guards")
    works.entity(
        "trigger_counter", (GATE, 2, 2), targetname="guards", count=len(SOLDIERS), target="raft", spawnflags=1
    )
    works.entity("trigger_changelevel", (GATE, 1, 2), targetname="way_out", spawnflags=1)
    works.entity("info_reinforcements", (LENGTH - 2, LANE / 2, 0.1), count=2, wait=12)
    works.entity("info_hint", (13, 34.1, GALLERY + 0.1), 270, role="overlook")
    for eye, turn, pitch in VIEWS:
        works.entity("info_intermission", eye, mangle=f"{pitch} {turn} 0")
    switch = (TOWER[0] + 1.3, TOWER[1] + 0.3, TOWER_DECK + 1.3)
    _objective(works, "get_in", switch, active=1, target="stop_pumps")
    _objective(works, "stop_pumps", (5.1, 31.5, GALLERY + 1.3), target="give_signal")
    _objective(works, "give_signal", (*BELFRY, 1.4))


def _objective(works: Site, name: str, place: Point, **keys: str | float) -> None:
    """Each is completed by a switch, not by coming near."""
    works.entity(
        "info_objective", place, None, targetname=name, message=f"pumphouse.{name}", radius=0, **keys
    )
