"""Motion from Metasequoia's Keynote plug-in, which it saves as XML in a .mqx file."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

import numpy as np

from mozu.core.content.files import File
from mozu.core.errors import ContentError, located
from mozu.formats.model import Clip, Joint, Model, Track
from mozu.formats.model_validation import MAX_CLIP_SECONDS, MAX_NUMBER
from mozu.formats.skinning import MAX_JOINTS, distinct
from mozu.formats.transforms import from_y_up, unit

_KEYNOTE = "Plugin.BD1224DB.0000002C"
_DEFAULT_FPS = 60.0
_REST = [0.0, 0.0, 0.0, 1.0]
_STILL = 1e-6  # the file has six decimals


def read_mqx(file: File) -> Model:
    """A clip for each animation set. The file has no hierarchy, so the bones that move are all roots.

    Raises ContentError.
    """
    document = _parse(file)
    if document.tag != "MetasequoiaDocument":
        raise ContentError(file, document.line, f"this is no .mqx file: it opens with <{document.tag}>")
    reader = _Reader(file)
    clips = [clip for plugin in document.children if plugin.tag == _KEYNOTE for clip in reader.clips(plugin)]
    if not clips:
        raise ContentError(file, None, "this file holds no Keynote motion; save it with the plug-in active")
    for clip, name in zip(clips, distinct(clip.name for clip in clips), strict=True):
        clip.name = name
    bones = dict.fromkeys(track.bone for clip in clips for track in clip.tracks)
    if len(bones) > MAX_JOINTS:
        raise ContentError(file, None, f"this motion moves more than the limit of {MAX_JOINTS} bones")
    return Model(
        joints=[Joint(bone, -1) for bone in bones], clips=clips, warnings=list(reader.warnings.values())
    )


@dataclass(slots=True)
class _Element:
    """ElementTree's would do, if they knew their line."""

    tag: str
    attributes: dict[str, str]
    line: int
    text: list[str] = field(default_factory=list)
    children: list["_Element"] = field(default_factory=list)


def _parse(file: File) -> _Element:
    parser, open_elements = expat.ParserCreate(), [_Element("", {}, 0)]

    def begin(tag: str, attributes: dict[str, str]) -> None:
        element = _Element(tag, attributes, parser.CurrentLineNumber + blank_lines)
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def refuse_entity(*_: object) -> None:  # a few nested ones expand to gigabytes
        raise ContentError(
            file, parser.CurrentLineNumber + blank_lines, "a .mqx file may not declare entities"
        )

    parser.StartElementHandler, parser.EntityDeclHandler = begin, refuse_entity
    parser.EndElementHandler = lambda _: open_elements.pop()
    parser.CharacterDataHandler = lambda text: open_elements[-1].text.append(text)
    text = file.text()
    blank_lines = text[: len(text) - len(text.lstrip())].count("\n")
    try:
        parser.Parse(text.strip(), True)
    except expat.ExpatError as error:
        cause = f"the XML is cut short or damaged: {expat.ErrorString(error.code)}"
        raise ContentError(file, error.lineno + blank_lines, cause) from None
    return open_elements[0].children[0]


class _Reader:
    def __init__(self, file: File) -> None:
        self._file = file
        self.warnings: dict[str, str] = {}  # by cause, so that each is given once

    def clips(self, plugin: _Element) -> Iterator[Clip]:
        for motion in self._children(plugin, "XSFormat"):
            parts = self._children(motion, "XSAnimationContainer", "XSConfig")
            rate = self._frame_rate(motion)
            for container in (part for part in parts if part.tag == "XSAnimationContainer"):
                for animation_set in self._children(container, "XSAnimationSet"):
                    yield self._clip(animation_set, rate)

    def _frame_rate(self, motion: _Element) -> float:
        for setting in (setting for part in motion.children for setting in part.children):
            if setting.tag == "XSFileConfig" and "FPS" in setting.attributes:
                (rate,) = self._numbers(setting, setting.attributes["FPS"], 1, "FPS")
                if rate <= 0:
                    raise ContentError(self._file, setting.line, "FPS must be more than 0")
                return rate
        self._warn(motion, f"there is no FPS setting, so {_DEFAULT_FPS:g} is assumed")
        return _DEFAULT_FPS

    def _clip(self, animation_set: _Element, rate: float) -> Clip:
        keys: dict[str, dict[float, list[float]]] = defaultdict(dict)  # by bone and time
        clip = Clip(animation_set.attributes.get("name") or self._file.stem, 0.0, [])
        for frame in self._children(animation_set, "XSAnimation"):
            seconds = self._numbers(frame, frame.attributes.get("frame", ""), 1, "frame")[0] / rate
            if not 0 <= seconds <= MAX_CLIP_SECONDS:
                raise ContentError(
                    self._file, frame.line, f"a frame lies between 0 and {MAX_CLIP_SECONDS} seconds"
                )
            clip.duration = max(clip.duration, seconds)
            for key in self._children(frame, "XSAnimationKey"):
                if not key.attributes.get("name"):
                    raise ContentError(self._file, key.line, "this key does not name its bone")
                keys[key.attributes["name"]][seconds] = self._rotation(key)
        for bone, timed in keys.items():
            times = sorted(timed)
            turns = unit([timed[seconds] for seconds in times])
            if np.abs(turns[:, :3]).max() > _STILL:
                values = from_y_up(turns).astype(np.float32)
                clip.tracks.append(Track(bone, "rotation", np.array(times, np.float32), values))
        if not clip.tracks:
            self._warn(animation_set, f"nothing moves in '{clip.name}'")
        return clip

    def _rotation(self, key: _Element) -> list[float]:
        for element in self._children(key, "q"):
            text = "".join(element.text).strip() or " ".join(
                element.attributes.get(axis, "") for axis in "xyzw"
            )
            rotation = self._numbers(element, text, 4, "<q>")
            if max(map(abs, rotation)) < _STILL:
                raise ContentError(
                    self._file, element.line, "four zeros are no rotation; the rest pose is 0 0 0 1"
                )
            return rotation
        return _REST

    def _numbers(self, element: _Element, text: str, count: int, what: str) -> list[float]:
        try:
            numbers = [float(word) for word in text.split()]
        except ValueError:
            numbers = []
        if len(numbers) != count or not all(abs(number) <= MAX_NUMBER for number in numbers):
            wanted = "a number" if count == 1 else f"{count} numbers"
            raise ContentError(
                self._file, element.line, f"{what} must be {wanted}, not '{text.strip()[:60]}'"
            )
        return numbers

    def _children(self, element: _Element, *understood: str) -> list[_Element]:
        for child in element.children:
            if child.tag not in understood:
                self._warn(child, f"<{child.tag}> in <{element.tag}> is not understood, and is skipped")
        return [child for child in element.children if child.tag in understood]

    def _warn(self, element: _Element, cause: str) -> None:
        self.warnings.setdefault(cause, located(self._file, element.line, cause))
