"""Quake's .map format, Valve 220 and Standard, as TrenchBroom saves it. Lengths stay in map units."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from mozu.core.arrays import Vec
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.core.settings.values import with_decimal_point

MAX_NUMBER = 1e8
MAX_FACES = 1024  # to a brush
MAX_GROUP_DEPTH = 64

# A face is matched whole, because a texture's name may hold braces, brackets or anything else.
_POINT = r"\(([^()\n]*)\)\s*"
_AXIS = r"\[([^\[\]\n]*)\]\s*"
_NAME = r'"((?:[^"\\\n]|\\"(?=[^"\n]*")|\\\\?)*+)"'
# A backslash before the last quotation mark on a line ends a path, as in "C:\wads\", and is no escape.
_VALUE = r'"((?:[^"\\]|\\"(?=[^"\n]*"|(?![ \t]*(?:\n|}|//)))|\\\\?)*+)"'
_PIECE = re.compile(
    r"(?:\s|//[^\n]*|;[^\n]*)*+(?:"
    rf"(?P<face>{_POINT * 3}(?:{_NAME}|(\S+))\s*(?:{_AXIS * 2})?((?:[^\s{{}}(/]+[ \t]*)*+))"
    rf"|(?P<pair>{_NAME}[ \t]*{_VALUE})"
    r"|(?P<open>{)|(?P<close>})|(?P<end>\Z)|(?P<other>[^\n]+))"
)
# Standard faces are projected along whichever of these they most nearly face: normal, u, v.
_PROJECTIONS: tuple[tuple[Vec, Vec, Vec], ...] = (
    ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    ((1, 0, 0), (0, 1, 0), (0, 0, -1)),
    ((0, 1, 0), (1, 0, 0), (0, 0, -1)),
)
Row = tuple[float, float, float, float]


@dataclass(slots=True)
class Face:
    plane: Row  # the outward unit normal, and the distance along it
    texture: str
    u: Row  # texels from the image's left edge = dot(point, u[:3]) + u[3]
    v: Row  # texels down from its top


@dataclass(slots=True)
class Brush:
    line: int
    faces: list[Face] = field(default_factory=list)


@dataclass(slots=True)
class MapEntity:
    line: int
    keys: dict[str, str] = field(default_factory=dict)  # in lower case
    key_lines: dict[str, int] = field(default_factory=dict)
    brushes: list[Brush] = field(default_factory=list)


def read_map(file: File) -> list[MapEntity]:
    """Every entity in the file. Raises ContentError."""
    entities: list[MapEntity] = []
    entity: MapEntity | None = None
    brush: Brush | None = None
    for line, piece in _pieces(file.text()):
        try:
            match piece.lastgroup, entity, brush:
                case "face", _, Brush() as open_brush:
                    open_brush.faces.append(_face(piece))
                case "pair", MapEntity() as open_entity, None:
                    # Of two with one name, the editor shows the first, and drops the other as it saves.
                    open_entity.keys.setdefault(piece[11].lower(), piece[12].replace('\\"', '"'))
                    open_entity.key_lines.setdefault(piece[11].lower(), line)
                case "open", None, None:
                    entities.append(entity := MapEntity(line))
                case "open", MapEntity() as open_entity, None:
                    open_entity.brushes.append(brush := Brush(line))
                case "close", _, Brush() as open_brush:
                    _check_size(file, open_brush)
                    brush = None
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


def numbers_in(text: str, count: int, what: str) -> list[float]:
    """Raises ValueError unless the text is `count` ordinary numbers."""
    words = text.split()
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        numbers = _typed_numbers(words)
    if len(numbers) != count:
        raise ValueError(f"{what} needs {count} number{'s' * (count > 1)}, but is '{text.strip()[:60]}'")
    if not all(abs(number) <= MAX_NUMBER for number in numbers):
        raise ValueError(f"{what} needs finite numbers below {MAX_NUMBER:.0e}, but is '{text.strip()[:60]}'")
    return numbers


def _typed_numbers(words: list[str]) -> list[float]:
    """With decimal commas, or commas between them. None at all, if any is wrong."""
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
    if found.startswith(("patchDef", "brushDef")):
        return "Quake III patches and brush primitives cannot be read; save the level as Valve or Standard"
    return f"expected a face, ( x y z ) ( x y z ) ( x y z ) TEXTURE ..., or '}}', but found {found!r}"


def _check_size(file: File, brush: Brush) -> None:
    if not 4 <= len(brush.faces) <= MAX_FACES:
        needs = "needs at least 4" if len(brush.faces) < 4 else f"may have at most {MAX_FACES}"
        raise ContentError(file, brush.line, f"this brush has {len(brush.faces)} faces and {needs}")


def _face(piece: re.Match[str]) -> Face:
    first, second, third, quoted, bare, u_text, v_text, rest = piece.groups()[1:9]
    plane = _plane(*(numbers_in(point, 3, "a face's point") for point in (first, second, third)))
    tail = rest.split()  # Quake II adds three flags, which mean nothing here
    if u_text is None:
        *shifts, turn, u_scale, v_scale = numbers_in(" ".join(tail[:5]), 5, "a face's offset, turn and scale")
        u, v = ([*axis, shift] for axis, shift in zip(_standard_axes(plane, turn), shifts, strict=True))
    else:
        _, u_scale, v_scale = numbers_in(" ".join(tail[:3]), 3, "a face's turn and scale")
        u, v = numbers_in(u_text, 4, "a texture's axis"), numbers_in(v_text, 4, "a texture's axis")
    return Face(plane, bare or re.sub(r'\\(["\\])', r"\1", quoted), _scaled(u, u_scale), _scaled(v, v_scale))


def _scaled(axis: list[float], scale: float) -> Row:
    scale = scale if abs(scale) > 1e-9 else 1.0
    return axis[0] / scale, axis[1] / scale, axis[2] / scale, axis[3]


def _plane(p: list[float], q: list[float], r: list[float]) -> Row:
    ax, ay, az = r[0] - p[0], r[1] - p[1], r[2] - p[2]
    bx, by, bz = q[0] - p[0], q[1] - p[1], q[2] - p[2]
    x, y, z = ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx
    size = math.hypot(x, y, z)
    if size < 1e-12:
        raise ValueError("this face's three points lie on one line, so they give no plane")
    return x / size, y / size, z / size, (x * p[0] + y * p[1] + z * p[2]) / size


def _standard_axes(plane: Row, degrees: float) -> list[list[float]]:
    def facing(projection: tuple[Vec, Vec, Vec]) -> float:
        return round(abs(sum(a * b for a, b in zip(projection[0], plane, strict=False))), 9)

    normal, *axes = max(_PROJECTIONS, key=facing)
    first, second = (index for index in range(3) if not normal[index])
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    turned = [[0.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
    for axis, result in zip(axes, turned, strict=True):
        result[first] = cosine * axis[first] - sine * axis[second]
        result[second] = sine * axis[first] + cosine * axis[second]
    return turned
