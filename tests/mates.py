"""Phrases and readings that the tests of the player's squad share."""

import math

NAMES = "abc"


def squad(count=3):
    """Behind a player at the origin, named a, b and c."""
    places = ((-1.5, -2), (1.5, -2), (0, -3))
    return "".join(
        f"spawn npc_squadmate {x} {y} 0 0 {name};"
        for name, (x, y) in zip(NAMES[:count], places, strict=False)
    )


def places(player, count=3):
    actors = {each["name"]: each for each in player.run("dump actors")[0]["items"]}
    return [actors[name]["pos"] for name in NAMES[:count]]


def furthest(player, place, count=3):
    return max(math.dist(each, place) for each in places(player, count))


def until(player, seconds, kind="order", **fields):
    """All events up to the first such, which must come in time."""
    events = []
    for _ in range(seconds * 4):
        events += player.events("wait 15")
        if any(each["kind"] == kind and fields.items() <= each.items() for each in events):
            return events
    raise AssertionError(f"no {kind} {fields} in {seconds} s: {player.run('dump actors')}")


def of_kind(events, kind, **fields):
    return [each for each in events if each["kind"] == kind and fields.items() <= each.items()]
