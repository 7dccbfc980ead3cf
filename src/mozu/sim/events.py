"""What the simulation tells the world. `events` prints these; effects, sounds and the HUD follow them.

Names need not be unique, and a `number` may pass to another creature, so an id stands beside each name.
"""

import msgspec

from mozu.core.arrays import Vec
from mozu.core.content.phrases import Words


class Event(msgspec.Struct, tag_field="kind", kw_only=True, gc=False):
    tick: int = 0


class Shot(Event, tag="shot"):
    by: str
    weapon: str
    origin: Vec
    dir: Vec
    number: int  # the shooter's
    by_id: int = 0


class Flight(Event, tag="flight"):
    """A bullet's whole path."""

    number: int
    start: Vec
    end: Vec
    is_tracer: bool


class Impact(Event, tag="impact"):
    """A bullet meets a wall, or a missile or a thrown thing first meets anything."""

    pos: Vec
    material: str
    penetrated: bool
    normal: Vec
    part: int  # of the collision BVH; 0 is the fixed world, and -1 a loose thing
    by: str | None = None
    by_id: int | None = None
    weapon: str | None = None
    projectile: str | None = None  # its name, unless it is a bullet


class Exit(Event, tag="exit"):
    """Where a bullet comes out of a wall's far side."""

    pos: Vec
    material: str
    normal: Vec
    part: int


class Explosion(Event, tag="explosion"):
    pos: Vec
    radius: float
    normal: Vec | None  # of the nearest surface, if one is near
    dir: Vec | None  # of a directional blast
    by: str | None = None
    by_id: int | None = None
    weapon: str | None = None


class Projectile(Event, tag="projectile"):
    """A grenade, missile or trap has left the hand or the barrel. Only scripts hear this."""

    pos: Vec
    weapon: str
    projectile: str  # its name
    by: str | None = None
    by_id: int | None = None


class Detonation(Event, tag="detonate"):
    """A projectile goes off, whatever then comes of it."""

    pos: Vec
    weapon: str
    projectile: str
    by: str | None = None
    by_id: int | None = None


class Spawn(Event, tag="spawn"):
    """A creature has come into the game. Only scripts hear this."""

    who: str
    classname: str = msgspec.field(name="class")
    pos: Vec
    who_id: int


class Join(Event, tag="join"):
    """A player has come into a game that is on, or has come back to it."""

    who: str
    title: str  # the name that he has chosen
    who_id: int


class Revived(Event, tag="revived"):
    """A player who was dead has come back."""

    who: str
    who_id: int


class Part(Event, tag="part"):
    """A player has left."""

    who: str
    title: str
    who_id: int


class SmokeRelease(Event, tag="smoke"):
    """A smoke grenade begins to pour."""

    pos: Vec
    weapon: str
    by: str | None
    by_id: int | None = None


class Bang(Event, tag="bang"):
    """A flashbang goes off."""

    pos: Vec
    weapon: str
    by: str | None
    by_id: int | None = None


class Stunned(Event, tag="stunned"):
    who: str
    by: str | None
    blind: float  # seconds
    deaf: float
    number: int
    who_id: int = 0
    by_id: int | None = None


class Clatter(Event, tag="distraction"):
    """What was thrown to be heard has landed."""

    pos: Vec
    weapon: str
    by: str | None
    by_id: int | None = None


class Marked(Event, tag="marked"):
    target: str
    by: str
    side: str  # the team that can now follow him
    number: int  # the marker's
    target_id: int = 0
    by_id: int = 0


class Point(Event, tag="point"):
    """A player points something out to his team."""

    who: str
    side: str
    at: str  # place, enemy or item
    pos: Vec
    who_id: int = 0
    target_id: int | None = None


class ThrowableChange(Event, tag="throwable"):
    """Somebody has chosen what to lob."""

    by: str
    weapon: str
    number: int
    by_id: int = 0


class Bounce(Event, tag="bounce"):
    pos: Vec
    material: str
    speed: float
    weapon: str  # empty for an item
    by: str | None = None
    by_id: int | None = None
    projectile: str | None = None  # its name, if it is live


class Knock(Event, tag="knock"):
    """A loose thing hits something."""

    pos: Vec
    material: str  # its own
    against: str
    speed: float
    mass: float
    name: str | None = None
    id: int = 0


class Trap(Event, tag="trap"):
    pos: Vec
    weapon: str
    state: str  # armed or tripped


class Swing(Event, tag="swing"):
    number: int
    weapon: str


class Thud(Event, tag="thud"):
    """A strike has landed."""

    pos: Vec
    material: str
    normal: Vec
    number: int  # the striker's


class PickUp(Event, tag="pickup"):
    item: str  # its class
    name: str
    title: str  # an identifier
    amount: int
    pos: Vec
    id: int = 0
    who: str = ""
    who_id: int = 0
    key: str | None = None  # the name of a key item


class Hit(Event, tag="hit"):
    target: str
    by: str | None
    damage: float
    zone: str | None
    number: int  # the target's
    pos: Vec
    dir: Vec | None  # of the hit
    target_id: int = 0
    by_id: int | None = None
    weapon: str | None = None
    armour: str | None = None  # the piece that stopped it


class Death(Event, tag="death"):
    target: str
    by: str | None
    number: int
    target_id: int = 0
    by_id: int | None = None
    silent: bool = False  # a takedown
    weapon: str | None = None


