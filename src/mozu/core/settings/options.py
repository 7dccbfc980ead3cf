"""Every setting, declared once. config.txt, `help`, Tab completion and the manual follow from here."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from mozu.core.errors import CommandError
from mozu.core.settings.values import SIZE, SWITCH, TEXT, ValueType, between, one_of, or_auto, or_zero, whole

T = TypeVar("T")

ALL: dict[str, "Setting[Any]"] = {}


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str
    default: T
    kind: ValueType[T]
    help: str

    def __post_init__(self) -> None:
        ALL[self.name] = self

    def parse(self, text: str) -> T:
        try:
            return self.kind.parse(text)
        except ValueError as error:
            raise CommandError(f"{self.name} {error}") from None


RESOLUTION = Setting("resolution", None, or_auto(SIZE), "The window's size; auto is config.prc's win-size.")
FULLSCREEN = Setting("fullscreen", None, or_auto(SWITCH), "Fill the screen; auto is config.prc's fullscreen.")
VSYNC = Setting("vsync", None, or_auto(SWITCH), "Wait for the display; auto is config.prc's sync-video.")
FPS_MAX = Setting(
    "fps_max", 300, or_zero(whole(10, 1000)), "The most frames a second that a window draws; 0 is no limit."
)
FOV = Setting("fov", 75.0, between(10, 150), "Horizontal degrees of view at 4:3. Wider screens see more.")
SENSITIVITY = Setting("sensitivity", 1.0, between(0.001, 100), "Mouse speed. At 1, ten pixels turn a degree.")
INVERT_LOOK = Setting("invert_look", False, SWITCH, "Push the mouse or the stick forward to look down.")
AIM_MODE = Setting("aim_mode", "hold", one_of("hold", "toggle"), "How a key that aims works.")
CROUCH_MODE = Setting(
    "crouch_mode", "hold", one_of("hold", "toggle"), "How the keys that crouch and lie down work."
)
PAD_SPEED = Setting("pad_speed", 180.0, between(10, 1000), "Degrees a second that a gamepad's stick turns.")
PAD_DEAD_ZONE = Setting("pad_dead_zone", 0.16, between(0, 0.9), "The share of a stick's travel that is idle.")
PAD_CURVE = Setting("pad_curve", 2.0, between(1, 4), "1 turns in step with the stick; more aims finer.")
PAD_RUMBLE = Setting(
    "pad_rumble", 1.0, between(0, 1), "How hard a gamepad shakes for shots, hits and blasts."
)
HUD_SCALE = Setting("hud_scale", 1.0, between(0.5, 2), "The size of the gauges, prompts and subtitles.")
HUD_AWARENESS = Setting("hud_awareness", True, SWITCH, "Mark the soldiers who are beginning to notice you.")
HUD_HIT_MARKER = Setting("hud_hit_marker", True, SWITCH, "Mark your hits and kills round the crosshair.")
VIEWMODEL_SIZE = Setting(
    "viewmodel_size", 1.0, between(0.5, 1.5), "How large the weapon is at the hip. Aiming is not changed."
)
CAMERA_MOTION = Setting("camera_motion", 1.0, between(0, 4), "How much the view bobs, dips and shakes.")
LANGUAGE = Setting("language", "en-US", TEXT, "The name of a file in languages/.")
DIFFICULTY = Setting("difficulty", "normal", one_of("easy", "normal", "hard"), "How dangerous enemies are.")
GORE = Setting("gore", True, SWITCH, "Show blood and bodies. Without it, flowers grow where the dead fell.")
GENTLE_FLASHES = Setting(
    "gentle_flashes", False, SWITCH, "A flashbang dims the view and does not ring, for whom flashes harm."
)
SUBTITLES = Setting(
    "subtitles", "speech", one_of("off", "speech", "all"), "Write out calls, or important sounds as well."
)
VOLUME = Setting("snd_volume", 1.0, between(0, 1), "How loud everything is.")
MUSIC = Setting("snd_music", 0.6, between(0, 1), "How loud the music is, beside the rest.")

PRESET = Setting(
    "r_preset",
    "auto",
    one_of("auto", "low", "medium", "high"),
    "Sets the picture's settings together. auto is high, or low in a window with no graphics card.",
)
PIPELINE = Setting("r_pipeline", "shader", one_of("shader", "fixed"), "Draw with shaders or fixed function.")
SCALE = Setting("r_scale", 1.0, between(0.1, 2), "The world's resolution, as a share of the window's.")
BRIGHTNESS = Setting(
    "r_brightness", 1.0, between(0.5, 3), "Multiplies the world's light before the screen's curve."
)
ADAPTATION = Setting("r_adaptation", True, SWITCH, "By day, the eye opens up in woods and dim rooms.")
FLICKER = Setting("r_flicker", True, SWITCH, "Lamps that have a style flicker, flash and pulse.")
REFLECTIONS = Setting(
    "r_reflections",
    0.5,
    between(0, 1),
    "The resolution of what water mirrors, as a share of the world's. At 0 it mirrors only sky and land.",
)
ANTIALIAS = Setting("r_antialias", 4, one_of(0, 2, 4, 8), "Samples for each pixel on an edge.")
ANISOTROPY = Setting(
    "r_anisotropy", 8, whole(1, 16), "Keeps textures sharp at a slant. Software drawing ignores it."
)
BLOOM = Setting("r_bloom", True, SWITCH, "Let the brightest things glow.")
BUMP = Setting("r_bump", True, SWITCH, "Use normal maps.")
FINE_TEXTURES = Setting("r_fine_textures", True, SWITCH, "Without this, large textures are half as wide.")
COMPRESSION = Setting(
    "r_compression",
    "background",
    one_of("background", "wait", "off"),
    "Block-compress textures into the cache: behind play in a window, while a level loads, or never.",
)
DETAIL = Setting("r_detail", True, SWITCH, "Use roughness maps, reflections, stains and the softest shadows.")
BAKED = Setting(
    "r_baked",
    False,
    SWITCH,
    "Take lamps, and shadows past r_shadow_distance, from the lightmap: quick but blurred.",
)
SHADOWS = Setting(
    "r_shadows", True, SWITCH, "The sun has shadow maps. Without them, only r_baked gives shadows."
)
CASCADES = Setting("r_cascades", 3, whole(1, 4), "Shadow maps between the eye and r_shadow_distance.")
SHADOW_SIZE = Setting("r_shadow_size", 2048, whole(64, 8192), "Texels along each shadow map.")
SHADOW_DISTANCE = Setting("r_shadow_distance", 120.0, between(1, 2000), "Metres at which shadows end.")
SHADOW_SPLIT = Setting(
    "r_shadow_split", 0.88, between(0, 1), "0 spaces the cascades evenly; 1 crowds them near the eye."
)
CULL = Setting("r_cull", True, SWITCH, "Leave out what is not in view.")
LOD = Setting("r_lod", True, SWITCH, "Draw far models with fewer triangles.")
HUD = Setting("r_hud", True, SWITCH, "Show the crosshair, health and ammunition.")
VIEWMODEL = Setting("r_viewmodel", True, SWITCH, "Show the player's arms and weapon.")

NAME = Setting("name", "player", TEXT, "What the others call you when you play together.")
HOST_ADDRESS = Setting(
    "host_address", "0.0.0.0", TEXT, "The address of this machine that a hosted game listens on; this is all."
)
HOST_PORT = Setting("host_port", 27455, whole(0, 65535), "Its UDP port; 0 takes any that is free.")
HOST_INVITES_TO = Setting(
    "host_invites_to", None, or_auto(TEXT), "The address that invitations carry; auto is this machine's own."
)

LAST_LOADOUT = Setting(
    "last_loadout", "none", TEXT, "What the menu's loadout page opens with: the last choice."
)

CHASE_STIFFNESS = Setting("cam_stiffness", 120.0, between(0.01, 1e5), "The chase camera's spring, in N/m.")
CHASE_DAMPING = Setting(
    "cam_damping", 22.0, between(0, 1e5), "Its damping in N·s/m; raised as needed so that it never swings."
)
CHASE_MASS = Setting("cam_mass", 1.0, between(0.001, 1e4), "Its mass, in kg.")

KEEP_TEXTURES = Setting("cfg_gc_textures", 64, whole(0, 100_000), "Unused textures that stay loaded.")
KEEP_MESHES = Setting("cfg_gc_meshes", 32, whole(0, 100_000), "Unused meshes that stay loaded.")
KEEP_SOUNDS = Setting("cfg_gc_sounds", 128, whole(0, 100_000), "Unused sounds that stay loaded.")

SHOW_CASCADES = Setting("d_cascades", False, SWITCH, "Tint each shadow cascade.")
SHOW_NAVMESH = Setting(
    "d_rendernode", False, SWITCH, "Draw the navmesh, its links and the routes being walked."
)
SHOW_HITBOXES = Setting("d_hitboxes", False, SWITCH, "Draw what bullets hit.")
SHOW_FRAME_TIMES = Setting("d_frametimes", False, SWITCH, "Graph the frames, and list what each task costs.")
SHOW_MARKERS = Setting("d_markers", False, SWITCH, "Draw the markers of the weapon in hand.")

_PRESET_TABLE: dict[Setting[Any], tuple[Any, Any]] = {
    SCALE: (0.5, 1.0),
    ANTIALIAS: (0, 2),
    ANISOTROPY: (1, 4),
    BLOOM: (False, True),
    REFLECTIONS: (0.0, 0.33),
    BUMP: (False, True),
    FINE_TEXTURES: (False, True),
    DETAIL: (False, True),
    BAKED: (True, False),
    CASCADES: (1, 3),
    SHADOW_SIZE: (640, 1024),
    SHADOW_DISTANCE: (14.0, 90.0),
}
PRESETS: dict[Any, dict[Setting[Any], Any]] = {
    "low": {setting: low for setting, (low, _) in _PRESET_TABLE.items()},
    "medium": {setting: medium for setting, (_, medium) in _PRESET_TABLE.items()},
    "high": {setting: setting.default for setting in _PRESET_TABLE},
}
