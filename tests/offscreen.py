"""A game that is drawn off screen in this process, for tests that look at pixels."""

from contextlib import contextmanager
from functools import cache

import numpy as np

from mozu.app.frontend.render import RenderFrontend
from mozu.client.screen import Screen
from mozu.core.settings.store import Settings
from scenes import Player, write_level

SIZE = 320, 180
# Each different set of these costs the software renderer seconds of compiling, so most tests share one.
PLAIN = ("r_hud=off", "r_viewmodel=off", "r_antialias=0", "r_bloom=off", "r_shadow_size=1024")
PLAIN += ("r_adaptation=off",)  # so that two pictures' light can be compared


@cache
def screen():
    """Panda3D allows one to a process. Its pixels do not depend on what other tests leave in the cache."""
    (settings := Settings()).assign("r_compression", "off", "the tests")
    return Screen(settings, is_offscreen=True)


class Watcher(Player):
    def prepare(self):
        screen().win.set_size(*SIZE)
        self.game.frontend = RenderFrontend(self.game, screen())

    @property
    def scene(self):
        return self.game.frontend.scene

    def resize(self, width, height):
        screen().win.set_size(width, height)
        screen().draw()
        self.game.frontend.ui.canvas.fit()

    def picture(self, commands=""):
        """(rows, columns, 3) from 0 to 255, the top row first, after the commands."""
        self.run(commands)
        self.game.frontend.refresh()
        screen().draw()
        return self.last_picture()

    def last_picture(self):
        shot = screen().win.get_screenshot()
        pixels = np.frombuffer(bytes(shot.get_ram_image_as("RGB")), np.uint8)
        return pixels.reshape(shot.get_y_size(), shot.get_x_size(), 3)[::-1].astype(float)

    def pixel_of(self, point):
        """The row and column at which a point of the world is drawn."""
        width, height = screen().size
        x, y, z = self.scene.viewpoint.relative(tuple(point))
        focal = height / 2 / np.tan(np.radians(self.scene.viewpoint.vertical_fov) / 2)
        return int(height / 2 - focal * z / y), int(width / 2 + focal * x / y)

    def color_at(self, picture, point, radius=2):
        row, column = self.pixel_of(point)
        assert radius <= row < len(picture) - radius and radius <= column < picture.shape[1] - radius
        return picture[row - radius : row + radius + 1, column - radius : column + radius + 1].mean(
            axis=(0, 1)
        )

    def close(self):
        self.game.frontend.close()


@contextmanager
def watching(folder, *brushes, **options):
    """One game for a whole module of tests, none of which may use `watch`."""
    watcher = Watcher(write_level(folder, *brushes, **options), folder / "user", 1, (), PLAIN)
    yield watcher
    watcher.close()
    watcher.game.close()
