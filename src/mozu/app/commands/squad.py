"""Commands for the player's squad."""

from typing import get_args

from mozu.app.game import Game
from mozu.client.input.order_wheel import OrderWheel
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, did_you_mean
from mozu.core.settings.values import between
from mozu.level.brushes import WORLD_LIMIT
from mozu.sim.command import Order, Verb
from mozu.sim.squadmates.orders import attack_order, give_order
from mozu.sim.squadmates.pointing import pointed_at
from mozu.sim.squadmates.roster import mates_of
from mozu.sim.story.lookup import the_creature

VERBS: dict[str, Verb] = {each: each for each in get_args(Verb)}
_WORDS = {"move": ("X", "Y", "Z"), "clear": ("X", "Y", "Z"), "attack": ("NAME",)}


class SquadCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=lambda: VERBS, is_local=True)
    def order(self, what: str, *words: str) -> None:
        """Tell the squad: follow, hold, move X Y Z, attack NAME, clear X Y Z, quiet or assault."""
        if (verb := VERBS.get(what.lower())) is None:
            hint = did_you_mean(what, VERBS) or f"; there are {', '.join(VERBS)}"
            raise CommandError(f"there is no order '{what}'{hint}")
        if len(words) != len(wanted := _WORDS.get(verb, ())):
            raise CommandError(f"write it as: {' '.join(('order', verb, *wanted))}")
        game, order = self._game, Order(verb)
        if verb == "attack":
            order = attack_order(game.me, the_creature(game.sim, words[0]))
        elif words:
            x, y, z = map(_metres, wanted, words)
            order = Order(verb, (x, y, z))
        if game.session.is_authority:
            give_order(game.sim, game.me, order)
            game.publish_events()
        else:
            game.controls.order = order

    @command("+orders", is_local=True)
    def point(self) -> None:
        """Tap to give the squad the order that fits what the crosshair is on. Hold for a wheel of all."""
        game = self._game
        if not mates_of(game.sim, game.me):
            game.frontend.notify("squad.none")
        elif game.wheel is None and game.me.is_alive and not game.sim.state.story.scene:
            aim = game.player.view_for(game.controls.heading, game.controls.pitch)
            game.wheel = OrderWheel(pointed_at(game.sim, game.me, *aim), game.sim.state.tick)

    @command("-orders", is_local=True)
    def let_go(self) -> None:
        """Let go of the key for orders."""
        game = self._game
        if wheel := game.wheel:
            game.wheel, game.controls.order = None, wheel.order(game.sim.state.tick)


def _metres(name: str, word: str) -> float:
    try:
        return between(-WORLD_LIMIT, WORLD_LIMIT).parse(word)
    except ValueError as error:
        raise CommandError(f"order: {name} {error}") from None
