"""What a state from a file must satisfy before it is played. Kernels trust their shapes and indices.

Nothing here may depend on how a level is cut into triangles or polygons, which a later version may change.
"""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from mozu.anim.mixer import Mixer, Playback
from mozu.core.errors import ContentError
from mozu.geometry.convex import BOX, CYLINDER
from mozu.geometry.rigid import Transform
from mozu.level.level import Level
from mozu.level.props import MAX_LOOSE
from mozu.nav.mesh import LinkKind
from mozu.nav.query import Path
from mozu.sim.ai.callouts import CALLOUTS
from mozu.sim.birds.flock import MAX_BIRDS
from mozu.sim.command import MAX_PITCH, Command
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.definitions.enemies import Difficulties
from mozu.sim.entities.collision_parts import MAX_SPAWNED
from mozu.sim.factory import MAX_CREATURES
from mozu.sim.layout.loose_forms import HEAVIEST, LARGEST, LIGHTEST, SMALLEST
from mozu.sim.physics.pickups import ITEM_AMOUNTS
from mozu.sim.physics.projectiles import STATES as FUSE_STATES
from mozu.sim.simulation import Simulation
from mozu.sim.start import resume
from mozu.sim.state.animation import AnimState, Corpse, Foot, Tumble
from mozu.sim.state.beast import Beast
from mozu.sim.state.birds import BIRD, SCARED
from mozu.sim.state.bodies import BODY
from mozu.sim.state.debrief import (
    LONGEST_PAR,
    MAX_GOALS,
    MAX_INCIDENTS,
    MAX_POINTS,
    Conduct,
    Debrief,
    Figures,
    Goal,
    Leg,
    Standing,
)
from mozu.sim.state.drone import DroneFlight
from mozu.sim.state.entities import EntityState, Signal
from mozu.sim.state.game import (
    ENEMY_TEAM,
    PLAYERS_TEAM,
    Creature,
    GameState,
    Mark,
    Noise,
    SideLean,
    entity_id,
)
from mozu.sim.state.gun import Gun
from mozu.sim.state.hierarchy import FASTEST_CLIP, MAX_DEPTH, PropClip
from mozu.sim.state.hud import MAX_PANELS, Fade, ScriptPanel
from mozu.sim.state.loose import CONTACT, LOOSE, MACHINERY
from mozu.sim.state.mind import NOBODY, Lead, Mind, Relief
from mozu.sim.state.moves import Easing, Maneuver, Prone
from mozu.sim.state.physics import SPHERE, PhysicsObject
from mozu.sim.state.pilot import BotGoal, Pilot, Stunt, Task
from mozu.sim.state.player import Player, Straggling, ViewLimits
from mozu.sim.state.route import Request, Route
from mozu.sim.state.smoke import MAX_PUFFS, PUFF
from mozu.sim.state.squads import MOST_MATES, Breach, Downed, Mate, PlayerSquad
from mozu.sim.state.story import (
    MAX_OPTIONS,
    MAX_VOLUMES,
    MOST_SCRIPTS,
    CameraShot,
    Choice,
    Cutscene,
    DialogueLine,
    Following,
    ScriptRecord,
    Volume,
)
from mozu.sim.story.keys import KEY_CLASS

