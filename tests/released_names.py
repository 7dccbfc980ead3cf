"""The names that stored files and other people's work rely on, as they are today and as they were released.

A listing has a line for each kind of thing: the kind, and then its names. `release.py` writes them.
"""

import re
from dataclasses import MISSING, is_dataclass
from dataclasses import fields as dataclass_fields
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct, structs

import mozu
import mozu.panda
from mozu.app import cli
from mozu.app.campaign import Campaign
from mozu.app.commands.queries import SUBJECTS
from mozu.app.operations import Rung
from mozu.app.records.files import Best
from mozu.app.saves.encoding import SaveHeader
from mozu.bench.catalog import BENCHMARKS
from mozu.core.content.localization import texts_of
from mozu.core.content.mounts import content, content_files
from mozu.core.settings import options
from mozu.core.settings.keys import DEFAULT_BINDINGS
from mozu.formats.model_loader import load_model
from mozu.formats.scores import Score
from mozu.level.bundle import Bundle
from mozu.level.level import level_names
from mozu.level.materials import Material, load_materials
from mozu.level.surfaces import StandIns
from mozu.level.terrain.legend import Legend
from mozu.level.terrain.mapping import MappingFile
from mozu.nav.mesh import LinkKind
from mozu.net import creatures, snapshot
from mozu.net.capture import SHOWN
from mozu.net.clips import Clips, Track
from mozu.net.demo import records as demo
from mozu.script.api import CALLS, FUNCTIONS
from mozu.script.api.events import EVENTS
from mozu.script.running import open_sandbox
from mozu.sim.clock import TICKS_PER_SECOND
from mozu.sim.command import Control
from mozu.sim.definitions.armouries import Armoury
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.enemies import Difficulties, EnemyKind
from mozu.sim.definitions.scripts import mode_names
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.events import Event
from mozu.sim.factory import entity_classes
from mozu.sim.state.birds import BIRD
from mozu.sim.state.bodies import BODY
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import GameState
from mozu.sim.state.loose import CONTACT, LOOSE
from mozu.sim.state.physics import SPHERE, PhysicsObject
from mozu.sim.state.player import Player
from mozu.sim.state.smoke import PUFF
from mozu.sim.state.story import Story

SAVED = SaveHeader, Bundle, GameState
RECORDED = (
    *(demo.Header, demo.Beginning, demo.Frame, Bundle, *Event.__subclasses__()),
    *(creatures.Outline, Clips, Story, Player, EntityState, PhysicsObject),
    *map(get_type_hints(GameState).get, SHOWN),
)
TABLES = WeaponKind, EnemyKind, Difficulties, Material, Legend, StandIns, Campaign, Rung, Armoury, MappingFile
_ASKED = (
    "dump player; dump players; dump actors; dump entity player; dump mission; dump debrief; dump records"
)
_UNSTORED_TEXTS = "menu", "setting", "key", "action", "error", "welcome", "credits", "link", "differs"


def is_record(kind):
    return isinstance(kind, type) and (is_dataclass(kind) or issubclass(kind, Struct))


def records_in(tops):
    """Those, and every record inside them."""
    found = set()
    for kind in tops:
        inner = get_type_hints(kind).values() if is_record(kind) else get_args(kind)
        found |= {kind} if is_record(kind) else set()
        found |= set() if get_origin(kind) is Literal else records_in(inner)
    return found


def required_fields(record):
    if is_dataclass(record):
        return [
            each.name for each in dataclass_fields(record) if each.default is each.default_factory is MISSING
        ]
    return [each.name for each in structs.fields(record) if each.default is each.default_factory is NODEFAULT]


def name_of(record):
    """An event goes by its tag, since the state has records that are called as some events are."""
    return f"event_{record.__struct_config__.tag}" if issubclass(record, Event) else record.__name__


def _spelled(kind):
    origin = get_origin(kind) or kind
    name = "word" if origin is Literal else getattr(origin, "__name__", "...")
    inner = [] if name in ("word", "ndarray") else list(map(_spelled, get_args(kind)))
    return "|".join(inner) if name.startswith("Union") else name + f"[{','.join(inner)}]" * bool(inner)


def _fields_in(tops, is_typed=True):
    """Each record's, and the words that each field may hold."""
    listed = {}
    for record in records_in(tops):
        hints = get_type_hints(record)
        written = [f"{name}:{_spelled(kind)}" if is_typed else name for name, kind in hints.items()]
        listed.setdefault(name_of(record), []).extend(written)
        for name, kind in hints.items():
            choices = [each for each in (kind, *get_args(kind)) if get_origin(each) is Literal]
            listed[f"{name_of(record)}.{name}"] = [word for each in choices for word in get_args(each)]
    return listed


def _in_order(names):
    return [f"{place}={name}" for place, name in enumerate(names)]


def _columns(*dtypes):
    return [str(dtype.descr).replace(" ", "") for dtype in dtypes]


