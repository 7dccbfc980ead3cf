"""The words that the game and its mods know, for each kind of name in names.py."""

import posixpath
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import cache, cached_property
from typing import Any, Literal, get_args

from mozu.anim.humanoid.loading import load_clips
from mozu.core.caching.memory_cache import cached_in_memory
from mozu.core.content.files import File, folded
from mozu.core.content.localization import read_texts, texts_of
from mozu.core.content.mounts import CONTENT, content, content_files, is_from_mod
from mozu.core.content.schemas import SCHEMAS
from mozu.core.content.tables import read_table
from mozu.core.errors import ContentError, did_you_mean, nearest_or_all
from mozu.core.settings import options
from mozu.formats.model_loader import GLTF_SUFFIXES, load_model
from mozu.formats.scores import SCORE_SUFFIX
from mozu.formats.sounds import SOUND_SUFFIXES
from mozu.script.api.events import EVENTS
from mozu.script.api.shapes import Key, Shape, shape_of
from mozu.script.api.world import EFFECTS
from mozu.sim.definitions.beasts import ROLES
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.enemies import EnemyKind
from mozu.sim.definitions.layering import read_definition
from mozu.sim.definitions.scripts import LIBRARIES
from mozu.sim.events import Event
from mozu.sim.factory import EntityClass, entity_classes
from mozu.sim.layout.loose_forms import SHAPES
from mozu.sim.state.hud import Sign
from mozu.sim.state.story import ANY_OF, EXPRESSIONS

IDENTIFIER = re.compile(r"[A-Za-z_][\w-]*(?:\.[\w-]+)+", re.ASCII)
_SURELY_AN_IDENTIFIER = re.compile(
    r"[a-z_][a-z\d_]{2,}(?:\.[a-z\d_]+)*\.(?:[a-z\d_]{4,}|\d+)"
)  # not `notes.txt`


@cache
def shape_of_event(event: str) -> Shape:
    """The table that its handlers are given."""
    kind = Key(shape_of(Literal[event]), True)
    if not (
        record := next((each for each in Event.__subclasses__() if each.__struct_config__.tag == event), None)
    ):
        return Shape("record", None, keys={"kind": kind})
    shape = shape_of(record)
    return replace(
        shape, keys={"kind": kind} | {name: Key(key.shape, True) for name, key in shape.keys.items()}
    )


