"""The clips that the game asks for by name."""

from typing import NamedTuple

FILES = ("standing", "gaits", "leaping", "fighting", "reloading", "holds", "deaths")  # in models/clips

WAYS = {
    "forward": 0.0,
    "forward_left": 45.0,
    "left": 90.0,
    "back_left": 135.0,
    "back": 180.0,
    "back_right": -135.0,
    "right": -90.0,
    "forward_right": -45.0,
}


class Posture(NamedTuple):
    still: str
    turning: str
    walking: str  # with each of the ways after it
    aiming: str


CALM = Posture("idle", "turn_at_ease", "walk", "aim")
WARY = Posture("ready", "turn", "walk", "aim")
CROUCHED = Posture("crouch", "crouch_turn", "crouch_walk", "crouch_aim")

TOPPLES = {
    "death_forward": 0.0,
    "death_left": 90.0,
    "death_backward": 180.0,
    "death_right": -90.0,
}  # headings
DEATHS = (*TOPPLES, "death_crumple", "death_keel", "death_slump")

NEEDED = {
    *(f"{gait}_{way}" for gait in ("walk", "run", "crouch_walk") for way in WAYS),
    *(clip for each in (CALM, WARY, CROUCHED) for clip in (each.still, each.turning, each.aiming)),
    *DEATHS,
    *(f"{hold}_{clip}" for hold in ("pistol", "launcher", "hand") for clip in ("carry", "aim")),
    *("hand_walk", "hand_run", "hand_throw", "throw", "strike", "place", "reload_shell", "climb"),
    *("patrol", "sprint", "jump", "fall", "land", "look_round", "fire", "flinch", "reload", "reload_empty"),
}
