"""At 150 ms with loss, jitter and reordering, a guest's own player moves and shoots as if he were alone."""

import math
from collections import Counter

import pytest
from pytest import approx

from marksmanship import STEADY_GUN, aim_at_head
from mozu.net.history import LONGEST_REWIND
from mozu.sim import events
from mozu.sim.clock import TICK
from relay import POOR, Conditions
from scenes import box, entity, ramp, write_mod

WALK = (
    "+forward; wait 40; +sprint; setang 30; wait 40; +jump; wait 5; -jump; wait 40; -sprint; +crouch;"
    "wait 30; -crouch; +left; setang -100; wait 30; -left; +lean_right; wait 20; -lean_right; +prone;"
    "wait 70; -prone; wait 50; -forward; wait 40"
)


def corrections(guest):
    return guest.run("dump net")[0]["corrections"]


def agree(lan, guest):
    lan.wait(45)
    there = lan.host.run(f"dump player {guest.session.name}")[0]
    assert guest.after()["pos"] == approx(there["pos"], abs=1e-3)
    return there


@pytest.mark.parametrize("frame", [1, 9])
def test_a_walk_is_never_corrected_however_slow_his_frames(host, frame):
    lan = host(ramp(2, 20), box((-9, 6, 0), (-2, 7, 0.4)))
    kei = lan.join("kei", POOR, frame)
    kei.run(WALK)
    assert math.hypot(*agree(lan, kei)["pos"][:2]) > 4 and corrections(kei) == 0


def test_he_moves_and_fires_before_the_server_can_have_heard(host):
    lan = host()
    kei = lan.join("kei", POOR)
    own = kei.after("+forward; +attack; wait 3")
    there = lan.host.run("dump player kei")[0]
    assert own["pos"][1] > 0.01 and there["pos"][1] == approx(0, abs=1e-6)
    assert (own["ammo"], there["ammo"], len(kei.heard(events.Shot))) == (29, 30, 1)


def test_a_ladder_and_a_ledge_are_predicted(host):
    ladder = entity("func_ladder", box((-0.4, 2.75, 0), (0.4, 3, 4), "trigger"))
    lan = host(box((-3, 3, 0), (3, 12, 4)), box((-3, 7, 4), (3, 12, 5.4)), entities=[ladder])
    kei = lan.join("kei", POOR)
    kei.run("+forward; wait 240; +jump; wait 70; -jump; -forward")
    assert agree(lan, kei)["pos"][2] == approx(5.4, abs=0.01) and corrections(kei) == 0


def test_he_walks_and_jumps_on_a_moving_lift_and_never_sinks_into_it(host):
    lift = entity("func_plat", box((-3, 2, -0.2), (3, 8, 0)), height=12 * 32, speed=64, wait=-1)
    lan = host(entities=[lift])
    kei = lan.join("kei", POOR)
    kei.run("+forward; wait 70; -forward; setang 0 -70; +use; wait 2; -use; wait 40")
    (number,) = kei.sim.layout.movers
    for commands in ["+left", "-left; +right", "-right; +jump", "-jump", "", "+back", "-back"]:
        kei.run(commands)
        for _ in range(20):
            deck = 12 * kei.sim.state.entity_states[number].travel
            assert kei.after("wait 1")["pos"][2] > deck - 0.01
    assert 2 < deck < 12
    lan.wait(240)
    assert agree(lan, kei)["pos"][2] == approx(12, abs=0.01) and corrections(kei) == 0


@pytest.mark.parametrize(("classname", "pace"), [("func_door", ""), ("func_door_rotating", "+sprint")])
def test_a_door_that_he_opens_as_he_comes_up_does_not_pull_him_about(host, classname, pace):
    door = entity(classname, box((-1, 4, 0), (1, 4.2, 2.4)), angle=0, hinge="-32 131 0")
    lan = host(box((-9, 4, 0), (-1, 4.2, 3)), box((1, 4, 0), (9, 4.2, 3)), entities=[door])
    kei = lan.join("kei", POOR)
    kei.run(f"+forward; {pace}; +use; wait 120; -use; -forward")
    assert agree(lan, kei)["pos"][1] > 5 and corrections(kei) == 0


