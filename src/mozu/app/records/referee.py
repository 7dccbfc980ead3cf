"""Notes cheats and mods in a game's state, and enters its result as it ends."""

import time
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from mozu.app.operations import load_ladder, threats_in
from mozu.app.records.book import RecordBook
from mozu.app.records.files import Best
from mozu.app.records.levels import LevelIdentity, legal
from mozu.core.content.files import LAYERS, File
from mozu.core.content.mods import Mod, unversioned
from mozu.core.content.mounts import content, is_mounted, mod_of, mounted_mods
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.level.bundle import Bundle
from mozu.net.protocol import MOST_MEMBERS
from mozu.sim.debrief.gathering import EASIEST_FIRST
from mozu.sim.debrief.verdict import judge
from mozu.sim.definitions.scripts import mode_names
from mozu.sim.simulation import Simulation
from mozu.sim.snapshot import enemies_in, weapons_in
from mozu.sim.state.game import GameState
from mozu.sim.state.player import Player

LIVE_EDIT = "edit"
_LASTING = ("give", "spawn", "lua", LIVE_EDIT)  # these can leave weapons or stored values to the next mission
X_RAYS = options.SHOW_HITBOXES, options.SHOW_NAVMESH  # they show men in the dark, or routes through walls
_LONGEST_RESULT = 2000  # bytes
_NO_RULES = ("config/config.txt", "config/config.prc", "config/campaign.toml")


@dataclass(frozen=True, slots=True)
class Entry:
    """A result that has just been entered."""

    result: Best
    before: Best | None

    @property
    def is_new_best(self) -> bool:
        return self.result.rank > self.before.rank if self.before else self.result.score > 0


def note_cheat(state: GameState, name: str) -> None:
    """It stays with the game for good, saves and all."""
    standing = state.standing
    if state.ended_at is None:
        standing.cheat = standing.cheat or name
    if name in _LASTING:
        standing.lasting_cheat = standing.lasting_cheat or name


def inherit_cheat(state: GameState, name: str) -> None:
    """Of a game that begins with what a cheat has left."""
    if name:
        state.standing.cheat = state.standing.lasting_cheat = state.standing.inherited_cheat = name


def note_switches(state: GameState, settings: Settings) -> None:
    """Before each tick: those that are on, however they came to be."""
    for cheats in (player.cheats for player in state.players):
        if cheats.god or cheats.noclip or cheats.ignoreall:
            note_cheat(state, "god" if cheats.god else "noclip" if cheats.noclip else "ignoreall")
    if x_ray := x_ray_in(settings):
        note_cheat(state, x_ray)


def note_mods(state: GameState, bundle: Bundle) -> None:
    """Those that change the rules, or supply what is in play. The level's own is part of the level."""
    if mounted_mods:
        names = [f"config/weapons/{name}.toml" for name in weapons_in(state)]
        names += [f"config/enemies/{name.removeprefix('npc_')}.toml" for name in enemies_in(state)]
        files = [content(each) for each in (*names, *(each.file for each in state.script_records())) if each]
        files += [File(path) for path in bundle.files if path.lower().endswith(".lua")]
        mods = [*map(mod_of, files), *filter(_changes_rules, mounted_mods)]
        found = {legal(unversioned(each.name)) for each in mods if each and each != mod_of(bundle.level)}
        state.standing.mods = sorted(found.union(state.standing.mods))


def enter_result(book: RecordBook, sim: Simulation, player: Player, bundle: Bundle) -> Entry | None:
    """On the tick on which the game ends, and never again."""
    result = _result(book, sim, player, bundle)
    return Entry(result, book.enter(result)) if result else None


def enter_guests_result(book: RecordBook, sim: Simulation, player: Player, bundle: Bundle) -> Entry | None:
    """It is the host's word. So it is kept apart, and only if this machine could have played that game."""
    if not (result := _result(book, sim, player, bundle)):
        return None
    try:
        data = msgspec.json.encode(replace(result, guest=True))
        result = msgspec.json.decode(data, type=Best)
    except (msgspec.MsgspecError, OverflowError):
        return None
    is_known = (
        result.kind in ("mission", *mode_names())
        and result.difficulty in EASIEST_FIRST
        and result.threat in (0, *threats_in(sim.catalog))
        and result.rung in ("", *load_ladder(sim.catalog))
        and 1 <= result.players <= MOST_MEMBERS
        and all(map(is_mounted, result.mods))
    )
    return Entry(result, book.enter(result)) if is_known and len(data) <= _LONGEST_RESULT else None


def x_ray_in(settings: Settings) -> str:
    """The name of one that is on, if any is."""
    return next((each.name for each in X_RAYS if settings[each]), "")


def _result(book: RecordBook, sim: Simulation, player: Player, bundle: Bundle) -> Best | None:
    state, verdict = sim.state, judge(sim, player)
    if (
        player.is_away
        or not verdict.counts
        or state.rules.contest
        or state.standing.cheat
        or not state.debrief.is_whole
    ):
        return None
    note_mods(state, bundle)
    level = LevelIdentity.of_game(bundle, book.user_folder)
    return Best(
        kind=legal(state.setup.mode),
        level=legal(level.name),
        source=level.source_among(book.all()),
        rung=state.setup.operation.rung if state.setup.operation else "",
        threat=state.setup.operation.threat if state.setup.operation else 0,
        difficulty=state.standing.easiest or state.difficulty,
        mods=tuple(state.standing.mods),
        players=state.standing.most_players,
        score=verdict.score,
        seconds=round(verdict.seconds, 2),
        medals=tuple(verdict.medals),
        progress=state.rules.progress,
        seed=str(state.seed),
        date=time.strftime("%Y-%m-%d"),
        digest=level.digest,
    )


def _changes_rules(mod: Mod) -> bool:
    """It has its own version of one of the game's tables, weapons or enemies."""
    names = (each.as_posix().lower() for each in mod.files if each.suffix)
    own = File(f"{LAYERS}/0")
    return any(name.startswith("config/") and name not in _NO_RULES and own.find(name) for name in names)
