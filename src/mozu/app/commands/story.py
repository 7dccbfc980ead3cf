"""Commands for the level's script and its scenes."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError
from mozu.sim.clock import ticks

LONGEST_SKIP = ticks(180.0)  # a scene may be waiting for something that never comes


class StoryCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command()
    def lua(self, code: str) -> None:
        """Run a line of Lua among the globals of the level's script."""
        self._game.sim.script.run(code)
        self._game.publish_events()

    @command(choices=lambda: ("scene", "line"))
    def skip(self, what: str = "scene") -> None:
        """Skip the rest of the dialogue or cutscene, or with `line` of what is being said."""
        if what not in ("scene", "line"):
            raise CommandError("write it as: skip [scene|line]")
        state = self._game.sim.state
        scene, until = state.story.scene, state.tick + LONGEST_SKIP
        if what == "line":
            until = scene.line.until if scene and scene.line else state.tick
        self._game.hurry(lambda: scene is not None and state.story.scene is scene and state.tick < until)
