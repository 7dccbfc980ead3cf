"""One seed and one list of commands give one game: in any process, at any frame rate, and after a load."""

import platform
import random
import zlib
from dataclasses import replace

import pytest
from numpy._core._multiarray_umath import __cpu_features__

from mozu.app.loop import FixedTimestep
from mozu.core.folders import cache_folder
from mozu.sim.clock import TICK
from mozu.sim.state.game import Creature
from scenes import box, entity, mozu, wall_between, write_level

FLOOR = box((-20, -10, -1), (20, 25, 0))
COVER = box((-3, 6, 0), (-1, 7, 2)), box((2, 9, 0), (5, 9.1, 2.5), "wood_planks")
SQUAD = [entity("npc_soldier", at=(x, 14 + x % 3, 0), angle=270) for x in range(-6, 7, 3)]
FIGHT = "god; birds 30; wait 40; lookat 0 14 1.3; +attack; wait 50;"
FIGHT += "+left; +grenade; -grenade; wait 60; +reload; +crouch; wait 5"


@pytest.fixture
def arena(tmp_path):
    return write_level(tmp_path, *COVER, entities=SQUAD, floor=FLOOR, loadout="ak47 grenade")


def test_a_fight_has_one_hash_in_any_process_and_goes_on_the_same_from_a_save(arena, tmp_path):
    def hashes(seed, commands, **environment):
        result = mozu(
            "--headless", "--map", arena, "--seed", seed, "-c", commands, folder=tmp_path, **environment
        )
        assert result.returncode == 0, result.stderr
        return [each["hash"] for each in result.printed]

    first = hashes(7, f"{FIGHT}; dump hash; save fight; wait 600; dump hash", PYTHONHASHSEED="1")
    again = hashes(7, f"{FIGHT}; dump hash; wait 9; load fight; dump hash", PYTHONHASHSEED="2")
    restored = hashes(99, "load fight; dump hash; wait 600; dump hash")
    assert first[0] != first[1]
    assert again == [first[0]] * 2
    assert restored == first


def test_another_seed_gives_another_fight(play):
    shots = [
        play(*COVER, entities=SQUAD, seed=seed).events("god; +attack; wait 90", "shot") for seed in (1, 2)
    ]
    assert shots[0][0]["dir"] != shots[1][0]["dir"]


def test_the_game_plays_the_same_at_10_and_at_300_frames_a_second(play, capsys):
    printed = []
    for rate in (10, 300):
        player = play(*COVER, entities=SQUAD, loadout="ak47 grenade")
        player.game.console.submit(f"{FIGHT}; dump hash; dump player")
        pacer = FixedTimestep(player.game)
        for _ in range(3 * rate):
            pacer.pass_time(1 / rate)
        assert player.sim.state.tick == pytest.approx(3 / TICK, abs=1)
        printed.append(capsys.readouterr().out)
    assert "hash" in printed[0]
    assert printed[0] == printed[1]


def test_a_stall_of_one_second_puts_nobody_through_a_wall(play):
    player = play(box((-9, 3, 0), (9, 3.03, 3)))
    player.run("spawn npc_runner 3 0 0 0 runner; +forward; +sprint; wait 25")
    for _ in range(3):
        FixedTimestep(player.game).pass_time(1.0)
    assert player.after()["pos"][1] == pytest.approx(2.65, abs=0.01)
    assert player.actor("runner")["pos"][1] == pytest.approx(2.65, abs=0.01)


SCRIPT = """
local sum = 0
game.every(0.1, function()
  for _ = 1, 300 do
    local x = math.random()
    sum = sum * 0.5 + math.sin(9 * x) + math.cos(x) + math.tan(x) + math.asin(x) + math.acos(x)
      + math.atan(x, sum) + math.exp(x) + math.log(x) + x ^ 1.7
    trail = ((trail or 0) * 31 + math.floor(sum * 2 ^ 52)) % 1000000007
  end
end)
"""
OLDER_PROCESSOR = {
    "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-FMA4,-AVX,-AVX2,-AVX512F",
    "OPENBLAS_CORETYPE": "Nehalem",
    "NPY_DISABLE_CPU_FEATURES": "X86_V3 X86_V4 AVX512_ICL AVX512_SPR",
}


@pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc" or not __cpu_features__.get("FMA3"),
    reason="this processor and C library have only one kind of path",
)
def test_a_mission_has_one_hash_whichever_of_the_processors_paths_the_libraries_take(tmp_path):
    tilted = [
        entity(classname, at=(x, 4, 0.5), angles=f"{x * 7} {x * 31} 13", model="models/props/crate.bam")
        for classname, x in (("misc_model", -4), ("misc_model", 2), ("misc_barrel", 5))
    ]
    slope = wall_between((6, 3), (9.3, 12.1))
    level = write_level(tmp_path, *COVER, slope, entities=SQUAD + tilted, floor=FLOOR, loadout="ak47 grenade")
    level.with_suffix(".lua").write_text(SCRIPT)
    games = (level, f"{FIGHT}; autoplay 10"), ("yard", "god; autoplay 20")

    def hashes(name, **environment):
        """Each builds the levels and rigs for itself, and shares only the machine code."""
        (tmp_path / name).mkdir()
        (tmp_path / name / "kernels").symlink_to(cache_folder() / "kernels")
        for where, commands in games:
            arguments = "--headless", "--map", where, "--seed", 3, "-c", f"{commands}; dump hash"
            result = mozu(*arguments, folder=tmp_path / name, MOZU_CACHE=str(tmp_path / name), **environment)
            assert result.returncode == 0, result.stderr
            yield result.printed[-1]["hash"]

    assert list(hashes("own")) == list(hashes("older", **OLDER_PROCESSOR))


def crowded_yard():
    """Rows and mirror images, so that there are ties to break. Everything has a name."""
    found = [("npc_soldier", (), (x, y, 0)) for x in (-6, -3, -1, 1, 3, 6) for y in (14, 15)]
    found += [("npc_friend", (), (x, -2, 0)) for x in (-2, 2, 4)]
    found += [
        ("npc_soldier", (), (9 + 0.3 * x, 18 + 0.2 * x * x, 0)) for x in range(4)
    ]  # on each other's toes
    found += [(kind, (), (x, 0.4, 0.3)) for kind in ("item_health", "item_ammo") for x in (-0.3, 0.3)]
    found += [("weapon_uzi", (), (0.05 * z, 13, z)) for z in (1, 2, 3)]
    found += [("misc_barrel", (), (x, 12.5, 0)) for x in (-1.5, 0, 1.5, 3)]
    found += [("func_breakable", [box((x, 11, 0), (x + 1, 11.1, 2), "wood_planks")], None) for x in (-2, 1)]
    found += [("func_door", [box((x, 8, 0), (x + 1, 8.2, 2))], None) for x in (-1, 0)]
    return [
        entity(kind, *brushes, at=at, angle=90 if kind == "npc_friend" else 270, targetname=f"n{number:02}")
        for number, (kind, brushes, at) in enumerate(found)
    ]


def outcome(sim):
    """By name, where the state goes by number."""
    state = sim.state
    return {
        **{
            each.name: (
                sim.position(each),
                each.health,
                replace(each.command),
                [gun.ammo for gun in each.guns],
            )
            for each in state.creatures
        },
        **{sim.level.entities[number].name: each.state for number, each in state.entity_states.items()},
        "things": sorted(
            (each.name, each.classname, each.state, sphere["position"].tolist())
            for each, sphere in zip(state.physics_objects, state.spheres, strict=True)
        ),
    }


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_shuffling_the_entities_changes_no_result(play, monkeypatch, seed):
    """Each creature keeps its own luck, which would otherwise go by its place in the level."""
    monkeypatch.setattr(Creature, "salt", property(lambda creature: zlib.crc32(creature.name.encode()) % 997))
    entities, dice, games = crowded_yard(), random.Random(seed), []
    loose, solid = entities[:-8], entities[-8:]  # the order of walls decides how the navmesh is cut
    for order in (list, lambda items: dice.sample(list(items), len(items))):
        player = play(*COVER, entities=order(loose) + solid, floor=FLOOR, loadout="ak47 grenade", seed=seed)
        player.sim.state.entity_states = dict(order(player.sim.state.entity_states.items()))
        player.run("god; lookat 0 12.5 0.6; +attack; +grenade; -grenade")
        games.append(player)
    for tick in range(900):
        first, second = (player.run("wait 1") or outcome(player.sim) for player in games)
        assert first == second, tick
    assert sum(not each.is_alive for each in games[0].sim.state.creatures) >= 3
