import logging
import subprocess
import sys
from concurrent.futures import CancelledError

import pytest

from mozu.app import jit_precompile, jit_warmup
from mozu.core.caching.serialization import pack
from mozu.core.jit.kernel import ready_kernels
from mozu.core.progress import listening


@pytest.fixture
def started(tmp_path, monkeypatch):
    """The processes started so far. Each begins one kernel, and waits while the file `stay` exists."""
    program = (
        "import pathlib, sys, time\npathlib.Path(sys.argv[1], 'some.kernel').touch()\n"
        "while pathlib.Path(sys.argv[2]).exists(): time.sleep(0.01)"
    )
    processes = []

    def start(board):
        processes.append(subprocess.Popen([sys.executable, "-S", "-c", program, board, tmp_path / "stay"]))
        return processes[-1]

    monkeypatch.setattr(jit_precompile, "_start", start)
    monkeypatch.setattr(jit_precompile, "kernel_folder", lambda _: tmp_path / "kernels")
    monkeypatch.setattr(jit_warmup, "fight", lambda: None)
    monkeypatch.setattr(jit_precompile, "ready_kernels", dict)
    return processes


def test_other_processes_compile_only_the_first_time_and_each_kernel_is_announced_once(started, caplog):
    caplog.set_level(logging.INFO)
    jit_precompile.warm_up()
    count = len(started)
    jit_precompile.warm_up()
    assert len(started) == count > 0
    assert [message.split()[-1] for message in caplog.messages] == ["some.kernel"]


def test_later_warm_ups_only_load_the_listed_kernels_unless_one_is_missing(started, monkeypatch):
    fights, listed = [], {"mozu.core.strictmath.sin": ready_kernels()["mozu.core.strictmath.sin"]}
    monkeypatch.setattr(jit_warmup, "fight", lambda: fights.append(1))
    monkeypatch.setattr(jit_precompile, "ready_kernels", lambda: listed)
    jit_precompile.warm_up(), jit_precompile.warm_up()
    assert len(fights) == 1
    (jit_precompile.kernel_folder("") / "kernels").write_bytes(pack({"mozu.core.strictmath.sin": ["gone"]}))
    jit_precompile.warm_up(), jit_precompile.warm_up()
    assert len(fights) == 2


def test_a_compile_that_is_called_off_ends_its_processes_and_is_not_taken_for_done(started, tmp_path):
    def call_off(_stage, share):
        if share > 0:
            raise CancelledError

    (tmp_path / "stay").touch()
    with pytest.raises(CancelledError), listening(call_off):
        jit_precompile.warm_up()
    assert all(process.returncode for process in started)
    assert not list((tmp_path / "kernels").iterdir())
