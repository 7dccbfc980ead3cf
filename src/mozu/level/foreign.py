"""Puts the entities of a level made for another game into our own classes and keys, as it is read.

So the rules of play know little of other games. What a mod may change is in config/aliases.toml instead.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

from mozu.formats.map import MapEntity, read_numbers
from mozu.level.foreign_surfaces import liquid_in
from mozu.level.rules import NOT_IN_DEATHMATCH, NOT_IN_MISSIONS, Rules

# Keys that are for the other game's compilers or sounds, or that are read here.
UNDERSTOOD_KEYS = frozenset(
    {"sounds", "worldtype", "light", "dmg", "health", "delay", "killtarget", "message", "wait", "style"}
    | {"notsingle", "notfree", "movesnd", "stopsnd", "landmark", "target", "speed", "lip"}
    | {"rendermode", "renderamt", "rendercolor", "renderfx", "skin", "alpha", "pitch", "radius", "scale"}
    | {"color", "fade", "ambient", "wateralpha", "slimealpha", "lavaalpha", "telealpha", "gridsize"}
)
_SAME_AS = {
    **dict.fromkeys(("func_bossgate", "func_wall_toggle", "func_static", "func_bobbing"), "func_wall"),
    **dict.fromkeys(("func_rotating", "func_pendulum", "func_conveyor", "func_object"), "func_wall"),
    **dict.fromkeys(("func_explosive", "func_pushable"), "func_breakable"),
    **dict.fromkeys(("misc_explobox", "misc_explobox2"), "misc_barrel"),
    **dict.fromkeys(("trigger_always", "trigger_auto", "trigger_key", "target_relay"), "trigger_relay"),
    **dict.fromkeys(("target_delay", "target_print"), "trigger_relay"),
    **dict.fromkeys(("info_player_coop", "info_player_start2"), "info_player_deathmatch"),
    "func_rot_button": "func_button",
    "trigger_onlyregistered": "trigger_once",
    "multisource": "trigger_counter",
    "target_secret": "trigger_secret",
    "target_changelevel": "trigger_changelevel",
    "misc_teleporter": "trigger_teleport",
    "misc_teleporter_dest": "info_teleport_destination",
}
_CORNERED = ("item_health", "item_shells", "item_spikes", "item_rockets", "item_cells", "misc_explobox")
_MODES = NOT_IN_MISSIONS | NOT_IN_DEATHMATCH
_NO_TOUCH, _STARTS_OPEN, _STANDS_ALONE, _TOGGLES = 1, 1, 4, 32


class _Entity:
    """A MapEntity's keys, read forgivingly: a bad number is told of later, where it is mended."""

    def __init__(self, written: MapEntity, rules: Rules) -> None:
        self.written, self.keys, self.rules = written, written.keys, rules
        self.was = self.keys.get("classname", "").strip().lower()
        self.flags, self.name = int(self.number("spawnflags")), self.keys.get("targetname", "")
        self.followers: list[MapEntity] = []

    def number(self, key: str) -> float:
        return min(max(next(iter(read_numbers(self.keys.get(key, ""))), 0.0), -1e8), 1e8)

    def set(self, **values: object) -> None:
        self.keys.update({key: str(value) for key, value in values.items()})

    def default(self, **values: float) -> None:
        """As in Quake, 0 is the same as no value."""
        self.set(**{key: value for key, value in values.items() if not self.number(key)})

    def keep_flags(self, flags: int) -> None:
        self.set(spawnflags=flags | (int(self.number("spawnflags")) & _MODES))

    def add_relay(self, name: str, keys: dict[str, str]) -> None:
        relay = {"classname": "trigger_relay", "targetname": name, **keys}
        self.followers.append(MapEntity(self.written.line, relay))


def translated(entities: list[MapEntity], rules: Rules) -> list[MapEntity]:
    """Changes their keys in place. Worldspawn is first."""
    if rules == "mozu":
        return entities
    entities[0].keys.setdefault("surrender", "0")  # a door may be waiting for his death
    corners = {
        each.keys.get("targetname") for each in entities if each.keys.get("classname") == "path_corner"
    }
    sources = Counter(each.keys.get("target") for each in entities)
    result = [entities[0]]
    for number, entity in enumerate((_Entity(each, rules) for each in entities[1:]), 1):
        if entity.was == "func_episodegate":  # it bars an episode that has been won
            continue
        _read_modes(entity)
        _read_common(entity)
        if entity.was == "multisource":
            entity.set(count=sources[entity.name], spawnflags=1)
        elif entity.was.startswith(("monster_", "item_", "weapon_", "ammo_", "key_")):
            _read_thing(entity, f"{entity.was}#{number}", entity.keys.get("target") in corners - {None})
        elif read := _READERS.get(entity.keys.get("classname", "").lower()):
            read(entity)
        result += [entity.written, *entity.followers]
    return [*result, *_hazards(result, rules)]


