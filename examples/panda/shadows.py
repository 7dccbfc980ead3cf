"""One sun's shadows, sharp at the camera's feet and still there 150 m away, as the day goes by."""

import random

from courtyard import CLAY, GREEN, RED, SKY, ball, box, courtyard, figure
from direct.showbase.ShowBase import ShowBase
from panda3d.core import Fog, Vec3

from mozu.panda import Shadows

base = ShowBase()
scene = courtyard(base, eye=(-17, -5, 5.5), target=(0, 7, 0))
base.camLens.set_fov(62)
figure(base, (-9.5, -0.3, 0), RED)
box(base, scene, (-500, -500, -1.2), (1000, 1000, 1), (0.62, 0.72, 0.46))
rng = random.Random(4)
for _ in range(160):
    x, y, size = rng.uniform(-20, 130), rng.uniform(-20, 110), rng.uniform(1.2, 2.2)
    if x > 16 or y > 12:
        box(base, scene, (x - 0.15, y - 0.15, -0.2), (0.3, 0.3, 2 * size), CLAY)
        ball(base, scene, (x, y, 2.3 * size), size, GREEN)
haze = Fog("haze")
haze.set_color(*SKY)
haze.set_exp_density(0.005)
base.render.set_fog(haze)

shadows = Shadows(base, (0.6, -0.9, -0.85), distance=150, cascades=4)
shadows.sun.hprInterval(60, shadows.sun.get_hpr() + Vec3(360, 0, 0)).loop()
base.run()
