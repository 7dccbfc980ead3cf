import pytest

from formats.samples import saved
from mozu.app.tools.check import inspect
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from scenes import box, entity, write_level

GROUND = box((-8, -8, -1), (8, 8, 0))
BLOCK = box((2, 2, 0), (6, 6, 4))


def remarks(folder, *brushes, **options):
    """Each warning, after the text of the line that it points at."""
    level = write_level(folder, *brushes, floor=GROUND, **options)
    findings, lines = inspect(File.on_disk(level)), level.read_text().split("\n")
    assert findings.errors == []
    parts = (each.removeprefix(f"{level}:").partition(": ") for each in findings.warnings)
    return [(lines[int(line) - 1], cause) for line, _, cause in parts]


def test_a_target_must_name_an_entity_or_be_known_to_the_script(tmp_path):
    relays = [
        entity("trigger_relay", at=(0, 0, 0), targetname="gate", target="alarm"),
        entity("trigger_relay", at=(0, 0, 0), target="gate", killtarget="gates"),
    ]
    typo = ('"killtarget" "gates"', "the killtarget 'gates' names nothing; did you mean 'gate'?")
    assert remarks(tmp_path, entities=relays) == [
        ('"target" "alarm"', "the target 'alarm' names nothing"),
        typo,
    ]
    saved(tmp_path / "level.lua", "game.on('fired', 'alarm', game.lose)")
    assert remarks(tmp_path, entities=relays) == [typo]


def test_a_next_level_that_is_not_there_is_found(tmp_path):
    ((line, cause),) = remarks(tmp_path, next="valey")
    assert line == '"next" "valey"' and "did you mean 'valley'?" in cause
    assert remarks(tmp_path, next="valley") == []


@pytest.mark.parametrize(("x", "is_buried"), [(4, True), (2, True), (1.7, False)])
def test_a_start_inside_a_wall_is_found_but_not_one_against_it(tmp_path, x, is_buried):
    found = remarks(tmp_path, BLOCK, start=entity("info_player_start", at=(x, 4, 0)))
    assert [cause for _, cause in found] == ["this info_player_start is inside a wall"] * is_buried


def test_soldiers_in_a_wall_on_a_post_or_over_nothing_are_off_the_navmesh(tmp_path):
    post = box((-4.05, -4.05, 0), (-3.95, -3.95, 5))
    lost, sound = [(4, 4, 1), (-4, -4, 5.1), (30, 0, 1)], [(0, 4, 0), (0, 5, 3), (4, 4, 4.5), (1.6, 4, 0)]
    found = remarks(tmp_path, BLOCK, post, entities=[entity("npc_soldier", at=at) for at in lost + sound])
    assert [line for line, _ in found] == [entity("", at=at).split("\n")[2] for at in lost]
    assert all("off the navmesh" in cause for _, cause in found)


def test_a_level_names_the_mods_that_it_lacks_and_plays_once_they_are_there(play, tmp_path):
    level = write_level(tmp_path, name="needy", floor=GROUND, mods="Night, winter")
    assert (
        "needy.map:3: this level needs the mods 'Night', 'winter'" in inspect(File.on_disk(level)).errors[0]
    )
    (tmp_path / "user/mods/night").mkdir(parents=True)
    with pytest.raises(ContentError, match="needs the mod 'winter'; put it in mods/"):
        play(floor=GROUND).game.open(File.on_disk(level))
    (tmp_path / "user/mods/winter").mkdir()
    player = play(floor=GROUND)
    player.run(f"map {level}")
    assert player.sim.level.file.stem == "needy"


@pytest.mark.parametrize("name", ["../rifle.bam", "models/../../rifle.bam", "{folder}/rifle.bam"])
def test_a_weapons_model_outside_its_mod_is_an_error(tmp_path, name):
    saved(tmp_path / "rifle.bam", content("models/weapons/ak47.bam").read())
    text = content("config/weapons/ak47.toml").text()
    text = text.replace("models/weapons/ak47.bam", name.format(folder=tmp_path.as_posix()))
    weapon = saved(tmp_path / "mod/config/weapons/rifle.toml", text)
    assert "leads outside the mod" in inspect(weapon).errors[0]
