"""The command that chooses weapons and a squad."""

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.content.mounts import content_files
from mozu.sim.definitions.armouries import words_of
from mozu.sim.joining import offer_to
from mozu.sim.weapons.loadouts import read_loadout


class LoadoutCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=lambda: [file.stem for file in content_files("config/weapons", ".toml")], is_local=True)
    def loadout(self, *weapons: str) -> None:
        """Choose weapons for the next game or life, and after `squad` a number of men or a weapon for each.

        With no words, print what the player set out with, and what was on offer.
        """
        game = self._game
        if weapons:
            game.wishes[game.input.possessed] = wish = read_loadout(words_of(" ".join(weapons)), game.catalog)
            game.session.choose(wish)
            if game.is_playing and game.sim.state.rules.contest and game.session.is_authority:
                game.player.loadout = game.wishes.pop(game.input.possessed, wish)
        elif offer := offer_to(game.sim, game.player):
            got = offer.fitted(game.player.loadout)
            own = {"weapons": got.weapons + offer.issued, "squad": got.squad}
            game.console.report("loadout", **own, offer=offer.choices | {"squad": offer.most_men})
        else:
            game.console.report("loadout", weapons=None, squad=None, offer=None)
