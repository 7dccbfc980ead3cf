import math
from pathlib import Path

import pytest

from forge.levels.firing_range import bays, lanes, live_yard
from mozu.client.input.order_wheel import VERBS
from mozu.level.collision import CollisionMask
from mozu.sim.factory import unknown_key_warnings
from scenes import Player

RANGE = Path(__file__).resolve().parents[2] / "maps" / "range.map"
GARDEN, THICKET, PASSAGE = "8 -34 0", "17.9 -37.4 0", "37.1 -30 0"
LIVE_START = (-9, -44)


class Trainee(Player):
    def is_told(self, lesson):
        return self.sim.state.objective == f"range.{lesson}"

    def until(self, lesson, seconds=1):
        for _ in range(seconds * 10):
            if not self.is_told(lesson):
                self.run("wait 6")
        assert self.sim.state.objective == f"range.{lesson}"

    def follow(self, *lessons):
        """Each is a lesson, what he does about it, and the seconds that the lesson may take to come."""
        for lesson, deed, *seconds in lessons:
            self.until(lesson, *seconds)
            self.run(deed)

    def is_to_hear(self, line):
        """Sato finishes his sentence first."""
        for _ in range(60):
            if (radio := self.sim.state.story.radio) and radio.text == f"range.{line}":
                return True
            self.run("wait 12")
        return False

    def look_at(self, name, height=1.2):
        x, y, z = self.entity(name)["pos"]
        self.run(f"lookat {x} {y} {z + height}")

    def living(self):
        return [each.classname for each in self.sim.living() if not each.is_player and each.name != "sato"]

    def press(self, exercise):
        y = -44 + (live_yard.EXERCISES.index(exercise) - 2.5) * live_yard.SWITCH_PACE
        self.run(f"setpos -10.2 {y} 0; lookat -11.4 {y} 1.2; wait 12; +use; -use")
        self.until(f"live.{exercise}")

    def choose(self, order):
        angle = math.tau * VERBS.index(order) / len(VERBS)
        self.run("+orders; wait 20")
        self.game.wheel.steer((0, 0), (math.sin(angle), math.cos(angle)))
        self.run("-orders")


@pytest.fixture(scope="module")
def _arrival(tmp_path_factory):
    trainee = Trainee(RANGE, tmp_path_factory.mktemp("range"))
    yield trainee
    trainee.game.close()


@pytest.fixture
def trainee(_arrival):
    _arrival.run("-forward; -crouch; -aim; restart; events")
    return _arrival


def test_the_range_loads_with_no_warning_and_starts_among_friends_with_a_pistol(trainee):
    assert trainee.sim.level.warnings == unknown_key_warnings(trainee.sim.level, trainee.sim.catalog) == []
    assert [each.classname for each in trainee.sim.state.creatures] == ["player", "npc_friend"]
    assert trainee.after("wait 60")["weapon"] == "pistol"


def test_walking_forward_from_the_start_takes_the_first_rifle(trainee):
    trainee.follow(("walk", "+forward; wait 120"), ("line", "-forward"))
    assert trainee.after()["pos"][1] < -5


def test_a_walk_along_the_benches_collects_every_weapon(trainee):
    trainee.run("setpos -13 -5.5 0; setang -90 0; +forward; wait 420")
    assert {gun.kind for gun in trainee.sim.state.creatures[0].guns} == set(trainee.sim.catalog.weapons)


def test_a_target_at_each_distance_is_seen_from_the_middle_of_the_firing_line(trainee):
    for distance, x, rise in lanes.STANDS:
        aim = (x + lanes.spacing(distance) / 2, distance + 0.01, rise + 1.3)
        seen = trainee.sim.level.collision.trace((0, 0, 1.62), aim, CollisionMask.SIGHT)
        assert (seen.position[1], seen.material) == (pytest.approx(distance, abs=0.001), "wood")


def test_thin_walls_let_a_rifle_bullet_reach_the_target_behind_and_thick_ones_do_not(trainee):
    trainee.run("give ak47; +aim; wait 120")
    passed = set()
    for index, wall in enumerate(bays.WALLS):
        x = bays.FIRST_WALL + index * bays.WALL_PACE
        shot = f"setpos {x} 5 0; wait 30; lookat {x} 10.5 1.15; +attack; wait 1; -attack; wait 5"
        depths = [impact["pos"][1] - bays.WALLS_Y for impact in trainee.events(shot, "impact")]
        assert depths[0] == pytest.approx(0, abs=0.01)
        if pytest.approx(bays.TARGET_BEHIND, abs=0.01) in depths:
            passed.add(wall)
    assert passed >= {("glass", 10), ("wood_planks", 20), ("metal_corrugated", 2)}
    assert not passed & {("concrete", 300), ("brick", 240), ("stone_wall", 400), ("dirt", 500)}


