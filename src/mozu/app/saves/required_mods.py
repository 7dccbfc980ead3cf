"""The mods that a saved game cannot do without."""

import re
from collections.abc import Iterable, Iterator

from mozu.core.content.files import CONTENT_ROOT, LAYERS, File
from mozu.core.content.mods import CONTENT_FOLDERS
from mozu.core.content.mounts import content, is_mounted, mod_of, mounted_mods, versions
from mozu.formats.scores import music_file
from mozu.level.bundle import Bundle, is_own
from mozu.level.level import Level
from mozu.script.level_script import script_in
from mozu.sim.definitions.armouries import words_of
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.scripts import LIBRARIES, text_or_nothing
from mozu.sim.snapshot import enemies_in, models_in, weapons_in
from mozu.sim.state.game import GameState

RequiredMods = dict[str, list[str]]
"""By each mod's name, the files wanted of it that the game itself lacks. With those, any name will do."""

_QUOTED = re.compile(r"""["']([\w ./-]+)["']""")
_LITERAL_CALL = re.compile(
    r"""^(?:(?!--).)*?game\.(sound|music|spawn)\s*\(?\s*["']([\w/-]+)["']\s*[,)\n]""", re.M
)
_NAMED_BY = {
    "sounds/": "",
    "config/weapons/": "weapon_",
    "config/enemies/": "npc_",
    "models/": "",
    f"{LIBRARIES}/": "",
}


def mods_required_by_level(level: Level, bundle: Bundle, scripts: Iterable[File] = ()) -> RequiredMods:
    """The mod that a level came in, unless the save carries all of it, and any that is drawn on."""
    if not mounted_mods:
        return {}
    homes = [mod_of(File(path)) for path in bundle.files]
    texts = [script_in(bundle) or "", *map(text_or_nothing, scripts)]
    words = {word.lower() for text in texts for word in _QUOTED.findall(text)}
    keys = ("classname", "weapon", "loadout", "music", "sound")
    words |= {word for each in level.entities for key in keys for word in words_of(each.keys.get(key, ""))}
    files = [file for file in level.sources if not is_own(file)]
    for file in _files_of_mods():
        if (mod := mod_of(file)) and file.path not in bundle.files:
            is_companion = mod in homes and not str(file).lower().startswith(("maps/", "modes/"))
            is_next = (
                str(file).lower() == f"maps/{level.entities[0].keys.get('next', '').strip()}.map".lower()
            )
            if is_companion or (not _is_the_games(file) and (is_next or _names_of(file) & words)):
                files.append(file)
    return _by_mod(files)


def mods_required_by_state(state: GameState) -> RequiredMods:
    """One that only changes looks, sounds or words, or whose weapons nobody has, can be done without."""
    names = [
        *(f"config/weapons/{name}.toml" for name in weapons_in(state)),
        *(f"config/enemies/{name.removeprefix('npc_')}.toml" for name in enemies_in(state)),
        *models_in(state),
        *filter(None, [state.script.file]),  # a mode's, which `restart` reads
    ]
    return _by_mod([*map(content, names), *versions("config/difficulties.toml")])


def merged(first: RequiredMods, second: RequiredMods) -> RequiredMods:
    return {name: sorted({*first.get(name, ()), *second.get(name, ())}) for name in sorted(first | second)}


def missing_mods(needs: RequiredMods) -> list[str]:
    return [
        name
        for name, files in needs.items()
        if not is_mounted(name) and not (files and all(content(each).exists for each in files))
    ]


def missing_for_script(bundle: Bundle, catalog: Catalog) -> set[str]:
    """The sounds and enemies that it names outright. Format 1 did not note the mod that a level came in."""
    if bundle.level.exists or not bundle.level.path.startswith(f"{CONTENT_ROOT}/"):
        return set()
    return {
        name
        for call, name in _LITERAL_CALL.findall(script_in(bundle) or "")
        if (name.startswith("npc_") and name not in catalog.enemies)
        or (call != "spawn" and not music_file(name).exists)
    }


def _by_mod(files: Iterable[File]) -> RequiredMods:
    needs: dict[str, set[str]] = {}
    for file in files:
        if mod := mod_of(file):
            needs.setdefault(mod.name, set()).update([] if _is_the_games(file) else [str(file)])
    return {name: sorted(needs[name]) for name in sorted(needs)}


def _is_the_games(file: File) -> bool:
    return File(f"{LAYERS}/0").find(str(file)) is not None


def _files_of_mods() -> list[File]:
    """Where each lies among the content, whose thousands of other files need not be listed for that."""
    names = set()
    for number, mod in enumerate(mounted_mods, 1):
        # A zip's layer has only its tables, and a folder may have gained files since it was mounted.
        tops = (
            each for each in File(f"{LAYERS}/{number}").children() if each.name.lower() in CONTENT_FOLDERS
        )
        names |= {str(file) for top in tops for file in _files_below(top)}
        names |= {str(name) for name in mod.files if _is_content(name.parts)}
    return [File(f"{CONTENT_ROOT}/{name}") for name in sorted(names)]


def _is_content(steps: tuple[str, ...]) -> bool:
    return (
        len(steps) > 1 and steps[0].lower() in CONTENT_FOLDERS and not any(each[0] == "." for each in steps)
    )


def _files_below(folder: File) -> Iterator[File]:
    for child in folder.children():
        if not child.name.startswith("."):
            yield from [child] if child.exists else _files_below(child)


def _names_of(file: File) -> set[str]:
    """By which a level or a script may ask for it."""
    path = str(file).lower()
    for folder, prefix in _NAMED_BY.items():
        if path.startswith(folder):
            name = path.removeprefix(folder).removesuffix(file.suffix)
            return {path, name, prefix + name}
    return set()
