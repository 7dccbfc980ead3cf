"""A lamp that circles the yard casts rays all round it, and a ball is swept until it touches something."""

import math

from courtyard import BLUE, RED, SUNLIGHT, YELLOW, ball, courtyard
from direct.showbase.ShowBase import ShowBase
from panda3d.core import LineSegs, Vec3

from mozu.panda import Collision, Shadows

base = ShowBase()
collision = Collision.from_node(courtyard(base))
Shadows(base, SUNLIGHT, distance=50)
lamp, swept = ball(base, base.render, (0, 0, 0), 0.3, YELLOW), ball(base, base.render, (0, 0, 0), 0.7, BLUE)


def cast(task):
    lamp.set_pos(-0.5 + 2.5 * math.cos(task.time / 2), 0.8 + math.sin(task.time / 2), 1)
    lines = LineSegs("rays")
    lines.set_color(*RED)
    lines.set_thickness(2)
    for number in range(120):
        end = (
            lamp.get_pos()
            + Vec3(math.cos(number * math.tau / 120), math.sin(number * math.tau / 120), -0.07) * 15
        )
        if hit := collision.ray(lamp, end):
            lines.move_to(lamp.get_pos())
            lines.draw_to(hit.pos)

    start, end = Vec3(-11, -7, 3), Vec3(0, -2 + math.sin(task.time), 0.5)
    swept.set_pos(collision.sweep(start, end, radius=0.7).pos)
    lines.set_color(*BLUE)
    lines.move_to(start)
    lines.draw_to(swept.get_pos())

    base.render.find_all_matches("rays").detach()
    drawn = base.render.attach_new_node(lines.create())
    drawn.set_light_off()
    drawn.hide(Shadows.CASTS)
    return task.cont


base.task_mgr.add(cast)
base.run()
