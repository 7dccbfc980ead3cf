"""The one thing that advances a game. The window, the console, Python, tests and benchmarks all drive it."""

from collections.abc import Callable, Mapping

from mozu.core.gc_control import gc_disabled
from mozu.sim.ai.behaviours import think
from mozu.sim.ai.flashlights import obey_flashlight, work_players_flashlights
from mozu.sim.ai.reinforcements import bring_reinforcements
from mozu.sim.autoplay.behaviours import autoplay, is_piloted, turn_views
from mozu.sim.birds.flock import update_birds
from mozu.sim.characters.animation import animate
from mozu.sim.checkpoints import mark_progress
from mozu.sim.command import Command, Control
from mozu.sim.cooperation.jostling import jostle
from mozu.sim.cooperation.revival import tend_the_dead
from mozu.sim.cooperation.stragglers import gather_stragglers
from mozu.sim.damage import resolve_damage
from mozu.sim.debrief.gathering import gather
from mozu.sim.entities.dispatch import touch_entities, update_entities
from mozu.sim.entities.link_traversal import open_doors_ahead
from mozu.sim.events import Event
from mozu.sim.hierarchy.parents import follow_parents
from mozu.sim.movement.flying import fly
from mozu.sim.movement.moves import grapple
from mozu.sim.movement.walking import move
from mozu.sim.physics.loose.step import move_loose
from mozu.sim.physics.loose.things import reclaim_hulls
from mozu.sim.physics.step import step_physics
from mozu.sim.routes.following import navigate
from mozu.sim.save_validation import resume_validated
from mozu.sim.simulation import ScriptHooks, Simulation
from mozu.sim.snapshot import read_snapshot, state_hash, write_snapshot
from mozu.sim.squadmates.leading import lead_squads
from mozu.sim.squadmates.pointers import point_out
from mozu.sim.squadmates.safety import restrain_mates
from mozu.sim.squadmates.wounded import helpless, tend_wounded
from mozu.sim.start import resume
from mozu.sim.state.player import Player
from mozu.sim.state.remote import shift_animation, shift_clock
from mozu.sim.story.choices import hear_answers
from mozu.sim.story.cutscenes import direct
from mozu.sim.story.panels import watch_clocks
from mozu.sim.story.skipping import hear_votes
from mozu.sim.story.volumes import touch_volumes
from mozu.sim.weapons.binoculars import update_marks
from mozu.sim.weapons.state_machine import update_weapons

System = Callable[[Simulation], None]


def obey_commands(sim: Simulation) -> None:
    """After the soldiers have listened, who go by where a player was aiming when he fired."""
    for player in sim.state.players:
        if not is_piloted(player):
            _obey(sim, player, sim.commands.get(player.name) or Command())


def _obey(sim: Simulation, player: Player, command: Command) -> None:
    if player.is_frozen:
        command = Command(held=command.held & Control.CROUCH, weapon=command.weapon)
    if (creature := sim.creature_of(player)).is_alive:
        creature.command = Command(
            *player.view, command.forward, command.right, command.held, command.pressed, command.weapon
        )


def _step_alone(sim: Simulation, player: Player, command: Command) -> None:
    player.angles = command.heading, command.pitch
    if (creature := sim.creature_of(player)).is_alive:
        _obey(sim, player, helpless(command) if player.number in sim.state.wounded else command)
        move(sim, creature)
        update_weapons(sim, creature)
        obey_flashlight(sim, creature)


SYSTEMS: list[tuple[str, System]] = [  # the order of a tick
    ("autoplay", autoplay),
    ("squads", lead_squads),
    ("think", think),
    ("commands", obey_commands),
    ("votes", hear_votes),
    ("choices", hear_answers),
    ("direct", direct),
    ("flashlights", work_players_flashlights),
    ("navigate", navigate),
    ("doors", open_doors_ahead),
    ("turn view", turn_views),
    ("squad safety", restrain_mates),
    ("wounded", tend_wounded),
    ("jostle", jostle),
    ("grapple", grapple),
    ("entities", update_entities),
    ("fly", fly),
    ("move", move),
    ("triggers", touch_entities),
    ("script triggers", touch_volumes),
    ("weapons", update_weapons),
    ("loose things", move_loose),
    ("physics", step_physics),
    ("birds", update_birds),
    ("animate", animate),
    ("resolve hits", resolve_damage),
    ("parents", follow_parents),
    ("marks", update_marks),
    ("pointers", point_out),
    ("clocks", watch_clocks),
    ("scripts", lambda sim: sim.script.tick()),
    ("reinforcements", bring_reinforcements),
    ("the dead", tend_the_dead),
    ("stragglers", gather_stragglers),
    ("debrief", gather),
    ("checkpoints", mark_progress),
]


def run_systems(sim: Simulation) -> None:
    for _, system in SYSTEMS:
        system(sim)


def _close(sim: Simulation) -> None:
    sim.script.close()
    sim.script = ScriptHooks()


class World:
    def __init__(self, sim: Simulation, scheduler: System = run_systems) -> None:
        """`scheduler` runs SYSTEMS."""
        self.sim, self._scheduler = sim, scheduler

    def step(self, commands: Mapping[str, Command]) -> list[Event]:
        """One tick, given a command by each player's name. One who has none stands still.

        Gives the events since the tick before.
        """
        sim = self.sim
        sim.script.prepare()
        reclaim_hulls(sim)
        sim.state.tick, sim.commands = sim.state.tick + 1, commands
        for player in sim.state.players:
            if command := commands.get(player.name):
                player.angles = command.heading, command.pitch
        self._scheduler(sim)
        return self._take_events()

    def step_player(self, player: Player, command: Command) -> list[Event]:
        """One tick of his own movement and weapon, as prediction needs. Nothing else moves, or is hurt."""
        sim, heard = self.sim, len(self.sim.state.noises)
        sim.state.tick += 1
        _step_alone(sim, player, command)
        del sim.actor_damage[:], sim.entity_damage[:], sim.state.noises[heard:]
        return self._take_events()

    def catch_up(self, player: Player, command: Command) -> None:
        """Between two ticks, for one whose commands have piled up. The next tick resolves what he hits."""
        sim, creature = self.sim, self.sim.creature_of(player)
        shift_clock(sim.state, creature, -1)
        shift_animation(creature, -1)
        _step_alone(
            sim, player, Command(command.heading, command.pitch) if sim.state.story.scene else command
        )

    def set_difficulty(self, difficulty: str) -> None:
        self.sim.state.difficulty = difficulty

    def heal_players(self, least: float) -> None:
        for creature in self.sim.living_players():
            creature.health = max(creature.health, least)

    def snapshot(self) -> bytes:
        """Raises CommandError."""
        return write_snapshot(self.sim)

    @gc_disabled()  # thousands of objects are made, and as many go with the old state: none is garbage
    def restore(self, snapshot: bytes) -> None:
        """One of this level, from any world or process. Raises ValueError, and then nothing has changed."""
        before = self.sim
        state, is_validated = read_snapshot(snapshot, before)
        sim = (resume if is_validated else resume_validated)(
            before.built_level, before.catalog, state, before
        )
        sim.script, self.sim = before.script.restored(sim), sim
        _close(before)

    def hash(self) -> str:
        return state_hash(self.sim)

    def close(self) -> None:
        _close(self.sim)

    def _take_events(self) -> list[Event]:
        events, self.sim.events = self.sim.events, []
        return events
