"""Who gets into a hosted game, what he may do there, and how all follow the host from game to game."""

import math
from argparse import Namespace

import pytest
from pytest import approx

from lan import CODE
from mozu.app.bootstrap import assemble
from mozu.app.multiplayer.dedicated import INTERVAL
from mozu.app.multiplayer.visit import Visit
from mozu.net import protocol
from mozu.net.inbox import Inbox
from mozu.net.protocol import Move, Moves
from mozu.sim.command import Command, Control
from mozu.sim.events import Chat, Message
from relay import CUT, POOR
from scenes import box, entity, level_text, write_mod
from victims import new_line


def names(machine):
    return [each["name"] for each in machine.run("dump players")[0]["items"]]


def parting(guest):
    return guest.game.texts(guest.game.parting)


def test_a_guest_from_the_command_line_loads_nothing_until_his_window_is_open(host, tmp_path):
    """However quickly the server answers."""
    lan = host()
    game, line = assemble(tmp_path / "guest"), new_line(lan)
    line.receive = lambda receive=line.receive: lan.wait(5) or receive()
    Visit(
        game,
        Namespace(
            join="127.0.0.1:1", code=CODE, name="kei", map=str(lan.level), headless=False, offscreen=False
        ),
        print,
    ).dial()
    assert game.session.status == "connecting"
    lan.until(lambda: game.session.poll() or game.session.status == "playing")
    game.close()


def test_the_first_to_join_is_the_first_player_namesakes_are_told_apart_and_a_fifth_is_refused(host):
    lan = host()
    assert names(lan.host) == [] and lan.host.after("wait 30")["tick"] == 0
    guests = [lan.join(name, settles=False) for name in ("kei", "kei", "player", "a\0b\n {c}", "ren")]
    assert names(guests[3]) == names(lan.host) == ["kei", "kei 2", "player", "a b {c}"]
    assert lan.host.sim.player is lan.host.sim.creature_of(lan.host.sim.player_named("kei"))
    assert parting(guests[4]) == "The game is full: it has room for 4 players."


def test_a_dedicated_server_saves_up_ticks_until_a_snapshot_is_due_and_no_longer(host):
    lan = host()
    assert lan.host.session.unhurried_ticks == 1
    lan.join("kei", settles=False)
    seat, saved_up = lan.host.session.server.peers[0].seat, []
    lan.wait(31)
    for _ in range(4):
        saved_up.append(lan.host.session.unhurried_ticks)
        sent = seat.updates
        lan.wait(saved_up[-1] - 1)
        assert seat.updates == sent
        lan.wait()
        assert seat.updates == sent + 1
    assert saved_up[1:] == [3, 3, 3]


def test_a_guests_console_changes_nothing_but_his_commands(host):
    lan = host()
    kei = lan.join("kei")
    for line in [
        "god",
        "noclip",
        "give lmg",
        "setpos 9 9 0",
        "spawn npc_soldier 1 1 0",
        "lua game.win()",
        "kick kei",
    ]:
        kei.run(line, may_fail=True)
        assert kei.errors == [f"{line.split()[0]} works only in a game of your own"]
    kei.run("difficulty easy; wait 30")
    assert lan.host.sim.state.difficulty == kei.sim.state.difficulty == "normal"


def test_one_who_is_killed_and_comes_back_is_as_he_was_and_the_other_is_not_held_up(host):
    lan = host()
    kei, ryo = lan.join("kei", settles=False), lan.join("ryo", POOR)
    was = ryo.after("setang 70; +forward; +attack; wait 40; -forward; -attack; wait 60")
    ryo.is_running, tick = False, kei.sim.state.tick
    lan.wait(120)
    assert kei.sim.state.tick - tick == approx(120, abs=3)
    back = lan.join("ryo", POOR).after()
    assert (back["name"], back["ammo"], back["pos"]) == ("ryo", was["ammo"], approx(was["pos"], abs=0.01))
    assert back["heading"] == approx(70, abs=0.01) and was["ammo"] < 30 and names(kei) == ["kei", "ryo"]


def test_a_line_that_is_cut_for_two_seconds_loses_none_of_his_moves(host):
    lan = host()
    kei = lan.join("kei", POOR)
    kei.game.console.submit("+forward; wait 150; -forward")
    for conditions, ticks in ((POOR, 30), (CUT, 120), (POOR, 300)):
        for line in kei.lines:
            line.conditions = conditions
        lan.wait(ticks)
    assert kei.after()["pos"] == approx(lan.host.after()["pos"], abs=1e-3)
    assert kei.after()["pos"][1] == approx(150 / 60 * 3.8, abs=0.8)
    assert 3 < lan.host.sim.state.tick - kei.sim.state.tick < 20


def test_the_kicked_stay_out(host):
    lan = host(name="aki")
    kei = lan.join("kei", token="his", settles=False)
    lan.host.run("kick kei; wait 5")
    refused = kei, lan.join("kei", settles=False), lan.join("ken", token="his", settles=False)
    assert {parting(each) for each in refused} == {"The host has sent you away."}
    assert names(lan.join("ryo", settles=False)) == ["aki", "ryo"]


@pytest.mark.parametrize("name", ["level", "other"])
def test_a_level_that_he_lacks_or_that_differs_is_refused_by_name(host, tmp_path, name):
    lan = host()
    (tmp_path / "own").mkdir()
    (own := tmp_path / "own" / f"{name}.map").write_text(level_text(box((5, 5, 0), (6, 6, 1))))
    lan.level = type(lan.level).on_disk(own)
    why = parting(lan.join("kei", settles=False))
    assert "'level'" in why and ("differs" if name == "level" else "lack") in why


