import re

import pytest
from PIL import Image

from huds import collisions, items
from manual import samples
from mozu.sim.state.hud import MAX_PANELS
from scenes import box

SMALL = box((-15, -15, -1), (15, 15, 0))


def test_values_fill_blanks_in_each_language_and_are_never_expanded(scripted, said):
    player = scripted(
        """
        game.message("squad.down.coming", { name = "weapon.grenade", seconds = 6 / 2 })
        game.message("{a} {b} {c}", { a = "{b} {key:+use}", b = 2.5 })
        game.objective("objective.distance", { metres = 40 })
        """,
        floor=SMALL,
    )
    events, texts = list(player.game.unread_events), player.game.texts
    assert said(player) == [f"{texts('weapon.grenade')} is coming  ·  3 s", "{b} {key:+use} 2.5 {c}"]
    assert player.run("save s; load s; dump mission")[-1]["objective"] == "40 m"
    player.game.unread_events.extend(events)
    assert said(player, "language ja-JP")[0] == texts(
        "squad.down.coming", name=texts("weapon.grenade"), seconds=3
    )


def test_a_value_with_no_blank_and_a_name_with_no_thing_are_warned_of(play, caplog):
    player = play(floor=SMALL)
    player.run("lua game.message('{seconds} s', { second = 3 }) game.remove('glod')")
    assert re.search(r"no blank 'second'.*seconds", caplog.text) and "nothing is called 'glod'" in caplog.text


def test_a_clock_runs_by_itself_through_a_save_and_its_end_can_lose_the_game(scripted, said):
    player = scripted(
        """
        game.hud("clock", { timer = 1 })
        game.on("timeout", "clock", function() game.lose("Late by {n}", { n = 1 }) end)
        """,
        floor=SMALL,
    )
    player.run("wait 30; lua game.hud('clock', { counts = 'paused' }); wait 60; save s; load s")
    assert said(player, "lua game.message(game.timer('clock'))") == ["0.5"]
    before, after = player.run(
        "lua game.hud('clock', { counts = 'down' }); wait 29; dump mission; wait 1; dump mission"
    )
    assert before["status"] == "playing" and "reason" not in before
    assert (after["status"], after["reason"]) == ("lost", "Late by 1")


@pytest.mark.parametrize(
    ("code", "fault"),
    [
        ("game.hud('a', { icon = 'clok' })", "clock"),
        ("game.hud('a', { txet = 'x' })", "txet"),
        ("game.hud('a', { place = 'nobody' })", "nothing is called 'nobody'"),
        ("game.hud('a', { counts = 'paused' })", "no clock"),
        (f"for n = 0, {MAX_PANELS} do game.hud(n, {{ value = n }}) end", f"at most {MAX_PANELS}"),
    ],
)
def test_a_wrong_panel_is_refused_and_the_game_can_still_be_saved(play, caplog, code, fault):
    player = play(floor=SMALL)
    player.run(f"lua {code}", may_fail=True)
    assert fault in caplog.text
    player.run("save s; load s")


def test_a_headless_game_tells_what_its_scripts_panels_say(play):
    player = play(floor=SMALL)
    player.run(
        "join kei; lua game.hud('a', { text = 'Left', value = 1, max = 3 }); lua game.hud('b', {}, 'kei')"
    )
    assert items(player) == {"a": {"id": "a", "text": "Left 1 / 3", "rect": None}}
    assert items(player, "lua game.hud('a'); possess kei").keys() == {"b"}


def test_panels_markers_and_fades_are_drawn_for_whom_they_are_meant(watch, tmp_path):
    (tmp_path / "mod/textures").mkdir(parents=True)
    Image.new("RGB", (8, 8), (255, 0, 255)).save(tmp_path / "mod/textures/bomb.png")
    (tmp_path / "level.lua").write_text("""
        game.spawn("npc_civilian", 1, 6, 0, { name = "doc" })
        game.hud("saved", { text = "Hostages", value = 0, max = 3, icon = "person" })
        game.hud("clock", { text = "Time", timer = 62, anchor = "top" })
        game.hud("health", { text = "{value} of {max} for {x}", value = 2, max = 5, values = { x = "me" } })
        game.hud("bomb", { icon = "textures/bomb.png", anchor = "left" })
        game.hud("doc", { text = "Doctor", place = "doc" })
    """)
    watcher = watch(floor=SMALL, settings=["r_hud=on"], mods=[tmp_path / "mod"])
    watcher.resize(640, 360)
    shown = items(watcher, "join kei; lua game.hud('saved', { value = 1 }); wait 130")
    assert {name: shown[name]["text"] for name in ("saved", "clock", "health", "doc")} == {
        "saved": "Hostages 1 / 3",
        "clock": "Time 1:00",
        "health": "2 of 5 for me",
        "doc": "Doctor · 6 m",
    }
    left, top, right, bottom = shown["bomb"]["rect"]
    assert not collisions(shown)
    assert "objective_marker" in items(watcher, "lua game.objective('Go', { -2, 6, 0 }); wait 30")
    assert "objective_marker" not in items(watcher, "lua game.objective('Free him', 'doc'); wait 1")
    assert watcher.picture()[(top + bottom) // 2, (left + right) // 2] == pytest.approx((255, 0, 255), abs=8)

    watcher.run("lua game.hud('saved', { text = 'His' }, 'kei'); lua game.message('For him', nil, 'kei')")
    shown = items(watcher, "lua game.hud('clock'); lua game.hurt('doc', 999); wait 1")
    assert shown["saved"]["text"] == "Hostages 1 / 3" and not shown.keys() & {"clock", "doc", "notices"}
    assert watcher.picture("lua game.fade(1, { seconds = 0 }, 'kei')")[250, 420].max() > 20
    assert watcher.picture("possess kei")[250, 420].max() == 0
    assert items(watcher)["saved"]["text"] == "His"

    assert "notices" in items(watcher, "lua game.message('Old news'); wait 1")
    assert "notices" not in items(watcher, "restart; wait 1")


@pytest.mark.parametrize(
    ("page", "headings"),
    [
        ("lua-hud.md", ("Texts with values", "Panels", "Choices")),
        ("lua-people.md", ("Sides", "Key items", "Triggers")),
    ],
)
def test_the_manuals_samples_run(scripted, page, headings):
    player = scripted("\n".join(samples(page, "lua", heading)[0] for heading in headings), floor=SMALL)
    assert not player.game.console.has_failed
    assert player.sim.state.story.hud.panels or player.sim.state.story.volumes
