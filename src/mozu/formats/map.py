"""Quake's .map format: Standard, Valve 220, and what Quake II and III add. Lengths stay in map units."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mozu.core.arrays import Vec
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.core.settings.values import with_decimal_point
from mozu.core.strictmath import cos, sin
from mozu.formats.map_patches import Patch, read_patch

MAX_NUMBER = 1e8
MAX_FACES = 1024  # to a brush
MAX_GROUP_DEPTH = 64
_HUGE = 1e15  # a point further than this is taken to be here, so that products stay finite

# `|(?!)` never matches. Without it, Python before 3.11.5 keeps part of a possessive repeat's failed turn.
# A face is matched whole, because a texture's name may hold braces, brackets or anything else.
_IN_NAN = r"(?<=nan)\(\w+\)"  # programs on Windows write -nan(ind)
_POINT = rf"\(([^()\n]*(?:{_IN_NAN}[^()\n]*|(?!))*+)\)\s*"
_MATRIX = rf"\(\s*{_POINT * 2}\)\s*"  # a brush primitive's, in place of the numbers after the name
_GAP = r"(?:\s|//[^\n]*|;[^\n]*|/\*(?:[^*]|\*(?!/)|(?!))*+\*/|(?!))*+"
_AXIS = r"\[([^\[\]\n]*)\]\s*"
_NAME = r'"((?:[^"\\\n]|\\"(?=[^"\n]*")|\\\\?|(?!))*+)"'
# A backslash before the last quotation mark on a line ends a path, as in "C:\wads\", and is no escape.
_VALUE = r'"((?:[^"\\]|\\"(?=[^"\n]*"|(?![ \t]*(?:\n|}|//)))|\\\\?|(?!))*+)"'
_PIECE = re.compile(
    rf"{_GAP}(?:"
    rf"(?P<face>{_POINT}(?:{_POINT * 2}|(?=\(\s*\())(?:{_MATRIX})?(?:{_NAME}|(\S+))\s*(?:{_AXIS * 2})?"
    rf"((?:(?:[^\s{{}}(/]+|{_IN_NAN})[ \t]*|(?!))*+))"
    rf"|(?P<pair>{_NAME}[^\S\n]*{_VALUE})"
    rf"|(?P<patch>((?i:patch\w*Def\d|terrainDef)){_GAP}{{{_GAP}(?:{_NAME}|(\S++))([^{{}}]*+)}})"
    rf"|(?P<primitive>(?i:brushDef3?){_GAP}{{)"
    r"|(?P<open>{)|(?P<close>})|(?P<end>\Z)|(?P<other>[^\n]+))"
)
# Standard faces are projected along whichever of these they most nearly face: normal, u, v.
_PROJECTIONS: tuple[tuple[Vec, Vec, Vec], ...] = (
    ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    ((1, 0, 0), (0, 1, 0), (0, 0, -1)),
    ((0, 1, 0), (1, 0, 0), (0, 0, -1)),
)
Row = tuple[float, float, float, float]
Fault = tuple[int, str]  # a line, and what was wrong there and was done about it


@dataclass(slots=True)
class Face:
    plane: Row  # the outward unit normal, and the distance along it
    texture: str
    u: Row  # texels from the image's left edge = dot(point, u[:3]) + u[3]
    v: Row  # texels down from its top
    contents: int = 0  # Quake II's flags for its brush,
    flags: int = 0  # those for itself,
    value: float = 0.0  # and how bright it is
    is_in_repeats: bool = False  # `u` and `v` count whole images, not texels


@dataclass(slots=True)
class Brush:
    line: int
    faces: list[Face] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list, compare=False)


@dataclass(slots=True)
class MapEntity:
    line: int
    keys: dict[str, str] = field(default_factory=dict)  # in lower case
    key_lines: dict[str, int] = field(default_factory=dict)
    brushes: list[Brush] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list, compare=False)  # of patches that are left out


def read_map(file: File) -> list[MapEntity]:
    """Every entity in the file. Raises ContentError for its structure, but never for a value."""
    entities: list[MapEntity] = []
    entity: MapEntity | None = None
    brush: Brush | None = None
    is_patch = is_in_primitive = False
    for line, piece in _pieces(file.text()):
        try:
            match piece.lastgroup, entity, brush:
                case "face", _, Brush() as open_brush if not is_patch:
                    _add_face(open_brush, line, piece)
                case "patch", MapEntity() as open_entity, Brush(faces=[]):
                    _add_patch(open_entity, line, piece)
                    is_patch = True
                case "primitive", _, Brush(faces=[]) if not (is_in_primitive or is_patch):
                    is_in_primitive = True
                case "pair", _, Brush() if is_in_primitive:
                    pass  # the editor's notes on the brush
                case "close", _, Brush() if is_in_primitive:
                    is_in_primitive = False
                case "pair", MapEntity() as open_entity, None:
                    # Of two with one name, the editor shows the first, and drops the other as it saves.
                    open_entity.keys.setdefault(piece[13].lower(), piece[14].replace('\\"', '"'))
                    open_entity.key_lines.setdefault(piece[13].lower(), line)
                case "open", None, None:
                    entities.append(entity := MapEntity(line))
                case "open", MapEntity() as open_entity, None:
                    open_entity.brushes.append(brush := Brush(line))
                case "close", MapEntity() as open_entity, Brush() as open_brush:
                    _check_size(file, open_brush)
                    if is_patch:
                        open_entity.brushes.pop()
                    brush, is_patch = None, False
                case "close", MapEntity(), None:
                    entity = None
                case "end", None, None:
                    break
                case _:
                    raise ValueError(_surprise(piece, entity, brush))
        except ValueError as error:
            raise ContentError(file, line, str(error)) from None
    if not entities:
        raise ContentError(file, 1, "this level is empty: it has no entities")
    return entities


def without_omitted_layers(entities: list[MapEntity]) -> list[MapEntity]:
    """Leaves out what TrenchBroom would not export: such layers, their groups, and all inside those."""
    containers = {each.keys["_tb_id"]: each for each in entities if "_tb_id" in each.keys}
    worlds = (each for each in entities if each.keys.get("classname", "").lower() == "worldspawn")
    world = next(worlds, MapEntity(0))

    def is_omitted(entity: MapEntity) -> bool:
        for _ in range(MAX_GROUP_DEPTH):  # a hand-edited file could nest in a circle
            parent = containers.get(entity.keys.get("_tb_group") or entity.keys.get("_tb_layer", ""))
            if parent is None:
                break
            entity = parent
        layer = entity if entity.keys.get("_tb_type") == "_tb_layer" else world  # the default layer
        return layer.keys.get("_tb_layer_omit_from_export") == "1"

    kept = [each for each in entities if not is_omitted(each)]
    return [MapEntity(world.line, world.keys, world.key_lines), *kept] if is_omitted(world) else kept


def read_numbers(text: str) -> list[float]:
    """With decimal commas too, or commas between them. None at all, if any is no number."""
    words = text.split()
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        numbers = _typed_numbers(words)
    return [] if any(map(math.isnan, numbers)) else numbers


def numbers_in(text: str, count: int, what: str) -> list[float]:
    """Raises ValueError unless the text is `count` ordinary numbers."""
    numbers = read_numbers(text)
    if len(numbers) != count:
        raise ValueError(f"{what} needs {count} number{'s' * (count > 1)}, but is '{text.strip()[:60]}'")
    if max(map(abs, numbers)) > MAX_NUMBER:
        raise ValueError(f"{what} needs finite numbers below {MAX_NUMBER:.0e}, but is '{text.strip()[:60]}'")
    return numbers


def _typed_numbers(words: list[str]) -> list[float]:
    try:
        return [float(with_decimal_point(word.removesuffix(","))) for word in words]
    except ValueError:
        return []


def _pieces(text: str) -> Iterator[tuple[int, re.Match[str]]]:
    line, counted = 1, 0
    for piece in _PIECE.finditer(text):
        start = len(text.rstrip()) if piece.lastgroup == "end" else piece.start(piece.lastgroup or 0)
        line, counted = line + text.count("\n", counted, start), start
        yield line, piece


def _surprise(piece: re.Match[str], entity: MapEntity | None, brush: Brush | None) -> str:
    found = piece[piece.lastgroup or 0].strip()[:60]
    if entity is None:
        return f"expected '{{' to begin an entity, but found {found!r}; is this a Quake .map?"
    if piece.lastgroup == "end":
        what, line = ("brush", brush.line) if brush else ("entity", entity.line)
        return f"the file ends inside the {what} that begins on line {line}; a '}}' is missing"
    if brush is None:
        return f'expected "key" "value", a brush or \'}}\', but found {found!r}'
    if found.lower().startswith("patchdef"):
        return "this patch is not closed, or shares its braces with a brush"
    return f"expected a face, ( x y z ) ( x y z ) ( x y z ) TEXTURE ..., or '}}', but found {found!r}"


def _check_size(file: File, brush: Brush) -> None:
    if len(brush.faces) > MAX_FACES:
        cause = f"this brush has {len(brush.faces)} faces and may have at most {MAX_FACES}"
        raise ContentError(file, brush.line, cause)


def _add_patch(entity: MapEntity, line: int, piece: re.Match[str]) -> None:
    keyword, quoted, bare, body = piece.groups()[15:19]
    try:
        entity.patches.append(read_patch(line, keyword, bare or quoted, body))
    except ValueError as error:
        entity.faults.append((line, f"{error}; it is left out"))


def _add_face(brush: Brush, line: int, piece: re.Match[str]) -> None:
    """One that has no plane is left out. A face has one fault at most."""
    first, second, third, s_text, t_text, quoted, bare, u_text, v_text, rest = piece.groups()[1:11]
    faults: list[str] = []
    try:
        if second is None:
            plane = _plane_of_equation(first)
        else:
            plane = _plane(*(_point(text, faults) for text in (first, second, third)))
    except ValueError as error:
        brush.faults.append((line, f"{error}; the face is left out"))
        return
    tail = rest.split()
    if s_text is not None:
        u, v = _primitive_axis(s_text, plane, 0, faults), _primitive_axis(t_text, plane, 1, faults)
        u_scale = v_scale = 1.0
    elif u_text is None:
        *shifts, turn, u_scale, v_scale = _alignment(
            tail[:5], (0, 0, 0, 1, 1), "offset, turn and scale", faults
        )
        u, v = ([*axis, shift] for axis, shift in zip(_standard_axes(plane, turn), shifts, strict=True))
    else:
        _, u_scale, v_scale = _alignment(tail[:3], (0, 1, 1), "turn and scale", faults)
        u, v = _axis(u_text, plane, 0, faults), _axis(v_text, plane, 1, faults)
    texture = bare or re.sub(r'\\(["\\])', r"\1", quoted)
    flags = _flags(tail[0 if s_text is not None else 5 if u_text is None else 3 :])
    across, down = _scaled(u, u_scale), _scaled(v, v_scale)
    brush.faces.append(Face(plane, texture, across, down, *flags, is_in_repeats=s_text is not None))
    brush.faults += [(line, cause) for cause in faults[:1]]


def _point(text: str, faults: list[str]) -> list[float]:
    """Raises ValueError."""
    point = read_numbers(text)
    if len(point) != 3:
        raise ValueError(f"a face's point needs 3 numbers, but is '{text.strip()[:60]}'")
    if max(map(abs, point)) <= MAX_NUMBER:
        return point
    faults.append(f"a face's point is beyond {MAX_NUMBER:.0e}: '{text.strip()[:60]}'")
    return [min(max(number, -_HUGE), _HUGE) for number in point]


def _alignment(words: list[str], usual: tuple[float, ...], what: str, faults: list[str]) -> list[float]:
    """A number that is too large is clamped, and one that is missing or cannot be read is the usual."""
    text = " ".join(words)
    try:
        return numbers_in(text, len(usual), f"a texture's {what}")
    except ValueError as error:
        faults.append(f"{error}; the texture may be out of place")
    given = (read_numbers(word) for word in [*words, *[""] * len(usual)])
    return [
        min(max(number[0], -MAX_NUMBER), MAX_NUMBER) if number else default
        for number, default in zip(given, usual, strict=False)
    ]


def _axis(text: str, plane: Row, which: int, faults: list[str]) -> list[float]:
    try:
        return numbers_in(text, 4, "")
    except ValueError:  # only now is the usual one worth working out
        return _alignment(text.split(), (*_standard_axes(plane, 0.0)[which], 0), "axis", faults)


def _primitive_axis(text: str, plane: Row, which: int, faults: list[str]) -> list[float]:
    """Its numbers weigh the level way to the right over the face, and the way down it, and then shift."""
    usual = (1 / 64, 0, 0) if which == 0 else (0, 1 / 64, 0)
    across, down, shift = _alignment(text.split(), usual, "matrix", faults)
    x, y, z = (each if abs(each) >= 1e-6 else 0.0 for each in plane[:3])
    level = math.hypot(x, y)
    cosine, sine = (x / level, y / level) if level else (1.0, 0.0)
    return [down * z * cosine - across * sine, down * z * sine + across * cosine, -down * level, shift]


def _flags(words: list[str]) -> tuple[int, int, float]:
    """Quake II ends a face with its contents, its surface's flags and a value."""
    if len(words) < 2 or not all(word.removeprefix("-").isdecimal() and len(word) < 12 for word in words[:2]):
        return 0, 0, 0.0
    value = min(max([0.0, *read_numbers(" ".join(words[2:3]))]), MAX_NUMBER)
    contents, flags = (
        0 if word == "-1" else int(word) & 0xFFFFFFFF for word in words[:2]
    )  # -1 is "as usual"
    return contents, flags, value


