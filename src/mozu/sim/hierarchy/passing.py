"""What a creature or a loose thing carries is never in its own way."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from mozu.sim.physics.loose.things import update_hulls
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature, entity_id

_NOTHING = nullcontext()


def past_own_load(sim: Simulation, creature: Creature | None) -> AbstractContextManager[None]:
    """For his own bullets."""
    carriers = sim.hierarchy.carriers
    if not (carriers and creature):
        return _NOTHING
    return _hidden(
        sim, [entity_id(each) for each, above in carriers.items() if each < 0 and creature.id in above]
    )


def apart_from_loose_loads(sim: Simulation) -> AbstractContextManager[None]:
    """For the rigid bodies' solver, which would have a crate shove itself along by what is tied to it."""
    rows = sim.hierarchy.carried_rows
    return (
        _hidden(sim, sim.state.loose["entity"][rows].tolist(), are_hulls_hidden=False) if rows else _NOTHING
    )


@contextmanager
def _hidden(sim: Simulation, numbers: list[int], are_hulls_hidden: bool = True) -> Iterator[None]:
    bvh, loose, layout = sim.level.collision.bvh, sim.state.loose, sim.loose
    rows = [layout.rows[each] for each in numbers if each in layout.rows]
    parts = [part for each in numbers if (part := sim.level.entities[each].part)]
    roots, were_gone = bvh.roots[parts], loose["is_gone"][rows]
    bvh.roots[parts], loose["is_gone"][rows] = -1, True
    if rows and are_hulls_hidden:
        update_hulls(sim)
    try:
        yield
    finally:
        bvh.roots[parts], loose["is_gone"][rows] = roots, were_gone
        if rows:
            update_hulls(sim)
