"""The definitions for editors, and the declarations that they are written from."""

import json
import re
import shutil
import subprocess

import pytest

from formats.samples import saved
from mozu.app.cli import main
from mozu.app.tools.editor.lua_definitions import DEFINITIONS, SETTINGS, definitions_text
from mozu.script.api import FUNCTIONS
from mozu.script.compiler.chunks import compiled
from scenes import ROOT, box


def test_every_function_of_the_game_is_declared_with_its_help(play):
    player = play(floor=box((-2, -2, -1), (2, 2, 0)))
    events = player.events("lua for name in pairs(game) do game.message(name) end", "message")
    assert sorted(each["text"] for each in events) == sorted(FUNCTIONS)
    assert [name for name, each in FUNCTIONS.items() if not each.help] == []


def test_the_shipped_definitions_are_current_and_name_only_types_that_they_define():
    text = definitions_text()
    assert (ROOT / DEFINITIONS).read_text("utf-8") == text, "run: python -m forge manual"
    assert compiled(text.encode(), b"script")
    defined = set(re.findall(r"^---@(?:class|alias) (mozu\.[\w.]+)", text, re.MULTILINE))
    assert set(re.findall(r"\bmozu\.[\w.]*\w", text)) == defined
    assert '---@overload fun(event: "death", handler: fun(event: mozu.events.death))' in text


def test_a_mod_gets_definitions_with_its_own_words_and_keeps_its_settings(tmp_path):
    saved(tmp_path / "config/enemies/ghoul.toml", "")
    command = ["definitions", str(tmp_path), "--config-dir", str(tmp_path / "user")]
    assert main(command) == 0
    assert '---| "npc_ghoul"' in (tmp_path / DEFINITIONS).read_text("utf-8")
    assert json.loads((tmp_path / SETTINGS).read_text())["runtime.version"] == "Lua 5.5"
    saved(tmp_path / SETTINGS, "{}")
    assert main(command) == 0 and (tmp_path / SETTINGS).read_text() == "{}"


@pytest.mark.skipif(not shutil.which("lua-language-server"), reason="it is not installed")
def test_the_language_server_passes_our_scripts_and_catches_a_slip(tmp_path):
    for folder in ("maps", "modes", "examples"):
        for script in (ROOT / folder).rglob("*.lua"):
            saved(tmp_path / "mod" / script.relative_to(ROOT), script.read_bytes())
    saved(tmp_path / "mod/maps/slip.lua", 'game.mesage("hi")')
    assert main(["definitions", str(tmp_path / "mod"), "--config-dir", str(tmp_path)]) == 0
    options = [
        "--check=mod",
        "--check_format=json",
        f"--logpath={tmp_path}",
        f"--metapath={tmp_path / 'meta'}",
    ]
    subprocess.run(
        ["lua-language-server", *options], cwd=tmp_path, capture_output=True, check=False, timeout=300
    )
    found = json.loads((tmp_path / "check.json").read_text())
    told = [(file.rpartition("/")[2], each["message"]) for file, own in found.items() for each in own]
    assert told == [("slip.lua", "Undefined field `mesage`.")]
