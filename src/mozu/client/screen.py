"""The window, or the buffer that stands in for one."""

import builtins
import logging
import os
import re
import sys
from collections.abc import Callable
from ctypes import ArgumentError
from pathlib import Path
from typing import Any

from direct.showbase.ShowBase import ShowBase
from direct.task.Task import Task
from panda3d.core import (
    ConfigPage,
    ConfigVariableBool,
    ConfigVariableInt,
    GraphicsPipe,
    GraphicsPipeSelection,
    WindowProperties,
    load_prc_file_data,
    unload_prc_file,
)
from PIL import Image

from mozu.client.render.cull_bins import add_cull_bins
from mozu.client.render.shaders import ShaderError, Shaders
from mozu.client.render.state_cache import SHARE_A_FRAME
from mozu.client.render.texture_compression import TextureCompression
from mozu.client.vsync import set_swap_interval
from mozu.core.allocator import separate_allocators
from mozu.core.gc_control import return_free_memory
from mozu.core.player_errors import PlayerError, Refusal, disk_fault, shown_as, words_for
from mozu.core.settings import options
from mozu.core.settings.store import Settings

_SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "gdi generic", "basic render")
_SOFTWARE_LINES = 360
FOR_SOFTWARE = "the lack of a graphics card"  # the origin of the settings that were lowered for that
_USUAL_SIZES = (
    *((1024, 768), (1280, 800), (1920, 1200), (2560, 1080), (3440, 1440)),
    *((lines * 16 // 9, lines) for lines in (540, 720, 900, 1080, 1440, 2160)),
)
_ALWAYS = f"""
garbage-collect-states-rate {SHARE_A_FRAME}
textures-power-2 none
framebuffer-stencil true
gl-max-errors -1
print-pipe-types false
background-color 0 0 0 1
notify-level-device fatal
notify-level-egldisplay error
"""
_MISSING_INPUT = re.compile(r"Shader input (\S+) is not present")
log = logging.getLogger(__name__)


class NoScreenError(PlayerError):
    pass


def has_display() -> bool:
    if sys.platform in ("win32", "darwin"):
        return True
    if not os.environ.get("DISPLAY"):
        return False
    pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe("pandagl")
    return pipe is None or pipe.is_valid()  # with no libGL, it is OpenGL that is lacking


class Screen(ShowBase):
    """Raises NoScreenError if there is no OpenGL to draw with."""

    def __init__(self, settings: Settings, is_offscreen: bool) -> None:
        if hasattr(builtins, "base"):
            raise NoScreenError(
                "Panda3D allows a process one ShowBase, and this one has another open", "error.no_opengl"
            )
        self._settings, self.is_offscreen = settings, is_offscreen
        self.is_closed = False
        self.is_unthrottled = False  # frames are being timed, so none waits for the display or `fps_max`
        self.has_leftovers = False  # of an old scene, which the driver frees only as it next draws
        self.on_shader_failure: Callable[[ShaderError], None] | None = None  # mends the scene while drawing
        separate_allocators()  # levels and textures are read on other threads while this draws
        self._prc_pages = [self._configure()]
        super().__init__(windowType="none")
        self.pipe = _pipe(is_offscreen)
        self.windowType = "offscreen" if is_offscreen else "onscreen"
        self._desktop = (0, 0)
        if self.pipe and not is_offscreen:
            self._desktop = self.pipe.get_display_width(), self.pipe.get_display_height()
        self._swap_interval: int | None = None  # as the driver was last told
        # On macOS, Panda3D's own way of waiting could never be turned off again.
        opening = load_prc_file_data("opening", f"sync-video {self._waits and sys.platform != 'darwin'}")
        is_open = self.pipe and self._open()
        unload_prc_file(opening)
        if not is_open:
            self.close()
            raise NoScreenError(
                "there is no OpenGL; on Debian and Ubuntu, install libegl1, libgl1 and libgl1-mesa-dri",
                "error.no_opengl",
            )
        self.taskMgr.remove("igLoop")
        self.taskMgr.add(self._draw_task, "igLoop", sort=50)
        self.disable_mouse()
        self.region = self.camNode.get_display_region(0)
        gsg = self.win.get_gsg()
        renderer = gsg.driver_renderer.lower()
        self.shaders = Shaders(gsg, is_llvmpipe="llvmpipe" in renderer)
        self.is_software = any(name in renderer for name in _SOFTWARE_RENDERERS)
        self.compression = TextureCompression(gsg, settings)
        self.has_fixed_function = (gsg.driver_version_major, gsg.driver_version_minor) < (3, 1) or (
            gsg.has_extension("GL_ARB_compatibility") or "Compatibility" in gsg.driver_version
        )
        if self.is_software:  # Panda3D gives a shadow map a colour buffer too, for some Intel drivers' sake
            self._prc_pages.append(load_prc_file_data("software", "gl-force-fbo-color false"))
        if self.is_software and self.has_fixed_function:  # it can read vertices where they lie, with no copy
            self._prc_pages.append(load_prc_file_data("software", "vertex-buffers false"))
        add_cull_bins(self.is_software)
        settings.watch(self._apply_size, options.RESOLUTION, options.FULLSCREEN)

    @property
    def size(self) -> tuple[int, int]:
        return max(self.win.get_x_size(), 1), max(self.win.get_y_size(), 1)

    @property
    def asked_size(self) -> tuple[int, int]:
        width, height = self._properties().size
        return width, height

    @property
    def is_fullscreen(self) -> bool:
        return bool(self._properties().fullscreen)

    @property
    def desktop(self) -> tuple[int, int]:
        return self._desktop if min(self._desktop) > 0 else self.size

    def sizes(self) -> set[tuple[int, int]]:
        """The display's own modes, and for a window also the usual sizes that fit on the desktop."""
        modes, (width, height) = self._modes(), self._desktop
        usual = {size for size in _USUAL_SIZES if not width or (size[0] <= width and size[1] <= height)}
        return {self.desktop, *modes, *(() if self.is_fullscreen and modes else usual)}

    def ease_if_software(self) -> bool:
        """With no graphics card, picks settings that a window is playable with. Says whether it did."""
        is_needed = self.is_software and not self.is_offscreen and self._settings[options.PRESET] == "auto"
        if is_needed:
            eased: dict[options.Setting[Any], Any] = {
                options.SCALE: round(min(_SOFTWARE_LINES / self.size[1], 1.0), 2),
                options.SHADOWS: False,
            }
            self._settings.suggest(options.PRESETS["low"] | eased, FOR_SOFTWARE)
        return is_needed

    def key_label(self, key: str) -> str:
        """What is printed on the key that a US keyboard has this name for."""
        label = "" if self.is_offscreen else self.win.get_keyboard_map().get_mapped_button_label(key)
        return (label or key).replace("_", " ").title()

    def draw(self) -> None:
        """Raises ShaderError if a shader reads an input that it is not given, unless that is seen to."""
        try:
            self.graphicsEngine.render_frame()
        except (AssertionError, ArgumentError) as error:  # the second, if a flush came after it
            if not (missing := _MISSING_INPUT.search(str(error))):
                raise
            failure = ShaderError("shaders", None, f"a shader reads '{missing[1]}', which the game lacks")
            if not self.on_shader_failure:
                raise failure from None
            self.on_shader_failure(failure)
            self.graphicsEngine.render_frame()
        self._note_if_closed()
        if self.has_leftovers:
            self.has_leftovers = False
            return_free_memory()
        if not (self.is_offscreen or self.is_closed) and self._swap_interval != (wanted := int(self._waits)):
            set_swap_interval(wanted)
            self._swap_interval = wanted

    def present(self) -> None:
        """Shows what was last drawn. Otherwise that waits until the next frame is."""
        self.graphicsEngine.flip_frame()

    def take_events(self) -> None:
        """Panda3D takes keys and clicks from the system only as a frame ends, so this is an empty frame."""
        active = [output for output in self.graphicsEngine.windows if output.is_active()]
        for output in active:
            output.set_active(False)
        self.graphicsEngine.render_frame()
        for output in active:
            output.set_active(True)
        self._note_if_closed()

    def picture(self) -> Image.Image:
        """What was last drawn."""
        picture = self.win.get_screenshot()
        size, order = (picture.x_size, picture.y_size), "BGRX"[: picture.num_components]
        return Image.frombytes("RGB", size, picture.get_ram_image(), "raw", order, 0, -1)

    def save_picture(self, path: Path) -> None:
        """Raises CommandError."""
        return_free_memory()  # in software, the frame has just needed 50 MB to sort its triangles
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.preinit()  # the usual formats; the others take 40 modules
            suffix = path.suffix.lower()
            kind = Image.EXTENSION.get(suffix) or Image.registered_extensions().get(suffix, "PNG")
            self.picture().save(path, kind, quality=93, compress_level=3)
        except (OSError, ValueError, KeyError) as error:
            words = disk_fault("error.unwritable", path, error)
            raise Refusal(f"{path} cannot be written: {error}", words) from None

    def close(self) -> None:
        """After this the process can open another."""
        self.messenger.clear()
        self.destroy()
        for task in self.task_mgr.mgr.get_tasks():
            task.remove()
        while self._prc_pages:
            unload_prc_file(self._prc_pages.pop())

    def createBaseAudioManagers(self) -> None:
        """Sound opens its own device, quietly."""

    def userExit(self) -> None:
        """The window's close button. ShowBase would end the process here."""
        self.is_closed = True

    @property
    def _waits(self) -> bool:
        vsync = False if self.is_unthrottled else self._settings[options.VSYNC]
        return bool(ConfigVariableBool("sync-video").value if vsync is None else vsync)

    def _note_if_closed(self) -> None:
        self.is_closed |= not self.is_offscreen and (self.win is None or self.win.is_closed())

    def _draw_task(self, _task: Task) -> int:
        self.draw()
        return Task.cont

    def _open(self) -> bool:
        """A display may refuse even a mode that it lists."""
        wanted = self._properties()
        if wanted.fullscreen and tuple(wanted.size) != (saved := self._saved_size()):
            lacking, size = "{}×{}".format(*saved), "{}×{}".format(*wanted.size)
            shown = shown_as(words_for("error.display.no_mode", lacking=lacking, size=size))
            log.warning(
                "The display has no mode of %s, so the game fills it at %s.", lacking, size, extra=shown
            )
        pipe = self.pipe if wanted.fullscreen else None  # or ShowBase tries renderers without OpenGL
        if self.open_main_window(props=wanted, pipe=pipe, requireWindow=False):
            return True
        if not wanted.fullscreen:
            return False
        size, shown = "{}×{}".format(*wanted.size), shown_as("error.display.refused")
        log.warning("The display cannot be filled at %s, so the game is in a window.", size, extra=shown)
        self._settings.set(options.FULLSCREEN, False, "the display's refusal")
        return self._open()

    def _modes(self) -> set[tuple[int, int]]:
        assert self.pipe
        facts = self.pipe.get_display_information()
        return {
            (facts.get_display_mode_width(index), facts.get_display_mode_height(index))
            for index in range(facts.get_total_display_modes())
        }

    def _saved_size(self) -> tuple[int, int]:
        asked = ConfigVariableInt("win-size")
        return self._settings[options.RESOLUTION] or (asked[0], asked[len(asked) - 1])

    def _configure(self) -> ConfigPage:
        lines = [_ALWAYS]
        if sys.platform == "darwin" and self._settings[options.PIPELINE] == "shader":
            lines.append("gl-version 3 2")  # macOS has modern GLSL only in a profile with no fixed function
        return load_prc_file_data("mozu", "\n".join(lines))

    def _properties(self) -> WindowProperties:
        properties, size = WindowProperties(WindowProperties.get_default()), self._saved_size()
        fullscreen = self._settings[options.FULLSCREEN]
        properties.fullscreen = not self.is_offscreen and (
            ConfigVariableBool("fullscreen").value if fullscreen is None else fullscreen
        )
        is_lacking = properties.fullscreen and min(self._desktop) > 0 and size not in self._modes()
        properties.size = self._desktop if is_lacking else size
        return properties

    def _apply_size(self) -> None:
        wanted = self._properties()
        if self.is_offscreen:
            self.win.set_size(*wanted.size)
        else:
            self.win.request_properties(WindowProperties(size=wanted.size, fullscreen=wanted.fullscreen))


def _pipe(is_offscreen: bool) -> GraphicsPipe | None:
    """Named outright, or Panda3D would knock at an X server first."""
    for module in ("p3headlessgl", "pandagl") if is_offscreen and sys.platform == "linux" else ("pandagl",):
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
        if pipe and pipe.is_valid():
            return pipe
    return None
