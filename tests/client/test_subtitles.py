import numpy as np
import pytest

from huds import items
from mozu.client.ui.subtitle_queue import SubtitleQueue
from mozu.client.viewer import Viewer
from mozu.sim.events import Callout, Ring
from scenes import box, entity

SMALL = box((-12, -12, -1), (12, 12, 0))


def amber_pixels(picture):
    red, green, blue = np.moveaxis(picture[len(picture) // 2 :].astype(float), 2, 0)
    return int(((red > 1.15 * green) & (green > 1.5 * blue)).sum())


def overheard(player, ticks):
    listener = SubtitleQueue()
    for _ in range(ticks):
        told = player.game.tick()
        listener.follow(Viewer.of(player.sim, player.game.player), told, with_sounds=True, language="en-US")
    return {text: len(remark.sources) for text, remark in listener.remarks.items()}


def test_a_call_out_is_a_subtitle_for_a_while_if_it_is_near(watch):
    game = watch(floor=SMALL, settings=["r_hud=on"])
    game.run("ignoreall; spawn npc_soldier 0 -10 0")

    def after_call_from(distance):
        game.sim.emit(Callout("guard", 1, "callout.suppress.1", (distance, 0.0, 1.6), "enemy"))
        return amber_pixels(game.picture("wait 2"))

    plain = after_call_from(60.0)
    assert after_call_from(10.0) > plain + 30
    assert amber_pixels(game.picture("subtitles off")) == plain
    assert amber_pixels(game.picture("subtitles speech; wait 170")) == plain


def test_sounds_are_written_only_when_all_are_wanted_and_stand_above_the_radio(watch):
    game = watch(floor=SMALL, settings=["r_hud=on"])
    game.resize(640, 360)
    game.sim.emit(Ring(None, (-30.0, 0.0, 2.0)))
    assert "subtitles" not in items(game, "wait 2")
    on_air = items(game, "subtitles all; lua game.radio('Sato', 'Go on.'); wait 20")["radio"]
    game.sim.emit(Ring(None, (-30.0, 0.0, 2.0)))
    shown = items(game, "wait 2")
    assert shown["radio"] == on_air and shown["subtitles"]["rect"][3] < on_air["rect"][1]


def test_a_long_line_in_a_scene_is_shown_whole_a_page_at_a_time_in_one_place_on_the_bar(watch):
    game, words = (
        watch(floor=SMALL, settings=["r_hud=on", "r_pipeline=fixed"]),
        [f"word{number}" for number in range(40)],
    )
    game.run(f"lua game.after(0, function() game.say('player', '{' '.join(words)}', {{ seconds = 1 }}) end)")
    pages = [items(game, "wait 5") for _ in range(11)]
    assert all(page.keys() == {"captions", "skip_hint"} for page in pages)
    assert {word for page in pages for word in page["captions"]["text"].split()} == {"YOU", *words}
    ((_, top, _, _),) = {tuple(page["captions"]["rect"]) for page in pages}
    assert not game.picture()[top:, 0].any()


def test_a_long_burst_is_one_subtitle_with_an_arrow_for_each_side_that_it_comes_from(play):
    player = play(floor=SMALL)
    for x, y in ((-8, 0), (-8, 1), (8, 0)):
        player.run(f"lua game.direct(game.spawn('npc_soldier', {x}, {y}, 0), {{ attack = true }})")
    assert overheard(player, 60)["heard.gunfire"] == 2


def test_the_players_own_shots_and_steps_need_no_subtitle(play):
    player = play(floor=SMALL)
    player.run("give ak47; wait 90; +attack; +forward")
    assert overheard(player, 40) == {}


@pytest.mark.parametrize(
    ("commands", "sound"),
    [
        ("spawn npc_runner 3 -2 0 0", "footsteps"),
        ("birds 20", "birds"),
        ("lua game.after(0.1, function() game.open('gate') end)", "door"),
        ("lua game.after(0.1, function() game.sound('alarm', 'gate') end)", "alarm"),
        ("lua game.after(0.1, function() game.effect('explosion', 'gate') end)", "explosion"),
        ("give grenade; wait 60; setang 0 -30; +attack; wait 40; -attack", "grenade"),
    ],
)
def test_an_important_sound_is_overheard(play, commands, sound):
    player = play(
        floor=SMALL, entities=[entity("func_door", box((4, 2, 0), (6, 2.1, 2.5)), targetname="gate")]
    )
    player.run(commands)
    assert f"heard.{sound}" in overheard(player, 62)
