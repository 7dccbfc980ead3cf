"""The console: a queue of statements, the commands that they name, and what those print."""

import json
import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from mozu.core.console.commands import ConsoleCommand, command, commands_of
from mozu.core.console.parser import joined, statements
from mozu.core.console.stdio import print_json
from mozu.core.content.files import File
from mozu.core.content.mounts import CONTENT, is_from_mod
from mozu.core.content.phrases import Words
from mozu.core.errors import CommandError, MozuError, did_you_mean
from mozu.core.plain_data import to_plain
from mozu.core.player_errors import Refusal, words_of
from mozu.core.settings import options
from mozu.core.settings.keys import KEYS, key_named
from mozu.core.settings.mod_allowlist import require_allowed
from mozu.core.settings.store import Settings
from mozu.core.settings.values import format_value

MAX_EXEC_DEPTH = 16
log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class _Statement:
    words: list[str]
    origin: str  # "" if it was typed
    depth: int
    is_from_mod: bool = False


class Script:
    """Statements that run in order. A `wait` holds up its own script and no other."""

    def __init__(self) -> None:
        self.statements: deque[_Statement] = deque()
        self.ticks_to_wait = 0
        self.is_held: Callable[[], bool] | None = None  # the wait ends early once this is false
        self.feed: Iterator[str | None] | None = None  # more lines, each asked for when the last is done


