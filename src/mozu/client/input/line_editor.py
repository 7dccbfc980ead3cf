"""One line of text as it is typed: in the console, in chat and in the menus."""

import os.path
from collections.abc import Callable


class LineEditor:
    def __init__(self, completions: Callable[[str], list[str]] = lambda _: [], longest: int = 4096) -> None:
        self.before = self.after = ""  # the cursor
        self._completions, self._longest = completions, longest
        self._history: list[str] = []
        self._recalled = 0
        self._draft = ""

    @property
    def text(self) -> str:
        return self.before + self.after

    def type(self, text: str) -> None:
        """What cannot be printed is left out, and so is what there is no room for."""
        letters = "".join(filter(str.isprintable, text.replace("\u3000", " ")))  # a Japanese keyboard's space
        self.before += letters[: max(self._longest - len(self.text), 0)]

    def paste(self, text: str) -> None:
        """Several lines become one."""
        self.type(" ".join(text[: 4 * self._longest].split()))

    def edit(self, key: str) -> None:
        before, after = self.before, self.after
        match key:
            case "backspace":
                self.before = before[:-1]
            case "delete":
                self.after = after[1:]
            case "arrow_left":
                self.before, self.after = before[:-1], before[-1:] + after
            case "arrow_right":
                self.before, self.after = before + after[:1], after[1:]
            case "home":
                self.before, self.after = "", before + after
            case "end":
                self.before, self.after = before + after, ""
            case "arrow_up" | "arrow_down":
                self._recall(-1 if key == "arrow_up" else 1)

    def complete(self) -> list[str]:
        """Fills in as much as is certain. If that leaves a choice, gives the words to choose from."""
        words = self._completions(self.before)
        typed = self.before.replace(";", " ").rpartition(" ")[2]
        certain = f"{words[0]} " if len(words) == 1 else os.path.commonprefix(words)  # noqa: RUF071
        if len(certain) >= len(typed):
            self.before = self.before[: len(self.before) - len(typed)] + certain
        return words if len(words) > 1 else []

    def enter(self) -> str:
        line, self.before, self.after = self.text.strip(), "", ""
        if line and self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)
        return line

    def _recall(self, step: int) -> None:
        if self._recalled == len(self._history):
            self._draft = self.text
        self._recalled = min(max(self._recalled + step, 0), len(self._history))
        self.before, self.after = [*self._history, self._draft][self._recalled], ""
