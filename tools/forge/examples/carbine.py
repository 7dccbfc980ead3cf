"""A workshop-made carbine, as a modder would export one: static, with six markers, in one .glb."""

import tempfile
from dataclasses import replace
from pathlib import Path

from forge.modelling.parts import Part, painted
from forge.modelling.shapes import both_sides, box, joined, rod, tube
from forge.weapons.assembly import Weapon
from forge.weapons.fittings import ghost_ring, pin, screw, sight_post, trigger_blade
from forge.weapons.forms import knurled, lengthwise, slab, strap, upright
from forge.weapons.paints import blued_steel, bright_steel, nitrided, phosphated, sight_black, walnut
from mozu.core.content.files import File
from mozu.formats.gltf.writer import write_glb
from mozu.formats.model import Model
from mozu.formats.model_loader import read_model

# Millimetres. The bore is at z = 0, and the receiver's rear at y = 0.
_RADIUS, _SIGHT_Z = 19.0, 46.0
_MARKERS = {
    "sight_front": (0.0, 520.0, _SIGHT_Z),
    "sight_rear": (0.0, 70.0, _SIGHT_Z),
    "muzzle": (0.0, 590.0, 0.0),
    "eject": (_RADIUS, 215.0, 5.0),
    "grip_left": (0.0, 345.0, -24.0),
    "grip_right": (0.0, 30.0, -82.0),
}


def write_carbine(path: Path) -> None:
    weapon = Weapon([*_action(), *_sights(), *_furniture()], {}, _MARKERS, map_size=768)
    with tempfile.TemporaryDirectory() as folder:
        weapon.write(baked := Path(folder, "carbine.bam"))
        model = read_model(File.on_disk(baked))
        meshes = [replace(mesh, joints=None, weights=None) for mesh in model.meshes]
        data = write_glb(Model(meshes, markers=[replace(marker, joint=-1) for marker in model.markers]))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)


def _action() -> list[Part]:
    shell = rod("y", (0, 540), _RADIUS, sides=20, bevel=2) - rod("y", (400, 530), _RADIUS - 2, sides=20)
    vents = joined(rod("x", (-30, 30), 6, (y, 0)) for y in range(415, 510, 22))
    shell -= vents + vents.rotate((0, 60, 0)) + vents.rotate((0, -60, 0))
    shell -= box((10, 30), (190, 240), (-4, 14), 3)
    housing = slab([(-2, -10), (255, -10), (255, -58, 4), (190, -58, 4), (184, -40), (-2, -40, 6)], 31, 1.5)
    guard = strap([(52, -80), (122, -80, 14), (124, -38)], 13, 2.2)
    pins = pin(16.3, (70, -28), 3.2) + pin(16.3, (160, -28), 3.2) + both_sides(screw(15.5, (222, -44), 4))
    bolt = rod("y", (185, 245), 15) + rod("x", (10, 42), 5, (200, 5), bevel=1.5)
    barrel = rod("y", (390, 590), 8.5) - rod("y", (560, 600), 4.5)
    magazine = upright([(-50, 202, 242, 23), (-235, 206, 246, 23)], 8, 12)
    return [
        painted(shell + housing + guard + pins, phosphated, 40, detail=1.3),
        painted(barrel + knurled("y", (-14, 8), 21, (0, 0), 16) + magazine, nitrided),
        painted(bolt, bright_steel),
        *trigger_blade(90, -60).parts,
    ]


def _sights() -> list[Part]:
    rear, front = _MARKERS["sight_rear"][1], _MARKERS["sight_front"][1]
    bases = joined(box((-8, 8), (y - 12, y + 12), (15, 30), 1.5) for y in (rear, front))
    blades = ghost_ring(rear, _SIGHT_Z, 6.5, 29) + sight_post(front, _SIGHT_Z, 29)
    return [painted(bases, blued_steel, detail=1.6), painted(blades, sight_black)]


def _furniture() -> list[Part]:
    grip = slab([(20, -38), (66, -38), (52, -84, 20), (36, -142, 8), (-8, -136, 10), (16, -62, 14)], 31, 7, 3)
    handguard = lengthwise(
        [(270, 6, -28, 42, 3), (276, 8, -34, 48, 3), (390, 8, -32, 48, 3), (396, 6, -26, 42, 3)]
    )
    stays = tube([(0, -10, -4), (0, -220, -14)], 7, 10) + tube([(0, 2, -30), (0, -220, -96)], 5, 10)
    butt = box((-17, 17), (-226, -218), (-116, 2), 3, 2)
    return [painted(grip + handguard, walnut), painted(stays + butt, phosphated, detail=0.6)]
