"""Kills, full disks and damaged caches lose nothing."""

import math
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from panda3d.core import BamCache

from formats.samples import saved
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.errors import ContentError
from mozu.core.folders import write_atomically
from mozu.core.settings.preferences import save_preferences
from mozu.core.settings.store import Settings
from scenes import ROOT


def python(script, *arguments, **environment):
    variables = {**os.environ, "PYTHONPATH": str(ROOT / "src"), **environment}
    return subprocess.run([sys.executable, script, *arguments], env=variables, capture_output=True, text=True)


def test_a_kill_in_mid_write_leaves_the_old_file_and_its_draft_is_cleared_later(tmp_path):
    write_atomically(path := tmp_path / "slot.sav", b"old")
    script = "import os, sys, pathlib, mozu.core.folders as f; os.fsync = lambda _: os._exit(9)\n"
    assert (
        python("-c", script + "f.write_atomically(pathlib.Path(sys.argv[1]), b'new')", path).returncode == 9
    )
    (draft,) = tmp_path.glob("*.part")
    write_atomically(tmp_path / "other.sav", b"")
    assert path.read_bytes() == b"old" and draft.exists()  # it could be another copy's, still being written
    os.utime(draft, (time.time() - 3600,) * 2)
    write_atomically(tmp_path / "other.sav", b"")
    assert not draft.exists()


@contextmanager
def full_disk():
    """The system itself refuses each write after a few bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (5, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_is_a_message_and_the_old_save_stands(play, tmp_path, caplog):
    player = play()
    player.run("wait 2; save slot; quicksave; wait 5")
    with full_disk():
        player.run("save slot; quicksave", may_fail=True)
    assert "slot.sav cannot be written" in caplog.text
    assert player.after("load slot")["tick"] == player.after("quickload")["tick"] == 2
    assert sorted(os.listdir(tmp_path / "user/saves")) == ["quick-1.sav", "slot.sav"]


def test_on_a_full_disk_the_old_settings_stand_and_work_goes_on_uncached(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path / "cache"))
    file = saved(tmp_path / "user/config.txt", "fov 80 # mine")
    with full_disk():
        with pytest.raises(ContentError, match=r"config\.txt: this file cannot be written"):
            save_preferences(tmp_path / "user", Settings(), ["fov"])
        assert cached_on_disk(str, file, shouted) == "FOV 80 # MINE"
    assert [path.name for path in tmp_path.rglob("*") if path.is_file()] == ["config.txt"]
    assert file.text() == "fov 80 # mine"


@pytest.mark.parametrize(
    "work", ["save_preferences(folder, Settings(), ['fov'])", "cached_on_disk(str, file, shouted)"]
)
def test_a_kill_half_way_through_settings_or_a_cache_loses_nothing(tmp_path, monkeypatch, work):
    pytest.importorskip("resource")
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path / "cache"))
    file = saved(tmp_path / "config.txt", "fov 80")
    script = f"""
import resource, signal, sys
from pathlib import Path
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.settings.preferences import File, Settings, save_preferences

def shouted(file):
    return file.text().upper()

folder = Path(sys.argv[1])
file = File.on_disk(folder / "config.txt")
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # so the sixth byte of any file ends the process
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5))
{work}
"""
    run = python("-Bc", script, tmp_path)
    assert run.returncode < 0 and [draft.stat().st_size for draft in tmp_path.rglob("*.part")] == [5]
    assert cached_on_disk(str, file, shouted) == "FOV 80"
    save_preferences(tmp_path, Settings(), ["fov"])
    assert file.text() == "fov = 75"


def test_a_file_that_windows_holds_open_is_replaced_once_it_lets_go(tmp_path, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def held(draft, path):
        if refusals:
            raise refusals.pop()
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    write_atomically(tmp_path / "a", b"new")
    assert (tmp_path / "a").read_bytes() == b"new"


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody open a file while it is replaced")
def test_writers_at_once_never_mix_their_bytes(tmp_path):
    def write_and_read(number):
        write_atomically(tmp_path / "a", bytes([number]) * 100_000)
        return (tmp_path / "a").read_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert all(data == data[:1] * 100_000 for data in pool.map(write_and_read, range(24)))


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x55]) + data[at + 1 :]


def shouted(file):
    return file.text().upper()


def test_a_cache_damaged_at_any_byte_is_built_again(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr("mozu.core.content.stamps._SETTLING", math.inf)  # or the entry changes as it ages
    file = saved(tmp_path / "a.txt", "quiet")
    cached_on_disk(str, file, shouted)
    (entry,) = (tmp_path / "cache/built").iterdir()
    sound = entry.read_bytes()
    for at in range(len(sound)):
        for damaged in (sound[:at], flipped(sound, at)):
            entry.write_bytes(damaged)
            assert cached_on_disk(str, file, shouted) == "QUIET"
            assert entry.read_bytes() == sound


def test_damaged_machine_code_is_compiled_again_and_never_run(tmp_path):
    source = """
from pathlib import Path
from mozu.core.jit.kernel import kernel

def twice(number):
    return 2 * number

def run():
    compiled = kernel(twice)
    print(compiled(21), len(compiled.stats.cache_hits))

run(), run()
(entry,) = Path(__file__).parent.rglob("*twice*")
data = entry.read_bytes()
entry.write_bytes(data[:300] + b"?" * 64 + data[364:])
run(), run()
"""
    (script := tmp_path / "script.py").write_text(source)
    run = python(script, MOZU_CACHE=str(tmp_path / "cache"))
    assert run.stdout.splitlines() == ["42 0", "42 1", "42 0", "42 1"], run.stderr


def test_panda3ds_own_cache_is_never_opened():
    """It has no checksum, and one wrong byte in its index would crash or hang every start."""
    assert not BamCache.get_global_ptr().active and not BamCache.get_global_ptr().root


def test_importing_the_game_changes_nothing_for_another_programs_numba():
    source = """
import gc, numba
from numba.core.codegen import JITCodeLibrary
import mozu.sim.world

thresholds = set()
def probe(): pass
numba.extending.overload(probe)(lambda: thresholds.add(gc.get_threshold()) or (lambda: 1))
theirs = numba.njit(lambda: probe())
assert theirs() == 1 and thresholds == {gc.get_threshold()}
assert type(theirs.overloads[()].library) is JITCodeLibrary
"""
    subprocess.run(
        [sys.executable, "-c", source], check=True, env={**os.environ, "PYTHONPATH": str(ROOT / "src")}
    )
