"""Operations: how they are laid out, played and passed on."""

import math
import random

import pytest

from compounds import FLOOR, HUTS, LAMPS
from mozu.app.operation_codes import LETTERS, CodeError, code_of, read_code
from mozu.app.operations import Assignment, fault_of, kinds_in, load_ladder
from mozu.core.content.localization import texts_of
from mozu.core.content.mounts import content, mount_content
from mozu.core.content.phrases import text_of
from operation_plots import plan_of
from scenes import Player, box, entity, write_level, write_mod

RAIDS = ["assault", "rescue", "sabotage", "infiltrate"]
KINDS = [*RAIDS, "defend"]
MOD = {"config/ladder.toml": 'ours = { kind = "Rescue", level = "camp", seed = 9, threat = 1 }'}


@pytest.fixture(scope="module")
def campaigner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("operations")
    (maps := write_mod(folder / "mod", MOD) / "maps").mkdir()
    camp = write_level(maps, *HUTS, name="camp", entities=LAMPS, floor=FLOOR)
    hints = [
        entity("info_hint", at=(11, 10, 0.5)),
        entity("info_hint", at=(-19, -19, 0.5), role="insertion"),
        entity("info_hint", at=(13, 12, 0.5), role="post", angle=180),
        entity("info_hint", at=(-11, 10, 0.5), role="avoid"),
    ]
    write_level(maps, *HUTS, name="hinted", entities=hints, floor=FLOOR)
    cliff = box((21, -4, -9), (29, 4, -8))
    write_level(maps, *HUTS, cliff, name="cliff", entities=LAMPS, floor=FLOOR)
    write_level(maps, name="cell", floor=box((-4, -4, -1), (4, 4, 0)))
    write_level(maps, name="field", floor=FLOOR)
    player = Player(camp, folder, mods=[maps.parent])
    yield player, maps.parent
    player.game.close()


@pytest.fixture
def player(campaigner):
    """One game serves all, but each test begins with no mod mounted."""
    mount_content([campaigner[1]])
    return campaigner[0]


def kill_all(player):
    player.run(
        "lua for _, name in ipairs(game.entities { team = 'enemy' }) do game.set(name, { health = 0 }) end"
    )


def follow_objective(player):
    """Steps up to its place, and uses what is there."""
    x, y, z = player.sim.state.objective_place
    stand = player.lua(f"game.place({{ {x}, {y}, {z} }}, {{ near = {{ {x}, {y}, {z} }}, furthest = 3 }})")
    player.run(
        "setpos {} {} {}; wait 1; lookat {} {} {}; +use; wait 1; -use; wait 35".format(*stand, x, y, z + 0.6)
    )


def carry_on(player, *until):
    """Up to one of those objectives, or the end. Gives the ones on the way."""
    state, done = player.sim.state, []
    while state.status == "playing" and text_of(state.objective) not in until and len(done) < 24:
        done.append(text_of(state.objective))
        kill_all(player)
        follow_objective(player)
    return done


def test_a_seed_gives_one_operation_whatever_was_played_before_and_another_seed_another(player):
    def begun(seed):
        player.run(f"operation sabotage camp {seed}")
        return player.game.world.hash(), plan_of(player)

    first, other = begun(3), begun(4)
    assert other[1] != first[1] and begun(3) == first
    player.run("wait 5; restart")
    assert player.game.world.hash() == first[0]


@pytest.mark.parametrize("kind", RAIDS)
def test_a_raid_is_unseen_at_first_has_two_approaches_and_is_won_by_its_objectives(player, kind):
    player.run(f"operation {kind} camp 1 2; god; wait 20")
    plan, nav = plan_of(player), player.sim.nav
    assert len(plan["main"]["ways"]) > 1 and len(plan["posts"]) > 10
    assert not any(each.mind.sees for each in player.sim.living() if each.mind and each.team == "enemy")
    for place in (*plan["exits"], *(each["pos"] for each in plan["posts"])):
        assert nav.path(plan["exits"][0], place, one_way=False).found
    assert player.sim.state.debrief.par < 300, "a small level's is short"
    done = carry_on(player, "operation.rescue.lead_out", "operation.sabotage.get_clear")
    if kind == "assault":
        assert done.index("operation.assault.hold") < done.index("operation.assault.take_beyond")
    if kind == "rescue":
        follow_objective(player)
        assert player.sim.state.status == "playing", "the prisoners have yet to come"
        for name in player.lua("game.entities { class = 'npc_civilian' }"):
            assert player.lua(f"game.find('{name}').following") == "player"
            player.run(f"lua game.move('{name}', game.place('player', {{ furthest = 4 }}))")
        player.run("wait 35")
    if kind == "sabotage":
        assert 28 < player.lua("game.timer('fuse')") <= 30
        follow_objective(player)
        player.run("lua game.hud('fuse', { timer = 0.1 }); wait 130")
        assert len(player.events("", "explosion")) >= len(plan["sites"])
    assert player.sim.state.status == "won"


def test_prisoners_stay_in_their_chains_until_the_keys_are_taken(player):
    use = "lua game.move('player', game.place('prisoner_1', { furthest = 2, straight = true })); wait 1"
    player.run(f"operation rescue camp 1 1; god; {use}")
    x, y, z = player.actor("prisoner_1")["pos"]
    assert player.events(f"lookat {x} {y} {z + 0.6}; +use; wait 1; -use; wait 1", "use")
    assert not player.lua("game.find('prisoner_1').following")
    assert carry_on(player, "operation.rescue.free") == ["operation.rescue.cut", "operation.rescue.keys"]


