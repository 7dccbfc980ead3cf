"""What a page of the menu holds. Its texts are translated already."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from mozu.client.plan.chart import Chart
from mozu.client.ui.canvas import AMBER, Color
from mozu.client.ui.shapes import Glyph
from mozu.core.content.files import File
from mozu.core.content.localization import Texts

Action = Callable[[], object]
Facts = list[tuple[str, str]]
Legend = list[tuple[Glyph | None, Color, str]]  # with no glyph, a line


@dataclass(slots=True)
class Card:
    """What is said about a row while it has the focus."""

    text: str = ""
    title: str = ""
    picture: File | None = None
    facts: Facts = field(default_factory=list)
    has_frame: bool = False  # for the picture, with the emblem in it if there is none
    marks: list[float] = field(default_factory=list)  # the greys of a test card, on black
    curve: bytes = b""  # what each of 256 levels becomes, in the picture above a test card
    chart: Chart | None = None  # in place of a picture
    medals: list[str] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Showpiece:
    """A weapon, as the loadout's page shows it."""

    title: str
    model: File | None = None
    about: str = ""
    count: str = ""
    figures: list[tuple[str, float, str]] = field(default_factory=list)  # each one's name, share and value


@dataclass(slots=True)
class Kit:
    """One slot of a loadout."""

    group: str
    shown: Showpiece
    rack: list[Showpiece]  # all that it can take
    choose: Callable[[int], object]  # by a place in the rack


@dataclass(slots=True)
class Entry:
    """Text that is typed into a row."""

    longest: int
    keep: Callable[[str], object] | None = None  # when he stops typing, unless he cancels
    send: Callable[[str], object] | None = None  # after that, if he stopped with Enter
    hint: str = ""  # while there is no text
    letters: str = ""  # that a gamepad turns through, if fewer than usual will do


@dataclass(slots=True)
class Row:
    """One that can do nothing is greyed."""

    label: str
    act: Action | None = None
    card: Card = field(default_factory=Card)
    value: str = ""
    step: Callable[[int], object] | None = None  # left is -1, right is 1
    share: float | None = None  # of a slider
    slide: Callable[[float], object] | None = None
    remove: Action | None = None
    kit: Kit | None = None
    entry: Entry | None = None  # it edits the value
    best: str = ""  # the best score, and the medal beside it
    grade: str = ""
    is_plain: bool = False  # it is only there to be read, and so is not greyed

    @property
    def is_enabled(self) -> bool:
        return bool(self.act or self.step or self.entry)


@dataclass(frozen=True, slots=True)
class Judgement:
    """One line of a debrief."""

    medal: str
    is_earned: bool
    name: str
    remark: str  # the medal's name, or what it would have taken
    figure: str
    share: float | None
    points: str


@dataclass(frozen=True, slots=True)
class Report:
    score: int
    caption: str
    bonus: str  # the points that are on no line
    tally: str
    grade: str  # a medal, if it has earned one
    badge: str
    note: str
    is_void: bool  # the note says why no record is kept
    lines: list[Judgement]
    chart: Chart
    legend: Legend


@dataclass(frozen=True, slots=True)
class Seat:
    """One player in a lobby."""

    name: str
    detail: str  # his team and his weapons
    standing: str  # such as host, or ready
    ping: str
    is_ready: bool
    is_own: bool
    team_color: Color | None


@dataclass(frozen=True, slots=True)
class Party:
    seats: list[Seat]
    chat: list[tuple[str, str, bool]]  # who said what, and whether only to his team; the oldest first


@dataclass(slots=True)
class Page:
    title: str
    rows: list[Row]
    style: Literal["title", "column", "sheet", "briefing", "loadout"] = "column"
    chart: Chart | None = None  # beside a briefing, whose text has a line for each paragraph
    kicker: str = ""  # a small line above the title
    text: str = ""
    facts: Facts = field(default_factory=list)
    accent: Color = AMBER
    tabs: list[tuple[str, Action]] = field(default_factory=list)
    tab: int = 0
    first_focus: int = 0
    can_leave: bool = True
    on_leave: Action | None = None  # if it is left without a choice
    seconds: float | None = None  # after which it is left by itself
    listen: Callable[[str], bool] | None = None  # is offered every key, and says whether it took it
    party: Party | None = None  # makes a sheet a lobby
    report: Report | None = None  # makes it a debrief, whose rows stand side by side


def level_card(file: File, texts: Texts) -> Card:
    return Card(
        texts.get(f"level.{file.stem}.blurb"),
        texts.get(f"level.{file.stem}.title", file.stem),
        file.folder.find(f"{file.stem}.jpg"),
        has_frame=True,
    )
