"""From the menu to an operation."""

from compounds import FLOOR, HUTS
from mozu.client.menus.painter import Painter
from scenes import write_level


def test_a_free_operation_is_briefed_its_code_can_be_typed_and_a_small_level_says_why_not(hands, monkeypatch):
    (maps := hands.game.user_folder / "maps").mkdir()
    write_level(maps, *HUTS, name="camp", floor=FLOOR)
    hands.run("menu operations")
    assert hands.page.rows[0].label == "01   First Light"
    hands.tap("e")
    hands.choose("one")
    hands.menu.pass_time(1.0)
    assert not hands.page.rows[0].is_enabled and "too small" in hands.page.rows[0].card.text
    hands.tap("escape")
    hands.choose("camp")
    hands.menu.pass_time(1.0)
    hands.choose("Sabotage")
    code, began = dict(hands.page.facts)["Code"], hands.game.world.hash()
    assert hands.picture.ui.menus.is_paused and "Set a charge" in hands.page.text and hands.page.chart.lines
    hands.choose("Set out at once")
    assert not hands.menu.is_open
    hands.run("menu free")
    hands.choose("Enter a code")
    hands.type(code.lower()[:-1])
    hands.plugged.append(hands.pad)
    hands.push("dpad_right", *["dpad_down"] * (code[-1] != "Z"))
    assert hands.menu.editor.text[-1] in "0Z"
    hands.push("face_a")
    assert "mistake" in hands.menu.row.card.text
    hands.push("dpad_left")
    hands.type(code[-1])
    hands.tap("enter")
    assert hands.menu.root == "briefing" and hands.game.world.hash() == began
    assert_a_small_window_has_room(hands, monkeypatch)


def assert_a_small_window_has_room(hands, monkeypatch):
    """For the whole briefing, and for a debrief of single rows."""
    hands.watcher.resize(640, 360)
    baselines = {}
    monkeypatch.setattr(Painter, "text", lambda _, text, x, y, *more, **keys: baselines.update({text: y}))
    hands.picture.refresh()
    assert all(word in " ".join(baselines) for word in hands.page.text.split())
    hands.run("menu off; lua game.win(); wait 2; menu result")
    hands.picture.refresh()
    assert all(baselines[each.name] == baselines[each.figure] for each in hands.page.report.lines)
