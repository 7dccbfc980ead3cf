"""One level played at random, saved and loaded at random, and watched for faults."""

import gc
import logging
import math
import time
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import msgspec
import numpy as np

from mozu.app.bootstrap import assemble
from mozu.app.game import Game
from mozu.app.operations import Assignment, kinds_in, setup_for, threats_in
from mozu.core.arrays import Vec
from mozu.core.caching.serialization import pack
from mozu.core.content.files import File
from mozu.core.gc_control import collect_and_freeze
from mozu.core.player_errors import Refusal
from mozu.sim.clock import TICKS_PER_SECOND
from mozu.sim.definitions.scripts import mode_names
from mozu.sim.save_validation import validate_state
from mozu.sim.state.game import Setup
from soak.random_commands import new_start, whim

MOST_GROWTH_MB = 50  # after the first fifth, by when all is compiled and loaded
SAVE_CHANCE, _WHIMS_REPLAYED = 0.04, 3
DEMO_CHANCE = 0.3  # that what follows a save is recorded
_MARGIN = 2.0  # metres beside or below all of a level's geometry
_TICKS_PER_MINUTE = 60 * TICKS_PER_SECOND


@dataclass
class Result:
    minutes: float = 0.0  # of game time; what is played twice counts once
    modes: list[str] = field(default_factory=list)  # that the level could hold
    loads: int = 0
    demos: int = 0
    endings: int = 0
    growth_mb: int = 0
    cpu_seconds: int = 0
    faults: list[str] = field(default_factory=list)


def soak(level: File, folder: Path, seed: int, minutes: float) -> Result:
    """Two tours, of which the first loads all there is. Ctrl+C ends it early, with the result so far."""
    began = time.process_time()
    with closing(assemble(folder, seed)) as game:
        game.open(level)
        run, settled_mb = _Soak(game, Random(seed)), None
        with suppress(KeyboardInterrupt):
            run.tour(level, 0.2 * minutes)
            settled_mb = _resident_mb()
            game.open(level)
            run.tour(level, minutes)
    result = run.result
    result.minutes, result.cpu_seconds = round(result.minutes, 2), round(time.process_time() - began)
    result.growth_mb = _resident_mb() - (settled_mb or _resident_mb())
    if result.growth_mb > MOST_GROWTH_MB:
        result.faults.append(f"memory grew by {result.growth_mb} MB")
    return result


