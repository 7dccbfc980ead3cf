"""W, A, S and D walk, Space jumps and C crouches. The character leaves a trail."""

from courtyard import RED, SUNLIGHT, YELLOW, ball, courtyard, figure
from direct.showbase.InputStateGlobal import inputState
from direct.showbase.ShowBase import ShowBase
from panda3d.core import Vec3

from mozu.panda import CharacterController, Collision, Shadows

base = ShowBase()
collision = Collision.from_node(courtyard(base))
Shadows(base, SUNLIGHT, distance=50)
body = figure(base, (10.5, -4, 0), RED)
player = CharacterController(collision, body, radius=0.35, height=1.75)
trail = [ball(base, base.render, body.get_pos(), 0.09, YELLOW) for _ in range(60)]

for key in "wasdc":
    inputState.watchWithModifiers(key, key)
base.accept("space", player.jump)


def walk(task):
    held = inputState.isSet
    player.height = 1.1 if held("c") else 1.75
    player.move(Vec3(held("d") - held("a"), held("w") - held("s"), 0).normalized() * 4, base.clock.dt)
    if player.pos.z < -20:
        player.pos = (10.5, -4, 0)
    body.set_sz(player.height / 1.75)
    if body.get_distance(trail[-1]) > 0.4:
        trail.append(trail.pop(0))
        trail[-1].set_pos(player.pos)
    base.camera.set_pos(player.pos + Vec3(-4, -14, 6))
    base.camera.look_at(player.pos + Vec3(3, -1, -1))
    return task.cont


base.task_mgr.add(walk)
base.run()
