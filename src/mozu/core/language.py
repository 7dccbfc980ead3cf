"""Every text that a player sees is an identifier, looked up in languages/."""

import logging

from mozu.core import options
from mozu.core.errors import ContentError, did_you_mean
from mozu.core.mounts import content, content_files
from mozu.core.settings import Settings
from mozu.core.tables import read_table

log = logging.getLogger(__name__)


class Texts:
    """The chosen language, over English. An identifier that neither has shows as itself."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._texts: dict[str, str] = {}
        settings.watch(self._load, options.LANGUAGE)
        self._load()

    def __call__(self, identifier: str, **blanks: object) -> str:
        text = self._texts.get(identifier, identifier)
        for name, value in blanks.items():
            text = text.replace(f"{{{name}}}", str(value))
        return text

    def _load(self) -> None:
        self._texts = {}
        for code in dict.fromkeys((options.LANGUAGE.default, self._settings[options.LANGUAGE])):
            try:
                self._texts |= read_table(content(f"languages/{code}.toml"), dict[str, str])
            except ContentError as error:
                known = [file.stem for file in content_files("languages", ".toml")]
                log.warning("%s%s", error, "" if code in known else did_you_mean(code, known))
