"""Rewriting a user's file changes what was meant, and nothing else of it."""

import os
import stat

import pytest

from core.test_preferences import changed
from mozu.app.bootstrap import assemble
from mozu.core.folders import write_atomically
from mozu.core.settings import options


@pytest.mark.parametrize(
    "comment", ["# mine", "#mine", "\t#a#b", "\u3000# it's", '# "a; b', " ## “a”  ", "#", "  "]
)
@pytest.mark.parametrize(
    ("line", "subject", "value", "written"),
    [
        ("fov = 90", "fov", "95", "fov = 95"),
        ("\tfov=90", "fov", "95", "\tfov = 95"),
        ("language = 'a # b'", "language", "c#d", 'language = "c#d"'),
        ("language=“a # b”", "language", "en-US", "language = en-US"),
        ('bind k "save a # b"', "bind k", "+use", "bind k +use"),
        ("bind k +jump", "bind k", "god; noclip", 'bind k "god; noclip"'),
    ],
)
def test_a_comment_is_kept_however_it_is_spaced(tmp_path, line, subject, value, written, comment):
    (tmp_path / "config.txt").write_bytes(f"{line}{comment}\r\ngore off\r\n".encode())
    settings = changed(tmp_path, (subject, value))
    assert (tmp_path / "config.txt").read_bytes().decode() == f"{written}{comment}\r\ngore off\r\n"
    assert settings.origins[subject].endswith("config.txt:1")


def test_a_comment_needs_no_space_but_a_bound_command_keeps_its_words(tmp_path, caplog):
    lines = "fov = 90# mine", "bind j weapon_group 2# mine", "bind k save take#2", "bind l lua print(#t) # n"
    (tmp_path / "config.txt").write_text("\n".join(lines))
    settings = assemble(tmp_path).settings
    assert settings[options.FOV] == 90 and not caplog.messages
    assert [settings.bindings[key] for key in "jkl"] == ["weapon_group 2", 'save "take#2"', "lua print(#t)"]


def test_a_comment_never_becomes_part_of_the_new_command(tmp_path):
    (tmp_path / "config.txt").write_text("bind k +jump#mine\n")
    assert changed(tmp_path, ("bind k", "weapon_group 2")).bindings["k"] == "weapon_group 2"
    assert (tmp_path / "config.txt").read_text() == "bind k weapon_group 2 #mine\n"


@pytest.mark.parametrize("line", ["fov = 90 // mine", "fov 90; gore off # mine", 'fov "90 # mine'])
def test_a_line_that_holds_more_than_the_setting_is_left(tmp_path, line):
    (tmp_path / "config.txt").write_text(f"{line}\n")
    assert changed(tmp_path, ("fov", "95"))[options.FOV] == 95
    assert (tmp_path / "config.txt").read_text() == f"{line}\nfov = 95\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("end", ["\n", "\r"])
def test_the_byte_order_and_the_line_ends_are_kept(tmp_path, encoding, end):
    text = f"\ufefffov = 90# é{end}"
    (tmp_path / "config.txt").write_bytes(text.encode(encoding))
    changed(tmp_path, ("fov", "95"), ("gore", "off"))
    assert (tmp_path / "config.txt").read_bytes() == f"{text.replace('90', '95')}gore = off{end}".encode(
        encoding
    )


def test_a_plain_file_takes_any_value(tmp_path):
    (tmp_path / "config.txt").write_text("fov 90\n")
    assert changed(tmp_path, ("bind k", "save 記録")).bindings["k"] == "save 記録"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444, 0o755])
def test_a_replaced_file_keeps_its_mode_and_its_link_but_is_new(tmp_path, mode):
    real, link = tmp_path / "dotfile", tmp_path / "user/config.txt"
    real.write_text("fov 90\n")
    real.chmod(mode)
    link.parent.mkdir()
    link.symlink_to(real)
    changed(link.parent, ("fov", "95"))
    assert real.read_text() == "fov = 95\n"
    os.utime(real, (1, 1))
    write_atomically(link, b"")
    assert link.is_symlink() and stat.S_IMODE(real.stat().st_mode) == mode
    assert real.stat().st_mtime > 1 and real.read_bytes() == b""
