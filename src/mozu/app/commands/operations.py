"""Commands that begin an operation, and tell of it."""

from mozu.app.campaign import levels_in_order
from mozu.app.game import Game
from mozu.app.operation_codes import code_of, read_code
from mozu.app.operations import (
    MOST_SEED,
    Assignment,
    assignment_of,
    kinds_in,
    load_ladder,
    refusals_on,
    setup_for,
    usual_threat,
)
from mozu.app.own_levels import any_level, own_levels
from mozu.core.console.commands import command
from mozu.core.content.files import File, folded
from mozu.core.content.mounts import content
from mozu.core.errors import CommandError, did_you_mean
from mozu.level.level import level_names

_KINDS = "assault", "rescue", "sabotage", "infiltrate", "defend"  # for Tab


def playable_levels(game: Game) -> list[File]:
    """The game's, the mods', the user's own, and the one that is on."""
    own = own_levels(game.user_folder)
    now = [game.sim.level.file] if game.is_playing else []
    return [*(content(f"maps/{name}.map") for name in levels_in_order()), *own, *now]


def assignment_in(game: Game) -> Assignment | None:
    """The operation that is on."""
    state = game.sim.state
    if state.setup.operation is None or state.setup.mode not in kinds_in(game.catalog):
        return None
    return Assignment(state.setup.mode, game.sim.level.file, state.seed, state.setup.operation.threat)


class OperationCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=lambda: _KINDS)
    def operation(self, kind: str, level: str, seed: str = "", threat: int = 0) -> None:
        """Begin an operation on a level, by its name or its file, with no briefing."""
        game = self._game
        if seed and not (seed.isdecimal() and len(seed) < 30):
            raise CommandError(f"an operation's seed is a whole number from 0, not '{seed}'")
        number = int(seed) if seed else game.seed & MOST_SEED
        self._begin(
            Assignment(kind, any_level(game.user_folder, level), number, threat or usual_threat(game.catalog))
        )

    @command(choices=lambda: _KINDS)
    def briefing(self, kind: str = "", level: str = "", seed: str = "", threat: int = 0) -> None:
        """Begin an operation at its briefing, or with nothing show the briefing of the game that is on."""
        if kind and not level:
            raise CommandError("write it as: briefing [KIND LEVEL [SEED [THREAT]]]")
        if kind:
            self.operation(kind, level, seed, threat)
        self._game.frontend.open_menu("briefing")

    @command(choices=level_names)
    def operations(self, level: str) -> None:
        """List the kinds of operation, and for each that a level cannot hold, the reason."""
        game = self._game
        items = [
            {"kind": kind, "fits": not reason, "reason": game.texts(reason)}
            for kind, reason in refusals_on(game.catalog, any_level(game.user_folder, level)).items()
        ]
        game.console.report("operations", items=items)

    @command()
    def opcode(self, code: str = "") -> None:
        """Begin the operation that a code stands for, or with no code print this one's."""
        game, kinds = self._game, kinds_in(self._game.catalog)
        if code:
            self._begin(read_code(code, kinds, playable_levels(game)))
        elif assignment := assignment_in(game):
            fields = assignment._asdict() | {"level": assignment.level.stem}
            game.console.report("opcode", code=code_of(assignment, kinds), **fields)
        else:
            raise CommandError("no operation is on; begin one with: operation KIND LEVEL [SEED]")

    @command()
    def ladder(self, name: str = "") -> None:
        """Begin one of the ladder's operations, by its name or its number, or with neither list them."""
        rungs = load_ladder(self._game.catalog)
        numbered = {str(number): each for number, each in enumerate(rungs.values(), 1)}
        if not name:
            items = [
                {
                    "name": name,
                    "kind": each.kind,
                    "level": each.level,
                    "seed": each.seed,
                    "threat": each.threat,
                }
                for name, each in rungs.items()
            ]
            self._game.console.report("ladder", items=items)
        elif rung := (numbered | {folded(key): each for key, each in rungs.items()}).get(folded(name)):
            self._begin(assignment_of(rung))
        else:
            raise CommandError(f"the ladder has no operation '{name}'{did_you_mean(name, rungs)}")

    def _begin(self, assignment: Assignment) -> None:
        self._game.open_with(assignment.level, setup_for(self._game.catalog, assignment))
