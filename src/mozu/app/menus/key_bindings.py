"""Rows that give a command another key or button."""

from functools import partial

from mozu.app.menus.context import MenuContext
from mozu.client.menus.page import Card, Page, Row
from mozu.core.settings.keys import DEFAULT_BINDINGS, KEYS, PAD_KEYS, SIDED, keys_for

PATIENCE = 6.0  # seconds; on a gamepad every button is an answer, so waiting is the way out
_WALKING = ("+forward", "+back", "+left", "+right")
_ANYWHERE = (
    *(
        "+jump",
        "+crouch",
        "+prone",
        "+sprint",
        "+lean_left",
        "+lean_right",
        "flashlight",
        "+attack",
        "+aim",
        "+use",
        "+reload",
        "+firemode",
    ),
    *(
        "+grenade",
        "+throwable",
        "+binoculars",
        "+strike",
        "+orders",
        "+objective",
        "automap",
        "+point",
        "+scores",
        "weapon_next",
        "weapon_previous",
        "weapon_last",
    ),
)
_GROUPS = tuple(f"weapon_group {group}" for group in range(1, 7))
_SAVING = ("quicksave", "quickload", "screenshot")
ON_KEYBOARD = (*_WALKING, *_ANYWHERE, *_GROUPS, "chat", "chat_team", *_SAVING, "console")
ON_PAD = (*_ANYWHERE, "chat", "chat_team", *_SAVING, "pause")


def binding_rows(context: MenuContext, on_pad: bool) -> list[Row]:
    rows = [_row(context, command, on_pad) for command in (ON_PAD if on_pad else ON_KEYBOARD)]
    return [*rows, context.row("defaults", context.asking("defaults", partial(_restore, context, on_pad)))]


def _row(context: MenuContext, command: str, on_pad: bool) -> Row:
    def free() -> None:
        for key in keys:
            context.bind(key, "")

    def prompt() -> Page:
        page = Page(label, [], text=context.texts("menu.press_button" if on_pad else "menu.press_key"))
        page.seconds, page.listen = PATIENCE, partial(_take, context, command, on_pad)
        return page

    name, _, group = command.lstrip("+").partition(" ")
    label, keys = (
        context.texts(f"action.{name}", group=group),
        keys_for(context.settings.bindings, command, on_pad),
    )
    return Row(
        label,
        partial(context.menu.push, "prompt", prompt),
        Card(context.texts("menu.rebind.about"), label),
        ", ".join(map(context.names.of_key, keys)) or "—",
        remove=free if keys and command != "pause" else None,
    )


def _take(context: MenuContext, command: str, on_pad: bool, pressed: str) -> bool:
    """What the key did before moves to the key that this frees, so that nothing is lost."""
    bindings, key = context.settings.bindings, pressed.removeprefix("arrow_")
    key = key[1:] if key[1:] in SIDED and key not in bindings else key
    if key not in KEYS or (key in PAD_KEYS) != on_pad:
        return False
    freed, displaced = keys_for(bindings, command, on_pad), bindings.get(key, "")
    if displaced == "pause" != command and not freed:
        return False
    if freed != [key]:
        for index, old in enumerate(freed):
            context.bind(old, displaced if index == 0 and displaced != command else "")
        context.bind(key, command)
    context.menu.pop()
    return True


def _restore(context: MenuContext, on_pad: bool) -> None:
    """A key with a command of the user's own keeps it, unless a default needs that key."""
    for key in [key for key in KEYS if (key in PAD_KEYS) == on_pad]:
        now = context.settings.bindings.get(key, "")
        default = DEFAULT_BINDINGS.get(key, "" if now in ON_KEYBOARD + ON_PAD else now)
        if now != default:
            context.bind(key, default)
