"""The bot's manner `sneak`, and how the careful one answers the specialists."""

import math

import pytest

from mozu.sim.state.mind import Lead
from scenes import box, entity
from trials import sneaks

YARD = box((-14, -4, -1), (14, 30, 0))
# A passage 3 m wide leads north from the start, and opens at y = 6.
PASSAGE = box((-14, -4, 0), (-1.5, 6, 4)), box((1.5, -4, 0), (14, 6, 4))


@pytest.fixture
def mission(play, tmp_path):
    """It is won at the goal. The bot has only its rifle, unless it is given more."""

    def start(*brushes, goal=(0, 13, 0.5), entities=(), loadout="ak47", **options):
        (tmp_path / "level.lua").write_text('game.on("fired", "end", game.win)', encoding="utf-8")
        marker = entity("info_objective", at=goal, radius=32, target="end")
        return play(*brushes, entities=[marker, *entities], floor=YARD, loadout=loadout, **options)

    return start


def guard(x, y, compass, **keys):
    return entity("npc_soldier", at=(x, y, 0.1), angle=compass, **{"targetname": "guard"} | keys)


def gets_through(player, seconds):
    is_unseen = sneaks(player, seconds)
    print(*player.game.player.pilot.log, sep="\n")
    return is_unseen and player.sim.state.status == "won"


def has_noted(player, words):
    return any(words in line for line in player.game.player.pilot.log)


def test_it_takes_down_from_behind_a_guard_who_stands_in_its_way(mission):
    player = mission(*PASSAGE, goal=(0, 8, 0.5), entities=[guard(0, 4.5, 90)])
    assert gets_through(player, 12) and has_noted(player, "takes down guard")
    assert player.sim.player.gun.ammo == 30


def test_it_drags_the_body_from_where_another_guard_might_turn_and_see_it(mission):
    guards = [guard(0, 4.5, 90), guard(-1, 18, 90, targetname="other")]
    player = mission(*PASSAGE[:1], box((1.5, 2, 0), (5, 6, 4)), goal=(0, 8, 0.5), entities=guards)
    assert sneaks(player, 11) and has_noted(player, "drags guard"), player.game.player.pilot.log
    assert math.dist(player.actor("guard")["pos"], (0, 4.5, 0)) > 2


def test_it_goes_round_behind_a_wall_and_leaves_the_guard_alive(mission):
    player = mission(box((-3.3, -2, 0), (-3, 13, 3)), goal=(-6, 13, 0.5), entities=[guard(3, 3, 90)])
    assert gets_through(player, 20) and player.actor("guard")["health"] == 100


def test_it_waits_for_a_patrol_to_turn_his_back(mission):
    corners = [
        entity("path_corner", at=(x, 7.5, 0.1), targetname=f"at{x}", target=f"at{onward}", wait=wait)
        for x, onward, wait in ((7, 13, 0), (13, 13, 60))
    ]
    player = mission(*PASSAGE, goal=(0, 9, 0.5), entities=[*corners, guard(11, 7.5, 180, target="at7")])
    assert gets_through(player, 15) and has_noted(player, "waits for guard")
    assert player.actor("guard")["health"] == 100


@pytest.mark.parametrize(
    ("loadout", "y", "ploy"),
    [("ak47 stone", 14, "throws something"), ("pistol_suppressed", 24, "shoots out the lamp")],
)
def test_it_draws_off_or_darkens_for_a_guard_whom_it_cannot_get_at(mission, loadout, y, ploy):
    lamp, watcher = entity("light", at=(0, 7, 3), light=200, health=1), guard(0, y, 270)
    player = mission(*PASSAGE, goal=(4, 7, 0.5), entities=[lamp, watcher], loadout=loadout, sun="off")
    player.run("setpos 0 -3.5 0")
    assert sneaks(player, 9) and has_noted(player, ploy)
    assert player.sim.state.creatures[1].mind.mood == "alert"  # he has gone to look


