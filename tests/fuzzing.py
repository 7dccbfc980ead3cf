"""A server that lies to its guests and a guest who lies to his server, on the made-up line of `lan.py`.

For a longer run on any level, with numba's bounds checked:

    PYTHONPATH=src:tests python tests/fuzzing.py guest|drawn|server LEVEL --rounds 2000 --seed 7
"""

import argparse
import json
import logging
import os
import posixpath
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # numba reads it as it is imported

import pytest
from msgspec import msgpack

from absurdities import Absurdist, info
from damage import damaged
from lan import Lan
from lies import Lies, known_words
from mozu.app.multiplayer import guest as guest_module
from mozu.app.multiplayer.guest import Guest
from mozu.core.content.files import File, cached_listings
from mozu.core.content.mounts import mount_content
from mozu.level.level import find_level
from mozu.net import protocol
from mozu.net.compatibility import level_digest, own_build
from mozu.net.protocol import Begin, Hello, Loaded, Move, Moves, Update
from mozu.net.replica import Replica
from mozu.sim.save_validation import validate_state
from offscreen import screen
from victims import Victim, new_line

LONGEST_ROUND = 5.0  # seconds of processor time
_LIES_AT_ONCE = 8  # to a guest who draws


@dataclass
class Findings:
    outcomes: Counter = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    tripped: Counter = field(default_factory=Counter)  # where an error that nothing foresaw ended a session
    slowest: tuple[float, str] = (0.0, "")


@cached_listings()
def fuzz_guest(lan, monkeypatch, folder, seed, rounds, is_drawn=False):
    """A guest who draws is told, several at a time, the lies that one who does not has swallowed."""
    found, dice = Findings(), random.Random(seed)
    (bait := folder / "private.png").write_bytes(b"not for the server")
    _watch_for(bait, monkeypatch, found)
    _quicken_joining(lan, monkeypatch)
    taster, lies, swallowed = Victim(lan, folder / "taster", "kei"), Lies(lan, dice, bait), []
    audience = Victim(lan, folder / "audience", "ann", is_drawn=True) if is_drawn else None
    for _ in range(rounds):
        _seat(taster)
        lie = lies.next(taster.parcel)
        if _endures(taster, [lie], found, is_at_joining=dice.random() < 0.1) and audience:
            # Another sky is honestly baked behind a loading screen, which takes seconds.
            swallowed += [] if lie[0].startswith("state conditions") else [lie]
        if len(swallowed) == _LIES_AT_ONCE:
            _seat(audience)
            _endures(audience, swallowed, found)
            swallowed, audience.is_running = [], False
    if audience:
        audience.game.frontend.close()
    return found


def _quicken_joining(lan, monkeypatch):
    """A guest is dropped in every fourth round, and would spend most of the time on coming back."""
    level, sims = lan.host.sim.built_level, {}
    build, digest = own_build(), level_digest(level)

    def replica(level, catalog, first, _before):
        made = Replica(level, catalog, first, sims.get(id(level)))
        sims[id(level)] = made.sim
        return made

    monkeypatch.setattr(guest_module, "own_build", lambda: build)
    monkeypatch.setattr(guest_module, "level_digest", lambda _: digest)
    monkeypatch.setattr(guest_module, "Bundle", SimpleNamespace(of=lambda _: lan.host.game.bundle))
    monkeypatch.setattr(guest_module, "Replica", replica)


def _seat(victim):
    if not victim.is_running:
        victim.is_running = True
        victim.lan.wait(2)
    if not victim.is_in or victim.session.silence > 0.2:
        victim.join()
    assert victim.is_in, victim.game.parting
    for creature in victim.lan.host.sim.state.creatures:
        creature.health = 1e4 if creature.is_player and creature.is_alive else creature.health


def _endures(victim, lies, found, is_at_joining=False):
    told, began, is_drawn = (
        "\n  ".join(each for each, _ in lies),
        time.process_time(),
        victim.game.frontend.has_picture,
    )
    victim.lies, victim.error, faults = [each for _, each in lies], None, len(found.faults)
    victim.has_tripped = False
    if is_at_joining:
        victim.join()
    victim.lan.wait(6)
    victim.lies = []
    victim.lan.wait(9)
    if is_drawn and victim.is_in:
        screen().draw()
    found.slowest = max(found.slowest, (round(seconds := time.process_time() - began, 2), told))
    outcome = "played on" if victim.is_in else "left" if victim.game.parting else "waits"
    found.outcomes[f"drawn, {outcome}" if is_drawn else outcome] += 1
    if (error := victim.error) and (victim.has_tripped or is_drawn):
        place = [each for each in traceback.extract_tb(error.__traceback__) if "mozu" in each.filename][-1]
        found.tripped[
            f"{type(error).__name__} in {Path(place.filename).name}:{place.lineno} {error!s:.60}"
        ] += 1
    while error:  # unchecked, as in play, a kernel would have read or written beyond its array
        if isinstance(error, IndexError) and str(error) == "index is out of bounds":
            found.faults.append("".join(traceback.format_exception(error)[-4:]))
        error = error.__context__
    if victim.game.is_over or (seconds > LONGEST_ROUND and victim.lan.frames > 200):
        found.faults.append(f"he quit, or a round took {seconds:.1f} s")
    found.faults[faults:] = [f"{each}\n  {told}" for each in found.faults[faults:]]
    return victim.is_in


