"""`mozu serve` and `mozu --join` as processes, by the clock and through the relay."""

import math
import signal
import sys

import pytest
from pytest import approx

from programs import Client, Server
from relay import POOR, Relay
from scenes import mozu, write_level


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    level = write_level(folder := tmp_path_factory.mktemp("served"))
    with Server(folder / "server", level) as server:
        yield server, level
        if sys.platform != "win32":  # where that is a kill, which no program can answer
            server.process.send_signal(signal.SIGTERM)
            assert server.process.wait(30) == 0


def test_a_client_walks_and_shoots_over_a_poor_line_with_no_correction(served, tmp_path):
    server, level = served
    with (
        Relay(server.port, POOR) as relay,
        Client(tmp_path, relay.port, server.code, "ケイ", "--map", level) as kei,
    ):
        own = kei.ask("+forward; wait 90; +attack; wait 30; -attack; -forward; wait 90; dump player")
        there, net = server.ask("wait 30; dump player ケイ"), kei.ask("dump net")
        assert math.hypot(*own["pos"]) > 7 and own["pos"] == approx(there["pos"], abs=1e-3)
        assert own["ammo"] == there["ammo"] < 30
        assert net["corrections"] == 0 and net["rtt_ms"] > 120 and min(net["bytes_in"], net["bytes_out"]) > 0
        assert relay.largest_packet <= 1400
        assert kei.ask("record own; wait 5; stop; playdemo own; wait 2; dump demo")["name"] == "own"
        kei.process.stdin.close()
        assert kei.process.wait(30) == 0


def test_a_wrong_code_is_exit_status_2(served, tmp_path):
    server, _ = served
    code = server.code[:-1] + ("A" if server.code[-1] != "A" else "B")
    result = mozu(
        "--join", f"127.0.0.1:{server.port}", "--code", code, "--headless", "-c", "dump net", folder=tmp_path
    )
    assert (result.returncode, result.printed) == (2, []) and "wrong code" in result.stderr