def test_it_shoots_a_guard_who_faces_its_way_once_in_the_head_with_a_quiet_pistol(mission):
    player = mission(
        *PASSAGE, goal=(0, 9, 0.5), entities=[guard(13, 9, 180)], loadout="ak47 pistol_suppressed"
    )
    assert gets_through(player, 15) and player.actor("guard")["health"] == 0
    assert player.sim.player.gun.kind == "pistol_suppressed" and player.sim.player.gun.ammo >= 11


def test_it_shoots_the_man_whom_the_objective_names_through_a_scope_from_beyond_earshot(play):
    player = play(floor=box((-5, -5, -1), (5, 95, 0)), entities=[guard(0, 90, 90)], loadout="sniper")
    player.run("lua game.objective('Lookout', 'guard'); autoplay 4 sneak")
    assert player.actor("guard")["health"] == 0 and has_noted(player, "takes a long shot")


def test_it_leaves_its_squad_behind_until_it_is_found(mission):
    player = mission(box((3, -4, 0), (3.3, 12, 3)), goal=(0, 25, 0.5))
    player.run("god; spawn npc_squadmate 5 -2 0 0 mate; autoplay 1 sneak")
    assert player.actor("mate")["order"] == "hold"
    player.run("spawn npc_heavy 0 5 0 180; autoplay 2 sneak")
    assert player.actor("mate")["order"] == "follow"


def test_it_keeps_to_the_dark(mission):
    lamp = entity("light", at=(2, 10, 3), light=400)
    player = mission(box((-3, 3, 0), (0.5, 17, 6)), goal=(0, 20, 0.5), entities=[lamp], sun="off")
    assert player.after("autoplay 5 sneak")["pos"][0] < -3 and player.after()["stance"] == "crouch"


def test_when_found_it_fights_and_then_sneaks_again(mission):
    player = mission(goal=(0, 21, 0.5), entities=[guard(0, 5, 270)])
    player.run("god")
    assert not sneaks(player, 4) and has_noted(player, "is found") and player.actor("guard")["health"] == 0
    player.run("lua game.objective('Far', {-13, -3, 0})")
    assert player.after("autoplay 10 sneak")["stance"] == "crouch"


def test_it_sneaks_on_the_same_from_a_save(mission):
    player = mission(*PASSAGE, entities=[guard(13, 9, 180)], loadout="pistol_suppressed")
    player.run("autoplay 3.5 sneak; save half; autoplay 2 sneak")
    ahead = player.game.world.hash()
    player.run("load half; autoplay 2 sneak")
    assert player.game.world.hash() == ahead


@pytest.mark.parametrize(("classname", "y"), [("npc_shield", 14), ("npc_drone", 14), ("npc_marksman", 50)])
def test_the_careful_bot_beats_a_specialist(play, classname, y):
    player = play(loadout="ak47")
    player.run(f"spawn {classname} 0 {y} 0 180 foe; autoplay 9")
    assert player.actor("foe")["health"] == 0 and player.sim.player.is_alive


def test_the_careful_bot_holds_its_fire_while_a_civilian_is_in_line(play):
    player = play(loadout="ak47")
    player.run("god; spawn npc_civilian 0 6 0 0 doctor; spawn npc_soldier 0 12 0 0 foe; autoplay 5")
    assert player.actor("doctor")["health"] == 60 and player.actor("foe")["health"] == 0


def test_the_careful_bot_leans_round_a_corner_to_answer_a_foe(play):
    player = play(box((-4, 1, 0), (0.12, 1.3, 3)), loadout="ak47")
    player.run("god; spawn npc_soldier 0 15 0 0 foe; autoplay 0.1")
    pilot, sim = player.game.player.pilot, player.sim
    pilot.mind.state, pilot.mind.waits_until = "watch", 200
    pilot.mind.lead = Lead("sight", sim.state.tick, 1, (0.0, 15.0, 0.0))
    assert player.events("autoplay 2", "hit") and player.after()["pos"][0] < 0.1
