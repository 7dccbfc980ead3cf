import pytest

from foreign_files import BLUE, FULLBRIGHT_RED, wad
from scenes import box, entity

WALL = (-2, 4, 0), (2, 5, 3)


@pytest.mark.parametrize("settings", [(), ("r_pipeline=fixed",)])
def test_a_lamp_flashes_by_its_pattern_and_a_texture_by_its_frames(watch, tmp_path, settings):
    (tmp_path / "a.wad").write_bytes(wad({"+0sign": BLUE, "+1sign": FULLBRIGHT_RED}))
    sign, lamp = box((2.5, 4, 0), (4, 5, 3), "+0sign"), entity("light", at=(-1, 2, 2), pattern="aamm")
    floor = box((-5, -2, -1), (5, 5, 0))
    game = watch(box(*WALL), sign, floor=floor, entities=[lamp], wad="a.wad", sun="off", settings=settings)
    dark, lit, steady = (game.picture(each) for each in ("wait 6", "wait 12", "wait 12; r_flicker off"))
    dim, bright, unchanged = (game.color_at(each, (-1, 4, 1.6)).mean() for each in (dark, lit, steady))
    assert bright > 1.5 * dim and unchanged == pytest.approx(bright, abs=3)
    assert game.color_at(dark, (3, 4, 1.6))[0] < 60 and game.color_at(lit, (3, 4, 1.6))[0] > 150
