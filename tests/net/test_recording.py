"""A demo of a game that is played together, made by a guest or by a server."""

from pytest import approx

from relay import POOR
from scenes import Player, box, entity, write_level


def test_a_guest_and_a_server_each_record_what_they_saw_through_a_restart(host, tmp_path):
    lan = host(
        floor=(floor := box((-12, -12, -1), (12, 12, 0))), entities=[entity("npc_soldier", at=(9, 9, 0.75))]
    )
    lan.host.run("record served")
    kei, seen = lan.join("kei", POOR), []
    lan.join("ren", settles=False)
    kei.game.watchers.append(
        lambda _: seen.append([kei.sim.position(each) for each in kei.sim.state.creatures])
    )
    kei.run("record mine; +forward; +attack; wait 40; -attack")
    lan.host.run("restart; wait 50")
    kei.run("stop")
    there = lan.host.run("dump player kei; stop")[0]

    watcher = Player(write_level(tmp_path, name="other", floor=floor), tmp_path / "user")
    watcher.run(f"playdemo {kei.game.user_folder / 'demos/mine.demo'}")
    assert watcher.run("dump demo")[0]["length"] == len(seen) > 60
    for places in seen:
        watcher.run("wait 1")
        assert [watcher.sim.position(each) for each in watcher.sim.state.creatures] == [
            approx(each, abs=0.003) for each in places
        ]
    assert watcher.after()["name"] == "kei" and watcher.events("", "shot")
    played = watcher.after(f"playdemo {lan.host.game.user_folder / 'demos/served.demo'}; demo_seek 99")
    assert (played["name"], played["pos"]) == ("kei", approx(there["pos"], abs=0.001))
    assert watcher.after("possess ren")["name"] == "ren"
    watcher.game.close()
