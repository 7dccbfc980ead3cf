"""Wavefront .mtl materials. A bad line is a warning: the model is still worth showing."""

import re
from dataclasses import dataclass, field, replace

import numpy as np

from mozu.core.arrays import F32, U8, Vec
from mozu.core.content.files import File, cached_listings
from mozu.core.errors import ContentError, located
from mozu.core.settings.values import with_decimal_point
from mozu.core.strictmath import power
from mozu.formats.channels import alpha_mode_for, channel, opacity_in, packed, steepened, with_opacity
from mozu.formats.colors import to_bytes, to_linear
from mozu.formats.images import find_texture, read_image
from mozu.formats.model import PbrMaterial, Sampler, TextureImage
from mozu.formats.model_validation import MAX_NUMBER

_COLORS = ("kd", "ke", "tf")
_NUMBERS = ("ns", "d", "tr", "pr", "pm", "pc", "ps", "aniso")
_UNREAD_NUMBERS = {"pc": "clearcoat", "ps": "sheen", "aniso": "anisotropy"}
_MAPS = {  # the one that matters most first
    "map_kd": "colour",
    "map_d": "opacity",
    "map_ke": "emissive",
    "norm": "normal",
    "map_kn": "normal",
    "map_bump": "bump",
    "bump": "bump",
    "map_pr": "roughness",
    "map_pm": "metalness",
}
_UNREAD_MAPS = ("map_", "disp", "decal", "refl")
_OPTION = re.compile(
    r"-(?:(o|s|t|mm)((?:\s+[-+]?[\d.,]+(?:e[-+]?\d+)?(?=\s))+)|([a-z]+)\s+(\S+))\s+", re.IGNORECASE
)
# The options that take numbers, with what each of those is if it is left out.
_DEFAULTS = {"s": (1.0, 1.0), "o": (0.0, 0.0), "t": (0.0, 0.0), "mm": (0.0, 1.0), "bm": (1.0,)}
_CHANNELS = {"r": "r", "g": "g", "b": "b", "m": "a", "l": "l"}
_WORDS = {
    "clamp": ("on", "off"),
    "imfchan": tuple(_CHANNELS),
    "blendu": ("on",),
    "blendv": ("on",),
    "cc": ("off",),
}
_HINTS = ("boost", "texres", "type", "colorspace")
_NAMED_AS_NORMAL_MAP = re.compile(r"norm|nrm|nor_|ddn|[_-]n[ml]?$", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Material:
    pbr: PbrMaterial
    uv_scale: tuple[float, ...] = (1.0, 1.0)
    uv_offset: tuple[float, ...] = (0.0, 0.0)

    def placed(self, uvs: F32) -> F32:
        return uvs * np.array(self.uv_scale, np.float32) + np.array(self.uv_offset, np.float32)


def split_statement(line: str) -> tuple[str, str]:
    """The keyword in lower case, and the rest without its comment."""
    keyword, *rest = line.split(None, 1) or [""]
    return keyword.lower(), re.sub(r"\s#(\s.*|$)", "", "".join(rest)).strip()


def read_mtl(file: File) -> tuple[dict[str, PbrMaterial], list[str]]:
    """The materials by name, and warnings. Raises ContentError only if the file cannot be read."""
    materials, warnings = read_materials(file)
    return {name: material.pbr for name, material in materials.items()}, warnings


@cached_listings()
def read_materials(file: File) -> tuple[dict[str, Material], list[str]]:
    """As `read_mtl`, with how each material lies on a mesh."""
    drafts: list[_Draft] = []
    for number, line in enumerate(file.text().split("\n"), 1):
        keyword, rest = split_statement(line)
        if keyword == "newmtl":
            drafts.append(_Draft(file, rest))
        elif drafts:
            drafts[-1].take(number, keyword, rest)
    materials = {draft.name: draft.material() for draft in drafts}
    return materials, [located(file, *fault) for draft in drafts for fault in sorted(draft.faults)]


@dataclass(slots=True)
class _Map:
    picture: TextureImage
    line: int
    numbers: dict[str, tuple[float, ...]]  # of its options
    channel: str | None

    @property
    def layout(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        return self.numbers["s"], self.numbers["o"]

    def ranged(self, values: U8) -> U8:
        base, gain = self.numbers["mm"]
        return to_bytes(base + gain * (values / 255))

    def colors(self) -> TextureImage:
        """Raises ContentError."""
        if self.numbers["mm"] == _DEFAULTS["mm"]:
            return self.picture
        *colors, alpha = read_image(self.picture).transpose(2, 0, 1)
        return packed([*map(self.ranged, colors), alpha], self.picture)


@dataclass(slots=True)
class _Draft:
    """A material whose statements are being read."""

    file: File
    name: str
    numbers: dict[str, list[float]] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # of those
    maps: dict[str, _Map] = field(default_factory=dict)
    ambient_line: int = 0  # of map_Ka
    has_emissive_map: bool = False  # if that is lost, Ke must not light all of the surface
    faults: list[tuple[int, str]] = field(default_factory=list)

    def take(self, line: int, keyword: str, rest: str) -> None:
        if keyword in _MAPS:
            self._take_map(line, _MAPS[keyword], rest)
        elif keyword == "map_ka":
            self.ambient_line = line
        elif keyword.startswith(_UNREAD_MAPS):
            self.faults.append((line, f"{keyword[:20]!r} maps are not read"))
        elif keyword in _COLORS or keyword in _NUMBERS:
            numbers = _numbers(rest.partition("#")[0].removeprefix("-halo"))
            if len(numbers) in ((1, 3, 4) if keyword in _COLORS else (1, 3)):
                self.numbers[keyword], self.lines[keyword] = (numbers * 3)[:3], line
            else:
                wanted = "three numbers, like 0.8 0.5 0.2" if keyword in _COLORS else "a number, like 0.5"
                self.faults.append((line, f"'{rest[:40]}' should be {wanted}"))

    def material(self) -> Material:
        layout = self._keep_maps_that_lie_alike()
        pbr = self._plain_material()
        self._warn_of_the_unread(pbr)
        for role, step in (
            ("colour", self._with_colors),
            ("opacity", self._with_opacity),
            ("emissive", self._with_emission),
            ("normal", self._with_normals),
            ("roughness" if "roughness" in self.maps else "metalness", self._with_surface),
        ):
            try:
                pbr = step(pbr, self.maps[role]) if role in self.maps else pbr
            except ContentError as error:
                self.faults.append((self.maps[role].line, f"this map is left out: {error}"))
        return Material(pbr, *layout)

    def _take_map(self, line: int, role: str, rest: str) -> None:
        numbers, words = dict[str, tuple[float, ...]](_DEFAULTS), {}
        while option := _OPTION.match(rest):
            name, value = (option[1] or option[3]).lower(), (option[2] or option[4]).lower()
            if name in _DEFAULTS and (given := _numbers(value)) and not (name == "t" and any(given)):
                numbers[name] = (*given, *_DEFAULTS[name][len(given) :])[: len(_DEFAULTS[name])]
            elif value in _WORDS.get(name, ()):
                words[name] = value
            elif name not in _HINTS:
                self.faults.append((line, f"the option '{option[0].strip()[:40]}' is not read"))
            rest = rest[option.end() :]
        if role == "emissive":
            self.has_emissive_map = True
        if (picture := find_texture(self.file, rest.strip('"'))) is None:
            self.faults.append((line, f"the texture '{rest}' is missing"))
            return
        if words.get("clamp") == "on":
            picture = replace(picture, sampler=Sampler("clamp", "clamp"))
        if role == "bump":  # it ought to hold heights, but Blender files its normal maps there
            if not _NAMED_AS_NORMAL_MAP.search(picture.file.stem):
                cause = f"height maps are not read; if this is a normal map, write 'norm {rest}'"
                self.faults.append((line, cause))
                return
            if (role := "normal") in self.maps:
                return
        self.maps[role] = _Map(picture, line, numbers, _CHANNELS.get(words.get("imfchan", "")))

    def _keep_maps_that_lie_alike(self) -> tuple[tuple[float, ...], tuple[float, ...]]:
        """A mesh has one set of UVs here. Gives their scale and offset."""
        layouts = [self.maps[role].layout for role in _MAPS.values() if role in self.maps]
        for role, each in list(self.maps.items()):
            if each.layout != layouts[0]:
                cause = f"this {role} map is left out; give all of a material's maps the same -s and -o"
                self.faults.append((self.maps.pop(role).line, cause))
        return layouts[0] if layouts else (_DEFAULTS["s"], _DEFAULTS["o"])

    def _warn_of_the_unread(self, pbr: PbrMaterial) -> None:
        for keyword, what in _UNREAD_NUMBERS.items():
            if any(self.numbers.get(keyword, ())):
                self.faults.append((self.lines[keyword], f"{what} is not read"))
        if pbr.alpha == "opaque" and set(self.numbers.get("tf", [1])) not in ({0}, {1}):
            self.faults.append((self.lines["tf"], "'Tf' is not read; 'd' makes a material clear"))
        if self.ambient_line and "colour" not in self.maps:  # beside map_Kd it is nearly always a copy
            self.faults.append((self.ambient_line, "'map_ka' maps are not read"))

    def _plain_material(self) -> PbrMaterial:
        diffuse = self.numbers.get("kd", [1, 1, 1])
        if "colour" in self.maps and not any(diffuse):  # some exporters mean "the texture alone" by black
            diffuse = [1, 1, 1]
        opacity = self._share("d", 1 - self._share("tr", 0)) or 1.0  # and "opaque" by 0
        exponent = max(self.numbers.get("ns", [2])[0], 0)
        red, green, blue = to_linear(diffuse).tolist()
        return PbrMaterial(
            name=self.name,
            color=(red, green, blue, opacity),
            roughness=self._share("pr", power(2 / (exponent + 2), 0.25)),  # Blinn-Phong's highlight, matched
            metallic=self._share("pm", 0),
            emission=(0.0, 0.0, 0.0) if self.has_emissive_map else self._emission(),
            alpha="blend" if opacity < 1 else "opaque",
        )

    def _with_colors(self, pbr: PbrMaterial, given: _Map) -> PbrMaterial:
        return replace(pbr, color_map=given.colors())

    def _with_opacity(self, pbr: PbrMaterial, given: _Map) -> PbrMaterial:
        picture = given.picture
        is_shared = pbr.color_map is not None and pbr.color_map.file == picture.file
        # A colour map that is named again for its alpha means nothing by its luminance.
        name = given.channel or ("a" if is_shared else None)
        opacity = given.ranged(channel(picture, name) if name else opacity_in(picture))
        if name != "a" or not is_shared or given.numbers["mm"] != _DEFAULTS["mm"]:
            pbr = replace(pbr, color_map=with_opacity(pbr.color_map, opacity, picture))
        return pbr if pbr.alpha == "blend" else replace(pbr, alpha=alpha_mode_for(opacity))

    def _with_emission(self, pbr: PbrMaterial, given: _Map) -> PbrMaterial:
        emission = self._emission() if any(self._emission()) else (1.0, 1.0, 1.0)
        return replace(pbr, emission=emission, emission_map=given.colors())

    def _with_normals(self, pbr: PbrMaterial, given: _Map) -> PbrMaterial:
        return replace(pbr, normal_map=steepened(given.picture, given.numbers["bm"][0]))

    def _with_surface(self, pbr: PbrMaterial, given: _Map) -> PbrMaterial:
        """Each map stands in for its number."""
        maps = None, self.maps.get("roughness"), self.maps.get("metalness")
        planes = [m.ranged(channel(m.picture, m.channel or "l")) if m else channel(None, "l") for m in maps]
        return replace(
            pbr,
            orm_map=packed(planes, given.picture),
            roughness=1.0 if maps[1] else pbr.roughness,
            metallic=1.0 if maps[2] else pbr.metallic,
        )

    def _emission(self) -> Vec:
        red, green, blue = (max(number, 0.0) for number in self.numbers.get("ke", [0.0] * 3))
        return red, green, blue

    def _share(self, keyword: str, default: float) -> float:
        return float(np.clip(self.numbers.get(keyword, [default])[0], 0, 1))


def _numbers(text: str) -> list[float]:
    """None at all, if any is wrong."""
    try:
        numbers = [float(with_decimal_point(word)) for word in text.split()]
    except ValueError:
        return []
    return numbers if all(abs(number) <= MAX_NUMBER for number in numbers) else []
