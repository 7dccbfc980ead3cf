"""What goes wrong for a player is told in his language, and to the console in English."""

import ast
import errno
import re

from mozu.core.content.localization import texts_of
from mozu.formats.save_container import joined
from scenes import ROOT

SOURCE = ROOT / "src/mozu"
# What the menus, the keys and the start run. An error here is a PlayerError, or is listed below.
PLAYERS_CODE = (
    *(
        "app/menus/*.py",
        "app/frontend/*.py",
        "app/demos/*.py",
        "app/multiplayer/*.py",
        "app/game.py",
        "app/starting.py",
        "app/play.py",
    ),
    *("app/saves/folder.py", "app/saves/encoding.py", "app/operation_codes.py", "client/screen.py"),
    *("core/settings/preferences.py", "net/*.py", "net/demo/*.py", "net/transport/*.py"),
)
# Only typing in the console leads to these, or they are caught and worded where they arrive.
NOT_FOR_PLAYERS = (
    *(
        "has no briefing",
        "there is no page",
        "belongs to a",
        "issues its own weapons",
        "to dump",
        "a headless game",
    ),
    *("name is letters", "a time is written", "no level follows", "has been edited", "choose a new"),
    *("no guest is called", "no line here could hold"),
)
ENGLISH_SENTENCE = re.compile(r"[a-z]{2,} [a-z]{2,} [a-z]{2,}")


def calls_in(patterns, *names):
    for path in (path for pattern in patterns for path in sorted(SOURCE.glob(pattern))):
        text = path.read_text(encoding="utf-8")
        if any(name in text for name in names):
            for call in ast.walk(ast.parse(text)):
                if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in names:
                    yield path.relative_to(SOURCE).as_posix(), call


def test_no_error_in_a_players_way_lacks_words():
    bare = calls_in(PLAYERS_CODE, "MozuError", "CommandError", "ContentError")
    said = [(file, ast.unparse(call)) for file, call in bare]
    assert [
        each for each in said if "texts(" not in each[1] and not any(map(each[1].count, NOT_FOR_PLAYERS))
    ] == []
    for file, call in calls_in(("app/**/*.py",), "complain", "notify", "show_failure"):
        assert not re.search(rf"str\(|{ENGLISH_SENTENCE.pattern}", ast.unparse(call.args[0])), file


def test_the_texts_of_errors_are_those_that_the_code_names_and_none_is_english():
    code = "".join(path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.py"))
    japanese = {name: text for name, text in texts_of("ja-JP").items() if name.startswith("error.")}
    assert set(re.findall(r'"(error\.[\w.]+)"', code)) == set(japanese)
    assert not any(map(ENGLISH_SENTENCE.search, japanese.values()))


def test_bad_saves_demos_levels_and_disks_are_told_in_japanese(hands, monkeypatch):
    folder, logged = hands.game.user_folder, []
    hands.game.console.on_failure = logged.append
    hands.run("save good; language ja-JP; menu pause")

    def told(command):
        hands.run(command, may_fail=True)
        assert hands.menu.place.name == "fault" and ENGLISH_SENTENCE.search(logged.pop())
        return hands.menu.stack.pop().page.text

    (folder / "demos").mkdir()
    (folder / "demos/odd.demo").write_bytes(b"no demo")
    (folder / "saves/torn.sav").write_bytes((folder / "saves/good.sav").read_bytes()[:-9])
    (folder / "saves/later.sav").write_bytes(joined(99, [b""]))
    assert told("load torn") == "torn.sav は壊れているため、読み込めません。"
    assert told("load later") == "later.sav には、より新しいバージョンのゲームが必要です。"
    assert told("playdemo odd") == "odd.demo は、このゲームのファイルではありません。"
    assert told("quickload") == "クイックセーブはまだありません。"
    assert told("map nowhere").startswith("ファイルが見つからないか")
    for page in ("load", "demos"):
        hands.run(f"menu {page}")
        assert not any(ENGLISH_SENTENCE.search(row.card.text) for row in hands.page.rows)

    def fill(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("os.fsync", fill)
    assert told("quicksave").endswith("quick-1.sav に書き込めません。ディスクの空き容量が足りません。")
    hands.run("menu comfort")
    hands.tap("arrow_right")
    assert hands.page.text.endswith("config.txt に書き込めません。ディスクの空き容量が足りません。")
