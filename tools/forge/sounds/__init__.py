"""The sounds, synthesised from noise and ringing partials. The balance of the mix is set here."""

from collections.abc import Callable
from functools import partial

from numpy.random import Generator

from forge.sounds import (
    ambience,
    beasts,
    contacts,
    cries,
    crows,
    gear,
    interface,
    machinery,
    ordnance,
    props,
    rain,
    speech,
    stealth,
    steps,
    water,
    weapons,
    wildlife,
)
from forge.sounds.mastering import Recipe, write_effect, write_loop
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
        f"{name}_shot_far": Recipe(partial(weapons.distant_shot, gun), -3),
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
    "room_echo": Recipe(weapons.room_echo, -9),
    **_takes("casing", 2, Recipe(weapons.casing, -25)),
    "rocket_shot": Recipe(ordnance.launch, -2),
    "rocket_shot_far": Recipe(partial(weapons.distant_shot, Gun(2.2, 0.5, bark=240, roll=1.4)), -3),
    "rocket_dry": Recipe(partial(weapons.dry_fire, Gun(pitch=0.8)), -11),
    "rocket_magazine_in": Recipe(partial(weapons.magazine_in, Gun(pitch=0.45)), -7),
    "grenade_pin": Recipe(ordnance.pin, -10),
    "smoke_pin": Recipe(ordnance.pin, -10),
    "flashbang_pin": Recipe(ordnance.pin, -10),
    "smoke_pop": Recipe(ordnance.smoke_pop, -6),
    **_takes("bang", 2, Recipe(ordnance.bang, -2)),
    "bang_far": Recipe(ordnance.distant_bang, -3),
    **_takes("stone_land", 3, Recipe(ordnance.stone_landing, -5)),
    "binoculars_raise": Recipe(gear.to_the_eyes, -18),
    "flare_pin": Recipe(ordnance.ignition, -9),
    "claymore_place": Recipe(ordnance.set_down, -9),
    "mine_place": Recipe(ordnance.set_down, -9),
    "trap_armed": Recipe(partial(ordnance.beeps, 2, 1900), -16),
    "trap_tripped": Recipe(partial(ordnance.beeps, 3, 2900), -9),
    **_takes("explosion", 2, Recipe(ordnance.explosion, -2)),
    "explosion_far": Recipe(ordnance.distant_explosion, -2),
    **_takes("bounce", 2, Recipe(ordnance.bounce, -7)),
    "swing": Recipe(gear.swing, -10),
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
    **_takes("impact_wood", 2, Recipe(contacts.bullet_on_wood, -5)),
    **_takes("impact_dirt", 2, Recipe(contacts.bullet_on_dirt, -6)),
    **_takes("impact_flesh", 2, Recipe(contacts.bullet_on_flesh, -6)),
    "impact_glass": Recipe(contacts.bullet_on_glass, -5),
    "shatter": Recipe(contacts.shatter, -3),
    "collapse": Recipe(contacts.collapse, -3),
    **{
        name: recipe
        for material, ground in steps.GROUNDS.items()
        for name, recipe in _takes(f"step_{material}", 3, Recipe(partial(steps.step, ground), -11)).items()
    },
    **_takes("step_water", 3, Recipe(water.wade, -11)),
    **_takes("rung", 3, Recipe(steps.rung, -17)),
    **_takes("stroke", 2, Recipe(water.stroke, -16)),
    "land": Recipe(steps.landing, -7),
    "splash": Recipe(water.splash, -5),
    "plop": Recipe(water.plop, -9),
}
_MACHINES = {
    "latch": Recipe(machinery.latch, -9),
    "slam": Recipe(machinery.slam, -7),
    "rattle": Recipe(machinery.rattle, -9),
    "button": Recipe(machinery.button, -9),
    "whoosh": Recipe(machinery.whoosh, -7),
    "toll": Recipe(machinery.toll, -2),
    "alarm": Recipe(machinery.alarm, -7),
    "drone_alert": Recipe(partial(ordnance.beeps, 4, 1300), -9),
    "drone_fails": Recipe(machinery.drone_fails, -7),
    "engine": Recipe(machinery.engine, -5),
}
_VOICES = {
    "beast_alert": Recipe(beasts.barks, -5),
    **_takes("beast_attack", 2, Recipe(beasts.snarl, -6)),
    "beast_pain": Recipe(beasts.yelp, -10),
    "beast_death": Recipe(beasts.whimper, -10),
    "radio_open": Recipe(speech.radio_open, -14),
    "radio_close": Recipe(speech.radio_close, -15),
    "radio_static": Recipe(speech.radio_static, -12),
    **_takes("radio_chatter", 7, Recipe(speech.radio_chatter, -16)),
    **_takes("radio_call", 3, Recipe(partial(speech.radio_call, 108.0, 1.0), -12)),
    **_takes("radio_shout", 4, Recipe(partial(speech.radio_call, 185.0, 1.15), -8)),
    **{
        f"{name}{throat}_{take}": Recipe(partial(cries.cry, cries.THROATS[throat], breaths), peak)
        for name, peak, kinds in (("pain", -10, cries.PAINS), ("death", -9, cries.DEATHS))
        for throat in cries.THROATS
        for take, breaths in enumerate(kinds, 1)
    },
}
_PROPS = {
    **{
        name: recipe
        for stuff, ring in props.STUFFS.items()
        for name, recipe in _takes(f"knock_{stuff}", 3, Recipe(partial(props.knock, ring), -6)).items()
    },
    **_takes("break_glass", 3, Recipe(props.glass_breaks, -4)),
    **_takes("break_pottery", 3, Recipe(props.pottery_breaks, -4)),
    **_takes("break_wood", 3, Recipe(props.wood_breaks, -3)),
    **_takes("break_paper", 3, Recipe(props.paper_tears, -6)),
}
_CALLS = {
    **{
        f"{place}_call_{take}": Recipe(partial(ambience.in_the_woods, sing), level - 11)
        for place, singers in (("forest", wildlife.BY_DAY), ("night", wildlife.BY_NIGHT))
        for take, (sing, level) in enumerate(singers, 1)
    },
    **_takes("wind_call", 4, Recipe(ambience.gust, -17)),
    **_takes("rain_call", 3, Recipe(rain.thunder, -7)),
    **_takes("lake_call", 6, Recipe(ambience.wavelet, -13)),
    **_takes("cave_call", 7, Recipe(ambience.drip, -12)),
    **_takes("fire_call", 5, Recipe(ambience.ember, -8)),
    **_takes("crows_call", 7, Recipe(crows.caws, -5)),
}
_INTERFACE = {
    "menu_move": Recipe(partial(interface.tap, 880.0), -19),
    "menu_adjust": Recipe(partial(interface.tap, 1320.0), -20),
    "menu_accept": Recipe(partial(interface.plucks, (440.0, 587.3), 0.1), -11),
    "menu_back": Recipe(partial(interface.plucks, (440.0, 293.7), 0.05), -14),
    "menu_refuse": Recipe(interface.refusal, -12),
    "hit_body": Recipe(interface.hit_body, -9),
    "hit_head": Recipe(interface.hit_head, -7),
    "hit_armour": Recipe(interface.hit_armour, -10),
    "hit_kill": Recipe(interface.hit_kill, -7),
    "marked": Recipe(partial(interface.plucks, (1174.7, 1760.0), 0.08), -19),
    "flashlight": Recipe(stealth.flashlight, -14),
    "lamp_breaks": Recipe(stealth.lamp_breaks, -4),
    "noticed": Recipe(partial(stealth.warning, (220.0,), False), -22),
    "suspected": Recipe(partial(stealth.warning, (293.7, 311.1), False), -18),
    "spotted": Recipe(partial(stealth.warning, (440.0, 622.3), True), -13),
    "objective": Recipe(partial(interface.plucks, (293.7, 440.0, 587.3), 0.6), -13),
}
_LOOPS = {
    "rollers": Recipe(machinery.rollers, -13),
    "hinges": Recipe(machinery.hinges, -17),
    "motor": Recipe(machinery.motor, -14),
    "drone_rotors": Recipe(machinery.drone_rotors, -13),
    "pump": Recipe(machinery.pump, -12),
    "crows": Recipe(crows.flock, -10),
    "trickle": Recipe(water.trickle, -11),
    "torrent": Recipe(water.torrent, -10),
    "wind": Recipe(ambience.wind, -14),
    "forest": Recipe(ambience.forest, -25),
    "night": Recipe(ambience.night, -18),
    "lake": Recipe(ambience.lake, -22),
    "cave": Recipe(ambience.cave, -17),
    "rain": Recipe(rain.in_the_open, -6),
    "rain_roof": Recipe(rain.on_a_roof, -10),
    "room": Recipe(ambience.room, -22),
    "underwater": Recipe(ambience.underwater, -11),
    "fire": Recipe(ambience.fire, -11),
    "furnace": Recipe(ambience.furnace, -8),
    "hum": Recipe(ambience.hum, -20),
    "steam": Recipe(ambience.steam, -17),
    "flare_burning": Recipe(ambience.flare_burning, -13),
    "smoke_hiss": Recipe(ordnance.smoke_hiss, -13),
    "ringing": Recipe(ordnance.ringing_ears, -19),
    "rocket_flying": Recipe(ambience.rocket_flying, -9),
    **{
        f"roll_{stuff}": Recipe(partial(props.rolling, props.STUFFS[stuff]), -12)
        for stuff in ("wood", "tin", "drum", "glass")
    },
    "heartbeat": Recipe(ambience.heartbeat, -11),
}

RECIPES = {
    **{
        name: partial(write_effect, name, how)
        for name, how in (_ARMS | _CONTACTS | _MACHINES | _VOICES | _PROPS | _CALLS | _INTERFACE).items()
    },
    **{name: partial(write_loop, name, how) for name, how in _LOOPS.items()},
}
