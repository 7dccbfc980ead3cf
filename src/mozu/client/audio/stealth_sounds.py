"""The sounds of lamps and flashlights, and the warnings that somebody is noticing the player."""

from collections.abc import Iterator

from mozu.client.audio.cues import VITAL, SoundCue
from mozu.client.awareness import Stage, onlookers
from mozu.client.viewer import Viewer
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.sim.ai.vision import GLANCE
from mozu.sim.clock import ticks
from mozu.sim.events import Event, Flashlight, LampChange

_WARNINGS: dict[Stage, str] = {"noticing": "noticed", "suspicious": "suspected", "sees": "spotted"}
_QUIET_AFTER = ticks(8.0)  # since a stage last held, before it or a lesser one is sounded again


class StealthSounds:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._held_at = dict.fromkeys(_WARNINGS, -_QUIET_AFTER)

    def cues(self, viewer: Viewer, events: list[Event]) -> Iterator[SoundCue]:
        sim = viewer.sim
        for event in events:
            match event:
                case Flashlight():
                    place = sim.eye(sim.state.creatures[event.number])
                    yield SoundCue(
                        "flashlight",
                        None if viewer.is_me(event.number) else place,
                        pitch=1.0 if event.on else 0.85,
                    )
                case LampChange(state="broken"):
                    yield SoundCue("lamp_breaks", event.pos, carries=7.0, weight=VITAL)
        if (
            sim.state.tick % GLANCE == 0
            and self._settings[options.HUD_AWARENESS]
            and self._settings[options.HUD]
        ):
            yield from self._warning(viewer)

    def _warning(self, viewer: Viewer) -> Iterator[SoundCue]:
        now, stages = viewer.sim.state.tick, list(_WARNINGS)
        for onlooker in onlookers(viewer)[:1]:
            is_in_a_fight = (
                onlooker.stage != "sees"
                and onlooker.creature.mind
                and onlooker.creature.mind.mood == "excited"
            )
            if now - self._held_at[onlooker.stage] >= _QUIET_AFTER and not is_in_a_fight:
                yield SoundCue(_WARNINGS[onlooker.stage], None, is_dry=True)
            self._held_at |= dict.fromkeys(
                stages if is_in_a_fight else stages[: stages.index(onlooker.stage) + 1], now
            )
