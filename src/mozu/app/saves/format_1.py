"""Migrates a save of format 1, which had one player, and a journal of its script in place of the heap.

Each time the game entered the script was one visit: what it was given, and the answers that its calls got.
The same script, visited in the same way, ends in the same state.
"""

import re
import zlib
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec

from mozu.core.content.files import MAX_FILE_BYTES
from mozu.core.errors import CommandError
from mozu.formats.map import read_map, without_omitted_layers
from mozu.level.bundle import Bundle
from mozu.level.rules import MOZU_HEADER, rules_of
from mozu.script.api.slips import SLIPS
from mozu.script.running import open_sandbox
from mozu.script.sandbox import Entry, require_plain
from mozu.sim.clock import TICK
from mozu.sim.state.player import FIRST_PLAYER

_LATER_CLASSES = re.compile(
    r'("classname"\s*"(?:func_(?:train|door_secret)|trigger_(?:secret|counter|changelevel)))(?=")',
    re.IGNORECASE,
)


class _Answer(msgspec.Struct, array_like=True):
    call: str
    value: Any
    refusal: str | None = None


class _Visit(msgspec.Struct, array_like=True):
    entry: Entry
    tick: int
    argument: Any
    answers: list[_Answer] = []


class _Journal(msgspec.Struct):
    pages: list[bytes] = []
    visits: list[bytes] = []


class _Skirmish(msgspec.Struct):
    phase: Literal["opening", "breather", "wave"]
    wave: Annotated[int, msgspec.Meta(ge=0, le=10**6)]
    due: int
    to_come: list[int]
    men_left: Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class _Setup(msgspec.Struct):
    mode: Literal["mission", "skirmish", "backdrop"]


class _Match(msgspec.Struct):
    seed: int
    tick: Annotated[int, msgspec.Meta(ge=0, le=10**15)]
    setup: _Setup
    skirmish: _Skirmish


class _State(msgspec.Struct):
    seed: int
    script: _Journal


def migrate(label: dict[str, Any], state: dict[str, Any]) -> None:
    """To format 2. Raises ValueError."""
    _replay_journal(state)
    _hand_skirmish_to_its_script(state)
    state["debrief"] = {"is_whole": False}
    try:
        _give_ids_and_teams(state)
        _make_player(label, state)
        _rename_fields(state)
    except (LookupError, TypeError, AttributeError) as error:
        raise ValueError(f"a part of it is missing or misshapen ({error})") from None


def under_mozus_rules(bundle: Bundle) -> Bundle:
    """Format 1 knew no others, so a level that looks like another game's is given our header.

    Its trains, secrets and exits stay the scenery that they were. Raises ContentError.
    """
    file = bundle.mount()
    if file.suffix != ".map":
        return bundle
    text, renamed = _LATER_CLASSES.subn(r"\1_unused", file.text())
    if not renamed and rules_of(text, without_omitted_layers(read_map(file))) == "mozu":
        return bundle
    return Bundle(bundle.level, bundle.files | {bundle.level.path: (MOZU_HEADER + text).encode()})


def _hand_skirmish_to_its_script(state: dict[str, Any]) -> None:
    """modes/skirmish.lua goes on from its global `skirmish`, which is put among any that were typed."""
    old, script = msgspec.convert(state, _Match), state["script"]
    del state["skirmish"]
    script["is_unread"], run = old.setup.mode == "skirmish", old.skirmish
    if script["is_unread"] and run.phase != "opening":
        sandbox = open_sandbox(old.seed, lambda *_: None, script.get("heap", b""))
        rows = ", ".join(str(row + 1) for row in run.to_come)
        code = f"""
            skirmish = {{ phase = "{run.phase}", wave = {run.wave}, due = {run.due * TICK!r},
              to_come = {{ {rows} }}, men_left = {run.men_left}, has_squads = false,
              equipped = {{ {FIRST_PLAYER} = true }} }}
        """
        if sandbox.enter("console", old.tick, code).faults:
            raise ValueError("its skirmish cannot be taken up")
        script["heap"] = sandbox.heap()


def _give_ids_and_teams(state: dict[str, Any]) -> None:
    for obj in state["things"]:
        obj["id"] = obj.pop("number")
    state["last_id"] = state.pop("things_made")
    for creature in state["creatures"]:
        creature["id"] = state["last_id"] = state["last_id"] + 1
        creature["team"] = creature["mind"].pop("side") if creature["mind"] else "player"


