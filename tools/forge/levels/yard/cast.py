"""Where the player starts, where the soldiers stand and walk, and the views that the tour photographs."""

from forge.levels.kit.site import Site
from forge.levels.yard.plan import DOCK, GALLERY

START, START_TURN = (11.5, 17.6, 0.1), 15

# None of them can see the start. Each is a place and a compass.
SOLDIERS = (
    ((45.2, 23.4, DOCK), 300),
    ((53.5, 34.8, DOCK), 170),
    ((41.6, 41.1, GALLERY), 230),
    ((17.75, 37.3, 0.2), 340),
    ((47.4, 2.2, 0), 70),
)
# Two more walk these beats, from the first corner on.
BEATS = {
    "hall": ((45.5, 33.2, DOCK), (37, 33.2, DOCK)),
    "back_lane": ((47.5, 47, 0), (62, 47, 0)),
}
PAUSE = 3  # seconds at each corner
# Each is an eye, a compass and a pitch, which is positive downward.
VIEWS = (
    ((11.5, 17.6, 1.62), 15, -5),
    ((34.6, 37.6, GALLERY + 1.2), -12, 7),
    ((19.6, 12, 1.5), 14, -9),
    ((30.5, 12, GALLERY + 1.62), 72, 8),
)


def build(yard: Site) -> None:
    yard.entity("info_player_start", START, START_TURN)
    for (x, y, z), turn in SOLDIERS:
        yard.entity("npc_soldier", (x, y, z + 0.1), turn)
    for name, corners in BEATS.items():
        for index, (x, y, z) in enumerate(corners):
            own, following = f"{name}_{index}", f"{name}_{(index + 1) % len(corners)}"
            yard.entity("path_corner", (x, y, z + 0.1), targetname=own, target=following, wait=PAUSE)
        x, y, z = corners[0]
        yard.entity("npc_soldier", (x, y, z + 0.1), 185, target=f"{name}_0")
    for eye, turn, pitch in VIEWS:
        yard.entity("info_intermission", eye, mangle=f"{pitch} {turn} 0")
