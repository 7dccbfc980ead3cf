from mates import squad
from pads import Hands


def panels(watcher):
    return {each["id"]: each["text"] for each in watcher.run("dump hud")[0]["items"]}


def test_a_tap_orders_what_is_pointed_at_and_holding_the_key_opens_a_wheel_for_mouse_or_stick(watch):
    watcher = watch(settings=["r_hud=on"])
    hands = Hands(watcher)
    watcher.run(f"{squad(2)} lookat 0 9 0")
    hands.tap("t")
    watcher.run("wait 2")
    shown = panels(watcher)
    assert shown["squad"].split() == ["SQUAD", "Move", "a", "b"] and "Move  9 m" in shown["order"]

    hands.router.press("t")
    watcher.run("wait 30")
    hands.frame(mouse=(-90, 20))
    assert "Stay where" in panels(watcher)["order_wheel"] and watcher.after()["heading"] == 0
    hands.router.release("t")
    watcher.run("wait 2")
    assert watcher.actor("a")["order"] == "hold" and "order_wheel" not in panels(watcher)

    hands.router.press("t")
    watcher.run("wait 40")
    hands.router.release("t")
    watcher.run("wait 2")
    assert watcher.actor("a")["order"] == "hold", "letting go in the middle gives no order"

    hands.plugged.append(hands.pad)
    hands.pad.axes = {"left_x": 0.0, "left_y": 0.0}
    hands.pad.held = set(map(hands.pad.names.index, ("back", "face_x")))
    hands.frame()
    watcher.run("wait 20")
    for tilt in (-0.7, 0.0):
        hands.pad.axes = {"left_x": tilt * 0.6, "left_y": tilt}
        hands.frame()
    hands.pad.held.clear()
    hands.frame()
    assert watcher.after("wait 2")["pos"][1] == 0 and watcher.actor("a")["quiet"]


def test_the_hud_offers_help_and_a_player_who_is_down_sees_from_the_floor(watch):
    watcher = watch(settings=["r_hud=on"])
    watcher.run("spawn npc_squadmate 0 1.3 0 0 a; spawn npc_squadmate 0 40 0 0 b; order hold")
    watcher.run("lua game.hurt('a', 500)")
    watcher.run("wait 2")
    assert "Hold to help a up" in panels(watcher)["wounded"]
    watcher.run("lua game.hurt('player', 500)")
    watcher.run("wait 59")
    assert "b is coming" in panels(watcher)["wounded"] and watcher.scene.viewpoint.eye[2] < 0.6
