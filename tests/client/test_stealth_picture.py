"""Lamps going out, flashlights, leaves and the stealth HUD, as they are drawn."""

import numpy as np
import pytest

from huds import items
from mozu.client.audio.stealth_sounds import StealthSounds
from mozu.sim.ai.visibility import clearness, is_in_view
from offscreen import PLAIN, Watcher
from scenes import box, entity, room, write_level
from terrains import blank_cells, terrain

ROOM = room((-3, -1, 0), (3, 7, 3))
TUBE = box((-1.9, 4.9, 2.9), (-1.1, 5.1, 3), "light_panel")
PIPELINES = {"per pixel": (), "baked": ("r_baked=on",), "fixed": ("r_pipeline=fixed",)}


def lamp(x, name, z=2.5, **keys):
    return entity("light", at=(x, 5, z), light=150, targetname=name, **keys)


@pytest.fixture
def watch(tmp_path):
    watchers = []

    def watch(*brushes, settings=(), level=None, **options):
        while watchers:
            watchers.pop().close()
        level = level or write_level(
            tmp_path, *brushes, **{"floor": box((-6, -4, -1), (6, 14, 0)), **options}
        )
        watchers.append(Watcher(level, tmp_path, overrides=(*PLAIN, *settings)))
        watchers[0].run("god; wait 20")
        return watchers[0]

    yield watch
    watchers.pop().close()


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    """Side by side: with two lamps that can go out, with only the second, and with neither."""
    lamps = [(0, -1.5, "tube"), (0, 1.5, "shade"), (8, 1.5, "")]
    entities = [
        lamp(x + aside, name, health=int(bool(name)), z=1.9 if aside > 0 else 2.5) for x, aside, name in lamps
    ]
    entities.append(
        entity("misc_model", at=(1.5, 5, 3), model="models/props/lamp_hanging.bam", solid=0, merge=1)
    )
    for x in (0, 8, 16):
        entities += [
            entity("misc_model", at=(x + aside, 4, 0), model="models/props/crate.bam", merge=int(aside > 0))
            for aside in (-1.5, 1.5)
        ]
    walls = [room((x - 3, -1, 0), (x + 3, 7, 3)) for x in (0, 8, 16)]
    return write_level(tmp_path_factory.mktemp("rooms"), *walls, TUBE, floor="", entities=entities, sun="off")


@pytest.mark.parametrize("pipeline", PIPELINES)
def test_a_room_with_a_lamp_out_looks_as_one_built_without_it_and_a_flashlight_lights_it(
    watch, rooms, pipeline
):
    player, below_the_fittings = watch(level=rooms, settings=PIPELINES[pipeline]), np.s_[80:]

    def difference(picture, other):
        return np.abs(picture - other)[below_the_fittings].mean()

    one, none, lit = (player.picture(f"setpos {x} 0 0; wait 1") for x in (8, 16, 0))
    assert difference(player.picture("fire tube"), one) < 0.2 * difference(lit, one)
    assert np.abs(player.picture("fire tube") - lit).max() <= 1
    dark = player.picture("fire tube; lookat 1.5 5 2.2; +attack; wait 1; -attack; wait 150; setang 0 0")
    assert difference(dark, none) < 0.05 * difference(lit, none)
    for glass in ((-1.5, 4.9, 2.94), (1.5, 5, 2.19)):
        assert player.color_at(lit, glass, 0).min() > 200 > 60 > player.color_at(dark, glass, 0).max()
    beam = player.picture("flashlight; wait 1")
    assert player.color_at(beam, (0, 7, 1.6)).mean() > player.color_at(dark, (0, 7, 1.6)).mean() + 60
    assert player.color_at(beam, (3, 3.5, 1.6)).mean() < player.color_at(dark, (3, 3.5, 1.6)).mean() + 6
    assert difference(player.picture("flashlight; wait 1; save a; load a"), dark) < 0.5


def test_terrain_and_what_grows_on_it_go_dark_with_their_lamp(watch, tmp_path):
    objects = blank_cells(8, 8)
    objects[5, 4, 0] = 3  # a bush
    ground = terrain(tmp_path, "a", np.zeros((9, 9)), at=(-4, -1, 0), objects=objects)
    light = entity("light", at=(0, 3, 3), targetname="lamp")
    player = watch(entities=[ground, light], floor="", sun="off", settings=PIPELINES["baked"])
    bush = np.add(player.sim.level.landscape.stands[0].placings[0, :3], (0, -0.3, 0.5))
    for change in ("setang 0 -15", "fire lamp; r_pipeline fixed"):
        lit, dark = player.picture(f"{change}; wait 1"), player.picture("fire lamp")
        for place in ((-1.5, 3, 0), bush):
            assert player.color_at(dark, place, 5).mean() < 0.5 * player.color_at(lit, place, 5).mean()


