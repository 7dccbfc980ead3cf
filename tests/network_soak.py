"""Clients join, leave, stall and are killed on a real `mozu serve`, while one stays throughout. For Linux.

    PYTHONPATH=src:tests python tests/network_soak.py [LEVEL] [--mode coop] [--minutes 60] [--seed 7]

It prints the two programs' memory as it goes, and fails on a fault, on a client who is not noticed to be
gone, and on growth.
"""

import argparse
import json
import random
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from subprocess import Popen

from mozu.bench import puppets
from mozu.core.content.mounts import mount_content
from mozu.net.compatibility import own_build
from programs import Client, Server
from relay import POOR, Relay

MOST_GROWTH_MB = 20  # after the first third
_NOTICED_IN = 20.0  # seconds; the transport's ten, and as many for a busy machine
_FATES = ("killed", "killed", "stalled briefly", "stalled for good", "left")


@dataclass
class Visitor:
    name: str
    process: Popen
    fate: str
    seen_at: float | None = None  # by the server
    struck_at: float | None = None


def resident_mb(program):
    return int(Path(f"/proc/{program.process.pid}/status").read_text().split("VmRSS:")[1].split()[0]) / 1024


class Soak:
    """One visitor at a time is a process, which can be stopped and killed. More come and go as threads."""

    def __init__(self, stack, folder, given):
        self.counts, self.faults, self.memory = Counter(), [], []
        self._stack, self._folder, self._dice, self._build = (
            stack,
            folder,
            random.Random(given.seed),
            own_build(),
        )
        self._server = stack.enter_context(Server(folder / "server", given.level, "--mode", given.mode))
        self._relay = stack.enter_context(Relay(self._server.port, POOR, given.seed))
        self._resident = self._client("resident")
        self._resident.ask("dump net")
        self._visitor, self._passer, self._began = None, None, time.monotonic()

    def run(self, seconds):
        while (passed := time.monotonic() - self._began) < seconds:
            self._resident.type(
                self._dice.choice(["+attack", "-attack", "+forward", "say hello", "autoplay 2"])
            )
            self._visitor = self._tend(self._visitor or self._invite())
            self._pass_by()
            if passed >= len(self.memory) * seconds / 12:
                self._note_memory(passed)
            time.sleep(1.0)
        self._finish()

    def _present(self):
        return {each["name"] for each in self._server.ask("dump net")["items"]}

    def _client(self, name):
        return self._stack.enter_context(Client(self._folder, self._relay.port, self._server.code, name))

    def _orders(self, name, seconds):
        return puppets.Orders(self._relay.port, self._server.code, self._build, [name], seconds=seconds)

    def _invite(self):
        """Every fourth is the whole game. Names come round again, so that some take their old places."""
        number, fate = self.counts["processes"], _FATES[self.counts["processes"] % len(_FATES)]
        self.counts["processes"] += 1
        name = f"visitor{number % 3}"
        if number % 4 == 3:
            (client := self._client(name)).type("+forward; +attack; wait 600; quit")
            return Visitor(name, client.process, fate)
        process = puppets.start(self._orders(name, 15.0))
        self._stack.callback(process.kill)
        return Visitor(name, process, fate)

    def _tend(self, visitor):
        """None once he is gone."""
        now, is_there = time.monotonic(), visitor.name in self._present()
        if visitor.seen_at is None:
            visitor.seen_at = now if is_there else None
            if not is_there and visitor.process.poll() is not None:
                self.faults.append(f"{visitor.name} never came in")
                return None
        elif not is_there:
            if visitor.fate in ("left", "stalled briefly") and visitor.process.wait(60):
                self.faults.append(f"{visitor.name}, who {visitor.fate}, ended with an error")
            visitor.process.kill()
            visitor.process.wait()
            self.counts[visitor.fate] += 1
            return None
        elif visitor.struck_at is None and visitor.fate != "left" and now - visitor.seen_at > 3.0:
            visitor.process.send_signal(signal.SIGKILL if visitor.fate == "killed" else signal.SIGSTOP)
            visitor.struck_at = now
        elif visitor.struck_at and visitor.fate == "stalled briefly":
            if now - visitor.struck_at > 2.0:
                visitor.process.send_signal(signal.SIGCONT)
        elif visitor.struck_at and now - visitor.struck_at > _NOTICED_IN:
            raise AssertionError(f"{visitor.name} was {visitor.fate}, and the server has not noticed")
        return visitor

    def _pass_by(self):
        if not (self._passer and self._passer.is_alive()):
            self.counts["threads"] += 1
            orders = self._orders(f"passer{self.counts['threads']}", self._dice.uniform(0.0, 2.5))
            self._passer = threading.Thread(target=puppets.play, args=(orders,), daemon=True)
            self._passer.start()

    def _note_memory(self, passed):
        for program in (self._server, self._resident):  # up to a limit, they keep these until asked
            program.ask("events")
        self.memory.append(sizes := [resident_mb(self._server), resident_mb(self._resident)])
        print(
            f"{passed:5.0f} s: server {sizes[0]:.1f} MB, client {sizes[1]:.1f} MB, {dict(self.counts)}",
            flush=True,
        )

    def _finish(self):
        while self._visitor:
            self._visitor = self._tend(self._visitor)
            time.sleep(1.0)
        self._passer.join()
        self._note_memory(time.monotonic() - self._began)
        until = time.monotonic() + _NOTICED_IN
        while (present := self._present()) != {"resident"} and time.monotonic() < until:
            time.sleep(1.0)
        if present != {"resident"}:
            self.faults.append(f"at the end the server has {sorted(present)}")
        self.counts["ticks"] = self._server.ask("dump player")["tick"]
        settled = self.memory[len(self.memory) // 3]
        programs = {"server": self._server, "client": self._resident}
        for (name, program), was, now in zip(programs.items(), settled, self.memory[-1], strict=True):
            self.faults += [f"the {name} grew by {now - was:.0f} MB"] * (now - was > MOST_GROWTH_MB)
            self.faults += [
                f"{name}: {each}" for each in program.errors.splitlines() if each.startswith("error")
            ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("level", nargs="?", default="yard")
    parser.add_argument("--mode", default="deathmatch")
    parser.add_argument("--minutes", type=float, default=60.0)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    mount_content()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        (soak := Soak(stack, Path(folder), given)).run(60 * given.minutes)
    print(json.dumps({**soak.counts, "faults": soak.faults}))
    return int(bool(soak.faults))


if __name__ == "__main__":
    sys.exit(main())
