"""Play over a poor line, by the clock: 150 ms, 5% loss, jitter and reordering, between real processes.

PYTHONPATH=src:tests python tests/network_trials.py campaign [LEVEL [SAVE]]   four bots, to the campaign's end
PYTHONPATH=src:tests python tests/network_trials.py aim SHOTS                 at a running player's head
"""

import random
import sys
import tempfile
import threading
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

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
from scenes import write_level, write_mod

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
        print(f"The runner was corrected {runner.ask('dump net')['corrections'] - before} times.")


def play(game, commands):
    game.console.submit(commands)
    game.console.run_ready()
    run_by_clock(game, lambda: not game.console.is_idle)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"campaign": campaign, "aim": aim}[sys.argv[1]](Path(scratch), *sys.argv[2:])
