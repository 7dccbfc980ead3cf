"""What lies between the larger places: a wayside shrine, the Company's posts, and the warden's diary."""

from forge.levels.kit import loose
from forge.levels.kit.controls import switch
from forge.levels.kit.fittings import cable
from forge.levels.kit.furniture import table
from forge.levels.kit.site import Site, around
from forge.missions.valley.places.farm import fire_tower
from forge.missions.valley.places.parts import campfire, diary, lantern, pavilion, shed
from forge.missions.valley.plan import FAR_TOWER, WAYSIDE, WOODYARD
from forge.missions.valley.relief import Relief
from forge.missions.valley.terraces import on_ring

_ROADBLOCK = (
    *(("barrier", 562, 422, -12), ("barrier", 559.4, 427, -14), ("sandbags", 565.6, 421, -20)),
    *(("sandbags", 557.6, 421.4, 5), ("truck", 554.6, 437, 200), ("crate", 564.4, 426, 20)),
)
# One rush apart, from the farm to the bridge and to the ford.
_MEADOW = (
    *(("straw_stack", 516, 552, 0), ("straw_stack", 517.7, 552.6, 60), ("log_pile", 530, 560, 85)),
    *(("straw_stack", 514, 569, 20), ("straw_stack", 515.6, 569.8, 90), ("rice_rack", 503, 560, 10)),
    *(("log_pile", 540, 578, 100), ("straw_stack", 552, 586, 0), ("straw_stack", 553.6, 586.5, 40)),
)


def build(site: Site, relief: Relief) -> None:
    _wayside(relief.on_ground(site, *WAYSIDE, -110))
    _transmitter(site.at(*WOODYARD).at(-11.4, 9.4, turn=90))
    diary(site.at(*WOODYARD).at(-1, 14, 0.45), 1)
    for name, x, y, turn in (*_ROADBLOCK, *_MEADOW):
        relief.on_ground(site, x, y).prop(name, 0, 0, turn=turn)
    campfire(relief.on_ground(site, 563, 430))
    _field_hut(relief.on_ground(site, *on_ring(2.3, 489), 8))
    fire_tower(relief.on_ground(site, *FAR_TOWER))


def _wayside(site: Site) -> None:
    """A roof over the stone figures."""
    pavilion(site, 0.6, "wood_vermilion", height=2.3)
    lantern(site.at(-2.3, 0), light=110)


def _transmitter(site: Site) -> None:
    """The drones are flown through it."""
    site.box(around(0, 0.8), (0, 0.5), (-0.2, 1.7), "metal_dark")
    site.at(y=0.25).drum((1.7, 11), (0.07, 0.035), "metal", sides=6)
    for z, width in ((8.6, 2.2), (9.5, 1.6), (10.4, 1.0)):
        site.illusion.box(around(0, width), around(0.25, 0.04), around(z, 0.04), "metal")
    for x, y in ((-3.5, 2.5), (3.5, 2.5)):
        cable(site, (0, 0.25, 8), (x, y, 0), 0.1, segments=2)
    switch(site.at(z=1.25), "transmitter_off", "valley.switch_off", targetname="transmitter", wait=-1)
    site.entity("env_sound", (0, 0, 1), sound="hum", radius=48, volume=0.6)


def _field_hut(site: Site) -> None:
    shed(site, 4, 3)
    table(site.at(1.2, 2.2), 1.4, 0.6)
    diary(site.at(1.2, 2.1, 0.76), 2)
    site.props(("straw_stack", 5.2, 1.4, 0))
    loose.strew(site, ("basket", 3.2, 2.3), ("sack+sack", 2.5, 2.4, 0, 90))