MAX_NUMBER = 1e12
_UNBOUNDED = {(GameState, "seed"), (ScriptRecord, "due")}
_SHARE, _POSITIVE = (0.0, 1.0), (1e-12, MAX_NUMBER)
_COUNT = 0, MAX_NUMBER
_PITCH = -MAX_PITCH, MAX_PITCH
_RANGES: dict[type, dict[str, tuple[float, float]]] = {
    GameState: {"tick": (0, 2**31)},
    Creature: {"pace": (0.0, 100.0), "stamina": _SHARE},
    DroneFlight: {"velocity": (-200.0, 200.0), "goal": (-1e6, 1e6), "course": (-1e6, 1e6)},
    SideLean: {"share": (-1.0, 1.0), "shift": (-1.0, 1.0)},
    AnimState: {"peek": (-1.0, 1.0), "shield_fallen": _SHARE},
    Prone: {"share": _SHARE, "pitch": _PITCH, "roll": _PITCH, "ground": (-1.0, 1.0)},
    Maneuver: {"height": (0.5, 2.0)},
    ViewLimits: {"lowest": _PITCH, "highest": _PITCH, "aside": (0.0, 180.0)},
    Command: {"pitch": _PITCH},
    EntityState: {"travel": _SHARE},
    Relief: {"count": (0, MAX_CREATURES)},
    Mate: {"slot": (0, MOST_MATES - 1)},
    Foot: {"swing": (0.0, MAX_NUMBER), "swing_length": _POSITIVE},
    Playback: {"fade_seconds": (0.0, MAX_NUMBER)},
    Fade: {"start": _SHARE, "end": _SHARE, "color": _SHARE, "ticks": (0, MAX_NUMBER)},
    Transform: {"place": (-1e9, 1e9)},
    PropClip: {"duration": (0.0, MAX_NUMBER), "speed": (-FASTEST_CLIP, FASTEST_CLIP)},
    Beast: {"height": (0.5, 2.0), "side": (-1, 1)},
    Debrief: {"par": (1.0, LONGEST_PAR), "alarms": _COUNT, "civilians_lost": _COUNT},
    Conduct: {"mates_lost": _COUNT, "mates_downed": _COUNT},
    Figures: {"shots": _COUNT, "hits": _COUNT, "civilians": _COUNT},
    Tumble: {"duration": _POSITIVE},
    Gun: {"ammo": (0, MAX_NUMBER), "reserve": (0, MAX_NUMBER)},
}
_COLUMNS = {  # of the arrays
    "height": (0.5, 2.0),
    "wished_height": (0.5, 2.0),
    "radius": (1e-3, 20.0),
    "bounce": _SHARE,
    "temper": _SHARE,
    "opacity": _SHARE,
    "color": _SHARE,
    "swelling": _POSITIVE,
    "thinning": _POSITIVE,
    "half": (SMALLEST, LARGEST),
    "mass": (LIGHTEST, HEAVIEST),
    "buoyancy": (0.0, 100.0),
    "friction": (0.0, MAX_NUMBER),
    "shape": (BOX, CYLINDER),
    "spin": (-1e3, 1e3),
    "bank": (-np.inf, MAX_NUMBER),
}
# The fields that hold the numbers of creatures, and of the level's entities: one, a list, or as keys.
_TO_CREATURES = {
    EntityState: ("by", "inside"),
    Gun: ("struck",),
    Mate: ("leader", "patient"),
    PlayerSquad: ("contacts",),
    Breach: ("thrower",),
    Downed: ("by", "helper"),
    Lead: ("foe",),
    Mind: (
        "eyeing",
        "leader",
    ),
    Maneuver: ("other",),
    DialogueLine: ("speaker",),
    Mark: ("target",),
    Choice: ("chooser",),
    Following: ("leader",),
    Volume: ("inside",),
    ScriptPanel: ("player",),
    Noise: ("source",),
    Pilot: ("target", "watchers", "noticed_by", "mark"),
    Cutscene: ("subject", "roles_before", "gazes", "skippers"),
    Player: ("watching",),
    Straggling: ("leader",),
    Signal: ("by",),
    PhysicsObject: ("owner",),
}
_TO_ENTITIES = {
    Easing: ("door",),
    GameState: ("objective_entity", "entity_states", "entity_poses", "prop_clips"),
    Mind: ("corner",),
    BotGoal: ("entity",),
    Goal: ("entity",),
}


