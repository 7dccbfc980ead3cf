import pytest

from edges import survey
from mozu.level.level import find_level, load_level
from scenes import box, write_level

PACES = {"yard": 1, "pumphouse": 1, "town": 1, "works": 1, "dam": 1, "range": 2, "tarn": 2, "valley": 2}


@pytest.mark.parametrize("name", PACES)
def test_what_stops_a_walker_in_a_shipped_level_can_be_seen(name):
    found = survey(load_level(find_level(name)), PACES[name])
    assert found.outer * found.pace > 150 and found.share < 0.01, found.unseen


@pytest.mark.parametrize(
    ("height", "has_clip", "share"), [(3, True, 0), (1.5, True, 0.25), (0.1, False, 0.25)]
)
def test_the_survey_finds_clip_over_a_wall_that_could_be_climbed_and_the_void(
    tmp_path, height, has_clip, share
):
    walls = [box((-6, -6, 0), (6, -5, 3)), box((-6, -5, 0), (-5, 9, 3)), box((5, -5, 0), (6, 9, 3))]
    north = [box((-5, 5, 0), (5, 9, height)), box((-5, 5, 0), (5, 6, 9), "clip") * has_clip]
    floor = box((-6, -6, -1), (6, 9, 0))
    found = survey(load_level(find_level(str(write_level(tmp_path, *walls, *north, floor=floor)))), 1)
    assert found.share == pytest.approx(share, abs=0.05)
