"""Two teams change yards through the same two gates, again and again."""

from courtyard import BLUE, RED, SUNLIGHT, courtyard, figure
from direct.showbase.ShowBase import ShowBase

from mozu.panda import Crowd, NavMesh, Shadows

base = ShowBase()
crowd = Crowd(NavMesh.from_node(courtyard(base, eye=(-6, -19, 18), target=(-1.5, -0.7, 0))))
Shadows(base, SUNLIGHT, distance=50)

ends = {}
for row in range(8):
    for column in range(3):
        west, east = (-11.2 + 1.1 * column, row - 7, 0), (6.3 + 1.1 * column, row - 7.5, 0)
        for color, places in ((RED, [west, east]), (BLUE, [east, west])):
            ends[crowd.add(figure(base, places[0], color), speed=3)] = places


def walk(task):
    if all(agent.status != "walking" for agent in crowd.agents):
        print("off they go")
        for agent, places in ends.items():
            places.reverse()
            agent.go_to(places[0])
    crowd.update(base.clock.dt)
    return task.cont


base.task_mgr.add(walk)
base.run()
