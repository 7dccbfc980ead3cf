"""Play over a poor line, by the clock: 150 ms, 5% loss, jitter and reordering, between real processes.

PYTHONPATH=src:tests python tests/network_trials.py campaign [LEVEL [SAVE]]   four bots, to the campaign's end
PYTHONPATH=src:tests python tests/network_trials.py aim SHOTS                 at a running player's head
PYTHONPATH=src:tests python tests/network_trials.py course                    doors, a ladder, a ledge, a lift
PYTHONPATH=src:tests python tests/network_trials.py siege [LEVEL]             two rounds, by two bots
PYTHONPATH=src:tests python tests/network_trials.py operation [KIND [SEED]]   on a small level, by two bots
PYTHONPATH=src:tests python tests/network_trials.py mod                       examples/capture

Each prints its figures, and fails if they are wrong.
"""

import math
import random
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from compounds import FLOOR, HUTS, LAMPS
from marksmanship import STEADY_GUN, aim_at_head
from mozu.app.bootstrap import assemble
from mozu.app.campaign import load_campaign
from mozu.app.jit_precompile import warm_up
from mozu.app.loop import run_by_clock
from mozu.app.multiplayer.guest import Guest
from mozu.core.content.files import File
from mozu.core.content.mounts import mount_content
from mozu.net.invitation import Invitation
from mozu.sim.events import Hit, Shot
from programs import Client, Server
from relay import POOR, Relay
from scenes import ROOT, box, entity, mozu, write_level, write_mod

NAMES = ("aki", "kei", "ren", "yuu")


def campaign(folder, level="", save=""):
    """On `normal`, with no cheat. The server tries a lost mission again from its checkpoint."""
    mount_content()
    missions = load_campaign().missions
    left, began, reports = missions[missions.index(level or missions[0]) :], time.monotonic(), {}
    with ExitStack() as stack:
        server = stack.enter_context(Server(folder / "server", left[0]))
        server.type(f'load "{save}"' if save else "")
        relay = stack.enter_context(Relay(server.port, POOR))
        for name in NAMES:
            client = stack.enter_context(Client(folder, relay.port, server.code, name))
            threading.Thread(target=keep_playing, args=(client, name, reports), daemon=True).start()
        status = "playing"
        while left:
            mission, before = server.ask("wait 300; dump mission"), status
            status, players = mission["status"], server.ask("dump players")["items"]
            tick = server.ask("dump player")["tick"]
            print(
                f"{time.monotonic() - began:.0f} s, {left[0]}, tick {tick}: {mission['objective']}",
                flush=True,
            )
            for each in players:
                place = " ".join(f"{value:.1f}" for value in each["pos"])
                print(
                    f"  {each['name']} at {place}, health {each['health']:.0f}, {reports.get(each['name'])}"
                )
            if status != before == "playing":
                print(f"{left[0]} is {status}; kills {[each['kills'] for each in players]}", flush=True)
                left = left[status == "won" :]
        print(f"The campaign is won. The largest packet was {relay.largest_packet} bytes.")


def keep_playing(client, name, reports):
    with suppress(AssertionError, OSError):
        while True:
            net = client.ask("autoplay 60; wait 1; dump net")
            reports[name] = f"{net['bytes_in']} B, {net['corrections']} corrections"


