"""What a hostile server might send in place of a true update. `fuzzing.py` tells these to a guest."""

from dataclasses import dataclass, replace
from typing import get_args, get_type_hints

import msgspec
import numpy as np
from msgspec import msgpack

from absurdities import Absurdist, info
from mozu.net import protocol
from mozu.net.clips import Clips
from mozu.net.creatures import Outline
from mozu.net.events import PACKED
from mozu.net.own import Own
from mozu.net.protocol import News, Update
from mozu.net.snapshot import Snapshot
from mozu.sim.events import Event
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import GameState
from mozu.sim.state.physics import PhysicsObject
from mozu.sim.state.player import Player
from mozu.sim.state.story import Story

KINDS = {
    "creature": Outline,
    "clips": Clips,
    "player": Player,
    "entity": EntityState,
    "object": PhysicsObject,
}
KINDS |= {"puff": list[int], "birds": list[tuple[float, float, float, float, int]]}
FIELDS = {"state": get_type_hints(GameState), "story": get_type_hints(Story)}


@dataclass
class Parcel:
    """All that a server sends with one snapshot."""

    update: Update
    snapshot: Snapshot
    own: bytes
    others: list[bytes]
    damage: int | None = None  # the seed of some, to the update's bytes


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
