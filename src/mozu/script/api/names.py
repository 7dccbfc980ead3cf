"""Strings that name something. To a call each is a `str`; `mozu check` and editors know what it must name."""

from typing import Annotated, Any

import msgspec


def naming(kind: str) -> msgspec.Meta:
    return msgspec.Meta(extra={"names": kind})


def about(help_: str) -> msgspec.Meta:
    """What editors say of one key in a table: `Annotated[float, about("In seconds.")]`."""
    return msgspec.Meta(description=help_)


# Of the level and its script
Name = Annotated[str, naming("name")]  # an entity's or a creature's, which must exist
NewName = Annotated[str, naming("new name")]  # the call gives it to something
Signal = Annotated[str, naming("signal")]  # a name that is fired, which nothing need have
Behaviour = Annotated[str, naming("behaviour")]
KeyName = Annotated[str, naming("key item")]
PanelId = Annotated[str, naming("panel")]
NewPanelId = Annotated[str, naming("new panel")]
NewBehaviour = Annotated[str, naming("new behaviour")]

# Of the game and its mods
ClassName = Annotated[str, naming("class")]
ClassPattern = Annotated[str, naming("class pattern")]  # `*` stands for any letters
Clip = Annotated[str, naming("clip")]  # in models/clips
Effect = Annotated[str, naming("effect")]
EventName = Annotated[str, naming("event")]
Expression = Annotated[str, naming("expression")]
FileName = Annotated[str, naming("file")]  # from a mod's root, such as models/props/crate.bam
Icon = Annotated[str, naming("icon")]  # one of the HUD's own, or a picture's file
Library = Annotated[str, naming("library")]  # in scripts/lib
Music = Annotated[str, naming("music")]
Sound = Annotated[str, naming("sound")]
TableName = Annotated[str, naming("table")]  # in config/schemas
Text = Annotated[str, naming("text")]  # any words, or an identifier from languages/
TextOrEvent = Annotated[Any, naming("text")]  # for a call that can itself be a handler
Weapon = Annotated[str, naming("weapon")]
