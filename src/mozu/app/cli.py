"""The command line. It imports only what the chosen job needs, so that `--help` is instant."""

import argparse
import os
import re
import sys
from collections.abc import Callable, Sequence
from glob import glob
from pathlib import Path
from typing import TypeVar

from mozu import __version__
from mozu.core.console.stdio import OutputError, fill_missing_streams
from mozu.core.errors import MozuError
from mozu.core.gc_control import importing
from mozu.core.settings import values

T = TypeVar("T")
_TAKE_A_VALUE = (
    "--map",
    "--seed",
    "--config-dir",
    "--mod",
    "--set",
    "--exec",
    "-c",
    "--join",
    "--code",
    "--name",
    "--mode",
    "--bind",
    "--port",
)
_TOOLS = """other uses:
  mozu serve --map NAME|FILE    host a game for others, with no window
  mozu check FILE... [--json]   validate any file that the game reads
  mozu view FILE                look at a model, clip or level
  mozu pview FILE [CLIP]        play a clip on its model in Panda3D's viewer
  mozu convert IN OUT           turn one format into another
  mozu bench [NAME...] [--json] measure our speed beside other libraries'
  mozu trenchbroom [DIR]        set up the level editor
  mozu definitions [DIR]        set up a mod's folder for the Lua language server
  mozu examples [DIR]           copy out the manual's example mods"""


def _add_places(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--config-dir",
        type=Path,
        metavar="DIR",
        help="the folder for settings, saves, screenshots and the log",
    )
    add("--mod", type=Path, action="append", default=[], metavar="DIR|ZIP", help="lay a mod over the game")


def _as_text(argument: str) -> str:
    """Bytes that the locale cannot decode arrive as halves of characters, which no save could hold."""
    return argument.encode(errors="replace").decode()


def _seed(argument: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,20}", argument) or not -(2**63) <= int(argument) < 2**64:
        raise argparse.ArgumentTypeError("this takes a whole number of at most 64 bits")
    return int(argument)


def _checked(kind: values.ValueType[T]) -> Callable[[str], T]:
    def parse(argument: str) -> T:
        try:
            return kind.parse(argument)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"this {error}") from None

    return parse


def _with_wildcards_filled(names: list[str]) -> list[str]:
    """The shells of Windows leave that to the program."""
    return [each for name in names for each in ([] if os.path.exists(name) else sorted(glob(name))) or [name]]


def _game_parser(program: str, description: str, epilog: str = "") -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        program, description=description, epilog=epilog, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    _add_places(parser)
    add = parser.add_argument
    add("--set", action="append", default=[], metavar="NAME=VALUE", help="change a setting for this run")
    add("--exec", metavar="FILE", help="run a file of console commands; - is standard input")
    add(
        "-c",
        dest="commands",
        type=_as_text,
        action="append",
        default=[],
        metavar='"COMMAND; ..."',
        help="then run these",
    )
    return parser


def _play(arguments: list[str]) -> int:
    parser = _game_parser("mozu", "Mozu, a tactical first-person shooter.", _TOOLS)
    parser.add_argument("--map", metavar="NAME|FILE", help="the level to play")
    parser.add_argument("--seed", type=_seed, help="the same seed and commands give the same game")
    parser.add_argument(
        "--join", metavar="HOST:PORT", help="join a friend's game; a whole invitation will do"
    )
    parser.add_argument("--code", default="", help="the code in that invitation")
    parser.add_argument("--name", type=_as_text, help="what the others call you")
    parser.add_argument("--version", action="version", version=f"mozu {__version__}")
    modes = parser.add_mutually_exclusive_group()
    modes.add_argument(
        "--headless", action="store_true", help="no graphics or sound; time passes only in wait"
    )
    modes.add_argument("--offscreen", action="store_true", help="the same, but drawn, for screenshots")
    options = parser.parse_args(_with_commands_attached(arguments))
    if not options.join and (options.code or options.name):
        parser.error("--code and --name go with --join")
    with importing():
        from mozu.app.play import play

    return play(options, is_bare=not arguments)


def _port(argument: str) -> int:
    if not re.fullmatch(r"\d{1,5}", argument) or int(argument) > 65535:
        raise argparse.ArgumentTypeError("this takes a whole number from 0 to 65535")
    return int(argument)


