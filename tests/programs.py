"""A real server and real clients, each a process of its own on loopback, typed at through `--exec -`."""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path
from queue import Queue

from scenes import ROOT

PATIENCE = 180  # seconds, as a first start compiles


class Program:
    def __init__(self, folder, *arguments):
        (folder := Path(folder)).mkdir(parents=True, exist_ok=True)
        self._log, self._lines = folder / "errors.txt", Queue()
        command = [sys.executable, "-m", "mozu", *map(str, arguments), "--config-dir", folder, "--exec", "-"]
        with self._log.open("w") as errors:
            self.process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                env=os.environ | {"PYTHONPATH": str(ROOT / "src")},
            )
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        assert "Traceback" not in self.errors and "Mozu has a fault" not in self.errors, self.errors

    @property
    def errors(self):
        return self._log.read_text(encoding="utf-8")

    def type(self, commands):
        print(commands, file=self.process.stdin, flush=True)

    def answer(self):
        line = self._lines.get(timeout=PATIENCE)
        assert line, f"it has ended: {self.errors}"
        return json.loads(line)

    def ask(self, commands):
        """What the last of them prints, which must be the only one that does."""
        self.type(commands)
        return self.answer()

    def _read(self):
        with self.process.stdout as lines:
            for line in lines:
                self._lines.put(line)
        self._lines.put("")


class Server(Program):
    def __init__(self, folder, level, *arguments):
        super().__init__(folder, "serve", "--map", level, "--bind", "127.0.0.1", "--port", 0, *arguments)
        listening = self.answer()
        self.port, self.code = listening["port"], listening["code"]


class Client(Program):
    def __init__(self, folder, port, code, name, *arguments):
        address = f"127.0.0.1:{port}"
        super().__init__(
            Path(folder) / name, "--join", address, "--code", code, "--name", name, "--headless", *arguments
        )
