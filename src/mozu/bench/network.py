"""`bandwidth`, `packet` and `server`: a hosted game by the clock, with clients in another process."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mozu.bench.context import BenchContext, Match
from mozu.bench.fight import fight
from mozu.bench.results import Result
from mozu.bench.ticks import Tally
from mozu.core.errors import MozuError
from mozu.sim.clock import TICK, ticks
from mozu.sim.events import Event

if TYPE_CHECKING:
    from mozu.net.server import Peer

_RTT = 0.15  # seconds
_SETTLING, _SECONDS = 3.0, 15.0
_PATIENCE = 120.0  # seconds for the clients to come in
_HEADERS = 28  # bytes of IPv4 and UDP in each packet
_QUAKE_CAP = "ioquake3's default cap is 25"


class _Costs(NamedTuple):
    seconds: float  # of the game
    cpu: float  # seconds, of all the server's threads
    down: float  # kB a second to the client who is sent most, with the packets' headers
    up: float
    snapshots: float  # a second, to the client who is sent fewest
    rounds: int
    tasks: list[Result]


def bandwidth(context: BenchContext) -> Result:
    """Four players and their friends against as many soldiers."""
    size = context.scaled(32, 6)
    with context.host.play(context.file) as match, _guests(match, 3) as peers:
        begun = fight(match, size - 4, max(size // 2 - 4, 0))
        costs = _measured(context, match, peers, begun.prepare_tick)
    check = f"{_QUAKE_CAP}; {costs.rounds} rounds were fired"
    parts = [Result("from each client", "kB/s", costs.up), Result("snapshots", "a second", costs.snapshots)]
    return Result(f"{context.file.stem}, a fight of {size}", "kB/s", costs.down, check=check, parts=parts)


def packet(context: BenchContext) -> Result:
    """Through the handshake, the first snapshot, which is whole, and a second of the largest fight."""
    soldiers = context.scaled(64, 2)
    with context.host.play(context.file) as match:
        begun = fight(match, soldiers)
        with _guests(match, 1) as peers:
            _play(match, 1.0, begun.prepare_tick)
    return Result(
        f"{context.file.stem}, joining a fight of {soldiers}", "bytes", peers[0].link.largest_packet
    )


def server(context: BenchContext) -> Result:
    players = context.scaled(16, 2)
    with context.host.serve(context.file, "deathmatch") as match, _guests(match, players) as peers:
        costs = _measured(context, match, peers, lambda: None)
    share = 100 * costs.cpu / costs.seconds
    parts = [
        Result("to each client", "kB/s", costs.down),
        Result("snapshots", "a second", costs.snapshots),
        *costs.tasks,
    ]
    input_ = f"{context.file.stem}, a deathmatch of {players} clients"
    return Result(input_, "%", share, check=f"{costs.rounds} rounds were fired", parts=parts)


@contextmanager
def _guests(match: Match, count: int) -> Iterator[list[Peer]]:
    """As the server has them, once they play. Raises MozuError."""
    from mozu.bench import puppets
    from mozu.net.compatibility import own_build

    server, names = match.listen(), [f"puppet {number}" for number in range(count)]
    process = puppets.start(
        puppets.Orders(server.listener.port, server.listener.code, own_build(), names, _RTT)
    )
    until = time.perf_counter() + _PATIENCE

    def peers() -> list[Peer]:
        return [peer for peer in server.peers if peer.seat]

    try:
        match.run_by_clock(
            lambda: len(peers()) < count and process.poll() is None and time.perf_counter() < until,
            lambda _: None,
        )
        if len(peers()) == count:
            yield peers()
        if len(peers()) < count:
            raise MozuError(f"only {len(peers())} of {count} clients are in the game")
    finally:
        server.listener.close()  # while they can still answer
        process.kill()
        process.wait()


def _measured(
    context: BenchContext, match: Match, peers: list[Peer], each_tick: Callable[[], None]
) -> _Costs:
    _play(match, _SETTLING * context.effort, each_tick)
    tally, before, began = Tally(), [_traffic(peer) for peer in peers], time.process_time()
    seconds, told = _play(match, max(_SECONDS * context.effort, 0.5), each_tick, tally.note)
    cpu, after = time.process_time() - began, map(_traffic, peers)
    down, up, updates = (np.array(list(after)) - before).T / seconds
    return _Costs(
        seconds, cpu, down.max() / 1000, up.max() / 1000, updates.min(), told["Shot"], tally.results()
    )


def _traffic(peer: Peer) -> tuple[int, int, int]:
    link, updates = peer.link, peer.seat.updates if peer.seat else 0
    return link.bytes_out + _HEADERS * link.packets_out, link.bytes_in + _HEADERS * link.packets_in, updates


def _play(match: Match, seconds: float, *each_tick: Callable[[], None]) -> tuple[float, Counter[str]]:
    """The seconds that were played, and how many events of each class they had. No guest runs dry."""
    told, played = Counter[str](), 0

    def watch(events: list[Event]) -> None:
        nonlocal played
        played += 1
        told.update(type(event).__name__ for event in events)
        for player in match.sim.present_people():
            if player.is_guest and (gun := match.sim.creature_of(player).gun):
                gun.reserve = 90
        for work in each_tick:
            work()

    until = time.perf_counter() + _PATIENCE + 10 * seconds
    match.run_by_clock(lambda: played < ticks(seconds) and time.perf_counter() < until, watch)
    return max(played, 1) * TICK, told
