"""The Moving AI benchmark's grid maps as levels, one metre to a cell, and their published problems."""

import itertools

from scenes import box, level_text


def read_grid(path):
    return path.read_text().splitlines()[4:]


def grid_level(rows):
    """Each run of blocked cells is a wall, and a run that the next row repeats is the same wall."""
    walls, growing = [], {}
    for y, row in enumerate([*rows, ""]):
        groups = itertools.groupby(enumerate(row), key=lambda cell: cell[1] not in ".GS")
        runs = [[x for x, _ in cells] for is_wall, cells in groups if is_wall]
        continued = {(run[0], run[-1] + 1): growing.pop((run[0], run[-1] + 1), y) for run in runs}
        walls += [box((west, south, 0), (east, y, 3)) for (west, east), south in growing.items()]
        growing = continued
    return level_text(*walls, floor=box((0, 0, -1), (len(rows[0]), len(rows), 0)), start="")


def read_problems(path):
    """Start, goal and the optimal length on the grid."""
    problems = []
    for line in path.read_text().splitlines()[1:]:
        x, y, to_x, to_y, optimum = map(float, line.split()[4:])
        problems.append(((x + 0.5, y + 0.5, 0.0), (to_x + 0.5, to_y + 0.5, 0.0), optimum))
    return problems
