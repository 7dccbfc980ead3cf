"""Whatever the other side sends, the worst that follows is a parting with its reason. See `fuzzing.py`."""

import pytest

from damage import EFFORT
from fuzzing import fuzz_guest, fuzz_server
from mozu.app.multiplayer import guest
from mozu.net import protocol
from mozu.net.protocol import Begin, News
from scenes import box, entity
from victims import Victim

FURNITURE = [
    entity("func_door", box((-1, 3, 0), (1, 3.2, 2)), angle=0),
    entity("func_plat", box((4, 4, 0), (6, 6, 2))),
    entity("misc_barrel", at=(-3, 2, 0)),
    entity("npc_soldier", at=(4, 12, 0), angle=270),
    entity("item_health", at=(-6, -6, 0)),
]


@pytest.fixture
def victim(host, tmp_path):
    victim = Victim(host(), tmp_path / "victim", "kei")
    victim.join()
    return victim


@pytest.mark.parametrize("mode", ["mission", "deathmatch"][:EFFORT])
def test_no_message_of_a_guests_harms_the_server_or_another_guest(host, mode):
    found = fuzz_server(host(entities=FURNITURE, mode=mode), seed=1, rounds=80 * EFFORT)
    assert found.faults == [] and found.outcomes["dropped"] and found.outcomes["ticks"] > 200


def test_no_lie_of_a_servers_harms_a_guest_who_draws_and_sounds_the_game(host, monkeypatch, tmp_path):
    found = fuzz_guest(host(entities=FURNITURE), monkeypatch, tmp_path, 1, 50 * EFFORT, is_drawn=True)
    assert found.faults == [] and found.outcomes["left"] and found.outcomes["drawn, played on"]


def test_a_value_that_trips_the_client_ends_the_session_and_says_where(victim, caplog):
    victim.game.watchers.append(lambda events: {}["nonsense"])
    victim.lan.wait(2)
    assert victim.game.parting == "link.garbled" and not victim.game.is_playing
    assert "the host's game cannot be shown. KeyError: 'nonsense' (test_hostile_peers.py:" in caplog.text


def test_a_fault_in_ones_own_game_is_still_a_crash(victim):
    victim.game.console.call("disconnect")
    victim.game.open(victim.lan.level)
    victim.game.watchers.append(lambda events: {}["nonsense"])
    with pytest.raises(KeyError):
        victim.lan.wait(2)


def test_a_level_is_never_looked_for_by_a_path(victim, tmp_path):
    (secret := tmp_path / "private.map").write_text("{ not a level")
    victim.lies = [lambda parcel: parcel.others.append(protocol.encode(Begin(9, str(secret), "0")))]
    victim.lan.wait(6)
    assert victim.game.parting.text == "net.level_lacking"


def test_a_huge_snapshot_is_refused(victim):
    victim.lies = [lambda parcel: parcel.snapshot.records.update({"padding 1": bytes(5 << 20)})]
    victim.lan.wait(6)
    assert victim.game.parting == "link.garbled"


def test_snapshots_do_not_pile_up_while_the_server_keeps_him_from_stepping(victim):
    def deaf(parcel):
        parcel.update.obeyed = 0

    victim.lies = [deaf]
    victim.lan.wait(240)
    assert victim.is_in and victim.session._replica._timeline.backlog < 200
    assert len(victim.session._replica._timeline._snapshots) <= 34


def test_a_flood_of_messages_is_heard_a_slice_in_each_frame(victim, monkeypatch):
    session, lan, heard = victim.session, victim.lan, []

    def hear_slowly(message):
        heard.append(message)
        lan.now += guest._LONGEST_HEARING / 10

    monkeypatch.setattr(session, "_hear", hear_slowly)
    monkeypatch.setattr(session._link, "receive", lambda: [protocol.encode(News(1, 0, b"[]"))] * 100)
    session.poll()
    assert len(heard) in (10, 11)