def _serve(arguments: list[str]) -> int:
    parser = _game_parser("mozu serve", "Host a game for others, until `quit` or a signal.")
    add = parser.add_argument
    add("--map", required=True, metavar="NAME|FILE", help="the level to begin with")
    add("--mode", default="coop", metavar="coop|NAME", help="its mission together, or one of modes/")
    add("--bind", metavar="ADDRESS", help="the address to listen on; by default the setting host_address")
    add("--port", type=_port, metavar="N", help="the UDP port; by default host_port, and with 0 a free one")
    add("--seed", type=_seed, help="of the first game")
    options = parser.parse_args(_with_commands_attached(arguments))
    with importing():
        from mozu.app.multiplayer.dedicated import serve

    return serve(options)


def _view(arguments: list[str]) -> int:
    parser = _game_parser("mozu view", "Look at a model, clip or level in the game's renderer.")
    parser.add_argument("file", metavar="FILE")
    parser.add_argument("--offscreen", action="store_true", help="draw without a window, for screenshots")
    options = parser.parse_args(_with_commands_attached(arguments))
    from mozu.app.tools.viewer import view

    return view(options)


def _pview(arguments: list[str]) -> int:
    about = "Show a model, or play a clip on its model, in Panda3D's pview."
    parser = argparse.ArgumentParser("mozu pview", description=about)
    add = parser.add_argument
    add("file", metavar="FILE")
    add("clip", nargs="?", metavar="CLIP", help="by default the file's first")
    add("--on", metavar="MODEL", help="another person or weapon to play it on")
    add("--screenshot", type=Path, metavar="FILE.png", help="write a picture and quit")
    _add_places(parser)
    options = parser.parse_intermixed_args(arguments)
    from mozu.app.tools.pview import run_pview

    return run_pview(options.file, options.clip, options.on, options.screenshot, options.mod)


