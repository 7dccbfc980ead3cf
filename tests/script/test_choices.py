import pytest

from huds import collisions, items
from pads import Hands
from scenes import box

SMALL = box((-15, -15, -1), (15, 15, 0))
BOTH_SKIP = "possess kei; skip; possess player; skip"
TALK = """
    game.spawn("npc_civilian", 0, 2, 0, { name = "clerk", heading = 180 })
    function ask(how)
      game.cutscene(function()
        game.say("clerk", "Well?")
        local option, who = game.choose({ "One", "Two of {n}", "Three" }, how)
        game.message(option .. " " .. tostring(who))
        game.say("clerk", "So be it.")
      end)
    end
"""


def test_skipping_stops_at_a_choice_which_outlasts_a_save(scripted, said):
    player = scripted(TALK, floor=SMALL)
    (mission,) = player.run("lua ask { values = { n = 3 } }; skip; wait 300; save s; load s; dump mission")
    assert mission["options"] == ["One", "Two of 3", "Three"]
    assert said(player, "choose 4", may_fail=True) == []
    assert said(player, "choose 2; wait 1") == ["2 player"]
    assert said(player, "skip; lua ask { default = 3 }; skip; skip") == ["3 player"]
    assert player.sim.state.story.scene is None


@pytest.mark.parametrize(
    ("how", "commands"),
    [("seconds = 1", ""), ("", "autoplay 1.1"), ("player = 'kei'", "lua game.set('kei', { health = 0 })")],
)
def test_no_choice_waits_for_somebody_who_cannot_answer(scripted, said, how, commands):
    player = scripted(TALK, floor=SMALL)
    player.run(f"{'join kei;' * ('kei' in how)} lua ask {{ default = 2, {how} }}")
    assert said(player, f"{BOTH_SKIP if 'kei' in how else 'skip'}; {commands}; wait 62") == ["2 nil"]


def test_only_the_player_who_is_asked_can_answer(scripted, said):
    player = scripted(TALK, floor=SMALL)
    player.run(f"join kei; lua ask {{ player = 'kei' }}; {BOTH_SKIP}; skip")
    assert said(player, "choose 1; wait 5", may_fail=True) == []
    assert said(player, "possess kei; choose 3; wait 1") == ["3 kei"]


def test_a_speaker_faces_the_nearest_player_and_is_himself_again_afterwards(scripted):
    player = scripted(TALK, floor=SMALL)
    player.run("join kei; possess kei; setpos 1.2 2 0; lua ask(); wait 60")
    assert player.actor("clerk")["heading"] == pytest.approx(-90, abs=1)
    player.run(f"{BOTH_SKIP}; {BOTH_SKIP}")
    assert not player.sim.state.story.scene and not any(each.role for each in player.sim.state.creatures)


def test_keys_mouse_and_pad_choose_but_not_a_key_that_was_meant_for_the_line(watch, tmp_path, said):
    (tmp_path / "level.lua").write_text(TALK)
    hands = Hands(watcher := watch(floor=SMALL, settings=["r_hud=on"]), in_scenes=True)

    def answer(*keys, mouse=0):
        watcher.run("skip; lua ask(); skip")
        hands.tap("e")
        assert said(watcher, "wait 25") == []
        hands.frame(mouse=(0, mouse))
        hands.tap(*keys)
        return said(watcher, "wait 1")

    assert answer("s", "enter") + answer("3") + answer("pad_up", "pad_a") + answer("mouse1", mouse=70) == [
        f"{option} player" for option in (2, 3, 3, 2)
    ]
    shown = items(watcher, "skip; lua ask(); skip; wait 20")
    assert shown["choices"]["text"].startswith("1 One 2 Two") and shown["captions"]["text"].endswith("Well?")
    assert not collisions(shown)
