import math
from itertools import pairwise

import pytest

from mozu.sim.angles import wrapped
from scenes import ROOT, Player, box, entity, room
from squads import guard, rank

YARD = box((-20, -20, -1), (20, 20, 0))
WALLS = box((-20, 5, 0), (-1, 5.25, 4)), box((1, 5, 0), (20, 5.25, 4))
LEAF = box((-1, 5, 0), (1, 5.125, 2.5), "metal")
TOWER = box((-4, 6, 0), (4, 14, 6))
SWITCH = box((-6, 4.9, 1), (-5.7, 5, 1.3), "metal")


@pytest.fixture
def mission(play, tmp_path):
    """A level that is won by getting to the goal, unless it has a script of its own."""

    def start(*brushes, goal=(0, 10, 0.5), script="", entities=(), **options):
        marker = [] if script else [entity("info_objective", at=goal, radius=40, target="end")]
        (tmp_path / "level.lua").write_text(script or 'game.on("fired", "end", game.win)', encoding="utf-8")
        return play(*brushes, entities=[*marker, *entities], **{"floor": YARD, **options})

    return start


def wins(player, seconds=40):
    status, log = player.run(f"autoplay {seconds}; dump mission; autolog")
    assert log.keys() == {"type", "action", "errand", "route", "items"}
    print(*log["items"], sep="\n")
    return status["status"] == "won"


def objective(name, event):
    return f'game.objective("Go", "{name}") game.on("{event}", "{name}", game.win)'


def test_the_bot_stops_when_the_mission_ends_or_the_time_is_up_and_lets_go_of_the_controls(mission):
    player = mission(goal=(0, 15, 0.5))
    assert player.after("autoplay 1")["tick"] == 60
    rest = player.after("wait 30")["pos"]
    assert rest[1] > 3 and player.after("setang 90; wait 30")["pos"] == pytest.approx(rest)
    assert player.after()["heading"] == 90
    assert wins(player) and player.after("autoplay 5")["tick"] < 400


def test_the_bot_stops_when_it_is_killed(play):
    player = play(loadout="none")
    assert player.after(f"{rank(4, 8)} autoplay 100")["tick"] < 1200
    assert player.run("dump mission")[0]["status"] == "lost"


@pytest.mark.parametrize("words", ["autoplay", "autoplay -1", "autoplay soon", "autoplay 5 dance", "autolog"])
def test_a_wrong_order_is_refused(play, words):
    player = play()
    player.run(words, may_fail=True)
    assert player.game.console.has_failed and player.after()["tick"] == 0


@pytest.mark.parametrize(
    ("brushes", "entities", "goal"),
    [
        (WALLS, [entity("func_door", LEAF, angle=-1)], (0, 10, 0.5)),
        (WALLS, [entity("func_door_rotating", LEAF, hinge="-32 162 0")], (0, 10, 0.5)),
        ([TOWER], [entity("func_ladder", box((-0.4, 5.75, 0), (0.4, 6, 6), "trigger"))], (0, 10, 6.5)),
        ([TOWER], [entity("func_plat", box((-1.25, 3.5, -0.2), (1.25, 6, 0.125)), height=188)], (0, 10, 6.5)),
        (WALLS, [entity("func_breakable", box((-1, 5, 0), (1, 5.25, 4), "wood_planks"))], (0, 10, 0.5)),
        (
            WALLS,
            [
                entity("func_door", LEAF, angle=-1, locked=1, targetname="d"),
                entity("func_button", SWITCH, target="d"),
            ],
            (0, 10, 0.5),
        ),
        (
            [TOWER],
            [
                entity("trigger_teleport", box((5, 0, 0), (6, 1, 2), "trigger"), target="top"),
                entity("info_teleport_destination", at=(2, 12, 6.1), targetname="top"),
            ],
            (0, 8, 6.5),
        ),
        ([box((-20, 5, 0), (20, 20, 0.85))], [], (0, 10, 1.4)),
        ([*WALLS, box((-1, 5, 1.35), (1, 5.25, 4))], [], (0, 10, 0.5)),
    ],
    ids=["door", "hinged door", "ladder", "lift", "planks", "switch", "teleporter", "ledge", "crawl"],
)
def test_the_bot_gets_past_what_is_in_its_way(mission, brushes, entities, goal):
    assert wins(mission(*brushes, entities=entities, goal=goal))


