import numpy as np

from mozu.sim.events import Callout
from scenes import box


def amber_pixels(picture):
    red, green, blue = np.moveaxis(picture[len(picture) // 2 :].astype(float), 2, 0)
    return int(((red > 1.15 * green) & (green > 1.5 * blue)).sum())


def test_a_call_out_is_a_subtitle_for_a_while_if_it_is_near(watch):
    game = watch(floor=box((-12, -12, -1), (12, 12, 0)), settings=["r_hud=on"])

    def after_call_from(distance):
        game.sim.tell(Callout("guard", 1, "callout.suppress.1", (distance, 0.0, 1.6), "enemy"))
        return amber_pixels(game.picture("wait 2"))

    plain = after_call_from(60.0)
    assert after_call_from(10.0) > plain + 30
    assert amber_pixels(game.picture("wait 170")) == plain
