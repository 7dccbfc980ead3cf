"""Reading config.prc and config.txt: the game's, then the user's. No mistake in them stops the game."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from panda3d.core import ConfigPage, ConfigVariableManager, load_prc_file_data, unload_prc_file

from mozu.core.console.parser import joined, split_comment, statements
from mozu.core.content.files import File
from mozu.core.content.mounts import is_from_mod, versions
from mozu.core.content.phrases import Words
from mozu.core.errors import CommandError, ContentError, MozuError, did_you_mean, located
from mozu.core.folders import game_folder
from mozu.core.player_errors import words_for
from mozu.core.settings import options
from mozu.core.settings.keys import DEFAULT_BINDINGS, key_named
from mozu.core.settings.mod_allowlist import require_allowed
from mozu.core.settings.options import Setting
from mozu.core.settings.store import Settings, setting_named

# The variables of Panda3D's that a setting's `auto` stands for, and their values as shipped.
PRC_SETTINGS: dict[str, tuple[Setting[Any], Any]] = {
    "win-size": (options.RESOLUTION, (1280, 720)),
    "fullscreen": (options.FULLSCREEN, False),
    "sync-video": (options.VSYNC, True),
}
MAX_MISTAKES = 50  # in one file
_DECLARED_LATER = ("gl-", "glx-", "egl-", "x-", "notify-level", "audio-", "openal-", "simplepbr-")
_prc_pages: list[ConfigPage] = []


class ConfigReader:
    """Lays files over one another, and keeps what there is to say about them in `notes`."""

    def __init__(self, settings: Settings, check_command: Callable[[str], None]) -> None:
        self.notes: list[str] = []
        self.mistakes: list[Words] = []  # for the player
        self._settings = settings
        self._check_command = check_command
        self._edits: dict[str, tuple[File | None, int | None, Any]] = {}
        for key, command in DEFAULT_BINDINGS.items():
            settings.bind(key, command, "the default")

    def read_all(self, user_folder: Path) -> None:
        users = File.on_disk(user_folder)
        while _prc_pages:  # an earlier game's, in the same process
            unload_prc_file(_prc_pages.pop())
        for file in (*versions("config/config.prc"), *versions("config/config.txt")):
            self._read_or_note(file, shipped=True)
        for name in ("config.prc", "config.txt"):
            if found := users.find(name):
                self._read_or_note(found, shipped=False)

    def read(self, file: File, shipped: bool = False) -> None:
        """Raises ContentError if the file cannot be read at all."""
        read_line = self._prc_line if file.suffix == ".prc" else self._txt_line
        accepted = []
        for number, line in enumerate(file.text().split("\n"), 1):
            try:
                read_line(line, file, number, shipped)
                accepted.append(line.strip())
            except MozuError as error:
                self.notes.append(located(file, number, str(error)))
                self.mistakes.append(words_for("error.config.line", file=file.name, line=number))
                if number - len(accepted) == MAX_MISTAKES:
                    self.notes.append(located(file, number, "after so many mistakes, the rest is not read"))
                    break
        if file.suffix == ".prc":
            _prc_pages.append(load_prc_file_data(str(file), "\n".join(accepted).replace("\0", "")))

    def override(self, name: str, text: str) -> None:
        """`--set`. Raises CommandError."""
        setting = setting_named(name)
        self._apply(setting, setting.parse(text), None, None)

    def _read_or_note(self, file: File, shipped: bool) -> None:
        try:
            self.read(file, shipped)
        except ContentError as error:
            self.notes.append(str(error))
            self.mistakes.append(words_for("error.unreadable", file=file.name))

    def _txt_line(self, line: str, file: File, number: int, shipped: bool) -> None:
        for name, *rest in statements(split_comment(line)[0]):
            if name.lower() == "bind":
                self._bind(rest, file, number, shipped)
                continue
            setting = setting_named(name)
            value = setting.parse(" ".join(rest) if rest or not name.startswith("d_") else "on")
            if shipped and value == setting.default:
                self._settings.origins.setdefault(setting.name, f"{file}:{number}")
            elif value is None:
                self._back_to_prc(setting, file, number)
            else:
                self._apply(setting, value, file, number)

    def _bind(self, words: list[str], file: File, number: int, shipped: bool) -> None:
        if len(words) < 2:
            raise CommandError("bind takes a key and a command, as in: bind w +forward")
        key, command = key_named(words[0]), joined(words[1:])
        self._check_command(command)
        if is_from_mod(file) and command != DEFAULT_BINDINGS.get(key):
            for statement in statements(command):
                require_allowed(statement)
        if not shipped or command != DEFAULT_BINDINGS.get(key):
            self._note_override(f"bind {key}", command, file, number)
        self._settings.bind(key, command, f"{file}:{number}")

    def _prc_line(self, line: str, file: File, number: int, shipped: bool) -> None:
        name, *words = line.split(" #")[0].split() or ["#"]
        if name in PRC_SETTINGS:
            setting, as_shipped = PRC_SETTINGS[name]
            value = setting.parse(" ".join(words))
            if value is None or "x" in "".join(words).lower():
                raise CommandError(f"{name} is Panda3D's, which does not understand '{' '.join(words)}'")
            if not shipped or value != as_shipped:
                self._note_override(setting.name, value, file, number)
            self._settings.set(setting, None, f"{file}:{number}")
        elif not name.startswith("#") and is_from_mod(file) and not _is_as_shipped(line):
            # Others name plug-ins to load and files to write.
            raise CommandError(f"a mod may change only {', '.join(PRC_SETTINGS)}")
        elif not name.startswith(("#", *_DECLARED_LATER)):
            variables = ConfigVariableManager.get_global_ptr()
            known = [variables.get_variable_name(index) for index in range(variables.get_num_variables())]
            # Panda3D's plug-ins declare more as they load, so only a near miss is surely a mistake.
            if name not in known and (hint := did_you_mean(name, known, closeness=0.8)):
                raise CommandError(f"Panda3D has no variable '{name}'{hint}")

    def _back_to_prc(self, setting: Setting[Any], file: File, number: int) -> None:
        if self._settings[setting] is not None:
            self._apply(setting, None, file, number)

    def _apply(self, setting: Setting[Any], value: Any, file: File | None, number: int | None) -> None:
        self._note_override(setting.name, value, file, number)
        if setting is options.PRESET:
            for member, preset_value in options.PRESETS.get(value, {}).items():
                if member.name in self._edits:
                    self._note_override(member.name, preset_value, file, number)
        self._settings.set(setting, value, f"{file}:{number}" if file else "--set")

    def _note_override(self, name: str, value: Any, file: File | None, number: int | None) -> None:
        edited_file, edited_line, edited_value = self._edits.get(name, (file, number, value))
        if edited_file and edited_file != file and edited_value != value:
            winner = f"{file}:{number}" if file else "--set"
            self.notes.append(located(edited_file, edited_line, f"{name} is overridden by {winner}"))
        self._edits[name] = file, number, value


def _is_as_shipped(line: str) -> bool:
    shipped = File.on_disk(game_folder() / "config" / "config.prc").text()
    return line.split() in map(str.split, shipped.split("\n"))
