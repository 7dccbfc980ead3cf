"""A store whose door is a secret, and a raft that plies across the basin once the guards are dead."""

from forge.levels.kit.site import Site
from forge.levels.pumphouse.plan import BASIN_Y, WATER

STORE = (41.0, 26.0)
RAFT_Y, RAFT_X = BASIN_Y[1] - 2.2, (33.0, 39.5)


def build(works: Site) -> None:
    _store(works.at(*STORE))
    raft = works.brush_entity("func_train", targetname="raft", target="west_bank", speed=32)
    raft.box((RAFT_X[0], RAFT_X[0] + 2), (RAFT_Y, RAFT_Y + 2), (WATER - 0.1, WATER + 0.2), "wood_planks")
    for x, name, other in zip(RAFT_X, ("west_bank", "east_bank"), ("east_bank", "west_bank"), strict=True):
        works.entity("path_corner", (x, RAFT_Y, WATER - 0.1), targetname=name, target=other, wait=3)


def _store(site: Site) -> None:
    """The panel in its west wall is of newer brick."""
    site.box((0, 3), (0, 3.5), (-0.3, 0.05), "concrete")
    site.box((-0.15, 3.15), (-0.15, 3.65), (2.4, 2.55), "concrete")
    site.box((2.75, 3), (0, 3.5), (0.05, 2.4), "brick")
    for y in ((0, 0.25), (3.25, 3.5)):
        site.box((0, 2.75), y, (0.05, 2.4), "brick")
    site.box((0, 0.25), (1.5, 3.25), (0.05, 2.4), "brick")
    site.brush_entity("func_door_secret", 90, wait=-1).box((0, 0.25), (0.25, 1.5), (0.05, 2.4), "brick_grey")
    site.brush_entity("trigger_secret").box((1, 2.75), (0.25, 3.25), (0.05, 2), "trigger")
    site.entity("item_armour", (2, 1, 0.1))
    site.entity("light", (1.6, 1.7, 2.1), light=90)
