"""A kind of soldier, as config/enemies/NAME.toml gives it, and the difficulties. See docs/enemy-files.md."""

from typing import Annotated, Literal

from msgspec import Meta

from mozu.core.content.tables import Record

Side = Literal["enemy", "player", "neutral"]
BehaviourName = Literal[
    "radio",
    "reinforce",
    "squadmate",
    "surrender",
    "marksman",
    "shield",
    "rusher",
    "drone",
    "civilian",
]  # fmt: skip
BEAST_CRIES = ("alert", "attack", "pain", "death")  # as the names of its sounds end
Factor = Annotated[float, Meta(ge=0, le=100)]
Seconds = Annotated[float, Meta(ge=0, le=600)]
Metres = Annotated[float, Meta(ge=0, le=10_000)]
Chance = Annotated[float, Meta(ge=0, le=1)]


class Armour(Record, frozen=True):
    stops: Annotated[float, Meta(ge=0, le=1000)]
    lasts: Annotated[float, Meta(gt=0, le=1e9)] = 1e9
    bruise: Chance = 0.0


class Airframe(Record, frozen=True):
    speed: Annotated[float, Meta(gt=0, le=30)] = 5.0
    altitude: Annotated[float, Meta(ge=1, le=50)] = 4.0
    radius: Annotated[float, Meta(ge=0.1, le=5)] = 0.4


class BeamKind(Record, frozen=True):
    use: Literal["search", "always", "never"] = "search"
    reach: Annotated[float, Meta(ge=1, le=200)] = 26.0
    cone: Annotated[float, Meta(ge=2, le=120)] = 44.0
    brightness: Annotated[float, Meta(gt=0, le=20)] = 1.0


class BeastKind(Record, frozen=True):
    """What is left out is worked out from the model."""

    idle: str = ""  # the names of its clips
    walk: str = ""
    run: str = ""
    attack: str = ""
    die: str = ""
    size: Annotated[float, Meta(ge=0.1, le=20)] | None = None  # metres, the longest way
    facing: Annotated[float, Meta(ge=-360, le=360)] | None = None  # the heading that the model is built with
    damage: Annotated[float, Meta(ge=0, le=1e6)] | None = None
    interval: Seconds = 1.0  # from one bite to the next
    sounds: Annotated[str, Meta(pattern=r"^[\w /-]*$")] = "beast"


class EnemyKind(Record, frozen=True, kw_only=True):
    description: str
    behaviour: Literal["soldier", "runner"] = "soldier"
    models: Annotated[list[str], Meta(min_length=1)]
    weapon: str = "none"
    health: Annotated[float, Meta(gt=0, le=1e6)]
    side: Side = "enemy"
    behaviours: tuple[BehaviourName, ...] = ()
    script: str = ""
    base: str = ""
    pace: Annotated[float, Meta(gt=0, le=5)] = 1.0
    grenades: Annotated[int, Meta(ge=0, le=7)] = 0
    smokes: Annotated[int, Meta(ge=0, le=7)] = 0
    reinforcements: Annotated[int, Meta(ge=0, le=64)] = 6
    reinforcement: str = "npc_soldier"

    sight: Metres = 90.0
    field_of_view: Annotated[float, Meta(ge=0, le=360)] = 150.0
    notice: Annotated[float, Meta(gt=0, le=600)] = 0.2
    hearing: Factor = 1.0
    beam: BeamKind = BeamKind()
    voice: Metres = 25.0
    speakers: tuple[str, ...] = (
        "soldier",
    )  # whose takes of a call-out are his, for each of `models` in turn

    turn_speed: Annotated[float, Meta(gt=0, le=10_000)] = 260.0
    reaction: Seconds = 0.45
    aim_error: Annotated[float, Meta(ge=0, le=45)] = 2.2
    burst: tuple[Seconds, Seconds] = (0.25, 0.5)
    pause: tuple[Seconds, Seconds] = (0.45, 0.95)

    takes_cover: bool = True
    flanks: bool = True
    pursues: bool = True

    sidearm: str = ""
    helmet: Armour | None = None
    plates: Armour | None = None
    shield: Armour = Armour(stops=2.5)  # for a model that has one
    airframe: Airframe = Airframe()
    beast: BeastKind | None = None

    @property
    def is_drone(self) -> bool:
        return "drone" in self.behaviours


class Difficulty(Record, frozen=True):
    damage: Factor
    reaction: Factor
    aim_error: Factor
    head: Annotated[float, Meta(ge=1, le=3)] = 3.0
    attack_slots: Annotated[int, Meta(ge=1, le=2048)] = 3
    suppression: Chance = 0.65
    grenades: Chance = 0.6


class Difficulties(Record, frozen=True):
    easy: Difficulty
    normal: Difficulty
    hard: Difficulty
