"""WADs, patches and flagged brushes, as the editors of other games write them."""

import struct

import numpy as np

from scenes import box

RED, FULLBRIGHT_RED, BLUE, GREY = 79, 251, 210, 8  # in Quake's palette


def miptex(texels, palette=b""):
    texels = np.asarray(texels, np.uint8)
    levels = [texels[:: 1 << level, :: 1 << level].tobytes() for level in range(4)]
    starts = np.cumsum([40, *map(len, levels[:3])]).tolist()
    tail = struct.pack("<H", len(palette) // 3) + palette + b"\0\0" if palette else b""
    return struct.pack("<16x6I", *texels.shape[::-1], *starts) + b"".join(levels) + tail


def wad(textures, palette=b"", kind=b"WAD2"):
    """textures: by name, the numbers of its colours, or one for all of 16 by 16."""
    lumps = [("PALETTE", 0x40, palette)] if palette and kind == b"WAD2" else []
    for name, texels in textures.items():
        texels = np.full((16, 16), texels) if np.isscalar(texels) else texels
        lumps.append(
            (name, 0x44, miptex(texels)) if kind == b"WAD2" else (name, 0x43, miptex(texels, palette))
        )
    starts = np.cumsum([12, *(len(data) for _, _, data in lumps)]).tolist()
    entries = [
        struct.pack("<IIIB3x16s", start, len(data), len(data), type_, name.encode())
        for (name, type_, data), start in zip(lumps, starts, strict=False)
    ]
    return b"".join(
        [struct.pack("<4sII", kind, len(lumps), starts[-1]), *(each[2] for each in lumps), *entries]
    )


def flagged(low, high, contents=0, flags=0, value=0, texture="e1u1/wall"):
    return box(low, high, texture, 1).replace(" 1 1\n", f" 1 1 {contents} {flags} {value}\n")


def patch(rows, texture="concrete", cuts=None):
    """rows: of points in metres. The texture is laid once over it."""
    count, size = len(rows), len(rows[0])
    lines = [
        "( " + " ".join(
            f"( {x * 32} {y * 32} {z * 32} {row / (count - 1)} {column / (size - 1)} )"
            for column, (x, y, z) in enumerate(points)
        ) + " )\n"
        for row, points in enumerate(rows)
    ]  # fmt: skip
    keyword, said = ("patchDef3", f"{cuts[0]} {cuts[1]} ") if cuts else ("patchDef2", "")
    header = f"  {keyword}\n  {{\n   {texture}\n   ( {count} {size} {said}0 0 0 )\n"
    return f" {{\n{header}(\n{''.join(lines)})\n  }}\n }}\n"


def column(x, y, radius, height, **options):
    ring = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0)]
    return patch(
        [[(x + a * radius, y + b * radius, z) for z in (0, height / 2, height)] for a, b in ring], **options
    )


def primitive(low, high, texture="concrete", matrix="( 0.015625 0 0 ) ( 0 0.015625 0 )"):
    faces = box(low, high, "NAME", 1).replace("NAME 0 0 0 1 1", f"( {matrix} ) {texture} 134217728 4 0")
    return f"{{\nbrushDef\n{faces}}}\n"
