"""Commands that choose the level, add to it, save it, and work its script and cutscenes."""

import logging

from mozu.app.campaign import levels_in_order, load_campaign
from mozu.app.game import Game
from mozu.app.own_levels import any_level
from mozu.app.records.referee import note_cheat
from mozu.core.console.commands import command
from mozu.core.content.mounts import content_files
from mozu.core.errors import CommandError
from mozu.level.level import find_level, level_names
from mozu.script.api.spawn_keys import unused_keys
from mozu.script.questions import only_asks
from mozu.sim.autoplay.retries import remember_deaths
from mozu.sim.clock import ticks
from mozu.sim.definitions.scripts import find_mode, mode_names
from mozu.sim.factory import spawn_at
from mozu.sim.story.choices import choosers
from mozu.sim.story.skipping import has_a_vote, is_skip_agreed

LONGEST_SKIP = ticks(180.0)  # a scene may be waiting for something that never comes
log = logging.getLogger(__name__)


class WorldCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=level_names)
    def map(self, name: str) -> None:
        """Play a level, by its name or its file."""
        self._game.open(any_level(self._game.user_folder, name))

    @command(is_local=True)
    def maps(self) -> None:
        """List the levels."""
        missions = load_campaign().missions
        items = [{"name": name, "campaign": name in missions} for name in levels_in_order()]
        self._game.console.report("maps", items=items)

    @command()
    def campaign(self) -> None:
        """Begin the campaign."""
        if not (missions := load_campaign().missions):
            raise CommandError("config/campaign.toml names no level that there is")
        self._game.open(find_level(missions[0]))
        self._game.save_checkpoint()

    @command()
    def next(self) -> None:
        """Go on to the level that follows this one, with the weapons in hand."""
        self._game.go_on()

    @command()
    def restart(self) -> None:
        """Begin this level again."""
        self._game.restart()

    @command()
    def retry(self) -> None:
        """Go back to the last checkpoint or save of this game, or else begin this level again."""
        lost = self._game.sim
        self._game.retry()
        remember_deaths(lost, self._game.sim)

    @command(
        choices=lambda: [f"npc_{file.stem}" for file in content_files("config/enemies", ".toml")],
        is_cheat=True,
    )
    def spawn(
        self, class_: str, x: float, y: float, z: float, heading: float = 0.0, name: str = "", *keys: str
    ) -> None:
        """Make an entity. Its keys are written as `weapon=uzi`, with or without a name before them."""
        sim, pairs = self._game.sim, [name, *keys] if "=" in name else [f"name={name}", *keys]
        if lone := next((each for each in pairs if "=" not in each), None):
            raise CommandError(f"write '{lone}' as KEY=VALUE")
        given = {key: value for key, _, value in (each.partition("=") for each in pairs)}
        if "heading" in given:
            raise CommandError("the heading comes after the place")
        spawn_at(sim, class_, (x, y, z), heading, {"targetname": given.pop("name", "")} | given)
        for cause in unused_keys(sim.catalog, class_, given):
            log.warning("%s", cause)

    @command()
    def save(self, name: str) -> None:
        """Save the game, in saves/ in the user's folder."""
        self._game.saves.write(name, self._game.saved())
        self._game.frontend.notify("hud.saved")

    @command()
    def load(self, name: str) -> None:
        """Go on from a save. `checkpoint` is this playthrough's, or else the latest of any."""
        self._game.load(name)

    @command()
    def quicksave(self) -> None:
        """Save as quick-N. Each playthrough keeps its last five."""
        self._game.save_quickly()
        self._game.frontend.notify("hud.saved")

    @command()
    def quickload(self) -> None:
        """Go on from this playthrough's last quick-save, or else from the latest of any."""
        self._game.load(self._game.saves.last_quick(self._game.progress.playthrough))

    @command(is_local=True)
    def quit(self) -> None:
        """Leave the game."""
        self._game.is_over = True
        self._game.console.abandon()

    @command(choices=mode_names)
    def mode(self, name: str, level: str = "") -> None:
        """Play a game mode on a level, by its name or its file, or else on this one."""
        game, mode = self._game, find_mode(name)
        game.open(any_level(game.user_folder, level) if level else game.sim.level.file, mode)

    @command(choices=level_names)
    def skirmish(self, level: str = "") -> None:
        """Fight waves of soldiers on a level, by its name or its file, or else on this one."""
        game = self._game
        game.open(any_level(game.user_folder, level) if level else game.sim.level.file, "skirmish")

    @command()
    def lua(self, code: str) -> None:
        """Run a line of Lua among the globals of the level's script, or of the mode's. One that does
        more than ask is a cheat.
        """
        if not only_asks(code):
            note_cheat(self._game.sim.state, "lua")
        self._game.sim.script.run(code)
        self._game.publish_events()

    @command(choices=lambda: ("scene", "line"), is_local=True)
    def skip(self, what: str = "scene") -> None:
        """Skip the scene as far as its next choice, or with `line` what is being said. In company, a vote."""
        if what not in ("scene", "line"):
            raise CommandError("write it as: skip [scene|line]")
        state = self._game.sim.state
        scene, until = state.story.scene, state.tick + LONGEST_SKIP
        if scene and not self._watches_alone():
            if what == "scene":
                self._vote_to_skip(until)
            return
        if what == "line":
            until = scene.line.until if scene and scene.line else state.tick
        elif choice := state.story.open_choice:  # one that comes later is still the player's to make
            self._game.controls.choice = choice.default
        start = state.tick
        self._game.hurry(
            lambda: (
                scene is not None
                and state.story.scene is scene
                and state.tick < until
                and not (state.story.open_choice and state.tick > start)
            )
        )

    def _watches_alone(self) -> bool:
        game = self._game
        others = (each for each in game.sim.present_players() if each is not game.player)
        return game.session.is_authority and game.session.can_pause and not any(map(has_a_vote, others))

    def _vote_to_skip(self, until: int) -> None:
        """A server hurries by itself."""
        game, start = self._game, self._game.sim.state.tick
        game.controls.skip = True
        if game.session.is_authority and game.session.can_pause:
            game.hurry(
                lambda: (tick := game.sim.state.tick) == start or (tick < until and is_skip_agreed(game.sim))
            )

    @command(is_local=True)
    def choose(self, option: int) -> None:
        """Take one of the options that a dialogue offers, counted from 1."""
        game = self._game
        if (choice := game.sim.state.story.open_choice) is None:
            raise CommandError("there is nothing to choose just now")
        if game.player not in choosers(game.sim, choice):
            raise CommandError(f"this choice is not for {game.player.name} to make")
        if not 1 <= option <= len(choice.options):
            raise CommandError(f"the options are from 1 to {len(choice.options)}")
        game.controls.choice = option - 1
