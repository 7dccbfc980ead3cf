"""Whether two copies of the game can play together, and if not, the name of what differs.

Only what shapes the rules is compared. Textures, sounds, shaders and languages are each player's own affair.
"""

import hashlib
from collections.abc import Iterable, Iterator

import msgspec

from mozu import __version__
from mozu.core.content.files import CONTENT_ROOT, File, cached_listings, folded
from mozu.core.content.mods import Mod, unversioned
from mozu.core.content.mounts import CONTENT, mod_of, mounted_mods, versions
from mozu.core.content.phrases import Phrase, Words
from mozu.core.errors import ContentError, legible
from mozu.formats.model_loader import MODEL_SUFFIXES
from mozu.level.level import Level

PROTOCOL = 2  # raised with any change to what is sent
_TEXTS = (".toml", ".lua", ".map", ".obj", ".gltf", ".egg", ".mqx")
_RULES = (*_TEXTS, *MODEL_SUFFIXES, ".bin")  # a model has hit boxes and collision
_GAMES_FOLDERS = ("config", "modes", "scripts")  # its own models follow from its version
_MODS_FOLDERS = (*_GAMES_FOLDERS, "maps", "models")
_DEEPEST = 8  # folders; a link could lead round in a circle
_MOST_NAMED, _LONGEST_NAME = 4, 60


class Build(msgspec.Struct, frozen=True):
    version: str
    protocol: int
    mods: dict[str, str] = {}  # digests by name, of what each adds to the rules that no later one replaces
    files: dict[str, str] = {}  # digests by path, of the game's own that no mod replaces


def own_build() -> Build:
    """Of the content that is mounted now."""
    files: dict[str, str] = {}
    of_mods: dict[str, list[str]] = {_label(mod.name): [] for mod in mounted_mods if _shapes_rules(mod)}
    with cached_listings():
        for folder in _MODS_FOLDERS:
            for path, file in _files_below(folder):
                if mod := mod_of(file):
                    of_mods.setdefault(_label(mod.name), []).append(f"{path} {_file_digest(file)}")
                elif folder in _GAMES_FOLDERS:
                    files[_label(path)] = _file_digest(file)
    return Build(__version__, PROTOCOL, {name: _digest_of(parts) for name, parts in of_mods.items()}, files)


def differences(servers: Build, clients: Build) -> Words:
    """For the one who would join; nothing if he can. A mod is known by what it holds, not by its name."""
    if (servers.version, servers.protocol) != (clients.version, clients.protocol):
        host, yours = (_names([each.version]) for each in (servers, clients))
        if host == yours:
            host, yours = f"{host} ({servers.protocol})", f"{yours} ({clients.protocol})"
        return Phrase("differs.version", {"host": host, "yours": yours})
    lacking, extra = _unmatched(servers, clients), _unmatched(clients, servers)
    # One mod over another changes what is left of that, so one that only one side has comes first.
    for text, names in (
        ("differs.mod_lacking", _without_namesake(lacking, clients)),
        ("differs.mod_extra", _without_namesake(extra, servers)),
        ("differs.mod_changed", lacking or extra),
    ):
        if names:
            return Phrase(text, {"names": _names(names)})
    paths = {path for path, _ in servers.files.items() ^ clients.files.items()}
    return Phrase("differs.files", {"names": _names(sorted(paths))}) if paths else ""


def level_digest(level: Level) -> str:
    """Of its file, its script, its models and its terrain, wherever they lie and whatever they are called."""
    beside = level.file.folder
    painted = [
        value
        for entity in level.entities
        if entity.classname == "misc_terrain"
        for value in entity.keys.values()
    ]
    with cached_listings():
        pictures = {beside.find(name) or beside.find(f"{name}.png") for name in painted}
        script = beside.find(f"{level.file.stem}.lua")
    shaping = [
        file
        for file in level.sources
        if (file.suffix in _RULES or file in pictures) and not folded(str(file)).startswith("config/")
    ]
    return _digest_of({_file_digest(file) for file in (level.file, script, *shaping) if file})


def _shapes_rules(mod: Mod) -> bool:
    inside = (path for path in mod.files if len(path.parts) > 1 and not path.name.startswith("."))
    return any(folded(path.parts[0]) in _MODS_FOLDERS and File(path.name).suffix in _RULES for path in inside)


def _files_below(folder: str, depth: int = 0) -> Iterator[tuple[str, File]]:
    """With their folded paths. A table that mods add to comes once for each, with its place in the order."""
    for file in CONTENT.files_in(folder):
        if file.suffix in _RULES:
            path = f"{folder}/{folded(file.name)}"
            for place, each in enumerate(versions(path) if folder == "config" else [file]):
                yield (f"{path} {place}" if place else path), each
    for name in sorted(_subfolders(folder)) if depth < _DEEPEST else ():
        yield from _files_below(f"{folder}/{name}", depth + 1)


def _subfolders(folder: str) -> set[str]:
    places = [File(CONTENT_ROOT)]
    for step in folder.split("/"):  # a mod's `Config` lies beside the game's `config`
        places = [child for each in places for child in each.children() if folded(child.name) == step]
    children = (child for each in places for child in each.children() if not child.exists)
    return {folded(child.name) for child in children if not child.name.startswith(".")}


def _file_digest(file: File) -> str:
    try:
        data = file.text().rstrip().encode(errors="replace") if file.suffix in _TEXTS else file.read()
    except ContentError:
        return "unreadable"
    return hashlib.sha256(data).hexdigest()[:16]


def _digest_of(parts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(sorted(parts)).encode(errors="replace")).hexdigest()[:16]


def _unmatched(build: Build, other: Build) -> list[str]:
    known = set(other.mods.values())
    return [name for name, digest in build.mods.items() if digest not in known]


def _without_namesake(names: list[str], other: Build) -> list[str]:
    known = set(map(unversioned, other.mods))
    return [name for name in names if unversioned(name) not in known]


def _label(name: str) -> str:
    """A file's name need not be Unicode, but what is sent must be."""
    return name.encode(errors="replace").decode()


def _names(names: Iterable[str]) -> str:
    """The other side chose some of them."""
    listed = [legible(name[:_LONGEST_NAME]).replace("\n", " ") for name in names]
    return ", ".join(listed[:_MOST_NAMED]) + (", …" if len(listed) > _MOST_NAMED else "")