def test_the_bot_jumps_a_gap(mission):
    assert wins(mission(box((-3, 6, -1), (3, 14, 0)), floor=box((-3, -3, -1), (3, 4, 0))))


@pytest.mark.parametrize(
    ("thing", "event", "loadout"),
    [
        (entity("func_button", SWITCH, targetname="it"), "use", "none"),
        (entity("npc_friend", at=(-8, 12, 0), targetname="it"), "use", "ak47"),
        (entity("npc_soldier", at=(8, 12, 0), targetname="it", angle=90), "death", "pistol"),
        (entity("item_ammo", at=(8, 12, 0), targetname="it"), "pickup", "ak47"),
        (entity("trigger_once", box((6, 10, 0), (9, 13, 9), "trigger"), targetname="it"), "enter", "ak47"),
        (entity("func_breakable", box((6, 12, 14), (7, 13, 15)), targetname="it"), "shatter", "ak47"),
        (entity("func_breakable", box((6, 12, 0), (7, 13, 2)), targetname="it"), "shatter", "club"),
        (
            entity("func_breakable", box((6, 12, 0), (7, 13, 2)), targetname="it", health=400),
            "shatter",
            "rocket",
        ),
    ],
    ids=["button", "friend", "foe", "pick-up", "trigger", "high target", "by club", "by rocket"],
)
def test_the_bot_does_what_the_objective_names(mission, thing, event, loadout):
    player = mission(*WALLS, entities=[thing], script=objective("it", event), loadout=loadout)
    assert wins(player) and player.after()["health"] > 70


def test_the_bot_shoots_a_barrel_from_beyond_its_blast(mission):
    barrel = entity("misc_barrel", at=(0, 3, 0), targetname="it", target="end")
    player = mission(entities=[barrel], script='game.objective("Go", "it") game.on("fired", "end", game.win)')
    assert wins(player) and player.after()["health"] == 100


def test_an_objective_follows_the_creature_that_it_names(mission):
    player = mission(
        entities=[entity("npc_friend", at=(0, 8, 0), targetname="it")], script=objective("it", "use")
    )
    player.run("goto it 8 8 0; wait 200")
    assert math.dist(player.sim.state.objective_place, (8, 8, 0)) < 0.5


def test_the_bot_turns_and_reacts_as_a_person_does_and_knows_nothing_of_the_unseen(play):
    def way(hideout):
        player = play(room((-58, -58, -0.1), (-40, -54, 3)))
        return player.after(f"ignoreall; {guard(hideout, -56)} autoplay 4")["pos"]

    assert way(-56) == way(-42)
    player = play()
    player.run(f"god; {guard(0, -12, 0)}")
    looks = player.run("autoplay 0.0167; dump player;" * 240)
    assert max(abs(wrapped(b["heading"] - a["heading"])) for a, b in pairwise(looks)) < 8
    assert player.actor("guard")["health"] == 0
    player = play()
    shots = player.events(f"ignoreall; {guard(0, 12)} autoplay 2", "shot")
    assert 15 < shots[0]["tick"] < 60


@pytest.mark.parametrize(("distance", "weapon"), [(5, "shotgun"), (90, "sniper")])
def test_the_bot_chooses_its_weapon_by_the_range(play, distance, weapon):
    player = play(loadout="pistol shotgun sniper rocket")
    shots = player.events(f"ignoreall; setpos 0 -45 0; {guard(0, distance - 45)} autoplay 4", "shot")
    assert {each["weapon"] for each in shots} == {weapon}


def test_the_bot_does_not_fire_through_a_friend(play):
    player = play()
    player.run(f"spawn npc_friend 0 5 0 0 pal; {guard(0, 14)}")
    player.run("lua game.direct('pal') game.direct('guard'); autoplay 5")
    assert (player.actor("pal")["health"], player.actor("guard")["health"]) == (250, 0)


def test_the_bot_does_not_step_off_a_bridge_to_fire_past_a_friend(play):
    player = play(floor=box((-0.9, -3, -1), (0.9, 16, 0)))
    player.run(f"spawn npc_friend 0 2 0 0 pal; {guard(0, 14)}")
    assert player.after("lua game.direct('pal') game.direct('guard'); autoplay 3")["pos"][2] > -0.1


def test_the_bot_fetches_health_when_hurt_and_rounds_when_dry_and_reloads(play):
    player = play(entities=[entity("item_health", at=(-9, 3, 0)), entity("item_ammo", at=(9, 3, 0))])
    player.sim.player.health, player.sim.player.gun.ammo, player.sim.player.gun.reserve = 30.0, 0, 0
    state = player.after("autoplay 12")
    assert (state["health"], state["ammo"]) == (70, 30)


