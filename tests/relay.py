"""A seeded UDP relay on loopback that delays, loses and reorders packets, for any number of clients.

    with Relay(server_port, POOR) as relay:
        connect("127.0.0.1", relay.port, code)

As a process, `python tests/relay.py SERVER_PORT --rtt 0.15 --loss 0.05` prints its port as JSON, and its
counts when its input ends or its time is up.
"""

import argparse
import heapq
import itertools
import json
import random
import selectors
import socket
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict, dataclass, field, fields

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Conditions:
    rtt: float = 0.0  # seconds; half of it each way
    jitter: float = 0.0  # the most seconds by which a packet is early or late
    loss: float = 0.0  # the share of packets, each way
    reordering: float = 0.0  # the share that is held back for another 40 ms
    doubling: float = 0.0  # the share that arrives twice


CLEAR = Conditions()
POOR = Conditions(rtt=0.15, jitter=0.015, loss=0.05, reordering=0.02)
CUT = Conditions(loss=1.0)


@dataclass
class Traffic:
    """As it was sent, before any loss."""

    packets: int = 0
    bytes: int = 0
    largest: int = 0
    lost: int = 0


@dataclass
class Client:
    address: tuple[str, int]
    socket: socket.socket  # towards the server
    dice: tuple[random.Random, random.Random]  # up and down, so that neither depends on the other's timing
    up: Traffic = field(default_factory=Traffic)
    down: Traffic = field(default_factory=Traffic)
    conditions: Conditions | None = None  # if not the relay's


def loopback_socket() -> socket.socket:
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 21)
    udp.bind((LOOPBACK, 0))
    udp.setblocking(False)
    return udp


class Relay:
    """`conditions` may be changed at any time. `tap`, if it is a list, gets the clients' packets."""

    def __init__(self, server_port: int, conditions: Conditions = CLEAR, seed: int = 0) -> None:
        self.conditions, self.tap = conditions, None
        self.clients: list[Client] = []  # in the order of their first packets
        self._server, self._seed, self._front = (LOOPBACK, server_port), seed, loopback_socket()
        self.port = self._front.getsockname()[1]
        self._by_address: dict[tuple[str, int], Client] = {}
        self._held, self._order, self._is_open = [], itertools.count(), True
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._front, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._run, name="relay", daemon=True)
        self._thread.start()

    def __enter__(self) -> "Relay":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def largest_packet(self) -> int:
        return max((way.largest for each in self.clients for way in (each.up, each.down)), default=0)

    def close(self) -> None:
        self._is_open = False
        self._thread.join()
        for each in (self._selector, self._front, *(client.socket for client in self.clients)):
            each.close()

    def _run(self) -> None:
        while self._is_open:
            wait = self._held[0][0] - time.perf_counter() if self._held else 0.05
            for key, _ in self._selector.select(min(max(wait, 0.0), 0.05)):
                with suppress(OSError):
                    for _ in range(64):
                        packet, address = key.fileobj.recvfrom(65536)
                        self._hold(packet, key.data or self._client_at(address), is_down=bool(key.data))
            while self._held and self._held[0][0] <= time.perf_counter():
                _, _, packet, udp, address = heapq.heappop(self._held)
                with suppress(OSError):
                    udp.sendto(packet, address)

    def _client_at(self, address: tuple[str, int]) -> Client:
        if address not in self._by_address:
            up, down = (random.Random(f"{self._seed} {len(self.clients)} {way}") for way in ("up", "down"))
            client = self._by_address[address] = Client(address, loopback_socket(), (up, down))
            self._selector.register(client.socket, selectors.EVENT_READ, client)
            self.clients.append(client)
        return self._by_address[address]

    def _hold(self, packet: bytes, client: Client, is_down: bool) -> None:
        traffic, dice = client.down if is_down else client.up, client.dice[is_down]
        conditions = client.conditions or self.conditions
        traffic.packets += 1
        traffic.bytes += len(packet)
        traffic.largest = max(traffic.largest, len(packet))
        if self.tap is not None and not is_down:
            self.tap.append(packet)
        if dice.random() < conditions.loss:
            traffic.lost += 1
            return
        route = (self._front, client.address) if is_down else (client.socket, self._server)
        for _ in range(1 + (dice.random() < conditions.doubling)):
            delay = conditions.rtt / 2 + dice.uniform(-conditions.jitter, conditions.jitter)
            delay += 0.04 * (dice.random() < conditions.reordering)
            heapq.heappush(self._held, (time.perf_counter() + delay, next(self._order), packet, *route))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("server_port", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=3600.0, help="after which it ends")
    for each in fields(Conditions):
        parser.add_argument(f"--{each.name}", type=float, default=0.0)
    given = parser.parse_args()
    conditions = Conditions(*(getattr(given, each.name) for each in fields(Conditions)))
    with Relay(given.server_port, conditions, given.seed) as relay, suppress(KeyboardInterrupt):
        print(json.dumps({"type": "listening", "port": relay.port}), flush=True)
        reader = threading.Thread(target=sys.stdin.read, daemon=True)
        reader.start()
        reader.join(given.seconds)
    counts = [{"up": asdict(each.up), "down": asdict(each.down)} for each in relay.clients]
    print(json.dumps({"type": "traffic", "clients": counts}), flush=True)


if __name__ == "__main__":
    main()