def test_a_teleport_is_one_correction_and_turns_him(host):
    lan = host()
    kei = lan.join("kei", POOR)
    lan.host.run("setpos 20 20 0; setang 90")
    assert agree(lan, kei)["pos"] == approx([20, 20, 0], abs=0.01)
    assert (corrections(kei), kei.after()["heading"]) == (1, approx(90, abs=0.01))


def test_no_shot_sound_or_message_is_lost_or_doubled(host):
    script = 'game.on("shot", function() count = (count or 0) + 1; game.message("shot " .. count) end)'
    lan = host(box((-9, 9, 0), (9, 10, 4)), script=script)
    dreadful = Conditions(rtt=0.15, jitter=0.04, loss=0.2, reordering=0.1, doubling=0.1)
    kei, ryo = lan.join("kei", dreadful), lan.join("ryo", dreadful)
    for machine in lan.machines:
        machine.events.clear()
    kei.run(
        "+attack; wait 90; -attack; +reload; wait 2; -reload; wait 200;"
        + "+attack; wait 1; -attack; wait 9;" * 9
    )
    lan.wait(120)
    kinds = events.Shot, events.Impact, events.Flight, events.Reload, events.Message
    tallies = [Counter(type(each) for each in machine.heard(kinds)) for machine in lan.machines]
    assert tallies[0][events.Shot] > 20 and tallies[0] == tallies[1] == tallies[2]
    assert [each.text for each in ryo.heard(events.Message)] == [
        each.text for each in lan.host.heard(events.Message)
    ]
    for predicted, real in zip(kei.heard(events.Impact), lan.host.heard(events.Impact), strict=True):
        assert predicted.pos == approx(real.pos, abs=1e-6)


def zones_on_both_sides(host, tmp_path, line, shots):
    """Of shots at a player who sprints to and fro: on the shooter's screen, and on the server."""
    lan = host(mods=[write_mod(tmp_path / "steady", STEADY_GUN)])
    kei, ryo = lan.join("kei", line), lan.join("ryo", POOR)
    lan.host.run("possess ryo; setpos -6 14 0")
    ryo.game.console.submit("wait 20; +forward; +sprint;" + "setang -90; wait 100; setang 90; wait 100;" * 9)
    lan.wait(40)
    seen = []
    for _ in range(shots):
        seen.append(aim_at_head(kei.game, "ryo", lan.dice))
        kei.run("+attack; wait 1; -attack; wait 7")
    lan.wait(120)
    zones = {each.tick: each.zone for each in lan.host.heard(events.Hit)}
    return list(zip(seen, [zones.get(each.tick) for each in lan.host.heard(events.Shot)], strict=True))


def test_what_is_on_a_runners_head_on_the_shooters_screen_hits_it_and_what_is_not_does_not(host, tmp_path):
    zones = zones_on_both_sides(host, tmp_path, POOR, 100)
    assert 40 < sum(seen == "head" for seen, _ in zones) < 90
    assert sum(seen == real for seen, real in zones) >= 99


def test_the_server_rewinds_only_so_far(host, tmp_path):
    zones = zones_on_both_sides(host, tmp_path, Conditions(rtt=LONGEST_REWIND * TICK + 0.1), 16)
    assert sum(seen == "head" for seen, _ in zones) > 4 * sum(real == "head" for _, real in zones)


def test_following_at_a_comrades_heels_he_does_not_bump_into_where_that_one_was(host):
    lan = host()
    kei, ryo = lan.join("kei", POOR, settles=False), lan.join("ryo", POOR)
    lan.host.run("possess ryo; setpos 0 1.2 0; wait 40")
    ryo.game.console.submit("+forward; wait 260; -forward")
    kei.run("+forward; wait 70")
    before, gap = (
        corrections(kei),
        lan.host.after("")["pos"][1] - lan.host.sim.position(lan.host.sim.player)[1],
    )
    kei.run("wait 120")
    assert 0.7 < gap < 2.2 and corrections(kei) == before
