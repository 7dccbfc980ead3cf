"""Writes the sample of the present demo format, and what the game itself said as it was recorded.

    PYTHONPATH=src:tests python tests/demo_sample.py

A released format's sample is never written again: every later release must play it as it is.
"""

import json
import shutil
import tempfile
from pathlib import Path

from mozu.net.demo.records import FORMAT_VERSION
from mozu.sim.attendance import join
from scenes import Player, box, entity, level_text, write_mod

SAMPLES = Path(__file__).parent / "app/demos"
SCRIPT = """
game.on("fired", "talk", function()
  game.hud("count", { text = "Crates", value = 1, max = 2 })
  game.dialogue { { "foe", "Stay low." } }
end)
"""
ENTITIES = [
    entity("func_door", box((-5, 3, 0), (-2, 3.2, 3)), targetname="door", angle=0, wait=-1),
    entity("trigger_relay", at=(0, 0, 1), targetname="talk"),
    entity("npc_soldier", at=(0, 5, 0.75), angle=90, targetname="foe"),
    *(entity("npc_squadmate", at=(x, -3, 0.75), targetname=f"mate{x}") for x in (3, 5)),
    entity("prop_physics", at=(3, 6, 0), model="models/props/crate.bam"),
    entity("light", at=(0, 0, 3), targetname="lamp"),
]
STEPS = [
    "fire door; fire lamp; lookat 0 5 1.3; +attack; wait 40",
    "-attack; spawn npc_drone 6 9 3; +left; +grenade; wait 5; -grenade; wait 55",
    "-left; +throwable; wait 2; -throwable; +crouch; wait 70; +grenade; wait 5; -grenade; wait 170",
    "load start; fire talk; wait 30",
]


def told(player):
    """What a demo must say as the game did."""
    me, players, actors = player.run("dump player; dump players; dump actors")
    facts = {name: me[name] for name in ("tick", "weapon", "ammo", "stance")}
    facts["door"] = player.entity("door")["state"]
    facts["events"] = sorted({each["kind"] for each in player.events()})
    places = {each["name"]: [*each["pos"], each["health"]] for each in players["items"] + actors["items"]}
    return facts, places


def write_sample(folder):
    text = level_text(floor=box((-12, -12, -1), (12, 12, 0)), entities=ENTITIES, loadout="ak47 grenade smoke")
    mod = write_mod(folder / "sample", {"maps/sample.map": text, "maps/sample.lua": SCRIPT})
    player = Player(mod / "maps/sample.map", folder / "user", mods=[mod])
    player.run("map sample; god; wait 20")
    join(player.sim, "kei", None)
    player.run("save start; wait 1; events; record sample")
    moments = [(player.run(each), player.game.recorder.length, *told(player))[1:] for each in STEPS]
    player.game.close()
    SAMPLES.mkdir(exist_ok=True)
    shutil.copy(folder / "user/demos/sample.demo", SAMPLES / f"format-{FORMAT_VERSION}.demo")
    (SAMPLES / f"format-{FORMAT_VERSION}.json").write_text(
        "[\n" + ",\n".join(map(json.dumps, moments)) + "\n]\n"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        write_sample(Path(scratch))
