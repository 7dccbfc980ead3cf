"""A host and its guests in one process, on a made-up clock and line, so that a test is quick and repeats."""

import heapq
import random
import zlib
from itertools import count
from pathlib import Path
from types import SimpleNamespace

from mozu.app.bootstrap import assemble
from mozu.app.loop import FixedTimestep
from mozu.app.multiplayer import guest, host
from mozu.app.multiplayer.dedicated import DedicatedHost
from mozu.core.content.files import File
from mozu.net import replica, server
from mozu.net.invitation import Invitation
from mozu.sim.clock import TICK
from relay import CLEAR

CODE = "AAAAA-AAAAA-AAAAA-AAAAA-AAAAA"


class Line:
    """One end of a link. What is reliable and is lost comes a round trip later, and holds up what follows."""

    def __init__(self, lan, conditions):
        self.lan, self.conditions, self.other = lan, conditions, None
        self.bytes_in = self.bytes_out = self.largest_packet = 0
        self._packer = zlib.compressobj()
        self._coming, self._last, self._order, self._reason = [], 0.0, count(), None

    @property
    def rtt(self):
        return self.conditions.rtt

    @property
    def ended(self):
        return None if self._coming else self._reason

    def send(self, message):
        due = self._due()
        while self.conditions.loss < 1.0 and self.lan.dice.random() < self.conditions.loss:
            due += self.conditions.rtt + 0.05
        self._last = max(self._last, due)
        self._post(
            self._last, message, len(self._packer.compress(message) + self._packer.flush(zlib.Z_SYNC_FLUSH))
        )

    def send_lossy(self, message):
        if self.lan.dice.random() >= self.conditions.loss:
            for _ in range(1 + (self.lan.dice.random() < self.conditions.doubling)):
                self._post(self._due(), message, len(message))

    def receive(self):
        messages = []
        while self._coming and self._coming[0][0] <= self.lan.now:
            messages.append(heapq.heappop(self._coming)[2])
        return messages

    def flush(self):
        pass

    def close(self, reason=""):
        self._coming, self._reason = [], "link.closed"
        self.other._reason = self.other._reason or reason or "link.closed"

    def _due(self):
        dice, line = self.lan.dice, self.conditions
        held = 0.04 * (dice.random() < line.reordering)
        return self.lan.now + line.rtt / 2 + dice.uniform(-line.jitter, line.jitter) + held

    def _post(self, due, message, size):
        if self._reason is None:
            self.bytes_out, self.other.bytes_in = (
                self.bytes_out + size,
                self.other.bytes_in + size,
            )
            heapq.heappush(self.other._coming, (due, next(self._order), message))


class Machine:
    """One program's game. `frame` is how many sixtieths of a second each of its frames takes."""

    def __init__(self, lan, game, frame=1):
        self.lan, self.game, self.frame, self.is_running = lan, game, frame, True
        self.pacer, self.printed, self.errors, self.events = FixedTimestep(game), [], [], []
        game.console.output, game.console.on_failure = self.printed.append, self.errors.append
        game.watchers.append(self.events.extend)
        self._last = lan.now

    @property
    def sim(self):
        return self.game.sim

    @property
    def session(self):
        return self.game.session

    def turn(self):
        if self.is_running and self.lan.frames % self.frame == 0:
            self._last, before = self.lan.now, self._last
            self.pacer.pass_time(self._last - before)

    def run(self, commands, may_fail=False):
        """What they print, while everybody's time passes."""
        self.printed.clear()
        self.errors.clear()
        self.game.console.submit(commands)
        self.game.console.run_ready()
        self.lan.until(lambda: self.game.console.is_idle, 3600)
        assert may_fail or not self.errors
        return list(self.printed)

    def after(self, commands=""):
        return self.run(f"{commands}; dump player")[-1]

    def heard(self, kind):
        return [each for each in self.events if isinstance(each, kind)]


class Lan:
    """With no `name`, the host is a dedicated server."""

    def __init__(self, monkeypatch, folder, level, mode="mission", name=None, seed=1, mods=()):
        self.now, self.frames, self.dice = 0.0, 0, random.Random(seed)
        self._folder, self._mods, self._arriving, self._lines = Path(folder), mods, [], []
        self.level = level if isinstance(level, File) else File.on_disk(level)
        for module in (server, replica, guest):
            monkeypatch.setattr(module, "time", SimpleNamespace(perf_counter=lambda: self.now))
        monkeypatch.setattr(host, "Listener", lambda *_: self._listener())
        monkeypatch.setattr(guest, "connect", lambda *_: self._lines[-1].other)
        self._monkeypatch, game = monkeypatch, assemble(self._folder / "host", seed, mods)
        self.host = Machine(self, game)
        self.machines = [self.host]
        if name:
            game.switch_to(host.Host(game, "127.0.0.1", 0, name))
        else:
            game.switch_to(DedicatedHost(game, "127.0.0.1", 0, self.level))
        game.open(self.level, mode)

    def join(self, name, conditions=CLEAR, frame=1, token=None, settles=True):
        near, far = Line(self, conditions), Line(self, conditions)
        near.other, far.other = far, near
        self._lines.append(near)
        self._arriving.append(near)
        game = assemble(self._folder / f"guest{len(self._lines)}", 0, self._mods)
        self._monkeypatch.setattr(guest, "_TOKEN", token or f"program {len(self._lines)}")
        game.switch_to(session := guest.Guest(game, Invitation("127.0.0.1", 1, CODE), name, self.level))
        session.wait_for_link()
        session.poll()
        self.machines.append(machine := Machine(self, game, frame))
        machine.lines = near, far
        self.until(lambda: session.status in ("playing", "over"))
        self.wait(90 * settles)
        return machine

    def wait(self, ticks=1):
        for _ in range(ticks):
            self.now, self.frames = self.now + TICK * 1.000001, self.frames + 1
            for machine in self.machines:
                machine.turn()

    def until(self, holds, seconds=30):
        for _ in range(round(seconds / TICK)):
            if holds():
                return
            self.wait()
        raise AssertionError(f"not so after {seconds} s")

    def close(self):
        for machine in self.machines:
            machine.game.close()

    def _listener(self):
        def accept():
            arrived, self._arriving = self._arriving, []
            return arrived

        def close(reason=""):
            for line in self._lines:
                line.close(reason)

        return SimpleNamespace(port=1, code=CODE, accept=accept, flush=lambda: None, close=close)