def exit_map(keys: dict[str, str]) -> str:
    """Without Quake II's film before it, and its start after."""
    return keys.get("map", "").rpartition("+")[2].partition("$")[0].strip().lstrip("*")


def _read_modes(entity: _Entity) -> None:
    if entity.rules == "half-life":
        entity.set(spawnflags=entity.flags & ~NOT_IN_MISSIONS)
    elif entity.rules == "quake3":
        left_out = NOT_IN_MISSIONS * bool(entity.number("notsingle")) | _MODES * bool(
            entity.number("notfree")
        )
        entity.set(spawnflags=entity.flags & ~_MODES | left_out)


def _read_common(entity: _Entity) -> None:
    if entity.was in _SAME_AS:
        entity.set(classname=_SAME_AS[entity.was])
    if "message" in entity.keys:
        entity.set(message=" ".join(entity.keys["message"].replace("\\n", " ").split()))
    origin = read_numbers(entity.keys.get("origin", ""))
    if entity.rules == "quake" and entity.was.startswith(_CORNERED) and len(origin) == 3:
        entity.set(origin=f"{origin[0] + 16} {origin[1] + 16} {origin[2]}")


def _read_thing(entity: _Entity, relay: str, patrols: bool) -> None:
    """A monster fires its target as it dies, and an item as it is taken."""
    keys, is_monster = entity.keys, entity.was.startswith("monster_")
    if entity.was == "item_health" and entity.rules == "quake":
        entity.default(amount=15 if entity.flags & 1 else 100 if entity.flags & 2 else 25)
    target = keys.get("target", "") if patrols else keys.pop("target", "")
    if is_monster and entity.rules == "half-life":
        target = keys.get("triggertarget", "") if entity.number("triggercondition") == 4 else ""
    target = keys.get("deathtarget") or ("" if patrols and entity.rules != "half-life" else target)
    if more := {key: keys[key] for key in ("killtarget", "delay", "message") if keys.get(key)}:
        entity.add_relay(relay, {"target": target, **more})
        target = relay
    if target:
        keys["deathtarget" if is_monster else "target"] = target


def _door(entity: _Entity) -> None:
    flags, rules = entity.flags, entity.rules
    entity.keep_flags(
        flags & (_STARTS_OPEN if rules == "quake3" else _STARTS_OPEN | _STANDS_ALONE | _TOGGLES)
    )
    entity.default(wait=2 if rules == "quake3" else 3, speed=400 if rules == "quake3" else 100)
    if rules != "half-life":
        entity.default(lip=8, dmg=2)
    entity.set(crush=entity.number("dmg"))
    if rules == "quake2":  # its 4 is for a crusher
        entity.keep_flags(flags & (_STARTS_OPEN | _TOGGLES))
    if rules == "quake" and flags & (8 | 16):
        entity.set(key="gold" if flags & 8 else "silver", takes_key=1, wait=-1)
    elif entity.number("health") > 0:
        entity.set(shot=entity.number("health"))
    elif entity.name and not (rules == "half-life" and flags & 256):
        entity.set(locked=1)
    is_by_hand = (rules == "half-life" and flags & 256) or entity.was == "func_door_rotating"
    entity.set(touch=int(not is_by_hand))
    if entity.was == "func_door_rotating":
        entity.set(distance=(entity.number("distance") or 90) * (-1 if flags & 2 else 1))


def _secret_door(entity: _Entity) -> None:
    entity.default(dmg=2, wait=5)
    entity.set(crush=entity.number("dmg"))


def _button(entity: _Entity) -> None:
    entity.default(wait=1, lip=4)
    if entity.number("health") > 0:
        entity.set(shot=entity.number("health"))
    elif entity.rules != "half-life" or entity.flags & 256:
        entity.set(touch=1)
    if entity.was == "func_rot_button" or (entity.rules == "half-life" and entity.flags & 1):
        entity.keys.pop("angle", None), entity.keys.pop("angles", None)
    elif "angles" not in entity.keys:
        entity.default(angle=0)


