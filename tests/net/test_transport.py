"""Links between a listener and its clients, on loopback and through the relay."""

import json
import random
import subprocess
import sys
import threading
import time
from contextlib import closing, suppress
from dataclasses import replace

import pytest

import relay as relay_module
from damage import EFFORT, damaged
from links import eventually, received, until_ended
from mozu.net.invitation import Code
from mozu.net.transport import MAX_LOSSY, Listener, NetError, connect, dialer, quic
from mozu.net.transport import link as link_module
from mozu.net.transport import listener as listener_module
from mozu.net.transport.rates import TokenBuckets
from relay import CLEAR, CUT, LOOPBACK, POOR, Relay, loopback_socket


@pytest.fixture
def listener():
    with closing(Listener(LOOPBACK, 0)) as listener:
        yield listener


def linked(listener, port=None):
    client = connect(LOOPBACK, port or listener.port, listener.code, timeout=30)
    (server,) = eventually(listener.accept)
    return server, client


def says(sender, receiver, message=b"still here"):
    sender.send(message)
    sender.flush()
    return received(receiver, 1) == [message]


def mistyped(code, at):
    return code[:at] + ("7" if code[at] != "7" else "8") + code[at + 1 :]


def test_through_a_poor_line_nothing_reliable_is_lost_and_nothing_at_all_is_doubled(listener):
    dice = random.Random(1)
    with Relay(listener.port, replace(POOR, doubling=0.05), seed=1) as relay:
        server, client = linked(listener, relay.port)
        reliable = [b"R" + dice.randbytes(100_000 if number == 3 else number) for number in range(40)]
        lossy = [b"L" + dice.randbytes(3000 if number % 8 == 0 else 900) for number in range(40)]
        got = []
        for events, snapshot in zip(reliable, lossy, strict=True):
            server.send(events)
            server.send_lossy(snapshot)
            listener.flush()
            got += client.receive()
            time.sleep(0.025)
        eventually(lambda: got.extend(client.receive()) or reliable[-1] in got)
        assert [each for each in got if each.startswith(b"R")] == reliable
        snapshots = [each for each in got if each.startswith(b"L")]
        assert len(set(snapshots)) == len(snapshots) >= 25 and set(snapshots) <= set(lossy)
        assert got.index(snapshots[10]) < got.index(reliable[3])  # they did not wait behind the key frame
        assert relay.largest_packet == server.largest_packet <= 1400
        assert server.rtt > 0.1 and client.rtt > 0.1 and client.bytes_in > 100_000 > client.bytes_out
        server.send(b"last words")
        server.close("kicked")
        assert until_ended(client)[-1] == b"last words" and client.ended == server.ended == "kicked"


def test_the_longest_lossy_message_arrives_whole_and_a_longer_one_is_refused(listener):
    server, client = linked(listener)
    message = random.Random(0).randbytes(MAX_LOSSY)
    server.send_lossy(message)
    server.flush()
    assert received(client, 1) == [message]
    with pytest.raises(ValueError, match="longer than"):
        server.send_lossy(message + b"!")


def test_lossy_messages_that_could_not_be_sent_in_time_are_dropped(listener):
    with Relay(listener.port) as relay:
        server, client = linked(listener, relay.port)
        relay.conditions = CUT
        for _ in range(150):  # three times what the window holds
            server.send_lossy(b"old".ljust(1000))
            server.flush()
        time.sleep(0.15)
        server.send_lossy(b"new")
        server.flush()
        eventually(lambda: relay.clients[0].down.bytes >= server.bytes_out)
        relay.conditions = CLEAR
        got = eventually(lambda: server.send_lossy(b"new") or server.flush() or client.receive())
        assert set(got) == {b"new"}
        client.close()


def test_a_client_that_leaves_says_why_and_so_does_a_server_that_stops(listener):
    (server, client), (_, other) = linked(listener), linked(listener)
    client.close()
    assert until_ended(server) == [] and server.ended == "link.closed"
    listener.close("the host has quit")
    assert eventually(lambda: other.ended) == "the host has quit"
    Listener(LOOPBACK, listener.port).close()  # the port is free again


