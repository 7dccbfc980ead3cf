"""The clips that the game asks for by name."""

from math import inf
from typing import NamedTuple

FILES = (  # in models/clips
    *("standing", "gaits", "leaping", "fighting", "reloading", "holds", "deaths"),
    *("gestures", "bearings", "maneuvers", "lying", "looking"),
)

GAITS = ("walk", "run", "crouch_walk")  # each has a clip for every way
DIRECTIONS = {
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
UNARMED = Posture("empty_carry", "turn_at_ease", "walk", "aim")
DRAGGING = Posture("drag", "crouch_turn", "crouch_walk", "drag_hold")

LEDGES = {f"ledge_{round(100 * metres)}": metres for metres in (0.4, 0.8, 1.2, 1.6)}
QUARTERS = {way: DIRECTIONS[way] for way in ("forward", "left", "back", "right")}
LYING_DEATHS = ("death_prone", *(f"dropped_{way}" for way in QUARTERS))


class GestureClips(NamedTuple):
    still: str
    moving: str  # none if it is not shown on the move
    is_low: bool = False  # on the floor, with STILL_down and STILL_up to get there and back


GESTURES = {
    "stunned": GestureClips("gesture_stunned", "gesture_stunned_moving"),
    "radio": GestureClips("gesture_radio", "gesture_radio"),
    "hands_up": GestureClips("gesture_surrender", "gesture_surrender_moving", is_low=True),
    "cower": GestureClips("gesture_cower", "gesture_cower_moving", is_low=True),
    "wounded": GestureClips("gesture_wounded", "gesture_wounded", is_low=True),
    "help": GestureClips("gesture_help", "", is_low=True),
}
GESTURE_CLIPS = {  # and whether each is low
    each.still + way: each.is_low
    for each in GESTURES.values()
    for way in (("", "_down", "_up") if each.is_low else ("",))
}
WOUNDED_DEATH = "gesture_wounded_death"

# For each `Gun.clip`: the clip that shows it on a whole body, and the seconds of that to go from and to.
PASSAGES = {
    "reload": ("reload", 0.0, inf),
    "reload_empty": ("reload_empty", 0.0, inf),
    "reload_start": ("reload_shell", 0.0, 0.35),
    "reload_shell": ("reload_shell", 0.35, 0.85),
    "reload_end": ("reload_shell", 0.85, inf),
    "reload_end_empty": ("reload_shell", 0.85, inf),
    "strike": ("strike", 0.0, inf),
    "lob": ("throw", 0.0, 1.5),
    "prime": ("hand_throw", 0.0, 0.66),
    "cook": ("hand_throw", 0.66, 0.66),
    "throw": ("hand_throw", 0.66, 1.33),
    "place": ("place", 0.0, inf),
}

TOPPLES = {
    "death_forward": 0.0,
    "death_left": 90.0,
    "death_backward": 180.0,
    "death_right": -90.0,
}  # headings
DEATHS = (*TOPPLES, "death_crumple", "death_keel", "death_slump", "death_headlong", "death_blown")

NEEDED = {
    *(f"{gait}_{way}" for gait in GAITS for way in DIRECTIONS),
    *(clip for each in (CALM, WARY, CROUCHED) for clip in (each.still, each.turning, each.aiming)),
    *DEATHS,
    *LYING_DEATHS,
    *LEDGES,
    *(f"{clip}_{way}" for clip in ("crawl", "dragged") for way in QUARTERS),
    *("takedown", "seized", DRAGGING.still, DRAGGING.aiming),
    *("prone", "prone_down", "prone_up", "prone_turn", "prone_fire"),
    *GESTURE_CLIPS,
    *(each.moving for each in GESTURES.values() if each.moving),
    *(WOUNDED_DEATH, "shield_carry", "shield_aim"),
    *(f"empty_{clip}" for clip in ("carry", "walk", "run", "stroll", "jog")),
    *(f"{hold}_{clip}" for hold in ("pistol", "launcher", "hand", "binoculars") for clip in ("carry", "aim")),
    *(clip for clip, _, _ in PASSAGES.values()),
    *(
        "patrol",
        "sprint",
        "jump",
        "fall",
        "land",
        "climb",
        "look_round",
        "fire",
        "flinch",
        "hand_walk",
        "hand_run",
    ),
}
