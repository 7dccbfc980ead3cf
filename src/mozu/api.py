"""`mozu.World` and `mozu.Command`: the game from Python, with no window. See docs/python.md."""

import json
import math
import os
import weakref
from collections.abc import Collection, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from mozu.app.bootstrap import assemble
from mozu.app.commands.queries import printable
from mozu.app.controls import Controls, LocalInput
from mozu.app.game import Game
from mozu.app.loop import run_scripts
from mozu.app.own_levels import any_level
from mozu.core.caching.serialization import pack, unpack
from mozu.core.content.mounts import mount_content, mounted_mods
from mozu.core.errors import CommandError, did_you_mean
from mozu.sim import command as wire
from mozu.sim.attendance import join
from mozu.sim.state.player import Player

Fields = dict[str, Any]
FilePath = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Command:
    """What one player does for one tick. Raises MozuError."""

    forward: float = 0.0  # from -1 to 1, like a stick
    right: float = 0.0
    heading: float | None = None  # degrees: 0 faces +Y, and it grows to the left. None leaves it as it is.
    pitch: float | None = None  # degrees upward
    held: Collection[str] = frozenset()  # the console's controls without their +, such as "attack"
    weapon: str | None = None  # one that he carries, to draw
    choice: int | None = None  # which of a dialogue's options he takes, counted from 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "held", frozenset([self.held] if isinstance(self.held, str) else self.held))
        for name in self.held:
            if name not in wire.CONTROLS:
                raise CommandError(f"there is no control '{name}'{did_you_mean(str(name), wire.CONTROLS)}")
        for name in ("forward", "right", "heading", "pitch"):
            if (value := getattr(self, name)) is not None and not math.isfinite(value):
                raise CommandError(f"a command's {name} cannot be {value}")


@dataclass(frozen=True, slots=True)
class _Snapshot:
    world: bytes
    input: LocalInput


class World:
    """One game, which moves only when it is stepped. Every fault of the caller's is a MozuError."""

    def __init__(
        self,
        level: FilePath,
        seed: int = 0,
        difficulty: str = "normal",
        mods: Sequence[FilePath] = (),
        config_dir: FilePath | None = None,
    ) -> None:
        """`level` is a name or a path. Only with a `config_dir` are any settings, mods or saves used."""
        if not -(2**63) <= int(seed) < 2**64:
            raise CommandError("a seed is a whole number of at most 64 bits")
        mods = [mods] if isinstance(mods, str | os.PathLike) else mods
        with ExitStack() as stack:
            folder = Path(config_dir or stack.enter_context(TemporaryDirectory(prefix="mozu-"))).absolute()
            self._mods, self._folder = [Path(mod).absolute() for mod in mods], folder
            game = assemble(folder, int(seed), self._mods, [f"difficulty={difficulty}"])
            stack.callback(game.close)
            stack.callback(game.leave)
            self._mounted = list(mounted_mods)
            game.open(any_level(game.user_folder, os.fspath(level)))
            self._playing = game
            self._close = weakref.finalize(self, stack.pop_all().close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._close()

    def join(self, name: str, team: str | None = None) -> None:
        """Adds a player, on the first one's team unless another is named."""
        join(self._game.sim, name, team)

    def step(self, commands: Mapping[str, Command] | None = None) -> list[Fields]:
        """One tick, with a command by each player's name. One who is left out stands still.

        Gives the events since the tick before, as the console's `events` prints them.
        """
        game = self._game
        given = [(game.sim.player_named(name), command) for name, command in (commands or {}).items()]
        orders = {player.name: _order(game, player, command) for player, command in given}
        for player, command in given:
            if command.heading is not None or command.pitch is not None:
                heading, pitch = player.view
                player.face(
                    heading if command.heading is None else float(command.heading),
                    pitch if command.pitch is None else float(command.pitch),
                )
        for name, typed in game.input.take().items():  # of the console's, only a choice of weapon counts
            order = orders.setdefault(name, wire.Command(typed.heading, typed.pitch))
            order.weapon = typed.weapon if order.weapon < 0 else order.weapon
        return _as_json(printable(game.tick(orders), game))

    def run(self, line: str) -> list[Fields]:
        """Any console line, `wait` included. Gives what it would print."""
        game, printed, failures = self._game, list[Fields](), list[str]()
        game.console.output, game.console.on_failure = printed.append, failures.append
        game.console.submit(line)
        run_scripts(game)
        game.console.on_failure, game.is_over = lambda _: None, False
        if failures:
            raise CommandError("\n".join(failures))
        return _as_json(printed)

    def snapshot(self) -> bytes:
        """For `restore`, on this level, with this version of the game. To keep a game, `save` it."""
        game = self._game
        return pack(_Snapshot(game.world.snapshot(), game.input))

    def restore(self, snapshot: bytes) -> None:
        """If it fails, nothing has changed."""
        try:
            parts = unpack(snapshot, _Snapshot)
            self._game.restore(parts.world, parts.input)
        except ValueError as error:
            raise CommandError(f"this snapshot cannot be restored: {error}") from None

    def hash(self) -> str:
        """Equal for two worlds that are the same in every bit."""
        return self._game.world.hash()

    @property
    def _game(self) -> Game:
        """With its own mods mounted, for a process has one set of mounts."""
        if not self._close.alive:
            raise CommandError("this world is closed")
        if [mod.path for mod in mounted_mods] != [mod.path for mod in self._mounted]:
            mount_content(self._mods, self._folder)
        return self._playing


def _order(game: Game, player: Player, command: Command) -> wire.Command:
    if not isinstance(command, Command):
        raise TypeError(f"{player.name}'s command must be a mozu.Command, not {type(command).__name__}")
    creature, held = game.sim.creature_of(player), sum(wire.CONTROLS[name] for name in command.held)
    carried = [gun.kind for gun in creature.guns]
    if command.weapon is not None and command.weapon not in carried:
        raise CommandError(
            f"{player.name} carries no '{command.weapon}'{did_you_mean(command.weapon, carried)}"
        )
    slot = -1 if command.weapon is None else carried.index(command.weapon)
    forward, right = (min(max(float(each), -1.0), 1.0) for each in (command.forward, command.right))
    pressed, choice = held & ~creature.command.held, -1 if command.choice is None else command.choice - 1
    return Controls(*player.angles, held, pressed, slot, forward, right, choice=choice).take()


def _as_json(printed: list[Fields]) -> list[Fields]:
    return json.loads(json.dumps(printed)) if printed else []
