from functools import partial

import numpy as np
import pytest

from mozu.client.effects import particle_kinds, particles
from scenes import box, entity, room

WALL = box((-4, 4, 0), (4, 4.5, 5))
YARD = box((-10, -6, -1), (10, 16, 0))
ARMED = "god; ignoreall; give sniper; wait 70"
SHOT = "+aim; wait 30; +attack; wait 1; -attack; -aim"
in_both_pipelines = pytest.mark.parametrize("pipeline", ["shader", "fixed"])


@pytest.fixture
def watch(watch):
    return partial(watch, floor=YARD)


def changed(before, after):
    return np.abs(after - before).max(axis=2) > 24


def effects_of(game):
    return game.game.frontend.layers["effects"]


@in_both_pipelines
def test_a_bullet_raises_dust_that_clears_and_leaves_a_hole(watch, pipeline):
    game = watch(
        room((-4, -4, 0), (4, 1.5, 4)),
        entities=[entity("light", at=(0, -2, 3))],
        settings=[f"r_pipeline={pipeline}"],
    )
    game.run(ARMED)
    before = game.picture()
    dusty, settled = game.picture(f"{SHOT}; wait 8"), game.picture("wait 150")
    assert changed(before, dusty).sum() > 3 * changed(before, settled).sum() > 30
    assert (
        game.color_at(settled, (0, 1.5, 1.62), 1).sum()
        < 0.75 * game.color_at(before, (0, 1.5, 1.62), 1).sum()
    )


@in_both_pipelines
def test_a_muzzle_flash_lights_a_dark_room_for_a_moment(watch, pipeline):
    game = watch(room((-2, -2, 0), (2, 4, 3)), settings=[f"r_pipeline={pipeline}"])
    dark = game.picture(ARMED).mean()
    assert game.picture("+attack; wait 1; -attack").mean() > dark + 15
    assert game.picture("wait 120").mean() == pytest.approx(dark, abs=2)


def test_a_tracer_runs_from_the_muzzle_towards_the_aim(watch):
    game = watch(sun="off")
    dark = game.picture(ARMED)
    rows, columns = np.nonzero(changed(dark, game.picture("+attack; wait 1; -attack; wait 3")))
    assert len(rows) > 10
    assert np.hypot(rows - 90, columns - 160).min() < 10
    assert rows.mean() > 90 and columns.mean() > 160


def test_a_hole_moves_with_its_door(watch):
    door = entity("func_door", box((-1, 2, 0), (1, 2.4, 3)), angle=0, targetname="door", wait=-1)
    game = watch(WALL, entities=[door])
    unmarked = game.picture(ARMED)
    marked = game.picture(f"{SHOT}; fire door; wait 130; setpos 2 0 0; wait 1")
    assert (
        game.color_at(marked, (2, 2, 1.62), 1).sum() < 0.75 * unmarked[89:92, 159:162].mean(axis=(0, 1)).sum()
    )


@pytest.mark.parametrize("gore", ["on", "off"])
def test_blood_shows_only_with_gore(watch, gore):
    game = watch(WALL, settings=[f"gore={gore}"])
    red, green, blue = game.picture(f"{ARMED}; spawn npc_soldier 0 3 0 180; wait 20; {SHOT}; wait 5").T
    assert (((red > 2.2 * green) & (red > 2.2 * blue) & (red > 40)).sum() > 10) == (gore == "on")


@in_both_pipelines
def test_a_blast_is_fire_then_smoke_then_a_scorch(watch, pipeline):
    game = watch(settings=[f"r_pipeline={pipeline}"], sun="200 50")
    before = game.picture("god; give rocket; wait 90; lookat 0 11 0; wait 1")
    game.run("+attack; wait 1; -attack; events")
    blast = next(found for _ in range(60) if (found := game.events("wait 1", "explosion")))[0]["pos"]
    red, _, blue = game.picture("wait 12").T
    assert ((red > 200) & (red > 1.6 * blue)).sum() > 150
    higher = np.add(blast, (0, 0, 2.5))
    assert (
        game.color_at(game.picture("wait 60"), higher, 5).sum() < 0.8 * game.color_at(before, higher, 5).sum()
    )
    assert (
        game.color_at(game.picture("wait 240"), blast, 0).sum() < 0.7 * game.color_at(before, blast, 0).sum()
    )


@in_both_pipelines
def test_added_light_looks_the_same_in_either_order(watch, pipeline):
    def lit_by(near_color, far_color):
        game = watch(sun="off", settings=[f"r_pipeline={pipeline}"])
        pool = effects_of(game)._particles
        for color, distance in ((near_color, 5), (far_color, 10)):
            size = (0.1 * distance,) * 2
            glow = particle_kinds.ParticleKind(
                picture="glow", count=1, life=(9, 9), radius=size, color=color, glow=0.3, is_added=True
            )
            pool.emit((glow,), np.add(game.after()["eye"], (0, distance, 0)), (0, 0, 1))
        return game.picture("wait 5")[85:95, 155:165].mean(axis=(0, 1))

    red_first, green_first = lit_by((1, 0, 0), (0, 1, 0)), lit_by((0, 1, 0), (1, 0, 0))
    assert red_first == pytest.approx(green_first, abs=2)
    assert red_first[:2].min() > 100


def test_a_firefight_repeats_to_the_pixel_and_adds_few_draw_calls(watch):
    def fight():
        game = watch(WALL)
        calm = game.run("god; give lmg; wait 90; setang 0 20; wait 1; dump render")[0]["draw_calls"]
        picture = game.picture("+attack; wait 40")
        return picture, game.run("dump render")[0]["draw_calls"] - calm

    (first, added_calls), (second, _) = fight(), fight()
    assert np.array_equal(first, second)
    assert added_calls <= 10


def test_a_full_pool_keeps_the_newest(watch):
    game = watch()
    before, pool = game.picture("wait 1"), effects_of(game)._particles
    for _ in range(particles.CAPACITY // 50):
        pool.emit(particle_kinds.BLAST, (0, -40, 2), (0, 0, 1))
    pool.at_moment(1.0, 0)
    pool.emit(particle_kinds.BLAST, (0, 12, 1), (0, 0, 1))
    assert changed(before, game.picture("wait 70")).sum() > 1000


def test_the_damage_indicator_points_at_the_shooter_as_the_player_turns(watch):
    def red_arc_from_centre(picture):
        red, green, _ = picture[40:140, 110:210].transpose(2, 0, 1)
        return np.argwhere((red > 200) & (green < 110)).mean(axis=0) - 50

    game = watch(settings=["r_hud=on"])
    game.run("spawn npc_soldier 8 0 0 90")
    next(found for _ in range(300) if (found := game.events("wait 1", "hit")))
    down, right = red_arc_from_centre(game.picture("ignoreall; wait 2"))
    assert right > 25 and abs(down) < 10
    down, right = red_arc_from_centre(game.picture("setang 90 0; wait 2"))
    assert down > 25 and abs(right) < 10


def test_changing_weapon_shows_what_is_carried_for_a_while(watch):
    game = watch(WALL, settings=["r_hud=on"])
    calm = game.picture("give pistol; wait 150")[:45, 100:220]
    assert changed(calm, game.picture("give shotgun; wait 5")[:45, 100:220]).sum() > 500
    assert not changed(calm, game.picture("wait 150")[:45, 100:220]).any()
