import numpy as np
import pytest

from gunplay import PEACE, hold
from mozu.level.collision import CollisionMask
from mozu.level.tone_mapping import inverse_tone_map
from mozu.sim.definitions.weapons import Blast, Smoke, Stun
from mozu.sim.physics.explosions import explode
from mozu.sim.physics.flashbangs import bang
from mozu.sim.physics.smoke import release_smoke, transmittance
from scenes import box, room
from squads import guard

YARD = box((-16, -6, -1), (16, 20, 0))
BACKDROP = box((-16, 16, 0), (16, 17, 14), "plaster")
HUT = room((-15, 2, 0), (-9, 7, 3), 0.05)
SOOT = Smoke(spreads=1.0, seconds=5.0, color=(0.0, 0.0, 0.0))  # black, so that it only takes light away
PATCH = 20  # pixels, which is less than a far puff is wide


def light_in(game, picture):
    """In the terms in which its pipeline blends."""
    return (picture / 255 if game.scene.is_fixed else inverse_tone_map(picture / 255) - 0.004).mean(axis=2)


def by_patch(values, side):
    rows, columns = values.shape
    return values.reshape(rows // side, side, columns // side, side).mean(axis=(1, 3))


def simulated(game, step=5):
    """The transmittance to what each patch shows; NaN for the sky."""
    eye, (wide, high) = game.sim.eye(game.sim.player), game.scene.viewpoint.spread
    shares = np.full((180 // step, 320 // step), np.nan)
    for row, column in np.ndindex(shares.shape):
        way = wide * ((column + 0.5) * step / 160 - 1), 1.0, high * (1 - (row + 0.5) * step / 90)
        if hit := game.sim.level.collision.trace(eye, np.add(eye, np.multiply(way, 60)), CollisionMask.SIGHT):
            shares[row, column] = transmittance(game.sim, eye, hit.position)
    return by_patch(shares, PATCH // step)


def picture_after(game, ticks):
    """The clock alone changes a cloud, so it is put forward without playing."""
    game.sim.state.tick += ticks - 1
    return game.picture("wait 1")


def check(game, moments):
    """Compares the patches where either the picture or the simulation has smoke, once it has cleared."""
    views = [(picture_after(game, ticks), simulated(game)) for ticks in moments]
    clear = np.maximum(light_in(game, picture_after(game, 200)), 1e-3)
    for picture, expected in views:
        drawn = by_patch(light_in(game, picture) / clear, PATCH)
        errors = (drawn - expected)[np.minimum(drawn, expected) < 0.9]
        assert len(errors) > 8 and abs(errors.mean()) < 0.025 and np.abs(errors).mean() < 0.06


@pytest.mark.parametrize("pipeline", ["shader", "fixed"])
def test_smoke_is_drawn_as_thick_as_it_is_from_outside_and_inside_and_not_beyond_a_wall(watch, pipeline):
    game = watch(BACKDROP, HUT, floor=YARD, sun="270 50", fog="off", settings=[f"r_pipeline={pipeline}"])
    for distance in (11.3, 0.8):
        release_smoke(game.sim, (0.4, distance, 0.05), SOOT)
        check(game, (40, 100, 80, 25))  # it grows, stands, thins, and is nearly gone

    explode(game.sim, (0.0, 9.0, 0.05), Blast(0, 8), None)
    game.sim.state.smoke["color"] = 0.0
    game.picture("wait 1")
    check(game, (95, 220))

    clear = game.picture("setpos -11 0.5 0; setang 30 -25; wait 1")[60:]
    release_smoke(game.sim, (-12.0, 2.3, 0.05), SOOT)
    assert max(np.abs(picture_after(game, 25)[60:] - clear).max() for _ in range(4)) <= 2


def test_a_flashbang_whites_the_view_out_or_gently_dims_it(watch):
    game = watch(BACKDROP, floor=YARD)

    def brightness():
        bang(game.sim, (0.0, 3.0, 0.05), "flashbang", Stun(blinds=3.0), None)
        return [picture_after(game, ticks).mean() for ticks in (1, 12, 12, 12, 110, 60)]

    clear, white = game.picture("wait 1").mean(), brightness()
    assert min(white[:4]) > 250 > white[4] > clear + 10 and white[5] == pytest.approx(clear, abs=4)
    game.run("gentle_flashes on")
    dim = brightness()
    assert clear + 4 > dim[0] > clear - 15 and dim[3] < 30 < dim[4] and dim[5] == pytest.approx(clear, abs=4)


def test_binoculars_magnify_inside_their_mask_and_leave_a_pointer_over_whom_they_mark(watch):
    game = watch(floor=box((-3, -3, -1), (3, 42, 0)), loadout="ak47 binoculars")
    game.picture(f"{PEACE}; r_hud on; {guard(1, 40, 0)} wait 1")
    plain = game.pixel_of((1, 40, 1))[1] - 160
    through = game.picture(f"{hold('binoculars')}; wait 70")
    assert game.pixel_of((1, 40, 1))[1] - 160 == pytest.approx(6 * plain, abs=6)
    assert through[85:95, :8].max() == 0 and through[45:55, 100:220].min() > 30
    red, green, _ = game.picture(f"{hold('binoculars')}; wait 2").T
    column, row = np.argwhere((red > 200) & (green < 100)).mean(axis=0)
    assert (row, column) == pytest.approx(game.pixel_of((1, 40, 1.9)), abs=7)
