"""Players keep their saves for ever, so what a format can hold may be added to, or else must be migrated.

`saves/format-N.txt` lists it. Like the samples beside it, that list is never made again once it is released.
"""

import re
import shutil
from dataclasses import MISSING, fields, is_dataclass
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from mozu.app.saves.encoding import FORMAT_VERSION, SaveHeader
from mozu.core.content.mounts import content_files
from mozu.level.bundle import Bundle
from mozu.nav.mesh import LinkKind
from mozu.script.api import CALLS
from mozu.script.api.events import EVENTS
from mozu.script.running import open_sandbox
from mozu.sim.command import Control
from mozu.sim.definitions.catalog import load_catalog
from mozu.sim.definitions.scripts import mode_files
from mozu.sim.state.birds import BIRD
from mozu.sim.state.bodies import BODY
from mozu.sim.state.game import ENEMY_TEAM, PLAYERS_TEAM, GameState
from mozu.sim.state.loose import CONTACT, LOOSE
from mozu.sim.state.physics import SPHERE
from scenes import ROOT

SAMPLES = ROOT / "tests/app/saves"


def parts_of(kind):
    """It and every type inside it."""
    yield kind
    inner = get_type_hints(kind).values() if is_dataclass(kind) else get_args(kind)
    for each in () if get_origin(kind) is Literal else inner:
        yield from parts_of(each)


def spelled(kind):
    origin = get_origin(kind) or kind
    name = "word" if origin is Literal else getattr(origin, "__name__", "...")
    inner = [] if name in ("word", "ndarray") else list(map(spelled, get_args(kind)))
    return "|".join(inner) if name.startswith("Union") else name + f"[{','.join(inner)}]" * bool(inner)


def records():
    return {kind for top in (SaveHeader, Bundle, GameState) for kind in parts_of(top) if is_dataclass(kind)}


def what_a_save_can_hold():
    catalog = load_catalog()
    listed = {
        "control": [f"{name}={bit}" for name, bit in vars(Control).items() if name.isupper()],
        "gait": [f"{gait.name}={gait.value}" for gait in LinkKind],
        "array": [str(dtype.descr).replace(" ", "") for dtype in (BODY, SPHERE, BIRD, LOOSE, CONTACT)],
        "call": CALLS,
        "event": EVENTS,
        "native": open_sandbox(0, None).natives(),
        "weapon": catalog.weapons,
        "enemy": catalog.enemies,
        "clip": catalog.characters.clips,
        "person": [file.name for file in content_files("models/people", ".bam")],
    }
    for record in records():
        hints = get_type_hints(record)
        listed[record.__name__] = [f"{name}:{spelled(kind)}" for name, kind in hints.items()]
        for name, kind in hints.items():
            choices = [each for each in (kind, *get_args(kind)) if get_origin(each) is Literal]
            listed[f"{record.__name__}.{name}"] = [word for each in choices for word in get_args(each)]
    return {kind: list(names) for kind, names in sorted(listed.items()) if names}


def released(version=FORMAT_VERSION):
    lines = (SAMPLES / f"format-{version}.txt").read_text("utf-8").splitlines()
    return {kind: set(names) for kind, *names in map(str.split, lines)}


def test_no_two_records_have_one_name():
    """The list of what a save can hold goes by it."""
    assert len({record.__name__ for record in records()}) == len({*records()})


def test_nothing_that_a_released_save_can_hold_is_renamed_retyped_or_gone():
    now = what_a_save_can_hold()
    assert not {kind: lost for kind, names in released().items() if (lost := names - {*now.get(kind, ())})}


def test_every_word_and_name_that_an_earlier_format_can_hold_is_still_known():
    """Migrations change records, and leave these."""
    now, old = what_a_save_can_hold(), released(1)
    names = {name for each in now.values() for name in each}
    names |= {PLAYERS_TEAM, ENEMY_TEAM}  # a team may now have any name
    names |= {"mission", "backdrop", *mode_files()}  # and so may a mode
    names |= set(re.findall(r"function phases\.(\w+)", mode_files()["skirmish"].text()))
    assert not {name for kind, each in old.items() if kind.islower() or "." in kind for name in each} - names


def test_every_field_that_has_been_added_since_has_a_default():
    old = released()
    assert not [
        f"{record.__name__}.{field.name}"
        for record in records()
        for field in fields(record)
        if record.__name__ in old
        and field.default is field.default_factory is MISSING
        and not any(name.startswith(f"{field.name}:") for name in old[record.__name__])
    ]


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_script_saved_in_mid_dialogue_has_the_same_dice_and_order_of_keys_as_ever(play, tmp_path, version):
    """It goes on only if Lua, the compiler's numbering and the calls that it makes are all as they were."""
    shutil.copytree(SAMPLES, tmp_path / "user" / "saves")
    player = play()
    player.run(f"load format-{version}-scene")
    state = player.sim.state
    assert state.story.scene.line.text == "Which way?" and state.players[0].pilot and state.spawned_keys
    assert [each.name for each in state.creatures if each.anim.corpse] == ["fallen"]
    texts = [event["text"] for event in player.events("wait 150", "message")]
    assert "1 west true 2.5 7 east north south ABB!C hit fallen 182143" in texts
    assert player.sim.state.story.scene is None
