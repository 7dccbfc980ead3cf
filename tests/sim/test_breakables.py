from scenes import box, entity

PANEL = box((-2, 3, 0), (2, 3.25, 3), "wood_planks")


def breakable(brush=PANEL, **keys):
    return entity("func_breakable", brush, **keys)


def state_of(player, name):
    return player.run(f"dump entity {name}")[0]["state"]


def test_a_breakable_blocks_the_way_until_it_is_fired(play):
    player = play(entities=[breakable(targetname="panel")])
    assert player.after("+forward; wait 90")["pos"][1] < 3
    assert state_of(player, "panel") == "intact"
    [event] = player.events("fire panel; fire panel; wait 60", "shatter")
    assert (event["name"], event["material"]) == ("panel", "wood")
    assert state_of(player, "panel") == "broken"
    assert player.after()["pos"][1] > 4


def test_a_breakable_fires_its_target(play):
    second = breakable(box((-2, 6, 0), (2, 6.25, 3)), targetname="second", target="first")
    player = play(entities=[breakable(targetname="first", target="second"), second])
    player.run("fire first; wait 3")
    assert state_of(player, "second") == "broken"


def test_loading_and_restarting_put_a_breakable_as_it_was(play):
    player = play(entities=[breakable(targetname="panel")])
    trace = "trace 0 0 1 0 9 1"
    results = player.run(
        f"save whole; fire panel; save gone; load whole; {trace}; load gone; {trace}; restart; {trace}"
    )
    assert [result["hit"] for result in results] == [True, False, True]


def test_firing_a_name_that_nothing_has_is_an_error(play):
    player = play(entities=[breakable(targetname="panel")])
    player.run("fire pannel", may_fail=True)
    assert player.game.console.has_failed