def _check(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("mozu check", description="Validate any file that the game reads.")
    parser.add_argument("files", nargs="+", metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one object for each file")
    _add_places(parser)
    options = parser.parse_intermixed_args(arguments)
    from mozu.app.tools.check import run_check

    return run_check(_with_wildcards_filled(options.files), options.json, options.mod, _user_folder(options))


def _convert(arguments: list[str]) -> int:
    about = ".mqx to .glb clips; .obj, .glb or .map to .bam; .png to .dds; .demo to .mp4, .webp or .gif"
    parser = argparse.ArgumentParser("mozu convert", description=about)
    parser.add_argument("source", metavar="IN")
    parser.add_argument("target", metavar="OUT")
    parser.add_argument("--bones", metavar="MAP.toml", help="rename a stranger's bones to ours")
    _add_places(parser)
    for_demos = _add_film_options(parser)
    options = parser.parse_args(arguments)
    if re.search(r"\.demo(\.gz)?$", options.source, re.IGNORECASE):
        from mozu.app.tools.film import run_film

        return run_film(options, _user_folder(options))
    if given := [each for each in for_demos if getattr(options, each.dest) != each.default]:
        parser.error(f"{given[0].option_strings[0]} is only for a .demo")
    from mozu.app.tools.convert import run_convert

    return run_convert(options.source, options.target, options.bones, options.mod)


def _add_film_options(parser: argparse.ArgumentParser) -> list[argparse.Action]:
    add = parser.add_argument_group("for a demo").add_argument
    place = ("X", "Y", "Z", "HEADING", "PITCH")
    return [
        add("--from", dest="start", metavar="TIME", help="as 12.5 or 1:30; by default its beginning"),
        add("--to", dest="end", metavar="TIME", help="by default its end"),
        add("--size", type=_checked(values.SIZE), metavar="WxH", help="1280x720, or 640x360 for a picture"),
        add("--fps", type=_checked(values.whole(1, 240)), metavar="N", help="30, or 20 for a picture"),
        add("--speed", type=_checked(values.between(0.1, 8)), default=1.0, help="under 1 is slow motion"),
        add("--quality", type=_checked(values.whole(1, 100)), default=80, metavar="N", help="from 1 to 100"),
        add("--eyes", metavar="NAME", help="the player to watch, if not the one who recorded it"),
        add("--chase", action="store_true", help="from behind him"),
        add(
            "--camera", type=_checked(values.between(-1e6, 1e6)), nargs=5, metavar=place, help="or from here"
        ),
        add("--set", action="append", default=[], metavar="NAME=VALUE", help="a setting, such as r_hud=off"),
    ]


def _bench(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("mozu bench", description="Measure our speed beside other libraries'.")
    add = parser.add_argument
    add(
        "names",
        nargs="*",
        metavar="NAME",
        help="rays, paths, tick and so on; by default all but compile and first",
    )
    add("--json", action="store_true", help="print one object for each benchmark")
    add("--map", default="town", metavar="NAME|FILE", help="the level to measure on")
    add("--data", type=Path, metavar="DIR", help="a folder of public levels to measure on as well")
    add(
        "--against", type=Path, metavar="DIR", help="another checkout of the game, to measure beside by turns"
    )
    add("--quick", action="store_true", help="a twentieth of the work, to see that all runs")
    _add_places(parser)
    options = parser.parse_intermixed_args(arguments)
    from mozu.app.tools.benchmarks import run_bench

    return run_bench(
        options.names, options.json, options.map, options.data, options.quick, options.mod, options.against
    )


def _trenchbroom(arguments: list[str]) -> int:
    about = "Install the game's entities, textures and previews in the TrenchBroom level editor."
    parser = argparse.ArgumentParser("mozu trenchbroom", description=about)
    where = "the editor's user folder, if it is not the usual one; this writes DIR/games/Mozu"
    parser.add_argument("folder", nargs="?", type=Path, metavar="DIR", help=where)
    _add_places(parser)
    options = parser.parse_args(arguments)
    from mozu.app.tools.editor.install import run_install

    return run_install(options.folder, options.mod, _user_folder(options))


def _definitions(arguments: list[str]) -> int:
    about = "Write the definitions by which editors complete and check a mod's Lua."
    parser = argparse.ArgumentParser("mozu definitions", description=about)
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path(), metavar="DIR", help="the mod's folder"
    )
    _add_places(parser)
    options = parser.parse_args(arguments)
    from mozu.app.tools.editor.lua_definitions import run_definitions

    return run_definitions(options.folder, options.mod, _user_folder(options))


def _examples(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser("mozu examples", description="Copy out the manual's example mods.")
    parser.add_argument("folder", nargs="?", type=Path, default=Path("examples"), metavar="DIR")
    options = parser.parse_args(arguments)
    from mozu.app.tools.examples import copy_examples

    return copy_examples(options.folder)


def _user_folder(options: argparse.Namespace) -> Path:
    from mozu.core.folders import user_folder

    return options.config_dir or user_folder()


def _with_commands_attached(arguments: list[str]) -> list[str]:
    """`-c -attack` would be taken for two options."""
    attached: list[str] = []
    for argument in arguments:
        if attached[-1:] == ["-c"] and argument.startswith("-"):
            attached[-1] += argument
        else:
            attached.append(argument)
    return attached


def main(
    arguments: Sequence[str] | None = None, *, on_error: Callable[[Exception], None] = lambda _: None
) -> int:
    """The exit status. `on_error` is told what stopped the game, for a launcher to show."""
    fill_missing_streams()
    words = list(sys.argv[1:] if arguments is None else arguments)
    tools = {
        "serve": _serve,
        "check": _check,
        "view": _view,
        "pview": _pview,
        "convert": _convert,
        "bench": _bench,
        "trenchbroom": _trenchbroom,
        "definitions": _definitions,
        "examples": _examples,
    }
    # A tool's name may follow options, but not be one's value.
    named = [
        i for i, word in enumerate(words) if word in tools and (i == 0 or words[i - 1] not in _TAKE_A_VALUE)
    ]
    typed = list(words)
    try:
        return tools[words.pop(named[0])](words) if named else _play(words)
    except MozuError as error:
        print(f"error: {error}", *getattr(error, "__notes__", ()), sep="\n", file=sys.stderr)
        on_error(error)
        return 2
    except KeyboardInterrupt:
        return 130
    except (OutputError, BrokenPipeError) as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it exits
        if not isinstance(error.__cause__ or error, BrokenPipeError):
            print(f"error: the output cannot be written: {error}", file=sys.stderr)
        return 1
    except Exception as error:
        on_error(error)
        from mozu.app.errors.crash_report import report_crash

        report_crash(error, typed)
        return 1