def test_a_guest_finds_the_level_in_his_own_folder(host, tmp_path):
    lan = host()
    write_mod(tmp_path / "guest1", {"maps/Level.map": level_text()})
    lan.level = None
    assert names(lan.join("kei", settles=False)) == ["kei"]


def test_chat_is_text_reaches_the_team_alone_and_is_limited(host):
    lan = host(name="aki", mode="deathmatch")
    kei, ryo = lan.join("kei", settles=False), lan.join("ryo", settles=False)
    kei.session.say("menu.quit {key:quit}\x1b[2J; quit")
    lan.wait(9)
    lan.host.run("say_team ours; wait 9")
    for _ in range(30):
        ryo.session.say("spam")
    lan.wait(9)
    for machine in lan.machines:
        said = [(each.who, each.said) for each in machine.heard(Chat)]
        assert said[0] == ("kei", "menu.quit {key:quit} [2J; quit") and said.count(("ryo", "spam")) == 8
        assert (("aki", "ours") in said) == (machine.game.me.team == lan.host.game.me.team)
    assert kei.game.me.team != ryo.game.me.team


def test_moves_sent_too_fast_gain_him_no_ground(host):
    lan = host()
    kei = lan.join("kei")
    kei.is_running, (peer,), start = False, lan.host.session.server.peers, lan.host.after()["pos"]
    stride = Move.of(Command(forward=1.0), (0, 0, 0.0))
    for _ in range(300):
        kei.lines[1].send_lossy(
            protocol.encode(Moves(peer.seat.game, 0, peer.seat.inbox.received, [stride] * 64))
        )
        lan.wait()
    assert 17 < math.dist(start, lan.host.after()["pos"]) < 3.8 * (5 * 1.01 + 0.5)


def test_moves_that_come_late_twice_or_out_of_order_are_obeyed_once_and_in_order():
    moves = [
        Move.of(Command(heading=each, pressed=Control.USE * (each % 7 == 0)), (0, 0, 0.0))
        for each in range(60)
    ]
    inbox, obeyed = Inbox(), []
    for tick in range(400):
        for first in {20: [0], 21: [30, 0, 5], 50: [25, 10]}.get(tick, []):
            inbox.add(first, moves[first : first + 35])
        *made_up, last = inbox.take() or [None]
        assert all(each.is_plain for each in made_up)
        obeyed += [*made_up, last] if last else []
    assert obeyed == moves


def test_the_hosts_save_holds_everybody_and_all_follow_him_to_it(host):
    lan = host(name="aki")
    kei = lan.join("kei", POOR)
    saved = kei.after("setang 70 -20; +forward; +attack; wait 40; -forward; -attack; wait 60")
    lan.host.run("save both")
    kei.run("+left; +attack; wait 60; -left; -attack; wait 30")
    lan.host.run("load both; wait 60")
    assert (kei.after()["ammo"], kei.after()["pos"]) == (saved["ammo"], approx(saved["pos"], abs=0.01))
    assert (kei.after()["heading"], kei.after()["pitch"]) == approx((70, -20), abs=0.01)
    lan.host.run("disconnect; wait 30; load both")
    assert names(lan.host) == ["aki"] and parting(kei) == "The host has ended the game."


def test_a_scene_is_skipped_when_both_have_asked(host):
    script = 'game.after(2, function() game.cutscene(function() game.wait(60) end); game.message("over") end)'
    lan = host(script=script)
    kei, ryo = lan.join("kei", POOR, settles=False), lan.join("ryo", POOR, settles=False)
    lan.until(lambda: kei.sim.state.story.scene and ryo.sim.state.story.scene)
    kei.run("skip; wait 60")
    assert ryo.sim.state.story.scene
    ryo.run("skip; wait 60; +forward; wait 30")
    assert not kei.sim.state.story.scene and kei.sim.state.tick > 3600
    assert math.hypot(*ryo.after()["vel"]) > 3 and "over" in [
        each.get("text") for each in kei.run("events")[0]["items"]
    ]


def test_a_guests_bot_opens_a_door_fights_and_wins_and_the_server_begins_again(host):
    walls = box((-60, 4, 0), (-1, 4.2, 3)), box((1, 4, 0), (60, 4.2, 3))
    door = entity("func_door", box((-1, 4, 0), (1, 4.2, 2.4)), angle=0)
    script = (
        'game.objective("Go", {0, 16, 0}); game.on("death", "guard", function() game.after(1, game.win) end)'
    )
    guard = entity("npc_soldier", at=(0, 20, 0.75), angle=90, targetname="guard")
    lan = host(*walls, entities=[door, guard], script=script)
    kei = lan.join("kei", POOR, settles=False)
    assert kei.run("autoplay 40; dump mission")[0]["status"] == "won"
    first = kei.sim
    lan.wait(INTERVAL + 60)
    assert kei.sim is not first and kei.run("dump mission")[0]["status"] == "playing"


def test_a_guests_bot_is_given_errands_and_sets_the_charge(host, tmp_path):
    rules = write_mod(
        tmp_path / "quick", {"config/siege.toml": "places = 0\npreparation = 0.3\nplanting = 0.5"}
    )
    lan = host(floor=box((-2, -6, -1), (2, 6, 0)), mode="siege", mods=[rules])
    kei = lan.join("kei", settles=False)
    kei.game.console.submit("autoplay 30")
    lan.until(lambda: any("charge" in kei.game.texts(each.text) for each in kei.heard(Message)))