def validate_state(state: GameState) -> None:
    """All that can be told without its level. Raises ValueError."""
    _validate_counts(state)
    names = [record.name for record in state.script_records()]
    _require(not names[0] and len(set(names)) == len(names), "its scripts are misnamed")
    for record in _records(state):
        _validate_numbers(record)
        _validate_references(record, _TO_CREATURES, len(state.creatures), "a creature")
        _require(_is_whole(record), f"a {_noun(type(record))} in it does not hold together")
    for rows in (state.bodies, state.spheres, state.birds, state.smoke, state.loose, state.loose_contacts):
        validate_rows(rows)
    for poses in (state.part_poses, state.loose_poses):
        is_placed, roots = (np.abs(poses) <= MAX_NUMBER).all(axis=1), poses[:, 5]
        is_its_own = (roots == -1) | (roots == np.arange(len(roots)))
        _require((is_placed & is_its_own).all(), "a door or lift in it is nowhere")
    _validate_loose(state)
    _validate_parents(state)
    prey = state.birds["prey"]
    _require(
        ((prey >= SCARED) & (prey < len(state.creatures))).all(), "a bird hunts somebody who is not there"
    )


def validate_rows(rows: NDArray[Any]) -> None:
    """Raises ValueError."""
    for column in rows.dtype.names or ():
        least, most = _COLUMNS.get(column, (-MAX_NUMBER, MAX_NUMBER))
        _require(((rows[column] >= least) & (rows[column] <= most)).all(), f"a {column} in it is absurd")


def validate_part(value: Any, creatures: int, entities: int) -> None:
    """Any piece of a state that has so many of those. Raises ValueError."""
    for record in (each for member in _members(value) if _names(member) for each in _records(member)):
        _validate_numbers(record)
        _validate_references(record, _TO_CREATURES, creatures, "a creature")
        _validate_references(record, _TO_ENTITIES, entities, "an entity")
        _require(_is_whole(record), f"a {_noun(type(record))} in it does not hold together")


def _validate_loose(state: GameState) -> None:
    loose, ones = state.loose, state.loose_contacts["one"]
    sizes = (loose["turn"] * loose["turn"]).sum(axis=1)
    _require((np.abs(sizes - 1.0) < 1e-6).all(), "a loose thing in it is turned no way at all")
    is_blamed = (loose["by"] >= MACHINERY) & (loose["by"] < len(state.creatures))
    _require(is_blamed.all(), "a loose thing in it was moved by a creature that is not there")
    _require(
        ((ones >= 0) & (ones < len(loose))).all(), "a contact in it is of a loose thing that is not there"
    )


def _validate_parents(state: GameState) -> None:
    for id_ in state.parents:
        for _ in range(MAX_DEPTH):
            id_ = state.parents[id_].parent if id_ in state.parents else id_
        _require(id_ not in state.parents, "something in it is its own parent")


def resume_validated(
    level: Level, catalog: Catalog, state: GameState, before: Simulation | None = None
) -> Simulation:
    """`resume`, for a state that is valid in itself but may not fit its level. Raises ValueError."""
    _validate_entities(state, len(level.entities) + len(state.spawned_keys))
    try:
        sim = resume(level, catalog, state, before)
    except ContentError as error:
        raise ValueError(error.cause) from None
    _validate_machinery(sim)
    return sim


def validate_in_play(sim: Simulation) -> None:
    """What `resume_validated` would find wrong with a game that is on. Raises ValueError."""
    _validate_entities(sim.state, len(sim.level.entities))
    _validate_machinery(sim)


def _validate_entities(state: GameState, count: int) -> None:
    for record in _records(state):
        _validate_references(record, _TO_ENTITIES, count, "an entity")
    ids = [*state.parents, *(link.parent for link in state.parents.values())]
    _require(all(entity_id(each) < count for each in ids), "a parent or a child in it is not there")
    _require(min([0, *state.entity_poses, *state.prop_clips]) == 0, "it has moved what is not there")
    _require(state.prop_clips.keys() <= state.entity_states.keys(), "a clip in it is played by no prop")


