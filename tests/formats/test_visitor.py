import panda3d.core as p3d

from mozu.formats.panda.visitor import NodeVisitor


class Census(NodeVisitor):
    def __init__(self):
        self.seen = []

    def visit_GeomNode(self, node, _path):
        self.seen.append(node.name)

    def visit_Light(self, node, _path):
        self.seen.append(f"{node.name} as a light")

    def visit_Spotlight(self, node, _path):
        self.seen.append(f"{node.name} as a spotlight")


def test_a_node_is_visited_as_each_kind_that_it_is_its_own_first():
    top, census = p3d.NodePath(p3d.Spotlight("torch")), Census()
    top.attach_new_node("empty").attach_new_node(p3d.PointLight("bulb"))
    census.walk_shown(top)
    assert census.seen == ["torch as a spotlight", "torch as a light", "bulb as a light"]


def test_only_a_walk_of_all_meets_what_is_hidden_coarse_or_switched_off():
    top, shown, everything = p3d.NodePath("top"), Census(), Census()
    top.attach_new_node(p3d.GeomNode("hidden")).hide()
    switch, levels = top.attach_new_node(p3d.SwitchNode("")), top.attach_new_node(p3d.LODNode(""))
    for name in ("on", "off"):
        switch.attach_new_node(p3d.GeomNode(name))
    for name, reach in (("coarse", (50, 10)), ("fine", (10, 0))):
        levels.attach_new_node(p3d.GeomNode(name))
        levels.node().add_switch(*reach)
    shown.walk_shown(top)
    everything.walk_all(top)
    assert shown.seen == ["on", "fine"]
    assert sorted(everything.seen) == ["coarse", "fine", "hidden", "off", "on"]
