"""The command that chooses the time of day and the weather."""

from dataclasses import replace

from mozu.app.game import Game
from mozu.core.console.commands import command
from mozu.core.errors import CommandError, nearest_or_all
from mozu.level.conditions import TIMES, WEATHERS, Conditions
from mozu.level.weather import allowed, named

_WORDS = (*TIMES, *WEATHERS)


class WeatherCommands:
    def __init__(self, game: Game) -> None:
        self._game = game

    @command(choices=lambda: _WORDS)
    def weather(self, *names: str) -> None:
        """Begin this level again at a time, in a weather or both, as in `dusk rain`. Alone, it tells them."""
        game, words = self._game, [each.lower() for each in names]
        times, weathers = allowed(game.sim.built_level)
        for word in words:
            if word not in _WORDS:
                raise CommandError(f"'{word}' is no time of day or weather{nearest_or_all(word, _WORDS)}")
            if word not in (*times, *weathers):
                others = ", ".join(times if word in TIMES else weathers)
                raise CommandError(f"this level does not allow {word}, but only {others}")
        asked_times, asked_weathers = [e for e in times if e in words], [e for e in weathers if e in words]
        if len(asked_times) > 1 or len(asked_weathers) > 1:
            raise CommandError("name at most one time of day and one weather")
        if words:
            now = game.sim.state.conditions
            wanted = Conditions([*asked_times, now.time][0], [*asked_weathers, now.weather][0])
            game.restart(replace(game.sim.state.setup, conditions=wanted))
        time, weather = named(game.sim.built_level, game.sim.state.conditions)
        rain = game.sim.level.sky.rain
        game.console.report("weather", time=time, weather=weather, rain=rain, times=times, weathers=weathers)