def _validate_machinery(sim: Simulation) -> None:
    state = sim.state
    needed = {*sim.layout.triggers, *sim.layout.tracks, state.objective_entity}
    for pilot in (player.pilot for player in state.players):
        if pilot and pilot.goal and "break" in (pilot.goal.task, pilot.mind.state):
            needed.add(pilot.goal.entity)
        if pilot and pilot.goal and (tasks := {pilot.goal.task, pilot.mind.state}) & {*get_args(Stunt)}:
            needed |= {pilot.goal.entity} - {NOBODY}
            rides = not tasks & {"board", "ferry"} or pilot.goal.entity in sim.layout.tracks
            _require(rides, "a bot in it rides what does not move")
    doorways = (each.breach.doorway for each in state.player_squads.values() if each.breach)
    doors = {each.door for each in doorways if each}
    _require(doors - {None} <= sim.layout.tracks.keys(), "a squad in it is at a door that is not there")
    eased = {creature.easing.door for creature in state.creatures if creature.easing}
    _require(eased <= sim.layout.tracks.keys(), "somebody in it is easing what is no door")
    _require(needed - {None} <= state.entity_states.keys(), "it lacks some of the level's machinery")


def _noun(kind: type) -> str:
    return re.sub(r"\B([A-Z])", r" \1", kind.__name__).lower()


def _require(is_true: Any, otherwise: str) -> None:
    if not is_true:
        raise ValueError(otherwise)