def aim(folder, shots):
    """This process shoots, and another runs. His screen is the mirror, as it is for a window."""
    level, mod = write_level(folder), write_mod(folder / "steady", STEADY_GUN)
    with ExitStack() as stack:
        server = stack.enter_context(Server(folder / "server", level, "--mod", mod))
        relay = stack.enter_context(Relay(server.port, POOR))
        game = stack.enter_context(closing(assemble(folder / "kei", 0, [mod])))
        warm_up()
        runner = stack.enter_context(
            Client(folder, relay.port, server.code, "ryo", "--mod", mod, "--map", level)
        )
        runner.ask("dump net")
        server.ask("setpos -6 14 0; dump player")
        before = runner.ask("wait 90; dump net")["corrections"]
        invitation = Invitation("127.0.0.1", relay.port, server.code)
        game.switch_to(guest := Guest(game, invitation, "kei", File.on_disk(level)))
        run_by_clock(game, lambda: guest.status != "playing")
        server.ask("possess kei; setpos 0 0 0; events")
        runner.type(
            "+forward; +sprint;" + "setang -90; wait 100; setang 90; wait 100;" * (int(shots) // 20 + 2)
        )
        seen, dice = [], random.Random(1)
        play(game, "wait 90")
        for _ in range(int(shots)):
            seen.append(aim_at_head(game, "player", dice))
            play(game, "+attack; wait 1; -attack; wait 8")
        play(game, "wait 90")
        told = server.ask("events")["items"]
        fired = [each["tick"] for each in told if each["kind"] == Shot.__struct_config__.tag]
        zones = {each["tick"]: each["zone"] for each in told if each["kind"] == Hit.__struct_config__.tag}
        pairs = list(zip(seen, map(zones.get, fired), strict=True))
        heads = [real for on_screen, real in pairs if on_screen == "head"]
        print(f"{len(seen)} shots on the screen, and {len(fired)} on the server.")
        print(f"{heads.count('head')} of the {len(heads)} that were on his head hit it.")
        print(f"{sum(a == b for a, b in pairs)} of all {len(pairs)} met the same on both sides.")
        print(f"The runner was corrected {corrections(runner) - before} times.")
        assert heads.count("head") >= 0.98 * len(heads) > 0


def corrections(client):
    return client.ask("dump net")["corrections"]


def gather(stack, folder, level, names, *arguments, mode="coop"):
    """A server, and clients who are all in its game. `level` is a name, or the path of a file."""
    server = stack.enter_context(Server(folder / "server", level, "--mode", mode, *arguments))
    relay = stack.enter_context(Relay(server.port, POOR))
    arguments += ("--map", level) if isinstance(level, Path) else ()
    clients = [
        stack.enter_context(Client(folder, relay.port, server.code, name, *arguments)) for name in names
    ]
    for client in clients:
        client.ask("wait 90; dump net")
    return server, *clients


def messages(program):
    return [each["text"] for each in program.ask("events")["items"] if each["kind"] == "message"]


def write_course(folder):
    walls = [box((x, y, 0), (x + 8, y + 0.2, 3)) for x in (-9, 1) for y in (4, 10)]
    steps = box((-3, 16, 0), (3, 24, 4)), box((-3, 20, 4), (3, 24, 5.4)), box((-3, 30, 0), (3, 50, 13.4))
    machinery = [
        entity("func_door", box((-1, 4, 0), (1, 4.2, 2.4)), angle=0),
        entity("func_door_rotating", box((-1, 10, 0), (1, 10.2, 2.4)), hinge="-32 323 0"),
        entity("func_ladder", box((-0.4, 15.75, 0), (0.4, 16, 4), "trigger")),
        entity("func_plat", box((-3, 24, 5.2), (3, 30, 5.4)), height=8 * 32, speed=64, wait=-1),
    ]
    return write_level(folder, *walls, *steps, entities=machinery)


# What he types, and how far north and how high he must be afterwards.
LEGS = {
    "a sliding door": ("+forward; +use; wait 130; -use; -forward", 5, 0),
    "a swinging door": ("+forward; +use; wait 90; -use; -forward", 11, 0),
    "a ladder": ("+forward; wait 260; -forward", 16, 4),
    "a ledge": ("+forward; wait 20; +jump; wait 70; -jump; -forward", 20, 5.4),
    "onto a lift": ("+forward; wait 85; -forward", 24.5, 5.4),
    "its ride, with steps and a jump": (
        "setang 0 -70; +use; wait 2; -use; wait 40; +left; wait 20; -left; +right; wait 20; -right;"
        "+jump; wait 20; -jump; wait 200",
        24.5,
        13.4,
    ),
    "off it": ("setang 0; +forward; wait 100; -forward", 30.5, 13.4),
}


def course(folder):
    with ExitStack() as stack:
        server, kei = gather(stack, folder, write_course(folder), ["kei"])
        first = corrections(kei)
        for title, (commands, north, height) in LEGS.items():
            before, own = corrections(kei), kei.ask(f"{commands}; wait 60; dump player")["pos"]
            gap = math.dist(own, server.ask("wait 15; dump player kei")["pos"])
            print(
                f"{title}: {corrections(kei) - before} corrections, and {gap * 1000:.0f} mm from the server"
            )
            assert own[1] > north and abs(own[2] - height) < 0.02 and gap < 0.002, own
        assert corrections(kei) == first


def set_playing(clients):
    for client in clients:
        client.type("autoplay 1200; wait 90; dump mission")


def siege(folder, level="yard"):
    """One client on each team, with two of the mode's bots beside him."""
    rules = write_mod(folder / "short", {"config/siege.toml": "rounds = 2\nplaces = 6"})
    with ExitStack() as stack:
        server, *clients = gather(stack, folder, level, NAMES[:2], "--mod", rules, mode="siege")
        server.ask("restart; events")  # as the second may have come too late for a life
        for client in clients:
            client.ask("wait 60; events")
        set_playing(clients)
        note = "if not p.bot and p.errand then game.message('errand: ' .. p.errand, {}, p.name) end"
        while (mission := server.ask("wait 30; dump mission"))["status"] == "playing":
            server.type(f'lua "for _, p in ipairs(game.roster()) do {note} end"')
        endings, players = [each.answer() for each in clients], server.ask("dump players")["items"]
        for name, client, ending in zip(NAMES, clients, endings, strict=False):
            told, own = messages(client), next(each for each in players if each["name"] == name)
            tasks = {each.removeprefix("errand: ") for each in told if each.startswith("errand: ")}
            rounds = [each for each in told if "the round" in each]
            print(
                f"{name} of {own['team']}: {ending['status']}, {own['kills']} kills, {own['deaths']} deaths,"
            )
            print(f"  errands {sorted(tasks)}, {corrections(client)} corrections, and was told {rounds}")
            assert tasks and len(rounds) == 2 and ending["teams"] == mission["teams"]
        print(f"{mission['teams']}, with {sum(each['bot'] for each in players)} bots.")
        assert sum(mission["teams"].values()) == 2 and len(players) == 6
        assert {each["status"] for each in endings} in ({"won", "lost"}, {"drawn"})


def operation(folder, kind="sabotage", seed="1"):
    """At threat 2, on `normal`, with no cheat."""
    level = write_level(folder, *HUTS, name="camp", entities=LAMPS, floor=FLOOR)
    with ExitStack() as stack:
        server, *clients = gather(stack, folder, level, NAMES[:2])
        server.ask(f'operation {kind} "{level}" {seed} 2; wait 60; dump mission')
        for client in clients:
            client.ask("wait 60; dump net")
        set_playing(clients)
        objective = None
        while (mission := server.ask("wait 60; dump mission"))["status"] == "playing":
            seconds = server.ask("dump player")["tick"] / 60
            if objective != mission["objective"]:
                print(f"{seconds:.0f} s: {(objective := mission['objective'])}", flush=True)
            assert seconds < 600, [each["pos"] for each in server.ask("dump players")["items"]]
        endings, players = [each.answer() for each in clients], server.ask("dump players")["items"]
        print(
            f"It is {mission['status']} after {seconds:.0f} s; kills {[each['kills'] for each in players]},"
        )
        print(f"  corrections {list(map(corrections, clients))}.")
        assert {each["status"] for each in (mission, *endings)} == {"won"}


def mod(folder):
    level, capture = write_level(folder, *HUTS, entities=LAMPS, floor=FLOOR), ROOT / "examples/capture"
    with ExitStack() as stack:
        server, kei = gather(stack, folder, level, ["kei"], "--mod", capture, mode="capture")
        server.type('god; ignoreall; lua "game.move(game.players()[1], points[1].pos)"')
        shown = []
        while not shown or "Held" not in shown[-1]:
            server.type("lua \"for _, n in ipairs(game.entities { team = 'enemy' }) do game.remove(n) end\"")
            panels = {each["id"]: each["text"] for each in kei.ask("wait 60; dump hud")["items"]}
            shown.append(panels["point A"])
            assert len(shown) < 30, shown
        told = kei.ask("wait 30; dump net") and messages(kei)
        print(f"His panels: {panels}\nPoint A's, each second: {shown}\nHe was told: {told}")
        assert any("Taking" in each for each in shown) and told == messages(server) == ["Point A is ours"]
        assert panels.keys() == {each["id"] for each in server.ask("dump hud")["items"]}
        address = f"127.0.0.1:{server.port}"
        lacking = mozu("--join", address, "--code", server.code, "--headless", folder=folder / "bare")
        print(f"One without the mod ends with status {lacking.returncode}: {lacking.stderr}")
        assert lacking.returncode == 2 and "capture" in lacking.stderr


def play(game, commands):
    game.console.submit(commands)
    game.console.run_ready()
    run_by_clock(game, lambda: not game.console.is_idle)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        trials = {each.__name__: each for each in (campaign, aim, course, siege, operation, mod)}
        trials[sys.argv[1]](Path(scratch), *sys.argv[2:])
