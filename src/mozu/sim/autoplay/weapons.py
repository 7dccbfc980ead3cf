"""The bot's weapons: choosing one for the range, keeping it loaded, and firing it, never at a friend."""

import math
from collections.abc import Callable

from mozu.core.arrays import Vec
from mozu.core.linalg import matmul
from mozu.core.strictmath import square
from mozu.geometry.vectors import ZERO
from mozu.level.collision import CollisionMask
from mozu.sim.ai.shooting import endangers_comrade, endangers_himself
from mozu.sim.ai.soldier import above
from mozu.sim.ai.visibility import is_in_view
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.autoplay.bot import Bot
from mozu.sim.characters.beast_poses import beast_model
from mozu.sim.characters.poses import DRONE_MIDDLE, placement, pose_all
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Control
from mozu.sim.definitions.weapons import WeaponKind
from mozu.sim.entities.breakable import BARREL_BLAST
from mozu.sim.state.game import Creature
from mozu.sim.state.gun import Gun
from mozu.sim.state.mind import Burst
from mozu.sim.weapons.bot_use import attack_control
from mozu.sim.weapons.firing import climb, spread

USUAL_RANGE = 22.0  # metres, for choosing a weapon before there is a foe
BLAST_MARGIN = 2.0  # metres beyond a blast's radius
TOUGH = 200.0  # the health that is worth a rocket
_LOYALTY = 1.7  # how much better another weapon must be to be worth drawing in a fight
_WORTH_A_SWAP = 1.15  # and how much better armed it must be, to leave one gun for another
_RANGES = 8.0, USUAL_RANGE, 60.0
_TAPPING = 300.0  # the most rounds a minute without automatic fire
_HALF_A_MAN = 0.3  # metres
_SHAKE = 0.2  # degrees
_A_MAN = 100.0  # health
_FIRST_SHOT = 0.25  # seconds
_MISSES = 0.15  # shots that go wide even so
_PEERING = 0.5  # seconds more at a metre, for each time that an optic magnifies
_QUIET = ticks(6.0)  # without news of a foe
_TOP_UP = 0.6  # of a magazine

FROM_THE_HIP = 6.0  # metres within which the sights are not worth raising
SPRAYING = 3.0  # times the aim error, for the charger
_WANDER = ticks(0.4)  # for the aim to drift from one error to the next
_SETTLING = ticks(1.2)  # until the error has come down from double
_ON_TARGET = 0.45  # metres off at which it fires
_WIDEST_GROUP = 0.9  # metres at which it lets the gun settle
_PULLING_DOWN = 0.7  # the share of a gun's climb that it corrects
_BETWEEN_BURSTS = (0.3, 0.45)  # seconds
_BETWEEN_TAPS = ticks(0.18)
_STEADY = 0.15  # of its aim error, when it takes its time
_HALF_A_HEAD, _DEAD_ON = 0.09, 0.04  # metres
_TRACKING = 1.5  # degrees a tick that it can follow smoothly
_LEANS = 0.3  # metres that it counts on


def kind_of(bot: Bot, gun: Gun) -> WeaponKind:
    return bot.sim.catalog.weapons[gun.kind]


def rounds(gun: Gun) -> int:
    return gun.ammo + gun.reserve


def has_rounds(bot: Bot) -> bool:
    return any(_fires_bullets(kind_of(bot, gun)) and rounds(gun) for gun in bot.me.guns)


def carried(bot: Bot, is_wanted: Callable[[WeaponKind], object]) -> Gun | None:
    return next((gun for gun in bot.me.guns if rounds(gun) and is_wanted(kind_of(bot, gun))), None)


def best_gun(bot: Bot, distance: float, health: float = 0.0, loyalty: float = _LOYALTY) -> Gun | None:
    """Against something with so much health. With no rounds at all, it is whatever hits hardest."""

    def merit(gun: Gun) -> tuple[float, float, bool]:
        is_drawn = gun is bot.me.gun
        harm = _damage_rate(kind_of(bot, gun), distance, health if gun.ammo else 0.0) if rounds(gun) else 0.0
        is_ready = gun.ammo > 0 or distance > USUAL_RANGE / 2
        harm *= (loyalty if is_drawn else 1.0) * (1.0 if is_ready else 0.2)
        return harm, kind_of(bot, gun).strike.damage, is_drawn

    return max(bot.me.guns, key=merit, default=None)


def best_trade(bot: Bot, weapon: str, amount: int) -> tuple[Gun, bool]:
    """Which gun of its slot to leave for this one, and whether that is worth doing."""
    kinds, new = bot.sim.catalog.weapons, (bot.sim.catalog.weapons[weapon], amount)

    def after(left: Gun | None) -> float:
        kept = [(kinds[gun.kind], rounds(gun)) for gun in bot.me.guns if gun is not left]
        return _firepower([*kept, new] if left else kept)

    spare = max((gun for gun in bot.me.guns if kinds[gun.kind].carried_as == new[0].carried_as), key=after)
    return spare, after(spare) > _WORTH_A_SWAP * after(None)