def _validate_counts(state: GameState) -> None:
    """Only those that play itself never passes. What is thrown or dropped has no limit."""
    for what, count, most in (
        ("creatures", len(state.creatures), MAX_CREATURES),
        ("panels", len(state.story.hud.panels), MAX_PANELS * (len(state.players) + 1)),
        ("triggers", len(state.story.volumes), MAX_VOLUMES),
        ("optional objectives", len(state.debrief.goals), MAX_GOALS),
        ("birds", state.birds.size, MAX_BIRDS),
        ("puffs of smoke", state.smoke.size, MAX_PUFFS),
        ("loose things", state.loose.size, MAX_LOOSE + MAX_SPAWNED),
        ("scripts of mods", len(state.mod_scripts), MOST_SCRIPTS),
        ("spawned entities", len(state.spawned_keys), MAX_SPAWNED),
    ):
        _require(count <= most, f"it has more than {most:,} {what}")
    for what, rows, dtype, shape in (
        ("bodies", state.bodies, BODY, (len(state.creatures),)),
        ("spheres", state.spheres, SPHERE, (len(state.physics_objects),)),
        ("birds", state.birds, BIRD, (state.birds.size,)),
        ("puffs of smoke", state.smoke, PUFF, (state.smoke.size,)),
        ("loose things", state.loose, LOOSE, (state.loose.size,)),
        ("contacts", state.loose_contacts, CONTACT, (state.loose_contacts.size,)),
        ("parts", state.loose_poses, np.dtype(np.float64), (state.loose_poses.size // 6, 6)),
        ("parts", state.part_poses, np.dtype(np.float64), (state.part_poses.size // 6, 6)),
    ):
        _require(rows.dtype == dtype and rows.shape == shape, f"its {what} are misshapen")


def _is_whole(record: Any) -> bool:
    """Whether its fields agree with one another."""
    match record:
        case GameState(creatures=creatures):
            players = [each.number for each in creatures if each.is_player and not each.mind]
            return (
                [creature.number for creature in creatures] == list(range(max(len(creatures), 1)))
                and [each.number for each in record.players] == players != []
                and len({each.name for each in record.players}) == len(players)
                and not any(each.is_away and creatures[each.number].is_alive for each in record.players)
                and _are_squads_whole(record)
                and record.difficulty in Difficulties.__struct_fields__
                and record.tactics.squads.keys()
                >= {PLAYERS_TEAM, ENEMY_TEAM, *(each.team for each in creatures)}
            )
        case Creature(guns=guns):
            if (record.flight or record.beast) and (guns or not record.mind):
                return False
            holds_one = not guns or (0 <= record.drawn < len(guns) and record.drawn_before >= 0)
            return holds_one and not (record.is_alive and record.anim.corpse)
        case AnimState(feet=feet, corpse=None):
            return len(feet) == 2 and _plays_on(record.gait)
        case AnimState(feet=feet, corpse=Corpse() as corpse):
            is_posed = _plays_on(record.performance) if corpse.death is not None else corpse.fall is None
            return len(feet) == 2 and is_posed
        case Transform(turn=turn):
            return abs(math.hypot(*turn) - 1.0) < 1e-6
        case Choice(options=options):
            return all(
                0 <= each < len(options) <= MAX_OPTIONS for each in (record.default, record.answer or 0)
            )
        case Conduct(route=route, incidents=incidents):
            points = [place for leg in route for place in leg.points]
            return len(points) <= MAX_POINTS and len(incidents) <= MAX_INCIDENTS
        case Leg(points=points):
            return len(points) >= 2
        case Standing(easiest=easiest):
            return easiest in ("", *Difficulties.__struct_fields__)
        case Maneuver():
            return (record.other is None) == (record.kind == "climb")
        case Pilot(goal=None):
            return record.mind.state not in ("travel", *get_args(Task))
        case PlayerSquad(order=order, breach=breach):
            return order.verb not in ("quiet", "assault") and (order.verb == "clear") == (breach is not None)
        case Breach(corners=corners):
            return len(corners) == MOST_MATES
        case Mind():
            return record.says in ("", *CALLOUTS)
        case PhysicsObject() if (record.key is None) == (record.classname == KEY_CLASS):
            return False
        case PhysicsObject():
            return bool(record.weapon) or (
                record.classname in ITEM_AMOUNTS and record.state not in FUSE_STATES
            )
        case Route(status="walking", points=points) if not 0 <= record.next < len(points):
            return False
        case Route(status="arrived" | "partial", points=[]):
            return False
        case Route(points=points, gaits=gaits) | Path(points=points, gaits=gaits):
            return len(points) == len(gaits) and set(gaits) <= set(LinkKind)
        case Request(best=Path(points=points)):
            return bool(points and record.detours)
        case CameraShot(path=path, looks=looks):
            return bool(path) and 1 <= len(looks) <= 2 and 0 < record.fov < 180
    return True


def _are_squads_whole(state: GameState) -> bool:
    living = {each.number for each in state.creatures if each.is_alive and (each.is_player or each.mate)}
    return (
        state.player_squads.keys() <= {each.number for each in state.players}
        and state.wounded.keys() <= living
        and all(
            each.mind and each.mate.leader in state.player_squads for each in state.creatures if each.mate
        )
    )


def _plays_on(layer: Mixer) -> bool:
    return any(not each.leaving for each in layer.playbacks)


def _validate_numbers(record: Any) -> None:
    kind, ranges = type(record), _RANGES.get(type(record), {})
    for name in _names(record):
        least, most = ranges.get(name, (-MAX_NUMBER, MAX_NUMBER))
        for value in _members(getattr(record, name)):
            if (
                isinstance(value, int | float)
                and not least <= value <= most
                and (kind, name) not in _UNBOUNDED
            ):
                raise ValueError(f"a {_noun(kind)}'s {name} is {value}")


def _validate_references(record: Any, references: dict[Any, Any], count: int, what: str) -> None:
    for name in references.get(type(record), ()):
        held = getattr(record, name)
        for number in held if isinstance(held, list | dict) else (held,):
            if number is not None and not NOBODY <= number < count:
                raise ValueError(f"a {_noun(type(record))}'s {name} is {what} that is not there")


def _records(record: Any) -> Iterator[Any]:
    """It and all the dataclasses inside it."""
    yield record
    for name in _names(record):
        for member in _members(getattr(record, name)):
            if _names(member):
                yield from _records(member)


def _members(value: Any) -> list[Any]:
    """A field's value, or all that its lists, tuples and dictionaries hold."""
    if not isinstance(value, list | tuple | dict):
        return [value]
    return [
        each for member in (value.values() if isinstance(value, dict) else value) for each in _members(member)
    ]


def _names(value: Any) -> Iterable[str]:
    """Of its fields, if it is a dataclass."""
    return getattr(value, "__dataclass_fields__", ())