@pytest.mark.parametrize("at", [0, 13, 28], ids=["knock", "fingerprint", "secret"])
def test_one_wrong_letter_anywhere_keeps_a_client_out(listener, at):
    with pytest.raises(NetError, match="wrong code") as refusal:
        connect(LOOPBACK, listener.port, mistyped(listener.code, at), timeout=30)
    assert refusal.value.words == "link.wrong_code" and listener.accept() == []


@pytest.mark.parametrize("code", ["", "WRONG", "U" * 25, "鍵" * 25, "\ud800", "7" * 100_000], ids=len)
def test_a_code_of_the_wrong_shape_is_refused_too(listener, code):
    with pytest.raises(NetError, match="wrong code"):
        connect(LOOPBACK, listener.port, code)


def test_an_impostor_is_never_told_the_secret(listener, monkeypatch):
    told = []
    monkeypatch.setattr(listener_module._LinkToClient, "_on_stream", lambda _, data, now: told.append(data))
    with closing(Listener(LOOPBACK, 0)) as impostor:
        impostor._code = Code.parse(listener.code)  # so that he takes the knock
        with pytest.raises(NetError, match="wrong code"):
            connect(LOOPBACK, impostor.port, listener.code, timeout=30)
    assert told == []


def test_nothing_that_is_said_can_be_read_on_the_way(listener):
    with Relay(listener.port) as relay:
        relay.tap = []
        server, client = linked(listener, relay.port)
        client.send_lossy(b"meet at the fountain")
        client.flush()
        received(server, 1)
        heard = b"".join(relay.tap)
        client.close()
    assert b"fountain" not in heard and Code.parse(listener.code).secret.encode() not in heard


def test_no_answer_and_a_port_in_use_are_said_plainly(listener):
    with closing(loopback_socket()) as deaf, pytest.raises(NetError, match=r"no answer from 127\.0\.0\.1:"):
        connect(LOOPBACK, deaf.getsockname()[1], listener.code, timeout=0.2)
    with pytest.raises(NetError, match=rf"cannot listen on 127\.0\.0\.1:{listener.port}"):
        Listener(LOOPBACK, listener.port)
    with pytest.raises(NetError, match="a port is from"):
        connect(LOOPBACK, 70000, listener.code)


def test_guesses_at_the_secret_run_out(listener):
    listener._guesses = TokenBuckets(rate=0.0, burst=3)
    for _ in range(3):
        with pytest.raises(NetError, match="wrong code"):
            connect(LOOPBACK, listener.port, mistyped(listener.code, 28), timeout=30)
    with pytest.raises(NetError, match="no answer"):
        connect(LOOPBACK, listener.port, mistyped(listener.code, 28), timeout=0.3)
    assert listener._guesses.allows("another address", 0.0)


def test_a_stranger_who_guesses_costs_no_handshake_and_locks_nobody_out(listener):
    listener._guesses = TokenBuckets(rate=0.0, burst=1)
    for seed in range(20):
        with pytest.raises(NetError, match="wrong code"):
            connect(LOOPBACK, listener.port, "".join(random.Random(seed).choices("0123456789", k=25)), 30)
    assert says(*linked(listener))


def test_handshakes_that_prove_nothing_are_few_and_give_way_to_the_invited(listener, monkeypatch):
    monkeypatch.setattr(listener_module, "MAX_HANDSHAKES", 3)
    with monkeypatch.context() as mute:
        shaken = threading.Semaphore(0)
        mute.setattr(dialer._LinkToServer, "_on_handshake", lambda *_: shaken.release())
        loiterers = []
        for _ in range(6):
            code, until = Code.parse(listener.code), time.perf_counter() + 30
            loiterers.append(dialer._Dialer(LOOPBACK, listener.port, code, until).link)
            assert shaken.acquire(timeout=30) and len(listener._links) <= 3
    assert says(*linked(listener)) and listener.accept() == []
    eventually(lambda: all(each.ended for each in loiterers))  # the last of them when their time is up