def _watch_for(bait, monkeypatch, found):
    """Every use of a file goes through its `filename`."""
    filename, forbidden = File.filename.fget, File.on_disk(bait).path

    def watched(file):
        if posixpath.normpath(file.path) == forbidden:
            found.faults.append(f"the server reached {file.path}")
        return filename(file)

    monkeypatch.setattr(File, "filename", property(watched))


def fuzz_server(lan, seed, rounds):
    """An honest guest plays on beside the liar, and the world stays one that a save would load."""
    found, dice, build = Findings(), random.Random(seed), own_build()
    honest, absurd = lan.join("kei", settles=False), Absurdist(dice, known_words(lan))
    link, game, received = None, 0, 0
    for _ in range(rounds):
        began = time.process_time()
        if link is None or link.ended is not None or dice.random() < 0.02:
            found.outcomes["dropped" if link and link.ended else "joined"] += 1
            link, received = (link and link.close()) or new_line(lan), 0
            link.send(protocol.encode(Hello(build, absurd.made(info(str), 0.5)[:256], str(dice.random()))))
        for message in map(protocol.from_server, link.receive()):
            if isinstance(message, Begin):
                link.send(protocol.encode(Loaded(game := message.game)))
            received = message.received if isinstance(message, Update) else received
        if dice.random() < 0.7:
            told = [
                0,
                game,
                dice.randrange(99),
                received,
                [_move(absurd, lan) for _ in range(dice.choice([4, 4, 30]))],
            ]
        else:
            told = absurd.made(
                info(dice.choice([protocol.Choose, protocol.Say] * 4 + [Hello, Loaded, Moves])), 0.3
            )
        data = msgpack.encode(told)
        link.send(damaged(data, dice) if dice.random() < 0.04 else data)
        lan.wait(4)
        found.slowest = max(found.slowest, (round(time.process_time() - began, 2), f"{told!r:.300}"))
        try:
            validate_state(lan.host.sim.state)
        except ValueError as error:
            found.faults.append(f"a save would be refused: {error}\n  {told!r:.600}")
            break
        if lan.host.errors or not isinstance(honest.session, Guest):
            found.faults.append(f"{lan.host.errors or honest.game.parting}\n  {told!r:.600}")
            break
        for machine in lan.machines:
            machine.events.clear()
    found.outcomes["ticks"], found.outcomes["players"] = (
        lan.host.sim.state.tick,
        len(lan.host.sim.state.players),
    )
    return found


def _move(absurd, lan):
    """Most of its fields are at random, within their bounds."""
    dice, move = absurd.dice, absurd.made(info(Move), 0.3)
    for index, each in enumerate(info(Move).fields):
        if each.name in ("heading", "pitch", "forward", "right", "held", "pressed") and dice.random() < 0.7:
            move[index] = dice.randint(each.type.ge, each.type.le) & dice.choice([-1, dice.getrandbits(22)])
            move[index] = min(move[index], each.type.le)
        elif each.name == "seen_from" and dice.random() < 0.7:
            move[index] = max(lan.host.sim.state.tick - dice.randrange(-5, 80), 0)
    return move


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("whom", choices=["guest", "drawn", "server"])
    parser.add_argument("level", nargs="?", default="pumphouse")
    parser.add_argument("--mode", default="mission")
    parser.add_argument("--rounds", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    mount_content()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as name, pytest.MonkeyPatch.context() as patch:
        folder, level = Path(name), find_level(given.level)
        with closing(Lan(patch, folder, level, given.mode, seed=given.seed)) as lan:
            if given.whom == "server":
                found = fuzz_server(lan, given.seed, given.rounds)
            else:
                found = fuzz_guest(lan, patch, folder, given.seed, given.rounds, given.whom == "drawn")
    print(*found.faults, json.dumps(vars(found) | {"faults": len(found.faults)}, indent=1), sep="\n")
    return int(bool(found.faults))


if __name__ == "__main__":
    sys.exit(main())