def _make_player(label: dict[str, Any], state: dict[str, Any]) -> None:
    creature, controls, score = state["creatures"][0], state.pop("controls"), state.pop("score")
    label["input"] = {"controls": {creature["name"]: controls}}
    state["ended_at"], score["deaths"] = score.pop("ended_at"), int(creature["died_at"] is not None)
    player = {name: state.pop(name) for name in ("cheats", "pilot", "is_use_pending")}
    player |= {"number": 0, "name": creature["name"], "carried": state["setup"].pop("carried")}
    state["players"] = [player | {"score": score, "angles": (controls["heading"], controls["pitch"])}]
    if scene := state["story"]["scene"]:
        scene["gazes"] = {0: scene.pop("gaze")}


def _rename_fields(state: dict[str, Any]) -> None:
    _rename(state, things="physics_objects", fixtures="entity_states")
    _rename(state, additions="spawned_keys", rearrangements="nav_revision")
    for creature in state["creatures"]:
        _rename(creature, figure="anim")
        _rename(creature["mind"], peril="threat")
        if request := creature["route"]["request"]:  # a search that was spread over ticks is now made at once
            del request["start"], request["searched"]
    if pilot := state["players"][0]["pilot"]:
        _rename(pilot, errand="goal", rearrangements="nav_revision")
        _rename(pilot["mind"], peril="threat")


def _rename(record: dict[str, Any] | None, **new_names: str) -> None:
    if record is not None:
        record.update({new: record.pop(old) for old, new in new_names.items()})


def _replay_journal(state: dict[str, Any]) -> None:
    try:
        old = msgspec.convert(state, _State)
        if old.script.pages or old.script.visits:
            state["script"]["heap"] = _Replay(old.seed).heap_after(_visits_in(old.script))
    except (zlib.error, msgspec.DecodeError, RecursionError, CommandError) as error:
        raise ValueError(f"its script's journal cannot be read: {error}") from None
    for key in _Journal.__struct_fields__:
        state["script"].pop(key, None)


class _Replay:
    def __init__(self, seed: int) -> None:
        self._sandbox = open_sandbox(seed, self._answer)
        self._answers: list[_Answer] = []  # the next last
        self._has_strayed = False

    def heap_after(self, visits: Iterator[_Visit]) -> bytes:
        with self._sandbox.as_in_format_1():
            for visit in visits:
                self._answers, self._has_strayed = visit.answers[::-1], False
                outcome = self._sandbox.enter(visit.entry, visit.tick, visit.argument)
                # A typed line may have been cut off by a limit, which now falls at another instruction.
                is_same = visit.entry == "console" or not (self._answers or self._has_strayed)
                if outcome.is_fatal or not is_same:
                    raise ValueError(f"its script does not do again what it did on tick {visit.tick}")
        return self._sandbox.heap()

    def _answer(self, name: str, arguments: list[Any]) -> Any:
        """The first that fits, since a loop over a table keyed by tables cannot take its old order."""
        if name == "unlisten" or name in SLIPS:  # format 1 went on listening, and passed over slips
            return None
        for place in reversed(range(len(self._answers))):
            answer = self._answers[place]
            is_of_another = isinstance(answer.value, dict) and [answer.value.get("name")] != arguments[:1]
            if answer.call == name and not (is_of_another and arguments and isinstance(arguments[0], str)):
                del self._answers[place]
                if answer.refusal is not None:
                    raise CommandError(answer.refusal)
                return answer.value
        self._has_strayed = True
        raise CommandError("the journal has no answer to this")


def _visits_in(journal: _Journal) -> Iterator[_Visit]:
    for page in journal.pages:
        packed = zlib.decompressobj().decompress(page, MAX_FILE_BYTES)
        yield from map(_visit, msgspec.msgpack.decode(packed, type=list[bytes]))
    yield from map(_visit, journal.visits)


def _visit(packed: bytes) -> _Visit:
    visit = msgspec.msgpack.decode(packed, type=_Visit)
    require_plain([visit.tick, visit.argument, *(answer.value for answer in visit.answers)])
    if visit.entry in ("begin", "load", "console") and not isinstance(visit.argument, str):
        raise ValueError("its script has no text")
    return visit