class Console:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.commands: dict[str, ConsoleCommand] = {}
        self.has_failed = False
        self.output: Callable[[dict[str, Any]], None] = print_json
        self.on_report: Callable[[str], None] = lambda line: None
        self.on_failure: Callable[[str], object] = lambda message: None
        self.show_failure: Callable[[Words], object] = lambda words: None  # to the player
        self.on_cheat: Callable[[str], None] = lambda name: None
        self.allows: Callable[[str], bool] = lambda name: True  # of the commands that are not local
        self._scripts: list[Script] = []
        self._running = Script(), _Statement([], "", 0)
        self.add(commands_of(self))

    def add(self, commands: Iterable[ConsoleCommand]) -> None:
        self.commands |= {each.name: each for each in commands}

    @property
    def is_idle(self) -> bool:
        return not self._scripts

    @property
    def ticks_idle(self) -> int:
        """How many ticks will pass before another statement runs."""
        return min((script.ticks_to_wait for script in self._scripts), default=0)

    def submit(self, text: str, file: File | None = None, script: Script | None = None) -> Script:
        """Queues lines as a new script, or at the end of the one given."""
        if script is None:
            self._scripts.append(script := Script())
        script.statements += self._parsed(text, file, 0)
        return script

    def call(self, *words: str) -> None:
        """Queues one statement. Nothing in its words is read as syntax, whoever named a level or a save."""
        self.submit("").statements.append(_Statement(list(words), "", 0))

    def run_now(self, name: str) -> None:
        """Ahead of all that is queued."""
        self._run(Script(), _Statement([name], "", 0))

    def run_ready(self) -> None:
        """Runs every statement that is not behind a `wait`."""
        for script in list(self._scripts):
            while not script.ticks_to_wait and self._has_next(script):
                self._run(script, script.statements.popleft())
        self._scripts = [each for each in self._scripts if each.statements or each.ticks_to_wait or each.feed]

    def tick_passed(self) -> None:
        for script in self._scripts:
            is_held = script.is_held is None or script.is_held()
            script.ticks_to_wait = max(script.ticks_to_wait - 1, 0) if is_held else 0

    def wait_while(self, is_held: Callable[[], bool] | None, ticks: int) -> None:
        """Holds up the script that is running, for at most so many ticks."""
        script = self._running[0]
        script.is_held, script.ticks_to_wait = is_held, ticks if is_held is None or is_held() else 0

    def abandon(self) -> None:
        for script in self._scripts:
            script.statements.clear()
            script.ticks_to_wait, script.feed = 0, None

    def report(self, kind: str, /, **fields: Any) -> None:
        """The only thing that ever writes to standard output while the game runs."""
        self.output(to_plain({"type": kind, **fields}))
        self.on_report(json.dumps(fields, ensure_ascii=False))

    def fail(self, message: str, words: Words = "") -> None:
        """`words` say the same to the player, in his language."""
        self.has_failed = True
        log.error("%s", message)
        self.on_failure(message)
        self.show_failure(words or words_of(CommandError(message)))

    def check(self, line: str) -> None:
        """Raises CommandError if the line names something that does not exist."""
        for name, *_ in statements(line):
            if name.lower() not in self.commands and name.lower() not in options.ALL:
                raise CommandError(self._unknown(name))

    def completions(self, line: str) -> list[str]:
        """Every word that the line's last could become."""
        *before, last = line.rpartition(";")[2].lstrip().split(" ")
        words: Iterable[str] = ()
        if not before or before == ["help"] or (before[0] == "bind" and len(before) == 2):
            words = [*self.commands, *options.ALL]
        elif len(before) == 1 and before[0] in self.commands:
            words = self.commands[before[0]].choices()
        elif len(before) == 1 and before[0] in options.ALL:
            words = options.ALL[before[0]].kind.words
        return sorted(word for word in words if word.lower().startswith(last.lower()))

    def _has_next(self, script: Script) -> bool:
        if script.feed and not script.statements:
            for line in script.feed:
                if line is None or self.submit(line, None, script).statements:
                    break
            else:
                script.feed = None
        return bool(script.statements)

    def _parsed(self, text: str, file: File | None, depth: int) -> list[_Statement]:
        parsed, is_mods = [], file is not None and is_from_mod(file)
        for number, line in enumerate(text.split("\n"), 1):
            origin = f"{file}:{number}" if file else ""
            try:
                parsed += [_Statement(words, origin, depth, is_mods) for words in statements(line)]
            except CommandError as error:
                self.fail(f"{origin or line}: {error}")
        return parsed

    def _run(self, script: Script, statement: _Statement) -> None:
        self._running = script, statement
        name, words = statement.words[0].lower(), statement.words[1:]
        try:
            if statement.is_from_mod:
                for each in statements(joined(words[1:])) if name == "bind" else [statement.words]:
                    require_allowed(each)
            if name in self.commands:
                if not (self.commands[name].is_local or self.allows(name)):
                    raise Refusal(f"{name} works only in a game of your own", "error.not_your_game")
                self.commands[name].function(*self.commands[name].arguments(words))
                if self.commands[name].is_cheat:
                    self.on_cheat(name)
            elif name not in options.ALL:
                raise CommandError(self._unknown(statement.words[0]))
            elif words:
                self.settings.assign(name, " ".join(words), self._origin)
            elif name.startswith("d_"):
                self.settings.set(options.ALL[name], not self.settings[options.ALL[name]], self._origin)
            else:
                self.help(name)
        except MozuError as error:
            self.fail(f"{statement.origin}: {error}" if statement.origin else str(error), words_of(error))

    @property
    def _origin(self) -> str:
        return self._running[1].origin or "the console"

    def _unknown(self, name: str) -> str:
        return f"there is no command or setting '{name}'{did_you_mean(name, [*self.commands, *options.ALL])}"

    @command(is_local=True)
    def wait(self, ticks: int = 1) -> None:
        """Let ticks pass before the next command. There are 60 to a second."""
        self.wait_while(None, ticks)

    @command("exec", is_local=True)
    def execute(self, file: str) -> None:
        """Run a file of commands."""
        script, statement = self._running
        if statement.depth >= MAX_EXEC_DEPTH:
            script.statements = deque(each for each in script.statements if each.depth == 0)
            raise CommandError(f"exec is nested {MAX_EXEC_DEPTH} deep: does '{file}' run itself?")
        source = File.on_disk(file)
        source = source if source.exists else CONTENT.find(f"config/{file}") or source
        script.statements.extendleft(reversed(self._parsed(source.text(), source, statement.depth + 1)))

    @command(choices=lambda: KEYS, is_local=True)
    def bind(self, key: str, *command_: str) -> None:
        """Make a key run a command, or with none say what it runs. "" frees the key."""
        if command_:
            self.check(joined(list(command_)))
            self.settings.bind(key, joined(list(command_)), self._origin)
        else:
            key = key_named(key)
            origin = self.settings.origins.get(f"bind {key}", "the default")
            log.info('bind %s "%s" (set by %s)', key, self.settings.bindings.get(key, ""), origin)

    @command(is_local=True)
    def help(self, name: str = "") -> None:
        """Explain a command or a setting, or list them all."""
        name = name.lower()
        if name in self.commands:
            log.info("%s\n    %s", self.commands[name].usage, self.commands[name].help)
        elif setting := options.ALL.get(name):
            value, origin = (
                format_value(self.settings[setting]),
                self.settings.origins.get(name, "the default"),
            )
            log.info(
                "%s = %s (set by %s)\n    %s It takes %s.",
                name,
                value,
                origin,
                setting.help,
                setting.kind.expects,
            )
        elif name:
            raise CommandError(self._unknown(name))
        else:
            log.info("Commands: %s", "  ".join(sorted(each for each in self.commands if each[0] != "-")))
            log.info("Settings: %s", "  ".join(sorted(options.ALL)))
            log.info("help NAME says more. Tab completes a word.")