def test_the_training_is_passed_by_doing_as_it_says(trainee):
    def shoot(x, y, z):
        return f"+aim; lookat {x} {y} {z}; wait 50;" + "+attack; wait 2; -attack; wait 25;" * 3 + "-aim"

    near_1, near_2, middle_1, middle_2, far = (shoot(x, y, 0.98 + size) for _, x, y, size in lanes.PLATES)
    for lesson, deed in (
        ("walk", "lookat 2.3 -5 1.6; +forward; wait 50; -forward"),
        ("line", "setpos 0 -0.5 0"),
        ("shoot", near_1),
        ("shoot_again", near_2),
        ("reload", "+reload; -reload; wait 240"),
        ("mode", "+firemode; -firemode"),
        ("aim", middle_1),
        ("crouch", middle_2),
        ("optic", "give m16a2; wait 90"),
        ("scope", far),
        ("draw", "weapon_last; wait 60"),
        ("bay", "setpos 32.2 1 0; wait 30; setpos 33 0.8 0"),
        ("grenade", "lookat 33.9 15.4 3; +grenade; wait 20; -grenade; wait 400"),
        ("sprint", "setpos -31 2.4 0; give ak47; wait 90"),
        ("wall", shoot(-31.05, 8.5, 0.87)),
        ("lean", "+lean_left; wait 30; -lean_left; wait 15"),
        ("course", "setpos -47 -12 0; setang -90 0; +forward; wait 120"),
        ("jump", "+jump; -jump; wait 120"),
        ("crawl", "+crouch; wait 200; -crouch; wait 60"),
        ("strike", "+strike; -strike; wait 35"),
        ("climb", "wait 240"),
        ("door", "+use; -use; wait 150; -forward"),
        ("more", "setpos -20.5 -13 0; lookat -19.2 -13.6 1.4; +use; -use; wait 20; skip"),
    ):
        assert trainee.run("wait 15; dump mission")[0]["objective"] == trainee.game.texts(f"range.{lesson}")
        trainee.run(deed)
    assert trainee.run("wait 5; dump mission")[0]["status"] == "won"


def test_fieldcraft_is_a_wall_low_wire_and_a_door_and_the_basic_training_then_goes_on(trainee):
    trainee.follow(
        ("walk", "setpos -28 -18.5 0; setang 90 0; +forward"),
        ("ledge", "wait 50; +jump; wait 40; -jump"),
        ("prone", "+crouch; wait 180", 2),
    )
    assert trainee.after()["pos"][0] > -36.6  # a crouch is not low enough
    trainee.follow(
        ("prone", "-crouch; +prone"),
        ("ease", "wait 100; -prone; +crouch; wait 100; -forward; +use; wait 80; -use; -crouch", 6),
        ("more", "setpos 0 -12 0"),
        ("walk", ""),
    )


def test_the_pit_teaches_the_flashbang_until_it_blinds_and_then_smoke(trainee):
    choose, throw = "+throwable; -throwable; wait 12", "+grenade; wait 20; -grenade"
    trainee.follow(("walk", "setpos 42 0.8 0"), ("choose", "wait 40"))
    for _ in range(3):
        trainee.run(choose * trainee.is_told("choose"))
    trainee.follow(("flash", f"setang 180 30; {throw}"))
    assert trainee.is_to_hear("fault.missed")
    trainee.follow(
        ("flash", f"wait 160; lookat 41.2 11.5 2.5; {throw}; +crouch"),
        ("smoke", f"-crouch; wait 40; {choose}; {choose}; {throw}", 7),
        ("more", "", 4),
    )


def test_the_stealth_house_is_passed_unseen(trainee):
    trainee.follow(
        ("walk", f"setpos {GARDEN}"),
        ("mark", "wait 40; lookat 29 -32.5 1.2; +binoculars; -binoculars"),
        ("hide", f"+binoculars; -binoculars; setpos {THICKET}; wait 30", 3),
        ("hide", "+crouch"),
        ("stone", "wait 240; lookat 26.5 -27 1; +attack; wait 25; -attack"),
        ("slip", "wait 120; lookat 30 -34 1; +forward; wait 480; -forward; lookat 40 -34 1; +use; -use", 9),
        ("slip", "wait 40; +forward"),
        (
            "lamp",
            "-forward; wait 60; lookat 34.2 -34.6 2.1; +aim; wait 30; +attack; -attack; wait 2; -aim",
            3,
        ),
        ("flashlight", f"setpos {PASSAGE}; setang 0 0; flashlight"),
        ("dark", "flashlight"),
        ("takedown", "lookat 39.5 -29.8 1; +forward; wait 70; lookat 42.1 -34.2 1; wait 140; -forward"),
        ("takedown", "+strike; -strike"),
        ("drag", "-crouch; wait 240"),
    )
    trainee.run("save midway; load midway; lookat 42.4 -35.3 0.1; +use; -use; wait 70")
    trainee.run("lookat 40.2 -36 1; +forward; wait 90; lookat 40.2 -39.5 1")
    trainee.until("more", 4)
    said = {each["text"] for each in trainee.events("", "radio")}
    assert not said & {trainee.game.texts(f"range.fault.{fault}") for fault in ("seen", "shot")}


