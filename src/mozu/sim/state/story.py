"""The saved state of the scripts and of the story that they tell."""

from dataclasses import dataclass, field
from typing import Literal, get_args

from mozu.core.arrays import Vec
from mozu.core.content.phrases import Words
from mozu.sim.state.hud import ScriptHud

NEVER = (1 << 63) - 1
ANY_OF = "@"  # before a class, makes a name for all that are of it
MOST_SCRIPTS = 64  # of mods, in one game
SQUELCH = 12  # ticks from the start of a line on the radio to its first word
Place = str | Vec  # a name, which may move, or a point
Expression = Literal["neutral", "smile", "wry", "worried", "sad", "angry"]
Feeling = Literal["players", "others", "all"]
MAX_VOLUMES = 128
MAX_OPTIONS = 6
EXPRESSIONS: tuple[Expression, ...] = get_args(Expression)


@dataclass(slots=True)
class ScriptRecord:
    """Only `mozu.script` reads this."""

    heap: bytes = b""  # as of the last `Simulation.save_script`
    unheard: list[bytes] = field(default_factory=list)  # events that handlers will be given next
    listens: dict[str, list[str | None]] = field(default_factory=dict)  # names by event; None is any
    due: int = NEVER  # the tick on which something in the script wakes by itself
    name: str = ""  # its file, or `@CLASS` for a weapon's or an enemy's; none for the level's or the mode's
    file: str = ""  # none for the level's
    greeted: int = 0  # the last id whose coming it has been told of
    checksum: int = 0  # of its file as it began
    is_unread: bool = False  # the mode's file has yet to be run, in a game that was saved without it

    def clear(self) -> None:
        """It has stopped."""
        self.heap, self.unheard, self.listens, self.due = b"", [], {}, NEVER

    def listen(self, kind: str, name: str | None) -> None:
        if name not in self.listens.setdefault(kind, []):
            self.listens[kind].append(name)

    def unlisten(self, kind: str, name: str | None) -> None:
        if name in self.listens.get(kind, ()):
            self.listens[kind].remove(name)

    def listens_for(self, kind: str, name: str | None) -> bool:
        names = self.listens.get(kind, ())
        return None in names or name in names


@dataclass(slots=True)
class Role:
    """What a creature does in place of its own thinking."""

    facing: Place | None = None
    held: int = 0  # controls
    script: str = field(default="", compare=False)  # the name of the one that gave it


@dataclass(frozen=True, slots=True)
class Following:
    leader: int  # a creature's number
    distance: float  # metres


@dataclass(slots=True)
class Volume:
    """A trigger that a script has made: a box if it has a size, or else a sphere."""

    id: int
    centre: Vec
    radius: float
    size: Vec | None
    feels: Feeling
    follows: str = ""  # the name of what it moves with
    inside: list[int] = field(default_factory=list)  # creatures' numbers


@dataclass(slots=True)
class DialogueLine:
    speaker: int
    title: str  # the speaker's, as a text or an identifier
    text: Words
    since: int  # ticks
    until: int
    expression: Expression = "neutral"


@dataclass(slots=True)
class Transmission:
    """A line on the radio, which the player hears while he plays on."""

    title: str
    text: Words
    since: int  # ticks
    until: int
    script: str = ""  # the name of the one whose line it is


@dataclass(slots=True)
class CameraShot:
    """The camera glides along `path`, turning from the first of `looks` to the second."""

    path: list[Vec]
    looks: list[Place]
    fov: float  # vertical degrees
    since: int
    ticks: int


@dataclass(slots=True)
class Choice:
    """What the players may answer in a dialogue."""

    options: list[Words]
    chooser: int | None  # the number of the only player who may
    default: int  # into `options`, as is `answer`
    since: int  # ticks
    until: int | None
    answer: int | None = None
    by: str | None = None  # the player who gave it, if one did


@dataclass(slots=True)
class Cutscene:
    """A dialogue or cutscene, during which the players only watch."""

    since: int
    gazes: dict[int, tuple[float, float]]  # each player's heading and pitch, by his creature's number
    line: DialogueLine | None = None  # the last one begun
    shot: CameraShot | None = None
    choice: Choice | None = None  # until its script has the answer
    subject: int | None = None  # whom the camera shows while there is no shot
    roles_before: dict[int, Role | None] = field(default_factory=dict)  # of those who have spoken
    script: str = ""  # the name of the one whose scene it is
    skippers: list[int] = field(default_factory=list)  # the numbers of the players who want it skipped


@dataclass(slots=True)
class Story:
    scene: Cutscene | None = None
    music: str = ""  # in sounds/
    radio: Transmission | None = None  # the last one begun
    hud: ScriptHud = field(default_factory=ScriptHud)
    volumes: dict[str, Volume] = field(default_factory=dict)  # by their names
    reason: Words = ""  # why the game was won or lost

    @property
    def open_choice(self) -> Choice | None:
        choice = self.scene.choice if self.scene else None
        return choice if choice and choice.answer is None else None
