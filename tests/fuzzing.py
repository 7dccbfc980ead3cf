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
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import get_args, get_type_hints

os.environ["NUMBA_BOUNDSCHECK"] = "1"  # numba reads it as it is imported

import msgspec
import numpy as np
import pytest
from msgspec import msgpack
from panda3d.core import load_prc_file_data

from absurdities import Absurdist, info
from damage import damaged
from lan import CODE, Lan, Line, Machine
from mozu.app.bootstrap import assemble
from mozu.app.frontend.render import RenderFrontend
from mozu.app.loop import shielded
from mozu.app.multiplayer import guest as guest_module
from mozu.app.multiplayer.guest import Guest
from mozu.client.audio.samples import open_device
from mozu.client.audio.soundscape import Soundscape
from mozu.core.content.files import File, cached_listings
from mozu.core.content.mounts import mount_content
from mozu.level.level import find_level
from mozu.net import protocol
from mozu.net.clips import Clips
from mozu.net.compatibility import level_digest, own_build
from mozu.net.creatures import Outline
from mozu.net.delta import deflated, delta, inflated, patched
from mozu.net.events import PACKED
from mozu.net.invitation import Invitation
from mozu.net.own import Own
from mozu.net.protocol import Begin, Hello, Loaded, Move, Moves, News, Update
from mozu.net.replica import Replica
from mozu.net.snapshot import Snapshot
from mozu.sim.clock import TICK
from mozu.sim.command import Control
from mozu.sim.events import Event
from mozu.sim.save_validation import validate_state
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import GameState
from mozu.sim.state.physics import PhysicsObject
from mozu.sim.state.player import Player
from mozu.sim.state.story import Story
from offscreen import PLAIN, SIZE, screen
from relay import CLEAR

KINDS = {
    "creature": Outline,
    "clips": Clips,
    "player": Player,
    "entity": EntityState,
    "object": PhysicsObject,
}
KINDS |= {"puff": list[int], "birds": list[tuple[float, float, float, float, int]]}
FIELDS = {"state": get_type_hints(GameState), "story": get_type_hints(Story)}
LONGEST_ROUND = 5.0  # seconds of processor time
_LIES_AT_ONCE = 8  # to a guest who draws


@dataclass
class Findings:
    outcomes: Counter = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    tripped: Counter = field(default_factory=Counter)  # where an error that nothing foresaw ended a session
    slowest: tuple[float, str] = (0.0, "")


@dataclass
class Parcel:
    """All that a server sends with one snapshot."""

    update: Update
    snapshot: Snapshot
    own: bytes
    others: list[bytes]
    damage: int | None = None  # the seed of some, to the update's bytes


def new_line(lan):
    """A client's end of it, which the next guest to dial gets."""
    near, far = Line(lan, CLEAR), Line(lan, CLEAR)
    near.other, far.other = far, near
    lan._lines.append(near)
    lan._arriving.append(near)
    return far


def known_words(lan):
    sim = lan.host.sim
    names = {*sim.catalog.weapons, *sim.catalog.enemies, *(each.name for each in sim.state.creatures)}
    names |= {each.model for each in sim.state.creatures} | {each.classname for each in sim.level.entities}
    return names | {"concrete", "head", "start", "opening", "blue", "red", "misc_model", "classname", "model"}


