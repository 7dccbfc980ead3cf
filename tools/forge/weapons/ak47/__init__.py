"""The AK-47, in its stamped pattern of 1959. The bore is at z = 0, and the receiver's rear at y = 0."""

from forge.weapons.ak47.action import bolt, selector, trigger, trigger_guard
from forge.weapons.ak47.barrel import MUZZLE_Y, barrel, gas_system
from forge.weapons.ak47.furniture import handguards, pistol_grip, stock
from forge.weapons.ak47.magazine import magazine
from forge.weapons.ak47.receiver import dust_cover, optics_rail, receiver
from forge.weapons.ak47.sights import NOTCH, POST, front_sight, rear_sight
from forge.weapons.assembly import Weapon


def ak47() -> Weapon:
    steel = (receiver, dust_cover, optics_rail, trigger_guard, barrel, gas_system, rear_sight, front_sight)
    return Weapon(
        body=[part for build in (*steel, stock, pistol_grip, handguards) for part in build()],
        mechanisms={"magazine": magazine(), "bolt": bolt(), "trigger": trigger(), "selector": selector()},
        markers={
            "sight_front": POST,
            "sight_rear": NOTCH,
            "muzzle": (0, MUZZLE_Y, 0),
            "eject": (18, 185, 14),
            "grip_left": (0, 335, -10),
            "grip_right": (0, 20, -80),
            "butt": (0, -228, -60),
        },
        map_size=2048,
        far_side_detail=1.0,
    )
