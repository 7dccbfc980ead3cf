import re
import tomllib

import pytest
from noto_cjk_sans_jp_regular import FONT_PATH
from PIL import ImageFont

from mozu.client.ui.word_wrap import NEVER_FIRST, NEVER_LAST, shorten, wrap
from mozu.core.content.files import File
from mozu.core.content.localization import read_texts
from mozu.core.settings.keys import DEFAULT_BINDINGS
from scenes import ROOT

ENGLISH, JAPANESE = (
    tomllib.loads((ROOT / f"languages/{code}.toml").read_text(encoding="utf-8"))
    for code in ("en-US", "ja-JP")
)


def blanks(texts):
    return {identifier: set(re.findall(r"\{(.*?)\}", text)) for identifier, text in texts.items()}


def test_both_languages_have_the_same_identifiers_and_blanks():
    assert blanks(JAPANESE) == blanks(ENGLISH)


def test_an_identifier_with_dots_needs_no_quotes(tmp_path):
    lines = 'menu.load = "Laden"\n  menu.load.about = """Eins\nzwei.drei = vier"""\n'
    lines += '"hud.dead" = "Tot"\n挨拶 = "やあ"'
    (tmp_path / "de-DE.toml").write_text(lines, encoding="utf-8")
    assert read_texts(File.on_disk(tmp_path / "de-DE.toml")) == {
        "menu.load": "Laden",
        "menu.load.about": "Eins\nzwei.drei = vier",
        "hud.dead": "Tot",
        "挨拶": "やあ",
    }


def test_every_key_that_a_text_names_is_bound():
    named = {blank[4:] for each in blanks(ENGLISH).values() for blank in each if blank.startswith("key:")}
    assert named and named <= set(DEFAULT_BINDINGS.values())


def test_the_font_has_every_glyph():
    font = ImageFont.truetype(str(FONT_PATH), 16)
    letters = set("".join([*ENGLISH.values(), *JAPANESE.values(), "‹›·×°…—"])) - {"\n"}
    missing = bytes(font.getmask("\U0010fffd"))
    assert [letter for letter in letters if bytes(font.getmask(letter)) == missing] == []


@pytest.mark.parametrize("width", [9, 14, 23, 40])
def test_no_row_of_japanese_begins_with_a_stop_or_a_small_kana(width):
    for text in JAPANESE.values():
        for line in text.split("\n"):
            rows = wrap(line, width, len)
            assert max(map(len, rows)) <= width and "".join(rows).replace(" ", "") == line.replace(" ", "")
            assert not any(row.startswith(tuple(NEVER_FIRST)) for row in rows[1:]), rows
            assert not any(row.endswith(tuple(NEVER_LAST)) for row in rows), rows


def test_rows_end_with_a_word_or_a_phrase_where_they_can():
    assert wrap("Somebody has to mind the truck.", 20, len) == ["Somebody has to mind", "the truck."]
    assert wrap("軍曹がトラックの陰で待っている。", 6, len)[:2] == ["軍曹が", "トラックの"]
    assert shorten("The Yard by Night", 9, len) == "The Yard…"


def test_a_text_names_the_key_bound_now_and_an_unknown_identifier_shows_as_itself(play):
    player = play()
    player.run('bind r ""; bind t +reload; language ja-JP')
    assert [player.game.texts(each) for each in ("hud.reload", "no.such")] == ["T  リロード", "no.such"]
