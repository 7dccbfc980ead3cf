"""Calls that fill some space: with a trigger, or with smoke."""

from typing import Annotated

import msgspec

from mozu.core.content.tables import Record
from mozu.core.errors import CommandError, did_you_mean
from mozu.script.api.call import DEAR, VERY_DEAR, Place, call
from mozu.script.api.names import Name, NewName, about
from mozu.sim.angles import ahead
from mozu.sim.definitions.weapons import Smoke
from mozu.sim.entities.dispatch import named
from mozu.sim.physics.smoke import release_smoke
from mozu.sim.simulation import Simulation
from mozu.sim.state.story import MAX_VOLUMES, Feeling, Volume
from mozu.sim.story.lookup import point_of
from mozu.sim.story.volumes import visitors

_Length = Annotated[float, msgspec.Meta(gt=0, le=1e5)]
_Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
_USUAL = Smoke()


class Shape(Record, frozen=True):
    """A sphere if it has a `radius`, or a box if it has a `size`."""

    at: Annotated[Place, about("Its middle. It moves with what that names.")]
    radius: _Length | None = None
    size: Annotated[tuple[_Length, _Length, _Length] | None, about("Along X, Y and Z.")] = None
    feels: Feeling = "players"


class Cloud(Record, frozen=True):
    """By default, a smoke grenade's."""

    radius: Annotated[float, msgspec.Meta(ge=0.5, le=30)] = _USUAL.radius
    seconds: Annotated[float, msgspec.Meta(gt=0, le=600), about("Until it is gone.")] = _USUAL.seconds
    spreads: Annotated[float, msgspec.Meta(ge=0, le=600), about("Seconds in which it grows.")] = (
        _USUAL.spreads
    )
    opacity: _Share = _USUAL.opacity
    color: Annotated[tuple[_Share, _Share, _Share], about("From 0 to 1.")] = _USUAL.color


@call(DEAR)
def trigger(sim: Simulation, name: NewName, shape: Shape) -> None:
    """Makes or moves a trigger, which has the events `enter` and `leave`. `game.remove` takes it away."""
    volumes = sim.state.story.volumes
    if not name:
        raise CommandError("a trigger needs a name")
    if (shape.radius is None) == (shape.size is None):
        raise CommandError("a trigger has either a `radius` or a `size`")
    if name not in volumes and len(volumes) >= MAX_VOLUMES:
        raise CommandError(f"scripts can have at most {MAX_VOLUMES} triggers")
    centre, old = point_of(sim, shape.at), volumes.get(name)
    follows = shape.at if isinstance(shape.at, str) else ""
    id_, inside = (old.id, old.inside) if old else (sim.state.new_id(), [])
    volumes[name] = Volume(id_, centre, shape.radius or 0.0, shape.size, shape.feels, follows, inside)


@call(DEAR, only_asks=True)
def inside(sim: Simulation, name: Name) -> list[str]:
    """The names of those whom a trigger feels in it now, be it a script's or the level's."""
    state = sim.state
    if volume := state.story.volumes.get(name):
        return [state.creatures[number].name for number in visitors(sim, volume)]
    if not (triggers := [each for each in named(sim, name) if each in sim.layout.triggers]):
        known = [*state.story.volumes, *(sim.level.entities[each].name for each in sim.layout.triggers)]
        raise CommandError(f"no trigger is called '{name}'{did_you_mean(name, known)}")
    numbers = {number for each in triggers for number in state.entity_states[each].inside}
    return [state.creatures[number].name for number in sorted(numbers)]


@call(VERY_DEAR)
def smoke(sim: Simulation, place: Place, cloud: Cloud | None = None) -> None:
    """Pours out smoke that nobody sees through, as a smoke grenade does."""
    cloud, source = cloud or Cloud(), ahead(point_of(sim, place), (0.0, 0.0, 1.0), 0.1)
    spreads = min(cloud.spreads, cloud.seconds / 2)
    release_smoke(sim, source, Smoke(cloud.radius, spreads, cloud.seconds, cloud.opacity, cloud.color))
