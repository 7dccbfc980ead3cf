"""The names of keys, by their place on a US keyboard, and what each does until it is bound anew."""

import string
from collections.abc import Mapping

from mozu.core.errors import CommandError, did_you_mean

SIDED = ("shift", "control", "alt")
_PAD_BUTTONS = tuple(
    f"pad_{name}"
    for names in ("a b x y", "lb rb lt rt ls rs", "back start", "up down left right")
    for name in names.split()
)
PAD_SHIFT = "pad_back"  # while it is down, another button makes a chord with it
CHORDS = {button: f"{PAD_SHIFT}+{button}" for button in _PAD_BUTTONS if button != PAD_SHIFT}
PAD_KEYS = (*_PAD_BUTTONS, *CHORDS.values())
KEYS = (
    *PAD_KEYS,
    *string.ascii_lowercase,
    *string.digits,
    *"`-=[]\\;',./",
    *(f"f{number}" for number in range(1, 13)),
    *(f"mouse{number}" for number in range(1, 6)),
    *(side + key for key in SIDED for side in ("", "l", "r")),
    *("wheel_up", "wheel_down", "escape", "tab", "space", "enter", "backspace", "caps_lock", "pause"),
    *("insert", "delete", "home", "end", "page_up", "page_down", "up", "down", "left", "right"),
)
_OTHER_NAMES = {
    "ctrl": "control",
    "lctrl": "lcontrol",
    "rctrl": "rcontrol",
    "esc": "escape",
    "return": "enter",
    "grave": "`",
    "~": "`",
    "tilde": "`",
    "semicolon": ";",
    "quote": "'",
    "equals": "=",
    "mwheelup": "wheel_up",
    "mwheeldown": "wheel_down",
    "pgup": "page_up",
    "pgdn": "page_down",
    **{f"arrow_{way}": way for way in ("up", "down", "left", "right")},
}

DEFAULT_BINDINGS = {
    "w": "+forward",
    "a": "+left",
    "s": "+back",
    "d": "+right",
    "space": "+jump",
    "control": "+crouch",
    "c": "+prone",
    "shift": "+sprint",
    "z": "+lean_left",
    "x": "+lean_right",
    "f": "flashlight",
    "mouse1": "+attack",
    "mouse3": "+aim",
    "e": "+use",
    "r": "+reload",
    "b": "+firemode",
    **{str(group): f"weapon_group {group}" for group in range(1, 7)},
    "wheel_up": "weapon_previous",
    "wheel_down": "weapon_next",
    "q": "weapon_last",
    "g": "+grenade",
    "h": "+throwable",
    "n": "+binoculars",
    "v": "+strike",
    "t": "+orders",
    "tab": "+objective",
    "m": "automap",
    "mouse2": "+point",
    "j": "+point",
    "y": "chat",
    "u": "chat_team",
    "f1": "+scores",
    "escape": "pause",
    "f5": "quicksave",
    "f9": "quickload",
    "f11": "console",
    "`": "console",
    "f12": "screenshot",
    "pad_a": "+jump",
    "pad_b": "+crouch",
    "pad_x": "+use",
    "pad_y": "weapon_last",
    "pad_lb": "+grenade",
    "pad_rb": "+reload",
    "pad_lt": "+aim",
    "pad_rt": "+attack",
    "pad_ls": "+sprint",
    "pad_rs": "+strike",
    "pad_up": "+firemode",
    "pad_down": "+objective",
    "pad_left": "weapon_previous",
    "pad_right": "weapon_next",
    "pad_start": "pause",
    "pad_back+pad_b": "+prone",
    "pad_back+pad_y": "+throwable",
    "pad_back+pad_rs": "+binoculars",
    "pad_back+pad_x": "+orders",
    "pad_back+pad_lb": "+lean_left",
    "pad_back+pad_rb": "+lean_right",
    "pad_back+pad_up": "flashlight",
    "pad_back+pad_down": "automap",
    "pad_back+pad_rt": "+point",
    "pad_back+pad_a": "+scores",
    "pad_back+pad_left": "chat_team",
    "pad_back+pad_right": "chat",
}
# The keys that move through a menu or a dialogue's options, whatever they are bound to.
MOVES = {
    "up": ("arrow_up", "w", "pad_up", "stick_up", "wheel_up"),
    "down": ("arrow_down", "s", "pad_down", "stick_down", "wheel_down"),
    "left": ("arrow_left", "a", "pad_left", "stick_left"),
    "right": ("arrow_right", "d", "pad_right", "stick_right"),
}


def keys_for(bindings: Mapping[str, str], command: str, on_pad: bool) -> list[str]:
    """The gamepad's buttons that run a command, or else the keyboard's and the mouse's."""
    return [key for key, bound in bindings.items() if bound == command and (key in PAD_KEYS) == on_pad]


def key_named(name: str) -> str:
    key = _OTHER_NAMES.get(name.lower(), name.lower())
    if key not in KEYS:
        raise CommandError(f"there is no key '{name}'{did_you_mean(name, KEYS)}")
    return key
