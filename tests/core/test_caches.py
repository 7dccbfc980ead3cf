import gzip
import os
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from mozu.core import folders
from mozu.core.arrays import F64
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.caching.resource_cache import ResourceCache
from mozu.core.caching.slabs import drop_mapped_pages
from mozu.core.content import stamps
from mozu.core.content.files import File
from mozu.core.content.mounts import content, mount_content
from mozu.core.errors import ContentError
from mozu.core.settings import options
from mozu.core.settings.store import Settings


def test_the_resource_cache_loads_once_and_keeps_as_many_unused_as_it_is_told():
    settings, loads = Settings(), []
    settings.set(options.KEEP_TEXTURES, 2, "a test")
    resources = ResourceCache(settings)
    first, second = resources.lease(), resources.lease()

    def take(lease, names):
        return [
            lease.take("textures", name, lambda _, name=name: loads.append(name) or name) for name in names
        ]

    take(first, "abcd"), take(second, "a")
    first.release()
    assert resources.counts()["textures"] == 3
    assert take(first, "acdb") == list("acdb")
    assert loads == list("abcdb")
    first.release()
    settings.set(options.KEEP_TEXTURES, 0, "a test")
    assert resources.counts()["textures"] == 1


def test_a_failed_load_is_remembered_and_reported_once(caplog):
    resources = ResourceCache(Settings())
    assert [resources.lease().take("meshes", "x", lambda _: File("/none.bam").read()) for _ in range(3)] == [
        None
    ] * 3
    assert len(caplog.messages) == 1


@pytest.fixture
def counted(tmp_path, monkeypatch):
    """Loads a.txt, with extra.txt if there is one, and says how many times that has really been done."""
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path / "cache"))
    (tmp_path / "a.txt").write_text("one")
    builds = []

    def build(file):
        builds.append(file)
        extra = file.folder.find("extra.txt")
        return file.text() + (extra.text() if extra else "")

    return lambda: (cached_on_disk(str, File.on_disk(tmp_path / "a.txt"), build), len(builds))


def test_the_cache_goes_by_content_and_by_what_was_looked_for(counted, tmp_path):
    assert counted() == ("one", 1)
    (tmp_path / "a.txt").write_text("one")
    assert counted() == ("one", 1)
    (tmp_path / "a.txt").write_text("two")
    assert counted() == ("two", 2)
    (tmp_path / "EXTRA.txt.gz").write_bytes(gzip.compress(b" more"))
    assert counted() == ("two more", 3)


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-2], lambda data: data[:-1] + b"?", lambda data: data[::-1]],
)
def test_a_damaged_cache_is_rebuilt(counted, tmp_path, damage):
    counted()
    (entry,) = (tmp_path / "cache" / "built").iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert [counted(), counted()] == [("one", 2)] * 2


def test_the_shipped_cache_is_read_behind_the_players_own_and_never_written(counted, tmp_path, monkeypatch):
    counted()
    shipped = (tmp_path / "cache").rename(tmp_path / "shipped")
    monkeypatch.setattr(folders, "shipped_cache", lambda: shipped)
    (entry,) = (shipped / "built").iterdir()
    before = entry.read_bytes()
    assert counted() == ("one", 1) and not (tmp_path / "cache").exists()
    (tmp_path / "a.txt").write_text("a mod's")
    assert [counted(), counted()] == [("a mod's", 2)] * 2
    (tmp_path / "a.txt").write_text("one")
    assert counted() == ("one", 2) and entry.read_bytes() == before


def test_cached_arrays_come_back_whole_and_writable_and_no_damaged_byte_passes(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path))
    arrays, builds = [np.arange(3.0), np.zeros((0, 3)), np.arange(6.0).reshape(2, 3).T], []

    def load():
        return cached_on_disk(list[F64], File("/arrays"), lambda _: builds.append(1) or arrays)

    load()
    assert all(np.array_equal(*pair) and pair[0].flags.carray for pair in zip(load(), arrays, strict=True))
    (entry,) = (tmp_path / "built").iterdir()
    sound = entry.read_bytes()
    places = range(3, len(sound), 7)
    for at in places:
        entry.write_bytes(sound[:at] + bytes([sound[at] ^ 128]) + sound[at + 1 :])
        load()
    assert len(builds) == 1 + len(places)


def test_a_large_entry_is_checked_too_and_keeps_what_is_written_to_it_to_itself(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path))
    numbers, builds = np.arange(1.2e6), []

    def load():
        return cached_on_disk(F64, File("/large"), lambda _: builds.append(1) or numbers.copy())

    load()
    written = load()
    written[[0, 600_000]] = -1.0
    assert written.sum() == numbers.sum() - 600_002
    drop_mapped_pages()
    assert written.sum() == numbers.sum() - 600_002 and np.array_equal(load(), numbers) and len(builds) == 1
    (entry,) = (tmp_path / "built").iterdir()
    with entry.open("r+b") as stream:
        stream.seek(-9, os.SEEK_END)
        stream.write(b"?")
    assert np.array_equal(load(), numbers) and len(builds) == 2


def test_an_untouched_file_is_not_read_again_but_an_edit_that_keeps_its_size_and_date_is_seen(
    counted, tmp_path, monkeypatch
):
    monkeypatch.setattr(stamps, "_SETTLING", -1.0)
    counted()
    with monkeypatch.context() as patch:
        patch.delattr(File, "read")
        assert counted() == ("one", 1)
    before = (path := tmp_path / "a.txt").stat()
    (tmp_path / "new").write_text("two")
    os.utime((tmp_path / "new").replace(path), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert counted() == ("two", 2)


def test_two_threads_that_want_one_entry_build_it_once(tmp_path, monkeypatch):
    monkeypatch.setenv("MOZU_CACHE", str(tmp_path))
    builds = []

    def build(_):
        builds.append(1)
        time.sleep(0.05)
        return "made"

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(lambda _: cached_on_disk(str, File("/slow"), build), "ab")) == ["made"] * 2
    assert len(builds) == 1


def test_a_zipped_mod_lies_over_the_game_but_cannot_lead_outside_itself(tmp_path):
    for name, member in (("good", "config/materials.toml"), ("bad", "../escape.txt")):
        with zipfile.ZipFile(tmp_path / f"{name}.zip", "w") as archive:
            archive.writestr(member, "modded")
    mount_content([tmp_path / "good.zip"])
    assert content("config/materials.toml").text() == "modded"
    assert content("config/difficulties.toml").exists
    with pytest.raises(ContentError, match="leads outside"):
        mount_content([tmp_path / "bad.zip"])