class Move(Event, tag="move"):
    """A creature begins or ends something that takes both its hands."""

    who: str
    move: str  # climb, takedown or drag
    phase: str  # start or end
    target: str | None  # who is taken down or dragged
    number: int
    who_id: int = 0
    target_id: int | None = None


class Reload(Event, tag="reload"):
    by: str
    phase: str  # start or end
    tactical: bool
    number: int
    by_id: int = 0


class Draw(Event, tag="draw"):
    number: int
    weapon: str


class Selector(Event, tag="selector"):
    number: int
    mode: str


class DryFire(Event, tag="dry_fire"):
    number: int


class Landing(Event, tag="landing"):
    number: int
    speed: float


class Footstep(Event, tag="footstep"):
    number: int
    pos: Vec
    material: str
    speed: float


class Cue(Event, tag="cue"):
    """A moment that a creature's clip names, such as `magazine_out` or `body_falls`."""

    number: int
    name: str
    pos: Vec


class Shatter(Event, tag="shatter"):
    """A breakable is gone from between these two corners."""

    name: str | None
    pos: Vec
    material: str
    low: Vec
    high: Vec
    id: int | None = None


class LampChange(Event, tag="lamp"):
    name: str | None
    pos: Vec
    state: str  # on, off or broken
    was_lit: bool
    by: str | None
    id: int = 0
    by_id: int | None = None


class Flashlight(Event, tag="flashlight"):
    who: str
    on: bool
    number: int
    who_id: int = 0


class Use(Event, tag="use"):
    name: str | None
    who: str
    pos: Vec
    id: int = 0
    who_id: int = 0


class Enter(Event, tag="enter"):
    name: str  # a trigger's
    who: str
    id: int = 0
    who_id: int = 0


class Leave(Event, tag="leave"):
    name: str
    who: str
    id: int = 0
    who_id: int = 0


class Fired(Event, tag="fired"):
    name: str
    who: str | None
    who_id: int | None = None


class Travel(Event, tag="travel"):
    """A door, lift or button sets off, arrives or refuses."""

    name: str | None
    pos: Vec
    mover: str  # door, hinged_door, lift, train or button
    state: str  # opening, open, closing, closed, ajar or locked; a train's is moving, waiting or stopped
    id: int = 0
    silent: bool = False  # a door that is eased


class Unlock(Event, tag="unlock"):
    """A door or button is unlocked with a key item."""

    name: str | None
    who: str
    key: str
    id: int = 0
    who_id: int = 0


class Ring(Event, tag="ring"):
    name: str | None
    pos: Vec
    id: int = 0


class Chime(Event, tag="chime"):
    """An env_sound plays once."""

    pos: Vec
    sound: str
    volume: float
    carries: float  # metres


class Splash(Event, tag="splash"):
    pos: Vec  # on the surface
    speed: float  # of a body; 0 for a bullet
    is_body: bool


class Launch(Event, tag="launch"):
    number: int
    pos: Vec


class Teleport(Event, tag="teleport"):
    who: str
    number: int
    start: Vec
    end: Vec
    who_id: int = 0


class Checkpoint(Event, tag="checkpoint"):
    name: str | None


class ObjectiveChange(Event, tag="objective"):
    name: str | None
    text: str  # an identifier
    state: str  # active or done
    values: dict[str, str] = {}  # for the text's blanks


class MoodChange(Event, tag="mood"):
    who: str
    mood: str
    who_id: int = 0


class Callout(Event, tag="callout"):
    """A soldier says what he is about to do."""

    who: str
    number: int
    text: str  # an identifier, until it is shown or printed
    pos: Vec
    side: str  # his team
    who_id: int = 0


class Alarm(Event, tag="alarm"):
    who: str | None  # raised it
    pos: Vec  # where the trouble is
    who_id: int | None = None


class Surrender(Event, tag="surrender"):
    who: str
    who_id: int = 0


class SquadOrder(Event, tag="order"):
    order: str
    state: str  # given, acknowledged, done or refused
    who: str  # the player whose squad it is
    pos: Vec | None = None
    target: str | None = None
    why: str | None = None  # it is refused
    who_id: int = 0


class Down(Event, tag="down"):
    """Wounded, and will die unless he is helped up."""

    target: str
    by: str | None
    target_id: int = 0
    by_id: int | None = None


class HelpedUp(Event, tag="helped"):
    target: str
    by: str | None
    target_id: int = 0
    by_id: int | None = None


class Radio(Event, tag="radio"):
    """A script's line on the radio begins."""

    who: str  # a text or an identifier
    text: Words  # an identifier, until it is shown or printed


class Message(Event, tag="message"):
    text: Words  # an identifier, until it is shown or printed
    to: str | None = None  # the one player who is to see it


class Chat(Event, tag="chat"):
    """A player's own words, which are never translated. No script hears them."""

    who: str
    said: str
    team: str | None = None  # the only one that is to see it


class Chosen(Event, tag="chosen"):
    """A choice in a dialogue is settled."""

    option: int  # from 1
    who: str | None  # nobody, if it fell to the default


class Timeout(Event, tag="timeout"):
    """The clock on a script's panel has run down."""

    name: str  # the panel's id
    who: str | None  # the player whose panel it is, unless it is everybody's
