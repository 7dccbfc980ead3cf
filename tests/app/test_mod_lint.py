"""`mozu check` of a mod: files where the game never looks, and names in its tables that nothing has."""

import json

from formats.samples import saved
from mozu.app.bootstrap import assemble
from mozu.app.cli import main
from scenes import box, entity, level_text

GHOUL = 'base = "radioman"\nreinforcement = "npc_solider"\nscript = "ghoul.lua"\n'
LEVEL = level_text(
    floor=box((-4, -4, -1), (4, 4, 0)),
    entities=[
        entity("npc_solider", at=(1, 1, 0)),
        entity("npc_soldier", at=(2, 2, 0), target="hint"),
        entity("trigger_relay", at=(0, 0, 0), targetname="hint", message="town.loters"),
    ],
)
SLIPS = {
    "script/always.lua": ("", "script: the game reads no such folder; did you mean 'scripts'?"),
    "weapons/gun.toml": ("", "weapons: the game reads no such folder; did you mean 'config/weapons'?"),
    "config/enemys/orc.toml": ("", "enemys: the game reads no such folder; did you mean 'config/enemies'?"),
    "config/material.toml": (
        "",
        "material.toml: the game reads no table 'material'; did you mean 'materials'?",
    ),
    "config/weapons/uzi.lua": ("", 'uzi.lua: this never runs, as no file beside it has script = "uzi.lua"'),
    "maps/cryp.lua": ("", "cryp.lua: this never runs, as there is no level 'cryp'; did you mean 'crypt'?"),
    "modes/duel.lua.txt": ("", "duel.lua.txt: this is not read; did you mean 'duel.lua'?"),
    "sounds/howl.mp3": ("", "howl.mp3: the game plays only .ogg and .wav"),
    "config/enemies/ghoul.toml": (
        GHOUL,
        "ghoul.toml:2: there is no class 'npc_solider'; did you mean 'npc_soldier'?",
    ),
    "config/enemies/ghoul.lua": (
        "\ngame.mesage(1)",
        "ghoul.lua:2: there is no game.mesage; did you mean 'message'?",
    ),
    "config/weapons/pistol.toml": (
        '\nsounds = "pistl"',
        "pistol.toml:2: there is no sound 'pistl_shot'; did you mean 'pistol'?",
    ),
    "config/materials.toml": (
        '[jelly]\nsound = "engin"',
        "materials.toml:2: there is no sound 'engin'; did you mean 'engine'?",
    ),
    "config/aliases.toml": (
        'monster_dog = "npc_rushr"',
        "aliases.toml:1: there is no class 'npc_rushr'; did you mean 'npc_rusher'?",
    ),
    "maps/crypt.map": (LEVEL, "unknown class 'npc_solider'; did you mean 'npc_soldier'?"),
}
HARMLESS = (
    "README.md",
    "types/mozu.lua",
    "source/old.map",
    "sources/howl.wav",
    "models/gun.blend",
    ".git/x.lua",
)


def test_each_slip_in_a_mod_is_named_and_nothing_else_is(tmp_path, capsys):
    for name, text in {
        **dict.fromkeys(HARMLESS, ""),
        **{name: each[0] for name, each in SLIPS.items()},
    }.items():
        saved(tmp_path / "mod" / name, text)
    assert main(["check", "--json", str(tmp_path / "mod"), "--config-dir", str(tmp_path)]) == 1
    verdict = json.loads(capsys.readouterr().out)
    wanted = [cause for _, cause in SLIPS.values()]
    wanted += ["the target 'hint' is no path_corner", "did you mean 'town.looters'?"]
    told = [next(filter(each.endswith, wanted), each) for each in verdict["errors"] + verdict["warnings"]]
    assert sorted(told) == sorted(wanted)


def test_a_broken_weapon_is_told_of_once_however_many_files_need_the_weapons(tmp_path, capsys, caplog):
    for name, text in {
        "config/weapons/uzi.toml": "damge = 5",
        "scripts/a.lua": "",
        "scripts/b.lua": "",
    }.items():
        saved(tmp_path / "mod" / name, text)
    mod, alone = str(tmp_path / "mod"), [str(tmp_path / f"mod/scripts/{each}.lua") for each in "ab"]
    for arguments, status, kind in (([mod], 1, "error"), (["--mod", mod, *alone], 0, "warning")):
        assert main(["check", *arguments, "--config-dir", str(tmp_path)]) == status
        (line,) = [each for each in (capsys.readouterr().err + caplog.text).splitlines() if "damge" in each]
        assert line.startswith(f"{kind}: ")


def test_a_game_tells_of_a_misspelt_folder_as_it_starts(tmp_path, caplog):
    saved(tmp_path / "mods/mine/mode/duel.lua", "")
    assemble(tmp_path)
    assert "the game reads no such folder; did you mean 'modes'?" in caplog.text