def _shared_by_saves_and_demos():
    catalog = load_catalog()
    return {
        "control": [f"{name}={bit}" for name, bit in vars(Control).items() if name.isupper()],
        "weapon": catalog.weapons,
        "enemy": catalog.enemies,
        "clip": catalog.characters.clips,
        "person": [file.name for file in content_files("models/people", ".bam")],
    }


def in_a_save():
    return {
        **_shared_by_saves_and_demos(),
        **_fields_in(SAVED),
        "gait": [f"{gait.name}={gait.value}" for gait in LinkKind],
        "array": _columns(BODY, SPHERE, BIRD, LOOSE, CONTACT, PUFF),
        "call": CALLS,
        "event": EVENTS,
        "native": open_sandbox(0, None).natives(),
    }


def in_a_demo():
    """Bits and the items of arrays have no names in the file, so their places are listed."""
    return {
        **_shared_by_saves_and_demos(),
        **_fields_in(RECORDED),
        **{
            f"table.{name}": [each.replace(" ", "_") for each in table.index]
            for name, table in demo.TABLES.items()
        },
        "state": SHOWN,
        "rate": [str(TICKS_PER_SECOND)],
        "puff": [*_columns(PUFF), str(snapshot.PUFF_STEP)],
        "track": _in_order(Track.__struct_fields__),
        "frame": _in_order(demo.Frame.__struct_fields__),
        "flags.body": _in_order(creatures._BODY_FLAGS),
        "flags.creature": [
            f"{name}={bit}" for name, bit in vars(creatures).items() if type(bit) is int and name[0] == "_"
        ],
        "flags.object": _in_order(snapshot.OBJECT_FLAGS),
        "flags.loose": _in_order((*snapshot.LOOSE_FLAGS, "touches")),
    }


def in_the_records():
    return _fields_in([Best])


def public(player):
    """What docs/architecture.md promises. The game must have a soldier in it."""
    game, source = player.game, Path(cli.__file__).read_text("utf-8")
    printed = player.run(f"{_ASKED}; path 0 0 0 1 0 0; trace 0 0 1 0 0 -1; maps; ladder; weather; loadout")
    listed = {
        "tool": re.findall(r"^  mozu (\w+)", source, re.MULTILINE),
        "option": sorted(set(re.findall(r'"(--?[a-z-]+)"', source))),
        "benchmark": BENCHMARKS,
        "python": [
            *mozu.__all__,
            *mozu.panda.__all__,
            *(each for each in vars(mozu.World) if each[0] != "_"),
        ],
        "command": game.console.commands,
        "dump": SUBJECTS,
        "bind": [f"{key}={command.replace(' ', '_')}" for key, command in DEFAULT_BINDINGS.items()],
        "lua": FUNCTIONS,
        "level": level_names(),
        "mode": mode_names(),
        "material": load_materials(),
        "bone": [each.name for each in load_model(content("models/people/soldier.bam")).joints],
        **{f"json.{each['type']}": [*each, *next(iter(each.get("items", ())), ())] for each in printed},
        **{f"setting.{name}": [name, *_values_of(each)] for name, each in options.ALL.items()},
        **{f"class.{name}": [name, *each.keys] for name, each in entity_classes(game.catalog).items()},
        **{f"schema.{name}": each.schema for name, each in game.catalog.tables.items()},
        **_fields_in([*TABLES, Score, *Event.__subclasses__()], is_typed=False),
    }
    for group, _, name in (each.partition(".") for each in texts_of("en-US")):
        if group not in _UNSTORED_TEXTS:
            listed.setdefault(f"text.{group}", []).append(name)
    return listed | _assets()


def _values_of(setting):
    """Its choices, or the ends of its range."""
    return [*dict.fromkeys([*setting.kind.words, *re.findall(r"-?\d[\d.x]*", setting.kind.expects)])]


def _assets():
    root, listed = Path(__file__).parents[1], {}
    for pattern in ("models/*/*.bam", "models/*/*.glb", "textures/*.*", "textures/reticles/*", "sounds/*.*"):
        for path in root.glob(pattern):
            name = path.name if pattern.startswith("models") else re.sub(r"_(\d+|normal|orm)$", "", path.stem)
            listed.setdefault(path.parent.relative_to(root).as_posix(), set()).add(name)
    return {folder: sorted(names) for folder, names in listed.items()}


def write_listing(path, listed):
    lines = (" ".join([kind, *filter(None, names)]) + "\n" for kind, names in sorted(listed.items()) if names)
    path.write_text("".join(lines), "utf-8", newline="\n")


def read_listing(path):
    return {kind: set(names) for kind, *names in map(str.split, path.read_text("utf-8").splitlines())}


def lost_since(path, now):
    """By kind."""
    return {
        kind: lost for kind, names in read_listing(path).items() if (lost := names - {*now.get(kind, ())})
    }


def added_without_default(path, tops):
    """A file from before could not be read."""
    old = read_listing(path)
    return [
        f"{name_of(record)}.{field}"
        for record in records_in(tops)
        if name_of(record) in old
        for field in required_fields(record)
        if not any(name.startswith(f"{field}:") for name in old[name_of(record)])
    ]
