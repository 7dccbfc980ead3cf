import numpy as np
import pytest

from huds import items
from mozu.client.cutscenes.spline import catmull_rom
from scenes import ROOT, Player, box

SMALL = box((-12, -12, -1), (12, 12, 0))
TALK = """
    game.spawn("npc_friend", 3, 0, 0, { name = "vera", heading = -90 })
    game.dialogue { { "vera", "First.", seconds = 8 }, { "player", "Second." }, { "vera", "Third." } }
    game.message("over")
"""
FILM = """
    game.spawn("npc_soldier", -6, 8, 0, { name = "actor" })
    game.cutscene(function()
      game.camera { path = { { -4, 0, 2 }, { 0, -2, 3 }, { 4, 0, 2 } }, look = "actor", seconds = 2 }
      game.direct("actor", { face = "player", attack = true })
      game.order("actor", { math.random(3, 6), 8, 0 })
      game.wait(2)
      game.camera { path = { { 0, 4, 6 } }, look = "player" }
      game.explode("actor", 1000)
      game.say("player", "Well.")
    end)
    game.message("over")
"""


def test_a_speaker_faces_the_player_and_gestures_while_the_player_only_watches(scripted):
    player = scripted(TALK, floor=SMALL)
    state = player.after("+forward; +attack; wait 330")
    assert state["pos"] == pytest.approx([0, 0, 0], abs=0.02) and not player.events("", "shot")
    assert (state["heading"], player.actor("vera")["heading"]) == pytest.approx((-90, 90), abs=1)
    assert player.sim.state.creatures[1].anim.gesture.current.clip.startswith("talk")
    assert player.after("skip; wait 20")["pos"][0] > 0.3 and player.sim.state.creatures[1].role is None


@pytest.mark.parametrize("script", [TALK, FILM], ids=["dialogue", "cutscene"])
def test_skipping_leaves_the_world_as_watching_would(scripted, script):
    skipper = scripted(script, floor=SMALL)
    skipped = skipper.run("wait 20; skip line; wait 1; save half; load half; skip; dump hash; events")
    watched = scripted(script, floor=SMALL).run(f"wait {skipper.sim.state.tick}; dump hash; events")
    assert skipped == watched and watched[1]["items"][-1]["text"] == "over"
    assert skipper.after()["health"] == 100


def test_a_line_is_skipped_by_itself(scripted):
    player = scripted(TALK, floor=SMALL)
    assert player.after("wait 5; skip line")["tick"] == 480
    assert player.sim.state.story.scene.line.text == "Second."


def test_a_second_scene_waits_for_the_first(scripted):
    player = scripted("""
        game.after(0, function() game.say("player", "second", { seconds = 1 }) game.message("second") end)
        game.say("player", "first", { seconds = 1 })
    """)
    assert 120 <= player.events("wait 140", "message")[0]["tick"] <= 126


@pytest.mark.parametrize("ending", ["error('cut')", "while true do end", "STOP() game.wait(9)"])
def test_a_scene_ends_when_its_script_is_stopped(scripted, ending):
    player = scripted(f"STOP = game.after(0, function() game.cutscene(function() {ending} end) end)")
    assert player.run("+forward; wait 40; dump player", may_fail=True)[0]["pos"][1] > 1


def test_a_camera_path_passes_smoothly_through_its_points():
    path = [(0.0, 0.0, 0.0), (3.0, 0.0, 0.0), (3.0, 3.0, 0.0)]
    assert [catmull_rom(path, share) for share in (0, 0.5, 1)] == path and catmull_rom(path[:1], 0.3) == path[
        0
    ]
    steps = np.diff([catmull_rom(path, share) for share in np.linspace(0, 1, 101)], axis=0)
    assert np.abs(np.diff(steps, axis=0)).max() < 0.01


def test_a_speaker_is_shown_by_head_and_shoulders_between_bars(watch, tmp_path):
    (tmp_path / "level.lua").write_text(TALK)
    watcher = watch(floor=SMALL)
    picture = watcher.picture("wait 60")
    (crown, column), (shoulders, _), (waist, _) = (watcher.pixel_of((3, 0, z)) for z in (1.75, 1.45, 1.1))
    assert 12 < crown < 45 and 100 < shoulders < 150 and waist > len(picture) and abs(column - 160) < 4
    assert (
        picture[:8, :100].max() == 0 and picture[-20:, :60].max() == 0 and picture[-30:, 130:190].max() > 150
    )
    assert watcher.picture("skip; wait 2")[-20:, :60].min() > 0


def test_a_portrait_is_taken_from_the_side_where_nobody_stands(watch, tmp_path):
    (tmp_path / "level.lua").write_text("game.spawn('npc_friend', 1.7, -0.4, 0)" + TALK)
    watcher = watch(floor=SMALL)
    watcher.run("wait 3")
    assert watcher.scene.viewpoint.eye[1] > 0.3


def test_a_cutscenes_camera_glides_and_cuts_and_is_given_back(watch, tmp_path):
    (tmp_path / "level.lua").write_text(FILM)
    watcher = watch(floor=SMALL)
    eyes = []
    for commands in ("wait 60", "wait 61", "skip"):
        watcher.picture(commands)
        eyes.append(watcher.scene.viewpoint.eye)
    assert np.array(eyes) == pytest.approx(np.array([(0, -2, 3), (0, 4, 6), (0, 0, 1.62)]), abs=0.05)


def test_a_scene_that_ends_in_victory_keeps_its_last_shot_behind_the_verdict(watch, tmp_path):
    (tmp_path / "level.lua").write_text(FILM + "game.win()")
    watcher = watch(floor=SMALL, settings=["r_hud=on"])
    assert set(items(watcher, "wait 2; skip; wait 40")) == {"verdict"}
    assert watcher.scene.viewpoint.eye == pytest.approx((0, 4, 6))


def test_the_pumphouse_has_a_briefing_an_ambush_and_a_win(tmp_path):
    player = Player(ROOT / "maps" / "pumphouse.map", tmp_path)
    player.run("god; setpos 5.5 -5.55 0; lookat 3.5 -5.55 1.3; wait 1; +use; wait 1; -use")
    assert player.sim.state.story.scene.line.text == "pumphouse.briefing.1"
    before = len(player.sim.state.creatures)
    player.run("skip; fire bell; wait 5; fire pumps; wait 100; skip")
    ambushers = player.sim.state.creatures[before:]
    assert len(ambushers) == 3 and all(player.sim.position(each)[0] < 21 for each in ambushers)
    assert player.run("fire bell; wait 10; dump mission")[0]["objective"] == "Clear the court"
    player.run("".join(f"lua game.hurt('{each.name}', 500);" for each in ambushers))
    assert player.run("wait 150; dump mission")[0]["status"] == "won"
    player.game.close()


def test_radio_lines_take_turns_and_leave_the_player_in_control(scripted):
    player = scripted("""
        game.on("start", function() game.radio("Sato", "One.") game.radio("Sato", "Two.") end)
        game.on("start", function() game.radio("Mori", "Three.") end)
    """)
    lines = player.events("+forward; wait 240", "radio")
    assert [line["text"] for line in lines] == ["One.", "Two.", "Three."]
    assert lines[1]["tick"] - lines[0]["tick"] == pytest.approx(91, abs=1)
    assert player.sim.position(player.sim.player)[1] > 5