class Lies:
    """Each is a description, and a function that changes a parcel."""

    def __init__(self, lan, dice, bait):
        paths = [str(bait), f"{'../' * 12}{bait}", f"models/{'../' * 12}{bait}", str(bait.with_suffix(""))]
        self.dice, self.absurd = dice, Absurdist(dice, known_words(lan), paths)

    def next(self, parcel):
        kinds = [self.record] * 8 + [self.event] * 5 + [self.cell] * 2 + [self.own] * 2
        return self.dice.choice([*kinds, self.rows, self.renamed, self.message, self.header, self.bytes])(
            parcel
        )

    def record(self, parcel):
        names = parcel.snapshot.names
        word = self.dice.choice([*FIELDS, *FIELDS, *FIELDS, *KINDS])
        name = self.dice.choice([each for each in names if each.startswith(word)] or names)
        word, _, key = name.partition(" ")
        kind = info(FIELDS[word][key] if word in FIELDS else KINDS.get(word, list[int]))
        before = msgpack.decode(parcel.snapshot.records[name])
        record = msgpack.encode(after := self.absurd.changed(before, kind))
        return f"{name}: {_change(before, after)}", lambda each: each.snapshot.records.update({name: record})

    def renamed(self, parcel):
        name = self.dice.choice(parcel.snapshot.names)
        other = f"{name.split()[0]} {self.dice.choice(['-1', '00', '9999', '9' * 30, 'x', '', '1', '40'])}"
        record, is_moved = parcel.snapshot.records[name], self.dice.random() < 0.5

        def rename(each):
            each.snapshot.records.pop(name if is_moved else "", None)
            each.snapshot.records[other] = record

        return f"{name} as {other}", rename

    def cell(self, parcel):
        name = self.dice.choice([name for name, table in parcel.snapshot.tables.items() if len(table)])
        row, column = (self.dice.randrange(size) for size in parcel.snapshot.tables[name].shape)
        value = self.dice.choice([0, 1, 77, 4095, 2**30 - 1, *([-1, -(2**30)] if column else [])])

        def put(each):
            if len(table := each.snapshot.tables[name].copy()) > row:
                table[row, column] = value
                each.snapshot.tables[name] = table[np.unique(table[:, 0], return_index=True)[1]]

        return f"{name}[{row}, {column}] = {value}", put

    def rows(self, parcel):
        name, count = self.dice.choice(list(parcel.snapshot.tables)), self.dice.choice([0, 1, 9, 20_000])
        table = np.ones((count, parcel.snapshot.tables[name].shape[1]), np.int32)
        table[:, 0] = np.arange(count)
        return f"{count} {name}", lambda each: each.snapshot.tables.update({name: table})

    def own(self, parcel):
        after = self.absurd.changed(before := msgpack.decode(parcel.own), info(Own))
        if self.dice.random() < 0.3:
            body, place = bytearray(before[3]), 8 * self.dice.randrange(len(before[3]) // 8)
            body[place : place + 8] = np.float64(self.absurd.made(info(float), 1.0)).tobytes()
            after = [*before[:3], bytes(body), *before[4:]]

        def put(each):
            number = msgpack.decode(each.own)[0] if after[0] == before[0] else after[0]
            each.own = msgpack.encode([number, *after[1:]])

        return f"own: {_change(before, after)}", put

    def event(self, _parcel):
        kind = info(cls := self.dice.choice(Event.__subclasses__()))
        event = self.absurd.changed(self.absurd.made(kind, 0.0), kind)
        count, is_packed = self.dice.choice([1] * 30 + [3000]), cls in PACKED and self.dice.random() < 0.5

        def tell(each):
            named = event | {"tick": each.snapshot.tick}
            if is_packed:
                events = msgpack.encode([[PACKED.index(cls), *map(named.get, cls.__struct_fields__)]] * count)
            else:
                events = msgpack.encode([msgspec.json.encode([named] * count)])
            each.others.append(protocol.encode(News(each.update.game, each.update.obeyed, events)))

        return f"{count} of {event!r:.300}", tell

    def message(self, _parcel):
        message = self.absurd.made(info(self.dice.choice(get_args(protocol.FromServer))), 0.3)
        return f"{message!r:.300}", lambda each: each.others.append(msgpack.encode(message))

    def header(self, _parcel):
        name = self.dice.choice(["number", "base", "received", "obeyed", "tick"])
        value = self.dice.choice([0, 1, 70_000, 2**31 - 1])

        def put(each):
            if name == "tick":
                each.snapshot = replace(each.snapshot, tick=value)
            else:
                setattr(each.update, name, value)

        return f"{name} = {value}", put

    def bytes(self, _parcel):
        seed = self.dice.randrange(1 << 30)
        return f"damage {seed}", lambda each: setattr(each, "damage", seed)


def _change(before, after, path=""):
    if type(before) is type(after) is dict or (
        type(before) is type(after) is list and len(before) == len(after)
    ):
        old, new = (each if isinstance(each, dict) else dict(enumerate(each)) for each in (before, after))
        if len(keys := [key for key in new if old.get(key) != new[key]]) == 1:
            return _change(old.get(keys[0]), new[keys[0]], f"{path}.{keys[0]}")
    return f"{path} = {after!r:.300}"


class Audience(RenderFrontend):
    """It shows and sounds the game, as a window would."""

    def __init__(self, game):
        load_prc_file_data("sound", "audio-library-name null")
        screen().win.set_size(*SIZE)
        super().__init__(game, screen())
        self.sound = Soundscape(open_device(), self.resources, game.settings)

    def begin(self, sim):
        super().begin(sim)
        self.sound.reset()

    def follow(self, sim, events):
        super().follow(sim, events)
        self.sound.follow(self.viewer, events)
        self.sound.update(TICK, is_paused=False)

    def refresh(self):
        if self.game.is_playing and self.game.sim.state.tick % 3 == 0:
            super().refresh()


class Victim(Machine):
    """A guest whose every update is rewritten on its way. He joins again when he has been dropped."""

    def __init__(self, lan, folder, name, is_drawn=False):
        super().__init__(
            lan, game := assemble(folder, 0, (), [each for each in PLAIN if "r_hud" not in each])
        )
        game.frontend = Audience(game) if is_drawn else game.frontend
        game.frontend.load = cache(game.frontend.load)
        self.name, self.lies, self.parcel, self.error = name, [], None, None
        lan.machines.append(self)

    @property
    def is_in(self):
        return isinstance(self.session, Guest) and self.session.status == "playing"

    def join(self):
        far = new_line(self.lan)
        self._updates, receive = {}, far.receive
        far.receive = lambda: [new for each in receive() for new in self._rewritten(each)]
        self.game.switch_to(
            guest := Guest(self.game, Invitation("127.0.0.1", 1, CODE), self.name, self.lan.level)
        )
        guest.wait_for_link()
        guest._end = lambda why, end=guest._end: setattr(self, "error", sys.exception()) or end(why)
        until = self.lan.frames + 30
        self.lan.until(lambda: guest.status in ("playing", "over") or self.lan.frames > until)
        if self.is_in:
            self.game.controls.held = Control.FORWARD | Control.ATTACK

    def turn(self):
        self.events.clear()
        self.game.unread_events.clear()
        with shielded(self.game):
            try:
                super().turn()
            except Exception:
                self.has_tripped = True
                raise

    def _rewritten(self, data):
        if not isinstance(update := protocol.from_server(data), Update):
            return [data]
        base, own_base = self._updates.get(update.base, (None, b""))
        snapshot, own = patched(base, update.world), inflated(update.own, own_base, 1 << 20)
        self._updates = {each: self._updates[each] for each in self._updates if each >= update.base}
        self._updates[update.number], update.base = (snapshot, own), 0
        self.parcel = Parcel(update, snapshot, own, [])
        parcel = Parcel(
            update, replace(snapshot, tables={**snapshot.tables}, records={**snapshot.records}), own, []
        )
        for lie in self.lies:
            lie(parcel)
        update.world, update.own = delta(None, parcel.snapshot), deflated(parcel.own, b"")
        data = protocol.encode(update)
        return [
            *parcel.others,
            data if parcel.damage is None else damaged(data, random.Random(parcel.damage)),
        ]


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
