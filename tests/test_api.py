"""`mozu.World` and `mozu.Command`, and the manual's page about them."""

import io
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mozu
from manual import samples
from mozu import Command, MozuError, World
from mozu.app.cli import main
from mozu.core.caching.serialization import pack
from scenes import ROOT, box, entity, write_level

EXAMPLES = samples("python.md", "python")
DOOR = entity("func_door", box((-1, 2, 0), (1, 2.2, 2)), targetname="door", angle=0, wait=-1)


@pytest.fixture
def level(tmp_path):
    path = write_level(
        tmp_path, entities=[DOOR, entity("npc_soldier", at=(20, 20, 0))], loadout="ak47 pistol"
    )
    path.with_suffix(".lua").write_text("n = 0 game.every(0.1, function() n = n + math.random(9) end)")
    return path


def steps(world, count, **commands):
    return [event for _ in range(count) for event in world.step(commands)]


def dump(world, name="player"):
    return world.run(f"dump player {name}")[0]


@pytest.mark.parametrize("example", range(4))
def test_the_manuals_examples_run(example, monkeypatch, home):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "src"))
    assert len(EXAMPLES) == 4
    exec(EXAMPLES[example], {})


def test_importing_mozu_loads_nothing_heavy():
    code = (
        "import sys, mozu; assert 'numpy' not in sys.modules; mozu.World; assert 'direct' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True, cwd=ROOT / "src")
    assert (ROOT / "src/mozu/py.typed").exists() and not hasattr(mozu, "Wrold")


def test_commands_play_the_same_game_as_the_console(level):
    with World(level, seed=3) as typed, World(level, seed=3) as stepped:
        (printed,) = typed.run("setang 30 5; +forward; +attack; wait 90; events")
        events = steps(stepped, 90, player=Command(forward=1, heading=30, pitch=5, held={"attack"}))
        assert events == printed["items"] and any(each["kind"] == "shot" for each in events)
        assert stepped.hash() == typed.hash()


def test_a_player_who_is_left_out_stands_still_and_looks_as_he_did(level):
    with World(level) as world:
        steps(world, 30, player=Command(right=1, heading=120, pitch=-20, held={"attack"}))
        world.run("+forward")
        steps(world, 60)
        before = dump(world)
        assert not [each for each in steps(world, 30) if each["kind"] == "shot"]
        assert [dump(world)[key] for key in ("pos", "heading", "pitch")] == [before["pos"], 120, -20]


def test_a_held_control_is_pressed_once(level):
    with World(level) as world:
        steps(world, 60)
        first = dump(world)["mode"]
        steps(world, 40, player=Command(held={"firemode"}))
        assert dump(world)["mode"] != first
        assert (
            len([each for each in steps(world, 90, player=Command(held="use")) if each["kind"] == "use"]) == 1
        )


def test_a_weapon_is_drawn_by_its_name_or_by_the_console(level):
    with World(level) as world:
        world.step({"player": Command(weapon="pistol")})
        steps(world, 90)
        assert dump(world)["weapon"] == "pistol"
        world.run("weapon_last")
        steps(world, 90)
        assert dump(world)["weapon"] == "ak47"


def test_two_worlds_on_one_level_share_no_door(level):
    with World(level) as opened, World(level) as shut:
        opened.run("fire door; wait 120")
        ray = "trace 0 0 1 0 5 1"
        assert [world.run(ray)[0]["hit"] for world in (opened, shut)] == [False, True]
        with World(level) as later:
            assert later.run(ray)[0]["hit"] and not opened.run(ray)[0]["hit"]


def test_two_worlds_keep_their_own_mods(level, tmp_path):
    (mod := tmp_path / "mod/maps").mkdir(parents=True)
    write_level(mod, name="mine")
    with World(level, mods=[tmp_path / "mod"]) as modded, World(level) as plain:
        for _ in range(2):
            has = [
                "mine" in [each["name"] for each in world.run("maps")[0]["items"]]
                for world in (modded, plain)
            ]
            assert has == [True, False]


@settings(max_examples=10)
@given(
    st.lists(
        st.tuples(st.integers(-180, 180), st.sets(st.sampled_from(["attack", "jump", "use"]))), max_size=4
    )
)
def test_a_restored_world_goes_on_as_the_first_did(tmp_path_factory, moves):
    path = write_level(tmp_path_factory.mktemp("level"), entities=[DOOR], loadout="ak47")
    path.with_suffix(".lua").write_text("game.every(0.1, function() game.message(math.random(999)) end)")

    def play(world):
        told = [steps(world, 15, kei=Command(1, 0, heading, held=held)) for heading, held in moves]
        return told, world.run("wait 9; dump players"), world.hash()

    with World(path, seed=5) as world, World(path) as other:
        world.join("kei")
        world.run("+forward; +use; wait 20")
        snapshot = world.snapshot()
        first = play(world)
        for each in (world, other):
            each.restore(snapshot)
            assert play(each) == first


def test_restoring_loads_no_navmesh(level, monkeypatch):
    with World(level) as world:
        shut = world.snapshot()
        world.run("fire door; wait 120")
        monkeypatch.setattr("mozu.sim.layout.navigation.load_navmesh", None)
        straight = world.run("path 0 0 0 0 5 0")[0]["length"]
        world.restore(shut)
        assert world.run("lua game.lock('door'); path 0 0 0 0 5 0")[0]["length"] > straight + 0.3


def test_a_snapshot_that_is_damaged_or_of_another_level_changes_nothing(level, tmp_path):
    with World(level) as world, World(write_level(tmp_path, name="other")) as other:
        own = world.snapshot()
        steps(world, 5)
        before = world.hash()
        for data, cause in ((own[:-9], "checksum"), (b"", "restored"), (other.snapshot(), "this level")):
            with pytest.raises(MozuError, match=cause):
                world.restore(data)
        assert world.hash() == before


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("World('yerd')", "did you mean 'yard'"),
        ("World(level, difficulty='tough')", "difficulty"),
        ("World(level, mods=['nowhere'])", "nowhere"),
        ("Command(held={'atack'})", "did you mean 'attack'"),
        ("Command(heading=float('nan'))", "heading cannot be nan"),
        ("world.step({'player': Command(heading=5), 'playr': Command()})", "did you mean 'player'"),
        ("world.step({'player': Command(heading=5, weapon='uzi')})", "carries no 'uzi'"),
        ("world.join('player')", "called 'player' already"),
        ("world.join('')", "1 to 64 letters"),
        ("world.run('dump playr')", "did you mean 'player'"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(level, mistake, message):
    with World(level) as world:
        before = world.hash()
        with pytest.raises(MozuError, match=message):
            eval(mistake, globals(), {"world": world, "level": level})
        assert world.hash() == before
    with pytest.raises(MozuError, match="closed"):
        world.step()


def test_standard_input_goes_on_after_a_line_that_fails_and_comes_before_c(
    level, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr("sys.stdin", io.StringIO("wait 3\r\n\nnonsense\nwait 4; dump player"))
    arguments = ["--map", str(level), "--config-dir", str(tmp_path), "--exec", "-", "-c", "wait; dump player"]
    assert main(["--headless", *arguments]) == 1
    assert re.findall(r'"tick": (\d+)', capsys.readouterr().out) == ["7", "8"]


def test_a_script_forgets_all_that_it_did_after_the_snapshot(level):
    def names(world):
        return world.run(
            "lua game.message(tostring(math.floor) .. tostring({}) .. ('a'):upper() .. n); events"
        )

    with World(level) as world:
        world.run("wait 30; events")
        snapshot = world.snapshot()
        first = names(world), world.hash()
        world.restore(snapshot)
        world.run("lua x = tostring(math.ceil) .. tostring(math.floor) string.upper = string.lower; wait 30")
        world.restore(snapshot)
        assert (names(world), world.hash()) == first


def test_play_never_changes_the_level(level):
    with World(level) as world:
        built = world._game.sim.built_level
        before = pack((built.collision.bvh, len(built.entities)))
        world.run("fire door; spawn misc_barrel 3 3 0; wait 120")
        assert pack((built.collision.bvh, len(built.entities))) == before
        assert len(world._game.sim.level.entities) > len(built.entities)