def test_after_an_alarm_the_guards_keep_their_sites_and_the_extraction_must_be_held(player):
    player.run("operation infiltrate camp 1 1; god; ignoreall; wait 1; lua game.alarm()")
    player.run("lua game.alert('guard_2'); wait 300")
    assert player.lua("game.distance('guard_2', operation.plan.posts[2].pos)") < 8
    carry_on(player, "operation.hold_extraction")
    player.run("save held; load held; wait 100")
    assert player.sim.state.status == "playing" and player.lua("game.entities { team = 'enemy' }")
    carry_on(player)
    assert player.sim.state.status == "won"


def test_whoever_lives_through_a_fall_with_no_way_back_is_brought_back_to_where_he_stood(player):
    player.run("operation assault cliff 1 1; join kei; ignoreall")
    kill_all(player)
    player.run("lua game.move('kei', { 19, 0, 0 }); wait 125; lua game.move('kei', { 25, 0, -8 }); wait 120")
    assert player.lua("game.timer('stray', 'kei')") and not player.lua("game.timer('stray', 'player')")
    player.run("lua game.hud('stray', { timer = 0.05 }, 'kei'); wait 6")
    assert player.lua("game.find('kei').pos") == pytest.approx((19, 0, 0), abs=0.3)


def test_only_a_player_can_kill_a_prisoner_and_that_loses_the_rescue(player):
    player.run("operation rescue camp 1 1; lua game.hurt('prisoner_1', 900); wait 2")
    assert player.sim.state.status == "playing"
    player.run("lua game.hurt('prisoner_1', 900, { by = 'player' }); wait 2")
    assert player.sim.state.status == "lost"


def test_a_defence_is_attacked_by_lanes_from_unseen_entrances_and_won_when_the_relief_comes(player):
    player.run("operation defend camp 1 1")
    plan = plan_of(player)
    assert len(plan["entrances"]) > 1 and not plan["posts"]
    player.run("lua game.hud('waves', { timer = 0.1 }); wait 150")
    attackers = player.lua("game.entities { team = 'enemy' }")
    assert attackers and any(player.lua(f"game.find('{name}').walking") for name in attackers)
    player.run("save held; load held; lua game.hud('relief', { timer = 0.1 }); wait 10")
    assert player.sim.state.status == "won"


def test_hints_place_the_objective_the_insertion_and_a_post_and_keep_a_hut_empty(player):
    player.run("operation assault hinted 5")
    plan = plan_of(player)
    assert (
        math.dist(plan["main"]["pos"], (11, 10, 0)) < 1.5 and math.dist(plan["exits"][0], (-19, -19, 0)) < 0.5
    )
    assert any(math.dist(each["pos"], (13, 12, 0)) < 0.5 and each["heading"] == 90 for each in plan["posts"])
    assert all(math.dist(each["pos"], (-11, 10, 0)) > 7 for each in (*plan["posts"], *plan["sites"]))


@pytest.mark.parametrize(
    ("asked", "cause"),
    [
        ("assault cell", "Assault cannot be played on cell. It is too small"),
        ("defend field 7", "It is too open"),
        ("resque camp", "did you mean 'rescue'?"),
        ("rescue camp -1", "a whole number from 0"),
        ("rescue camp 1 6", "from 1 to 5"),
    ],
)
def test_what_cannot_be_played_says_why_and_the_game_goes_on(player, caplog, asked, cause):
    before = player.sim
    player.run(f"operation {asked}; wait 1", may_fail=True)
    assert cause in caplog.text and player.sim is before


def test_a_mod_adds_a_rung_whose_code_begins_it_again(player):
    ladder = load_ladder(player.game.catalog)
    assert [each.threat for each in ladder.values()] == sorted(each.threat for each in ladder.values())
    assert len(ladder) >= 21 and not any(fault_of(player.game.catalog, each) for each in ladder.values())
    assert {f"ladder.{name}" for name in ladder} - set(texts_of("ja-JP")) == {"ladder.ours"}
    (told,) = player.run("ladder ours; opcode")
    began = player.game.world.hash()
    player.run(f"operation assault camp; opcode {told['code'].lower().replace('0', 'o').replace('-', ' ')}")
    assert player.game.world.hash() == began and player.sim.state.setup.operation.rung == "ours"


def test_a_released_code_names_the_same_operation(player):
    asked = Assignment("rescue", content("maps/yard.map"), 5, 3)
    assert read_code("0019F-50AKH", kinds_in(player.game.catalog), [asked.level]) == asked


def test_a_code_gives_back_its_operation_and_no_slip_of_one_letter_or_two_is_taken(player):
    dice, levels = random.Random(1), [content(f"maps/{name}.map") for name in ("camp", "yard", "town")]
    for seed in (0, 131_071, 2**63 - 1, *(dice.randrange(10**6) for _ in range(5))):
        asked = Assignment(dice.choice(KINDS), dice.choice(levels), seed, dice.randint(1, 5))
        code = code_of(asked, KINDS).replace("-", "")
        assert read_code("".join(chr(ord(each) + 0xFEE0) for each in code), KINDS, levels) == asked
        slips = {code[:at] + letter + code[at + 1 :] for at in range(len(code)) for letter in LETTERS}
        slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)}
        for slip in slips - {code}:
            with pytest.raises(CodeError, match="has a mistake"):
                read_code(slip, KINDS, levels)
