import pytest

from pads import Hands
from scenes import box, write_level

SMALL = box((-9, -9, -1), (9, 9, 0))


@pytest.fixture
def hands(watch, tmp_path):
    """In the first of two tiny missions, which a dropped mod has made the campaign."""
    mod = tmp_path / "user/mods/tiny"
    for folder in ("maps", "config"):
        (mod / folder).mkdir(parents=True)
    (mod / "config/campaign.toml").write_text('training = "range"\nmissions = ["one", "two"]')
    first = write_level(mod / "maps", name="one", floor=SMALL, next="two", loadout="uzi")
    write_level(mod / "maps", name="two", floor=SMALL, loadout="pistol")
    return Hands(watch(level=first, settings=("r_pipeline=fixed", "r_hud=on")))
