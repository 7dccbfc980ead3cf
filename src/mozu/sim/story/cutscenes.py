"""Creatures that a script directs, and the players while they watch a scene."""

import math
from contextlib import suppress

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.sim.angles import angles_towards, turned_towards, wrapped
from mozu.sim.characters.animation import play_clip
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Command, Control
from mozu.sim.routes.requests import stop
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.game import Creature
from mozu.sim.state.story import Cutscene, DialogueLine, Role
from mozu.sim.story.lookup import sight_point
from mozu.sim.story.panels import clear_screens

TURN_SPEED = 240.0  # degrees a second
_ON_TARGET = 4.0  # degrees
_LEAST_GESTURE = ticks(1.5)  # none is begun nearer to the end of a line


def direct(sim: Simulation) -> None:
    """After everyone has thought, and in place of what they decided."""
    for creature in sim.state.creatures:
        if creature.role and creature.is_alive:
            _act(sim, creature, creature.role)
    if scene := sim.state.story.scene:
        _watch(sim, scene)
        if scene.line and scene.line.until - sim.state.tick > _LEAST_GESTURE:
            speaker = sim.state.creatures[scene.line.speaker]
            if speaker.is_alive and not speaker.anim.gesture.playbacks:
                play_clip(sim, speaker, "talk")


def spare_watcher(sim: Simulation, hit: ActorDamage) -> None:
    """He cannot defend himself during a scene."""
    if sim.state.story.scene and hit.target.is_player and not hit.is_certain_death:
        hit.damage = 0.0


def begin_scene(sim: Simulation) -> None:
    gazes = {each.number: each.view for each in sim.state.players}
    sim.state.story.scene = Cutscene(sim.state.tick, gazes, script=sim.script.current)


def begin_line(sim: Simulation, line: DialogueLine, gesture: str) -> None:
    """Raises CommandError."""
    scene, speaker = sim.state.story.scene, sim.state.creatures[line.speaker]
    assert scene
    if not speaker.beast:
        play_clip(sim, speaker, gesture)
    scene.line = line
    if not speaker.is_player and scene.shot is None:
        scene.subject = speaker.number
        scene.roles_before.setdefault(speaker.number, speaker.role)
        speaker.role = Role(_listener(sim, speaker).name)


def _listener(sim: Simulation, speaker: Creature) -> Creature:
    """The nearest player, who as a rule is the one who came up to him."""
    here = sim.position(speaker)
    return min(sim.living_players(), key=lambda each: math.dist(sim.position(each), here), default=sim.player)


def end_scene(sim: Simulation) -> None:
    scene, sim.state.story.scene = sim.state.story.scene, None
    if scene:
        for player in sim.state.players:
            player.face(*scene.gazes.get(player.number, player.view))
        speaking = [Role(sim.creature_of(player).name) for player in sim.state.players]
        for number, role in scene.roles_before.items():
            if sim.state.creatures[number].role in speaking:
                sim.state.creatures[number].role = role


def release_all(sim: Simulation, script: str) -> None:
    """The script of that name has stopped."""
    clear_screens(sim, script)
    if sim.state.story.scene and sim.state.story.scene.script == script:
        end_scene(sim)
    for creature in sim.state.creatures:
        if creature.role and creature.role.script == script:
            creature.role = None


def _act(sim: Simulation, creature: Creature, role: Role) -> None:
    stop(sim, creature)
    creature.command = command = Command(creature.command.heading, creature.command.pitch, held=role.held)
    is_armed, target = bool(role.held & (Control.AIM | Control.ATTACK)), None
    with suppress(CommandError):  # it may have been picked up since
        target = None if role.facing is None else sight_point(sim, role.facing)
    is_on_target = True
    if target and (is_armed or not creature.route.is_under_way):
        heading, pitch = angles_towards(sim.eye(creature), target)
        command.heading = turned_towards(command.heading, heading, TURN_SPEED * TICK)
        command.pitch = turned_towards(command.pitch, pitch if is_armed else 0.0, TURN_SPEED * TICK)
        is_on_target = abs(wrapped(heading - command.heading)) < _ON_TARGET
    if role.held & Control.ATTACK:
        _pull_trigger(sim, creature, is_on_target)


def _pull_trigger(sim: Simulation, creature: Creature, is_on_target: bool) -> None:
    command, gun = creature.command, creature.gun
    command.held = command.held & ~Control.ATTACK | Control.AIM
    if gun and not gun.ammo and (magazine := sim.catalog.weapons[gun.kind].magazine):
        gun.reserve = max(gun.reserve, magazine)  # soldiers never run out
        command.held |= Control.RELOAD
    elif is_on_target:
        command.held |= Control.ATTACK
        command.pressed |= Control.ATTACK


def _watch(sim: Simulation, scene: Cutscene) -> None:
    for player in sim.state.players:
        creature, gaze = sim.creature_of(player), scene.gazes.get(player.number, player.view)
        if scene.subject is not None:
            gaze = _turned(gaze, sim.eye(creature), sim.eye(sim.state.creatures[scene.subject]))
        scene.gazes[player.number] = gaze
        player.face(*gaze)
        if creature.is_alive:
            creature.command = Command(*gaze)


def _turned(gaze: tuple[float, float], eye: Vec, target: Vec) -> tuple[float, float]:
    heading, pitch = angles_towards(eye, target)
    return turned_towards(gaze[0], heading, TURN_SPEED * TICK), turned_towards(
        gaze[1], pitch, TURN_SPEED * TICK
    )
