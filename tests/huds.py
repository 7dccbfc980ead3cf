"""Phrases and readings that the tests of the HUD share."""

from itertools import combinations

from mates import squad
from mozu.client.ui.layout import Rect
from mozu.sim.events import Message, PickUp, Ring
from scenes import box, entity

DOOR = entity("func_door", box((0, 1.5, 0), (0.1, 1.6, 2.5), "metal"), angle=-1, wait=-1)
ARSENAL = "club pistol shotgun uzi g36c sniper grenade smoke claymore mine ak47"


def crowd(watcher, objective, radio, message):
    """Brings up every panel that can show beside the others, on a level with the DOOR and the ARSENAL."""
    watcher.run(f"god; subtitles all; {squad()} order quiet; order move 3 9 0; give pistol; wait 30")
    watcher.run(
        "lua game.hud('waves', { text = 'skirmish.wave', detail = 'skirmish.countdown', "
        "values = { wave = 3 }, timer = 10, max = 18 })"
    )
    watcher.run(f"lua game.objective('{objective}', {{ -14, 30, 1 }}); give ak47; wait 2")
    watcher.sim.state.story.radio = None
    watcher.run(
        f"lua game.after(0, function() game.radio('Sato', '{radio}', {{ patience = 0 }}) end); wait 40"
    )
    for event in (
        Message("hud.checkpoint"),
        Message(message),
        Ring(None, (-30.0, 0.0, 2.0)),
        *(
            PickUp("item", "", title, 1, (0, 0, 0), who_id=watcher.game.me.id)
            for title in ("weapon.uzi", "weapon.mine")
        ),
    ):
        watcher.sim.emit(event)
    watcher.run("wait 12")


def items(watcher, commands=""):
    return {each["id"]: each for each in watcher.run(f"{commands}; dump hud")[-1]["items"]}


def collisions(shown):
    rects = {name: Rect(*each["rect"]) for name, each in shown.items()}
    return [(one, other) for one, other in combinations(rects, 2) if rects[one].overlaps(rects[other])]
