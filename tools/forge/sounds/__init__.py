"""The sounds, synthesised from noise and ringing partials. The balance of the mix is set here."""

from collections.abc import Callable
from functools import partial

from numpy.random import Generator

from forge.sounds import (
    ambience,
    contacts,
    crows,
    gear,
    interface,
    machinery,
    ordnance,
    speech,
    stealth,
    steps,
    water,
    weapons,
)
from forge.sounds.mastering import DULL, MIDDLING, Recipe, write_effect, write_loop
from forge.sounds.weapons import Gun
from mozu.core.arrays import F64

# Each with the way that its bolt is worked.
_GUNS = {
    "ak47": (Gun(quirk=(700, 1900, 0.2, -19)), weapons.bolt),
    "pistol": (Gun(0.55, 1.0, 1.7, 0.5, bark=950, roll=0.6), weapons.bolt_release),
    "uzi": (Gun(0.62, 0.55, 0.75, 0.6, bark=620, roll=0.5, quirk=(330, 900, 0.12, -10)), weapons.bolt),
    "m16a2": (
        Gun(0.75, 1.8, 1.35, 0.8, bark=1350, roll=1.1, quirk=(880, 2100, 0.7, -21)),
        weapons.bolt_release,
    ),
    "g36c": (Gun(0.9, 1.3, 0.8, 0.85, bark=760, roll=0.8), weapons.bolt),
    "lmg": (Gun(1.25, 1.1, 0.7, 0.9, bark=290, roll=1.2, quirk=(3200, 8000, 0.3, -17)), weapons.bolt),
    "sniper": (Gun(1.5, 1.9, 1.1, 0, bark=520, roll=1.9), weapons.turned_bolt),
    "shotgun": (Gun(1.8, 0.55, 0.75, 0, bark=190, roll=1.15), weapons.pumped),
}


def _takes(name: str, count: int, recipe: Recipe) -> dict[str, Recipe]:
    return {f"{name}_{take}": recipe for take in range(1, count + 1)}


def _sounds_of(name: str, gun: Gun, bolt: Callable[[Gun, Generator], F64]) -> dict[str, Recipe]:
    magazine = {
        f"{name}_magazine_out": Recipe(partial(weapons.magazine_out, gun), -9),
        f"{name}_magazine_in": Recipe(partial(weapons.magazine_in, gun), -7),
    }
    return {
        **_takes(f"{name}_shot", 3, Recipe(partial(weapons.shot, gun), -2)),
        f"{name}_shot_far": Recipe(partial(weapons.distant_shot, gun), -3, DULL),
        f"{name}_dry": Recipe(partial(weapons.dry_fire, gun), -11),
        f"{name}_bolt": Recipe(partial(bolt, gun), -6),
        **(magazine if name != "shotgun" else {}),
    }


