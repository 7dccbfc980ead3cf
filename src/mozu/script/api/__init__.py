"""What a script may ask of the game: every `@call` and `@PreludeCalls` in the modules of this package."""

import importlib
import pkgutil

from mozu.script.api.call import Call, Declaration, PreludeCalls

_MEMBERS = [
    member
    for module in pkgutil.iter_modules(__path__)
    for member in vars(importlib.import_module(f"{__name__}.{module.name}")).values()
]
CALLS: dict[str, Call] = {each.name: each for each in _MEMBERS if isinstance(each, Call)}
# The functions of `game`, whether they are written in Python or in Lua.
FUNCTIONS: dict[str, Declaration] = {
    **{name: each for name, each in CALLS.items() if not each.is_private},
    **{each.name: each for group in _MEMBERS if isinstance(group, PreludeCalls) for each in group},
}
