"""No name that a mod, a level or a save chose finds a file of the user's, and no bind of a mod does harm."""

import random
from contextlib import closing

import pytest

from formats.samples import saved
from mozu.app.bootstrap import assemble
from mozu.app.campaign import level_after
from mozu.app.loop import run_scripts
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, content, content_files, is_mounted, mount_content
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.core.settings.keys import DEFAULT_BINDINGS
from mozu.core.settings.mod_allowlist import HARMLESS_COMMANDS
from mozu.formats.images import find_texture
from mozu.formats.model_loader import read_model
from mozu.formats.svg import read_svg
from mozu.level.level import find_level
from scenes import ROOT, level_text

TRIANGLE = """<VertexPool> NAME { <Vertex> 0 {0 0 0} <Vertex> 1 {1 0 0} <Vertex> 2 {0 0 1} }
<Group> NAME { <Polygon> { <VertexRef> { 0 1 2 <Ref> {NAME} } } }
"""


def run(game, commands):
    game.console.submit(commands)
    run_scripts(game)


def test_no_spelling_of_a_name_leads_out(tmp_path):
    private = saved(tmp_path / "private/a.txt", "private").path
    owners = [saved(tmp_path / "mod/maps/a.map", ""), saved(tmp_path / "loose/a.map", "")]
    mount_content([tmp_path / "mod"])
    folders = [CONTENT, content("maps/a.map").folder, *(owner.folder for owner in owners)]
    steps, rng = ["..", "..", "..", ".", "", "maps", "a\\b\\c\\d", ".. ", "MAPS", "\0"], random.Random(1)
    for _ in range(500):
        way = "".join(rng.choice(steps) + rng.choice("//\\") for _ in range(rng.randrange(7)))
        name = way + rng.choice([private, private[1:], "private/a.txt", "PRIVATE/A.TXT"])
        assert not content(name).exists and not content(f"sounds/{name}").exists, name
        assert not content_files(name[:-6], ".txt") and not content(name).folder.children(), name
        assert not any(folder.find(name) for folder in folders), name


def test_of_the_games_folder_only_its_content_is_mounted():
    mount_content()
    assert (ROOT / "main.py").exists() and content("maps/../config/config.txt").exists
    assert not content("main.py").exists and not content("src/mozu/__init__.py").exists


def test_a_loose_level_reaches_what_is_beside_it_and_a_loose_model_any_picture(tmp_path):
    mount_content()
    level = saved(tmp_path / "work/levels/a.map", "")
    for name in ("b.obj", "props/b.obj", "../textures/b.png", "../Models/b.obj"):
        saved(tmp_path / "work/levels" / name, name)
        assert level.folder.find(name.upper()).text() == name
    picture = saved(tmp_path / "pictures/far.png", "")
    assert level.folder.find("../../pictures/far.png") is None
    for name in ("../../pictures/far.png", picture.path):
        assert find_texture(level.folder.find("b.obj"), name).file == picture


@pytest.mark.parametrize("way", ["{private}", "{private}.map", "../../private/b", "private/b.map", "b"])
def test_the_next_level_is_never_one_elsewhere_on_the_disk(tmp_path, monkeypatch, way):
    saved(tmp_path / "private/b.map", level_text())
    monkeypatch.chdir(tmp_path / "private" if way == "b" else tmp_path)
    name = way.format(private=tmp_path / "private/b")
    files = [saved(tmp_path / each / "maps/a.map", level_text(next=name)) for each in ("mod", "loose")]
    mount_content([tmp_path / "mod"])
    for level in (*files, content("maps/a.map")):
        with pytest.raises(ContentError, match="neither beside it nor in maps/"):
            level_after(level, name)
        assert level_after(level, "yard") == content("maps/yard.map")


def test_a_save_leads_to_a_neighbour_on_disk_only_if_the_level_that_is_there_does(tmp_path, caplog):
    path = tmp_path / "levels/a.map"
    saved(path, level_text(next="b"))
    saved(tmp_path / "levels/b.map", level_text())
    with closing(assemble(tmp_path)) as game:
        run(game, f"map {path}; save mine")
        saved(path, level_text(next="b", message="edited"))
        run(game, "load mine; next")
        assert game.level_name == "b"
        path.unlink()  # now it is as a stranger's, which only claims to have been made here
        run(game, "load mine; next")
        assert game.level_name == "a" and "neither beside it nor in maps/" in caplog.text


