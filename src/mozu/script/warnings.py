"""What is said of a script in play that does not stop it."""

import logging
from contextlib import suppress
from functools import cached_property
from typing import Any

from mozu.core.errors import MozuError, located
from mozu.script.api.call import Call
from mozu.script.api.vocabulary import IDENTIFIER, Vocabulary
from mozu.script.lint.checks import lint_script
from mozu.script.lint.remarks import Remark
from mozu.sim.definitions.catalog import Catalog

_MOST = 500  # of warnings, and of the texts that are looked up
_LONGEST_FORESEEN = 200_000  # characters; a longer script would hold up the level's start
_log = logging.getLogger(__name__)


class ScriptWarnings:
    """Each is given once."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._given: set[str] = set()
        self._texts: set[str] = set()

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary(self._catalog)

    def give(self, file: str, line: int | None, cause: str, is_typed: bool = False) -> None:
        message = located(file, line, cause)
        if is_typed or (message not in self._given and len(self._given) < _MOST):
            self._given.add(message)
            _log.warning("%s", message)

    def foreseen(self, text: str, level: list[dict[str, str]] | None) -> list[Remark]:
        """What `mozu check` would say, so that a slip is known before play comes to it."""
        with suppress(MozuError):
            return lint_script(text, self._vocabulary, level) if len(text) <= _LONGEST_FORESEEN else []
        return []

    def missing_texts(self, call: Call, arguments: list[Any]) -> list[str]:
        """The causes, for identifiers that were not looked up before."""
        texts = (each for each in call.words("text", arguments) if IDENTIFIER.fullmatch(each))
        new = [each for each in texts if each not in self._texts and len(self._texts) < _MOST]
        self._texts.update(new)
        return [cause for each in new if (cause := self._vocabulary.fault("text", each))]