class _Soak:
    def __init__(self, game: Game, dice: Random) -> None:
        self.result = Result()
        self._game, self._dice = game, dice
        self._last_stood: dict[str, list[float]] = {}
        game.console.on_failure, game.console.output = self._fault, lambda _: None

    def tour(self, level: File, until: float) -> None:
        """The mission for half of the minutes that are left, and then each mode in turn."""
        half, modes = (until - self.result.minutes) / 2, mode_names()
        self._play_until(until - half)
        for left, mode in zip(reversed(range(len(modes))), modes, strict=True):
            self._begin(level, mode)
            self._play_until(until - half * left / len(modes))

    def _begin(self, level: File, mode: str) -> None:
        """If the mode will not have the level, the game that is on goes on."""
        game, dice, setup = self._game, self._dice, Setup(mode)
        if mode in kinds_in(game.catalog):
            threat = dice.choice(threats_in(game.catalog))
            setup = setup_for(game.catalog, Assignment(mode, level, dice.randrange(1 << 17), threat))
        with suppress(Refusal):
            game.open_with(level, setup)
            self.result.modes = sorted({*self.result.modes, mode})
            self._follow_a_whim()

    def _play_until(self, minutes: float) -> None:
        while self.result.minutes < minutes:
            self._play_a_little()

    def _play_a_little(self) -> None:
        game = self._game
        if game.sim.state.status != "playing" or not game.sim.living_players():
            self.result.endings += 1
            tries_again = game.sim.state.status != "won" and self._dice.random() < 0.8
            self._run("retry" if tries_again else new_start(game.sim, self._dice))
        if self._dice.random() < SAVE_CHANCE:
            self._save_and_load()
        else:
            self._follow_a_whim()
        game.unread_events.clear()

    def _follow_a_whim(self) -> str:
        commands = whim(self._game.sim, self._dice)
        self.result.minutes += self._run(commands) / _TICKS_PER_MINUTE
        self._look_for_strays()
        try:
            validate_state(self._game.sim.state)
        except ValueError as error:
            self._fault(f"a save made now would be refused: {error}")
        return commands

    def _save_and_load(self) -> None:
        """What was played after the save must come out the same after the load."""
        self._run("save soak")
        saved = self._state()
        if is_recorded := self._dice.random() < DEMO_CHANCE:
            self._run("record soak")
        played = [self._follow_a_whim() for _ in range(_WHIMS_REPLAYED)]
        reached = self._state()
        if is_recorded:
            self._watch_the_demo()
        self._run("load soak")
        self.result.loads += 1
        if where := _difference(saved, self._state()):
            self._fault(f"a load changed {where}")
            return
        for commands in played:
            self._run(commands)
        if where := _difference(reached, self._state()):
            self._fault(f"a loaded game went on differently in {where}")

    def _watch_the_demo(self) -> None:
        """It must play through, and leave everybody where the game did."""
        game = self._game
        self._run("wait 1")
        ticks, live = game.recorder.length if game.recorder else 0, self._places()
        self._run(f"stop; playdemo soak; wait {ticks}")
        self.result.demos += 1
        shown = self._places()
        if shown.keys() != live.keys() or any(math.dist(shown[each], live[each]) > 0.01 for each in live):
            self._fault("a demo ended otherwise than its game")

    def _places(self) -> dict[int, Vec]:
        return {each.id: self._game.sim.position(each) for each in self._game.sim.living()}

    def _state(self) -> Any:
        """As dictionaries and lists."""
        return msgspec.msgpack.decode(pack(self._game.sim.state)[4:])

    def _run(self, commands: str) -> int:
        """How many ticks that took."""
        console, ticks = self._game.console, 0
        console.submit(commands)
        console.run_ready()
        while not console.is_idle:
            self._game.tick()
            console.run_ready()
            ticks += 1
        return ticks

    def _look_for_strays(self) -> None:
        sim = self._game.sim
        low, high = sim.level.bounds + np.array([[-_MARGIN] * 3, [_MARGIN, _MARGIN, np.inf]])
        for creature, body in zip(sim.state.creatures, sim.state.bodies, strict=True):
            if creature.is_removed:
                continue
            if not ((low <= body["position"]) & (body["position"] <= high)).all():
                if creature.name in self._last_stood:
                    self._fault(f"{creature.name} left the world, from {self._last_stood.pop(creature.name)}")
            elif body["on_ground"] or creature.name not in self._last_stood:
                self._last_stood[creature.name] = body["position"].round(1).tolist()

    def _fault(self, what: str) -> None:
        self.result.faults.append(f"minute {self.result.minutes:.2f}: {what}")
        logging.getLogger(__name__).warning("%s", self.result.faults[-1])


def _difference(first: Any, second: Any, path: str = "state") -> str:
    """Where two values first differ, or nothing if they are equal."""
    if first == second:
        return ""
    if isinstance(first, list) and isinstance(second, list):
        first, second = dict(enumerate(first)), dict(enumerate(second))
    if isinstance(first, dict) and isinstance(second, dict) and first.keys() == second.keys():
        return next(filter(None, (_difference(first[key], second[key], f"{path}.{key}") for key in first)))
    return path


def _resident_mb() -> int:
    """0 on a system that does not say it as Linux does.

    It tidies up first, as a window does for each level: free pages that the allocator keeps are no leak.
    """
    collect_and_freeze()
    gc.unfreeze()
    status = Path("/proc/self/status")
    return int(status.read_text().split("VmRSS:")[1].split()[0]) >> 10 if status.exists() else 0
