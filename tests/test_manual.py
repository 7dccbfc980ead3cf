"""The manual's command lines are run, and its links and the source files that it names are looked for."""

import re
import shlex
import shutil

import pytest

from formats.samples import MQX, OBJ, saved, signpost
from manual import PAGES, samples, section
from mozu.app.cli import main
from mozu.formats.gltf.writer import write_glb
from scenes import ROOT, box, level_text

SHELL_LINES = {line: None for text in PAGES.values() for line in re.findall(r"^mozu .*", text, re.MULTILINE)}
DRAWN_OR_TIMED = (
    "view",
    "pview",
    "bench",
    "--offscreen",
    "trenchbroom",
)  # each of which has tests of its own


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    """With every file that the manual supposes its reader to have."""
    for name in ("mine.map", "maps/mine.map", "path/to/your.map"):
        saved(tmp_path / name, level_text(floor=box((-9, -9, -1), (9, 9, 0))))
    saved(tmp_path / "config.txt", "fov = 80\n")
    saved(tmp_path / "crate.obj", OBJ)
    saved(tmp_path / "models/crate.glb", write_glb(signpost(tmp_path)))
    saved(tmp_path / "guard.mqx", MQX)
    saved(tmp_path / "guard.toml", *samples("tools.md", "toml"))
    for folder in (tmp_path, tmp_path / "examples"):
        shutil.copytree(ROOT / "examples", folder, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("mozu.app.play.start_logging", lambda _: None)
    return tmp_path


@pytest.mark.parametrize(
    "line", [line for line in SHELL_LINES if " fight." not in line and line.split()[1] not in DRAWN_OR_TIMED]
)
def test_a_command_line_of_the_manual_works(readers_folder, line):
    words = shlex.split(line, comments=True)[1:]
    without_a_window = ["--headless"] * words[0].startswith("-")
    assert main([*words, *without_a_window, "--config-dir", str(readers_folder / "user")]) == 0


def test_the_manuals_console_lines_work(play):
    (lines,) = samples("console.md", "text")
    player = play()
    assert player.after(f"{lines}wait 120")["weapon"] == "sniper"


@pytest.mark.parametrize(
    ("heading", "name"), [("A campaign of your own", "campaign.toml"), ("Languages", "languages/de-DE.toml")]
)
def test_a_table_in_the_manual_has_no_faults(readers_folder, heading, name):
    assert main(["check", str(saved(readers_folder / name, *samples("mods.md", "toml", heading)))]) == 0


def anchors(text):
    headings = re.findall(r"^#+ (.*)", text, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere_and_the_index_to_every_page():
    broken = []
    for page, text in PAGES.items():
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text):
            name, _, anchor = link.partition("#")
            target = (page.parent / name).resolve() if name else page
            if not target.exists() or (anchor and anchor not in anchors(PAGES[target])):
                broken.append(f"{page.name}: {link}")
    assert broken == []
    unlisted = [
        page.name for page in PAGES if page.stem != "README" and f"({page.name})" not in section("README.md")
    ]
    assert unlisted == []


def test_every_source_file_that_the_manual_names_is_there():
    folders = ("src", "tools", "tests", "shaders")
    files = ["/main.py", *(path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.*"))]
    named = {
        name for text in PAGES.values() for name in re.findall(r"`([\w/]+\.(?:py|glsl|frag|vert))`", text)
    }
    assert len(named) > 20
    assert [name for name in named if not any(file.endswith(f"/{name}") for file in files)] == []
