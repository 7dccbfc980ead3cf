"""The order of a frame. Each layer of the client is a named task, and PStats shows it by that name."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mozu.app.tasks import profile_as_tasks
from mozu.client.beasts import BeastLayer
from mozu.client.binoculars import Binoculars
from mozu.client.birds.layer import BirdLayer
from mozu.client.camera import PlayerCamera
from mozu.client.characters.layer import CharacterLayer
from mozu.client.cutscenes.camera import CutsceneCamera
from mozu.client.cutscenes.choices import ChoiceList
from mozu.client.cutscenes.overlays import EndFade, Letterbox
from mozu.client.drones import DroneLayer
from mozu.client.effects.glints import Glints
from mozu.client.effects.layer import Effects
from mozu.client.entities import EntityLayer
from mozu.client.faces.layer import FaceLayer
from mozu.client.flowers import Flowers
from mozu.client.frame import Layer
from mozu.client.lamps import LampLayer
from mozu.client.loose_things import LooseLayer
from mozu.client.menus.backdrop_camera import BackdropCamera
from mozu.client.navmesh_overlay import NavmeshOverlay
from mozu.client.own_body import OwnArms
from mozu.client.physics_objects import PhysicsLayer
from mozu.client.rain import rain_layer
from mozu.client.render.scene import Scene
from mozu.client.scope import Scope
from mozu.client.ui.automap import Automap
from mozu.client.ui.canvas import Canvas
from mozu.client.ui.comrades import ComradeTags, ConnectionSign, KillFeed, WatchingSign
from mozu.client.ui.crosshair import Crosshair
from mozu.client.ui.damage import DamageIndicator
from mozu.client.ui.frame_times import FrameTimes
from mozu.client.ui.gauges import Gauges
from mozu.client.ui.hit_marker import HitMarker
from mozu.client.ui.hud import Hud, HudLayer
from mozu.client.ui.inventory import PickUpNotices, ThrowableGauge, WeaponStrip
from mozu.client.ui.keys import KeyRing
from mozu.client.ui.marks import MarkPointers
from mozu.client.ui.objectives import ObjectivePanel, UsePrompt
from mozu.client.ui.order_wheel import OrderWheelLayer
from mozu.client.ui.scoreboard import Scoreboard
from mozu.client.ui.script_panels import ScriptFade, ScriptPanels
from mozu.client.ui.squad import SquadMarkers, SquadPanel
from mozu.client.ui.stealth import AwarenessMarks, VisibilityGauge
from mozu.client.ui.subtitles import Subtitles
from mozu.client.ui.team_scores import TeamScores
from mozu.client.ui.veils import Glare, Underwater
from mozu.client.ui.wounded import WoundedView
from mozu.client.viewer import Viewer
from mozu.client.viewmodel.layer import Viewmodel
from mozu.core.content.localization import Texts
from mozu.sim.events import Event
from mozu.sim.simulation import Simulation


class LayerContext(NamedTuple):
    """What a layer may ask for."""

    scene: Scene
    canvas: Canvas
    hud: Hud
    texts: Texts
    sim: Simulation
    earlier: dict[str, Any]  # the layers listed before it, by name


def _on_hud(kind: type[HudLayer]) -> Callable[[LayerContext], Layer]:
    return lambda p: kind(p.hud, p.texts, p.scene.viewpoint)


LAYERS: list[tuple[str, Callable[[LayerContext], Layer]]] = [
    ("camera", lambda p: PlayerCamera(p.scene)),
    ("wounded", lambda p: WoundedView(p.scene.viewpoint, p.hud, p.texts)),
    ("story camera", lambda p: CutsceneCamera(p.scene.viewpoint, p.scene.flashes, p.scene.scenery)),
    ("lamps", lambda p: LampLayer(p.scene)),
    ("viewmodel", lambda p: Viewmodel(p.scene, p.sim)),
    ("scope", lambda p: Scope(p.scene, p.canvas, p.earlier["viewmodel"])),
    ("binoculars", lambda p: Binoculars(p.scene.viewpoint, p.hud, p.earlier["viewmodel"])),
    ("faces", lambda p: FaceLayer(p.scene.viewpoint, p.scene.settings, p.texts)),
    ("characters", lambda p: CharacterLayer(p.scene, p.sim, p.earlier["faces"])),
    ("drones", lambda p: DroneLayer(p.scene.models, p.sim)),
    ("beasts", lambda p: BeastLayer(p.scene, p.sim)),
    ("own arms", lambda p: OwnArms(p.scene)),
    ("flowers", lambda p: Flowers(p.scene.viewpoint, p.scene.models, p.scene.settings)),
    ("physics objects", lambda p: PhysicsLayer(p.scene.models, p.sim)),
    ("loose things", lambda p: LooseLayer(p.scene.models, p.scene.materials.has_bumps, p.sim)),
    ("entity models", lambda p: EntityLayer(p.scene, p.sim)),
    ("birds", lambda p: BirdLayer(p.scene)),
    ("navmesh", lambda p: NavmeshOverlay(p.scene)),
    ("effects", lambda p: Effects(p.scene, p.sim, p.earlier["characters"], p.earlier["viewmodel"])),
    ("rain", lambda p: rain_layer(p.scene)),
    ("glints", lambda p: Glints(p.scene)),
    ("underwater", lambda p: Underwater(p.scene.viewpoint, p.canvas)),
    ("marks", _on_hud(MarkPointers)),
    ("glare", lambda p: Glare(p.scene.settings, p.canvas)),
    ("throwable", _on_hud(ThrowableGauge)),
    ("damage", lambda p: DamageIndicator(p.hud)),
    ("weapon strip", _on_hud(WeaponStrip)),
    ("keys", _on_hud(KeyRing)),
    ("pick-ups", _on_hud(PickUpNotices)),
    ("subtitles", _on_hud(Subtitles)),
    ("use prompt", _on_hud(UsePrompt)),
    ("objective", _on_hud(ObjectivePanel)),
    ("team scores", _on_hud(TeamScores)),
    ("script panels", _on_hud(ScriptPanels)),
    ("script fade", lambda p: ScriptFade(p.canvas)),
    ("crosshair", lambda p: Crosshair(p.scene.viewpoint, p.scene.settings, p.canvas)),
    ("hit marker", lambda p: HitMarker(p.scene.viewpoint, p.scene.settings, p.canvas)),
    ("gauges", _on_hud(Gauges)),
    ("squad", _on_hud(SquadPanel)),
    ("squad markers", _on_hud(SquadMarkers)),
    ("comrades", _on_hud(ComradeTags)),
    ("kill feed", _on_hud(KillFeed)),
    ("watching", _on_hud(WatchingSign)),
    ("connection", _on_hud(ConnectionSign)),
    ("scoreboard", _on_hud(Scoreboard)),
    ("order wheel", _on_hud(OrderWheelLayer)),
    ("visibility", _on_hud(VisibilityGauge)),
    ("awareness", _on_hud(AwarenessMarks)),
    ("map", lambda p: Automap(p.hud, p.texts, p.scene.viewpoint, p.scene.screen, p.sim)),
    ("end fade", lambda p: EndFade(p.hud, p.texts)),
    ("letterbox", lambda p: Letterbox(p.hud, p.texts)),
    ("choices", _on_hud(ChoiceList)),
    ("frame times", lambda p: FrameTimes(p.hud)),
]
# These remember things about one player, and hang nothing in the scene. They are made anew for another.
_PERSONAL = ["camera", "wounded", "glare", "throwable", "damage", "weapon strip", "pick-ups", "hit marker"]
_PERSONAL += ["visibility", "awareness", "squad markers", "end fade"]


class LayerStack:
    """The layers of the scene on show, by name."""

    def __init__(self, hud: Hud, texts: Texts) -> None:
        self._hud, self._texts = hud, texts
        self.by_name: dict[str, Layer] = {}
        self._followers: list[tuple[str, Callable[[Viewer, list[Event]], None]]] = []
        self._parts: LayerContext | None = None
        self._eyes = ""  # the name of the player whom the personal layers were made for

    def __getitem__(self, name: str) -> Layer:
        return self.by_name[name]

    def open(self, scene: Scene, viewer: Viewer) -> None:
        """In a new scene, or again in the one on show, which then remembers nothing of what went before."""
        self.close()
        parts = LayerContext(scene, self._hud.canvas, self._hud, self._texts, viewer.sim, self.by_name)
        self._parts, self._eyes = parts, viewer.player.name
        with scene.populating():
            for name, make in LAYERS:
                self.by_name[name] = make(parts)
        if viewer.sim.state.setup.mode == "backdrop":
            self.by_name["story camera"] = BackdropCamera(scene.viewpoint, viewer)
        self._list_followers()

    def turn_to(self, viewer: Viewer) -> None:
        if viewer.player.name != self._eyes and self._parts:
            self._eyes = viewer.player.name
            for name, make in LAYERS:
                if name in _PERSONAL:
                    self.by_name[name].close()
                    self.by_name[name] = make(self._parts)
            self._list_followers()

    def follow(self, viewer: Viewer, events: list[Event]) -> None:
        self.turn_to(viewer)
        profile_as_tasks(self._followers, viewer, events)

    def describe(self, what: str) -> dict[str, Any]:
        return next(fields for layer in self.by_name.values() if (fields := layer.describe(what)) is not None)

    def close(self) -> None:
        self._parts, self._followers = None, []
        while self.by_name:
            self.by_name.popitem()[1].close()

    def _list_followers(self) -> None:
        self._followers = [
            (name, each.follow)
            for name, each in self.by_name.items()
            if type(each).follow is not Layer.follow
        ]