class Vocabulary:
    def __init__(self, catalog: Catalog, home: File | None = None) -> None:
        """`home` is the root of a mod that counts too, though it is not mounted."""
        self._catalog, self._home = catalog, home
        self.roots = [CONTENT, *filter(None, [home])]
        self._listings: dict[str, list[File]] = {}

    def fault(self, kind: str, word: str) -> str:
        """What is wrong with it, or nothing. Kinds of name that only a level knows are never wrong here."""
        if kind in _SEARCHED:
            return _SEARCHED[kind](self, word)
        known = self.words(kind)
        if not known or (word.lower() if kind in ("class", "material", "table") else word) in known:
            return ""
        return f"there is no {kind} '{word}'{did_you_mean(word, known)}"

    def words(self, kind: str) -> Collection[str]:
        """All of a kind that can be listed."""
        return _LISTED[kind](self) if kind in _LISTED else ()

    @cached_property
    def classes(self) -> dict[str, EntityClass]:
        classes = entity_classes(self._catalog)
        for folder, prefix in (("enemies", "npc_"), ("weapons", "weapon_")):
            kin = [each for name, each in classes.items() if name.startswith(prefix)]
            widest = max(kin, key=lambda each: len(each.keys), default=EntityClass(""))
            classes = {prefix + name: widest for name in self._own_tables(folder)} | classes
        return classes

    @cached_property
    def weapons(self) -> list[str]:
        return [*self._catalog.weapons, *self._own_tables("weapons")]

    @cached_property
    def clips(self) -> list[str]:
        names = list(self._catalog.characters.clips)
        for file in (each for suffix in GLTF_SUFFIXES for each in self._own_files("models/clips", suffix)):
            with suppress(ContentError):
                names += [clip.name for clip in load_clips(file)]
        return names + self._beasts_clips()

    def _beasts_clips(self) -> list[str]:
        """Their own, and the roles that stand for them."""
        files = [content(name) for kind in self._catalog.enemies.values() for name in kind.models]
        files = [each for each in files if is_from_mod(each)]
        for table in self._own_files("config/enemies", ".toml"):
            with suppress(ContentError):
                kind = read_definition(table, EnemyKind, "config/enemies")
                files += filter(None, map(table.folder.folder.folder.find, kind.models))
        names: list[str] = []
        for file in files:
            with suppress(ContentError):
                names += [each for clip in load_model(file).clips for each in (clip.name, clip.name.lower())]
        return names + list(ROLES) * bool(names)

    @cached_property
    def texts(self) -> dict[str, str]:
        """By identifier, in English if they can be."""
        codes = [file.stem for file in content_files("languages", ".toml")]
        texts: dict[str, str] = {}
        for code in (*codes, options.LANGUAGE.default):
            texts |= cached_in_memory(texts_of, code)
        for file in self._own_files("languages", ".toml"):
            with suppress(ContentError):
                texts |= read_texts(file)
        return texts

    def sounds(self, folder: str = "") -> list[str]:
        """With the name that several takes share: `step` for `step_1`."""
        stems = self._recordings(folder)
        return sorted({*stems, *(each.removesuffix("_1") for each in stems)})

    def files(self, folder: str, *suffixes: str) -> list[File]:
        if folder not in self._listings:
            self._listings[folder] = [each for root in self.roots for each in root.files_in(folder)]
        return [file for file in self._listings[folder] if file.suffix in suffixes]

    def _recordings(self, folder: str = "") -> list[str]:
        files = [] if ".." in folder else self.files(f"sounds/{folder}", *SOUND_SUFFIXES, SCORE_SUFFIX)
        return [file.stem for file in files]

    @cached_property
    def materials(self) -> list[str]:
        names = list(self._catalog.materials)
        for file in self._own_files("config", ".toml"):
            with suppress(ContentError):
                names += map(str.lower, read_table(file, dict[str, Any])) if file.stem == "materials" else ()
        return names

    def _icon_fault(self, name: str) -> str:
        if not name or name in get_args(Sign) or not self._file_fault(name):
            return ""
        return (
            self._file_fault(name)
            if "." in name
            else f"there is no icon '{name}'{nearest_or_all(name, get_args(Sign))}"
        )

    def _weapon_sounds_fault(self, prefix: str) -> str:
        folder, _, stem = folded(prefix).rpartition("/")
        known = [folded(each.removesuffix("_shot")) for each in self.sounds(folder) if each.endswith("_shot")]
        return "" if stem in known else f"there is no sound '{prefix}_shot'{did_you_mean(stem, known)}"

    def _name_fault(self, name: str) -> str:
        is_class = name.startswith((f"{ANY_OF}npc_", f"{ANY_OF}weapon_"))
        return self.fault("class", name.removeprefix(ANY_OF)) if is_class else ""

    def _pattern_fault(self, pattern: str) -> str:
        """Another game's level may have any class, so only a near miss is one."""
        is_known = any(fnmatchcase(each, pattern) for each in self.classes)
        return (
            "" if is_known or not did_you_mean(pattern, self.classes, 0.85) else self.fault("class", pattern)
        )

    def _library_fault(self, name: str) -> str:
        known = [folded(file.stem) for file in self.files(LIBRARIES, ".lua")]
        return (
            "" if folded(name) in known else f"there is no {LIBRARIES}/{name}.lua{did_you_mean(name, known)}"
        )

    def _sound_fault(self, name: str, has_takes: bool = True) -> str:
        folder, _, stem = name.rpartition("/")
        known = self.sounds(folder) if has_takes else self._recordings(folder)
        return "" if stem in known else f"there is no sound '{name}'{did_you_mean(stem, known)}"

    def _file_fault(self, name: str) -> str:
        if any(root.find(name) for root in self.roots):
            return ""
        folder = posixpath.dirname(name.replace("\\", "/"))
        known = [posixpath.join(folder, each.name) for root in self.roots for each in root.files_in(folder)]
        return f"there is no file '{name}'{did_you_mean(name, known, 0.8)}"

    def _text_fault(self, text: str) -> str:
        """Any words can be a text, so only what is written as an identifier can be missing."""
        if not IDENTIFIER.fullmatch(text) or text in self.texts:
            return ""
        hint, family = did_you_mean(text, self.texts, 0.8), text.partition(".")[0] + "."
        is_meant = (
            hint
            or _SURELY_AN_IDENTIFIER.fullmatch(text)
            or any(each.startswith(family) for each in self.texts)
        )
        return f"languages/ has no text '{text}'{hint}" if is_meant else ""

    def _own_tables(self, folder: str) -> list[str]:
        return [file.stem.lower() for file in self._own_files(f"config/{folder}", ".toml")]

    def _own_files(self, folder: str, suffix: str) -> list[File]:
        return [file for file in self._home.files_in(folder) if file.suffix == suffix] if self._home else []


_LISTED: dict[str, Callable[[Vocabulary], Collection[str]]] = {
    "class": lambda known: known.classes,
    "clip": lambda known: known.clips,
    "effect": lambda _: EFFECTS,
    "event": lambda _: ["start", *EVENTS],
    "expression": lambda _: EXPRESSIONS,
    "material": lambda known: known.materials,
    "table": lambda known: [folded(file.stem) for file in known.files(SCHEMAS, ".toml")],
    "shape": lambda _: SHAPES,
    "sound": Vocabulary.sounds,
    "weapon": lambda known: known.weapons,
}
_SEARCHED: dict[str, Callable[[Vocabulary, str], str]] = {
    "class pattern": Vocabulary._pattern_fault,
    "file": Vocabulary._file_fault,
    "icon": Vocabulary._icon_fault,
    "weapon's sounds": Vocabulary._weapon_sounds_fault,
    "library": Vocabulary._library_fault,
    "music": lambda known, name: name and known._sound_fault(name, has_takes=False),
    "name": Vocabulary._name_fault,
    "sound": Vocabulary._sound_fault,
    "text": Vocabulary._text_fault,
}
