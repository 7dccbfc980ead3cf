"""config.txt and the manual's tables of settings, commands and entities."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from mozu.app.bootstrap import bare_game
from mozu.core.content.mounts import mount_content
from mozu.core.settings import options
from mozu.core.settings.keys import DEFAULT_BINDINGS
from mozu.core.settings.values import format_value
from mozu.sim.command import CONTROLS
from mozu.sim.factory import entity_classes

_CONFIG_HEAD = """\
# Mozu's settings. A line is `name = value` or `bind KEY COMMAND`, and # starts a comment.
# A config.txt in your user folder is read after this one. In the console, `help NAME` says
# which line set a value.
"""
_BINDINGS_HEAD = """
# Keys are named by their place on a US keyboard, so W A S D stay under the same fingers on any
# layout. mouse1 is the left button, mouse2 the middle and mouse3 the right.
"""


def config_text() -> str:
    parts = [_CONFIG_HEAD]
    for setting in options.ALL.values():
        about = f"{setting.help} It takes {setting.kind.expects}."
        comment = textwrap.fill(about, 100, initial_indent="# ", subsequent_indent="# ")
        parts.append(f"\n{comment}\n{setting.name} = {format_value(setting.default)}\n")
    parts += [_BINDINGS_HEAD, *(f"bind {key} {command}\n" for key, command in DEFAULT_BINDINGS.items())]
    return "".join(parts)


def _table(title: str, heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return f"\n## {title}\n\n" + "".join(f"| {' | '.join(line)} |\n" for line in lines)


def reference_text() -> str:
    mount_content()
    game = bare_game(Path())
    settings = (
        [f"`{s.name}`", f"`{format_value(s.default)}`", s.kind.expects, s.help] for s in options.ALL.values()
    )
    presets = (
        [f"`{setting.name}`", *(format_value(values[setting]) for values in options.PRESETS.values())]
        for setting in options.PRESETS["high"]
    )
    commands = [
        [f"`{c.usage}`", c.help] for name, c in sorted(game.console.commands.items()) if name[0] not in "+-"
    ]
    commands.append(
        [" ".join(f"`+{name}`" for name in CONTROLS), "Hold a control. `-forward` and so on let go."]
    )
    entities = (
        [f"`{name}`", each.help, "<br>".join(f"`{key}`: {about}" for key, about in each.keys.items())]
        for name, each in entity_classes(game.catalog).items()
    )
    return (
        "# Reference\n\nThese tables are generated from the game's definitions by `python -m forge manual`.\n"
        + _table("Settings", ["Name", "Default", "Takes", "Meaning"], settings)
        + _table("Presets", ["Setting", *options.PRESETS], presets)
        + _table("Console commands", ["Command", "Does"], commands)
        + _table("Entities", ["Class", "Is", "Keys"], entities)
    )
