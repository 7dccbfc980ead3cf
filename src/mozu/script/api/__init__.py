"""What a script may ask of the game. The rest of the `game` table is Lua, in lua/prelude/game.lua."""

from mozu.script.api import creatures, cutscenes, events, mission, squad, world
from mozu.script.api.call import Call

CALLS: dict[str, Call] = {
    each.name: each
    for module in (mission, world, creatures, squad, cutscenes, events)
    for each in vars(module).values()
    if isinstance(each, Call)
}
