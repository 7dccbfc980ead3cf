"""The order of a frame. Each layer of the view is a named task, and PStats shows it by that name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mozu.core.content.language import Texts
from mozu.sim.simulation import Simulation
from mozu.view.birds.layer import Flocks
from mozu.view.camera import PlayerCamera
from mozu.view.effects.layer import Effects
from mozu.view.figures.layer import Figures
from mozu.view.fixtures import Fixtures
from mozu.view.flowers import Flowers
from mozu.view.frame import Layer
from mozu.view.navmesh import NavmeshOverlay
from mozu.view.render.scene import Scene
from mozu.view.scope import Scope
from mozu.view.story.camera import StoryCamera
from mozu.view.story.captions import Captions
from mozu.view.story.verdict import Verdict
from mozu.view.things import Things
from mozu.view.ui.canvas import Canvas
from mozu.view.ui.damage import DamageIndicator
from mozu.view.ui.frame_times import FrameTimes
from mozu.view.ui.guidance import ObjectivePanel, UsePrompt
from mozu.view.ui.hud import Crosshair, Gauges
from mozu.view.ui.inventory import PickUpNotices, WeaponStrip
from mozu.view.ui.subtitles import Subtitles
from mozu.view.ui.underwater import Underwater
from mozu.view.ui.waves import WaveCounter
from mozu.view.viewmodel import Viewmodel


class Parts(NamedTuple):
    """What a layer may ask for."""

    scene: Scene
    canvas: Canvas
    texts: Texts
    sim: Simulation
    earlier: dict[str, Any]  # the layers listed before it, by name


LAYERS: list[tuple[str, Callable[[Parts], Layer]]] = [
    ("camera", lambda parts: PlayerCamera(parts.scene)),
    ("story camera", lambda parts: StoryCamera(parts.scene)),
    ("viewmodel", lambda parts: Viewmodel(parts.scene, parts.sim)),
    ("scope", lambda parts: Scope(parts.scene, parts.canvas, parts.earlier["viewmodel"])),
    ("figures", lambda parts: Figures(parts.scene, parts.sim)),
    ("flowers", lambda parts: Flowers(parts.scene)),
    ("things", lambda parts: Things(parts.scene, parts.sim)),
    ("fixtures", lambda parts: Fixtures(parts.scene, parts.sim)),
    ("birds", lambda parts: Flocks(parts.scene)),
    ("navmesh", lambda parts: NavmeshOverlay(parts.scene)),
    ("effects", lambda p: Effects(p.scene, p.sim, p.earlier["figures"], p.earlier["viewmodel"])),
    ("underwater", lambda parts: Underwater(parts.scene, parts.canvas)),
    ("damage", lambda parts: DamageIndicator(parts.scene, parts.canvas)),
    ("weapon strip", lambda parts: WeaponStrip(parts.scene, parts.canvas, parts.texts)),
    ("pick-ups", lambda parts: PickUpNotices(parts.scene, parts.canvas, parts.texts)),
    ("subtitles", lambda parts: Subtitles(parts.scene, parts.canvas, parts.texts)),
    ("use prompt", lambda parts: UsePrompt(parts.scene, parts.canvas, parts.texts)),
    ("objective", lambda parts: ObjectivePanel(parts.scene, parts.canvas, parts.texts)),
    ("waves", lambda parts: WaveCounter(parts.scene, parts.canvas, parts.texts)),
    ("crosshair", lambda parts: Crosshair(parts.scene, parts.canvas)),
    ("gauges", lambda parts: Gauges(parts.scene, parts.canvas, parts.texts)),
    ("verdict", lambda parts: Verdict(parts.scene, parts.canvas, parts.texts)),
    ("captions", lambda parts: Captions(parts.canvas, parts.texts)),
    ("frame times", lambda parts: FrameTimes(parts.scene, parts.canvas)),
]
