"""Clients that load no level, so that one process can be sixteen. They run and fire at whoever is near.

`python -m mozu.bench.puppets` reads its `Orders` as JSON, and plays until the server ends the game.
"""

import math
import os
import subprocess
import sys
import time
from collections import deque

import msgspec
import numpy as np

from mozu.core.folders import PACKAGE
from mozu.net import protocol
from mozu.net.compatibility import Build
from mozu.net.delta import inflated, patched
from mozu.net.own import Own, read_own
from mozu.net.protocol import (
    MOST_MOVES,
    SNAPSHOT_TICKS,
    Begin,
    Hello,
    Loaded,
    Move,
    Moves,
    Update,
    View,
)
from mozu.net.snapshot import LAYOUTS, Snapshot
from mozu.net.transport import Link, connect
from mozu.sim.angles import angles_towards
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Command, Control

LOOPBACK = "127.0.0.1"
_BURST, _CYCLE, _LEG = ticks(0.3), ticks(1.0), ticks(1.5)
_KEPT = 64  # updates
_HEALTH = LAYOUTS["creatures"].index["health"]


class Orders(msgspec.Struct):
    port: int
    code: str
    build: Build
    names: list[str]
    rtt: float = 0.0  # seconds for which each sits on what has come, so that deltas are as old as far away
    seconds: float = 600.0  # after which they leave


class Puppet:
    """His clock follows the snapshots, so a server on a busy machine gets no more for each tick."""

    _owed: int  # moves

    def __init__(self, link: Link, hello: Hello, rtt: float, phase: int) -> None:
        self.link, self._rtt, self._beat = link, rtt, 17 * phase
        self._begin(0)
        link.send(protocol.encode(hello))

    def tick(self) -> None:
        now = time.perf_counter()
        for message in map(protocol.from_server, self.link.receive()):
            if isinstance(message, Begin) and message.level:
                self._begin(message.game)
                self.link.send(protocol.encode(Loaded(message.game)))
            elif isinstance(message, Update) and message.game == self._game:
                self._held.append((now + self._rtt, message))
        while self._held and self._held[0][0] <= now:
            self._hear(self._held.popleft()[1])
        for _ in range(max(self._owed - 2 * SNAPSHOT_TICKS, min(self._owed, 1))):
            self._owed, self._beat = self._owed - 1, self._beat + 1
            if len(self._moves) < MOST_MOVES:
                self._moves.append(self._move())
            if self._beat % 2:
                moves = Moves(self._game, self._newest, self._received, list(self._moves))
                self.link.send_lossy(protocol.encode(moves))
                self.link.flush()
        self.link.flush()

    def _begin(self, game: int) -> None:
        self._game, self._newest, self._received, self._owed, self._aim = game, 0, 0, 0, (0.0, 0.0)
        self._held: deque[tuple[float, Update]] = deque()  # each with when he may read it
        self._updates: dict[int, tuple[Snapshot, bytes]] = {}
        self._moves: deque[Move] = deque()

    def _hear(self, update: Update) -> None:
        if update.number <= self._newest or (update.base and update.base not in self._updates):
            return
        base, own_base = self._updates.get(update.base, (None, b""))
        snapshot, own = patched(base, update.world), inflated(update.own, own_base, 1 << 20)
        passed = snapshot.tick - self._updates[self._newest][0].tick if self._updates else SNAPSHOT_TICKS
        self._owed = min(self._owed + passed, MOST_MOVES)
        self._updates[update.number], self._newest = (snapshot, own), update.number
        for number in [each for each in self._updates if each < min(update.base, update.number - _KEPT)]:
            del self._updates[number]
        while self._moves and self._received < update.received:
            self._moves.popleft()
            self._received += 1
        self._take_aim(snapshot, read_own(own))

    def _take_aim(self, snapshot: Snapshot, own: Own) -> None:
        rows = snapshot.tables["creatures"]
        here, living = rows[own.number, 1:4], rows[(rows[:, _HEALTH] > 0) & (rows[:, 0] != own.number), 1:4]
        if len(living):
            nearest = living[np.argmin(np.abs(living - here).sum(axis=1))]
            heading, pitch = angles_towards(tuple(here.tolist()), tuple(nearest.tolist()))
            self._aim = heading - own.delta_angles[0], pitch - own.delta_angles[1]

    def _move(self) -> Move:
        beat = self._beat
        held, pressed = Control.ATTACK * (beat % _CYCLE < _BURST), Control.ATTACK * (beat % _CYCLE == 0)
        right = 1.0 if beat // _LEG % 2 else -1.0
        command = Command(self._aim[0] + math.sin(beat / 9), self._aim[1], 0.5, right, held, pressed)
        earlier = max(self._updates[self._newest][0].tick - 2 * SNAPSHOT_TICKS, 0)
        view: View = earlier, earlier + SNAPSHOT_TICKS, earlier + beat % SNAPSHOT_TICKS
        return Move.of(command, view)


def play(orders: Orders) -> None:
    """Raises NetError."""
    links = [connect(LOOPBACK, orders.port, orders.code, timeout=30.0) for _ in orders.names]
    puppets = [
        Puppet(link, Hello(orders.build, name), orders.rtt, phase)
        for phase, (link, name) in enumerate(zip(links, orders.names, strict=True))
    ]
    due, until = time.perf_counter(), time.perf_counter() + orders.seconds
    while due < until and any(link.ended is None for link in links):
        for puppet in puppets:
            puppet.tick()
        due = max(due + TICK, time.perf_counter() - 0.25)
        time.sleep(max(due - time.perf_counter(), 0.0))
    for link in links:
        link.close()


def start(orders: Orders) -> subprocess.Popen[bytes]:
    """In a process of their own."""
    environment = os.environ | {"PYTHONPATH": str(PACKAGE.parent)}
    process = subprocess.Popen([sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, env=environment)
    assert process.stdin
    with process.stdin as pipe:
        pipe.write(msgspec.json.encode(orders))
    return process


if __name__ == "__main__":
    play(msgspec.json.decode(sys.stdin.buffer.read(), type=Orders))