def test_with_no_rounds_the_bot_uses_the_butt(play):
    player = play()
    player.sim.player.gun.ammo = player.sim.player.gun.reserve = 0
    assert player.events(f"god; ignoreall; {guard(0, 8)} autoplay 6", "death")


def test_the_bot_takes_cover_when_it_is_hurt(play):
    player = play(box((1, 1, 0), (4, 2, 2.5)))
    player.run(f"ignoreall; {guard(0, 30, kind='npc_heavy')} autoplay 0.7")
    player.sim.player.health = 60.0
    eye = player.after("autoplay 1.8")["eye"]
    assert player.run("trace 0 30 1.9 {} {} {}".format(*eye))[0]["material"] == "concrete"


def test_the_bot_runs_from_a_grenade_and_the_charger_does_not(mission):
    def health(manner):
        player = mission(script='game.objective("Hold", { 0, 0, 0 })', loadout="grenade")
        return player.after(f"setang 0 -89; +attack; wait 1; -attack; wait 60; autoplay 4 {manner}")["health"]

    assert health("careful") > 95 and health("charge") < 70


def test_the_bot_throws_a_flare_for_the_birds(mission):
    player = mission(script='game.objective("Hold", { 0, 0, 0 })', loadout="ak47 flare")
    assert [each["weapon"] for each in player.events("birds 60; autoplay 12", "shot")] == ["flare"]
    assert player.after()["health"] > 80


def test_told_to_hold_a_place_the_bot_mines_the_ways_in_and_goes_back_unhurt(mission):
    player = mission(script='game.objective("Hold", { 0, 0, 0 })', loadout="ak47 mine")
    laid = player.events("autoplay 32", "shot")
    assert len(laid) == 3 and all(math.hypot(*each["origin"][:2]) > 10 for each in laid)
    assert math.hypot(*player.after()["pos"]) < 2 and player.after()["health"] == 100


def test_with_no_objective_the_bot_hunts(play):
    player = play(*WALLS, box((8, 9, 0), (14, 10, 3)), floor=YARD)
    assert player.events(f"ignoreall; {guard(12, 14)} autoplay 45", "death")


def test_the_bot_plays_on_the_same_from_a_save_and_in_pieces(play):
    player = play(*WALLS)
    player.run(f"god; {rank(3)} autoplay 3; save fight")
    whole = player.run("autoplay 4; dump hash")
    assert player.run("load fight; autoplay 1; autoplay 3; dump hash") == whole


@pytest.mark.parametrize(
    ("level", "mod"),
    [
        ("maps/pumphouse", ""),
        ("examples/gatehouse/maps/gatehouse", ""),
        ("examples/raiders/maps/raid", "raiders"),
    ],
)
def test_the_bot_wins_the_small_missions(tmp_path, level, mod):
    mods = [ROOT / "examples" / mod] if mod else []
    player = Player(ROOT / f"{level}.map", tmp_path, 0, mods=mods, overrides=["difficulty=easy"])
    assert wins(player, 240)
    player.game.close()


def test_the_bot_goes_for_a_heavys_head_when_he_is_near(play):
    hits = play().events(f"ignoreall; {guard(0, 7, kind='npc_heavy')} autoplay 2", "hit")
    assert sum(each["zone"] == "head" for each in hits) >= 2


def test_with_its_launcher_empty_the_bot_fights_a_heavy_with_what_is_loaded(play):
    player = play(box((1, 1, 0), (4, 2, 2.5)), loadout="ak47 rocket")
    next(gun for gun in player.sim.player.guns if gun.kind == "rocket").ammo = 0
    assert player.events(f"god; {guard(0, 15, kind='npc_heavy')} autoplay 6", "death")


def test_after_a_death_it_goes_round_the_place_and_after_another_it_first_waits(play):
    player = play(box((-2, 4, 0), (3, 12, 3)), entities=[entity("info_objective", at=(0, 16, 0.5))])

    def place_of_death():
        place = player.after("autoplay 2; lua game.hurt('player', 1000); autoplay 1")["pos"]
        player.run("retry")
        return place

    player.run("wait 5; save before")
    first, second, third = (place_of_death() for _ in range(3))
    assert first[0] < -2 and second[0] > 2 and math.dist(third, (0, 0, 0)) < 1
