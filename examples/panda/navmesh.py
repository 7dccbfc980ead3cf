"""A path across a scene, which goes round by the other gate whenever a crate shuts the near one."""

from courtyard import RED, SLATE, SUNLIGHT, YELLOW, ball, box, courtyard, figure
from direct.showbase.ShowBase import ShowBase

from mozu.panda import NavMesh, Shadows

base = ShowBase()
scene = courtyard(base)
Shadows(base, SUNLIGHT, distance=50)
start, goal = figure(base, (-10.5, 0.8, 0), RED), ball(base, base.render, (6, 6, 2.4), 0.4, YELLOW)
crate = box(base, base.render, (-3.5, 1.3, 0), (1.8, 1.9, 1.3), SLATE)

mesh = NavMesh.from_node(scene, radius=0.35, height=1.75, step=0.57, slope=46)
mesh.draw(base.render)


def move_the_crate(task):
    if mesh.obstacles:
        mesh.obstacles[0].remove()
        crate.hide()
    else:
        mesh.add_obstacle(crate)
        crate.show()
    path = mesh.path(start, goal)
    print(f"found: {path.found}, {path.length:.1f} m")
    base.render.find_all_matches("path").detach()
    mesh.draw_path(base.render, path)
    task.delay_time = 2
    return task.again


base.task_mgr.do_method_later(0, move_the_crate, "crate")
base.run()
