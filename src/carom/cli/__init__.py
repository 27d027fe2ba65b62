"""The `carom` command. Each command is a module with `configure(parser)` and `run(options)`."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from importlib import import_module
from io import TextIOWrapper

from carom import __version__
from carom.cli.output import BAD_INPUT, INTERRUPTED, STOPPED, complain, drop
from carom.model.errors import PuzzleError

COMMANDS = {
    "solve": "find the fewest moves and a route",
    "verify": "replay moves, and say how good they are",
    "convert": "write a puzzle in another format",
    "analyze": "count a level's solutions, positions and traps",
    "check": "fail if a level has no route, or is not as it should be",
    "census": "solve every placement of the robots at once",
    "generate": "make puzzles to order",
    "judge": "test a contest solution, and show the smallest board it fails on",
    "problems": "list the contest problems",
    "draw": "draw a puzzle, its route, its traps or its search",
    "play": "play and edit in the browser",
}
METER_MEGABYTES = 24  # for the progress bar and its thread
EPILOG = """\
example:
  carom solve '["...D..R", ".D.G...", "....D.D", "D....D.", "..D...."]'

exit codes:
  0 answered   1 a fault was found   2 bad input   3 stopped at a limit   130 interrupted"""


def main(arguments: Sequence[str] | None = None) -> int:
    _replace_closed_streams()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            return _run(sys.argv[1:] if arguments is None else list(arguments))
        finally:
            sys.stdout.flush()
    except PuzzleError as error:
        complain(str(error))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        complain("stopped at the memory limit")
        return STOPPED
    except BrokenPipeError:  # the reader, such as `head`, has all that it wants
        drop(sys.stdout)
        return 0
    except OSError as error:
        complain(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
        if error.filename is None:
            drop(sys.stdout)
        return BAD_INPUT


def _run(arguments: list[str]) -> int:
    if arguments and arguments[0] in COMMANDS:
        parser = _least_parser(arguments[0], arguments[1:])
        options = parser.parse_intermixed_args(parser.get_default("prepare")(arguments[1:]))
        with _within_memory_limit(options):
            code: int = options.run(options)
        return code
    parser = argparse.ArgumentParser(
        prog="carom",
        description="The fewest moves for robots on a grid, with proof.",
        epilog=EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and the kernels")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not parser.parse_args(arguments).version:
        parser.print_help(sys.stderr)
        return BAD_INPUT
    from carom.api.searching import kernels_are_compiled

    print(f"carom {__version__} ({'' if kernels_are_compiled() else 'un'}compiled kernels)")
    return 0


def command_parser(name: str) -> argparse.ArgumentParser:
    """With the flags of every rule set."""
    from carom.cli.arguments import add_options

    add_options(parser := _bare_parser(name), installed=True)
    return parser


def _least_parser(name: str, words: list[str]) -> argparse.ArgumentParser:
    """Loading rule sets costs start-up time, so their flags are added only if one may be meant."""
    from carom.cli.arguments import add_options, flags_of

    # Without a width, argparse imports shutil to measure the terminal, and with it three codecs.
    parser = _bare_parser(name, width=80)
    given = {word.partition("=")[0] for word in words if word.startswith("--") or word == "-h"}
    if given & {"-h", "--help"}:
        return command_parser(name)
    for installed in (False, True):
        if not given <= flags_of(parser):
            add_options(parser, installed)
    return parser


def _bare_parser(name: str, width: int | None = None) -> argparse.ArgumentParser:
    """Only the chosen command is loaded."""
    command = import_module(f"carom.cli.{name}")
    parser = argparse.ArgumentParser(
        prog=f"carom {name}",
        description=command.__doc__,
        formatter_class=partial(argparse.RawDescriptionHelpFormatter, width=width),
        allow_abbrev=False,  # a later flag must not break a script that shortened an earlier one
    )
    command.configure(parser)
    parser.set_defaults(run=command.run, prepare=getattr(command, "prepare", list))
    return parser


def _within_memory_limit(options: argparse.Namespace) -> AbstractContextManager[None]:
    """Where workers do the searching, the limit is for each of them."""
    given = vars(options)
    has_workers = given.get("scheduler") or (given.get("jobs") or 1) > 1
    if not given.get("has_limits") or options.memory_limit is None or has_workers:
        return nullcontext()
    from carom.api.searching import capped

    return capped(options.memory_limit + METER_MEGABYTES * sys.stderr.isatty())


def _replace_closed_streams() -> None:
    """Input is then empty, messages are lost, and output fails once there is some."""
    for name, mode, access in (
        ("stdin", "r", os.O_RDONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_WRONLY),
    ):
        if getattr(sys, name) is None:
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode, closefd=False))
