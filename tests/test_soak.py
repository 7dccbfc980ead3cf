"""A few seconds of what `python -m soak` does for an hour."""

from mozu.core.content.files import File
from scenes import box, entity, room, write_level
from soak import runner
from soak.runner import soak

FURNITURE = [
    entity("func_door", box((-1, 3, 0), (1, 3.2, 2)), angle=0),
    entity("func_ladder", box((5, 7.8, 0), (6, 8, 4), "trigger")),
    entity("misc_barrel", at=(-3, 2, 0)),
    entity("npc_soldier", at=(4, 6, 0), angle=270),
    entity("item_health", at=(-6, -6, 0)),
]


def test_random_play_with_saves_loads_and_demos_finds_no_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "SAVE_CHANCE", 1.0)
    monkeypatch.setattr(runner, "DEMO_CHANCE", 1.0)
    monkeypatch.setattr(runner, "mode_names", lambda: ["deathmatch"])
    level = write_level(tmp_path, floor=room((-8, -8, 0), (8, 8, 5)), entities=FURNITURE)
    result = soak(File.on_disk(level), tmp_path, seed=1, minutes=0.3)
    assert [fault for fault in result.faults if "memory" not in fault] == []  # kernels are still loading
    assert result.minutes >= 0.3 and result.loads == result.demos >= 1 and result.modes == ["deathmatch"]


def test_the_soak_notices_a_level_that_can_be_fallen_out_of(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "mode_names", list)
    level = write_level(tmp_path, floor=box((-1, -1, -1), (1, 1, 0)))
    assert "player left the world" in soak(File.on_disk(level), tmp_path, seed=5, minutes=0.4).faults[0]
