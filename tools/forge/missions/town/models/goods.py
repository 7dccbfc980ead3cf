"""The loose things that stand on a piece of furniture wherever it is put."""

from collections.abc import Callable

from forge.levels.kit import loose
from forge.levels.kit.site import Site


def _bottles(site: Site) -> None:
    loose.row(
        site, "bottle_sake bottle_sake bottle_beer flask bottle_beer bottle_sake", (-0.75, 0.75), 0, 0.93
    )
    loose.row(site, "bottle_beer bottle_sake bottle_beer bottle_beer bottle_sake", (-0.7, 0.7), 0, 1.38)
    loose.row(site, "bottle_sake vase bottle_sake bottle_sake", (-0.65, 0.65), 0, 1.83)


def _groceries(site: Site) -> None:
    loose.row(site, "tin_peaches+tin_fish packet_crackers tin_tea", (-0.6, 0.55), -0.193, 0.975, 0)
    loose.row(site, "packet_soap tin_fish+tin_fish bottle_beer", (-0.45, 0.7), -0.193, 1.405, 0)
    loose.put(site, "carton_fruit", 0.35, 0, 1.835)


def _kitchen(site: Site) -> None:
    loose.strew(site, ("stockpot", 0.22, 0, 0.92), ("kettle", 0.68, 0, 0.92))
    loose.row(site, "tin_tea bowl_rice+bowl_rice packet_soap bottle_beer", (-0.75, 0.75), 0.17, 1.63)


def _workbench(site: Site) -> None:
    loose.strew(site, ("toolbox", 0.45, 0.1, 0.92, 12), ("tin_paint", -0.1, 0.1, 0.92))
    loose.row(site, "tin_paint oil_can tin_paint", (-0.5, 0.4), 0.05, 0.24)


def _these(*things: loose.Placed) -> Callable[[Site], None]:
    return lambda site: loose.strew(site, *things)


GOODS: dict[str, Callable[[Site], None]] = {
    "bottle_shelves": _bottles,
    "shelves_groceries": _groceries,
    "kitchen": _kitchen,
    "workbench": _workbench,
    "chest": _these(("vase", -0.3, 0, 1.29), ("daruma", 0.25, 0, 1.29)),
    "filing_cabinet": _these(
        ("book_blue+book_red+book_blue", -0.2, 0, 1.35), ("carton_small", 0.22, 0, 1.35)
    ),
    "medicine_cabinet": _these(*(("bottle_medicine", x, 0, 1.8) for x in (-0.35, -0.2, 0.3))),
    "wash_stand": _these(("bottle_medicine", -0.46, -0.22, 0.78), ("flask", 0.45, -0.2, 0.78)),
    "washing_place": _these(("bath_stool", 0, -0.75, 0.012), ("wash_bowl", 0.3, -0.4, 0.012)),
}