def test_the_name_of_a_mods_level_is_never_taken_for_a_path(tmp_path, monkeypatch):
    saved(tmp_path / "mine.map", "the user's")
    saved(tmp_path / "mod/maps/mine.map.map", "the mod's")
    monkeypatch.chdir(tmp_path)
    mount_content([tmp_path / "mod"])
    assert find_level("mine.map").text() == "the mod's"
    assert find_level("./mine.map").text() == "the user's"


def test_an_egg_includes_no_other_file(tmp_path):
    private = saved(tmp_path / "private.egg", TRIANGLE.replace("NAME", "private"))
    text = f'<Instance> a {{ <File> {{ "{private.path}" }} }}\n' + TRIANGLE.replace("NAME", "own")
    assert [mesh.name for mesh in read_model(saved(tmp_path / "a.egg", text)).meshes] == ["own"]


@pytest.mark.parametrize(
    "link", ["a.png", "#/../a.png", "#\\..\\a.png", "data:/../a.png", "data:#,/../a.png"]
)
@pytest.mark.parametrize("tag", ["image", "feImage"])
def test_a_drawing_links_to_no_file(tmp_path, tag, link):
    text = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><{tag} href="{link}"/></svg>'
    with pytest.raises(ContentError, match="must be embedded"):
        read_svg(saved(tmp_path / "a.svg", text), 8)


HARMFUL = [
    *("save checkpoint", "SAVE a", "load a", "quicksave", "quickload", "retry", "restart", "next", "quit"),
    *("skirmish /a.map", "skirmish", "map yard", "campaign", "menu main", "autoplay 9", "exec a.cfg"),
    *("bind j quit", "screenshot a.png", "lua game.checkpoint()", '"+jump; save a"', "'wait;“Quit”'"),
    *('"save = a"', "“save a”", "\"'save' a\""),
]


def test_a_mod_binds_only_harmless_commands(tmp_path, caplog):
    harmless = {"h": "+jump; wait 5; -jump", "i": "give rocket", "j": "screenshot", "k": "fov 30", "f12": ""}
    lines = [f"bind w {command}" for command in HARMFUL] + [f'bind {k} "{v}"' for k, v in harmless.items()]
    saved(tmp_path / "a/config/config.txt", "\n".join(lines))
    saved(tmp_path / "config.txt", "bind m save mine")
    with closing(assemble(tmp_path, mods=[tmp_path / "a"])) as game:
        assert game.settings.bindings == DEFAULT_BINDINGS | harmless | {"m": "save mine"}
        assert game.console.commands.keys() >= HARMLESS_COMMANDS
    assert caplog.text.count("a mod may use only harmless commands") == len(HARMFUL)


def test_a_mod_may_hold_a_copy_of_the_games_settings(tmp_path, caplog):
    saved(tmp_path / "a/config/config.txt", (ROOT / "config/config.txt").read_text("utf-8"))
    assemble(tmp_path, mods=[tmp_path / "a"]).close()
    assert not caplog.messages


def test_a_mods_file_of_commands_is_held_to_the_same_list(tmp_path, caplog):
    saved(tmp_path / "a/config/setup.cfg", 'fov 99\nsave a\nbind j god\nbind k "god; quit"\nexec a.cfg')
    with closing(assemble(tmp_path, mods=[tmp_path / "a"])) as game:
        run(game, "exec setup.cfg")
        assert (game.settings[options.FOV], game.settings.bindings["j"]) == (99, "god")
    assert [note.partition(": a mod may use only")[0] for note in caplog.messages] == [
        f"config/setup.cfg:{line}" for line in (2, 4, 5)
    ]


@pytest.mark.parametrize(
    "name",
    ["raiders-1.1", "raiders_v2", "Raiders 1.1 (1)", "raiders-1.1-beta", "raiders (2)", "raiders1.0.3"],
)
def test_a_mod_is_known_in_any_version_but_a_bare_number_is_no_version(tmp_path, name):
    for folder in (name, "episode-2"):
        saved(tmp_path / folder / "maps/a.txt", "")
    mount_content([tmp_path / name, tmp_path / "episode-2"])
    assert all(map(is_mounted, ("raiders", "RAIDERS-1.0.ZIP", "episode-2", "episode-2-1.5")))
    assert not any(map(is_mounted, ("episode", "episode-1", "raiders-2", "raid", "raiders-vs-us")))


def test_a_file_that_is_named_with_a_way_up_is_not_read():
    with pytest.raises(ContentError, match="no such file"):
        File(f"{CONTENT.path}/maps/../config/config.txt").read()
