"""The visitor through which every pass over a Panda3D scene graph, by kind of node, goes."""

import panda3d.core as p3d


class NodeVisitor:
    """A pass has a method for each kind that it cares for, as in `visit_GeomNode(self, node, path)`.

    A node goes to the method of every class that it is of, its own first and `visit_PandaNode` after.
    """

    def visit(self, path: p3d.NodePath) -> None:
        node = path.node()
        for kind in type(node).__mro__:
            if method := getattr(self, f"visit_{kind.__name__}", None):
                method(node, path)

    def walk_all(self, top: p3d.NodePath) -> None:
        """Every node, the hidden too, and the shallowest first."""
        for path in (top, *top.find_all_matches("**/*")):
            self.visit(path)

    def walk_shown(self, top: p3d.NodePath) -> None:
        """Those that show, depth first. Of alternative children, the first or finest is taken."""
        self.visit(top)
        node, children = top.node(), list(top.children)
        if isinstance(node, p3d.LODNode):
            children = children[node.get_highest_switch() :][:1]
        elif isinstance(node, p3d.SwitchNode | p3d.SequenceNode):
            children = children[:1]
        for child in children:
            if not child.is_hidden():
                self.walk_shown(child)
