from mozu.sim.state_machine import State, otherwise, step_all, when
from scenes import box


def test_every_guard_is_read_before_any_body_runs():
    alive = {"a": True, "b": True}
    duel = State(
        "duel",
        when(lambda pair: alive[pair[0]], lambda pair: alive.update({pair[1]: False})),
        otherwise(print),
    )
    step_all([(duel, "ab"), (duel, "ba")])
    assert alive == {"a": False, "b": False}


def test_a_soldier_sees_the_player_turns_and_shoots_him_dead(play):
    player = play()
    events = player.events("spawn npc_soldier 3 10 0 200 guard; wait 1500")
    assert {each["by"] for each in events if each["kind"] in ("shot", "hit", "death")} == {"guard"}
    assert player.after()["health"] == 0
    assert player.run("dump mission")[0]["status"] == "lost"
    assert player.events("+attack; +forward; wait 30", "shot") == []
    reborn = player.after("restart")
    assert (reborn["health"], reborn["tick"]) == (100, 0)
    assert player.run("dump actors")[0]["items"] == []


def test_a_soldier_does_not_see_through_a_wall_or_behind_him(play):
    player = play(box((-20, 5, 0), (20, 6, 4)))
    assert (
        player.events("spawn npc_soldier 0 10 0 180; spawn npc_soldier 0 -25 0 180; wait 120", "shot") == []
    )


def test_god_takes_no_harm_and_ignoreall_draws_no_fire(play):
    player = play()
    assert player.events("god; spawn npc_soldier 0 6 0 180; wait 300", "hit")
    assert player.after()["health"] == 100
    player.events("ignoreall; wait 60")
    assert player.events("wait 300", "shot") == []


def test_the_rifle_kills_a_soldier_and_marks_the_wall_behind_him(play):
    player = play(box((-9, 12, 0), (9, 13, 9), "brick"))
    events = player.events(
        "ignoreall; spawn npc_soldier 0 8 0 180 guard; +aim; wait 20; lookat 0 8 1.25; +attack; wait 90"
    )
    assert [each["target"] for each in events if each["kind"] == "death"] == ["guard"]
    assert "brick" in {each["material"] for each in events if each["kind"] == "impact"}
    assert player.actor("guard")["action"] == "dead"