def _scaled(axis: list[float], scale: float) -> Row:
    scale = scale if abs(scale) > 1e-9 else 1.0
    return axis[0] / scale, axis[1] / scale, axis[2] / scale, axis[3]


def _plane(p: list[float], q: list[float], r: list[float]) -> Row:
    ax, ay, az = r[0] - p[0], r[1] - p[1], r[2] - p[2]
    bx, by, bz = q[0] - p[0], q[1] - p[1], q[2] - p[2]
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    size = math.hypot(x, y, z)
    if size < 1e-12:
        raise ValueError("this face's three points lie on one line")
    return x / size, y / size, z / size, (x * p[0] + y * p[1] + z * p[2]) / size


def _plane_of_equation(text: str) -> Row:
    """A `brushDef3` gives a, b, c and d of ax + by + cz + d = 0. Raises ValueError."""
    x, y, z, offset = numbers_in(text, 4, "a face's plane")
    if (size := math.hypot(x, y, z)) < 1e-12:
        raise ValueError("this face's plane has no normal")
    return x / size, y / size, z / size, -offset / size


def _standard_axes(plane: Row, degrees: float) -> list[list[float]]:
    def facing(projection: tuple[Vec, Vec, Vec]) -> float:
        return round(abs(math.fsum(a * b for a, b in zip(projection[0], plane, strict=False))), 9)

    normal, *axes = max(_PROJECTIONS, key=facing)
    first, second = (index for index in range(3) if not normal[index])
    cosine, sine = cos(math.radians(degrees)), sin(math.radians(degrees))
    turned = [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
    for axis, result in zip(axes, turned, strict=True):
        result[first] = cosine * axis[first] - sine * axis[second]
        result[second] = sine * axis[first] + cosine * axis[second]
    return turned
