"""Console phrases and readings that the tests of weapons share."""

import numpy as np

from scenes import box

WEAPONS = "club pistol uzi ak47 m16a2 g36c sniper lmg shotgun rocket grenade claymore mine flare".split()  # noqa: SIM905
GUNS = [*WEAPONS[1:9], "pistol_suppressed"]
TOOLS = ["pistol_suppressed", "smoke", "flashbang", "stone", "binoculars"]
PEACE = "god; ignoreall"


def hold(control, ticks=1):
    return f"+{control}; wait {ticks}; -{control}; wait 1"


TAP = hold("attack")


def take(weapon):
    return f"give {weapon}; wait 120"


def wall(texture, thickness, y=4.0):
    return box((-4, y, 0), (4, y + thickness, 3), texture)


def soldier(x, y, name="target", kind="npc_heavy"):
    return f"spawn {kind} {x} {y} 0 180 {name}"


def count_shots(player, commands):
    return len(player.events(commands, "shot"))


def rounds(state):
    return state["ammo"] + state["reserve"]


def damage_to(events, name="target"):
    return sum(event["damage"] for event in events if event["kind"] == "hit" and event["target"] == name)


def angles_of(shots):
    """(shots, 2): degrees to the right of and above +Y."""
    ways = np.array([shot["dir"] for shot in shots])
    return np.degrees(np.arctan(ways[:, [0, 2]] / ways[:, 1:2]))


def entity_state(player, name):
    return player.run(f"dump entity {name}")[0]
