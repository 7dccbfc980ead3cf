"""Writes what the tests hold later releases to: the public names, and a sample and a listing of each format.

    PYTHONPATH=src:tests python tests/release.py [names|saves|demos|records]...

Run it for a release, or for a new version of a format. A released version's files are never written again.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

import released_names as names
from compounds import FLOOR, HUTS
from mozu import __version__
from mozu.app.records import files as record_files
from mozu.app.saves import encoding as saving
from mozu.core.content.phrases import Phrase
from mozu.net.demo import records as recording
from scenes import ROOT, Player, box, entity, level_text, write_level, write_mod

SAVES, DEMOS, RECORDS = (ROOT / "tests/app" / each for each in ("saves", "demos", "records"))
SURFACES = ROOT / "tests/surfaces"
SMALL = box((-12, -12, -1), (12, 12, 0))
SOLDIER = entity("npc_soldier", at=(0, 5, 0.75), angle=90, targetname="foe")
DOOR = entity("func_door", box((-5, 3, 0), (-2, 3.2, 3)), targetname="door", angle=0, wait=-1)

SCRIPT = """
game.store("sample", { crates = 2, "kept" })
game.attach("lamp", "door")
game.on("fired", "talk", function()
  game.hud("count", { text = "Crates", value = 1, max = 2 })
  game.dialogue { { "foe", "Stay low." } }
end)
"""
ENTITIES = [
    *(DOOR, SOLDIER, entity("trigger_relay", at=(0, 0, 1), targetname="talk")),
    *(entity("npc_squadmate", at=(x, -3, 0.75), targetname=f"mate{x}") for x in (3, 5)),
    entity("prop_physics", at=(3, 6, 0), model="models/props/crate.bam"),
    entity("misc_barrel", at=(-10, 10, 0)),
    entity("misc_model", at=(10, 10, 0), model="models/props/pallet.bam"),
    entity("item_armour", at=(10, -10, 0)),
    entity("func_breakable", box((-11, -11, 0), (-10, -10, 1)), targetname="lamp"),
    entity("light", at=(0, 0, 3), targetname="lamp"),
]
# Its entities are translated as it is read, and a demo knows them by their numbers after that.
QUAKE = [entity("monster_army", at=(0, 9, 1), angle=90), entity("item_shells", at=(4, 4, 0)), DOOR]
STEPS = [
    "fire door; fire lamp; lookat 0 5 1.3; +attack; wait 40",
    "-attack; spawn npc_drone 6 9 3; +left; +grenade; wait 5; -grenade; wait 55",
    "-left; +throwable; wait 2; -throwable; +crouch; wait 70; +grenade; wait 5; -grenade; wait 170; "
    "save busy",
    "map quake; fire door; wait 10",
    "load start; fire talk; wait 30",
]
BEST = record_files.Best(
    kind="assault",
    level="港",
    source="mod:harbour",
    rung="ours",
    threat=3,
    difficulty="hard",
    mods=("harbour",),
    players=2,
    score=7150,
    seconds=312.35,
    medals=("gold", "swift"),
    progress=Phrase("skirmish.wave", {"wave": "7"}),
    seed="18446744073709551615",
    date="2027-01-01",
    digest="0f",
)


def told(player):
    """What a demo must say as the game did."""
    me, players, actors = player.run("dump player; dump players; dump actors")
    facts = {name: me[name] for name in ("tick", "weapon", "ammo", "stance")}
    facts["door"] = player.entity("door")["state"]
    facts["events"] = sorted({each["kind"] for each in player.events()})
    places = {each["name"]: [*each["pos"], each["health"]] for each in players["items"] + actors["items"]}
    return facts, places


def _play(folder):
    """Leaves a demo and the save `busy`, and gives what the game said after each step."""
    levels = {
        "maps/sample.map": level_text(floor=SMALL, entities=ENTITIES, loadout="ak47 grenade smoke"),
        "maps/sample.lua": SCRIPT,
        "maps/quake.map": level_text(floor=SMALL, entities=QUAKE, rules="quake"),
    }
    mod = write_mod(folder / "sample", levels)
    player = Player(mod / "maps/sample.map", folder, mods=[mod])
    player.run("map sample; god; wait 20; join kei; save start; wait 1; events; record sample")
    moments = [(player.run(each), player.game.recorder.length, *told(player))[1:] for each in STEPS]
    player.game.close()
    return moments


def write_demos(folder):
    moments, stem = _play(folder), DEMOS / f"format-{recording.FORMAT_VERSION}"
    shutil.copy(folder / "demos/sample.demo", stem.with_suffix(".demo"))
    stem.with_suffix(".json").write_text("[\n" + ",\n".join(map(json.dumps, moments)) + "\n]\n")
    names.write_listing(stem.with_suffix(".txt"), names.in_a_demo())


def write_saves(folder):
    _play(folder)
    shutil.copytree(SAVES, folder / "saves", dirs_exist_ok=True)
    player, stem = Player(write_level(folder, *HUTS, floor=FLOOR), folder), f"format-{saving.FORMAT_VERSION}"
    for kind, commands in {
        "": "load format-1",
        "-scene": "load format-1-scene",
        "-busy": "load busy",
        "-operation": f"operation sabotage {folder / 'level.map'} 1 1; god; wait 60",
    }.items():
        player.run(f"{commands}; save {stem}{kind}")
        shutil.copy(folder / f"saves/{stem}{kind}.sav", SAVES)
    names.write_listing(SAVES / f"{stem}.txt", names.in_a_save())


def write_records(folder):
    record_files.RecordFiles(folder).write([BEST])
    stem = RECORDS / f"format-{record_files.VERSION}"
    shutil.copy(next(folder.glob("*.json")), stem.with_suffix(".json"))
    names.write_listing(stem.with_suffix(".txt"), names.in_the_records())


def write_names(folder):
    player = Player(write_level(folder, floor=SMALL, entities=[SOLDIER]), folder)
    names.write_listing(SURFACES / f"{__version__.rpartition('.')[0]}.txt", names.public(player))


if __name__ == "__main__":
    for job in sys.argv[1:] or ("names", "saves", "demos", "records"):
        with tempfile.TemporaryDirectory() as scratch:
            globals()[f"write_{job}"](Path(scratch))