_SUPPRESSED = _GUNS["pistol"]
_ARMS = {
    **{name: recipe for gun, how in _GUNS.items() for name, recipe in _sounds_of(gun, *how).items()},
    **{
        name: how for name, how in _sounds_of("pistol_suppressed", *_SUPPRESSED).items() if "shot" not in name
    },
    **_takes("pistol_suppressed_shot", 3, Recipe(partial(weapons.suppressed_shot, _SUPPRESSED[0]), -9)),
    "shotgun_shell": Recipe(gear.shell_in, -9),
    "lmg_cover_open": Recipe(partial(weapons.magazine_out, Gun(pitch=0.55)), -8),
    "lmg_cover_close": Recipe(partial(weapons.magazine_in, Gun(pitch=0.55)), -5),
    "room_echo": Recipe(weapons.room_echo, -9, MIDDLING),
    **_takes("casing", 2, Recipe(weapons.casing, -25)),
    "rocket_shot": Recipe(ordnance.launch, -2),
    "rocket_shot_far": Recipe(partial(weapons.distant_shot, Gun(2.2, 0.5, bark=240, roll=1.4)), -3, DULL),
    "rocket_dry": Recipe(partial(weapons.dry_fire, Gun(pitch=0.8)), -11),
    "rocket_magazine_in": Recipe(partial(weapons.magazine_in, Gun(pitch=0.45)), -7),
    "grenade_pin": Recipe(ordnance.pin, -10),
    "smoke_pin": Recipe(ordnance.pin, -10),
    "flashbang_pin": Recipe(ordnance.pin, -10),
    "smoke_pop": Recipe(ordnance.smoke_pop, -6, MIDDLING),
    **_takes("bang", 2, Recipe(ordnance.bang, -2)),
    "bang_far": Recipe(ordnance.distant_bang, -3, DULL),
    **_takes("stone_land", 3, Recipe(ordnance.stone_landing, -5, MIDDLING)),
    "binoculars_raise": Recipe(gear.to_the_eyes, -18, MIDDLING),
    "flare_pin": Recipe(ordnance.ignition, -9),
    "claymore_place": Recipe(ordnance.set_down, -9, MIDDLING),
    "mine_place": Recipe(ordnance.set_down, -9, MIDDLING),
    "trap_armed": Recipe(partial(ordnance.beeps, 2, 1900), -16, DULL),
    "trap_tripped": Recipe(partial(ordnance.beeps, 3, 2900), -9, DULL),
    **_takes("explosion", 2, Recipe(ordnance.explosion, -2)),
    "explosion_far": Recipe(ordnance.distant_explosion, -2, DULL),
    **_takes("bounce", 2, Recipe(ordnance.bounce, -7)),
    "swing": Recipe(gear.swing, -10, MIDDLING),
    "draw": Recipe(gear.draw, -15),
    "selector": Recipe(gear.selector, -13),
    "pickup": Recipe(gear.pick_up, -10),
}
_CONTACTS = {
    **_takes("flyby", 3, Recipe(contacts.bullet_passing, -6)),
    **_takes("impact_concrete", 3, Recipe(contacts.bullet_on_concrete, -5)),
    "impact_concrete_4": Recipe(partial(contacts.ricochet, contacts.bullet_on_concrete), -5),
    **_takes("impact_metal", 2, Recipe(contacts.bullet_on_metal, -6)),
    "impact_metal_3": Recipe(partial(contacts.ricochet, contacts.bullet_on_metal), -6),
    **_takes("impact_wood", 2, Recipe(contacts.bullet_on_wood, -5, MIDDLING)),
    **_takes("impact_dirt", 2, Recipe(contacts.bullet_on_dirt, -6, MIDDLING)),
    **_takes("impact_flesh", 2, Recipe(contacts.bullet_on_flesh, -6, MIDDLING)),
    "impact_glass": Recipe(contacts.bullet_on_glass, -5),
    "shatter": Recipe(contacts.shatter, -3),
    "collapse": Recipe(contacts.collapse, -3, MIDDLING),
    **{
        name: recipe
        for material, ground in steps.GROUNDS.items()
        for name, recipe in _takes(
            f"step_{material}", 3, Recipe(partial(steps.step, ground), -11, MIDDLING)
        ).items()
    },
    **_takes("step_water", 3, Recipe(water.wade, -11, MIDDLING)),
    **_takes("rung", 3, Recipe(steps.rung, -17, MIDDLING)),
    **_takes("stroke", 2, Recipe(water.stroke, -16, DULL)),
    "land": Recipe(steps.landing, -7, MIDDLING),
    "splash": Recipe(water.splash, -5, MIDDLING),
    "plop": Recipe(water.plop, -9, MIDDLING),
}
_MACHINES = {
    "latch": Recipe(machinery.latch, -9),
    "slam": Recipe(machinery.slam, -7, MIDDLING),
    "rattle": Recipe(machinery.rattle, -9),
    "button": Recipe(machinery.button, -9),
    "whoosh": Recipe(machinery.whoosh, -7, MIDDLING),
    "toll": Recipe(machinery.toll, -2, DULL),
    "alarm": Recipe(machinery.alarm, -7, DULL),
    "drone_alert": Recipe(partial(ordnance.beeps, 4, 1300), -9, DULL),
    "drone_fails": Recipe(machinery.drone_fails, -7, MIDDLING),
    "engine": Recipe(machinery.engine, -5, DULL),
}
_VOICES = {
    "radio_open": Recipe(speech.radio_open, -14, DULL),
    "radio_close": Recipe(speech.radio_close, -15, DULL),
    "radio_static": Recipe(speech.radio_static, -12, DULL),
    **_takes("radio_chatter", 7, Recipe(speech.radio_chatter, -16, DULL)),
    **_takes("radio_call", 3, Recipe(partial(speech.radio_call, 108.0, 1.0), -12, DULL)),
    **_takes("radio_shout", 4, Recipe(partial(speech.radio_call, 185.0, 1.15), -8, DULL)),
    **_takes("pain", 4, Recipe(partial(speech.cry, 0.28), -11, DULL)),
    **_takes("death", 3, Recipe(partial(speech.cry, 0.75), -10, DULL)),
}
_INTERFACE = {
    "menu_move": Recipe(partial(interface.tap, 880.0), -19, MIDDLING),
    "menu_adjust": Recipe(partial(interface.tap, 1320.0), -20, MIDDLING),
    "menu_accept": Recipe(partial(interface.plucks, (440.0, 587.3), 0.1), -11, MIDDLING),
    "menu_back": Recipe(partial(interface.plucks, (440.0, 293.7), 0.05), -14, MIDDLING),
    "menu_refuse": Recipe(interface.refusal, -12, DULL),
    "marked": Recipe(partial(interface.plucks, (1174.7, 1760.0), 0.08), -19, MIDDLING),
    "flashlight": Recipe(stealth.flashlight, -14),
    "lamp_breaks": Recipe(stealth.lamp_breaks, -4),
    "noticed": Recipe(partial(stealth.warning, (220.0,), False), -22, DULL),
    "suspected": Recipe(partial(stealth.warning, (293.7, 311.1), False), -18, DULL),
    "spotted": Recipe(partial(stealth.warning, (440.0, 622.3), True), -13, DULL),
    "objective": Recipe(partial(interface.plucks, (293.7, 440.0, 587.3), 0.6), -13, MIDDLING),
}
_LOOPS = {
    "rollers": Recipe(machinery.rollers, -13, DULL),
    "hinges": Recipe(machinery.hinges, -17, DULL),
    "motor": Recipe(machinery.motor, -14, DULL),
    "drone_rotors": Recipe(machinery.drone_rotors, -13, MIDDLING),
    "pump": Recipe(machinery.pump, -12, DULL),
    "crows": Recipe(crows.flock, -5, DULL),
    "trickle": Recipe(water.trickle, -11, MIDDLING),
    "wind": Recipe(ambience.wind, -13, DULL),
    "forest": Recipe(ambience.forest, -15, DULL),
    "night": Recipe(ambience.night, -18, DULL),
    "lake": Recipe(ambience.lake, -14, DULL),
    "cave": Recipe(ambience.cave, -13, DULL),
    "room": Recipe(ambience.room, -22, DULL),
    "underwater": Recipe(ambience.underwater, -11, DULL),
    "fire": Recipe(ambience.fire, -9, MIDDLING),
    "furnace": Recipe(ambience.furnace, -8, DULL),
    "hum": Recipe(ambience.hum, -20, DULL),
    "steam": Recipe(ambience.steam, -17, MIDDLING),
    "flare_burning": Recipe(ambience.flare_burning, -13, MIDDLING),
    "smoke_hiss": Recipe(ordnance.smoke_hiss, -13, MIDDLING),
    "ringing": Recipe(ordnance.ringing_ears, -19, DULL),
    "rocket_flying": Recipe(ambience.rocket_flying, -9, MIDDLING),
    "heartbeat": Recipe(ambience.heartbeat, -11, DULL),
}

RECIPES = {
    **{
        name: partial(write_effect, name, how)
        for name, how in (_ARMS | _CONTACTS | _MACHINES | _VOICES | _INTERFACE).items()
    },
    **{name: partial(write_loop, name, how) for name, how in _LOOPS.items()},
}
