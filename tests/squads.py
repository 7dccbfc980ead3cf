"""Phrases and readings that the tests of soldiers share. The player stands at the origin, facing +Y."""

from scenes import box, room

FAR_AWAY = "setpos -55 -55 0"
HIDEAWAY = room((-57, -57, -0.1), (-53, -53, 3))  # round that place
PLANKS = box((1.5, 2, 0), (8, 2.05, 2.5), "wood_planks")
BEHIND_PLANKS = "setpos 2.8 0.5 0"


def guard(x, y, heading=180, name="guard", kind="npc_soldier"):
    return f"spawn {kind} {x} {y} 0 {heading} {name};"


def rank(count, y=16, gap=3):
    """Abreast and facing the player, named s0, s1 and so on."""
    return "".join(guard((index - (count - 1) / 2) * gap, y, name=f"s{index}") for index in range(count))


def first(events, kind, **fields):
    """The tick of the first such event, or None."""
    return next(
        (each["tick"] for each in events if each["kind"] == kind and fields.items() <= each.items()), None
    )


def follow(player, ticks, step=10):
    """Every actor by name, after each few ticks."""
    dumps = player.run(f"wait {step}; dump actors;" * (ticks // step))
    return [{each["name"]: each for each in dump["items"]} for dump in dumps]


def actions(frames, name="guard"):
    """What he did, in order."""
    done = [frame[name]["action"] for frame in frames]
    return [action for action, before in zip(done, [None, *done], strict=False) if action != before]


def until(player, is_so, ticks):
    """The actors by name once that is so of them, or None if the time runs out."""
    return next((frame for _ in range(ticks // 6) if is_so(frame := follow(player, 6, 6)[0])), None)
