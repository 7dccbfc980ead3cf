import numpy as np
import pytest
from PIL import Image

from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.svg import read_svg
from scenes import box, entity

RETICLE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">
<rect x="60" y="20" width="10" height="5" fill="#0f0"/></svg>"""


def red_width(picture, row, columns):
    strip = picture[row, columns]
    return int((strip[:, 0] > 2 * strip[:, 1] + 20).sum())


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
@pytest.mark.parametrize(("weapon", "power"), [("m16a2", 4), ("sniper", 8)])
def test_the_world_is_magnified_inside_the_lens_and_not_outside(watch, tmp_path, pipeline, weapon, power):
    Image.new("RGB", (4, 4), (220, 0, 0)).save(tmp_path / "red.png")
    posts = box((0.2, 20, 0), (0.7, 20.1, 9), "red"), box((-14, 20, 0), (-12, 20.1, 9), "red")
    player = watch(
        *posts,
        floor=box((-4, -4, -1), (4, 4, 0)),
        sun="270 30",
        settings=[f"r_pipeline={pipeline}", "r_viewmodel=on"],
    )
    player.resize(960, 540)
    hip, aimed = player.picture(f"give {weapon}; wait 70"), player.picture("+aim; wait 30")
    true_width = 0.5 / 20 * 270 / np.tan(np.radians(player.scene.viewpoint.vertical_fov) / 2)
    assert red_width(hip, 220, slice(400, 640)) == pytest.approx(true_width, abs=1)
    assert red_width(aimed, 220, slice(400, 640)) / true_width == pytest.approx(power, rel=0.04)
    assert red_width(hip, 220, slice(0, 250)) > 40
    assert red_width(aimed, 220, slice(0, 250)) == red_width(hip, 220, slice(0, 250))


def test_a_reticle_keeps_its_canvas_and_is_as_sharp_4_km_from_the_origin(watch, tmp_path):
    (tmp_path / "mod" / "textures" / "reticles").mkdir(parents=True)
    (tmp_path / "mod" / "textures" / "reticles" / "sniper.svg").write_text(RETICLE)
    far = {
        "floor": box((3996, 3996, -1), (4004, 4004, 0)),
        "start": entity("info_player_start", at=(4000, 4000, 1)),
    }
    player = watch(mods=[tmp_path / "mod"], settings=["r_viewmodel=on", "r_scale=0.5"], **far)
    player.resize(960, 540)
    picture = player.picture("give sniper; wait 70; +aim; wait 30")
    rows, columns = np.nonzero((picture == (0, 255, 0)).all(axis=2))
    lens = 10 * (np.ptp(columns) + 1)
    assert lens > 250 and len(rows) == (np.ptp(rows) + 1) * (np.ptp(columns) + 1)
    assert (columns.min() - 480, 270 - rows.min()) == pytest.approx((0.1 * lens, 0.3 * lens), abs=5)


@pytest.mark.parametrize("name", ["bootstrap_crosshair2.svg", "feather_crosshair.svg"])
def test_other_peoples_reticles_are_drawn_at_any_size_with_smooth_edges(public_data, name):
    alpha = read_svg(File.on_disk(public_data / "svg" / name), 1300)[..., 3].astype(int)
    assert 0.1 < (alpha == 255).mean() < 0.5
    assert 0 < ((alpha > 0) & (alpha < 255)).mean() < 0.02
    assert np.abs(alpha - alpha[::-1, ::-1]).mean() < 1


def test_a_broken_reticle_is_named(tmp_path):
    (tmp_path / "cut.svg").write_text(RETICLE[:-20])
    with pytest.raises(ContentError, match=r"cut\.svg.*not a usable SVG"):
        read_svg(File.on_disk(tmp_path / "cut.svg"), 64)