def test_garbage_and_replays_change_nothing_for_those_inside_or_those_to_come(listener):
    dice = random.Random(0)
    with Relay(listener.port) as relay, closing(loopback_socket()) as stranger:
        relay.tap = []
        server, client = linked(listener, relay.port)
        assert says(client, server)
        heard = list(relay.tap)
        for number in range(1500 * EFFORT):
            packet = dice.choice(heard)
            head = damaged(packet[:60], dice) + packet[60:]
            packet = dice.choice([packet, head, head, dice.randbytes(dice.randrange(3000))])
            with suppress(BlockingIOError):
                dice.choice([stranger, relay.clients[0].socket]).sendto(packet, (LOOPBACK, listener.port))
            if number % 10 == 0:
                assert listener.accept() == []
        assert says(client, server, b"once") and says(server, client)
        assert says(*linked(listener)) and len(listener._links) == 2
        client.close()


@pytest.mark.parametrize(
    ("messages", "reason"),
    [
        ([b""] * 5000, "link.flooded"),
        ([bytes(30_000)] * 30, "link.flooded"),
        ([bytes(1 << 22)], "link.garbled"),
    ],
    ids=["many", "long", "bomb"],
)
def test_a_client_who_sends_too_much_is_dropped_and_the_others_play_on(listener, messages, reason):
    (server, client), others = linked(listener), linked(listener)
    for message in messages:
        client.send(message)
    client.flush()
    assert sum(len(each) + 128 for each in until_ended(server)) < 300_000
    assert server.ended == reason == eventually(lambda: client.ended) and says(*others)


def test_a_flood_of_lossy_messages_is_only_thinned(listener):
    server, client = linked(listener)
    for _ in range(20):
        for _ in range(60):
            client.send_lossy(b"forward")
        client.flush()
    client.send(b"done")
    client.flush()
    eventually(lambda: server._reliable_in)
    done, *lossy = server.receive()
    assert done == b"done" and 0 < len(lossy) <= 64 and server.ended is None


@pytest.mark.parametrize(
    "datagram", [b"", b"\x09", b"\x01\0\0\x05\x02x", b"\x01\0\0\0\xffx", b"\x02", b"\x03x"]
)
def test_a_malformed_datagram_ends_its_own_link(listener, datagram):
    server, client = linked(listener)
    with client._endpoint.lock:
        client._lossy_out.append(datagram)
    client.flush()
    assert eventually(lambda: server.ended) == "link.garbled"


def test_a_client_who_cannot_keep_up_is_dropped_at_the_limit(listener, monkeypatch):
    monkeypatch.setattr(link_module, "MAX_BACKLOG", 200_000)
    with Relay(listener.port) as relay:
        server, client = linked(listener, relay.port)
        relay.conditions, dice = CUT, random.Random(0)
        sent = next(
            n for n in range(99) if server.send(dice.randbytes(10_000)) or server.flush() or server.ended
        )
        assert server.ended == "link.fell_behind" and 20 <= sent < 45
        client._abort("")


def test_a_quiet_link_lives_and_a_cut_one_is_noticed_at_both_ends(listener, monkeypatch):
    monkeypatch.setattr(quic, "IDLE_SECONDS", 2.0)
    with Relay(listener.port) as relay:
        server, client = linked(listener, relay.port)
        time.sleep(2.5)
        assert says(server, client)
        relay.conditions = CUT
        assert eventually(lambda: server.ended) == eventually(lambda: client.ended) == "link.timed_out"
    eventually(lambda: not listener._links and not listener._by_id)


class _Unreachable:
    """As Windows has it: each packet to a closed port makes the next read fail."""

    def __init__(self, udp):
        self._udp, self._reads = udp, 0

    def __getattr__(self, name):
        return getattr(self._udp, name)

    def recvfrom(self, size):
        self._reads += 1
        if self._reads % 2:
            raise ConnectionResetError
        return self._udp.recvfrom(size)


def test_icmp_errors_do_not_disturb_a_listener(listener):
    listener._socket = _Unreachable(listener._socket)
    assert says(*reversed(linked(listener)))


def test_the_relay_runs_as_a_process_and_counts(listener):
    line = [sys.executable, relay_module.__file__, str(listener.port), "--rtt=0.02", "--seconds=60"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        server, client = linked(listener, json.loads(process.stdout.readline())["port"])
        assert says(server, client)
        client.close()
        (counts,) = json.loads(process.communicate()[0])["clients"]
    assert counts["down"]["bytes"] >= client.bytes_in > 0 and counts["up"]["largest"] == 1200