def test_one_who_gets_into_the_house_his_own_way_is_not_sent_back_for_the_gardens_lessons(trainee):
    trainee.follow(("walk", f"setpos {GARDEN}"), ("mark", "setpos 33 -34 0"), ("lamp", ""))


def test_a_sentry_who_sees_the_player_or_is_shot_is_replaced_and_hurts_nobody(trainee):
    trainee.follow(("walk", f"setpos {GARDEN}"), ("mark", "setpos 30.4 -32 0; wait 200"))
    assert trainee.is_to_hear("fault.seen")
    assert trainee.after()["pos"][:2] == pytest.approx((8, -34), abs=0.01)
    trainee.run("lua game.hurt('sentry', 500); wait 150")
    assert trainee.is_to_hear("fault.shot")
    assert trainee.living() == ["npc_soldier"]
    trainee.run("lua game.direct('sentry', {face = 'player', aim = true, attack = true}); events")
    hits = trainee.events("setpos 26 -32.5 0; wait 60", "hit")
    assert hits
    assert trainee.after()["health"] == 100
    trainee.follow(("mark", "setpos 0 -30 0"), ("walk", "", 3))
    assert trainee.living() == []


def test_the_squad_is_drilled_by_pointing_and_by_the_wheel(trainee):
    tap = "+orders; wait 2; -orders"
    trainee.follow(("walk", "setpos 11 -55 0"), ("move", f"wait 60; lookat 19 -56.5 -0.1; {tap}"))
    trainee.until("follow", 12)
    trainee.look_at("squadmate_a", 0.9)
    trainee.run(tap)
    for order in ("hold", "quiet"):
        trainee.until(order, 2)
        trainee.choose(order)
    trainee.follow(("assault", "wait 300", 2))
    assert trainee.actor("stroller")["health"] == 100
    trainee.choose("assault")
    trainee.follow(("clear", f"setpos 24 -54 0; lookat 33 -54 0.8; {tap}", 12))
    trainee.until("help", 30)
    assert trainee.living() == ["npc_squadmate"] * 3
    x, y, z = trainee.actor("squadmate_a")["pos"]
    trainee.run(f"wait 200; setpos {x - 0.5} {y} {z}; lookat {x} {y} {z}")
    trainee.follow(("help", "+use; wait 170; -use"), ("more", "setpos 0 -50 0; wait 500"))
    assert trainee.living() == []


def test_each_switch_brings_its_own_opponents_and_takes_the_last_away(trainee):
    trainee.follow(("walk", "setpos -9 -44 0; give stone"), ("live.choose", ""))
    for kind in live_yard.EXERCISES[:-1]:
        trainee.press(kind)
        assert trainee.living() == [f"npc_{kind}"]
    assert trainee.after("lua game.hurt('drone_1', 500)")["weapon"] == "g36c"
    trainee.until("live.choose")
    assert trainee.is_to_hear("live.won")


def test_the_live_exercise_ends_before_the_player_does(trainee):
    trainee.follow(("walk", "setpos -9 -44 0"), ("live.choose", ""))
    trainee.press("rusher")
    trainee.run("setpos -30 -44 0")
    trainee.until("live.choose", 20)
    me = trainee.after()
    assert (me["health"], me["pos"][:2], trainee.living()) == (100, pytest.approx(LIVE_START, abs=0.01), [])
    assert trainee.after("lua game.hurt('player', 500); wait 2")["health"] == 1


def test_a_raid_that_is_seen_brings_men_from_the_barracks_and_a_dead_civilian_is_only_rebuked(trainee):
    trainee.follow(("walk", "setpos -9 -44 0; god"), ("live.choose", ""))
    trainee.press("raid")
    trainee.run("give sniper; setpos -32 -53 0; wait 70")
    trainee.look_at("civilian_4")
    trainee.run("+attack; -attack")
    assert trainee.is_to_hear("live.civilian_shot")
    for _ in range(30):
        trainee.run("wait 60" * (len(trainee.living()) == 3))
    assert trainee.sim.position(trainee.sim.state.creatures[-1])[:2] == pytest.approx((-44.2, -31.5), abs=3)
    trainee.run("setpos 0 -44 0; wait 240")
    assert (trainee.living(), trainee.sim.state.status) == ([], "playing")