def _lift(entity: _Entity) -> None:
    entity.set(top=1, touch=1, wait=3, held=int(bool(entity.name)), crush=1)
    if not entity.number("height"):
        entity.keys.pop("height", None)


def _train(entity: _Entity) -> None:
    entity.default(dmg=2)
    entity.set(crush=entity.number("dmg"), centred=int(entity.rules == "half-life"))
    entity.set(on=int(entity.rules == "quake3" or (entity.rules == "quake2" and entity.flags & 1)))


def _trigger(entity: _Entity) -> None:
    is_untouched = entity.flags & (1 if entity.rules == "quake" else 0 if entity.rules == "quake3" else 2)
    entity.keep_flags(_NO_TOUCH * bool(is_untouched or not entity.written.brushes))
    if entity.was == "trigger_multiple":
        entity.default(wait=0.2)
    if entity.number("health") > 0 and entity.written.brushes:  # it is solid, unseen, and is to be shot
        for brush in entity.written.brushes:
            brush.faces = [replace(face, texture="caulk") for face in brush.faces]
        if entity.was == "trigger_multiple" and entity.number("wait") > 0:
            entity.set(classname="func_button", shot=entity.number("health"))
            entity.keys.pop("angle", None)
        else:
            entity.set(classname="func_breakable")


def _relay(entity: _Entity) -> None:
    if entity.was in ("trigger_always", "trigger_auto"):
        entity.set(on=1)
    elif entity.was == "target_delay":
        entity.default(delay=entity.number("wait") or 1)


def _multi_manager(entity: _Entity) -> None:
    """Each of its other keys is a name to fire, and the value a delay."""
    own = ("classname", "targetname", "origin", "spawnflags", "angle", "angles", "wait")
    for key in [each for each in entity.keys if each not in own]:
        entity.add_relay(entity.name, {"target": key.partition("#")[0], "delay": entity.keys.pop(key)})
    entity.set(classname="trigger_relay")


def _exit(entity: _Entity) -> None:
    is_untouched = not entity.written.brushes or (entity.rules == "half-life" and entity.flags & 2)
    entity.keep_flags(_NO_TOUCH * bool(is_untouched))
    entity.set(map=exit_map(entity.keys))


def _teleporter(entity: _Entity) -> None:
    if entity.rules != "quake":  # only there does a name shut it
        entity.keep_flags(0)
        entity.keys.pop("targetname", None)


def _push(entity: _Entity) -> None:
    if entity.rules == "quake3":
        entity.set(apex=entity.keys.pop("target", ""))
    elif entity.rules == "half-life":
        entity.set(speed=(entity.number("speed") or 100) / 10)


def _hurt(entity: _Entity) -> None:
    if entity.flags & {"quake": 0, "half-life": 2}.get(entity.rules, 1):  # it starts off
        entity.keep_flags(_MODES)


def _breakable(entity: _Entity) -> None:
    is_only_fired = entity.flags & 1 if entity.rules == "half-life" else entity.name
    entity.set(health=0 if is_only_fired else entity.number("health") or 20)
    entity.keys.pop("material", None)  # Half-Life's is a number


_READERS: dict[str, Callable[[_Entity], None]] = {
    **dict.fromkeys(("func_door", "func_door_rotating"), _door),
    **dict.fromkeys(("trigger_once", "trigger_multiple", "trigger_secret"), _trigger),
    "func_door_secret": _secret_door,
    "func_button": _button,
    "func_plat": _lift,
    "func_train": _train,
    "func_breakable": _breakable,
    "trigger_relay": _relay,
    "multi_manager": _multi_manager,
    "trigger_changelevel": _exit,
    "trigger_teleport": _teleporter,
    "trigger_push": _push,
    "trigger_hurt": _hurt,
}


def _hazards(entities: list[MapEntity], rules: Rules) -> Iterator[MapEntity]:
    """Slime and lava hurt players."""
    for liquid, damage in (("slime", 4), ("lava", 40)):
        brushes = [
            replace(brush, faults=[])
            for entity in entities
            for brush in entity.brushes
            if any(liquid_in(face, entity.keys, rules) == liquid for face in brush.faces)
        ]
        if brushes:
            keys = {"classname": "trigger_hurt", "dmg": str(damage), "only_players": "1"}
            yield MapEntity(entities[-1].line, keys, brushes=brushes)
