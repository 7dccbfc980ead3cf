"""Wavefront .mtl materials. A bad line is a warning: the model is still worth showing."""

import re
from dataclasses import dataclass, field

import numpy as np

from mozu.core.content.files import File
from mozu.core.errors import located
from mozu.core.settings.values import with_decimal_point
from mozu.formats.colors import glowing, to_linear
from mozu.formats.images import find_texture
from mozu.formats.limits import MAX_NUMBER
from mozu.formats.model import Finish, Picture

_COLORS = ("kd", "ke")
_NUMBERS = ("ns", "d", "tr", "pr", "pm")
_MAPS = {
    "map_kd": "color",
    "norm": "normal",
    "map_kn": "normal",
    "map_bump": "bump",
    "bump": "bump",
    "map_d": "alpha",
}
_OPTION = re.compile(r"-(?:(?:o|s|t|mm)(?:\s+[-+]?[\d.]+(?=\s))+|[a-zA-Z]+\s+\S+)\s+")
_NAMED_AS_NORMAL_MAP = re.compile(r"norm|nrm|nor_|ddn|[_-]n[ml]?$", re.IGNORECASE)


def split_statement(line: str) -> tuple[str, str]:
    """The keyword in lower case, and the rest without its comment."""
    keyword, *rest = line.split(None, 1) or [""]
    return keyword.lower(), re.sub(r"\s#(\s.*|$)", "", "".join(rest)).strip()


def read_mtl(file: File) -> tuple[dict[str, Finish], list[str]]:
    """The finishes by name, and warnings. Raises ContentError only if the file cannot be read."""
    materials: list[_Material] = []
    warnings = []
    for number, line in enumerate(file.text().split("\n"), 1):
        keyword, rest = split_statement(line)
        if keyword == "newmtl":
            materials.append(_Material(rest))
        elif materials and (fault := materials[-1].take(file, keyword, rest)):
            warnings.append(located(file, number, fault))
    return {material.name: material.finish() for material in materials}, warnings


@dataclass(slots=True)
class _Material:
    name: str
    numbers: dict[str, list[float]] = field(default_factory=dict)
    maps: dict[str, Picture] = field(default_factory=dict)

    def take(self, file: File, keyword: str, rest: str) -> str:
        """Returns what is wrong with the statement, if anything."""
        if keyword in _MAPS:
            while option := _OPTION.match(rest):
                rest = rest[option.end() :]
            picture = find_texture(file, rest.strip('"'))
            if picture is None:
                return f"the texture '{rest}' is missing"
            self.maps[_MAPS[keyword]] = picture
        elif keyword in _COLORS or keyword in _NUMBERS:
            numbers = _numbers(rest.partition("#")[0].removeprefix("-halo"))
            if len(numbers) not in ((1, 3, 4) if keyword in _COLORS else (1, 3)):
                wanted = "three numbers, like 0.8 0.5 0.2" if keyword in _COLORS else "a number, like 0.5"
                return f"'{rest[:40]}' should be {wanted}"
            self.numbers[keyword] = (numbers * 3)[:3]
        return ""

    def finish(self) -> Finish:
        diffuse = self.numbers.get("kd", [1, 1, 1])
        if "color" in self.maps and not any(diffuse):  # some exporters mean "the texture alone" by black
            diffuse = [1, 1, 1]
        opacity = self._share("d", 1 - self._share("tr", 0)) or 1.0  # and "opaque" by 0
        color, glow = glowing([*to_linear(diffuse), opacity], self.numbers.get("ke", [0, 0, 0]))
        exponent = max(self.numbers.get("ns", [2])[0], 0)
        return Finish(
            name=self.name,
            color=color,
            roughness=self._share("pr", (2 / (exponent + 2)) ** 0.25),  # Blinn-Phong's highlight, matched
            metallic=self._share("pm", 0),
            glow=glow,
            color_map=self.maps.get("color"),
            normal_map=self.maps.get("normal") or self._bump_as_normal_map(),
            alpha="blend" if opacity < 1 else "cutout" if "alpha" in self.maps else "opaque",
        )

    def _share(self, keyword: str, default: float) -> float:
        return float(np.clip(self.numbers.get(keyword, [default])[0], 0, 1))

    def _bump_as_normal_map(self) -> Picture | None:
        """A bump map ought to hold heights, but Blender files its normal maps there."""
        bump = self.maps.get("bump")
        return bump if bump and _NAMED_AS_NORMAL_MAP.search(bump.file.stem) else None


def _numbers(text: str) -> list[float]:
    """None at all, if any is wrong."""
    try:
        numbers = [float(with_decimal_point(word)) for word in text.split()]
    except ValueError:
        return []
    return numbers if all(abs(number) <= MAX_NUMBER for number in numbers) else []