def _firepower(guns: list[tuple[WeaponKind, int]]) -> float:
    """Of these with so many rounds each: the best near, midway and far, and more for rockets or silence."""
    usable = [(kind, min(count / max(2 * kind.magazine, 1), 1.0)) for kind, count in guns if count]
    shooting = [(kind, share) for kind, share in usable if _fires_bullets(kind)]
    best = (
        max((_damage_rate(kind, far, 0.0) * share for kind, share in shooting), default=0.0) * math.sqrt(far)
        for far in _RANGES
    )
    extras = any(kind.missile for kind, _ in usable) + any(kind.is_suppressed for kind, _ in usable)
    return math.fsum(best) * (1.0 + 0.3 * extras)


def can_shoot(bot: Bot, distance: float) -> bool:
    """With the weapon in hand."""
    gun = bot.me.gun
    return gun is not None and rounds(gun) > 0 and _damage_rate(kind_of(bot, gun), distance, math.inf) > 0.0


def wield(bot: Bot, gun: Gun | None) -> bool:
    """Says whether it is in the hand."""
    if gun is not None and gun is not bot.me.gun:
        bot.me.command.weapon = _slot(bot.me, gun)
    return gun is not None and gun is bot.me.gun


def top_up(bot: Bot) -> None:
    if (gun := bot.me.gun) and gun.reserve and gun.ammo < kind_of(bot, gun).magazine * _TOP_UP:
        bot.hold(Control.RELOAD)


def make_ready(bot: Bot) -> None:
    """Between fights. When all is quiet, it first loads whatever it has emptied."""
    if bot.is_turn(10):
        emptied = (gun for gun in bot.me.guns if _needs_loading(bot, gun) and bot.now - bot.lead.at > _QUIET)
        if wield(bot, next(emptied, None) or best_gun(bot, USUAL_RANGE, loyalty=1.1)):
            top_up(bot)


def _needs_loading(bot: Bot, gun: Gun) -> bool:
    return kind_of(bot, gun).action == "shoot" and gun.ammo == 0 and gun.reserve > 0


def _slot(owner: Creature, gun: Gun) -> int:
    return next(slot for slot, each in enumerate(owner.guns) if each is gun)


def _fires_bullets(kind: WeaponKind) -> bool:
    return kind.action == "shoot" and not kind.missile


def _damage_rate(kind: WeaponKind, distance: float, health: float) -> float:
    """Roughly: a man's health, over the seconds that it would take to bring him down."""
    if kind.action != "shoot" or distance > kind.range:
        return 0.0
    if kind.missile:
        is_safe = distance > kind.safe_range + BLAST_MARGIN
        return is_safe * (1e4 if health > TOUGH and distance < kind.useful_range / 2 else 1.0)
    rate = min(kind.rounds_per_minute, math.inf if "auto" in kind.modes else _TAPPING) / 60.0
    scatter = kind.spread_aimed + kind.pellet_spread + kind.bloom / 5 + _SHAKE / kind.optic
    share = square(min(_HALF_A_MAN / max(distance * math.radians(scatter), 1e-6), 1.0))
    fading = min(kind.useful_range / max(distance, 1e-6), 1.0)
    shots = _A_MAN / max(kind.damage * kind.pellets * share * fading, 1e-6)
    return _A_MAN / (
        _FIRST_SHOT
        + _PEERING * (kind.optic - 1.0) / max(distance, 1.0)
        + (max(shots - 1.0, 0.0) + _MISSES) / rate
    )


def shoot_at(bot: Bot, point: Vec, *, is_ready: bool = True) -> None:
    gun, distance = bot.me.gun, max(math.dist(bot.eye, point), 0.5)
    if gun is None:
        return
    if gun.ammo == 0:
        bot.hold(Control.RELOAD)
    elif bot.is_careful and distance > FROM_THE_HIP:
        bot.hold(Control.AIM)
    is_on_target = _lay_on(bot, point) < math.degrees(_ON_TARGET / distance)
    bot.mind.is_masked = is_ready and is_on_target and _is_unsafe(bot, point)
    is_tapping = gun.mode != "auto" and not gun.trigger.is_held and bot.now - gun.last_shot < _BETWEEN_TAPS
    is_resting = is_tapping or bot.now < bot.mind.burst.starts
    if is_ready and is_on_target and gun.ammo and not (bot.mind.is_masked or is_resting):
        bot.hold(attack_control(bot.me))
        if (
            bot.is_careful
            and gun.bloom > 0.2
            and spread(bot.sim, bot.me) > math.degrees(_WIDEST_GROUP / distance)
        ):
            bot.mind.burst.starts = bot.after(*_BETWEEN_BURSTS)


