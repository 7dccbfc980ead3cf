import numpy as np
import pytest
from PIL import Image

from mozu.level.tone_mapping import inverse_tone_map
from scenes import box, box_faces, brush, entity, room

GROUND = box((-14, -14, -1), (14, 14, 0), "plaster")
NIGHT = {"floor": GROUND, "sun": "off"}
ABOVE = "noclip; setpos 0 0 10; setang 0 -90"
both_pipelines = pytest.mark.parametrize("pipeline", ["r_pipeline=shader", "r_pipeline=fixed"])


@both_pipelines
def test_a_lamp_lights_in_its_colour_fades_with_distance_and_stops_at_a_thin_wall(watch, pipeline):
    lamp = entity("light", at=(0, 0, 2), _color="255 40 20")
    player = watch(box((1.5, -14, 0), (1.6, 14, 4)), entities=[lamp], settings=[pipeline], **NIGHT)
    picture = player.picture(ABOVE)
    under, far, behind, dark = (
        player.color_at(picture, (x, y, 0)) for x, y in ((0, 0), (-6, 0), (3.2, 0), (8, 4))
    )
    assert under[0] > 150 and under[0] > 2 * under[2]
    assert dark[0] + 15 < far[0] < under[0] - 40
    assert behind[0] <= dark[0] + 3


@both_pipelines
def test_a_spot_lights_only_its_cone_with_a_soft_edge(watch, pipeline):
    spot = entity("light_spot", at=(0, 0, 5), angles="90 0 0", cone=60)
    player = watch(entities=[spot], settings=[pipeline], **NIGHT)
    picture = player.picture(ABOVE)
    inside, edge, outside, dark = (player.color_at(picture, (x, 0, 0), 1).mean() for x in (0, 2.4, 4.2, 8))
    assert inside - 20 > edge > outside + 20
    assert outside <= dark + 12


def test_of_hundreds_of_lamps_twelve_shine_on_one_place(watch):
    elsewhere = [entity("light", at=(x, y, 1), light=30) for x in range(30, 90, 3) for y in range(-15, 15, 3)]
    brightness = []
    for count in (8, 12):
        ring = [entity("light", at=(np.cos(turn), np.sin(turn), 1.5), light=60) for turn in range(count)]
        player = watch(entities=ring + elsewhere, **NIGHT)
        brightness.append(player.color_at(player.picture(ABOVE), (0, 0, 0)).mean())
    assert brightness[1] > brightness[0] + 8


@both_pipelines
def test_a_room_is_darker_than_the_street_and_its_corner_darker_than_its_floor(watch, pipeline):
    awning = box((4, -4, 3), (12, 4, 3.2))
    player = watch(
        room((-10, -4, 0.01), (-2, 4, 3), texture="plaster"),
        awning,
        floor=GROUND,
        settings=[pipeline],
        sun="0 89",
    )
    shade = player.color_at(player.picture("setpos 2 0 0; lookat 5 0 0"), (5, 0, 0)).mean()
    inside = player.picture("setpos -4 -2 0; lookat -8 2 0")
    middle, corner = (player.color_at(inside, point, 1).mean() for point in ((-6, 0, 0), (-9.9, 3.9, 0.05)))
    assert shade > middle * 1.3 and middle > corner * 1.3


def test_a_normal_map_leans_the_same_way_in_the_world_as_its_mirrored_texture_says(watch, tmp_path):
    Image.new("RGB", (8, 8), (150, 150, 150)).save(tmp_path / "leaning.png")
    Image.new("RGB", (8, 8), (204, 128, 230)).save(tmp_path / "leaning_normal.png")  # towards +u
    plain, mirrored = (brush(box_faces((x, -2, 0), (x + 3, 2, 0.1)), "leaning") for x in (-3, 0))
    player = watch(plain, mirrored.replace("0.125 0.125", "-0.125 0.125"), floor=GROUND, sun="0 30")

    def sides(commands):
        picture = player.picture(commands)
        return [player.color_at(picture, (x, 0, 0.1)).mean() for x in (-1.5, 1.5)]

    (towards, away), (flat, also_flat) = sides(ABOVE), sides("r_bump off")
    assert towards > flat + 10 and away < flat - 30
    assert flat == pytest.approx(also_flat, abs=6)


@both_pipelines
@pytest.mark.parametrize(
    ("fog", "shares"),
    [("linear 160 640", (0.0, 0.5)), ("exp 0.004", (0.4, 0.8)), ("exp2 0.004", (0.23, 0.92))],
)
def test_fog_thickens_by_its_law_and_meets_the_sky_without_a_seam(watch, tmp_path, pipeline, fog, shares):
    Image.new("RGB", (4, 4)).save(tmp_path / "soot.png")
    posts = box((-1.5, 4, 0), (-0.5, 5, 3), "soot"), box((1, 12.4, 0), (3, 13, 3), "soot")
    player = watch(
        *posts,
        fog=fog,
        fog_color="0.6 0.2 0.2",
        sun="off",
        settings=[pipeline],
        floor=box((-90, -4, -1), (90, 90, 0)),
    )
    picture = player.picture()
    seen = [player.color_at(picture, point)[0] / 255 for point in ((-0.7, 4, 1.6), (1.6, 12.4, 1.6))]
    if "shader" in pipeline:  # where fog is mixed as light
        seen = inverse_tone_map(seen) / inverse_tone_map(0.6) * 0.6
    assert np.divide(seen, 0.6) == pytest.approx(shares, abs=0.06)
    assert picture[84:95, 240:] == pytest.approx(np.broadcast_to((153, 51, 51), (11, 80, 3)), abs=3)


@both_pipelines
def test_the_day_has_a_sun_and_clouds_and_the_night_is_dark(watch, pipeline):
    player = watch(floor=GROUND, sun="90 60", settings=[pipeline])
    day = player.picture("setang 0 60")
    blueness = day[..., 2] - day[..., 0]
    assert day[90, 160].min() > 225 and blueness.max() > 60 and (blueness < 15).mean() > 0.05
    night = watch(settings=[pipeline], **NIGHT).picture("setang 180 60")
    assert night.mean() < 45 and night.max() > night.mean() + 40


def test_only_what_is_too_bright_for_the_screen_blooms(watch):
    player = watch(box((-0.3, 4, 1.3), (0.3, 4.1, 1.9), "light_panel"), **NIGHT)
    glow = player.picture("r_bloom on") - player.picture("r_bloom off")
    assert glow[90, 176].mean() > 8
    assert np.abs(glow[:, :60]).max() <= 1
