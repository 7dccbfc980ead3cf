"""What a mod may have the console do, from a key that it binds or a file of commands that it supplies."""

from mozu.core.errors import CommandError
from mozu.core.settings import options

# None of these takes a path, touches a save, runs code, or ends or replaces the game that is on.
HARMLESS_COMMANDS = frozenset(
    [
        *("weapon_group", "weapon_last", "weapon_next", "weapon_previous"),
        *("console", "pause", "skip", "thirdperson", "wait"),
        *("dump", "events", "help", "maps", "path", "trace"),
        *("birds", "fire", "give", "god", "goto", "ignoreall", "lookat", "noclip", "perform"),
        *("add_manipulator", "manipulators", "remove_manipulator"),
        *("setang", "setpos", "spawn"),
    ]
)
_HARMLESS_ALONE = frozenset(["screenshot"])  # which then chooses a new file for itself


def require_allowed(words: list[str]) -> None:
    """Passes one statement that is a control, a setting or a listed command. Raises CommandError."""
    name = words[0].lower()
    is_listed = name in HARMLESS_COMMANDS or (name in _HARMLESS_ALONE and len(words) == 1)
    if not (is_listed or name.startswith(("+", "-")) or name in options.ALL):
        raise CommandError(f"a mod may use only harmless commands, and '{' '.join(words)}' is not one")