def place_shot(bot: Bot, point: Vec, velocity: Vec = ZERO, leeway: float = 1.0) -> None:
    """One careful round through the sights, which follow the point as it moves. `leeway` is for haste."""
    gun, command, distance = bot.me.gun, bot.me.command, max(math.dist(bot.eye, point), 0.5)
    bot.hold(Control.RELOAD if gun and not gun.ammo else Control.AIM)
    drift = angles_towards(bot.eye, point)[0] - angles_towards(bot.eye, ahead(point, velocity, -TICK))[0]
    command.heading = wrapped(command.heading + min(max(wrapped(drift), -_TRACKING), _TRACKING))
    is_on = _lay_on(bot, point, _STEADY) < math.degrees(_DEAD_ON * leeway / distance)
    group = max(math.degrees(_HALF_A_HEAD / distance), 1.5 * bot.weapon.spread_aimed)
    is_steady = spread(bot.sim, bot.me) < group * leeway
    is_ready = gun and bot.now - gun.last_shot >= _BETWEEN_TAPS
    if is_on and is_ready and is_steady and not _is_unsafe(bot, point):
        bot.hold(attack_control(bot.me))


def joint_of(bot: Bot, man: Creature, name: str) -> Vec:
    assets = bot.sim.catalog.characters
    joint = pose_all(assets, [man])[0][assets.person(man.model).build.skeleton.index[name]]
    x, y, z = matmul(placement(man.anim), joint)[:3, 3].tolist()
    return x, y, z


def head_of(bot: Bot, man: Creature) -> Vec:
    """Or a beast's chest, or a drone's hull."""
    if man.beast:
        return above(bot.places[man.number], 0.65 * beast_model(bot.sim, man).height)
    if man.flight:
        return above(bot.places[man.number], DRONE_MIDDLE)
    return above(joint_of(bot, man, "head"), _HALF_A_HEAD)


def lean_out(bot: Bot, point: Vec) -> None:
    """If a corner hides the point from it upright, and would not if it leant."""
    eye = ahead(bot.eye, bot.me.lean.shift, -1.0) if bot.me.lean else bot.eye
    if not is_in_view(bot.sim, eye, point):
        for control, turn in ((Control.LEAN_LEFT, 90.0), (Control.LEAN_RIGHT, -90.0)):
            aside = ahead(eye, direction(bot.me.command.heading + turn), _LEANS)
            if is_in_view(bot.sim, eye, aside) and is_in_view(bot.sim, aside, point):
                bot.hold(control)
                return


def strike_at(bot: Bot, point: Vec) -> None:
    bot.face(point)
    if bot.me.gun and bot.me.gun.state == "ready" and math.dist(bot.eye, point) < bot.weapon.strike.reach:
        bot.press(Control.STRIKE)


def _lay_on(bot: Bot, point: Vec, shaking: float = 1.0) -> float:
    """Turns towards where it believes the point to be, and gives the degrees still to go."""
    burst = bot.mind.burst
    if bot.now >= burst.ends:
        bot.mind.burst = burst = Burst(burst.starts, bot.now + _WANDER, burst.last_error, _error(bot))
    share = (burst.ends - bot.now) / _WANDER
    left, up = (
        new + (old - new) * share for old, new in zip(burst.first_error, burst.last_error, strict=True)
    )
    heading, pitch = angles_towards(bot.eye, point)
    heading, pitch = (
        heading + left * shaking,
        pitch + up * shaking - climb(bot.sim, bot.me) * _PULLING_DOWN * bot.is_careful,
    )
    bot.turn(heading, pitch)
    return math.hypot(wrapped(heading - bot.me.command.heading), pitch - bot.me.command.pitch)


def _error(bot: Bot) -> tuple[float, float]:
    unsettled = max(1.0 - (bot.now - bot.mind.seen_since) / _SETTLING, 0.0)
    worst = bot.kind.aim_error * (1.0 + unsettled)
    worst *= 1.0 / math.sqrt(bot.weapon.optic) if bot.is_careful else SPRAYING
    return bot.random("left", -worst, worst), bot.random("up", -worst, worst)


def _is_unsafe(bot: Bot, point: Vec) -> bool:
    return endangers_comrade(bot, point) or endangers_himself(bot) or (bot.mind.sees and _is_barrel_near(bot))


def _is_barrel_near(bot: Bot) -> bool:
    command, level = bot.me.command, bot.sim.level
    end = ahead(bot.eye, direction(command.heading, command.pitch), min(BARREL_BLAST.radius, bot.distance))
    struck = level.collision.trace(bot.eye, end, CollisionMask.BULLETS)
    return struck is not None and level.entities[struck.entity].classname == "misc_barrel"