def test_a_post_and_a_man_cast_shadows_in_another_players_beam(watch):
    player = watch(ROOM, box((-0.6, 3, 0), (-0.3, 3.2, 3)), sun="off")
    player.run("ignoreall; join kei; spawn npc_soldier 0.6 3.5 0 180; flashlight; wait 20; possess kei")
    picture = player.picture("setpos -2.5 4.5 0; lookat 0 7 1.3; wait 2")
    post, between, man = (player.color_at(picture, (x, 7, 1.1), 1).mean() for x in (-0.9, 0.2, 1.45))
    assert between > 2 * max(post, man)


@pytest.mark.parametrize("plant", ["bush", "tree_maple", "susuki"])
def test_a_plant_hides_about_as_much_as_it_covers_in_the_picture(watch, plant):
    wall = box((-6, 12, 0), (6, 12.5, 9), "light_panel")
    model = entity("misc_model", at=(0, 6, 0), angle=90, model=f"models/props/{plant}.bam")
    player = watch(wall, entities=[model], sun="off", settings=("fov=60",))
    player.resize(640, 360)
    is_open = player.picture("+crouch; setang 0 12; wait 40").min(axis=2) > 200
    eye, seen, drawn = tuple(player.after()["eye"]), [], []
    for x in np.arange(-3, 3, 0.5):
        for z in np.arange(0.4, 7, 0.5):
            (row, column), point = player.pixel_of((x, 12, z)), (x, 11.9, z)
            drawn.append(is_open[row - 6 : row + 7, column - 6 : column + 7].mean())
            seen.append(clearness(player.sim, eye, point) * is_in_view(player.sim, eye, point))
    seen, drawn = np.array(seen), np.array(drawn)
    is_covered = np.minimum(seen, drawn) < 0.97
    assert is_covered.sum() >= 10
    assert seen[is_covered].mean() == pytest.approx(drawn[is_covered].mean(), abs=0.1)
    assert np.abs(seen - drawn)[is_covered].mean() < 0.17


def test_a_mark_points_to_a_soldier_who_is_noticing_and_turns_from_white_to_amber_to_red(watch):
    player, colors, cues = watch(sun="off", settings=("r_hud=on",)), [], []
    sounds = StealthSounds(player.game.settings)
    assert "awareness" not in items(player, "setpos 4 8 0; spawn npc_soldier -4 8 0 -90")
    while not player.sim.state.creatures[1].mind.sees:
        player.run("wait 1")
        cues += sounds.cues(player.game.frontend.viewer, [])
        if player.sim.state.tick % 20 == 0 or player.sim.state.creatures[1].mind.sees:
            picture = player.picture("wait 6" * player.sim.state.creatures[1].mind.sees)
            left, top, right, bottom = items(player)["awareness"]["rect"]
            assert right < 150 and top < 90 < bottom
            pixels = picture[top:bottom, left:right].reshape(-1, 3)
            red, green, blue = pixels[pixels[:, 0].argmax()]
            colors.append("white" if blue > 0.8 * red else "amber" if green > 0.55 * red else "red")
    assert list(dict.fromkeys(colors)) == ["white", "amber", "red"]
    assert [cue.name for cue in cues][:2] == ["noticed", "suspected"]
    assert "awareness" not in items(player, "hud_awareness off")


def test_dump_hud_gives_the_panels_on_show_and_the_eye_opens_in_the_light(watch):
    player = watch(sun="off", entities=[lamp(0, "lamp", off=1)], settings=("r_hud=on",))
    shown = items(player, "setpos 0 4 0; setang 180 60; wait 30")
    assert "100" in shown["health"]["text"] and "use_prompt" not in shown
    left, top, right, bottom = shown["visibility"]["rect"]
    shut, wide = (player.picture(f"{each}; wait 40")[top:bottom, left:right] for each in ("", "fire lamp"))
    assert wide.sum() > 1.2 * shut.sum()
    assert items(player, "r_hud off") == {}
