"""Reading posed bodies out of a game or a clip."""

import numpy as np

from mozu.sim.characters.poses import placement, pose_all


def poses(sim):
    return pose_all(sim.catalog.characters, sim.state.creatures)


def joints(game, number=0):
    """Each bone's (4, 4) place in the world."""
    creature = game.sim.state.creatures[number]
    names = game.sim.catalog.characters.person(creature.model).build.skeleton.names
    return dict(zip(names, placement(creature.anim) @ poses(game.sim)[number], strict=True))


def film(game, ticks, number=0):
    """`joints` after each of so many ticks."""
    frames = []
    for _ in range(ticks):
        game.run("wait 1")
        frames.append(joints(game, number))
    return frames


def soles(frames, side):
    """(frames, 2, 3): the heel and the ball of one foot."""
    return np.array(
        [
            (each[f"foot_{side}"] @ (0, -0.07, -0.095, 1), each[f"toe_{side}"] @ (0, 0, -0.03, 1))
            for each in frames
        ]
    )[..., :3]


def slides(frames, carried=(0, 0, 0)):
    """Metres that a foot moved in each frame that it spent at z = 0, with the model `carried` along."""
    found = []
    for side in "lr":
        points = soles(frames, side) + np.outer(range(len(frames)), carried)[:, None]
        is_down = (points[1:, :, 2] < 0.004) & (points[:-1, :, 2] < 0.004)
        moved = np.where(is_down, np.linalg.norm(np.diff(points[..., :2], axis=0), axis=2), np.inf).min(1)
        found += moved[is_down.any(1)].tolist()
    return np.array(found)


def skinned(mesh, skeleton, pose):
    """(vertices, 3)"""
    matrices = (skeleton.skin_matrices(pose)[mesh.joints] * mesh.weights[..., None, None]).sum(1)
    return np.einsum("vij,vj->vi", matrices[:, :3, :3], mesh.positions) + matrices[:, :3, 3]


def limit_breaches(frame, rest):
    """The joints in this frame that are beyond what a body can do. `rest` is the frame of the rest pose."""

    def turn(child, parent):
        return frame[parent][:3, :3].T @ frame[child][:3, :3]

    def degrees(matrix):
        return np.degrees(np.arccos(np.clip((matrix.trace() - 1) / 2, -1, 1)))

    limits = {("spine", "hips"): 60, ("chest", "spine"): 60, ("head", "chest"): 85}
    breaches = []
    for side in "lr":
        for limb, most in ((("thigh", "shin", "foot"), 155), (("upper_arm", "forearm", "hand"), 150)):
            top, middle, end = (f"{bone}_{side}" for bone in limb)
            upper, lower = (rest[b][:3, 3] - rest[a][:3, 3] for a, b in ((top, middle), (middle, end)))
            hinge = np.cross(upper, lower) / np.linalg.norm(np.cross(upper, lower))
            lower = turn(middle, top) @ lower / np.linalg.norm(lower)
            bend = np.degrees(np.arctan2(np.cross(upper, lower) @ hinge, upper @ lower))
            if not -1 <= bend <= most or abs(lower @ hinge) > np.sin(np.radians(20)):
                breaches.append((middle, bend, lower @ hinge))
        limits |= {(f"foot_{side}", f"shin_{side}"): 80, (f"hand_{side}", f"forearm_{side}"): 100}
        limits[f"thigh_{side}", "hips"] = 145
    return breaches + [
        (bones, degrees(turn(*bones))) for bones, most in limits.items() if degrees(turn(*bones)) > most
    ]
